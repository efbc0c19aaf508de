"""PyGAD, given Swift's genome, starting population and batched fitness."""

import time
from typing import Any

import numpy as np
import pygad
from numpy.typing import NDArray

from game.lab.paper import folded_paper
from game.lab.population import Sitting, on_grid
from game.lab.recipes import RECIPES
from game.lab.run import UNIT
from game.lab.symmetric import Symmetric
from game.noughts.exam import PERFECT_SCORE

LIMIT_SECONDS = 60
_BODY, _POPULATION = Symmetric("f" * 16), 100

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
    importance = np.full(folded_paper().size, float(UNIT))
    best, began = 0, time.perf_counter()

    def sit(solutions: NDArray[np.float64]) -> Sitting:
        genes = on_grid(solutions.reshape(-1, *_BODY.genome_shape))
        return _BODY.population(genes).sit(importance, True, 1)

    def fitness(_ga: Any, solutions: NDArray[np.float64], _places: Any) -> NDArray[np.float64]:
        nonlocal best
        sitting = sit(solutions)
        best = max(best, int(sitting.merit.max()))
        return sitting.fitness

    def after_generation(ga: Any) -> str | None:
        if reweight:
            margins = sit(ga.population[np.argmax(ga.last_generation_fitness)]).margins
            assert margins is not None
            swift = RECIPES["swift"]
            importance[margins[:, 0] <= swift.near_miss] += swift.reweighting * UNIT
            importance[:] *= UNIT / importance.mean()
            # PyGAD would otherwise carry its elites' scores over from the old importances.
            ga.last_generation_fitness = sit(ga.population).fitness
        done = best == PERFECT_SCORE or time.perf_counter() - began > LIMIT_SECONDS
        return "stop" if done else None

    first = _BODY.random_genes(_POPULATION, np.random.default_rng(seed))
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
