"""Swift's and Tiny's genome: neurons that are applied in every orientation of the board.

group       one neuron's 20 genes: 18 weights, a threshold, and a vote (its output weight)
shape       a letter for the symmetry that a group's own weights keep
response    how many of a group's copies fire on each board of the folded exam
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.lab.boards import Boards, Floats, Indices
from game.lab.crew import share, slices
from game.lab.paper import folded_paper
from game.lab.population import Family, Sitting, on_grid
from game.noughts.net.network import INPUT_SYMMETRIES, INPUTS, Net
from game.noughts.net.patterns import distinct_rows, symmetric_net

THRESHOLD, VOTE, GROUP_GENES = INPUTS, INPUTS + 1, INPUTS + 2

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
_WORST_SHORTFALL = 32  # With this cap and whole-number importances, fitness is exact in float64.
_BATCH = 128  # Individuals scored together; batches keep the cost linear in the population.


class _Style(NamedTuple):
    """How a group's weights mutate."""

    most_genes: int
    sizes: NDArray[np.float64]  # Rounded, so that every machine has the same.
    centring_chance: float  # Of moving the threshold too, so that the neuron fires as often.


_BOLD = _Style(2, np.geomspace(0.08, 0.7, 16).round(3), 0)
_CAREFUL = _Style(4, np.geomspace(0.03, 0.6, 16).round(3), 0.5)  # For nets with no neuron to spare.
_CAREFUL_UP_TO = 48


@dataclass(frozen=True)
class Symmetric:
    shapes: str  # A letter for each group.
    folded: ClassVar[bool] = True

    @cached_property
    def hidden(self) -> int:
        return sum(COPIES[shape] for shape in self.shapes)

    @property
    def genome_shape(self) -> tuple[int, ...]:
        return len(self.shapes), GROUP_GENES

    @cached_property
    def ties(self) -> Indices:
        """(groups, 20): the gene that each gene must equal, to keep its group's shape."""
        mirrored = [INPUT_SYMMETRIES[list(_UNCHANGED_BY[shape])] for shape in self.shapes]
        return np.array([[*images.min(axis=0), THRESHOLD, VOTE] for images in mirrored])

    @cached_property
    def repeats(self) -> Floats:
        """(groups,): how often each distinct copy comes up among the 8 orientations."""
        return np.array([8 / COPIES[shape] for shape in self.shapes], dtype=np.float32)

    def random_genes(self, count: int, rng: Generator) -> Floats:
        genes = rng.standard_normal((count, *self.genome_shape)) * _FIRST_SPREAD
        genes[..., :VOTE] *= rng.random(genes[..., :VOTE].shape) < _FIRST_DENSITY
        return on_grid(np.take_along_axis(genes, self.ties[None], axis=2))

    def population(self, genes: Floats) -> "SymmetricPopulation":
        groups = genes.reshape(-1, GROUP_GENES)
        rows = np.arange(len(groups)).reshape(genes.shape[:2])
        return SymmetricPopulation(self, genes, _respond(groups), rows)

    def outputs(self, genome: Floats, boards: Boards) -> Floats:
        votes = genome[:, VOTE] / self.repeats
        outputs: Floats = _count_firing(genome, boards).astype(np.float32) @ votes
        return outputs

    def net(self, genome: Floats) -> Net:
        return symmetric_net(
            (group[_distinct_orientations(shape)], group[THRESHOLD], group[VOTE])
            for shape, group in zip(self.shapes, genome.astype(np.float64), strict=True)
        )


