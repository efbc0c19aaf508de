import hashlib
import subprocess
import sys

import numpy as np
import pytest

from game.api import NetAgent, Position, audit, evolve, odds
from game.core.agent import chances
from game.lab.report import report
from game.lab.run import step
from game.lab.scorers.duel import MOST_REMATCHES, Duel, _rules, _worth_replaying
from game.lab.scorers.scorer import ScoringContext
from game.lab.tree import game_tree
from tests.support import ROOT, agent_of, evolved

# The solver and the teacher are spoilt before anything else can import them or cache an answer.
WITH_NONSENSE = """
import hashlib, random
from game.core.results import Result, Value
from game.noughts import solver
solver.solve = lambda *_: Value(random.choice(list(Result)), 3)
solver.analyse = lambda position, *_: {move: solver.solve() for move in position.moves}
solver.best_moves = lambda position: position.moves[:1]
from game.noughts.agents import search
search.perfect_moves = lambda position: position.moves[-1:]
from tests.support import evolved
run = evolved("duel", 5000, 3)
genes = run.cohort.population.genes.tobytes() + run.champion.genes.tobytes()
print(run.generation, hashlib.sha256(genes).hexdigest(), run.champion.standing.score)
"""


@pytest.mark.long
def test_a_nonsense_solver_and_exam_change_no_net():
    spoilt = subprocess.check_output([sys.executable, "-c", WITH_NONSENSE], cwd=ROOT, text=True)
    generation, fingerprint, score = spoilt.split()
    run = evolved("duel", 5000, 3)
    genes = run.cohort.population.genes.tobytes() + run.champion.genes.tobytes()
    assert (int(generation), fingerprint) == (run.generation, hashlib.sha256(genes).hexdigest())
    assert int(score) != run.champion.standing.score


@pytest.mark.long
@pytest.mark.parametrize("seed", range(5))
def test_it_stops_at_a_net_that_the_plain_rules_cannot_beat(seed):
    result = audit(NetAgent(evolve("duel", seed=seed)))
    assert not result.can_lose
    assert result.score < 4298


@pytest.mark.parametrize("generations", [0, 5])
def test_the_chart_is_the_exact_chance_of_losing_to_easy(generations):
    champion = evolved("duel", generations).champion
    agent = agent_of(champion)
    exact = (odds(agent, "easy").o + odds("easy", agent).x) / 2
    assert champion.standing.level == pytest.approx(100 * float(exact))
    assert exact > 0


def test_the_games_on_show_are_the_nets_own():
    run = evolved("duel", 0)
    for _ in range(10):
        step(run)
        shown = report(run, in_detail=True)
        creatures = shown.creatures
        assert len(shown.contest.examples) == 3
        for x, o, position, moves, by_chance in shown.contest.examples:
            agents = [NetAgent(creatures.genome.net(creatures.genes[rank])) for rank in (x, o)]
            for turn, move in enumerate(moves):
                assert turn in by_chance or move in chances(agents[turn % 2], position)
                position = position.play(move)
            assert position.finished
            assert len({turn % 2 for turn in by_chance}) <= 1  # Only the rival slips.


def test_lost_games_come_back_as_rematches_unless_switched_off():
    run = evolved("duel", 10)
    assert 0 < len(run.scorer.memory["seats"]) <= MOST_REMATCHES
    assert "rematches" in report(run).remark
    assert np.size(evolved("duel", 10, rematches=False).scorer.memory["seats"]) == 0


def test_a_rematch_weighs_more_each_time_that_the_leader_loses_it_and_otherwise_fades():
    games = evolved("duel", 10).scorer.rematches.pick(np.arange(3))
    games = games._replace(weights=np.full(3, 10_000, np.int32))
    lost_by_leader, lost_by_second = [True, False, False], [False, True, False]
    for _ in range(2):
        lost = np.array([lost_by_leader, lost_by_second])[:, : len(games.weights)]
        games = _worth_replaying(games, lost)
    assert games.weights.tolist() == [12_000, 9_960]  # The one that nobody loses is dropped.


def test_the_rematches_kept_are_those_with_most_weight_times_losers():
    games = evolved("duel", 10).scorer.rematches.pick(np.zeros(MOST_REMATCHES + 2, np.intp))
    weights = np.array([1_000, 3_000, 1_000, *[10_000] * (MOST_REMATCHES - 1)], np.int32)
    lost = np.zeros((5, len(weights)), bool)
    lost[1], lost[1:, 2] = True, True
    kept = _worth_replaying(games._replace(weights=weights), lost).weights
    assert (len(kept), kept[-1]) == (MOST_REMATCHES, 998)  # Four losers outweigh thrice the weight.


def test_a_heavy_rematch_counts_for_more_in_the_ranking():
    run = evolved("duel", 10)
    game = run.scorer.rematches.pick(np.arange(1))

    def fitness(weight):
        scorer = Duel(game._replace(weights=np.array([weight], np.int32)))
        return scorer.score(
            run.cohort.population, ScoringContext(11, np.random.default_rng(0))
        ).fitness

    once, thrice = fitness(10_000) - fitness(0), fitness(30_000) - fitness(0)
    assert once.any()
    assert np.array_equal(thrice, 3 * once)


def test_a_loss_costs_ten_wins_and_one_more_for_each_free_square():
    def worth(cells):
        return _rules().points[:, game_tree(True).number(Position(cells))].tolist()

    assert worth("XXXOO....") == [10, -140]
    assert worth("XX.OOOX..") == [-130, 10]
    assert worth("XOXXOOOXX") == [0, 0]
