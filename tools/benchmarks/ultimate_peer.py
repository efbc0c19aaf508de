"""Games of Ultimate against OpenSpiel's C++ Monte Carlo tree search, timed in processor seconds."""

import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

import pyspiel

from game.core.agent import Agent, draw_move
from game.core.lines import MARKS, Mark
from game.ultimate.rules import START, UltimatePosition

_GAME = pyspiel.load_game("ultimate_tic_tac_toe")
_OPENING = 4
_UCT, _ROLLOUTS, _MEGABYTES = 2, 1, 1000


@dataclass
class Tally:
    """Our results, and both sides' time."""

    results: Counter[float] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=lambda: [0, 0])  # Ours, and theirs.
    moves: list[int] = field(default_factory=lambda: [0, 0])

    def record(self, end: UltimatePosition, ours: Mark) -> None:
        self.results[float(end.winner == ours) if end.winner else 0.5] += 1

    def add(self, other: "Tally") -> None:
        self.results += other.results
        for side in (0, 1):
            self.seconds[side] += other.seconds[side]
            self.moves[side] += other.moves[side]

    def pace(self, side: int) -> float:
        return self.seconds[side] / self.moves[side]

    def __str__(self) -> str:
        wins, draws, games = self.results[1], self.results[0.5], self.results.total()
        return (
            f"{(wins + draws / 2) / games:.1%} of {games} games "
            f"({wins} won, {draws} drawn, {self.results[0]} lost)"
        )


def play_pair(agent: Agent, simulations: int, seed: int, tally: Tally) -> None:
    """Two games from one random opening, with the seats swapped."""
    rng, opening = Random(seed), START
    for _ in range(_OPENING):
        opening = opening.play(rng.choice(opening.moves))
    for ours in MARKS:
        rollouts = pyspiel.RandomRolloutEvaluator(_ROLLOUTS, seed)
        bot = pyspiel.MCTSBot(_GAME, rollouts, _UCT, simulations, _MEGABYTES, True, seed, False)
        position, state = START, _GAME.new_initial_state()
        for move in opening.history:
            position = _play(position, state, move)
        while not position.finished:
            side, began = int(position.turn != ours), time.process_time()
            move = _ask(bot, position, state) if side else draw_move(agent, position, rng).square
            tally.seconds[side] += time.process_time() - began
            tally.moves[side] += 1
            position = _play(position, state, move)
        assert state.is_terminal()
        assert state.returns()[0] == {"X": 1, "O": -1, None: 0}[position.winner]
        tally.record(position, ours)


def _ask(bot: Any, position: UltimatePosition, state: Any) -> int:
    """OpenSpiel makes choosing a board an action of its own, with a search of its own."""
    if (board := position.target) is None:
        board = bot.step(state)
        state = state.child(board)
    return int(9 * board + bot.step(state))


def _play(position: UltimatePosition, state: Any, move: int) -> UltimatePosition:
    if position.target is None:
        state.apply_action(move // 9)
    state.apply_action(move % 9)
    return position.play(move)
