"""A score for every move of a batch, from the nets' tables. See docs/ultimate.md.

claim     how far a board is one side's, from 0 to 1, times the net's weight for its place
line      the product of the claims on three boards in a line
stake     the sum of the lines through one board
terms     a position's nine stakes, then its eight lines, then a zero
growth    the share by which a move changes a claim, and so every line through that board
row       an index into the tables

A move changes one board, so its score is its position's, plus what changes in that board's lines,
less what the other side gains in the board that it is sent to.

In the shapes, a last axis of 2 is the mover and then the other side. Arrays of (9, positions) are
also read flat, where `board * count + position` finds one board of one position.
"""

from typing import NamedTuple

import numpy as np

from game.core.lines import LINES, SQUARES
from game.ultimate.batch import Batch, Moves
from game.ultimate.boards import WON, Floats, Indices, catalogue
from game.ultimate.tables import KINDS, Tables

_LINES = np.array(LINES)
_FIRST_LINE, _ZERO = 9, 17  # Places among the terms.
_NEVER_ZERO = 1e-30  # A claim of 0 stays 0, so its growth only has to be some number.


def _shared_term(first: int, second: int) -> int:
    """The place of the term that sums the lines through both boards: a stake, a line or zero."""
    if first == second:
        return first
    shared = [place for place, line in enumerate(LINES) if first in line and second in line]
    return _FIRST_LINE + shared[0] if shared else _ZERO


_SHARED = np.array([[_shared_term(first, second) for second in SQUARES] for first in SQUARES])


class MoveScores(NamedTuple):
    values: Floats  # (moves,) For the mover: infinity if it wins the game, and 0 if it draws it.
    wins: Indices  # Which of the moves win the game.
    draws: Indices  # Which of them end it in a draw.


def score(tables: Tables, batch: Batch, moves: Moves, nets: Indices | None = None) -> MoveScores:
    """Score the position after each move, for the side that makes it.

    `nets`, (positions,), says whose tables each position uses. By default it is the first net's.
    """
    boards, count = catalogue(), len(batch.codes)
    per_kind = len(boards.swapped_shape)
    shapes = boards.shape.take(batch.codes.T)  # (9, positions), as are the rows.
    rows = shapes + per_kind * (KINDS[:, None] + (0 if nets is None else 3 * nets))
    claims = tables.claims.take(rows, axis=0)  # (9, positions, 2)
    terms = _terms(claims)
    lines = terms[_FIRST_LINE:].sum(axis=0)  # (positions, 2)
    before = lines[:, 0] - lines[:, 1] + tables.worth.take(rows).sum(axis=0)
    terms = terms.reshape(-1, 2)  # (18 * positions, 2)

    # What changes in the board that was played in. From here, an array has an entry for each move.
    played = moves.board * count + moves.position
    shape, old_row = boards.shape.take(moves.code), rows.take(played)
    row = old_row + shape - shapes.take(played)
    growth = tables.claims.take(row, axis=0)  # (moves, 2)
    growth /= claims.reshape(-1, 2).take(played, axis=0) + _NEVER_ZERO
    growth -= 1
    change = terms.take(played, axis=0) * growth
    values = before.take(moves.position) + change[:, 0] - change[:, 1]
    values += tables.worth.take(row) - tables.worth.take(old_row)

    # What the other side gains in the board that it is sent to. The move may have changed that
    # board's stake, through the lines that the two boards share.
    sent = moves.square * count + moves.position
    shared = (_SHARED * count).take(moves.number) + moves.position
    sent_row = np.where(sent == played, row, rows.take(sent))
    cost = _tempo(tables, sent_row, terms.take(sent, axis=0) + terms.take(shared, axis=0) * growth)

    # If that board is closed, the other side has a free move, and picks the best of the nine.
    free = np.flatnonzero(cost == -np.inf)
    position, board = moves.position.take(free), moves.board.take(free)
    choices = rows.take(position, axis=1)  # (9, free moves)
    choices[board, np.arange(len(free))] = row.take(free)
    stakes = terms.take((_SHARED * count).take(board, axis=1) + position, axis=0)
    stakes *= growth.take(free, axis=0)  # (9, free moves, 2)
    stakes += terms[: 9 * count].reshape(9, count, 2).take(position, axis=1)
    best = _tempo(tables, choices, stakes).max(axis=0)
    is_over = best == -np.inf
    best[is_over] = 0
    weights = tables.free_move.take(0 if nets is None else nets.take(position), axis=0)
    cost[free] = weights[..., 0] + weights[..., 1] * best
    values -= cost

    # Moves that end the game: with a line of won boards, or with no board left open.
    taking = np.flatnonzero(shape == WON)
    held = (shapes == WON).take(moves.position.take(taking), axis=1)  # (9, moves that take a board)
    held[moves.board.take(taking), np.arange(len(taking))] = True
    wins, ends = taking[held[_LINES].all(axis=1).any(axis=0)], free[is_over]
    values[ends] = 0
    values[wins] = np.inf
    return MoveScores(values, wins, ends[values.take(ends) == 0])


def _terms(claims: Floats) -> Floats:
    """From claims, (9, positions, 2), to terms, (18, positions, 2)."""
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
    """What the other side gains by moving in each of these boards: -infinity in a closed one.

    The result has the shape of `rows`. `stakes` has a last axis of 2 more, and is overwritten.
    """
    stakes *= tables.swings.take(rows, axis=0)
    return stakes[..., 0] + stakes[..., 1] + tables.tempo.take(rows)
