import re
import shutil
import sys
from itertools import islice

import pytest

from game.core.verdicts import OPINION, Review, Summary, Verdict
from game.ultimate.coach import hint
from game.ultimate.evidence import glance, glance_after
from game.ultimate.grading import MISTAKE
from game.ultimate.move_effects import effects_of
from game.ultimate.review import judge, review
from game.ultimate.rules import START, UltimatePosition
from tests.ultimate.games import THROWN_AWAY, random_game
from tools import brute_force, exact_solver
from tools.benchmarks.review import lost_games
from tools.benchmarks.review_claims import QUICK, review_claims, summary_claims, verdict_claims

# At move 34, each of 73 and 74 loses, by a long proof that is found only once it has been played.
SEESAW = UltimatePosition.parse(
    "0 7 65 21 32 50 48 28 16 68 51 60 55 10 17 80 76 40 38 24 61 66 30 31 41 47 18 1 9 4 44 77 53 "
    "74 20 19 15 56 23 52 67 69 58 26 63 29 25 71 64"
).history
SENT_TO_THE_CENTRE = UltimatePosition.parse(
    "36 8 79 64 10 11 19 15 55 9 1 12 32 52 68 53 75 33 61 65 21 27 7 63 4 38 23 51 58 44 80 "
    "74 22 41"
).history


# O's 46th move looks fine at a glance, but only 54 wins.
THROWN_UNSEEN = UltimatePosition.parse(
    "78 62 73 14 50 48 29 24 58 40 36 0 7 64 17 77 47 25 66 34 69 61 63 8 80 75 28 11 21 27 1 12 "
    "32 46 13 39 30 35 76 41 53 72 3 33 60 56 26 79 59 74 19 9 4 20 18 22 15 54 55 10 57"
).history

WON_BY_A_GIFT = UltimatePosition.parse(
    "25 70 63 7 64 10 13 37 12 34 65 21 32 48 35 77 51 57 29 23 53 73 14 50 52 22 36 8 78 54 4 42 "
    "60 62 72 6 58 44 75 40 43 38 56"
).history
# Against the longest defence, X's win runs along another line than it did in the game.
WON_ANOTHER_WAY = UltimatePosition.parse(
    "20 23 45 8 76 40 44 72 6 57 30 33 55 10 16 70 68 46 15 59 48 34 65 21 32 51 58 41 53 73 17 74 "
    "25 67 39 35 61 63 7 66 43 71 22 38 19 42 4 50 49 2 1"
).history


def reviewed(history, first=0, you="", resigned=""):
    *progress, result = review(
        UltimatePosition(history[:first]), history[first:], you, False, resigned
    )
    assert [each.progress for each in progress] == sorted(each.progress for each in progress)
    return result


def test_the_move_that_threw_the_game_away_is_blamed_and_no_later_one():
    result = reviewed(THROWN_AWAY, 30, "X")
    verdicts = dict(enumerate(result.verdicts, 31))
    assert verdicts[37][2:4] == ("mistake", "From a win to a loss")
    assert (verdicts[37].cause, verdicts[37].turns, verdicts[37].better) == ("missed-win", 7, (42,))
    assert "You had a chance to force a win in 7 moves." in verdicts[37].finding
    assert [verdicts[number].grade for number in range(38, 47)] == ["good", "lost"] * 4 + ["good"]
    assert (result.key_moments("X")[-1] + 31, result.clincher("O") + 31) == (37, 38)


def test_a_thrown_win_that_the_hint_proves_is_a_missed_win():
    position, move = UltimatePosition(THROWN_UNSEEN[:45]), THROWN_UNSEEN[45]
    moves, why = hint(False, position, lambda: False)
    assert (moves, why.startswith("It forces a win")) == ((54,), True)
    result = reviewed(THROWN_UNSEEN, 42, "O")
    for verdict in (result.verdicts[3], judge(position, move)):
        assert (verdict.grade, verdict.cause, verdict.better) == ("mistake", "missed-win", (54,))
    assert 3 in result.key_moments("O")


def test_a_forced_win_is_told_with_its_winner_its_length_and_its_boards():
    assert [verdict.finding for verdict in reviewed(SENT_TO_THE_CENTRE, 31).verdicts] == [
        "With this move, O could force a win in 6 moves. "
        "One way runs through the centre board, for the middle column.",
        "After this move, O could win at once by taking the centre board, for the middle column.",
        "O took the centre board, for the middle column.",
    ]


