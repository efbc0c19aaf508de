"""The Ultimate genome: every weight of the net is a gene, and a child is a blend of its parents."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from game.core.errors import NoughtsError, check_range
from game.lab.genomes.genome import PATCHES, Floats, Genome, Heredity, Parents, on_grid
from game.ultimate.file import MAX_NEURONS
from game.ultimate.net import UltimateNet

_NOISE = 0.3  # The spread of a founder's genes.
_STEP = 0.15  # The spread of a mutation.


@dataclass(frozen=True)
class UltimateGenome(Genome):
    neurons: int

    @classmethod
    def of_size(cls, hidden: tuple[int, ...]) -> "UltimateGenome":
        if len(hidden) != 1:
            raise NoughtsError("an Ultimate net has one hidden layer, so hidden is one number")
        check_range("hidden", hidden[0], 1, MAX_NEURONS)
        return cls(hidden[0])

    @property
    def hidden(self) -> int:
        return self.neurons

    @property
    def shape(self) -> tuple[int, ...]:
        return (UltimateNet.size(self.hidden),)

    def random_genes(self, count: int, rng: Generator) -> Floats:
        return on_grid(rng.normal(0, _NOISE, (count, *self.shape)))

    def population(self, genes: Floats) -> "UltimatePopulation":
        return UltimatePopulation(self, genes)

    def net(self, genes: Floats) -> UltimateNet:
        return UltimateNet.of(self.hidden, genes.astype(np.float64))


@dataclass(frozen=True, eq=False)
class UltimatePopulation:
    genome: UltimateGenome
    genes: Floats

    @property
    def nets(self) -> list[UltimateNet]:
        return [self.genome.net(genes) for genes in self.genes]

    def breed(
        self, parents: Parents, mutation: float, rng: Generator
    ) -> tuple["UltimatePopulation", Heredity]:
        """Each child is its parents' mean, plus noise. A mean keeps less of either's luck."""
        blends = (self.genes[parents.mothers] + self.genes[parents.fathers]) / 2
        steps = on_grid(_STEP * mutation * rng.standard_normal(size=tuple(blends.shape)))
        steps[: parents.clones] = 0

        # A patch stands for a run of genes, and shows how far they moved.
        edges = np.arange(PATCHES + 1) * blends.shape[1] // PATCHES
        moved = np.add.reduceat(abs(steps), edges[:-1], axis=1) / np.diff(edges)
        heredity = Heredity(
            np.full(moved.shape, 0.5, np.float32), np.minimum(moved, 1, dtype=np.float32)
        )
        return UltimatePopulation(self.genome, on_grid(blends + steps)), heredity
