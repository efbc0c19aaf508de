"""The search's tree, as arrays, so that thousands of nodes can grow at once.

node      a position whose moves have all been scored
value     for the side to move: a guess between -1 and 1, or a proven result beyond PROVEN
waiting   a move that has been scored, but has no node of its own yet

Nodes are numbered as they are added, from the root's 0. Each array has a row for every node that
there is room for, except `_scored`, which has one for every scored move.
"""

from itertools import pairwise

import numpy as np

from game.ultimate.batch import Batch, play
from game.ultimate.boards import Indices
from game.ultimate.judge import WIN, Judge
from game.ultimate.rules import UltimatePosition

PROVEN = 2
_PLY = 1 / 128  # A win is worth this much less for each move that it takes.
_DEPTH_COST = 0.01  # For each move in a line: it trades some depth for breadth.
_NONE_LEFT = -2 * WIN  # The waiting value of a node with no waiting move: worse than any loss.
# A scored move is packed as int(-value * _GRID) << _MOVE_BITS | move, so the best sorts first.
_GRID = 2**20
_MOVE_BITS = 7
_MOVE = 2**_MOVE_BITS - 1
_MOVES_A_NODE = 6  # Sets the room for nodes. With fewer moves each, that ends the search early.


class SearchTree:
    """Starts as the root alone. `size` counts its nodes, and `positions` its scored moves."""

    def __init__(self, judge: Judge, position: UltimatePosition, budget: int) -> None:
        self.size = self.positions = 0
        self.is_full = False
        self._judge, self._budget = judge, max(budget, len(position.moves))
        room = self._budget // _MOVES_A_NODE + min(self._budget, 10_000)
        self._scored = np.zeros(self._budget + 1, np.int32)  # Each node's moves, best first.
        self._codes = np.empty((room, 9), np.int16)
        # A node's waiting moves are _scored[_next:_end]. `_move` led to it from its parent.
        self._parent, self._next, self._end = np.zeros((3, room), np.int32)
        self._move, self._depth = np.zeros((2, room), np.int8)
        self._waiting = np.empty(room, np.float32)  # The value of its best waiting move.
        self._can_grow = np.empty(room, np.bool_)
        self._add(Batch.of([position]))
        self.back_up()

    @property
    def depth(self) -> int:
        """How many moves ahead the furthest scored position is."""
        has_moves = np.diff(self._end[: self.size], prepend=0) > 0
        return int(self._depth[: self.size][has_moves].max()) + 1

    def most_promising(self, count: int) -> Indices:
        """The nodes to grow next: about `count`, whose waiting moves end the cheapest lines.

        A line's cost is how much worse its moves look than the best ones beside them, in all,
        and a little for each move. None is returned once the result is proven or no move waits.
        """
        size, values = self.size, self._values
        if abs(values[0]) > PROVEN:
            return np.empty(0, np.intp)
        # (nodes,) A child's value is for the other side, so adding it gives what its move lost.
        costs = values.take(self._parent[:size]) + values + np.float32(_DEPTH_COST)
        costs[0] = 0
        for nodes, parents in self._levels:
            costs[nodes] += costs.take(parents)
        costs += values - self._waiting[:size]
        costs[~self._can_grow[:size] | (abs(values) > PROVEN)] = np.inf
        # The cost of the count-th cheapest is estimated from a sample, which is quicker.
        stride = 1 + count // 256
        sample = costs[::stride]
        place = min(count // stride, len(sample)) - 1
        return np.flatnonzero(costs <= min(np.partition(sample, place)[place], PROVEN))

    def grow(self, nodes: Indices) -> None:
        """Add a child to each node, for its best waiting move, until the tree is full."""
        first = self.size
        if first + len(nodes) > len(self._codes):
            self.is_full = True
            return
        moves = (self._scored.take(self._next.take(nodes)) & _MOVE).astype(np.intp)
        new = slice(first, first + len(nodes))
        self._parent[new], self._move[new] = nodes, moves
        self._depth[new] = self._depth.take(nodes) + 1
        self._add(play(self._codes.take(nodes, axis=0), moves))
        grown = nodes[: self.size - first]
        self._next[grown] += 1
        self._queue(grown)

    def back_up(self) -> None:
        """Work out every node's value by minimax, from the deepest level up. Call it after `grow`.

        It also lists `_levels`: for each depth from 1, its nodes and their parents.
        """
        depths = self._depth[: self.size]
        order = np.argsort(depths, kind="stable")
        parents = self._parent.take(order)
        ends = depths.take(order).searchsorted(np.arange(1, depths.max() + 2, dtype=np.int8))
        self._levels = [(order[a:b], parents[a:b]) for a, b in pairwise(ends.tolist())]
        self._values = values = self._waiting[: self.size].copy()
        for nodes, above in reversed(self._levels):
            np.maximum.at(values, above, -values.take(nodes))

    def lines(self) -> list[tuple[tuple[int, ...], float]]:
        """For each legal move, the best play found from it on, and its value for the mover."""
        values, parents = self._values, self._parent[: self.size]
        best = np.flatnonzero(values.take(parents[1:]) == -values[1:]) + 1
        best_child = np.zeros(self.size, np.intp)
        np.maximum.at(best_child, parents.take(best), best)
        lines: list[tuple[tuple[int, ...], float]] = [
            ((scored & _MOVE,), (scored >> _MOVE_BITS) / -_GRID)
            for scored in self._scored[self._next[0] : self._end[0]].tolist()
        ]
        for child in np.flatnonzero(self._depth[: self.size] == 1):
            path = [child]
            while best_child[path[-1]]:
                path.append(best_child[path[-1]])
            moves = self._move[path].tolist()
            if (following := self._next[path[-1]]) < self._end[path[-1]]:
                moves.append(int(self._scored[following]) & _MOVE)
            lines.append((tuple(moves), -float(values[child])))
        return lines

    def _add(self, batch: Batch) -> None:
        """Make nodes of as many of these positions as the budget allows, and score their moves."""
        moves = batch.moves()
        counts = np.bincount(moves.position, minlength=len(batch.codes))
        ends = self.positions + counts.cumsum()
        if ends[-1] > self._budget:
            self.is_full = True
            if fitting := ends.searchsorted(self._budget, side="right"):
                self._add(batch.only(slice(fitting)))
            return
        # One sort puts every node's moves in order, and the cast then drops the node's number.
        keys = (self._judge.values(batch, moves) * -_GRID).astype(np.int64) << _MOVE_BITS
        keys += (moves.position.astype(np.int64) << 32) + moves.number
        keys.sort()
        self._scored[self.positions : ends[-1]] = keys
        new = slice(self.size, self.size + len(ends))
        self._codes[new], self._next[new], self._end[new] = batch.codes, ends - counts, ends
        self._queue(np.arange(new.start, new.stop))
        self._waiting[new][counts == 0] = 0  # A draw: a winning move never gets a node.
        self.size, self.positions = new.stop, int(ends[-1])

    def _queue(self, nodes: Indices) -> None:
        """Note the value of each node's best waiting move, and whether it has one."""
        following = self._next.take(nodes)
        has_more = following < self._end.take(nodes)
        values = (self._scored.take(following) >> _MOVE_BITS) / -_GRID
        values -= (values == WIN) * (self._depth.take(nodes) * _PLY)
        self._waiting[nodes] = np.where(has_more, values, _NONE_LEFT)
        self._can_grow[nodes] = has_more