@pytest.mark.long
def test_a_longer_proof_of_loss_is_stated_and_is_no_reason_to_advise_another_move():
    played = reviewed(SEESAW, 33).verdicts[0]
    assert (played.title, played.better) == ("From here it was lost", ())
    assert "X could force a win in" in played.finding
    position = UltimatePosition(SEESAW[:33])
    assert hint(False, position, lambda: False).moves == judge(position, 73).better == (74,)
    assert judge(position, 74).better == ()


@pytest.mark.long
def test_the_summary_says_the_idea_and_key_moments_come_while_the_game_is_open():
    result = reviewed(SENT_TO_THE_CENTRE)
    sentence = (
        "X let O take the bottom middle board at move 23, and O went on to win with the middle "
        "column."
    )
    assert result.summary == Summary(sentence, 22, None, "O", (7,))
    assert all(holds for _, holds in summary_claims(SENT_TO_THE_CENTRE, result))
    assert result.key_moments("X")
    for index in result.key_moments("X"):
        position, verdict = UltimatePosition(SENT_TO_THE_CENTRE[:index]), result.verdicts[index]
        assert index < 28
        assert judge(position, verdict.move) == verdict
        assert judge(position, verdict.better[0]).grade == "good"


@pytest.mark.parametrize(
    ("moves", "you", "resigned", "sentence"),
    [
        (34, "O", "", "You made two in a row in the centre board at move 2, and from there forced"),
        (
            31,
            "X",
            "X",
            "You resigned when O could force a win. One way runs along the middle column.",
        ),
        (34, "X", "", "O forced the win in its last 3 moves, with the middle column."),
        (32, "", "", "O can force a win. One way runs along the middle column."),
        (2, "O", "O", "You resigned, with the game about level in the Coach's view."),
        (0, "X", "X", "You resigned."),
    ],
)
def test_the_summary_of_a_game_with_no_move_to_blame(moves, you, resigned, sentence):
    first = 28 if moves > 28 else 0
    result = reviewed(SENT_TO_THE_CENTRE[:moves], first, you, resigned)
    assert result.summary.sentence.startswith(sentence)


@pytest.mark.parametrize(
    ("history", "first", "you", "sentence"),
    [
        (
            WON_BY_A_GIFT,
            39,
            "X",
            "O gave you a free move at move 3, and you won at once with the bottom row.",
        ),
        (
            WON_ANOTHER_WAY,
            36,
            "O",
            "You sent X to the top left board at move 2, and from there it forced the win.",
        ),
        (THROWN_AWAY, 35, "X", "You missed a forced win at move 2, and O went on to win."),
        (THROWN_AWAY[:37], 35, "X", "It is O's move, after you missed a forced win at move 2."),
    ],
)
def test_a_summary_blames_a_mistake_and_names_no_line_but_its_verdicts(
    history, first, you, sentence
):
    result = reviewed(history, first, you)
    summary, verdict = result.summary, result.verdicts[result.summary.at]
    assert (summary.sentence, verdict.grade) == (sentence, "mistake")
    assert (summary.line, summary.boards) == (verdict.board_line, verdict.boards)


def test_a_hint_is_not_faulted_even_where_it_looks_bad_at_a_glance():
    position = UltimatePosition.parse(
        "32 46 14 45 1 15 57 34 66 35 79 65 25 67 37 11 19 13 43 69 59 47 22 40 39 27 3 31"
    )
    (move,), _ = hint(False, position, lambda: False)
    assert glance_after(position, glance(position)[0].moves[0]).score > (
        glance_after(position, move).score + MISTAKE
    )
    assert judge(position, move).grade == "good"


def test_the_chart_leans_to_the_side_that_is_winning():
    won_by_x = next(game for game in GAMES if UltimatePosition(game).winner == "X")
    assert reviewed(won_by_x, len(won_by_x) - 1).verdicts[0].lead == 1
    assert [verdict.lead for verdict in reviewed(THROWN_AWAY, 41).verdicts] == [-1] * 5


def test_an_unfinished_game_is_judged_on_what_could_follow():
    (verdict,) = reviewed(THROWN_AWAY[:37], 36).verdicts
    assert (verdict.cause, verdict.title) == ("missed-win", "From a win to a loss")
    assert reviewed(()).verdicts == ()


GAMES = [random_game(seed)[-1].history for seed in range(6)]


