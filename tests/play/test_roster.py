from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from game.core.agent import chances, draw_move
from game.core.errors import NoughtsError
from game.core.lines import SYMMETRIES
from game.core.results import Result
from game.noughts.agents.builtin import is_symmetric, shipped_champion
from game.noughts.agents.neural import NetAgent
from game.noughts.rules import START, Position, all_positions
from game.noughts.solver import analyse, solve
from game.play.games import ULTIMATE
from game.play.roster import ROSTER
from game.ultimate.rules import UltimatePosition
from tests.support import NETTTT, UNFINISHED, agent_named


def moves(name, board):
    return list(chances(agent_named(name), Position(board)))


@pytest.mark.parametrize("name", ROSTER)
def test_contract_in_every_position(name):
    agent = agent_named(name)
    for position in all_positions():
        choices = agent.choices(position)
        assert choices == agent.choices(position)
        assert sum(choice.chance for choice in choices) == (0 if position.finished else 1)
        for square, chance, reason in choices:
            assert square in position.moves
            assert isinstance(chance, Fraction)
            assert chance > 0
            assert reason.kind != "unstated"
        odds = chances(agent, position)
        assert name == "sabotaged" or len(set(odds.values())) <= 1
        for order in (SYMMETRIES[1], SYMMETRIES[4]):  # These two generate all eight.
            turned = Position("".join(position.cells[i] for i in order))
            assert {order[square]: p for square, p in chances(agent, turned).items()} == odds


@pytest.mark.parametrize(
    ("name", "total"),
    [("hard", 5895), ("perfect", 5922), ("medium", 6871), ("minimax", 8863), ("loser", 10_483)],
)
def test_moves_named(name, total):
    assert sum(len(agent_named(name).choices(position)) for position in UNFINISHED) == total


def test_positions_decided_by_each_of_hards_rules():
    rules = Counter(agent_named("hard").choices(position)[0].reason.rule for position in UNFINISHED)
    assert [rules[number] for number in range(1, 9)] == [2358, 1484, 192, 254, 129, 28, 55, 20]


def test_hard_can_lose_a_game_that_it_is_handed():
    unsafe = {
        position.cells
        for position in UNFINISHED
        for square in chances(agent_named("hard"), position)
        if analyse(position)[square].result == Result.LOSS != solve(position).result
    }
    assert len(unsafe) == 36
    assert "X....O.X." in unsafe


def test_sabotaged_is_six_parts_hard_and_four_parts_easy():
    for position in UNFINISHED:
        hard = chances(agent_named("hard"), position)
        assert chances(agent_named("sabotaged"), position) == {
            square: Fraction(3, 5) * hard.get(square, 0) + Fraction(2, 5 * len(position.moves))
            for square in position.moves
        }


@pytest.mark.parametrize(
    ("names", "board", "expected"),
    [
        ("perfect", ".........", [0, 2, 6, 8]),
        ("hard loser", ".........", [4]),
        ("perfect hard medium", ".X..O.OXX", [2]),
        ("perfect", "XX.O.....", [2]),
        ("hard minimax perfect", "X...O...X", [1, 3, 5, 7]),
    ],
)
def test_positions_that_programs_get_wrong(names, board, expected):
    for name in names.split():
        assert moves(name, board) == expected


def test_moves_are_drawn_by_their_chances():
    rng = Random(0)
    drawn = Counter(draw_move(agent_named("sabotaged"), START, rng).square for _ in range(3000))
    assert set(drawn) == set(range(9))
    assert drawn[4] / 3000 == pytest.approx(0.6 + 0.4 / 9, abs=0.03)


@pytest.mark.parametrize(
    ("name", "budget"), [("rookie", 0), ("medium", 0), ("hard", 2_000), ("master", 4_000_000)]
)
def test_an_ultimate_opponent_looks_at_as_many_positions_as_the_manual_says(name, budget):
    position = UltimatePosition.parse("40 36 4 37 13 38 22")
    looked_at = agent_named(name, ULTIMATE).choices(position)[0].reason.positions
    assert looked_at == pytest.approx(budget or len(position.moves), rel=0.04)


def test_the_shipped_champion_is_small():
    assert shipped_champion().net.hidden <= 32


def test_names_in_any_case_and_the_nearest_for_a_typo():
    assert agent_named("HaRd") is agent_named("hard")
    with pytest.raises(NoughtsError, match="did you mean minimax"):
        agent_named("minmax")


@pytest.mark.parametrize("name", ROSTER)
def test_an_opponent_plays_every_orientation_alike(name):
    agent = agent_named(name)
    assert is_symmetric(agent)
    for position in UNFINISHED:
        usual = chances(agent, position)
        for order in (SYMMETRIES[1], SYMMETRIES[4]):  # A turn and a flip generate all eight.
            turned = Position("".join(position.cells[square] for square in order))
            assert {order[move]: chance for move, chance in chances(agent, turned).items()} == usual


def test_a_net_that_might_be_lopsided_is_not_taken_for_symmetric():
    net = shipped_champion().net
    rounding = replace(net, weights=(net.weights[0], net.weights[1] / 3))
    assert not is_symmetric(NetAgent(rounding))
    assert not is_symmetric(agent_named(NETTTT))
