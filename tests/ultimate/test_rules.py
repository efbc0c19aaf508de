import pickle

import pytest
from hypothesis import given, settings, strategies

from game.core.errors import IllegalMoveError, MalformedBoardError, NoughtsError
from game.core.lines import LINES
from game.ultimate.batch import Batch, play
from game.ultimate.rules import MOVES, START, UltimatePosition, why_not
from game.ultimate.spelling import looks_like_moves
from tests.ultimate.games import random_game

SEQUENCES = [81, 720, 6_336, 55_080, 473_256, 4_020_960]


def test_the_plain_rules_give_the_known_move_counts():
    level = [START]
    for expected in SEQUENCES[:3]:
        level = [position.play(move) for position in level for move in position.moves]
        assert len(level) == expected
    assert sum(len(position.moves) for position in level) == SEQUENCES[3]


def test_the_fast_rules_give_the_known_move_counts():
    batch = Batch.of([START])
    for expected in SEQUENCES[:5]:
        moves = batch.moves()
        assert len(moves.number) == expected
        batch = play(batch.codes[moves.position], moves.number)
    parts = (batch.only(slice(start, start + 4096)) for start in range(0, SEQUENCES[4], 4096))
    assert sum(len(part.moves().number) for part in parts) == SEQUENCES[5]


def holder(nine):
    return next((nine[a] for a, b, c in LINES if nine[a] == nine[b] == nine[c] in "XO"), None)


