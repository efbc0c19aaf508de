"""3×3 pairings, worked out from the entrants' answers. No bot runs.

A policy is an array of shape (positions, 9): the chance of each square in each position, in the
order of `all_positions`. A row is all zeros where the entrant was not asked, or failed to answer.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.lines import SQUARES
from game.noughts.rules import START, all_positions
from game.play.marking.answer_set import FAILED, AnswerSet, Key, draw_game
from game.play.series import GameRecord
from game.play.tournament.event import Tournament
from game.play.tournament.pairing import SeatedGame

Policy = NDArray[np.float64]


class SolvedGame(NamedTuple):
    """The exact odds of a game between two entrants, and one game drawn by those odds."""

    x: int
    o: int
    odds: tuple[float, float, float]  # X wins, a draw, O wins.
    sample: GameRecord


class _Graph(NamedTuple):
    rows: dict[Key, int]  # By the position's cells.
    after: NDArray[np.intp]  # (positions, 9): the row that each square leads to; 0 if illegal.
    layers: list[NDArray[np.intp]]  # The rows of the unfinished positions with 0 to 8 marks.
    endings: list[NDArray[np.intp]]  # The rows in which X has won, it is a draw, and O has won.


class Meetings:
    """A pairing is exact, unless a side is sampled or can fail in it. Then games are drawn.

    Their luck follows from the two sets of answers, and not from whose they are, so that bots with
    the same answers get the same results.
    """

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._answers: dict[int, AnswerSet] = {}
        self._policies: dict[int, Policy] = {}

    def enter(self, entrant: int, answers: AnswerSet) -> list[Iterator[SeatedGame | SolvedGame]]:
        """The results of its pairing with each earlier entrant, worked out as they are read."""
        pairings = [self._meet(*sorted((entrant, rival))) for rival in self._answers]
        self._answers[entrant] = answers
        if not answers.sampled:
            self._policies[entrant] = _policy(answers)
        return pairings

    def _meet(self, one: int, other: int) -> Iterator[SeatedGame | SolvedGame]:
        answers, policies, event = self._answers, self._policies, self._tournament
        seatings = (one, other), (other, one)
        luck = {
            (x, o): Random(f"{event.seed} {answers[x].fingerprint} {answers[o].fingerprint}")
            for x, o in seatings
        }

        def game(x: int, o: int) -> GameRecord:
            return draw_game(answers[x], answers[o], luck[x, o])

        if one in policies and other in policies:
            odds = [_exact_odds((policies[x], policies[o])) for x, o in seatings]
            if odds[0] and odds[1]:
                yield SolvedGame(one, other, odds[0], game(one, other))
                yield SolvedGame(other, one, odds[1], game(other, one))
                return
        for _ in range(event.games // 2):
            yield from (SeatedGame(x, o, game(x, o)) for x, o in seatings)


def _policy(answers: AnswerSet) -> Policy:
    rows = _graph().rows
    policy = np.zeros((len(rows), 9))
    for key, squares in answers.chances.items():
        if FAILED not in squares:
            policy[rows[key], list(squares)] = list(squares.values())
    return policy


def _exact_odds(policies: Sequence[Policy]) -> tuple[float, float, float] | None:
    """From X's and O's policies, unless they can reach a board where one failed."""
    graph = _graph()
    reached = np.zeros(len(graph.rows))  # The chance of passing through each position.
    reached[graph.rows[START.cells]] = 1
    for marks, rows in enumerate(graph.layers):
        rows = rows[reached[rows] > 0]
        squares = policies[marks % 2][rows]
        if not squares.any(axis=1).all():
            return None
        flow = reached[rows, None] * squares
        reached += np.bincount(graph.after[rows].ravel(), flow.ravel(), len(reached))
    totals = [float(reached[rows].sum()) for rows in graph.endings]
    x_wins, draw, o_wins = (total / sum(totals) for total in totals)  # So a certainty is just 1.
    return x_wins, draw, o_wins


@cache
def _graph() -> _Graph:
    positions = all_positions()
    rows: dict[Key, int] = {position.cells: row for row, position in enumerate(positions)}
    after = [[rows[p.play(s).cells] if s in p.moves else 0 for s in SQUARES] for p in positions]
    layers = [[not p.finished and p.marks == marks for p in positions] for marks in range(9)]
    endings = [[p.finished and p.winner == mark for p in positions] for mark in ("X", None, "O")]
    return _Graph(
        rows, np.array(after), [*map(np.flatnonzero, layers)], [*map(np.flatnonzero, endings)]
    )
