"""Fitness from games alone. Nothing here knows more than the rules, the run's nets and chance.

table     a way of playing: for each position of the folded game tree, the one that it moves to
fixture   a rival, a seat, and the turns on which the rival slips and plays at random
rematch   an old fixture that the leader lost, with its rival frozen as it was
"""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game.core.errors import FormatError
from game.lab.genomes.genome import GRID, Indices
from game.lab.genomes.symmetric import BATCH, SymmetricPopulation
from game.lab.parallel import slices
from game.lab.scorers.scorer import Bout, Fitness, Memory, Scores, ScoringContext
from game.lab.tree import RaggedMax, game_tree
from game.noughts.rules import START

Ints = NDArray[np.int32]

NEW_FIXTURES = 100
MOST_REMATCHES = 150
_SLIP_CHANCE = 0.6
_WIN, _LOSS, _EARLY_LOSS = 10, -100, -10  # The last is for each square still free.
_UNIT = 10_000  # Weights are whole numbers, so that sums of them are exact.
_GROWTH, _FADING = 0.1, 0.002
_HEAVIEST = 2**30
_TURNS = 5  # The most that one side has.
_SLIPS = 72  # Tables of random play: table n takes the move n/72 of the way through the list.
_TIE_BITS = 10


class _Rules(NamedTuple):
    best_child: RaggedMax  # A finished position is its own child.
    slips: Ints  # (72, positions)
    points: NDArray[np.float64]  # (seats, positions): what ending there is worth.
    legal: NDArray[np.bool_]  # (from, to)


class Fixtures(NamedTuple):
    rivals: Ints  # (fixtures, positions): each rival's table.
    seats: Ints  # The net's: 0 for X, and 1 for O.
    slips: Ints  # (fixtures, 5): on each of the rival's turns, a table of random play, or -1.
    weights: Ints

    def pick(self, rows: Indices) -> "Fixtures":
        return Fixtures(*(column[rows] for column in self))


def _no_fixtures() -> Fixtures:
    shapes = ((0, len(_rules().legal)), 0, (0, _TURNS), 0)
    return Fixtures(*(np.empty(shape, dtype=np.int32) for shape in shapes))


