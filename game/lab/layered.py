"""Classic's genome: every weight and threshold of a layered net is a gene of its own."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import ClassVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.lab.boards import Boards, Floats, Indices
from game.lab.crew import share, slices
from game.lab.paper import Paper
from game.lab.population import Family, Sitting, on_grid
from game.noughts.exam import BLOCK_SIZES, PERFECT_SCORE
from game.noughts.net.network import INPUT_THRESHOLD, INPUTS, Net

GENE_RANGE = 10
MUTATION_CHANCE = 0.01
_ALWAYS_SAT = 4  # Blocks 0 to 3 count towards the ranking at any age.
_CACHE_FLOATS = 2**19  # Batches of this many sums stay in the processor's cache.


@dataclass(frozen=True)
class Layered:
    """Genes go neuron by neuron: its incoming weights, then its threshold (the output has none)."""

    layers: tuple[int, ...]
    folded: ClassVar[bool] = False

    @property
    def hidden(self) -> int:
        return sum(self.layers)

    @property
    def genome_shape(self) -> tuple[int, ...]:
        return (sum((a + 1) * b for a, b in pairwise((INPUTS, *self.layers))) + self.layers[-1],)

    def random_genes(self, count: int, rng: Generator) -> Floats:
        return on_grid(rng.uniform(-GENE_RANGE, GENE_RANGE, (count, *self.genome_shape)))

    def population(self, genes: Floats) -> "LayeredPopulation":
        return LayeredPopulation(self, genes)

    def outputs(self, genome: Floats, boards: Boards) -> Floats:
        outputs: Floats = self.forward(genome[None], boards)[0]
        return outputs

    def forward(self, genes: Floats, boards: Boards) -> Floats:
        """(nets, boards): each net's score for each board."""
        (first, *later), votes = self._unpack(genes)
        fired = boards.fire(first.reshape(-1, INPUTS + 1)).astype(np.float32)
        fired = fired.reshape(boards.count, len(genes), -1).transpose(1, 2, 0)
        for layer in later:
            fired = (layer[..., :-1] @ fired >= layer[..., -1:]).astype(np.float32)
        outputs: Floats = (votes[:, None] @ fired)[:, 0]
        return outputs

    def net(self, genome: Floats) -> Net:
        layers, votes = self._unpack(genome[None])
        neurons = [layer[0].astype(np.float64) for layer in layers]
        return Net(
            (np.full(INPUTS, INPUT_THRESHOLD), *(layer[:, -1] for layer in neurons)),
            (*(layer[:, :-1].T for layer in neurons), votes.T.astype(np.float64)),
        )

    def _unpack(self, genes: Floats) -> tuple[list[Floats], Floats]:
        """Each hidden layer as (nets, neurons, inputs + 1), and the output's weights."""
        layers, start = [], 0
        for sources, neurons in pairwise((INPUTS, *self.layers)):
            end = start + neurons * (sources + 1)
            layers.append(genes[:, start:end].reshape(-1, neurons, sources + 1))
            start = end
        return layers, genes[:, start:]


@dataclass(frozen=True, eq=False)
class LayeredPopulation:
    body: Layered
    genes: Floats

    def breed(
        self, family: Family, mutation: float, rng: Generator
    ) -> tuple["LayeredPopulation", NDArray[np.bool_]]:
        genes, paternal = self.genes[family.mothers], self.genes[family.fathers]
        coins = np.frombuffer(rng.bytes(genes.size // 8 + 1), dtype=np.uint8)
        from_father = np.unpackbits(coins, count=genes.size).reshape(genes.shape)
        genes += (paternal - genes) * from_father  # Exact on the grid, and quicker than a mask.
        children = genes[family.clones :].reshape(-1)
        # Drawing how many genes mutate, then which, saves a random number for every gene.
        count = rng.binomial(children.size, min(1, MUTATION_CHANCE * mutation))
        places = rng.choice(children.size, count, replace=False, shuffle=False)
        steps = rng.uniform(-GENE_RANGE, GENE_RANGE, count)
        children[places] = on_grid(children[places] + steps)
        return LayeredPopulation(self.body, genes), from_father.view(np.bool_)

    def sit(self, importance: NDArray[np.float64], whole: bool, workers: int) -> Sitting:
        """Fitness is age first, then right answers up to the first failed block."""
        marks = np.zeros((len(self.genes), len(BLOCK_SIZES)), dtype=np.intp)
        sitters = np.arange(len(self.genes))
        for blocks in _stages():
            marks[sitters] += self._marks(self.genes[sitters], _paper(blocks), workers)
            ages = _ages(marks)
            sitters = np.flatnonzero((ages >= blocks.stop) | whole)
            if not len(sitters):
                break
        counted = np.arange(len(BLOCK_SIZES)) <= np.maximum(ages, _ALWAYS_SAT - 1)[:, None]
        merit = ages * (PERFECT_SCORE + 1) + (marks * counted).sum(axis=1)
        return Sitting(merit.astype(np.float64), merit, marks if whole else None)

    def _marks(self, genes: Floats, paper: Paper, workers: int) -> Indices:
        batch = max(1, _CACHE_FLOATS // (max(self.body.layers) * paper.boards.count))

        def mark(part: slice) -> Indices:
            own = genes[part]
            outputs = [self.body.forward(own[few], paper.boards) for few in slices(len(own), batch)]
            return paper.marks(paper.margins(np.concatenate(outputs).T.copy()))

        return np.concatenate(share(mark, len(genes), workers, at_least=batch))


def _ages(marks: Indices) -> Indices:
    ages: Indices = (marks == BLOCK_SIZES).cumprod(axis=1).sum(axis=1)
    return ages


def _stages() -> list[range]:
    return [range(_ALWAYS_SAT), *(range(n, n + 1) for n in range(_ALWAYS_SAT, len(BLOCK_SIZES)))]


@cache
def _paper(blocks: range) -> Paper:
    return Paper(blocks)
