"""A genome of patterns: neurons that are applied in every orientation of the board.

pattern     one neuron's 20 genes: 18 weights, a threshold, and a vote (its output weight)
shape       a letter for the symmetry that a pattern's own weights keep
response    how many of a pattern's copies fire on each board of the folded game tree
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.core.errors import FormatError, NoughtsError, check_range
from game.lab.genomes.boards import every_board
from game.lab.genomes.genome import Floats, Heredity, Indices, Parents, on_grid
from game.lab.parallel import slices
from game.noughts.net.network import INPUT_SYMMETRIES, INPUTS, Net
from game.noughts.net.patterns import distinct_rows, symmetric_net

MAX_NEURONS = 1024
THRESHOLD, VOTE, PATTERN_GENES = INPUTS, INPUTS + 1, INPUTS + 2

# The orientations that leave each shape unchanged. The more there are, the fewer copies it needs.
_UNCHANGED_BY = {
    "f": (0,),  # free: 8 copies
    "a": (0, 4),  # mirrored in an axis: 4
    "d": (0, 6),  # mirrored in a diagonal: 4
    "A": (0, 2, 4, 5),  # mirrored in both axes: 2
    "D": (0, 2, 6, 7),  # mirrored in both diagonals: 2
}
COPIES = {shape: 8 // len(orientations) for shape, orientations in _UNCHANGED_BY.items()}

# A new neuron starts with a few weights and the rest zero, like the line patterns it must learn.
_FIRST_DENSITY = 0.25
_FIRST_SPREAD = np.array([*[0.45] * (INPUTS + 1), 0.05])
_VOTE_CHANCE, _VOTE_STEP = 0.17, 0.06
BATCH = 128  # Individuals or patterns handled together, which keeps the cost linear.


class _MutationStyle(NamedTuple):
    """How a pattern's weights mutate."""

    most_genes: int
    sizes: NDArray[np.float64]  # Rounded, so that every machine has the same.
    centring_chance: float  # Of moving the threshold too, so that the neuron fires as often.


_BOLD = _MutationStyle(2, np.geomspace(0.08, 0.7, 16).round(3), 0)
# For nets with no neuron to spare.
_CAREFUL = _MutationStyle(4, np.geomspace(0.03, 0.6, 16).round(3), 0.5)
_CAREFUL_UP_TO = 48


