"""What the generation step needs from a kind of genome.

genome    how genes are laid out, and so which net they describe
patch     one unit of heredity, as the lab draws it on a creature
"""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.play.nets import AnyNet

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

GRID = 64  # Genes are multiples of 1/64 and bounded, so every sum is exact in float32.
BOUND = 64  # Five weights and a threshold of this size, in 64ths, fit an int16.
PATCHES = 16  # Of a genome that has no units of its own: each stands for a run of its genes.


def on_grid(genes: NDArray[np.floating]) -> Floats:
    """The nearest allowed genes. Adding zero turns -0.0 into 0.0."""
    snapped: Floats = (np.rint(genes * GRID) / GRID + 0.0).astype(np.float32).clip(-BOUND, BOUND)
    return snapped


class Parents(NamedTuple):
    """Who each of the next generation comes from, by place in this one. The clones come first."""

    mothers: Indices
    fathers: Indices
    clones: int


class Heredity(NamedTuple):
    """What breeding did to each patch of each child. Both have shape (children, patches)."""

    from_father: NDArray[np.bool_] | Floats  # A share between 0 and 1 is a blend.
    mutated: NDArray[np.bool_] | Floats  # A share is a patch that changed only a little.


class Genome(Protocol):
    """Subclass it for the defaults, which suit genes whose layout the settings decide."""

    @property
    def hidden(self) -> int: ...

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one individual's genes."""
        ...

    @property
    def patches(self) -> int:
        return PATCHES

    @property
    def layout(self) -> str:
        """What a save needs, besides the run's settings, to make this genome again."""
        return ""

    def with_layout(self, layout: str) -> "Genome":
        """The genome of a save. Raises FormatError if there is no such layout."""
        return self

    def admits(self, genes: Floats) -> bool:
        """Whether breeding could have made these genes, of shape (individuals, *shape)."""
        return True

    def random_genes(self, count: int, rng: Generator) -> Floats: ...

    def population(self, genes: Floats) -> "Population": ...

    def net(self, genes: Floats) -> AnyNet: ...


class Population(Protocol):
    @property
    def genome(self) -> Genome: ...

    @property
    def genes(self) -> Floats:
        """(individuals, *genome.shape)"""
        ...

    def breed(
        self, parents: Parents, mutation: float, rng: Generator
    ) -> tuple["Population", Heredity]: ...
