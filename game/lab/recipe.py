"""What a recipe is: a genome, a scorer, and its rules for champion, finish and restart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from game.lab.genomes.genome import Floats, Genome, Indices
from game.lab.individual import Attempt, Individual, Standing
from game.lab.scorers.scorer import Scorer, Scores

# Given a generation's scores, its ranking and the best so far, if any: the places whose average
# is the new best, or None if there is no change.
Crowning = Callable[[Scores, Indices, Individual | None], Indices | None]
Restart = Callable[[Individual, Attempt, int, Generator], Genome | None]


def best_so_far(scores: Scores, _ranking: Indices, holder: Individual | None) -> Indices | None:
    assert scores.merit is not None
    best = np.array([scores.merit.argmax()])
    return best if holder is None or scores.merit[best[0]] > holder.standing.merit else None


def leader(_scores: Scores, ranking: Indices, _holder: Individual | None) -> Indices:
    return ranking[:1]


def best_quarter(_scores: Scores, ranking: Indices, _holder: Individual | None) -> Indices:
    """Crown the average of the top quarter: with noisy results, the first is mostly lucky."""
    return ranking[: max(1, len(ranking) // 4)]


class Scale(NamedTuple):
    """How a chart shows `Standing.level`."""

    figure: str  # A format for the level, such as "{:,.0f}".
    caption: str  # Follows the figure.
    gloss: str  # Follows it where there is room to say what it is.
    about: str
    bottom: float
    top: float
    lines: tuple[tuple[float, str], ...]  # Levels to mark and name, the goal last.
    bend: float = 1  # Below 1, levels near the bottom get more of the height.
    swings: bool = False  # The level jumps about as it falls, so the lowest so far is drawn too.

    @property
    def unit(self) -> str:
        return self.figure.partition("}")[2]

    @property
    def goal(self) -> str:
        return self.lines[-1][1]

    @property
    def direction(self) -> int:
        """1 where a higher level is better, and -1 where a lower one is."""
        return -1 if self.lines[-1][0] < self.lines[0][0] else 1

    def in_words(self, level: float) -> str:
        return f"{self.figure.format(level)} {self.caption}"


class Wording(NamedTuple):
    """Sentences that a 14-year-old would follow."""

    promise: str  # Two short words, under its name.
    lesson: str  # What the recipe shows.
    champion: str  # Which net its champion is.
    contest: str  # How its nets compete.
    patch: str  # What a creature's patch stands for.
    mutation: str  # Completes "Chance changes ...".
    stall: str = "It may be bad luck. Reset starts again."  # Why, at the default settings.
    # What the colours show when the generations fly by.
    sweep: str = "Most mutations die out, but a lucky one spreads its colour through everyone."


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    wording: Wording
    scale: Scale
    game: str = "noughts"

    genome: Callable[[tuple[int, ...]], Genome]  # From `hidden`, or a NoughtsError.
    scorer: Callable[[], Scorer]
    assess: Callable[[Any, Floats], Standing]  # Given its genome and one individual's genes.
    crown: Crowning
    finish: Callable[[Standing], bool] = lambda _standing: False
    restart: Restart | None = None

    population: int
    clones: int
    pool: float  # The share of the population, from the top, that can be a parent.
    hidden: tuple[int, ...]
    sizes: tuple[tuple[int, ...], ...]  # The values of `hidden` that Tune offers.
    switches: tuple[str, ...] = ()  # Its scorer's, besides selection and crossover.
    milestones: tuple[str, ...] = ("unbeatable", "perfect")  # Kinds of achievement.
    sequel: str = ""  # The recipe that can take its finished champion as a record to beat.
    sits_exam: bool = True  # Otherwise its nets are ranked by games alone.
    takes_fitness: bool = False  # A program may rank its nets by a function of its own.
    endless: bool = False  # Left alone, it is not expected to finish.
    generations: int = 5000  # Where `evolve` stops, unless told.
    trial_generations: int = 1000  # Where a run of an experiment stops, unless told.
    pace: float = float("inf")  # The generations a second at which the lab settles.