@pytest.mark.parametrize("number", range(8))
def test_brute_force_bears_out_every_verdict_and_line(number):
    history = GAMES[number] if number < 6 else next(islice(lost_games(), number, None))[0]
    first = len(history) - 14
    result = reviewed(history, first)
    assert [claim for claim, holds in review_claims(history, result, QUICK) if not holds] == []
    for index, verdict in enumerate(result.verdicts, first):
        assert bool(verdict.better) == bool(verdict.cause) == (verdict.grade in ("slip", "mistake"))
        assert bool(verdict.turns) == (verdict.cause in ("missed-win", "allows-win"))
        assert not re.search("net|opinion|another move", verdict.title + verdict.sentence)
        if verdict.better:
            assert (verdict.line[0], verdict.better_line[:1]) == (verdict.move, verdict.better)
            assert verdict.is_proved == bool(verdict.turns)
            for line in (verdict.line, verdict.better_line):
                UltimatePosition((*history[:index], *line))  # It raises if a move is illegal.


def test_the_check_catches_a_false_claim():
    false = Verdict("X", THROWN_AWAY[44], "mistake", "", "", 0, better=(54,), cause="missed-win")
    assert not all(holds for _, holds in verdict_claims(THROWN_AWAY[:44], false, QUICK))
    result = reviewed(SENT_TO_THE_CENTRE, 28)
    assert all(holds for _, holds in review_claims(SENT_TO_THE_CENTRE, result, QUICK))
    gift = reviewed(WON_BY_A_GIFT, 39)
    assert all(holds for _, holds in summary_claims(WON_BY_A_GIFT, gift))
    for true, untrue in (
        ("gave X a free move", "sent X to the centre board"),
        ("move 3", "move 1"),
        ("bottom row", "top row"),
    ):
        summary = gift.summary._replace(sentence=gift.summary.sentence.replace(true, untrue))
        assert not all(
            holds for _, holds in summary_claims(WON_BY_A_GIFT, gift._replace(summary=summary))
        )
    for true, untrue in (("centre", "top middle"), ("middle column", "middle row"), ("6", "5")):
        verdict = result.verdicts[3]
        verdict = verdict._replace(finding=verdict.finding.replace(true, untrue))
        assert not all(
            holds for _, holds in verdict_claims(SENT_TO_THE_CENTRE[:31], verdict, QUICK)
        )


@pytest.mark.skipif(not shutil.which("cc") or sys.platform == "win32", reason="needs a C compiler")
def test_the_exact_solver_agrees_with_brute_force():
    for history in (game[:-back] for game in GAMES for back in range(1, 7)):
        is_won = brute_force.can_win(history, 41)
        assert exact_solver.is_won_by(history, len(history) % 2) == is_won
        for move in UltimatePosition(history).moves:
            assert exact_solver.move_wins(history, move, 2) == brute_force.move_wins(
                history, move, 2
            )


def test_what_a_move_does_matches_the_rules():
    for position in (each for seed in range(10) for each in random_game(seed)):
        for move in position.moves:
            effects, after, mark = effects_of(position, move), position.play(move), position.turn
            assert bool(effects.takes) == (after.boards[move // 9] == mark)
            takers = [m for m in after.moves if after.play(m).boards[m // 9] == after.turn]
            assert list(effects.gives) == takers
            for lines, wanted in (
                (effects.builds, f".{mark * 2}"),
                (effects.blocks, mark + after.turn * 2),
            ):
                for line in lines:
                    assert sorted(after.cells[each] for each in line) == sorted(wanted)


def test_key_moments_prefer_turning_points_and_then_plain_causes():
    def error(cause, cost, grade="mistake", **more):
        return Verdict("X", 0, grade, "", "", 0, better=(1,), cause=cause, cost=cost, **more)

    costly, plain = error(OPINION, 1.5), error("free-move", 0.1, "slip")
    missed = error("missed-win", 0.05, is_proved=True)
    fatal = error("allows-win", 0.01, is_proved=True)
    assert Review((costly, plain, plain, fatal)).key_moments("X") == [1, 2, 3]
    assert Review((missed, missed, missed, fatal)).key_moments("X") == [1, 2, 3]
    assert Review((error(OPINION, 0.1, "slip"), costly)).key_moments("X") == [1]
    assert Review((plain, fatal._replace(is_hopeless=True))).key_moments("X") == [0]
    assert Review((missed, plain, plain, plain, fatal)).key_moments("X") == [0, 3, 4]
    assert Review((costly,)).key_moments("O") == []


def test_a_hint_says_why_and_no_more_than_is_proved():
    def ask(moves):
        return hint(False, UltimatePosition(THROWN_AWAY[:moves]), lambda: True)

    (move,), why = ask(41)
    assert why.startswith("It forces a win in 3 moves. One way runs through the ")
    assert brute_force.move_wins(THROWN_AWAY[:41], move, 3)
    assert ask(42).why.startswith("This lasts longest. O can force a win")
    assert hint(False, START, lambda: True).why == "I'd play here."
