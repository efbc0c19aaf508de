"""Whole games between nets that look one move ahead, all advancing together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ultimate.batch import Batch, play
from game.ultimate.boards import Floats, Indices
from game.ultimate.rules import MOVES, START
from game.ultimate.scoring import Tables, score

MAX_OPENING = 16  # No game can end sooner.


class Games(NamedTuple):
    results: NDArray[np.int8]  # For X: 1, 0 or -1.
    moves: NDArray[np.int8]  # By game and turn; -1 after the end.
    values: Floats  # By game and turn: the mover's score for a move that it chose.


def random_openings(rng: np.random.Generator, count: int, length: int) -> Indices:
    """That many lists of legal moves, none longer than MAX_OPENING."""
    batch = Batch.of([START]).only(np.zeros(count, np.intp))
    openings = np.empty((count, length), np.intp)
    for turn in range(length):
        moves = batch.moves()
        counts = np.bincount(moves.position)
        chosen = counts.cumsum() - 1 - rng.integers(counts)
        openings[:, turn] = 9 * moves.board[chosen] + moves.square[chosen]
        batch = play(batch.codes, openings[:, turn])
    return openings


def play_games(tables: Tables, seats: Indices, openings: Indices) -> Games:
    """Each row of `seats` has X's net and O's, which play on from that row of `openings`."""
    count, length = openings.shape
    record = np.full((count, len(MOVES)), -1, np.int8)
    record[:, :length] = openings
    games = Games(np.zeros(count, np.int8), record, np.zeros(record.shape, np.float32))
    batch = Batch.of([START]).only(np.zeros(count, np.intp))
    for opening_moves in openings.T:
        batch = play(batch.codes, opening_moves)

    live = np.arange(count)
    for turn in range(length, len(MOVES)):
        moves = batch.moves()
        values, wins, draws = score(tables, batch, moves, seats[live, turn % 2])
        values[draws] = 0
        values[wins] = np.inf
        chosen = _first_best(values, moves.position, len(live))
        played = 9 * moves.board.take(chosen) + moves.square.take(chosen)
        record[live, turn] = played
        games.values[live, turn] = values.take(chosen)
        ends = np.zeros(len(values), np.bool_)
        ends[wins] = ends[draws] = True
        games.results[live[moves.position[wins]]] = -1 if turn % 2 else 1
        going = ~ends.take(chosen)
        live = live[going]
        if not len(live):
            break
        batch = play(batch.codes[going], played[going])
    return games


def _first_best(values: Floats, position: Indices, count: int) -> Indices:
    best = np.full(count, -np.inf, np.float32)
    np.maximum.at(best, position, values)
    tied = np.flatnonzero(values == best.take(position))
    return tied[np.flatnonzero(np.diff(position.take(tied), prepend=-1))]
