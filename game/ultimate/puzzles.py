"""Puzzles of the kind "X wins in 3 moves": the shipped ones, and the answer to any move.

turns     a number of the solver's own moves, the winning one included
level     1 to 7, which is also the day of the week, from Monday, that has such a puzzle
"""

import json
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from game.core.assets import asset
from game.core.lines import SYMMETRIES
from game.core.text import plural
from game.ultimate.proofs import Prover
from game.ultimate.rules import UltimatePosition

TURNS_BY_LEVEL = {1: 1, 2: 2, 3: 2, 4: 3, 5: 3, 6: 4, 7: 4}
LEVELS = range(1, len(TURNS_BY_LEVEL) + 1)
_ANY_TURNS = 41  # No side makes more moves in a game.
_EFFORT = 3_000  # Positions, to see whether a wrong move wins all the same.


class Puzzle(NamedTuple):
    position: UltimatePosition
    level: int

    @property
    def turns(self) -> int:
        return TURNS_BY_LEVEL[self.level]

    @property
    def task(self) -> str:
        return f"{self.position.turn} wins in {plural(self.turns, 'move')}"

    def turns_left(self, reached: UltimatePosition) -> int:
        """How many the solver still has, in a position reached from this one."""
        return self.turns - (reached.marks - self.position.marks + 1) // 2

    def solution(self, reached: UltimatePosition | None = None) -> tuple[int, ...]:
        """Both sides' moves to the end, from the start or from a solver's turn further on."""
        reached = reached or self.position
        return Prover().winning_line(reached, self.turns_left(reached))


class Response(NamedTuple):
    """What a solver's move comes to."""

    right: bool
    reply: int | None = None  # The longest defence to a right move, or what spoils a wrong one.
    slower: int | None = None  # For a wrong move that still wins: in how many turns.
    settled: bool = True  # If not, the reply is only known to stop a win in time.


def respond(position: UltimatePosition, turns: int, move: int) -> Response:
    """Judge a legal move by a side that has to win in `turns`, and choose the reply."""
    prover, after = Prover(), position.play(move)
    if after.finished:
        return Response(right=after.winner is not None)
    if prover.wins_within(position, turns, move=move):
        return Response(True, prover.longest_defence(after, turns - 1))
    slower, ruled_out = prover.fastest_win(position, _ANY_TURNS, move=move, effort=_EFFORT)
    if slower:
        return Response(False, slower=slower)

    def force(reply: int) -> tuple[bool, int]:
        then = after.play(reply)
        return then.winner is not None, then.boards.count(after.turn)

    # The proof above went through at least one such reply, and the prover remembers it.
    spoilers = (
        reply
        for reply in sorted(after.moves, key=force, reverse=True)
        if prover.wins_within(after.play(reply), ruled_out - 1, effort=10) is False
    )
    return Response(False, next(spoilers), settled=ruled_out == _ANY_TURNS)


@lru_cache(maxsize=1)  # The menu asks on every frame.
def daily_puzzle(day: date) -> Puzzle:
    """The same in every release: neither this rule nor the calendar's lists may change."""
    week, weekday = divmod(day.toordinal() - 1, 7)  # Day 1 was a Monday.
    games = _shipped()["calendar"][weekday]
    return Puzzle(UltimatePosition.parse(games[week % len(games)]), LEVELS[weekday])


def practice_puzzle(level: int, number: int) -> Puzzle:
    """A level's puzzles, from 0. None is in the calendar. When they run out, they return turned."""
    games = _shipped()["practice"][level - 1]
    lap, index = divmod(number, len(games))
    symmetry = SYMMETRIES[lap % len(SYMMETRIES)]
    moves = (
        9 * symmetry[move // 9] + symmetry[move % 9] for move in map(int, games[index].split())
    )
    return Puzzle(UltimatePosition(tuple(moves)), level)


@cache
def _shipped() -> dict[str, list[list[str]]]:
    """By use, and then by level: each puzzle's moves so far."""
    lists: dict[str, list[list[str]]] = json.loads(asset("puzzles.json").read_bytes())
    return lists
