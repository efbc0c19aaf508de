"""Evolving nets by a program's own idea of what is good."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from game.core.errors import NoughtsError, wrong_kind
from game.core.phrases import listing
from game.lab.genomes.genome import Population
from game.lab.provenance import unrepeatable
from game.lab.recipes import RECIPES
from game.lab.run import evolve_under
from game.lab.scorers.scorer import Scorer, Scores, ScoringContext
from game.lab.settings import Settings
from game.play.nets import AnyNet

FitnessFunction = Callable[[Any], object]
ProgressFunction = Callable[[int, float], object]


def fittest(
    settings: Settings,
    generations: float,
    seconds: float,
    fitness: FitnessFunction,
    progress: ProgressFunction,
) -> AnyNet:
    """The net that `fitness` ranks first after so many generations or seconds of breeding."""
    recipe = RECIPES[settings.recipe]
    if not callable(fitness):
        raise wrong_kind("fitness", "a function that takes a net and returns a number", fitness)
    if not recipe.takes_fitness:
        others = listing((key for key, each in RECIPES.items() if each.takes_fitness), "or")
        raise NoughtsError(f"{settings.recipe} cannot take a fitness of your own; use {others}")
    if unused := sorted(settings.off.intersection(recipe.switches)):
        raise NoughtsError(f"{unused[0]} is part of the exam, which your fitness replaces")
    if generations == seconds == math.inf:
        raise NoughtsError("fitness needs a number of generations, since nothing else ends the run")
    deadline = time.perf_counter() + seconds
    for last in evolve_under(_OwnFitness(fitness), settings, generations):
        progress(last.number, float(last.scores.fitness.max()))
        if time.perf_counter() >= deadline:
            break
    population, _, ranking = last.cohort
    origin = unrepeatable(settings.as_json(), "a program's own fitness function ranked it")
    return replace(
        population.genome.net(population.genes[ranking[0]]),
        name=f"{recipe.name} gen {last.number:,}",
        provenance={**origin, "generation": last.number},
    )


@dataclass(frozen=True)
class _OwnFitness(Scorer):
    function: FitnessFunction

    def score(self, population: Population, context: ScoringContext) -> Scores:
        nets = map(population.genome.net, population.genes)
        return Scores(
            np.array([self._rate(net, context.generation) for net in nets]),
            stand_in=lambda others: self.score(others, context).fitness,
            examples=lambda _ranking: [],
            next_scorer=lambda _ranking: self,
        )

    def _rate(self, net: AnyNet, generation: int) -> float:
        whose = f"in generation {generation:,}, your fitness function"
        try:
            value: Any = self.function(net)
        except Exception as error:
            raise NoughtsError(f"{whose} raised {type(error).__name__}: {error}") from error
        number = None
        if not isinstance(value, str | bytes):
            with suppress(TypeError, ValueError, OverflowError):
                number = float(value)
        if number is None:
            raise wrong_kind(f"{whose}'s result", "a number", value)
        if math.isnan(number):
            raise NoughtsError(f"{whose} returned NaN, which cannot be ranked")
        return number
