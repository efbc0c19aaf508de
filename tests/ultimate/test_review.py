from itertools import islice

import pytest

from game.core.verdicts import OPINION, Review, Verdict
from game.ultimate.coach import hint
from game.ultimate.move_effects import effects_of
from game.ultimate.review import review
from game.ultimate.rules import START, UltimatePosition
from tests.ultimate.games import THROWN_AWAY, random_game
from tools import brute_force
from tools.benchmarks.review import claims, lost_games


def reviewed(history, first=0, you=""):
    *progress, result = review(UltimatePosition(history[:first]), history[first:], you)
    assert [each.progress for each in progress] == sorted(each.progress for each in progress)
    return result


def test_the_move_that_threw_the_game_away_is_blamed_and_no_later_one():
    result = reviewed(THROWN_AWAY, 30, "X")
    verdicts = dict(enumerate(result.verdicts, 31))
    assert verdicts[37][2:4] == ("mistake", "From a win to a loss")
    assert (verdicts[37].cause, verdicts[37].turns, verdicts[37].better) == ("missed-win", 7, (42,))
    assert "you could have won by force in 7 moves" in verdicts[37].sentence
    assert [verdicts[number].grade for number in range(38, 47)] == ["good", "lost"] * 4 + ["good"]
    assert (result.key_moments("X")[-1] + 31, result.clincher("O") + 31) == (37, 38)


def test_a_forced_win_is_told_with_its_winner_and_its_length():
    assert reviewed(THROWN_AWAY[:37], 36, "X").verdicts[0].instead == (
        "After this move, O could force a win in 7 moves, whatever you did."
    )
    assert [verdict.finding for verdict in reviewed(THROWN_AWAY, 41).verdicts[::2]] == [
        "After it, O could force a win in 2 moves, whatever X did.",
        "After it, O could win with the next move.",
        "O completed three boards in a row.",
    ]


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
    for index, verdict in enumerate(reviewed(history, first).verdicts, first):
        assert [claim for claim, holds in claims(history[:index], verdict, 3) if not holds] == []
        assert bool(verdict.better) == bool(verdict.cause) == (verdict.grade in ("slip", "mistake"))
        assert bool(verdict.turns) == (verdict.cause in ("missed-win", "allows-win"))
        end = UltimatePosition(
            (
                *history[:index],
                *(verdict.better_line if verdict.cause == "missed-win" else verdict.line),
            )
        )
        if verdict.turns:
            assert (end.winner == verdict.mover) == (verdict.cause == "missed-win")
            assert end.winner
            assert len(verdict.line) <= 2 * verdict.turns
        elif verdict.better and not verdict.is_proved:
            assert "The net" in verdict.instead
            assert verdict.grade == ("mistake" if verdict.cost >= 0.15 else "slip")


def test_the_check_catches_a_false_claim():
    false = Verdict("X", THROWN_AWAY[44], "mistake", "", "", 0, better=(54,), cause="missed-win")
    assert not all(holds for _, holds in claims(THROWN_AWAY[:44], false, 3))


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
    missed, fatal = (error("missed-win", cost, is_proved=True) for cost in (2, 0.01))
    assert Review((costly, plain, plain, fatal)).key_moments("X") == [1, 2, 3]
    assert Review((missed, missed, missed, fatal)).key_moments("X") == [0, 1, 3]
    assert Review((error(OPINION, 0.1, "slip"), costly)).key_moments("X") == [1]
    assert Review((costly,)).key_moments("O") == []


def test_a_hint_says_why_and_no_more_than_is_proved():
    def ask(moves):
        return hint(False, UltimatePosition(THROWN_AWAY[:moves]), lambda: True)

    (move,), why = ask(41)
    assert why == "It wins by force in 3 moves."
    assert brute_force.move_wins(THROWN_AWAY[:41], move, 3)
    assert ask(42).why.startswith("Every move loses")
    assert hint(False, START, lambda: True).why.startswith("The net likes")