@dataclass(frozen=True, eq=False)
class Duel:
    """Everyone plays the same fixtures, so that luck does not decide the ranking."""

    rematches: Fixtures = field(default_factory=_no_fixtures)

    @property
    def memory(self) -> Memory:
        return {name: column.ravel() for name, column in self.rematches._asdict().items()}

    def recalling(self, memory: Memory) -> "Duel":
        legal = _rules().legal
        try:
            rivals, seats, slips, weights = (memory[name] for name in Fixtures._fields)
            count = len(seats)
            rivals, slips = rivals.reshape(count, len(legal)), slips.reshape(count, _TURNS)
            sound = (
                len(weights) == count <= MOST_REMATCHES
                and ((rivals >= 0) & legal[np.arange(len(legal)), rivals]).all()
                and np.isin(seats, (0, 1)).all()
                and ((slips >= -1) & (slips < _SLIPS)).all()
                and ((weights >= 0) & (weights <= _HEAVIEST)).all()
            )
        except (KeyError, ValueError, IndexError):
            sound = False
        if not sound:
            raise FormatError("its rematches are not games that could be played")
        return Duel(Fixtures(rivals, seats, slips, weights))

    def score(self, population: SymmetricPopulation, context: ScoringContext) -> Scores:
        tie_order = context.rng.permutation(len(_rules().legal)).astype(np.int32)
        tables = _tables(population, tie_order)
        rivals = context.rng.integers(len(tables), size=NEW_FIXTURES)
        fixtures = _new_fixtures(tables[rivals], context.rng)
        if "rematches" not in context.off:
            fixtures = Fixtures(*map(np.concatenate, zip(fixtures, self.rematches, strict=True)))
        points = _points(tables, fixtures)

        def stand_in(others: SymmetricPopulation) -> Fitness:
            return _points(_tables(others, tie_order), fixtures) @ fixtures.weights

        def next_scorer(ranking: Indices) -> Duel:
            if "rematches" in context.off:
                return self
            return Duel(_worth_replaying(fixtures, points[ranking[: len(ranking) // 2]] < 0))

        def remark(ranking: Indices) -> str:
            lost = points[ranking[0], NEW_FIXTURES:] < 0
            words = (
                f"In rematches of games lost before, the 1st net loses {lost.sum()} of {len(lost)}."
            )
            return words if len(lost) else ""

        def examples(ranking: Indices) -> list[Bout]:
            """The first, the middle and the last net, each in a fixture of its own."""
            places = dict.fromkeys(ranking[[0, len(ranking) // 2, -1]].tolist())
            return [
                _bout(place, int(rivals[row]), tables[place], fixtures.pick(np.array([row])))
                for row, place in enumerate(places)
            ]

        return Scores(points @ fixtures.weights, stand_in, examples, next_scorer, remark)


def _tables(population: SymmetricPopulation, tie_order: Ints) -> Ints:
    """(nets, positions): each net's table. A fresh `tie_order` keeps nets from relying on ties."""
    by_order, tables = np.argsort(tie_order).astype(np.int32), []
    for batch in slices(len(population.genes), BATCH):
        outputs = (population.outputs(batch) * GRID).clip(-(2**20), 2**20).astype(np.int32)
        best = _rules().best_child(outputs << _TIE_BITS | tie_order[:, None])
        tables.append(by_order.take(best.T & (2**_TIE_BITS - 1)))
    return np.concatenate(tables)


def _new_fixtures(rivals: Ints, rng: Generator) -> Fixtures:
    count = len(rivals)
    slips = rng.integers(_SLIPS, size=(count, _TURNS), dtype=np.int32)
    slips[rng.random(slips.shape) >= _SLIP_CHANCE] = -1
    seats = np.arange(count, dtype=np.int32) % 2
    return Fixtures(rivals, seats, slips, np.full(count, _UNIT, dtype=np.int32))


def _play(tables: Ints, fixtures: Fixtures) -> list[Indices]:
    """Each net in each fixture: the positions (nets, fixtures) after each turn, the rival's first.

    Where the net is X, the rival's first turn is no move.
    """
    rules, count = _rules(), len(fixtures.seats)
    size = len(rules.legal)
    # One array holds every way in which a rival may move, so a turn of all games is one look-up.
    replies = np.concatenate([rules.slips, fixtures.rivals]).ravel()
    rows = np.where(fixtures.slips < 0, _SLIPS + np.arange(count)[:, None], fixtures.slips) * size
    own = np.arange(len(tables))[:, None] * size
    path = [np.broadcast_to(replies[rows[:, 0]] * fixtures.seats, (len(tables), count))]
    for turn in range(1, _TURNS + 1):
        path.append(tables.take(path[-1] + own))
        if turn < _TURNS:
            path.append(replies.take(path[-1] + rows[:, turn]))
    return path


def _points(tables: Ints, fixtures: Fixtures) -> NDArray[np.float64]:
    """(nets, fixtures)"""
    points = _rules().points
    rows = fixtures.seats * points.shape[1]
    endings = [_play(tables[batch], fixtures)[-1] for batch in slices(len(tables), BATCH)]
    earned: NDArray[np.float64] = points.take(np.concatenate(endings) + rows)
    return earned


def _worth_replaying(fixtures: Fixtures, lost: NDArray[np.bool_]) -> Fixtures:
    """The next rematches, by weight and losses. `lost`: (better half, fixtures), leader first."""
    weights = np.where(
        lost[0], fixtures.weights + _GROWTH * _UNIT, fixtures.weights * (1 - _FADING)
    )
    weights = weights.clip(0, _HEAVIEST).astype(np.int32)
    worth = weights * lost.sum(axis=0, dtype=np.int64)
    kept = np.argsort(-worth, kind="stable")[:MOST_REMATCHES]
    return fixtures._replace(weights=weights).pick(kept[worth[kept] > 0])


def _bout(place: int, rival: int, table: Ints, fixture: Fixtures) -> Bout:
    """One game, unfolded into moves on a board that keeps its orientation."""
    tree, position = game_tree(True), START
    moves: list[int] = []
    by_chance = set()
    for turn, reached in enumerate(_play(table[None], fixture)):
        for square in position.moves:
            if tree.number(position.play(square)) == reached.item():
                if turn % 2 == 0 and fixture.slips[0, turn // 2] >= 0:
                    by_chance.add(len(moves))
                moves.append(square)
                position = position.play(square)
                break
    x, o = (rival, place) if fixture.seats[0] else (place, rival)
    return Bout(x, o, START, tuple(moves), frozenset(by_chance))


@cache
def _rules() -> _Rules:
    tree = game_tree(True)
    children = [each or [number] for number, each in enumerate(tree.children)]
    slips = [[each[slip * len(each) // _SLIPS] for each in children] for slip in range(_SLIPS)]
    lost = _LOSS + _EARLY_LOSS * (9 - tree.marks)
    points = [np.where(tree.marks % 2 != seat, _WIN, lost) * tree.won for seat in (0, 1)]
    legal = np.zeros((len(children),) * 2, dtype=np.bool_)
    for number, each in enumerate(children):
        legal[number, each] = True
    return _Rules(
        RaggedMax([sorted(set(each)) for each in children]),
        np.array(slips, dtype=np.int32),
        np.array(points, dtype=np.float64),
        legal,
    )
