import numpy as np
import pytest

from game.core.agent import chances
from game.ultimate.agents import SearchAgent, rookie_net, shipped_net
from game.ultimate.batch import Batch
from game.ultimate.sparring import Ring, Sparrer
from tests.ultimate.games import random_game, random_net


def picks(sparrer, position, times=400):
    batch = Batch.of([position]).only(np.zeros(times, np.intp))
    ring = Ring([sparrer], np.random.default_rng(0))
    return ring.choose(batch, np.zeros(times, np.intp), position.marks)


@pytest.mark.parametrize("net", [shipped_net(), random_net(3)], ids=["shipped", "noise"])
def test_a_sparrer_picks_among_the_very_moves_that_its_agent_does(net):
    for position in (each for seed in range(3) for each in random_game(seed)[1:-1]):
        moves, won, drawn = picks(Sparrer(net), position)
        assert set(moves.tolist()) == set(chances(SearchAgent(net, 0), position))
        after = position.play(int(moves[0]))
        assert (won[0], drawn[0]) == (bool(after.winner), after.finished and not after.winner)


def test_a_sparrer_that_always_slips_plays_anywhere():
    for position in random_game(1)[-6:-1]:
        assert set(picks(Sparrer(shipped_net(), 1), position)[0].tolist()) == set(position.moves)


def test_shares_are_the_first_players_in_both_seats():
    sparrers = [Sparrer(shipped_net()), Sparrer(rookie_net()), Sparrer(shipped_net(), 1)]
    pairs = np.array([[0, 1], [2, 1], [2, 2]])
    shares = Ring(sparrers, np.random.default_rng(0)).shares(pairs, 400)
    assert shares == pytest.approx([0.92, 0.07, 0.5], abs=0.06)
