"""The yardstick for Swift: the same recipe in plain vectorised NumPy, with no tuning.

It has the folded exam, cached responses and float32, so it is a fair first implementation.
"""

import time

import numpy as np
from numpy.typing import NDArray

from game.noughts.agents.search import perfect_moves
from game.noughts.exam import questions
from game.noughts.net.network import INPUT_SYMMETRIES, encode
from game.noughts.rules import Position

GROUPS, POPULATION, CLONES, POOL, REWEIGHTING = 16, 100, 3, 10, 0.05
Genes = NDArray[np.float32]


class Direct:
    def __init__(self) -> None:
        boards: dict[Position, int] = {}
        right, wrong = [], []
        for position in dict.fromkeys(each.canonical() for each in questions()):
            teacher = perfect_moves(position)
            if len(teacher) < len(position.moves):
                rows = {
                    square: boards.setdefault(position.play(square).canonical(), len(boards))
                    for square in position.moves
                }
                right.append(sorted({rows[square] for square in teacher}))
                wrong.append(sorted({rows[square] for square in rows if square not in teacher}))
        self.right, self.wrong = _padded(right), _padded(wrong)
        inputs = np.array([encode(board) for board in boards], dtype=np.float32)
        self.inputs = np.concatenate([inputs[:, order] for order in INPUT_SYMMETRIES]).T.copy()

    def respond(self, groups: Genes) -> NDArray[np.uint8]:
        fired = groups[:, :18] @ self.inputs >= groups[:, 18:19]
        counts: NDArray[np.uint8] = fired.reshape(len(groups), 8, -1).sum(axis=1, dtype=np.uint8)
        return counts

    def evolve(self, seed: int) -> tuple[float, int]:
        """The seconds and generations until a net is perfect."""
        began, rng = time.perf_counter(), np.random.default_rng(seed)
        genes = _on_grid(rng.normal(size=(POPULATION, GROUPS, 20)) * [*[1] * 19, 0.1])
        responses = self.respond(genes.reshape(-1, 20)).reshape(POPULATION, GROUPS, -1)
        importance, groups = np.ones(len(self.right)), np.arange(GROUPS)
        children = np.arange(CLONES, POPULATION)
        for generation in range(100_000):
            outputs = (genes[:, None, :, 19] @ responses.astype(np.float32))[:, 0]
            margins = outputs[:, self.right].max(axis=2) - outputs[:, self.wrong].max(axis=2)
            if (margins > 0).all(axis=1).any():
                return time.perf_counter() - began, generation
            ranking = np.argsort(np.maximum(0, 1 - margins) ** 2 @ importance)
            importance += REWEIGHTING * (margins[ranking[0]] <= 0)
            importance /= importance.mean()
            parents = ranking[(rng.random((2, len(children), 1)) ** 2 * POOL).astype(int)]
            donors = np.where(rng.random((len(children), GROUPS)) < 0.5, *parents)
            donors = np.vstack([ranking[:CLONES, None].repeat(GROUPS, axis=1), donors])
            genes, responses = genes[donors, groups], responses[donors, groups]
            chosen = rng.integers(GROUPS, size=len(children))
            mutated = _on_grid(genes[children, chosen] + _mutations(len(children), rng))
            genes[children, chosen], responses[children, chosen] = mutated, self.respond(mutated)
        raise RuntimeError(f"seed {seed} never became perfect")


def _mutations(count: int, rng: np.random.Generator) -> NDArray[np.float64]:
    sizes = np.exp(rng.uniform(np.log(0.03), np.log(1.5), (count, 1)))
    touched = rng.random((count, 20)) < rng.choice([0.1, 0.3, 1], (count, 1))
    steps: NDArray[np.float64] = rng.normal(size=(count, 20)) * sizes * touched
    steps[:, 19] *= 0.3
    output_only = rng.random(count) < 0.3
    steps[output_only] = 0
    steps[output_only, 19] = rng.normal(0, 0.1, output_only.sum())
    return steps


def _on_grid(genes: NDArray[np.floating]) -> Genes:
    snapped: Genes = (np.rint(genes * 64) / 64).clip(-64, 64).astype(np.float32)
    return snapped


def _padded(lists: list[list[int]]) -> NDArray[np.intp]:
    width = max(map(len, lists))
    return np.array([rows + rows[:1] * (width - len(rows)) for rows in lists])
