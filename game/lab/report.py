"""A picture of a run at one moment, small enough to send to a window many times a second.

Making one changes nothing in the run.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.lab import ancestry
from game.lab.achievements import Achievement
from game.lab.ancestry import Looks
from game.lab.genomes.genome import Floats, Genome, Indices
from game.lab.individual import Attempt, Individual
from game.lab.recipe import Recipe, best_so_far
from game.lab.recipes import RECIPES
from game.lab.run import Birth, Cohort, Generation, Run, Tuning, named_net
from game.lab.scorers.scorer import Bout, ExamAnswer
from game.lab.settings import Settings
from game.lab.skills import Answers, skill_exam
from game.play.nets import AnyNet

MOST_DRAWN = 200
_PATIENCE, _STRIDE = 500, 250  # Generations.
_FAIR_PROGRESS = 0.25  # Of the way that was left to the goal, in that time.


class Creatures(NamedTuple):
    """A generation, or an even sample of its ranks, best first. Ranks count from 0."""

    total: int  # In the whole generation.
    ranks: Indices
    looks: Looks
    genome: Genome
    genes: Floats
    parents: Indices | None  # (creatures, 2): their ranks in the generation before, if known.
    parent_looks: Looks | None  # (creatures, 2, patches, 2)
    is_clone: NDArray[np.bool_]
    birth_order: Indices  # Rows here, in the order in which they were made.


class Breeding(NamedTuple):
    """How the creatures came from the generation before. Rows match theirs."""

    elders: Creatures
    bred: NDArray[np.bool_]  # For each of the elders: whether it is a parent or was cloned.
    breeders: int  # How many were, in the whole generation.
    crossed: Looks  # Before mutation.
    mutated: NDArray[np.bool_]  # (creatures, patches)
    blended: bool
    typical: int  # The row of a child whose result is in the middle.
    mutants: int  # How many children mutation changed, in the whole generation.
    # Of all the children, against both of their own parents on the same questions or fixtures:
    children: int
    better: int
    worse: int


class Contest(NamedTuple):
    """Some of what the generation really did to be ranked, with places given as ranks."""

    examples: Sequence[ExamAnswer | Bout]
    looks: dict[int, Looks]


@dataclass(frozen=True, eq=False)
class Report:
    settings: Settings
    generation: int
    finished: bool
    chasing: bool
    at_random: bool  # The creatures are fresh noise, and have no parents.
    champion: Individual
    attempt: Attempt
    answers: Answers  # The attempt's best net's, to its game's exam.
    creatures: Creatures
    curve: NDArray[np.float64]  # A row for each ScorePoint, with NaN for None.
    last_run: NDArray[np.float64]
    tunings: tuple[Tuning, ...]
    achievements: tuple[Achievement, ...]
    remark: str
    stall: str  # What is wrong, and what to try; empty while the run is getting on.
    breeding: Breeding | None
    contest: Contest | None

    @property
    def recipe(self) -> Recipe:
        return RECIPES[self.settings.recipe]

    def needs_fresh_run(self, settings: Settings) -> bool:
        """Whether the run cannot simply go on with these settings."""
        differs = (
            getattr(settings, knob) != getattr(self.settings, knob) for knob in Settings.FIXED
        )
        return self.finished or any(differs)

    def champion_net(self) -> AnyNet:
        return named_net(self.settings, self.champion)


def report(run: Run, in_detail: bool = False) -> Report:
    """In detail, it has the breeding and the contest, which cost about three generations."""
    latest, birth = run.latest, run.latest.birth if run.latest else None
    creatures = _creatures(run.cohort, birth)
    return Report(
        run.settings,
        run.generation,
        run.finished,
        run.chasing,
        birth is None if latest else run.generation == 0,
        run.champion,
        run.attempt,
        _answers(run.recipe.game, run.attempt.best),
        creatures,
        np.array(run.curve, dtype=np.float64),
        np.array(run.last_run, dtype=np.float64).reshape(-1, 3),
        tuple(run.tunings),
        tuple(run.achievements),
        latest.scores.remark(run.cohort.ranking) if latest else "",
        _stall(run),
        _breeding(latest, birth, creatures) if in_detail and latest and birth else None,
        _contest(latest) if in_detail and latest else None,
    )


@lru_cache(maxsize=1)
def _answers(game: str, best: Individual) -> Answers:
    return skill_exam(game).sit(best.genome.net(best.genes))


def _creatures(cohort: Cohort, birth: Birth | None) -> Creatures:
    population, looks, ranking = cohort
    count = len(ranking)
    ranks = np.arange(count) if count <= MOST_DRAWN else np.arange(100) * (count - 1) // 99
    places, parents, parent_looks, clones = ranking[ranks], None, None, 0
    if birth:
        mothers, fathers, clones = birth.parents
        pairs = np.stack([mothers, fathers], axis=1)[places]
        parents, parent_looks = np.argsort(birth.elders.ranking)[pairs], birth.elders.looks[pairs]
    return Creatures(
        count,
        ranks,
        looks[places],
        population.genome,
        population.genes[places],
        parents,
        parent_looks,
        places < clones,
        np.argsort(places),
    )


def _breeding(latest: Generation, birth: Birth, creatures: Creatures) -> Breeding:
    elders, (mothers, fathers, clones), heredity = birth
    places, scores = latest.cohort.ranking[creatures.ranks], latest.scores
    genome, genes = elders.population.genome, elders.population.genes
    theirs = np.stack(
        [scores.stand_in(genome.population(genes[side])) for side in (mothers, fathers)]
    )
    children = np.flatnonzero(~creatures.is_clone)
    with_two_parents = children[mothers[places[children]] != fathers[places[children]]]
    shown = with_two_parents if len(with_two_parents) else children
    # Of the middle tenth, it is one that mutated, and whose parents are easiest to tell apart.
    middling = shown[len(shown) * 9 // 20 : len(shown) * 11 // 20 + 1]
    pairs = elders.looks[mothers[places[middling]]] != elders.looks[fathers[places[middling]]]
    mutants = heredity.mutated.max(axis=1) > 0
    plainness = np.lexsort(
        (places[middling], pairs.any(axis=2).sum(axis=1), mutants[places[middling]])
    )
    drawn, breeders = _creatures(elders, None), np.union1d(mothers, fathers)
    return Breeding(
        drawn,
        np.isin(elders.ranking[drawn.ranks], breeders),
        len(breeders),
        ancestry.crossed(elders.looks, birth.parents, heredity)[places],
        heredity.mutated[places] > 0,
        heredity.from_father.dtype != np.bool_,
        int(middling[plainness[-1]]) if len(shown) else 0,
        int(mutants.sum()),
        len(mothers) - clones,
        int((scores.fitness > theirs.max(axis=0))[clones:].sum()),
        int((scores.fitness < theirs.min(axis=0))[clones:].sum()),
    )


def _contest(latest: Generation) -> Contest:
    _, looks, ranking = latest.cohort
    ranks, shown = np.argsort(ranking).tolist(), {}

    def rank(place: int) -> int:
        shown[ranks[place]] = looks[place]
        return int(ranks[place])

    examples = [
        each._replace(x=rank(each.x), o=rank(each.o))
        if isinstance(each, Bout)
        else each._replace(place=rank(each.place))
        for each in latest.scores.examples(ranking)
    ]
    return Contest(examples, shown)


def _stall(run: Run) -> str:
    """A sentence if the run's chart has all but stopped moving, and otherwise ""."""
    best, failures = run.attempt
    if run.finished:
        return ""
    changed = "The changed settings may be why." if run.settings.unusual else ""
    if failures:
        why = changed or "With so few, fixing one answer tends to break another."
        return f"Stuck at {best.genome.hidden} neurons, on try number {failures + 1}. {why}"
    if run.generation < _PATIENCE or run.chasing:
        return ""
    scale, curve = run.recipe.scale, run.curve
    levels = [point.level for point in curve]
    if run.recipe.crown is not best_so_far:  # Its champion has ups and downs.
        levels = list(accumulate(levels, max if scale.direction > 0 else min))
    advice = changed or run.recipe.wording.stall
    now = levels[-1]
    settled = max((number + 1 for number, level in enumerate(levels) if level != now), default=0)
    if run.generation - curve[settled].generation >= _PATIENCE:
        return f"Stalled since generation {curve[settled].generation:,}. {advice}"
    # In strides, so that the sentence holds still for long enough to be read.
    start = (run.generation - _PATIENCE) // _STRIDE * _STRIDE
    first = max(
        number for number, point in enumerate(curve) if point.generation <= start or not number
    )
    then = levels[first]
    if scale.direction * (now - then) > _FAIR_PROGRESS * abs(scale.lines[-1][0] - then):
        return ""
    span = " to ".join(map(scale.figure.format, (then, now)))
    return f"Slow going: from {span} since generation {curve[first].generation:,}. {advice}"
