"""Whole games between nets, all advancing together."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ultimate.batch import Batch, Moves, play
from game.ultimate.boards import Floats, Indices
from game.ultimate.net import UltimateNet
from game.ultimate.rules import MOVES, START
from game.ultimate.scoring import score
from game.ultimate.tables import Tables, tabulate

OPENING = 4  # Random moves, so that no two games are alike.
TEST_GAMES = 200
_AT_ONCE = 1024  # More games would fall out of the processor's cache.


class Games(NamedTuple):
    results: NDArray[np.int8]  # For X: 1, 0 or -1.
    moves: NDArray[np.int8]  # By game and turn; -1 after the end.
    values: Floats  # By game and turn: the mover's score for a move that it chose.


def random_openings(rng: np.random.Generator, count: int) -> Indices:
    batch = _starts(count)
    openings = np.empty((count, OPENING), np.intp)
    for turn in range(OPENING):
        moves = batch.moves()
        counts = np.bincount(moves.position)
        openings[:, turn] = moves.number[counts.cumsum() - 1 - rng.integers(counts)]
        batch = play(batch.codes, openings[:, turn])
    return openings


def play_games(tables: Tables, seats: Indices, openings: Indices, checks: int = 0) -> Games:
    """Each row of `seats` has X's net and O's, which play on from that row of `openings`.

    A net looks one move ahead. It then checks its `checks` favourites against every reply, and
    plays whichever move looks best after that.
    """
    parts = np.array_split(np.arange(len(seats)), -(-len(seats) // _AT_ONCE))
    played = [_play(tables, seats[part], openings[part], checks) for part in parts]
    return Games(*map(np.concatenate, zip(*played, strict=True)))


def percentage_against(net: UltimateNet, rival: UltimateNet) -> float:
    """The net's share of the points in TEST_GAMES games, with both looking one move ahead.

    The openings are the same every time, and each is played from both seats.
    """
    seats = np.tile([[0, 1], [1, 0]], (TEST_GAMES // 2, 1))
    results = play_games(tabulate([net, rival]), seats, _test_openings()).results
    lead = int(np.where(seats[:, 0] == 0, results, -results).sum())
    return 50 * (TEST_GAMES + lead) / TEST_GAMES


@cache
def _test_openings() -> Indices:
    return random_openings(np.random.default_rng(0), TEST_GAMES // 2).repeat(2, axis=0)


def _play(tables: Tables, seats: Indices, openings: Indices, checks: int) -> Games:
    count = len(seats)
    record = np.full((count, len(MOVES)), -1, np.int8)
    record[:, :OPENING] = openings
    games = Games(np.zeros(count, np.int8), record, np.zeros(record.shape, np.float32))
    batch = _starts(count)
    for opening_moves in openings.T:
        batch = play(batch.codes, opening_moves)

    live, turn = np.arange(count), OPENING
    while len(live):
        moves, nets = batch.moves(), seats[live, turn % 2]
        values, wins, draws = score(tables, batch, moves, nets)
        ends = np.zeros(len(values), np.bool_)
        ends[wins] = ends[draws] = True
        if checks:
            favourites = _favourites(values, moves, checks)
            _check(tables, batch, moves, nets, values, favourites[~ends.take(favourites)])
        chosen = _first_best(values, moves)
        played, going = moves.number.take(chosen), ~ends.take(chosen)
        record[live, turn], games.values[live, turn] = played, values.take(chosen)
        games.results[live.take(moves.position.take(wins))] = -1 if turn % 2 else 1
        live, turn, batch = live[going], turn + 1, play(batch.codes[going], played[going])
    return games


def _favourites(values: Floats, moves: Moves, count: int) -> Indices:
    """The best `count` moves of each position. One with too few repeats its first."""
    values, found = values.copy(), []
    for _ in range(count):
        found.append(_first_best(values, moves))
        values[found[-1]] = -np.inf
    return np.concatenate(found)


def _check(
    tables: Tables, batch: Batch, moves: Moves, nets: Indices, values: Floats, chosen: Indices
) -> None:
    """Replace the values of these moves by those of the best replies, turned round."""
    position = moves.position.take(chosen)
    after = play(batch.codes.take(position, axis=0), moves.number.take(chosen))
    replies = after.moves()
    theirs = score(tables, after, replies, nets.take(position)).values
    values[chosen] = -_best(theirs, replies, len(chosen))


def _best(values: Floats, moves: Moves, count: int) -> Floats:
    best = np.full(count, -np.inf, np.float32)
    np.maximum.at(best, moves.position, values)
    return best


def _first_best(values: Floats, moves: Moves) -> Indices:
    count = moves.position[-1] + 1
    tied = np.flatnonzero(values == _best(values, moves, count).take(moves.position))
    return tied.take(moves.position.take(tied).searchsorted(np.arange(count)))


def _starts(count: int) -> Batch:
    return Batch.of([START]).only(np.zeros(count, np.intp))