@settings(max_examples=20)
@given(strategies.integers(0, 10**6))
def test_every_position_of_a_game_follows_from_its_cells(seed):
    for position in random_game(seed):
        smalls = [position.small_board(board) for board in range(9)]
        boards = "".join(holder(small) or ("." if "." in small else "-") for small in smalls)
        assert position.boards == boards
        assert position.winner == holder(boards)
        assert position.finished == (bool(holder(boards)) or "." not in boards)
        assert position.cells.count("X") - position.cells.count("O") == (position.turn == "O")

        sent = position.history[-1] % 9 if position.history else None
        bound = sent is not None and boards[sent] == "." and not position.finished
        assert position.target == (sent if bound else None)
        legal = [
            move
            for move in MOVES
            if position.cells[move] == boards[move // 9] == "." and (not bound or move // 9 == sent)
        ]
        assert list(position.moves) == ([] if position.finished else legal)
        assert [move for move in MOVES if not why_not(position, move)] == list(position.moves)
    assert UltimatePosition.parse(str(position)) == position
    assert pickle.loads(pickle.dumps(position)).cells == position.cells


def test_games_end_in_every_way_and_a_drawn_board_counts_for_nobody():
    ends = [random_game(seed)[-1] for seed in range(60)]
    assert {end.state for end in ends} == {"X has won", "O has won", "A draw"}
    assert any("-" in end.boards for end in ends)
    assert all("." not in end.boards for end in ends if not end.winner)


def test_a_move_that_closes_the_board_it_sends_to_gives_a_free_move():
    position = UltimatePosition.parse("1 9 2 18 0")
    assert (position.boards, position.target) == ("X........", None)
    assert {move // 9 for move in position.moves} == set(range(1, 9))


def test_playing_leaves_the_position_as_it_was():
    before = UltimatePosition.parse("40")
    moves, after = before.moves, before.play(36)
    assert (str(before), before.moves, before.cells.count(".")) == ("40", moves, 80)
    assert after.moves == tuple(range(9))
    assert len({before, after, UltimatePosition((40,))}) == 2
    with pytest.raises(AttributeError):
        before.cells = ""


def test_the_key_is_the_same_for_another_order_of_moves_but_not_for_another_target():
    one, other = map(UltimatePosition.parse, ["1 9 2 18", "2 18 1 9"])
    assert (one.key, len({one.key, other.key}), len({one, other})) == ((one.cells, 0), 1, 2)
    here, there = map(UltimatePosition.parse, ["1 11 21 27", "21 27 1 11"])
    assert here.cells == there.cells
    assert here.key != there.key


@pytest.mark.parametrize(
    "text", ["40 36", "40,36", " 40,  36\r\n", "\ufeff40\t36", "[40, 36]", "\uff140\xa036,"]
)
def test_move_lists_as_people_write_them(text):
    assert str(UltimatePosition.parse(text)) == "40 36"


@pytest.mark.parametrize("text", ["x40o38x20", "X40 O38 X20", "x40, o38, x20\n", "[X40O38 20]"])
def test_moves_may_carry_their_marks(text):
    assert str(UltimatePosition.parse(text)) == "40 38 20"


@pytest.mark.parametrize(
    "text",
    [
        *('"40 36 4 37"', "“40 36 4 37”.", "['40', '36', '4', '37']", "40;36;4;37", "40 36 4 37."),
        *(
            "Moves: 40 36 4 37",
            "moves = [40, 36, 4, 37]",
            "X 40 O 36 X 4 O 37",
            "X: 40, O: 36 4 37",
        ),
        *("1. 40 36 2. 4 37", "1) 40\n2) 36\n3) 4\n4) 37\n", "1. X40 O36\r\n2. X4 O37"),
    ],
)
def test_ordinary_text_around_the_moves_is_passed_over(text):
    assert UltimatePosition.parse(text).history == (40, 36, 4, 37)
    assert looks_like_moves(text)


@pytest.mark.parametrize("text", ["1. 40 36 3. 4 37", "40. 36", "1.5", "O 40"])
def test_no_move_is_dropped_as_if_it_were_numbering(text):
    with pytest.raises(NoughtsError, match="move 1 of the list"):
        UltimatePosition.parse(text)


def test_a_whole_game_reads_the_same_with_marks():
    end = random_game(0)[-1]
    for form in ("{}{}", "{}{:02}"):
        text = "".join(form.format("xo"[i % 2], move) for i, move in enumerate(end.history))
        assert UltimatePosition.parse(text) == end


MIDDLE_CELLS = random_game(0)[30].cells
DIGITS = MIDDLE_CELLS.translate(str.maketrans(".XO", "012"))


@pytest.mark.parametrize(
    ("text", "looks_like"),
    [
        *(
            (text, "pairs.* board and square or row and column")
            for text in ["4 4", "4,4 3,5", "(4, 4), (3, 5)", "r5c5"]
        ),
        *((text, "a whole board") for text in ["0" * 81, "0" * 80 + "1", DIGITS, MIDDLE_CELLS]),
        (DIGITS + "000000000190", "a whole board"),
        (" ".join(DIGITS), "a whole board"),
        (str([-1 if digit == "2" else int(digit) for digit in DIGITS]), "a whole board"),
        ("/".join(DIGITS[start : start + 9] for start in range(0, 81, 9)), "a whole board"),
    ],
)
def test_another_programs_notation_is_refused_with_what_we_expect(text, looks_like):
    with pytest.raises(NoughtsError, match=f"looks like {looks_like}.* 9 × board \\+ square"):
        UltimatePosition.parse(text)


def test_a_legal_list_is_read_whatever_else_it_looks_like():
    assert UltimatePosition.parse("0 4").history == (0, 4)
    assert UltimatePosition.parse("040 036").history == (40, 36)


def test_a_long_game_with_a_slip_is_not_taken_for_another_notation():
    with pytest.raises(IllegalMoveError, match=r"the game is over$"):
        UltimatePosition.parse(f"{random_game(0)[-1]} 0")


def test_start():
    assert UltimatePosition.parse(" Start\n") == START
    assert (str(START), START.target, len(START.moves)) == ("start", None, 81)


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("40 0 99", IllegalMoveError, "move 2 .*, 0, .*O was sent to the centre board"),
        ("40 40", IllegalMoveError, "move 2 .*taken"),
        ("81", IllegalMoveError, "move 1 .*0 to 80"),
        ("1 9 2 18 0 3", IllegalMoveError, "move 6 .*X has already won the top left board"),
        (f"{random_game(0)[-1]} 0", IllegalMoveError, "the game is over"),
        ("40 0 b2", IllegalMoveError, "move 2 "),
        ("40 b2 0", MalformedBoardError, "move 2 .*'b2'.* not a number"),
        ("x40x38", MalformedBoardError, "move 2 .*'x38'.* O's turn"),
        ("x40o0", IllegalMoveError, "move 2 .*O was sent to the centre board$"),
        ("x400", MalformedBoardError, "move 1 .* not a number"),
        ("-1", MalformedBoardError, "move 1 "),
        ("", MalformedBoardError, "write start"),
        ("40 " * 1000, MalformedBoardError, "at most 81 moves"),
    ],
)
def test_a_bad_list_names_the_first_bad_move_and_why(text, error, message):
    with pytest.raises(error, match=message):
        UltimatePosition.parse(text)


@pytest.mark.parametrize("move", [-1, 81, 4.5, "40", None, 0])
def test_an_illegal_move_says_why(move):
    with pytest.raises(IllegalMoveError, match=r"0 to 80|sent to"):
        START.play(40).play(move)


@given(strategies.text("0123456789 ,-xo²٣", max_size=12))
def test_any_text_is_a_position_or_our_error(text):
    try:
        position = UltimatePosition.parse(text)
    except NoughtsError:
        return
    assert UltimatePosition.parse(str(position)) == position
