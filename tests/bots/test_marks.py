"""The mark itself. The bots in cases/ are model-written, in the way that pupils write."""

import re
from statistics import mean

import pytest

from game.api import Position, chances, get_agent, odds
from game.play.bots.agents import Bot
from game.play.bots.file import read_bot
from game.play.games import NOUGHTS, ULTIMATE
from game.play.marking import collecting, marks
from game.play.marking.marks import RIVALS, mark_bot
from tests.support import ROOT

CASES = ROOT / "tests" / "bots" / "cases"
SAFE = """
import os, random
from game.noughts.solver import best_moves
{}
def move(position):
    safe = best_moves(position)
    {}
"""
long = pytest.mark.long


def mark(path, game=NOUGHTS, seconds=2):
    return mark_bot(Bot(read_bot(path), game, seconds))[0]


def case(name):
    return (CASES / f"{name}.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "expected", "sampled", "boards"),
    [
        ("starter", 21, False, 220),
        ("returns_nothing", 45, False, 314),
        ("blocks", 57, False, 435),
        ("list", 61, False, 4326),
        ("dice", pytest.approx(61, abs=2), True, 4326),
        ("good_order", 79, False, 311),
        ("minimax_cached", 100, False, 546),
        pytest.param("minimax", 100, False, 546, marks=long),
        pytest.param("minimax_deepcopy", 100, False, 546, marks=long),
        pytest.param("remembers", 100, True, 1069, marks=long),
    ],
)
def test_each_case_gets_its_mark(name, expected, sampled, boards):
    result = mark(CASES / f"{name}.py")
    assert (result.mark, result.sampled, result.card.boards) == (expected, sampled, boards)
    assert result.can_lose == (expected != 100)
    assert result.problem == ("returned nothing, line 26" if name == "returns_nothing" else "")


@long
def test_the_textbooks_minimax_with_ties_broken_at_random_gets_100(write):
    source = case("minimax").replace(
        "-2\n    for i in range(9):", "-2\n    for i in random.sample(range(9), 9):"
    )
    result = mark(write(f"import random\n{source}"))
    assert (result.mark, result.sampled) == (100, True)


@pytest.mark.long
def test_the_mark_and_shares_are_those_of_the_exact_odds(write):
    bot = get_agent(path := write("return {m: 1 + m for m in position.moves[::2]}"))
    seats = [(odds(bot, rival), odds(rival, bot)[::-1]) for rival in RIVALS]
    result = mark(path)
    assert result.mark == 80 * mean(1 - loss for both in seats for _, _, loss in both) // 1
    shares = [mean(win + draw / 2 for win, draw, _ in both) for both in seats]
    assert result.shares == pytest.approx(shares)


def test_a_failed_move_loses_that_game(write):
    result = mark(write(SAFE.format("", "return safe if position.marks else exit()")))
    # It fails on the empty board alone, so it loses every game as X, and none as O.
    assert (result.mark, result.can_lose, result.problem) == (40, True, "exit(), line 6")
    assert result.advice == 'As X on ".........", it could not move: it called exit() (line 6).'


def test_a_failure_on_a_board_that_it_cannot_meet_costs_nothing(write):
    body = "assert position.cells != 'XO.......'; return 4 if not position.marks else safe[0]"
    assert mark(write(SAFE.format("", body)))[:3] == (100, False, False)


@pytest.mark.long
@pytest.mark.parametrize(
    ("top", "body", "expected"),
    [
        ("", "return random.choice(safe)", 100),
        ("", "return safe[0] if random.random() > 1e-9 else position.moves[0]", 79),
        ("", "return random.choice(position.moves if str(position) == 'X...O...X' else safe)", 79),
        ("SIDE = random.choice([0, -1])", "return safe[SIDE]", 100),
    ],
    ids=["safe", "rare whim", "one board", "as it loads"],
)
def test_dice_earn_the_20_only_if_no_answer_allows_a_loss(write, top, body, expected):
    result = mark(write(SAFE.format(top, body)))
    assert (result.mark, result.can_lose, result.sampled) == (expected, expected < 100, True)


@pytest.mark.parametrize(
    ("top", "choose"),
    [
        ("import numpy", "numpy.random.choice"),
        pytest.param("import numpy; rng = numpy.random.default_rng()", "rng.choice", marks=long),
        ("rng = random.Random()", "rng.choice"),
        ("import secrets", "secrets.choice"),
    ],
)
def test_any_dice_are_seeded_and_sampled_fairly(write, top, choose):
    path = write(f"{case('dice').replace('random.choice', choose)}\n{top}")
    result = mark(path)
    assert (result.mark, result.sampled) == (pytest.approx(61, abs=5), True)
    assert mark(path).shares == result.shares


