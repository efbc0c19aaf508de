"""A run, and the generation step that the lab and the command line share."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import NDArray

from game.lab import shrinking
from game.lab.achievements import Achievement, newly_earned
from game.lab.boards import Floats, Indices
from game.lab.layered import Layered
from game.lab.paper import folded_paper
from game.lab.population import Body, Family, Population, Sitting, Specimen
from game.lab.recipes import RECIPES, Recipe, Settings
from game.lab.symmetric import Symmetric
from game.noughts.exam import Grade

UNIT = 2**20  # Importances are whole numbers with this mean, so that sums of them are exact.
_CHART_SPACING = 1.01  # Each point is 1% further on: about 1,000 for a million generations.


class Point(NamedTuple):
    """A generation's highest and average score."""

    generation: int
    high: int
    average: float


@dataclass
class Attempt:
    """The search since the last fresh population. Only Tiny makes more than one."""

    best: Specimen
    started: int = 0
    failures: int = 0  # Attempts already abandoned at this size.


class Birth(NamedTuple):
    """How the latest generation was made from the one before."""

    parent_genes: Floats
    parent_ranking: Indices
    parent_fitness: NDArray[np.float64]
    family: Family
    from_father: NDArray[np.bool_]


@dataclass
class Run:
    """All that is needed to go on. The seed and the generation are the whole random state."""

    settings: Settings
    population: Population
    sitting: Sitting
    ranking: Indices  # Places in the population, best first.
    importance: NDArray[np.float64]
    attempt: Attempt
    champion: Specimen
    generation: int = 0
    seconds: float = 0
    history: list[Point] = field(default_factory=list)
    achievements: list[Achievement] = field(default_factory=list)
    birth: Birth | None = None  # Not saved.

    @property
    def recipe(self) -> Recipe:
        return RECIPES[self.settings.recipe]

    @property
    def latest(self) -> Point | None:
        """This generation's scores, if it sat the whole exam."""
        if self.sitting.marks is None:
            return None
        scores = self.sitting.marks.sum(axis=1)
        return Point(self.generation, int(scores.max()), int(scores.sum()) / len(scores))

    @property
    def pool(self) -> int:
        """How many of the best can be parents."""
        return max(2, round(self.recipe.pool * len(self.ranking)))

    @property
    def finished(self) -> bool:
        return self.champion.grade.perfect and self.settings.recipe != "tiny"


