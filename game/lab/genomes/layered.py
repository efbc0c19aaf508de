"""Classic's genome: every weight and threshold of a layered net is a gene of its own."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from game.core.errors import check_range
from game.lab.genomes.boards import Boards
from game.lab.genomes.genome import PATCHES, Floats, Genome, Heredity, Parents, on_grid
from game.noughts.net.network import INPUT_THRESHOLD, INPUTS, Net

MAX_LAYERS = 4
MAX_NEURONS = 256
GENE_RANGE = 10
MUTATION_CHANCE = 0.01
_PATCH_CHANGE = 0.2  # A mutation changes one gene of the dozens that a patch stands for.


@dataclass(frozen=True)
class Layered(Genome):
    """Genes go neuron by neuron: its incoming weights, then its threshold (the output has none)."""

    layers: tuple[int, ...]

    def __post_init__(self) -> None:
        check_range("the number of hidden layers", len(self.layers), 1, MAX_LAYERS)
        for size in self.layers:
            check_range("each hidden layer", size, 1, MAX_NEURONS)

    @property
    def hidden(self) -> int:
        return sum(self.layers)

    @property
    def shape(self) -> tuple[int, ...]:
        return (sum((a + 1) * b for a, b in pairwise((INPUTS, *self.layers))) + self.layers[-1],)

    def random_genes(self, count: int, rng: Generator) -> Floats:
        return on_grid(rng.uniform(-GENE_RANGE, GENE_RANGE, (count, *self.shape)))

    def population(self, genes: Floats) -> "LayeredPopulation":
        return LayeredPopulation(self, genes)

    def outputs(self, genes: Floats, boards: Boards) -> Floats:
        """(nets, boards): each net's score for each board."""
        (first, *later), votes = self._unpack(genes)
        fired = boards.fire(first.reshape(-1, INPUTS + 1)).astype(np.float32)
        fired = fired.reshape(boards.count, len(genes), -1).transpose(1, 2, 0)
        for layer in later:
            fired = (layer[..., :-1] @ fired >= layer[..., -1:]).astype(np.float32)
        outputs: Floats = (votes[:, None] @ fired)[:, 0]
        return outputs

    def net(self, genes: Floats) -> Net:
        layers, votes = self._unpack(genes[None])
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
    genome: Layered
    genes: Floats

    def breed(
        self, parents: Parents, mutation: float, rng: Generator
    ) -> tuple["LayeredPopulation", Heredity]:
        """Each gene comes from either parent. A patch shows the one that gave most of its run."""
        genes, paternal = self.genes[parents.mothers], self.genes[parents.fathers]
        coins = np.frombuffer(rng.bytes(genes.size // 8 + 1), dtype=np.uint8)
        from_father = np.unpackbits(coins, count=genes.size).reshape(genes.shape)
        genes += (paternal - genes) * from_father  # Exact on the grid, and quicker than a mask.
        children = genes[parents.clones :].reshape(-1)
        # Drawing how many genes mutate, then which, saves a random number for every gene.
        count = rng.binomial(children.size, min(1, MUTATION_CHANCE * mutation))
        places = rng.choice(children.size, count, replace=False, shuffle=False)
        steps = rng.uniform(-GENE_RANGE, GENE_RANGE, count)
        children[places] = on_grid(children[places] + steps)

        edges = np.arange(PATCHES + 1) * genes.shape[1] // PATCHES
        given = np.add.reduceat(from_father, edges[:-1], axis=1, dtype=np.intp)
        child, gene = np.divmod(places, genes.shape[1])
        mutated = np.zeros(given.shape, dtype=np.float32)
        mutated[parents.clones + child, edges.searchsorted(gene, "right") - 1] = _PATCH_CHANGE
        return LayeredPopulation(self.genome, genes), Heredity(2 * given > np.diff(edges), mutated)
