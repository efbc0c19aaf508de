"""What each part of the search is for, with judges simple enough to follow by hand."""

import numpy as np
import pytest

from game.ultimate import search as search_module
from game.ultimate.agents import SearchAgent, shipped_net
from game.ultimate.judge import judge_of
from game.ultimate.proofs import Prover
from game.ultimate.rules import START
from game.ultimate.search import search
from game.ultimate.tree import SearchTree
from tests.ultimate.games import random_game

JUDGE = judge_of(shipped_net())
LATE = [position for seed in range(30) for position in random_game(seed)[-8:-1]]


class Ranker:
    """Scores a position's first moves as listed, and all the rest as far worse."""

    def __init__(self, *scores):
        self.scores = np.array([*scores, *[-0.9] * 81], np.float32)

    def values(self, batch, moves):
        rank = np.arange(len(moves.position)) - moves.position.searchsorted(moves.position)
        return self.scores[rank]


def grown_singly(judge, rounds):
    tree = SearchTree(judge, START, 10_000)
    for _ in range(rounds):
        tree.grow(tree.most_promising(1)[:1])
        tree.back_up()
    return tree


@pytest.mark.parametrize(("worse_by", "depth"), [(0.015, 2), (0.035, 4), (0.055, 6)])
def test_a_second_best_move_waits_a_move_of_depth_for_each_hundredth_that_it_is_worse(
    worse_by, depth
):
    def lengths(rounds):
        lines = dict.fromkeys((0, 1), 0)
        for moves, _ in grown_singly(Ranker(0, -worse_by), rounds).lines():
            lines[moves[0]] = len(moves)
        return lines[0], lines[1]

    assert lengths(depth) == (depth + 1, 1)
    assert lengths(depth + 1) == (depth + 1, 2)


def test_rounds_are_small_enough_for_the_search_to_follow_its_best_lines():
    assert search(JUDGE, random_game(0)[12], 30_000).depth >= 11


def test_it_spends_a_large_budget_but_never_more_than_the_limit(monkeypatch):
    monkeypatch.setattr(search_module, "MAX_NODES", 200_000)
    assert 200_000 - 81 < search(JUDGE, random_game(0)[12], 10**6).positions <= 200_000


def test_it_stops_once_the_result_is_proven():
    won = [position for position in LATE if Prover().wins_within(position, 1)]
    assert won
    assert all(search(JUDGE, each, 10_000).positions == len(each.moves) for each in won)


def test_it_takes_the_quickest_win_that_it_sees_and_puts_off_a_loss():
    lost = 0
    for position in LATE:
        prover, agent = Prover(), SearchAgent(shipped_net(), 20_000)
        lasts = {m: prover.fastest_win(position.play(m), 2).turns for m in position.moves}
        if set(lasts.values()) == {1, 2}:
            assert {lasts[choice.square] for choice in agent.choices(position)} == {2}
            lost += 1
        if at_once := prover.winning_moves(position, 1):
            assert {choice.square for choice in agent.choices(position)} == set(at_once)
    assert lost


def test_in_its_own_games_a_nets_typical_score_is_0_and_its_typical_lead_a_quarter():
    scores = []
    for seed in range(40):
        position = random_game(seed)[4]
        while position.moves and not (best := search(JUDGE, position, 0).lines[0]).proven:
            scores.append(best.score)
            position = position.play(best.moves[0])
    assert np.median(scores) == pytest.approx(0, abs=0.05)
    assert np.median(np.abs(scores)) == pytest.approx(0.25, abs=0.05)
