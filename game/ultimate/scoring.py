"""From a net's view of each small board to a score for every move. See docs/ultimate.md.

Only sums, products, quotients and square roots are used, which every computer rounds alike.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.core.lines import LINES
from game.ultimate.batch import Batch, Moves
from game.ultimate.boards import CLOSED, WON, Floats, Indices, catalogue
from game.ultimate.net import INPUTS, UltimateNet

KINDS = np.array([0, 1, 0, 1, 2, 1, 0, 1, 0])  # By board: corner, side or centre.
_LINES = np.array(LINES)


class Tables(NamedTuple):
    """What some nets think of every small board. A row is for a net, a kind and a shape.

    In a pair, the first is for the side that has just moved and the second for the other side.
    """

    claims: Floats  # Pairs.
    swings: Floats  # Pairs: the share by which the other side's moving here changes each claim.
    worth: Floats  # To the side that has just moved, apart from any line.
    tempo: Floats  # To the other side, of moving here, apart from any line.
    free_move: Floats  # By net: a constant, and a multiple of the best board to move in.


class Scores(NamedTuple):
    values: Floats  # For the mover. Only their order has a meaning.
    wins: Indices  # The moves that win the game,
    draws: Indices  # and those that end it with no winner.


def squash(values: Floats) -> Floats:
    """Any number, brought smoothly between -1 and 1."""
    return np.asarray(values / np.sqrt(1 + values * values))


def read_boards(net: UltimateNet) -> Floats:
    """The net's outputs, by output and open shape."""
    inputs = catalogue().inputs
    patterns = net.patterns.astype(np.float32)
    sums = inputs.reshape(-1, INPUTS) @ patterns[:, :INPUTS].T
    sums += patterns[:, INPUTS]
    answers = np.maximum(sums, 0, out=sums).reshape(len(inputs), -1, net.hidden).sum(axis=0)
    # Evolved weights are in 64ths, so all these sums are exact in whatever order they are added.
    outputs = net.patterns[:, INPUTS + 1 :].T @ answers.T.astype(np.float64)
    return np.asarray(outputs / len(inputs) + net.biases[:, None], dtype=np.float32)


def claims_of(outputs: Floats) -> Floats:
    """How far each shape is ours, from 0 to 1."""
    return np.concatenate(
        [[1, 0, 0], (1 + squash(outputs[0])) / 2 * catalogue().winnable], dtype=np.float32
    )


def tabulate(nets: Sequence[UltimateNet]) -> Tables:
    return Tables(*map(np.concatenate, zip(*map(_tabulate, nets), strict=True)))


def _tabulate(net: UltimateNet) -> Tables:
    swapped = catalogue().swapped_shape
    outputs = read_boards(net)
    ours = claims_of(outputs)
    theirs = ours[swapped]
    _, attack, defence, tempo = np.pad(outputs, ((0, 0), (len(CLOSED), 0)))[:, swapped]
    gain = (1 + squash(attack)) / 2 * (1 - theirs) / np.maximum(theirs, 1e-6)
    swings = np.stack([(1 + squash(defence)) / 2, gain], axis=1)
    swings[: len(CLOSED)] = 0
    tempo = tempo / 8
    tempo[: len(CLOSED)] = -np.inf
    weights = net.big_board.astype(np.float32)
    in_line, alone, free_move = 1 + squash(weights[:3]), weights[3:6] / 4, weights[6:]
    return Tables(
        (in_line[:, None, None] * np.stack([ours, theirs], axis=1)).reshape(-1, 2),
        np.tile(swings, (3, 1)),
        (alone[:, None] * (ours - theirs)).ravel(),
        np.tile(tempo, 3),
        np.array([[free_move[0] / 4, 1 + squash(free_move[1])]], dtype=np.float32),
    )


def score(tables: Tables, batch: Batch, moves: Moves, nets: Indices | None = None) -> Scores:
    """Score the position after each move. `nets` says whose tables each position uses."""
    boards = catalogue()
    count, shapes = len(moves.position), len(boards.swapped_shape)
    each = np.arange(count)
    before = boards.shape.take(batch.codes.T)
    first_rows = shapes * KINDS[:, None] + (0 if nets is None else 3 * shapes * nets)
    rows = (before + first_rows).take(moves.position, axis=1)
    shape = boards.shape.take(moves.code)
    rows.ravel()[moves.board * count + each] += shape - before.take(
        moves.board * len(batch.codes) + moves.position
    )

    grid = tables.claims.take(rows, axis=0).reshape(3, 3, count, 2)
    across = grid[:, 0] * grid[:, 1] * grid[:, 2]
    down = grid[0] * grid[1] * grid[2]
    falling = grid[0, 0] * grid[1, 1] * grid[2, 2]
    rising = grid[0, 2] * grid[1, 1] * grid[2, 0]
    lines = across.sum(axis=0) + down.sum(axis=0) + falling + rising
    values = lines[:, 0] - lines[:, 1] + tables.worth.take(rows).sum(axis=0)

    stakes = (across[:, None] + down).reshape(9, count, 2)
    stakes[::4] += falling
    stakes[2:7:2] += rising
    sent = moves.square * count + each
    cost = _tempo(tables, rows.take(sent), stakes.reshape(-1, 2).take(sent, axis=0))
    free = np.flatnonzero(cost == -np.inf)
    best = _tempo(tables, rows.take(free, axis=1), stakes.take(free, axis=1)).max(axis=0)
    ended = best == -np.inf
    best[ended] = 0
    weights = tables.free_move[0 if nets is None else nets.take(moves.position.take(free))]
    cost[free] = weights[..., 0] + weights[..., 1] * best

    taking = np.flatnonzero(shape == WON)
    held = rows.take(taking, axis=1) % shapes == WON
    wins = taking[held[_LINES].all(axis=1).any(axis=0)]
    return Scores(values - cost, wins, free[ended])


def _tempo(tables: Tables, rows: Indices, stakes: Floats) -> Floats:
    """What the other side gains by moving in these boards: minus infinity in a closed one."""
    swings = tables.swings.take(rows, axis=0) * stakes
    return swings[..., 0] + swings[..., 1] + tables.tempo.take(rows)