def start(settings: Settings, workers: int = 1) -> Run:
    """Generation 0: random nets, scored and ranked."""
    rng = _randomness(settings, 0)
    body: Body = Layered(settings.hidden)
    if settings.recipe != "classic":
        body = Symmetric("f" * (settings.hidden[0] // 8))
    population, importance = _random_population(body, settings, rng), _even_importance()
    sitting = population.sit(importance, True, workers)
    best = _specimen(population, sitting, int(sitting.merit.argmax()), 0)
    run = Run(settings, population, sitting, _rank(sitting, rng), importance, Attempt(best), best)
    run.achievements += newly_earned([], 0, best, is_new=True)
    _chart(run)
    return run


def step(run: Run, workers: int = 1) -> None:
    """One generation: clone the best, fill up with mutated children, score and rank.

    Classic ranks on part of the exam, and sits the rest only now and then, for the chart.
    The number of workers changes no gene.
    """
    began = time.perf_counter()
    run.generation += 1
    rng = _randomness(run.settings, run.generation)
    fresh_body = _next_attempt(run, rng)
    if fresh_body:
        run.population = _random_population(fresh_body, run.settings, rng)
        run.importance, run.birth = _even_importance(), None
    else:
        family, parents = _choose_parents(run, rng), run.population
        run.population, from_father = parents.breed(family, run.settings.mutation, rng)
        run.birth = Birth(parents.genes, run.ranking, run.sitting.fitness, family, from_father)

    whole = run.generation in (1, 3, 10, 30, 100) or run.generation % 250 == 0
    run.sitting = sitting = run.population.sit(run.importance, whole, workers)
    run.ranking = _rank(sitting, rng)
    _reweight(run, sitting)
    _crown(run, sitting, fresh=fresh_body is not None)
    _chart(run)
    run.seconds += time.perf_counter() - began


def survey(run: Run, workers: int = 1) -> Point:
    """This generation's high and average score, sitting the rest of the exam if need be."""
    if run.latest is None:
        run.sitting = run.population.sit(run.importance, True, workers)
        _chart(run)
    assert run.latest is not None
    return run.latest


def examine(body: Body, genome: Floats, generation: int) -> Specimen:
    """One genome with its results on the whole exam."""
    alone = body.population(genome[None])
    return _specimen(alone, alone.sit(_even_importance(), True, 1), 0, generation)


def adopt(run: Run, perfect: Specimen) -> None:
    """Give Tiny a perfect net from another run as the record to beat, if it has none as small."""
    if _beats(perfect, run.champion):
        run.champion = perfect
        run.achievements += newly_earned(run.achievements, run.generation, perfect, is_new=True)


def _randomness(settings: Settings, generation: int) -> Generator:
    return default_rng((generation, settings.seed))


def _random_population(body: Body, settings: Settings, rng: Generator) -> Population:
    return body.population(body.random_genes(settings.population, rng))


def _even_importance() -> NDArray[np.float64]:
    return np.full(folded_paper().size, float(UNIT))


def _next_attempt(run: Run, rng: Generator) -> Body | None:
    """The body for a fresh start, if Tiny has just set a record or has stalled."""
    if run.settings.recipe != "tiny" or not run.champion.grade.perfect:
        return None
    size = shrinking.next_size(run.champion.body.hidden)
    waited = run.generation - run.attempt.best.generation
    if size < run.population.body.hidden or waited > shrinking.patience(run.attempt.failures):
        return shrinking.plan_body(size, rng)
    return None


def _choose_parents(run: Run, rng: Generator) -> Family:
    clones = run.ranking[: run.settings.clones]
    draws = rng.random((2, run.settings.population - len(clones)))
    mothers, fathers = run.ranking[(draws * draws * run.pool).astype(np.intp)]
    return Family(np.concatenate([clones, mothers]), np.concatenate([clones, fathers]), len(clones))


def _rank(sitting: Sitting, rng: Generator) -> Indices:
    """Best first, with ties shuffled, so that a run can drift across a plateau."""
    return np.lexsort((rng.random(len(sitting.fitness)), -sitting.fitness))


def _reweight(run: Run, sitting: Sitting) -> None:
    """The questions that the leader misses count for more in the next generation."""
    if sitting.margins is None:
        return
    missed = sitting.margins[:, run.ranking[0]] <= run.recipe.near_miss
    raised = run.importance + missed * round(run.recipe.reweighting * UNIT)
    raised += round(run.recipe.levelling * UNIT)
    run.importance = np.rint(raised * (UNIT * len(raised) / raised.sum()))


def _crown(run: Run, sitting: Sitting, fresh: bool) -> None:
    place = int(sitting.merit.argmax())
    reigning = run.champion
    if fresh or sitting.merit[place] > run.attempt.best.merit:
        best = _specimen(run.population, sitting, place, run.generation)
        if fresh:
            retry = best.body.hidden == run.attempt.best.body.hidden
            run.attempt = Attempt(best, run.generation, (run.attempt.failures + 1) * retry)
        run.attempt.best = best
        if _beats(best, reigning):
            run.champion = best
    is_new = run.champion is not reigning
    run.achievements += newly_earned(run.achievements, run.generation, run.champion, is_new)


def _beats(challenger: Specimen, champion: Specimen) -> bool:
    return (challenger.merit, -challenger.body.hidden * challenger.grade.perfect) > (
        champion.merit,
        -champion.body.hidden * champion.grade.perfect,
    )


def _specimen(population: Population, sitting: Sitting, place: int, generation: int) -> Specimen:
    genome = population.genes[place].copy()
    if sitting.marks is None:
        return examine(population.body, genome, generation)
    grade = Grade(tuple(sitting.marks[place].tolist()))
    return Specimen(population.body, genome, generation, int(sitting.merit[place]), grade)


def _chart(run: Run) -> None:
    due = not run.history or run.generation > run.history[-1].generation * _CHART_SPACING
    if due and (point := run.latest):
        run.history.append(point)