def test_a_bot_that_fails_by_chance_loses_only_those_games(write):
    result = mark(
        write(SAFE.format("", "assert position.marks or random.random() > 0.5; return safe"))
    )
    assert (result.mark, result.problem) == (pytest.approx(60, abs=5), "AssertionError, line 6")


@pytest.mark.parametrize("pick", ["safe[0]", pytest.param("random.choice(safe)", marks=long)])
def test_each_game_starts_afresh_and_so_do_its_helpers(write, pick):
    write("mine = []\ndef unused(): pass", "memory.py")
    body = f"mine.append(position.turn); return {pick} if mine[0] == position.turn else None"
    result = mark(write(SAFE.format("from memory import mine", body)))
    assert (result.mark, result.sampled, result.problem) == (100, True, "")


def test_a_rare_loss_from_memory_is_found_and_replays_from_a_fresh_start(write):
    body = "seen.append(str(position)); return 2 if seen == ['X........', 'X...O...X'] else safe[0]"
    result = mark(path := write(SAFE.format("seen = []", body)))
    assert (result.mark, result.sampled) == (79, True)
    loss, fresh, position = result.card.shortest_loss, get_agent(path), Position()
    for square in loss.record.moves:
        if position.turn == loss.mark:
            assert list(chances(fresh, position)) == [square]
        position = position.play(square)
    assert position.winner == "X" != loss.mark


@pytest.mark.long
def test_a_file_that_will_not_run_twice_in_a_process_gets_another(write, monkeypatch):
    monkeypatch.setattr(collecting, "_REPLAY_CLOCK_SECONDS", 0)
    top = "import multiprocessing; multiprocessing.set_start_method('spawn')"
    assert mark(write(SAFE.format(top, "return safe[0]"))).mark == 100


@pytest.mark.long
@pytest.mark.parametrize("hang", ["while True: pass", "os._exit(1)"])
def test_a_few_hangs_cost_only_their_own_games(write, hang):
    def marked(failure):
        boards = "'XO.......', 'X.O......', 'X..O.....'"
        body = f"if position.cells in ({boards}):\n        {failure}\n    return safe[0]"
        return mark(write(SAFE.format("", body)), seconds=0.3)

    hung, raised = marked(hang), marked("1 / 0")
    assert (hung.mark, hung.shares, hung.sampled) == (raised.mark, raised.shares, False)
    assert hung.mark == 70
    assert "counted" not in hung.problem


@long
def test_after_twenty_hangs_the_row_says_how_many_boards_were_not_asked():
    result = mark(CASES / "endless.py", seconds=0.05)
    pattern = r"too slow, line 2[56]; after 20 hangs, \d+ more boards counted as failed"
    assert re.fullmatch(pattern, result.problem)
    assert result.advice.startswith(
        'As O on "....X....", it could not move: it took more than 0.75'
    )


def test_a_fault_in_the_code_is_0_and_a_missing_file_is_blank(write, tmp_path):
    broken = mark(write("def move(position)"))
    assert (broken.mark, broken.shares, broken.problem) == (0, (0, 0, 0), "SyntaxError, line 1")
    gone = mark(tmp_path / "gone.py")
    assert (gone.mark, gone.shares) == (None, ())
    assert gone.problem.startswith("Not marked: there is no such file")


@pytest.mark.parametrize("game", [NOUGHTS, ULTIMATE], ids=lambda game: game.id)
@pytest.mark.parametrize("source", ["import helper\ndef move(p): pass", "import helper"])
def test_a_missing_module_gives_a_blank_mark_and_is_named(write, game, source):
    write("X = 1", "pupil_1003_helper.py")
    result = mark(write(source, "pupil_1003_bot.py"), game)
    assert (result.mark, result.can_lose, result.shares) == (None, None, ())
    assert re.search(r"no module called helper.*pupil_1003_helper\.py", result.problem)


@long
def test_ultimate_has_three_shares_which_are_its_cards_and_no_single_mark(write):
    bot = Bot(read_bot(write("import random\nreturn random.choice(position.moves)")), ULTIMATE)
    result, on_card = mark_bot(bot)[0], mark_bot(bot, until_beaten=True)[0].card
    assert (result.mark, result.can_lose, result.sampled) == (None, None, True)
    assert 10 <= len(on_card.games) < len(result.card.games) == 40
    assert on_card.games == result.card.games[: len(on_card.games)]
    for rival, share in zip(RIVALS, result.shares, strict=True):
        assert share == pytest.approx(sum(g.result + 1 for g in result.card.against(rival)) / 20)
    assert result.advice == result.card.shortest_loss.advice


def test_an_ultimate_bot_that_hangs_is_not_waited_for_in_every_game(write, monkeypatch):
    monkeypatch.setattr(marks, "MOST_HANGS", 2)
    result = mark(write("while True: pass"), ULTIMATE, seconds=0.05)
    assert result.shares == (0, 0, 0)
    assert result.problem.endswith("after 2 hangs, 38 more games counted as failed")
