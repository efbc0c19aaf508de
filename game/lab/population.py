"""What the generation step needs from a kind of genome.

genome    one individual's genes
body      how a genome is laid out, and so which net it describes
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.lab.boards import BOUND, GRID, Boards, Floats, Indices
from game.noughts.exam import Grade
from game.noughts.net.network import Net


def on_grid(genes: NDArray[np.floating]) -> Floats:
    """The nearest allowed genes. Adding zero turns -0.0 into 0.0."""
    snapped: Floats = (np.rint(genes * GRID) / GRID + 0.0).astype(np.float32).clip(-BOUND, BOUND)
    return snapped


class Family(NamedTuple):
    """Who the next generation comes from, by place in this one. The clones come first."""

    mothers: Indices
    fathers: Indices
    clones: int


class Sitting(NamedTuple):
    """A population's exam results, one entry or row for each individual."""

    fitness: NDArray[np.float64]  # Ranks the population; higher is better.
    merit: Indices  # Picks the champion; higher is better.
    marks: Indices | None  # Right answers by block, if the whole exam was sat.
    margins: Floats | None = None  # (positions, individuals), where fitness is smooth.


class Body(Protocol):
    folded: ClassVar[bool]  # Whether its nets treat all orientations of a board alike.

    @property
    def hidden(self) -> int: ...

    @property
    def genome_shape(self) -> tuple[int, ...]: ...

    def random_genes(self, count: int, rng: Generator) -> Floats: ...

    def population(self, genes: Floats) -> "Population": ...

    def outputs(self, genome: Floats, boards: Boards) -> Floats:
        """One genome's score for each board."""
        ...

    def net(self, genome: Floats) -> Net: ...


class Population(Protocol):
    @property
    def body(self) -> Body: ...

    @property
    def genes(self) -> Floats:
        """(individuals, *genome_shape)"""
        ...

    def breed(
        self, family: Family, mutation: float, rng: Generator
    ) -> tuple["Population", NDArray[np.bool_]]:
        """The next generation, and which of each child's units came from its father."""
        ...

    def sit(self, importance: NDArray[np.float64], whole: bool, workers: int) -> Sitting: ...


@dataclass(frozen=True, eq=False)
class Specimen:
    """One individual, kept from the generation in which it appeared."""

    body: Body
    genome: Floats
    generation: int
    merit: int
    grade: Grade

    @cached_property
    def net(self) -> Net:
        return self.body.net(self.genome)
