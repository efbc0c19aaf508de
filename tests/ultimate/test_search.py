import pickle
from functools import cache
from itertools import count
from random import Random

import pytest

from game.core.agent import draw_move
from game.play.games import ULTIMATE
from game.ultimate.agents import HARD_NODES, SearchAgent, shipped_net
from game.ultimate.batch import Batch, Moves
from game.ultimate.boards import catalogue
from game.ultimate.judge import judge_of
from game.ultimate.rules import START, UltimatePosition
from game.ultimate.search import search
from game.ultimate.tables import read_boards
from tests.support import agent_named
from tests.ultimate.games import random_game, random_net

MIDDLE = random_game(1)[24]
ENDINGS = [
    position
    for seed in range(60)
    for position in random_game(seed)[:-1]
    if sum(position.small_board(b).count(".") for b in range(9) if position.boards[b] == ".") == 7
]


@cache
def solve(position):
    """Plain minimax: 1, 0 or -1 for the side to move."""
    if position.finished:
        return -1 if position.winner else 0
    best = -1
    for move in position.moves:
        if best < 1:
            best = max(best, -solve(position.play(move)))
    return best


@pytest.mark.parametrize("net", [shipped_net(), random_net(0)], ids=["shipped", "noise"])
def test_endings_are_played_exactly_whatever_the_net(net):
    assert {solve(position) for position in ENDINGS} == {-1, 0, 1}
    for position in ENDINGS:
        result = solve(position)
        for move, _, outlook in SearchAgent(net, 100_000).choices(position):
            assert -solve(position.play(move)) == result
            assert (outlook.score, outlook.proven) == (result, result != 0)


@pytest.mark.parametrize("budget", [0, 30, 300])
def test_a_short_search_claims_no_proof_that_is_false(budget):
    proofs = [
        (line.score, -solve(position.play(line.moves[0])))
        for position in ENDINGS
        for line in search(judge_of(shipped_net()), position, budget).lines
        if line.proven
    ]
    assert proofs
    assert all(claimed == true for claimed, true in proofs)


@pytest.mark.parametrize("budget", [0, 1, 100, 5000])
def test_it_keeps_its_budget_and_finds_a_legal_line_for_every_move(budget):
    judge = judge_of(shipped_net())
    for position in random_game(2)[:-1:6]:
        lines, positions, depth = search(judge, position, budget)
        assert len(position.moves) <= positions <= max(budget, len(position.moves))
        assert sorted(line.moves[0] for line in lines) == list(position.moves)
        assert max(len(line.moves) for line in lines) <= depth
        assert depth == 1 or budget > 1
        for moves, score, proven in lines:
            end = UltimatePosition(position.history + moves)
            assert bool(end.winner) == proven
            if not end.finished:  # Its score is that of the line's last move, seen from here.
                before = UltimatePosition(end.history[:-1])
                last = {line.moves[0]: line.score for line in search(judge, before, 0).lines}
                assert score == last[moves[-1]] * (1 if len(moves) % 2 else -1)


def test_it_finds_the_same_where_indices_have_32_bits(monkeypatch):
    judge, wide_moves = judge_of(shipped_net()), Batch.moves
    expected = search(judge, MIDDLE, 2000)
    monkeypatch.setattr(
        Batch, "moves", lambda batch: Moves(*(part.astype("int32") for part in wide_moves(batch)))
    )
    assert search(judge, MIDDLE, 2000) == expected


def test_choices_are_pure_and_survive_a_small_pickle():
    agent = agent_named("hard", ULTIMATE)
    choices = agent.choices(MIDDLE)
    assert sum(choice.chance for choice in choices) == 1
    assert agent.choices(random_game(1)[-1]) == ()
    assert len(pickle.dumps(agent)) < 5000
    assert pickle.loads(pickle.dumps(agent)).choices(MIDDLE) == choices
    for move, _, outlook in choices:
        assert outlook.reply in MIDDLE.play(move).moves
        assert HARD_NODES - 81 < outlook.positions <= HARD_NODES


def test_a_thought_can_be_cancelled():
    polls = count()
    choices = agent_named("master", ULTIMATE).choices(MIDDLE, lambda: next(polls) == 5)
    assert next(polls) == 6
    assert choices[0].reason.positions < 1000
    assert choices[0].square in MIDDLE.moves


def test_nodes_replace_the_budget_of_all_but_the_rookie():
    for name in ("medium", "hard", "master"):
        assert agent_named(name, ULTIMATE, 7) == SearchAgent(shipped_net(), 7)
    assert agent_named("rookie", ULTIMATE, 7).nodes == agent_named("medium", ULTIMATE).nodes == 0
    assert len(agent_named("easy", ULTIMATE).choices(START)) == 81


def played(x, o, seed):
    position, rng = START, Random(seed)
    while not position.finished:
        position = position.play(draw_move((x, o)[position.marks % 2], position, rng).square)
    return position


@pytest.mark.parametrize(("stronger", "weaker"), [("rookie", "easy"), ("medium", "rookie")])
def test_the_lower_rungs_are_in_order(stronger, weaker):
    first, second = agent_named(stronger, ULTIMATE), agent_named(weaker, ULTIMATE)
    ends = [(played(first, second, seed), "X") for seed in range(10)]
    ends += [(played(second, first, seed), "O") for seed in range(10)]
    assert sum(1 if end.winner == mark else 0 if end.winner else 0.5 for end, mark in ends) >= 14


@pytest.mark.parametrize("name", ["rookie", "medium", "hard"])
def test_a_game_cannot_be_replayed_against_an_opponent(name):
    agent = agent_named(name, ULTIMATE)
    game, chance = played(agent_named("medium", ULTIMATE), agent, 0).history, 1
    for turn in range(1, len(game), 2):
        choices = agent.choices(UltimatePosition(game[:turn]))
        chance *= next(choice.chance for choice in choices if choice.square == game[turn])
    assert chance < 0.05


def test_even_a_clear_favourite_does_not_fix_the_opening():
    for position in random_game(4)[:4]:
        assert len(agent_named("medium", ULTIMATE).choices(position)) >= 3


def test_a_search_to_the_end_gives_the_true_result():
    for position in ENDINGS:
        assert search(judge_of(shipped_net()), position, 100_000).lines[0].score == solve(position)


def rate_boards(net, position):
    """Whose each small board looks, from -1 for O to 1 for X."""
    boards, claims = catalogue(), read_boards([net])[0, 0]
    shapes = boards.shape[Batch.of([position]).codes[0]]
    leads = claims[shapes] - claims[boards.swapped_shape[shapes]]
    return tuple((leads if position.turn == "X" else -leads).tolist())


def test_boards_are_rated_for_x_whoever_is_to_move():
    for position in random_game(3)[-4:]:
        for status, rating in zip(
            position.boards, rate_boards(shipped_net(), position), strict=True
        ):
            assert abs(rating) < 1 if status == "." else rating == {"X": 1, "O": -1, "-": 0}[status]
    assert rate_boards(shipped_net(), START.play(40))[4] > 0
    assert rate_boards(shipped_net(), START.play(36).play(4))[0] < 0
