"""PyGAD, given Swift's genome, starting population and batched fitness."""

import time
from typing import Any

import numpy as np
import pygad
from numpy.typing import NDArray

from game.lab.genomes.genome import on_grid
from game.lab.genomes.symmetric import Symmetric
from game.lab.recipes import RECIPES
from game.lab.scorers.scorer import Scores, ScoringContext
from game.noughts.exam import PERFECT_SCORE

LIMIT_SECONDS = 60
_GENOME, _POPULATION = Symmetric("f" * 16), 100

PLAIN: dict[str, Any] = {
    "parent_selection_type": "sss",
    "num_parents_mating": 8,
    "keep_elitism": 3,
    "crossover_type": "uniform",
    "mutation_num_genes": 3,
}
# No other selection, crossover, mutation or number of elites that we tried did clearly better.
TUNED = PLAIN | {
    "mutation_num_genes": 1,
    "random_mutation_min_val": -0.3,
    "random_mutation_max_val": 0.3,
}


def evolve(seed: int, settings: dict[str, Any], reweight: bool) -> tuple[float, int]:
    """The seconds taken and the best score. With `reweight`, hard questions count more."""
    scorer, context = RECIPES["swift"].scorer(), ScoringContext(0, np.random.default_rng(seed))
    best, began = 0, time.perf_counter()

    def score(solutions: NDArray[np.float64]) -> Scores:
        genes = on_grid(solutions.reshape(-1, *_GENOME.shape))
        return scorer.score(_GENOME.population(genes), context)

    def fitness(_ga: Any, solutions: NDArray[np.float64], _places: Any) -> NDArray[np.float64]:
        nonlocal best
        scores = score(solutions)
        assert scores.right is not None
        best = max(best, int(scores.right.max()))
        return scores.fitness

    def after_generation(ga: Any) -> str | None:
        nonlocal scorer
        if reweight:
            leader = ga.population[np.argmax(ga.last_generation_fitness)]
            scorer = score(leader).next_scorer(np.zeros(1, dtype=np.intp))
            # PyGAD would otherwise carry its elites' scores over from the old importances.
            ga.last_generation_fitness = score(ga.population).fitness
        done = best == PERFECT_SCORE or time.perf_counter() - began > LIMIT_SECONDS
        return "stop" if done else None

    first = _GENOME.random_genes(_POPULATION, np.random.default_rng(seed))
    pygad.GA(
        num_generations=10**7,
        initial_population=first.reshape(_POPULATION, -1).astype(np.float64),
        fitness_func=fitness,
        fitness_batch_size=_POPULATION,
        on_generation=after_generation,
        random_seed=seed,
        suppress_warnings=True,
        **settings,
    ).run()
    return time.perf_counter() - began, best
