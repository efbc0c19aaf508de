"""Best-first minimax, thousands of positions at a time. See docs/ultimate.md.

node      a position whose moves have all been scored; its value is for the side to move
regret    how much worse a move looks than the best one beside it
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.ultimate.batch import Batch, play
from game.ultimate.boards import Floats, Indices
from game.ultimate.judge import WIN, Judge
from game.ultimate.rules import UltimatePosition

MAX_NODES = 8_000_000
_PLY = 1 / 128  # A win is worth this much less for each move that it takes.
_PROVEN = 2.0
_GRID = 2**20  # Values are kept as whole numbers of these parts.
_CHUNK = 1024  # Nodes scored at once: more would fall out of the processor's cache.
GROWTH = 0.2
LEAST = 8
DEPTH_COST = 0.02
KEEP = 0.0
BOTH = 0.0
POWER = 0


class Line(NamedTuple):
    """A move, with the best play that the search found after it."""

    moves: tuple[int, ...]
    score: float  # For the mover, from -1 to 1.
    proven: bool  # A forced win if the score is 1, and a forced loss if it is -1.


class Findings(NamedTuple):
    lines: tuple[Line, ...]  # One for each legal move, best first.
    positions: int


def search(
    judge: Judge,
    position: UltimatePosition,
    budget: int,
    should_stop: Callable[[], bool] | None = None,
) -> Findings:
    """Score every move, and then look further, at up to `budget` positions in all."""
    if position.finished:
        return Findings((), 0)
    tree = _Tree(judge, position, min(budget, MAX_NODES))
    while not (should_stop and should_stop()):
        tips = tree.most_promising()
        if not len(tips):
            break
        for start in range(0, len(tips), _CHUNK):
            if not tree.extend(tips[start : start + _CHUNK]):
                break
        tree.back_up()
        if tree.spent:
            break
    return Findings(tree.lines(), tree.positions)


class _Tree:
    def __init__(self, judge: Judge, position: UltimatePosition, budget: int) -> None:
        self.judge, self.budget = judge, max(budget, len(position.moves))
        self.size = self.positions = 0
        self.spent = False
        self.room = room = self.budget // 4 + 100
        self.scored = np.empty(self.budget + 1, np.int32)
        self.codes = np.empty((room, 9), np.int16)
        self.parent = np.zeros(room, np.intp)
        self.move = np.empty(room, np.int8)
        self.depth = np.zeros(room, np.int8)
        self.next = np.empty(room, np.int32)
        self.end = np.empty(room, np.int32)
        self.waiting = np.empty(room, np.float32)
        self.first = np.empty(room, np.float32)
        self.blocked = np.empty(room, np.bool_)
        self._add(Batch.of([position]))
        self.back_up()

    def most_promising(self) -> Indices:
        n = self.size
        value = self.value
        if abs(value[0]) > _PROVEN:
            return np.empty(0, np.intp)
        best = self.best
        cost = best.take(self.parent[:n]) + value
        cost += np.float32(DEPTH_COST)
        cost[0] = 0
        for level, parents in self.levels:
            cost[level] += cost.take(parents)
        cost += best - self.waiting[:n]
        cost[self.blocked[:n]] = np.inf
        count = min(n - 1, max(LEAST, int(n * GROWTH)))
        limit = min(np.partition(cost, count)[count], _PROVEN)
        return np.flatnonzero(cost <= limit)

    def extend(self, tips: Indices) -> bool:
        if self.size + len(tips) > self.room:
            self.spent = True
            return False
        moves = (self.scored.take(self.next.take(tips)) & 127).astype(np.intp)
        start = self.size
        count = self._add(play(self.codes.take(tips, axis=0), moves))
        tips, new = tips[:count], slice(start, self.size)
        self.parent[new], self.move[new] = tips, moves[:count]
        self.depth[new] = self.depth.take(tips) + 1
        self.next[tips] += 1
        self._queue(tips)
        return not self.spent

    def _add(self, batch: Batch) -> int:
        moves = batch.moves()
        counts = np.bincount(moves.position, minlength=len(batch.codes))
        ends = self.positions + counts.cumsum()
        if ends[-1] > self.budget:
            self.spent = True
            fit = int(np.searchsorted(ends, self.budget, side="right"))
            return self._add(batch.only(slice(fit))) if fit else 0
        values = self.judge.values(batch, moves)
        keys = (values * -_GRID).astype(np.int64) * 128 + 9 * moves.board + moves.square
        keys += moves.position << 32
        keys.sort()
        self.scored[self.positions : ends[-1]] = keys
        new = np.arange(self.size, self.size + len(ends))
        span = slice(self.size, self.size + len(ends))
        self.codes[span], self.next[span], self.end[span] = batch.codes, ends - counts, ends
        self._queue(new)
        self.waiting[new[counts == 0]] = 0
        self.first[span] = self.waiting[span]
        self.size, self.positions = span.stop, int(ends[-1])
        return len(ends)

    def _queue(self, nodes: Indices) -> None:
        following = self.next.take(nodes)
        values = (self.scored.take(following) >> 7).astype(np.float32) / -_GRID
        none_left = following == self.end.take(nodes)
        values[none_left] = -2 * WIN
        self.blocked[nodes] = none_left | (values == WIN)
        won = values == WIN
        values[won] -= (self.depth.take(nodes[won]) * 0).astype(np.float32)
        self.waiting[nodes] = values

    def back_up(self) -> None:
        n = self.size
        depth = self.depth[:n]
        order = np.argsort(depth, kind="stable")
        parents = self.parent.take(order)
        ends = np.bincount(depth).cumsum().tolist()
        self.levels = [(order[a:b], parents[a:b]) for a, b in zip(ends, ends[1:], strict=False)]  # noqa: RUF007
        value: Floats = self.waiting[:n].copy()
        won = np.flatnonzero(value == WIN)
        value[won] -= depth.take(won) * np.float32(_PLY)
        for level, above in reversed(self.levels):
            np.maximum.at(value, above, -value.take(level))
        self.value = self.best = value

    def lines(self) -> tuple[Line, ...]:
        n = self.size
        best_child = np.zeros(n, np.intp)
        good = np.flatnonzero(self.best.take(self.parent[1:n]) == -self.value[1:]) + 1
        np.maximum.at(best_child, self.parent.take(good), good)
        found = [
            (((int(key) & 127),), (int(key) >> 7) / -_GRID)
            for key in self.scored[self.next[0] : self.end[0]]
        ]
        for child in np.flatnonzero(self.depth[:n] == 1):
            node, moves = child, [int(self.move[child])]
            while best_child[node]:
                node = best_child[node]
                moves.append(int(self.move[node]))
            if self.next[node] < self.end[node]:
                moves.append(int(self.scored[self.next[node]]) & 127)
            found.append((tuple(moves), -float(self.value[child])))  # type: ignore[arg-type]
        found.sort(key=lambda line: (-line[1], line[0]))
        return tuple(
            Line(moves, max(-1.0, min(1.0, value)), abs(value) > _PROVEN) for moves, value in found
        )
