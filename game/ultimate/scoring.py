"""A score for every move of a batch, from the nets' tables. See docs/ultimate.md.

A line of boards is worth the product of its three claims. A board's stake is the sum of the lines
through it. A move changes one board, so only the lines through that board are worked out again.
"""

from typing import NamedTuple

import numpy as np

from game.core.lines import LINES, SQUARES
from game.ultimate.batch import Batch, Moves
from game.ultimate.boards import WON, Floats, Indices, catalogue
from game.ultimate.tables import KINDS, Tables

_LINES = np.array(LINES)
# A position's terms are its nine stakes, its eight lines and a zero.
_FIRST_LINE, _ZERO = 9, 17
_NEVER_ZERO = 1e-30  # A claim of 0 stays 0, so its growth only has to be some number.


def _shared_term(first: int, second: int) -> int:
    """The term that holds the lines through both boards."""
    if first == second:
        return first
    shared = [place for place, line in enumerate(LINES) if first in line and second in line]
    return _FIRST_LINE + shared[0] if shared else _ZERO


_SHARED = np.array([[_shared_term(first, second) for second in SQUARES] for first in SQUARES])


class MoveScores(NamedTuple):
    values: Floats  # For the mover: infinity if it wins the game, and 0 if it draws it.
    wins: Indices
    draws: Indices


def score(tables: Tables, batch: Batch, moves: Moves, nets: Indices | None = None) -> MoveScores:
    """Score the position after each move. `nets` says whose tables each position uses."""
    boards, count = catalogue(), len(batch.codes)
    per_kind = len(boards.swapped_shape)
    shapes = boards.shape.take(batch.codes.T)
    rows = shapes + per_kind * (KINDS[:, None] + (0 if nets is None else 3 * nets))
    claims = tables.claims.take(rows, axis=0)
    terms = _terms(claims)
    lines = terms[_FIRST_LINE:].sum(axis=0)
    before = lines[:, 0] - lines[:, 1] + tables.worth.take(rows).sum(axis=0)
    terms = terms.reshape(-1, 2)

    # The board that was played in.
    played = moves.board * count + moves.position
    shape, old_row = boards.shape.take(moves.code), rows.take(played)
    row = old_row + shape - shapes.take(played)
    growth = tables.claims.take(row, axis=0)
    growth /= claims.reshape(-1, 2).take(played, axis=0) + _NEVER_ZERO
    growth -= 1
    change = terms.take(played, axis=0) * growth
    values = before.take(moves.position) + change[:, 0] - change[:, 1]
    values += tables.worth.take(row) - tables.worth.take(old_row)

    # The board that the other side is sent to.
    sent = moves.square * count + moves.position
    shared = (_SHARED * count).take(moves.number) + moves.position
    sent_row = np.where(sent == played, row, rows.take(sent))
    cost = _tempo(tables, sent_row, terms.take(sent, axis=0) + terms.take(shared, axis=0) * growth)

    # If that one is closed, they take their pick.
    free = np.flatnonzero(cost == -np.inf)
    position, board = moves.position.take(free), moves.board.take(free)
    choices = rows.take(position, axis=1)
    choices[board, np.arange(len(free))] = row.take(free)
    stakes = terms.take((_SHARED * count).take(board, axis=1) + position, axis=0)
    stakes *= growth.take(free, axis=0)
    stakes += terms[: 9 * count].reshape(9, count, 2).take(position, axis=1)
    best = _tempo(tables, choices, stakes).max(axis=0)
    is_over = best == -np.inf
    best[is_over] = 0
    weights = tables.free_move.take(0 if nets is None else nets.take(position), axis=0)
    cost[free] = weights[..., 0] + weights[..., 1] * best
    values -= cost

    taking = np.flatnonzero(shape == WON)
    held = (shapes == WON).take(moves.position.take(taking), axis=1)
    held[moves.board.take(taking), np.arange(len(taking))] = True
    wins, ends = taking[held[_LINES].all(axis=1).any(axis=0)], free[is_over]
    values[ends] = 0
    values[wins] = np.inf
    return MoveScores(values, wins, ends[values.take(ends) == 0])


def _terms(claims: Floats) -> Floats:
    grid = claims.reshape(3, 3, -1, 2)
    terms = np.empty((_ZERO + 1, *claims.shape[1:]), np.float32)
    stakes, across, down, diagonals = terms[:9], terms[9:12], terms[12:15], terms[15:17]
    np.multiply(grid[:, 0] * grid[:, 1], grid[:, 2], out=across)
    np.multiply(grid[0] * grid[1], grid[2], out=down)
    np.multiply(claims[0:3:2] * claims[4], claims[8:5:-2], out=diagonals)
    np.add(across[:, None], down, out=stakes.reshape(grid.shape))
    stakes[::4] += diagonals[0]
    stakes[2:7:2] += diagonals[1]
    terms[_ZERO] = 0
    return terms


def _tempo(tables: Tables, rows: Indices, stakes: Floats) -> Floats:
    """What the other side gains by moving in these boards."""
    stakes *= tables.swings.take(rows, axis=0)
    return stakes[..., 0] + stakes[..., 1] + tables.tempo.take(rows)
