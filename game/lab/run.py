"""A run, and the generation step that the lab, the commands and the API share."""

import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator, default_rng

from game.lab import ancestry
from game.lab.achievements import Achievement, anniversary, newly_earned
from game.lab.ancestry import Looks
from game.lab.genomes.genome import Genome, Heredity, Indices, Parents, Population, on_grid
from game.lab.individual import Attempt, Individual
from game.lab.provenance import MOST_TUNINGS, Origin, tuned, unrepeatable
from game.lab.recipe import Recipe
from game.lab.recipes import RECIPES
from game.lab.scorers.scorer import Scorer, Scores, ScoringContext
from game.lab.settings import Settings
from game.play.nets import AnyNet

_CHART_SPACING = 1.01  # Each point is 1% further on: about 1,000 for a million generations.


class ScorePoint(NamedTuple):
    generation: int
    level: float  # Of the attempt's best net.
    average: float | None  # The population's exam score, where all of it was sat.


class Tuning(NamedTuple):
    """A change of settings in the middle of a run."""

    generation: int
    change: str


class Cohort(NamedTuple):
    """A population, with its looks, in the order of its results."""

    population: Population
    looks: Looks
    ranking: Indices  # Places in the population, best first.


class Birth(NamedTuple):
    elders: Cohort
    parents: Parents
    heredity: Heredity


class Generation(NamedTuple):
    """What one step did."""

    number: int
    cohort: Cohort
    scores: Scores
    birth: Birth | None  # None where the nets are fresh noise.


@dataclass
class Run:
    """All that is needed to go on. The seed and the generation are the whole random state."""

    settings: Settings
    cohort: Cohort
    scorer: Scorer
    attempt: Attempt
    champion: Individual
    generation: int = 0
    seconds: float = 0
    history: list[ScorePoint] = field(default_factory=list)
    achievements: list[Achievement] = field(default_factory=list)
    tunings: list[Tuning] = field(default_factory=list)
    last_run: list[ScorePoint] = field(default_factory=list)  # The one that this replaced.
    origin: Origin = field(default_factory=dict)
    latest: Generation | None = None  # Not saved.

    @property
    def recipe(self) -> Recipe:
        return RECIPES[self.settings.recipe]

    @property
    def finished(self) -> bool:
        return self.recipe.finish(self.champion.standing)

    @property
    def chasing(self) -> bool:
        """Whether it holds a perfect net, and is trying for a smaller one."""
        return self.recipe.restart is not None and self.champion.standing.perfect

    @property
    def point(self) -> ScorePoint:
        right = self.latest.scores.right if self.latest else None
        average = None if right is None else int(right.sum()) / len(right)
        return ScorePoint(self.generation, self.attempt.best.standing.level, average)

    @property
    def curve(self) -> list[ScorePoint]:
        """The history, up to this very generation."""
        is_behind = self.history[-1].generation < self.generation
        return [*self.history, self.point] if is_behind else list(self.history)


def start(settings: Settings, workers: int = 1) -> Run:
    """Generation 0: random nets, scored and ranked."""
    recipe, context = RECIPES[settings.recipe], _trial(settings, 0, workers)
    scorer = recipe.scorer()
    latest = _found(recipe.genome(settings.hidden), settings.population, scorer, context)
    origin = settings.as_json()
    best = _contender(recipe, latest, None, origin)
    assert best
    run = Run(settings, latest.cohort, scorer, Attempt(best), best, origin=origin, latest=latest)
    run.achievements += anniversary(0, best) + newly_earned([], recipe.milestones, 0, best)
    run.history.append(run.point)
    return run


def step(run: Run, workers: int = 1) -> Generation:
    """One generation: clone the best, fill up with mutated children, score and rank."""
    began, recipe = time.perf_counter(), run.recipe
    run.generation += 1
    context = _trial(run.settings, run.generation, workers)
    genome = None
    if recipe.restart:
        genome = recipe.restart(run.champion, run.attempt, run.generation, context.rng)
    if genome:
        latest = _found(genome, run.settings.population, recipe.scorer(), context)
    else:
        latest = _breed(run.settings, run.cohort, run.scorer, context)
    run.latest, run.cohort = latest, latest.cohort
    run.scorer = latest.scores.next_scorer(latest.cohort.ranking)
    _crown(run, latest)
    if run.generation > run.history[-1].generation * _CHART_SPACING:
        run.history.append(run.point)
    run.seconds += time.perf_counter() - began
    return latest


def evolve(
    run: Run, until: float = math.inf, seconds: float = math.inf, workers: int = 1
) -> Iterator[Generation]:
    """Step until the run finishes, reaches generation `until`, or has had its seconds."""
    deadline = time.perf_counter() + seconds
    while not run.finished and run.generation < until and time.perf_counter() < deadline:
        yield step(run, workers)


def evolved(settings: Settings, until: float, workers: int = 1) -> Run:
    run = start(settings, workers)
    for _ in evolve(run, until, workers=workers):
        pass
    return run


def evolve_under(scorer: Scorer, settings: Settings, until: float) -> Iterator[Generation]:
    """Generations 0 to `until` of the recipe's breeding, ranked by this scorer and not its own.

    It keeps no champion, and never finishes early.
    """
    genome = RECIPES[settings.recipe].genome(settings.hidden)
    yield (latest := _found(genome, settings.population, scorer, _trial(settings, 0, 1)))
    while latest.number < until:
        latest = _breed(settings, latest.cohort, scorer, _trial(settings, latest.number + 1, 1))
        yield latest