@dataclass(frozen=True)
class Symmetric:
    shapes: str  # A letter for each pattern.

    @classmethod
    def of_size(cls, hidden: tuple[int, ...]) -> "Symmetric":
        if len(hidden) != 1 or hidden[0] % 8:
            below = max(8, min(sum(hidden), MAX_NEURONS - 8) // 8 * 8)
            raise NoughtsError(
                f"hidden must be one multiple of 8 for this recipe, not "
                f"{','.join(map(str, hidden))}; try {below} or {below + 8}"
            )
        check_range("hidden", hidden[0], 8, MAX_NEURONS)
        return cls("f" * (hidden[0] // 8))

    @cached_property
    def hidden(self) -> int:
        return sum(COPIES[shape] for shape in self.shapes)

    @property
    def shape(self) -> tuple[int, ...]:
        return len(self.shapes), PATTERN_GENES

    @property
    def patches(self) -> int:
        return len(self.shapes)

    @property
    def layout(self) -> str:
        return self.shapes

    @cached_property
    def ties(self) -> Indices:
        """(patterns, 20): the gene that each gene must equal, to keep its pattern's shape."""
        mirrored = [INPUT_SYMMETRIES[list(_UNCHANGED_BY[shape])] for shape in self.shapes]
        return np.array([[*images.min(axis=0), THRESHOLD, VOTE] for images in mirrored])

    @cached_property
    def repeats(self) -> Floats:
        """(patterns,): how often each distinct copy comes up among the 8 orientations."""
        return np.array([8 / COPIES[shape] for shape in self.shapes], dtype=np.float32)

    def with_layout(self, layout: str) -> "Symmetric":
        if not layout or not set(layout) <= set(COPIES):
            raise FormatError('"shapes" has an unknown letter')
        if (genome := Symmetric(layout)).hidden > MAX_NEURONS:
            raise FormatError("a net has too many neurons")
        return genome

    def admits(self, genes: Floats) -> bool:
        return np.array_equal(genes, np.take_along_axis(genes, self.ties[None], axis=2))

    def random_genes(self, count: int, rng: Generator) -> Floats:
        genes = rng.standard_normal((count, *self.shape)) * _FIRST_SPREAD
        genes[..., :VOTE] *= rng.random(genes[..., :VOTE].shape) < _FIRST_DENSITY
        return on_grid(np.take_along_axis(genes, self.ties[None], axis=2))

    def population(self, genes: Floats) -> "SymmetricPopulation":
        patterns = genes.reshape(-1, PATTERN_GENES)
        rows = np.arange(len(patterns)).reshape(genes.shape[:2])
        return SymmetricPopulation(self, genes, _respond(patterns), rows)

    def net(self, genes: Floats) -> Net:
        return symmetric_net(
            (pattern[_distinct_orientations(shape)], pattern[THRESHOLD], pattern[VOTE])
            for shape, pattern in zip(self.shapes, genes.astype(np.float64), strict=True)
        )


@dataclass(frozen=True, eq=False)
class SymmetricPopulation:
    """Relatives share most of their patterns, so each distinct response is kept only once."""

    genome: Symmetric
    genes: Floats  # (individuals, patterns, 20)
    responses: NDArray[np.uint8]  # (distinct patterns, boards)
    rows: Indices  # (individuals, patterns): where each pattern's response is.

    def breed(
        self, parents: Parents, mutation: float, rng: Generator
    ) -> tuple["SymmetricPopulation", Heredity]:
        count, patterns = len(parents.mothers), len(self.genome.shapes)
        from_father = rng.random((count, patterns)) < 0.5
        donors = np.where(from_father, parents.fathers[:, None], parents.mothers[:, None])
        places = donors * patterns + np.arange(patterns)
        genes = self.genes.reshape(-1, PATTERN_GENES).take(places, axis=0)
        used, rows = _renumber(self.rows.take(places), len(self.responses))

        children = np.arange(parents.clones, count)
        chosen = rng.integers(patterns, size=len(children))
        style = _CAREFUL if self.genome.hidden <= _CAREFUL_UP_TO else _BOLD
        steps = _mutations(self.genome.ties[chosen], style, rng) * mutation
        before = genes[children, chosen]
        after = genes[children, chosen] = on_grid(before + steps)

        # A pattern whose vote alone changed still fires on the same boards.
        rewired = np.flatnonzero((after != before)[:, :VOTE].any(axis=1))
        rows[children[rewired], chosen[rewired]] = len(used) + np.arange(len(rewired))
        responses = np.concatenate([self.responses[used], _respond(after[rewired])])
        mutated = np.zeros_like(from_father)
        mutated[children, chosen] = (after != before).any(axis=1)
        bred = SymmetricPopulation(self.genome, genes, responses, rows)
        return bred, Heredity(from_father, mutated)

    def outputs(self, part: slice = slice(None)) -> Floats:
        """(boards, individuals), as one product of responses and the votes that go with them."""
        genes = self.genes[part]
        used, rows = _renumber(self.rows[part], len(self.responses))
        votes = np.zeros((len(used), len(genes)), dtype=np.float32)
        votes[rows, np.arange(len(genes))[:, None]] = genes[..., VOTE] / self.genome.repeats
        return self.responses[used].astype(np.float32).T @ votes


def _mutations(ties: Indices, style: _MutationStyle, rng: Generator) -> NDArray[np.float64]:
    """(children, 20): what to add to one pattern of each child: to its vote or a few weights."""
    count, most = len(ties), style.most_genes
    child = np.arange(count)[:, None]
    noise = rng.standard_normal((count, most))
    size, number, kind, centring = rng.random((4, count, 1))
    places = (rng.random((count, most)) * VOTE).astype(np.intp)
    rewiring = kind >= _VOTE_CHANCE
    sizes = style.sizes[(size * len(style.sizes)).astype(np.intp)] * rewiring
    steps = np.zeros((count, PATTERN_GENES))
    np.add.at(
        steps, (child, ties[child, places]), noise * sizes * (np.arange(most) <= number * most)
    )
    steps[:, VOTE:] = noise[:, :1] * _VOTE_STEP * ~rewiring
    steps = steps[child, ties]
    if style.centring_chance:
        # On an average board, a third of the inputs are on.
        centred = centring[:, 0] < style.centring_chance
        steps[:, THRESHOLD] += steps[:, :INPUTS].sum(axis=1) / 3 * centred
    return steps


def _renumber(rows: Indices, total: int) -> tuple[Indices, Indices]:
    """The distinct rows in use, and `rows` as places among those. np.unique without the sort."""
    in_use = np.zeros(total, dtype=np.bool_)
    in_use[rows] = True
    return np.flatnonzero(in_use), (in_use.cumsum() - 1)[rows]


def _respond(patterns: Floats) -> NDArray[np.uint8]:
    """(patterns, boards): in how many of the 8 orientations each pattern fires."""
    boards = every_board(folded=True)
    responses = np.empty((len(patterns), boards.count), dtype=np.uint8)
    for few in slices(len(patterns), BATCH):
        fired = boards.fire(patterns[few, :VOTE]).view(np.uint8)
        responses[few] = fired.reshape(8, boards.count, -1).sum(axis=0, dtype=np.uint8).T
    return responses


@cache
def _distinct_orientations(shape: str) -> Indices:
    """(copies, 18): the reorderings of a pattern's weights that give its distinct copies."""
    return distinct_rows(Symmetric(shape).ties[0][INPUT_SYMMETRIES])
