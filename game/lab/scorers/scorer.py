"""What the generation step needs from a kind of scorer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.core.state import State
from game.lab.genomes.genome import Indices

Fitness = NDArray[np.float64]
Memory = Mapping[str, NDArray[np.int32]]


class ScoringContext(NamedTuple):
    """The circumstances in which one generation is scored."""

    generation: int
    rng: Generator
    workers: int = 1  # Changes no result.
    off: frozenset[str] = frozenset()  # The switches that are off, such as "rematches".


class ExamAnswer(NamedTuple):
    """One net's answer to one question of the exam."""

    place: int
    position: State
    square: int  # Of several that tie, a wrong one if there is one.
    right: bool


class Bout(NamedTuple):
    """One game of this generation, between two places in the population."""

    x: int
    o: int
    start: State
    moves: tuple[int, ...]
    by_chance: frozenset[int] = frozenset()  # The moves, counted from 0, that no net chose.


@dataclass(frozen=True, eq=False)
class Scores:
    """A population's results, by place. The functions that take a ranking change nothing."""

    fitness: Fitness  # Higher is better.
    # The fitness that each of as many other individuals would have had in that place.
    stand_in: Callable[[Any], Fitness]
    examples: Callable[[Indices], Sequence[ExamAnswer] | Sequence[Bout]]  # Three at most.
    next_scorer: Callable[[Indices], "Scorer"]
    remark: Callable[[Indices], str] = lambda _ranking: ""
    merit: Indices | None = None  # Where it can be compared across generations.
    right: Indices | None = None  # Exam scores, where everyone sat all of it.


class Scorer(Protocol):
    """Immutable: what it learns is in `Scores.next_scorer`. The defaults suit one with no state."""

    def score(self, population: Any, context: ScoringContext) -> Scores:
        """`population` is of the genome that its recipe pairs it with."""
        ...

    @property
    def memory(self) -> Memory:
        """Its state as flat arrays, for a save."""
        return {}

    def recalling(self, memory: Memory) -> "Scorer":
        """One with that state. Raises FormatError if no run could have left it."""
        return self
