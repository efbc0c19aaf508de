"""A whole picture of a run at one moment, small enough to send to a window many times a second."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.lab.achievements import Achievement
from game.lab.boards import Floats
from game.lab.population import Specimen
from game.lab.recipes import RECIPES, Settings
from game.lab.run import Attempt, Point, Run, survey
from game.noughts.net.network import Net

_STALL_GENERATIONS = 1500


class Lesson(NamedTuple):
    """How one real child of the latest generation came about. Ranks count from 0."""

    parent_fitness: NDArray[np.float64]  # The generation before, best first.
    mother_rank: int
    father_rank: int
    child_rank: int
    mother: Floats
    father: Floats
    child: Floats
    from_father: NDArray[np.bool_]  # One entry a unit of heredity: a group, or a gene.

    @property
    def crossed(self) -> Floats:
        """The child before it mutated."""
        mask = self.from_father.reshape(-1, *[1] * (self.child.ndim - 1))
        return np.where(mask, self.father, self.mother)


@dataclass(frozen=True, eq=False)
class Report:
    settings: Settings
    latest: Point
    finished: bool
    champion: Specimen
    attempt: Attempt
    fitness: NDArray[np.float64]  # Best first.
    pool: int
    history: NDArray[np.float64]  # A row for each Point.
    achievements: tuple[Achievement, ...]
    stall: str  # What is wrong, why, and what to try; empty while the run is getting on.
    lesson: Lesson | None

    @property
    def generation(self) -> int:
        return self.latest.generation

    @property
    def chasing(self) -> bool:
        """Whether this is Tiny with a record, trying for a smaller one."""
        return self.champion.grade.perfect and not self.finished

    def named_net(self, specimen: Specimen) -> Net:
        return named_net(self.settings, specimen)


def named_net(settings: Settings, specimen: Specimen) -> Net:
    name = RECIPES[settings.recipe].name
    if settings.recipe == "tiny" and specimen.grade.perfect:
        return replace(specimen.net, name=f"{name} {specimen.body.hidden}")
    return replace(specimen.net, name=f"{name} gen {specimen.generation:,}")


def report(run: Run, workers: int = 1) -> Report:
    latest = survey(run, workers)
    return Report(
        run.settings,
        latest,
        run.finished,
        run.champion,
        replace(run.attempt),
        run.sitting.fitness[run.ranking],
        run.pool,
        chart_points(run),
        tuple(run.achievements),
        _stall(run),
        _lesson(run),
    )


def chart_points(run: Run) -> NDArray[np.float64]:
    latest = run.latest
    is_newer = latest and latest.generation > run.history[-1].generation
    return np.array([*run.history, latest] if is_newer else run.history, dtype=np.float64)


def _lesson(run: Run) -> Lesson | None:
    """The best-ranked child, preferring one whose parents are not identical."""
    if run.birth is None:
        return None
    genes, ranking, fitness, (mothers, fathers, clones), from_father = run.birth
    children = run.ranking[run.ranking >= clones]
    mixed = (each for each in children if (genes[mothers[each]] != genes[fathers[each]]).any())
    child = next(mixed, children[0])
    mother, father, ranks = mothers[child], fathers[child], np.argsort(ranking)
    return Lesson(
        fitness[ranking],
        int(ranks[mother]),
        int(ranks[father]),
        int(np.argsort(run.ranking)[child]),
        genes[mother],
        genes[father],
        run.population.genes[child],
        from_father[child],
    )


def _stall(run: Run) -> str:
    if run.finished:
        return ""
    if run.settings.recipe == "classic":
        aged = max((each.generation for each in run.achievements if each.kind == "age"), default=0)
        if run.generation - aged < _STALL_GENERATIONS:
            return ""
        return (
            f"Stalled at age {run.champion.grade.age} since generation {aged:,}. Most changes "
            "either do nothing or break a right answer, and nearly right earns no credit, so "
            "there is no slope to climb. Try Swift, then Compare, or try other knobs in Tune."
        )
    if run.champion.grade.perfect:
        if not run.attempt.failures:
            return ""
        return (
            f"Stalled at {run.population.body.hidden} neurons: this is fresh start number "
            f"{run.attempt.failures + 1}. With so few, fixing one answer tends to break another. "
            "Leave it running flat out, or try another population or mutation in Tune."
        )
    if run.generation - run.champion.generation < _STALL_GENERATIONS:
        return ""
    return (
        f"Stalled: no better net since generation {run.champion.generation:,}. The net may have "
        "too few neurons, or mutations may be too small or too wild to help. Try the defaults "
        "in Tune, or Reset for a new seed."
    )
