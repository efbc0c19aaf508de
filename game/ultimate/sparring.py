"""Many games at once from the empty board, played as `SearchAgent(net, 0)` plays them.

The lab's own games start from random openings and suit breeding. These measure a net as a person
would meet it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.ultimate.agents import NEAR, OPENING_CHOICES, OPENING_MARKS
from game.ultimate.batch import Batch, play
from game.ultimate.boards import Flags, Indices
from game.ultimate.judge import WIN, judge_of
from game.ultimate.net import UltimateNet
from game.ultimate.rules import START
from game.ultimate.scoring import score
from game.ultimate.tables import squash, tabulate

_AT_ONCE = 1024  # More games would fall out of the processor's cache.


class Sparrer(NamedTuple):
    net: UltimateNet
    slips: float = 0  # The share of its moves that are random. With 1, it is Easy.
    rough: bool = False  # It plays only its very best move, which saves calibrating its scores.


class Ring:
    """Players who can be paired by their places in `sparrers`."""

    def __init__(self, sparrers: Sequence[Sparrer], rng: Generator) -> None:
        self._rng, self._tables = rng, tabulate([each.net for each in sparrers])
        self._slips = np.array([each.slips for each in sparrers])
        self._zero, self._unit, self._near = np.array(list(map(_scale, sparrers)), np.float32).T

    def shares(self, pairs: Indices, games: int) -> NDArray[np.float64]:
        """For each of `pairs`: (pairs, 2), the first one's share of the points. Marks alternate."""
        seats = np.concatenate([pairs, pairs[:, ::-1]]).repeat(games // 2, axis=0)
        parts = np.array_split(seats, -(-len(seats) // _AT_ONCE))
        results = np.concatenate([self._play(part) for part in parts])
        as_x, as_o = results.reshape(2, len(pairs), -1).sum(axis=2)
        return np.asarray((games + as_x - as_o) / (2 * games))

    def choose(self, batch: Batch, movers: Indices, marks: int) -> tuple[Indices, Flags, Flags]:
        """For each position, which has so many marks: a move, and whether it wins, or draws."""
        moves = batch.moves()
        scores, wins, draws = score(self._tables, batch, moves, movers)
        scores[wins] = 0
        whose, firsts = movers.take(moves.position), moves.position.searchsorted(range(len(movers)))
        values = squash((scores - self._zero.take(whose)) / self._unit.take(whose))
        values[draws], values[wins] = 0, WIN
        floors = np.maximum.reduceat(values, firsts) - self._near.take(movers)
        floors[self._rng.random(len(movers)) < self._slips.take(movers)] = -np.inf
        liked = values >= floors.take(moves.position)
        if marks < OPENING_MARKS:
            order = np.lexsort((-values, moves.position))
            liked[order[firsts[:, None] + np.arange(OPENING_CHOICES)]] = True
        counts = np.add.reduceat(liked, firsts, dtype=np.intp)
        chosen = np.flatnonzero(liked).take(counts.cumsum() - 1 - self._rng.integers(counts))
        drawn = np.zeros(len(values), np.bool_)
        drawn[draws] = True
        return moves.number.take(chosen), values.take(chosen) == WIN, drawn.take(chosen)

    def _play(self, seats: Indices) -> Indices:
        """X's result, 1, 0 or -1, for each of `seats`: (games, 2)."""
        results, live, marks = np.zeros(len(seats), np.intp), np.arange(len(seats)), 0
        batch = Batch.of([START]).only(np.zeros(len(seats), np.intp))
        while len(live):
            moves, won, drawn = self.choose(batch, seats[live, marks % 2], marks)
            results[live[won]] = -1 if marks % 2 else 1
            going = ~(won | drawn)
            live, marks, batch = live[going], marks + 1, play(batch.codes[going], moves[going])
        return results


def _scale(sparrer: Sparrer) -> tuple[float, float, float]:
    """Its scores' zero and unit, and how near its best a move must be for it to play it."""
    if sparrer.rough:
        return 0, 1, 0
    judge = judge_of(sparrer.net)
    return float(judge.level), float(judge.unit), NEAR