@dataclass(frozen=True, eq=False)
class SymmetricPopulation:
    """Relatives share most of their groups, so each distinct response is kept only once."""

    body: Symmetric
    genes: Floats  # (individuals, groups, 20)
    responses: NDArray[np.uint8]  # (distinct groups, boards)
    rows: Indices  # (individuals, groups): where each group's response is.

    def breed(
        self, family: Family, mutation: float, rng: Generator
    ) -> tuple["SymmetricPopulation", NDArray[np.bool_]]:
        count, groups = len(family.mothers), len(self.body.shapes)
        from_father = rng.random((count, groups)) < 0.5
        donors = np.where(from_father, family.fathers[:, None], family.mothers[:, None])
        places = donors * groups + np.arange(groups)
        genes = self.genes.reshape(-1, GROUP_GENES).take(places, axis=0)
        used, rows = _renumber(self.rows.take(places), len(self.responses))

        children = np.arange(family.clones, count)
        chosen = rng.integers(groups, size=len(children))
        style = _CAREFUL if self.body.hidden <= _CAREFUL_UP_TO else _BOLD
        steps = _mutations(self.body.ties[chosen], style, rng) * mutation
        before = genes[children, chosen]
        after = genes[children, chosen] = on_grid(before + steps)

        # A group whose vote alone changed still fires on the same boards.
        rewired = np.flatnonzero((after != before)[:, :VOTE].any(axis=1))
        rows[children[rewired], chosen[rewired]] = len(used) + np.arange(len(rewired))
        responses = np.concatenate([self.responses[used], _respond(after[rewired])])
        return SymmetricPopulation(self.body, genes, responses, rows), from_father

    def sit(self, importance: NDArray[np.float64], whole: bool, workers: int) -> Sitting:
        """Fitness is minus the sum of importance × (how far the margin falls short of 1)²."""
        paper, count = folded_paper(), len(self.genes)

        def sit_part(part: slice) -> list[tuple[NDArray[np.float64], Indices, Floats]]:
            genes, rows = self.genes[part], self.rows[part]
            results = []
            for batch in slices(len(genes), _BATCH):
                margins = paper.margins(self._outputs(genes[batch], rows[batch]))
                shortfall = (1 - margins).clip(0, _WORST_SHORTFALL)
                shortfall *= shortfall
                fitness = -(importance @ shortfall.astype(np.float64))
                results.append((fitness, paper.marks(margins), margins))
            return results

        batches = [batch for part in share(sit_part, count, workers, _BATCH) for batch in part]
        fitness, marks, margins = zip(*batches, strict=True)
        all_marks = np.concatenate(marks)
        return Sitting(
            np.concatenate(fitness), all_marks.sum(axis=1), all_marks, np.hstack(margins)
        )

    def _outputs(self, genes: Floats, rows: Indices) -> Floats:
        """(boards, individuals), as one product of responses and the votes that go with them."""
        used, rows = _renumber(rows, len(self.responses))
        votes = np.zeros((len(used), len(genes)), dtype=np.float32)
        votes[rows, np.arange(len(genes))[:, None]] = genes[..., VOTE] / self.body.repeats
        return self.responses[used].astype(np.float32).T @ votes


def _mutations(ties: Indices, style: _Style, rng: Generator) -> NDArray[np.float64]:
    """(children, 20): what to add to one group of each child: to its vote, or to a few weights."""
    count, most = len(ties), style.most_genes
    child = np.arange(count)[:, None]
    noise = rng.standard_normal((count, most))
    size, number, kind, centring = rng.random((4, count, 1))
    places = (rng.random((count, most)) * VOTE).astype(np.intp)
    rewiring = kind >= _VOTE_CHANCE
    sizes = style.sizes[(size * len(style.sizes)).astype(np.intp)] * rewiring
    steps = np.zeros((count, GROUP_GENES))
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


def _respond(groups: Floats) -> NDArray[np.uint8]:
    boards = folded_paper().boards
    responses = np.empty((len(groups), boards.count), dtype=np.uint8)
    for few in slices(len(groups), _BATCH):
        responses[few] = _count_firing(groups[few], boards).T
    return responses


def _count_firing(groups: Floats, boards: Boards) -> NDArray[np.uint8]:
    """(boards, groups): in how many of the 8 orientations each group fires."""
    fired = boards.fire(groups[:, :VOTE]).view(np.uint8)
    counts: NDArray[np.uint8] = fired.reshape(8, boards.count, -1).sum(axis=0, dtype=np.uint8)
    return counts


@cache
def _distinct_orientations(shape: str) -> Indices:
    """(copies, 18): the reorderings of a group's weights that give its distinct copies."""
    return distinct_rows(Symmetric(shape).ties[0][INPUT_SYMMETRIES])
