import ast
from pathlib import Path
from random import Random

import pytest

from game.ultimate.proofs import Proof, Prover
from game.ultimate.rules import START, UltimatePosition
from tests.ultimate.games import random_game
from tools import brute_force

LATE = [position for seed in range(25) for position in random_game(seed)[-14:]]
# X, to move, wins in 7.
TURNING = UltimatePosition.parse(
    "20 18 7 66 30 35 80 77 50 46 10 16 64 15 60 58 40 36 8 75 32 47 23 45 6 55 11 26 76 37 12 28 "
    "17 73 14 22"
)


def wins(position, turns):
    """The definition itself, with no shortcut at all."""
    return turns > 0 and any(
        after.winner or (after.moves and all(wins(after.play(r), turns - 1) for r in after.moves))
        for after in map(position.play, position.moves)
    )


def test_the_brute_force_prover_shares_no_code_with_the_game():
    tree = ast.parse(Path(brute_force.__file__).read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {node.module for node in imports} == {"collections.abc", "functools", "typing"}


def test_the_brute_force_prover_follows_the_rules_and_the_definition():
    for position in LATE:
        assert brute_force.grid_after(position.history).legal() == list(position.moves)
    answers = [brute_force.can_win(position.history, 3) for position in LATE[::3]]
    assert answers == [wins(position, 3) for position in LATE[::3]]
    assert 10 < sum(answers) < len(answers) - 10


@pytest.mark.long
def test_it_agrees_with_brute_force_in_whatever_order_it_is_asked():
    questions = [(position, turns) for position in LATE for turns in range(5)]
    Random(0).shuffle(questions)
    prover = Prover()
    for position, turns in questions:
        expected = brute_force.moves_that_win(position.history, turns)
        assert prover.wins_within(position, turns) == bool(expected)
        assert list(prover.winning_moves(position, turns)) == expected


def test_a_line_is_the_fastest_win_against_the_longest_defence():
    prover, lengths = Prover(), set()
    for position in LATE:
        turns, line = prover.fastest_win(position, 4).turns, prover.winning_line(position, 4)
        lengths.add(turns)
        if turns is None:
            assert line == ()
            continue
        assert len(line) == 2 * turns - 1
        assert UltimatePosition(position.history + line).winner == position.turn
        for done in range(turns):
            history = position.history + line[: 2 * done]
            assert brute_force.move_wins(history, line[2 * done], turns - done)
            assert not brute_force.can_win(history, turns - done - 1)
    assert lengths == {None, 1, 2, 3, 4}


def test_a_line_can_start_with_a_slower_move():
    prover, slower = Prover(), 0
    for position in LATE:
        if prover.wins_within(position, 1):
            for move in set(prover.winning_moves(position, 3)) - {
                *prover.winning_moves(position, 1)
            }:
                turns = prover.fastest_win(position, 3, move=move).turns
                line = prover.winning_line(position, 3, move=move)
                assert (line[0], len(line)) == (move, 2 * turns - 1)
                slower += 1
    assert slower


def test_running_out_of_effort_is_unknown_and_spoils_no_later_answer():
    prover = Prover()
    assert prover.wins_within(TURNING, 7, effort=50) is None
    assert prover.positions == 50
    cut_short = prover.fastest_win(TURNING, 9, effort=500)
    assert (cut_short.turns, prover.positions) == (None, 550)
    assert cut_short.ruled_out < 7
    assert prover.fastest_win(TURNING, 9) == Proof(7, 6)
    assert prover.fastest_win(TURNING, 6) == Proof(None, 6)


@pytest.mark.parametrize("position", [START, random_game(0)[-1]], ids=["start", "end"])
def test_a_hopeless_question_costs_next_to_nothing(position):
    assert Prover().fastest_win(position, 8, effort=10) == Proof(None, 8)
