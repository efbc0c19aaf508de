import math
from itertools import combinations
from random import Random

import numpy as np
import pytest

from game.lab.experiment import Outcome, band, perform, plan
from game.lab.finding import FALSE_ALARMS, find, rank_sum
from game.lab.recipes import RECIPES
from tests.support import evolved


def experiment_on(setting, *values, seeds=10, recipe="swift", **fixed):
    typed = [(str(value), value) for value in values]
    return plan(setting, typed, range(seeds), {"recipe": recipe, **fixed})


def outcome(arm, seed, reached=None, level=4298, finished=None):
    generation = 1000 if reached is None else reached
    curve = np.array([[0, 2000], [generation, level]], dtype=float)
    finished = reached is not None if finished is None else finished
    return Outcome(arm, seed, generation, finished, level, level, reached, 128, 1.0, curve)


def finishing(arm, generations):
    return [outcome(arm, seed, reached) for seed, reached in enumerate(generations)]


def stalling(arm, levels, **more):
    return [outcome(arm, seed, level=level, **more) for seed, level in enumerate(levels)]


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_run_is_the_one_that_train_makes(recipe):
    experiment = experiment_on("mutation", 1, 2, recipe=recipe, generations=2, population=8)
    made, run = perform(experiment, 1, 5), evolved(recipe, 2, seed=5, population=8, mutation=2)
    standing = run.champion.standing
    assert (made.generation, made.score, made.level) == (2, standing.score, standing.level)
    assert made.curve[-1].tolist() == [2, standing.level]


def test_duel_is_marked_by_the_exam_only_beside_other_recipes():
    alone = perform(experiment_on("rematches", True, recipe="duel"), 0, 0)
    beside = perform(experiment_on("recipe", "duel", "swift"), 0, 0)
    assert (alone.finished, alone.level, alone.reached) == (True, 0, alone.generation)
    assert (beside.finished, beside.level, beside.reached) == (True, alone.score, None)


def test_each_recipe_has_its_own_limit():
    arms = experiment_on("recipe", "classic", "tiny").arms
    assert [arm.generations for arm in arms] == [500, 2000]


def test_a_run_that_has_ended_stays_in_the_band():
    rows = band([outcome(0, 0, 100), outcome(0, 1, 200), outcome(0, 2, level=3000)], 10)
    assert rows[:, 0].tolist() == [0, 2000, 2000, 2000]
    assert rows[:, -1].tolist() == [1000, 3649, 4298, 4298]


def test_the_rank_sum_test_agrees_with_counting_every_relabelling():
    rng = Random(1)
    for _ in range(60):
        first, second = ([(rng.randrange(5),) for _ in range(rng.randint(2, 5))] for _ in "ab")
        pooled = first + second

        def lead(places, pooled=pooled):
            rest = [each for place, each in enumerate(pooled) if place not in places]
            return sum((pooled[a] > b) - (pooled[a] < b) for a in places for b in rest)

        ours = lead(range(len(first)))
        leads = [lead(places) for places in combinations(range(len(pooled)), len(first))]
        chance = sum(abs(each) >= abs(ours) for each in leads) / len(leads)
        assert rank_sum(first, second) == (ours, pytest.approx(chance))


@pytest.mark.parametrize("seeds", [10, 31, 50, 60, 61, 200])
@pytest.mark.parametrize("finishers", [1, 4, 7])
def test_ties_never_make_the_rank_sum_test_bolder_than_the_exact_figure(seeds, finishers):
    exact = 2 * math.comb(seeds, finishers) / math.comb(2 * seeds, finishers)
    for best in ([(1,)] * finishers, [(1 + number,) for number in range(finishers)]):
        _, chance = rank_sum(best + [(0,)] * (seeds - finishers), [(0,)] * seeds)
        if seeds <= 60:
            assert chance == pytest.approx(exact)
        else:
            assert exact <= chance < 1.3 * exact
        assert (seeds, finishers) != (50, 4) or round(chance, 3) == 0.117


@pytest.mark.long
@pytest.mark.parametrize(("values", "seeds"), [(2, 10), (4, 10), (3, 5), (2, 40)])
def test_where_no_value_matters_a_difference_is_seldom_claimed(values, seeds):
    experiment, rng = experiment_on("mutation", *range(values), seeds=seeds), Random(2)
    trials, alarms = 1000, 0
    for _ in range(trials):
        outcomes = [  # With ties, and with runs that do not finish.
            outcome(*run, reached=rng.randrange(20))
            if rng.random() < 0.7
            else outcome(*run, level=4290 + rng.randrange(3))
            for run in experiment.runs
        ]
        finding = find(experiment, outcomes)
        alarms += bool(finding.wins)
        assert ("do not show a difference." in finding.sentence) != bool(finding.wins)
    luck = 2 * (FALSE_ALARMS / trials) ** 0.5
    assert 0 < alarms / trials <= FALSE_ALARMS + luck


def test_real_runs_of_the_same_settings_seldom_differ():
    experiment = experiment_on("mutation", 1, 2, generations=3, population=8, hidden=(16,))
    runs, rng, alarms = [perform(experiment, 0, seed) for seed in range(100)], Random(3), 0
    for _ in range(400):
        dealt = zip(rng.sample(runs, 20), experiment.runs, strict=True)
        alarms += bool(find(experiment, [r._replace(arm=a, seed=s) for r, (a, s) in dealt]).wins)
    assert alarms <= 400 * 0.07


def test_the_sentence_names_what_was_shown_and_what_was_not():
    experiment = experiment_on("mutation", 1, 2, 4)
    outcomes = finishing(0, range(100, 120, 2)) + finishing(1, range(101, 121, 2))
    finding = find(experiment, outcomes + finishing(2, range(300, 320, 2)))
    assert finding.wins == {(0, 2), (1, 2)}
    assert finding.sentence == (
        "Mutation ×1 did better than mutation ×4: a typical run was perfect by generation 109, "
        "against 309. These seeds do not show a difference between it and mutation ×2."
    )


def test_a_run_that_finishes_beats_one_that_does_not():
    outcomes = stalling(0, [4297] * 10) + finishing(1, [999] * 10)
    assert find(experiment_on("selection", False, True), outcomes).sentence == (
        "Selection on did better than selection off: 10 of its 10 runs became perfect, "
        "against none."
    )


@pytest.mark.parametrize(("recipe", "wins"), [("duel", {(0, 1)}), ("classic", {(1, 0)})])
def test_which_way_is_better_depends_on_the_scale(recipe, wins):
    outcomes = stalling(0, range(1, 11)) + stalling(1, range(11, 21))
    assert find(experiment_on("clones", 1, 2, recipe=recipe), outcomes).wins == wins


def test_stopping_at_a_lesser_goal_is_no_win_and_is_explained():
    outcomes = stalling(0, [2700] * 10, finished=True) + stalling(1, [4200] * 10)
    finding = find(experiment_on("recipe", "duel", "tiny"), outcomes)
    assert finding.wins == {(1, 0)}
    assert "Duel stops at a goal of its own" in finding.sentence
    assert "different numbers of generations" in finding.sentence


def test_only_seeds_that_every_value_has_run_count():
    outcomes = finishing(0, range(10)) + finishing(1, [500] * 3)
    finding = find(experiment_on("crossover", True, False), outcomes)
    assert (finding.wins, finding.tested) == (frozenset(), False)
    assert "With only 3 runs" in finding.sentence
    assert "at least 4" in finding.sentence
