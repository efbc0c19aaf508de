"""Exact 3×3 pairings. Each entrant is asked once for all its answers, and the rest is arithmetic.

A policy is an array of shape (positions, 9): the chance of each square in each position, in the
order of `all_positions`. A row is all zeros where the entrant was not asked, or failed to answer.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.agent import Agent, Choice, chances
from game.core.lines import MARKS, SQUARES
from game.core.stepwise import finish
from game.noughts.rules import START, Position, all_positions
from game.play.bots.agents import Bot, ExactBot
from game.play.bots.process import BotError, Timer
from game.play.games import NOUGHTS
from game.play.series import GameRecord, play_game

Policy = NDArray[np.float64]
SURVEY_SECONDS = 30  # A bot that needs longer for all its answers is quicker to play.


class SolvedGame(NamedTuple):
    """The exact odds of a game between two entrants, and one game drawn by those odds."""

    x: int
    o: int
    odds: tuple[float, float, float]  # X wins, a draw, O wins.
    sample: GameRecord


class _Graph(NamedTuple):
    rows: dict[Position, int]
    after: NDArray[np.intp]  # (positions, 9): the row that each square leads to; 0 if illegal.
    layers: list[NDArray[np.intp]]  # The rows of the unfinished positions with 0 to 8 marks.
    endings: list[NDArray[np.intp]]  # The rows in which X has won, it is a draw, and O has won.


def survey(agent: Agent, move_seconds: float, timer: Timer | None = None) -> Policy | None:
    """The agent's policy wherever its own play can lead, or None if it has to be played.

    That is so of a bot that rolls dice, remembers, cannot load, runs out of time or crashes.
    """
    if isinstance(agent, Bot):
        due = time.monotonic() + SURVEY_SECONDS
        bot = Bot(agent.file, NOUGHTS, move_seconds, hardy=True, timer=timer)
        agent = ExactBot(bot, quiet=True, should_stop=lambda: time.monotonic() > due)
    rows = _graph().rows
    policy = np.zeros((len(rows), 9))
    with suppress(BotError):
        for mark in MARKS:
            reached = [START]
            while reached:
                if reached[0].turn == mark:
                    answers = _answers(agent, reached)
                    for position, squares in answers.items():
                        policy[rows[position], list(squares)] = list(squares.values())
                    moves = [(each, square) for each in answers for square in answers[each]]
                else:
                    moves = [(each, square) for each in reached for square in each.moves]
                following = dict.fromkeys(position.play(square) for position, square in moves)
                reached = [position for position in following if not position.finished]
        return policy
    return None


def solve_pairing(x: int, o: int, policies: Sequence[Policy], rng: Random) -> SolvedGame | None:
    """X's and O's policies give exact odds, unless they can reach a board where one failed."""
    graph = _graph()
    reached = np.zeros(len(graph.rows))  # The chance of passing through each position.
    reached[graph.rows[START]] = 1
    for marks, rows in enumerate(graph.layers):
        rows = rows[reached[rows] > 0]
        squares = policies[marks % 2][rows]
        if not squares.any(axis=1).all():
            return None
        flow = reached[rows, None] * squares
        reached += np.bincount(graph.after[rows].ravel(), flow.ravel(), len(reached))
    totals = [float(reached[rows].sum()) for rows in graph.endings]
    x_wins, draw, o_wins = (total / sum(totals) for total in totals)  # So a certainty is just 1.
    sample = play_game(NOUGHTS, _PolicyAgent(policies[0]), _PolicyAgent(policies[1]), rng)
    return SolvedGame(x, o, (x_wins, draw, o_wins), sample)


def _answers(agent: Agent, positions: Sequence[Position]) -> dict[Position, dict[int, float]]:
    """Each square's chance, in all the positions but those that cost a bot an exception."""
    if isinstance(agent, ExactBot):
        try:
            finish(agent.learn_in_steps(positions))
        except BotError as error:
            if not error.survivable:
                raise
    answers = {}
    for position in positions:
        try:
            answers[position] = {m: float(c) for m, c in chances(agent, position).items()}
        except BotError as error:
            if not error.survivable:
                raise
    return answers


class _PolicyAgent(NamedTuple):
    policy: Policy

    def choices(self, position: Position) -> list[Choice]:
        row = self.policy[_graph().rows[position]]
        return [Choice(square, row[square]) for square in position.moves]


@cache
def _graph() -> _Graph:
    positions = all_positions()
    rows = {position: row for row, position in enumerate(positions)}
    after = [[rows[p.play(s)] if s in p.moves else 0 for s in SQUARES] for p in positions]
    layers = [[not p.finished and p.marks == marks for p in positions] for marks in range(9)]
    endings = [[p.finished and p.winner == mark for p in positions] for mark in ("X", None, "O")]
    return _Graph(
        rows, np.array(after), [*map(np.flatnonzero, layers)], [*map(np.flatnonzero, endings)]
    )