def descendants(
    settings: Settings, ancestor: Cohort, scorer: Scorer, after: int, workers: int = 1
) -> Iterator[Generation]:
    """The generations after number `after`, without end, that are bred from one net."""
    elders = ancestor._replace(ranking=ancestor.ranking.repeat(settings.population))
    for number in itertools.count(after + 1):
        latest = _breed(settings, elders, scorer, _trial(settings, number, workers))
        elders = latest.cohort
        yield latest


def retune(run: Run, settings: Settings) -> None:
    """Go on with these settings from the next generation, and record the change."""
    if change := settings.changes_from(run.settings):
        run.origin = tuned(run.origin, run.generation, run.settings, settings)
        run.tunings = [*run.tunings, Tuning(run.generation, change)][-MOST_TUNINGS:]
    run.settings = settings


def adopt(run: Run, challenger: Individual) -> None:
    """Make it the champion. Where a recipe restarts, a perfect one gives way only to a smaller."""
    reigning = run.champion
    is_record = challenger.standing.perfect and challenger.genome.hidden < reigning.genome.hidden
    if not run.chasing or is_record:
        run.champion, wanted = challenger, run.recipe.milestones
        run.achievements += newly_earned(run.achievements, wanted, run.generation, challenger)


def carry_over(run: Run, record: Individual) -> None:
    """Take another run's perfect net as the record to beat, unless this run has one as small."""
    record = replace(record, generation=run.generation)
    adopt(run, record)
    if run.champion is record:
        run.origin = unrepeatable(run.origin, "it took another run's champion as its record")


def named_net(settings: Settings, individual: Individual, generation: int | None = None) -> AnyNet:
    """Its net, named for the `generation` of which it was champion, with how to evolve it again."""
    recipe = RECIPES[settings.recipe]
    generation = individual.generation if generation is None else generation
    name = f"{recipe.name} gen {generation:,}"
    if recipe.restart and individual.standing.perfect:
        name = f"{recipe.name} {individual.genome.hidden}"
    provenance = dict(individual.provenance) or None
    return replace(individual.genome.net(individual.genes), name=name, provenance=provenance)


def _trial(settings: Settings, generation: int, workers: int) -> ScoringContext:
    return ScoringContext(
        generation, default_rng((generation, settings.seed)), workers, settings.off
    )


def _found(genome: Genome, count: int, scorer: Scorer, context: ScoringContext) -> Generation:
    population = genome.population(genome.random_genes(count, context.rng))
    scores = scorer.score(population, context)
    ranking = _rank(scores, context.rng)
    cohort = Cohort(population, ancestry.founders(ranking, genome.patches), ranking)
    return Generation(context.generation, cohort, scores, None)


def _breed(
    settings: Settings, elders: Cohort, scorer: Scorer, context: ScoringContext
) -> Generation:
    parents = _choose_parents(settings, elders.ranking, context.rng)
    population, heredity = elders.population.breed(parents, settings.mutation, context.rng)
    looks = ancestry.crossed(elders.looks, parents, heredity)
    looks = ancestry.mutated(looks, heredity, context.generation)
    scores = scorer.score(population, context)
    cohort = Cohort(population, looks, _rank(scores, context.rng))
    return Generation(context.generation, cohort, scores, Birth(elders, parents, heredity))


def _choose_parents(settings: Settings, ranking: Indices, rng: Generator) -> Parents:
    pool = max(2, round(RECIPES[settings.recipe].pool * len(ranking)))
    if not settings.selection:
        ranking, pool = rng.permutation(ranking), len(ranking)
    clones = ranking[: settings.clones]
    draws = rng.random((2, settings.population - len(clones)))
    if settings.selection:
        draws *= draws  # The best of the pool are drawn most often.
    mothers, fathers = ranking[(draws * pool).astype(np.intp)]
    if not settings.crossover:
        fathers = mothers
    return Parents(
        np.concatenate([clones, mothers]), np.concatenate([clones, fathers]), len(clones)
    )


def _rank(scores: Scores, rng: Generator) -> Indices:
    """Best first, with ties shuffled, so that a run can drift across a plateau."""
    return np.lexsort((rng.random(len(scores.fitness)), -scores.fitness))


def _contender(
    recipe: Recipe, latest: Generation, holder: Individual | None, origin: Origin
) -> Individual | None:
    """The generation's best net by the recipe's rule, or None if `holder` stays the best."""
    population, looks, ranking = latest.cohort
    if (places := recipe.crown(latest.scores, ranking, holder)) is None:
        return None
    genome = population.genome
    genes = on_grid(population.genes[places].mean(axis=0, dtype=np.float64))
    if holder and np.array_equal(genes, holder.genes):
        return None
    look = ancestry.average(looks[places])
    provenance = {**origin, "generation": latest.number}
    return Individual(genome, genes, look, latest.number, recipe.assess(genome, genes), provenance)


def _crown(run: Run, latest: Generation) -> None:
    holder, failures = run.attempt
    if best := _contender(run.recipe, latest, holder if latest.birth else None, run.origin):
        if not latest.birth:
            failures = failures + 1 if best.genome.hidden == holder.genome.hidden else 0
        run.attempt = Attempt(best, failures)
        adopt(run, best)
    run.achievements += anniversary(run.generation, run.champion)
