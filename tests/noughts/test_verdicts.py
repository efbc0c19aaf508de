import re
from functools import cache, reduce

import pytest

from game.core.lines import LINE_NAMES, SQUARE_NAMES, other
from game.core.results import Result
from game.noughts.coach.verdicts import judge, label, review
from game.noughts.rules import START, Position
from game.noughts.solver import analyse, best_moves, solve
from tests.support import UNFINISHED


@pytest.mark.parametrize("reverse", [False, True])
def test_the_verdict_on_every_move(reverse):
    for position in UNFINISHED:
        results = {move: -solve(position.play(move), reverse).result for move in position.moves}
        if reverse:  # Against Loser, a draw meets the goal as well as anything does.
            results = {move: min(result, Result.DRAW) for move, result in results.items()}
        for square, result in results.items():
            verdict = judge(position, square, reverse)
            is_mistake = verdict.grade == "mistake"
            assert is_mistake == bool(verdict.better) == (result < max(results.values()))
            assert all(results[better] == max(results.values()) for better in verdict.better)
            assert all(
                SQUARE_NAMES[named] in verdict.sentence for named in (square, *verdict.better)
            )
            assert (verdict.grade == "good") == (Result.LOSS != result == max(results.values()))
            said_to_lose = bool(re.search("loses|lets", verdict.finding) or verdict.threat)
            assert reverse or said_to_lose == (result == Result.LOSS)


@pytest.mark.long
def test_what_a_move_is_said_to_do_is_on_the_board():
    for position in UNFINISHED:
        mark, rival = position.turn, other(position.turn)
        for square in position.moves:
            verdict = judge(position, square, you=rival)
            assert f" {rival} " not in verdict.sentence
            if verdict.grade == "lost":
                continue
            words, squares = verdict.instead or verdict.finding, verdict.better or (square,)
            afters = [position.play(each) for each in squares]
            wins = all(after.winner for after in afters)
            assert ("wins at once" in words or "completes" in words) == wins
            forks = all(len(after.winning_squares(mark)) > 1 for after in afters)
            assert ("two threats" in words) == (forks and not wins)
            blocks = len(squares) == 1 and squares[0] in position.winning_squares(rival)
            assert ("blocks" in words) == (blocks and not wins)
            for line in (line for line, name in LINE_NAMES.items() if name in words):
                held = sorted(afters[0].cells[each] for each in line)
                assert held == sorted(mark * 3 if wins else mark + rival * 2)


@pytest.mark.long
def test_a_mistake_that_allows_a_win_or_a_fork_says_where():
    for position in UNFINISHED:
        for square in position.moves:
            verdict, after = judge(position, square), position.play(square)
            fatal = verdict.better and analyse(position)[square].result == Result.LOSS
            plies = solve(after).plies if fatal else None
            assert (f"lets {after.turn} win at" in verdict.sentence) == (plies == 1)
            assert (f"lets {after.turn} fork at" in verdict.sentence) >= (plies == 3)
            if said := re.search(r"force a win in (\d) moves", verdict.finding):
                assert plies == 2 * int(said[1]) - 1
            if verdict.threat:
                assert any(
                    f"at {SQUARE_NAMES[reply]}." in verdict.sentence
                    and value.result == Result.WIN
                    and all(reply in line for line in verdict.threat)
                    for reply, value in analyse(after).items()
                )


@pytest.mark.long
def test_the_review_names_the_move_that_lost_from_every_position():
    """Each move in each position, played out by the solver."""
    for start in UNFINISHED:
        for first, value in analyse(start).items():
            squares, position = [first], start.play(first)
            while not position.finished:
                squares.append(
                    max(analyse(position).items(), key=lambda item: item[1].preference)[0]
                )
                position = position.play(squares[-1])
            (result,) = review(start, squares)
            is_sound = value.result == solve(start).result
            assert result.key_moments(start.turn) == ([] if is_sound else [0])


def test_an_error_that_was_let_off_is_a_key_moment_but_clinches_nothing():
    # O's side reply loses; X lets the win go; then O fails to block.
    (result,) = review(START, [0, 1, 2, 3, 4, 8, 6])
    assert (result.key_moments("O"), result.key_moments("X")) == ([1, 3], [2])
    assert (result.clincher("X"), result.clincher("O")) == (4, None)


def test_a_missed_block_in_a_lost_game_is_named():
    for position in UNFINISHED:
        if solve(position).result == Result.LOSS:
            for square, value in analyse(position).items():
                could_last = value.plies == 2 < solve(position).plies
                verdict = judge(position, square)
                assert (verdict.title == "A missed block") == could_last
                if could_last:
                    (block,) = best_moves(position)
                    assert f"a win at {SQUARE_NAMES[block]}." in verdict.finding


@cache
def wins_within(position, move, turns):
    after = position.play(move)
    if after.finished or turns == 1:
        return bool(after.winner)
    replies = map(after.play, after.moves)
    return all(any(wins_within(p, again, turns - 1) for again in p.moves) for p in replies)


@pytest.mark.long
def test_every_cause_and_line_holds_against_a_plain_search():
    for position in UNFINISHED:
        for square in position.moves:
            verdict, after = judge(position, square), position.play(square)
            assert verdict.wins == (analyse(position)[square].result == Result.WIN)
            assert bool(verdict.cause) == bool(verdict.turns) == bool(verdict.better)
            end = reduce(Position.play, verdict.line, position)
            if verdict.cause == "missed-win":
                assert wins_within(position, verdict.better[0], verdict.turns)
                assert not wins_within(position, square, verdict.turns)
                assert verdict.better_line[0] == verdict.better[0]
                assert reduce(Position.play, verdict.better_line, position).winner == position.turn
            elif verdict.cause:
                safe = position.play(verdict.better[0])
                assert any(wins_within(after, move, verdict.turns) for move in after.moves)
                assert not any(wins_within(safe, move, verdict.turns) for move in safe.moves)
                assert (verdict.cause, verdict.line[0]) == ("allows-win", square)
                assert end.winner == after.turn


def test_labels_count_the_winners_moves():
    labels = {square: label(value) for square, value in analyse(Position("XO..O...X")).items()}
    assert labels == {2: "loses in 1", 3: "loses in 1", 5: "loses in 1", 6: "loses in 1", 7: "draw"}
    assert label(analyse(Position("XO......."))[4]) == "wins in 3"
