"""What the lab draws is what the generation really did."""

import numpy as np
import pytest

from game.core.agent import chances
from game.lab.report import report
from game.lab.run import step
from game.lab.scorers.scorer import ScoringContext
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import is_right
from tests.support import NOUGHTS_RECIPES, evolved


@pytest.mark.parametrize("recipe", NOUGHTS_RECIPES)
def test_ranks_parents_and_clones_are_real(recipe):
    run = evolved(recipe, 3)
    before = run.cohort.population.genes[run.cohort.ranking]
    fitness = step(run).scores.fitness[run.cohort.ranking]
    shown = report(run, in_detail=True)
    creatures, breeding = shown.creatures, shown.breeding
    assert (np.diff(fitness) <= 0).all()
    assert np.array_equal(creatures.genes, run.cohort.population.genes[run.cohort.ranking])
    assert np.array_equal(breeding.elders.genes, before)
    assert creatures.parents.max() < round(run.recipe.pool * len(before))
    assert np.flatnonzero(breeding.bred).tolist() == sorted({*creatures.parents.ravel()})
    clones = creatures.birth_order[: run.settings.clones]
    assert np.array_equal(creatures.genes[clones], before[: len(clones)])
    assert sorted(clones) == np.flatnonzero(creatures.is_clone).tolist()
    for child, (mother, father) in zip(creatures.genes, before[creatures.parents], strict=True):
        mutated = ((child != mother) & (child != father)).reshape(len(child), -1).any(axis=1)
        assert mutated.sum() <= (25 if recipe == "classic" else 1)


def test_a_patch_looks_like_the_parent_whose_genes_it_has_unless_it_mutated():
    run = evolved("swift", 1)
    shown = report(run, in_detail=True)
    creatures, breeding = shown.creatures, shown.breeding
    assert all(len(np.unique(look, axis=0)) == 1 for look in breeding.elders.looks)
    same_genes = (creatures.genes[:, None] == breeding.elders.genes[creatures.parents]).all(axis=3)
    same_look = (creatures.looks[:, None] == creatures.parent_looks).all(axis=3)
    assert np.array_equal(same_genes, same_look)
    assert np.array_equal(breeding.mutated, ~same_genes.any(axis=1))
    assert np.array_equal(breeding.mutated, (breeding.crossed != creatures.looks).any(axis=2))


def test_the_child_on_show_is_typical_and_the_counts_use_the_same_questions():
    run = evolved("swift", 0)
    for _ in range(8):
        scorer, elders = run.scorer, run.cohort
        theirs = scorer.score(elders.population, ScoringContext(0, None)).fitness[elders.ranking]
        own = step(run).scores.fitness[run.cohort.ranking]
        shown = report(run, in_detail=True)
        parents, breeding = theirs[shown.creatures.parents], shown.breeding
        assert breeding.better == (own > parents.max(axis=1)).sum()
        assert breeding.worse == (own < parents.min(axis=1)).sum() > 0
        assert breeding.children == 97
        assert 30 < breeding.typical < 70


@pytest.mark.parametrize("recipe", ["swift", "classic"])
def test_the_answers_on_show_are_the_nets_own(recipe):
    shown = report(evolved(recipe, 2), in_detail=True)
    assert [answer.place for answer in shown.contest.examples] == [0, 50, 99]
    for answer in shown.contest.examples:
        agent = NetAgent(shown.creatures.genome.net(shown.creatures.genes[answer.place]))
        assert answer.square in chances(agent, answer.position)
        assert answer.right == is_right(agent, answer.position)
    assert (shown.contest.examples[0].right, shown.contest.examples[-1].right) == (True, False)


@pytest.mark.parametrize(("population", "drawn"), [(2, 2), (200, 200), (1000, 100)])
def test_a_large_population_is_sampled_from_first_to_last(population, drawn):
    shown = report(evolved("duel", 1, population=population), in_detail=True)
    ranks = shown.creatures.ranks
    assert (len(ranks), ranks[0], ranks[-1]) == (drawn, 0, population - 1)
    assert len(shown.breeding.crossed) == drawn
