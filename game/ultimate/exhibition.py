"""A whole game to show a net off, against a random player."""

from random import Random
from typing import NamedTuple

from game.core.agent import Agent, draw_move
from game.core.lines import Mark
from game.ultimate.advice import rate_boards
from game.ultimate.agents import RandomAgent, SearchAgent
from game.ultimate.rules import UltimatePosition


class Frame(NamedTuple):
    position: UltimatePosition
    ratings: tuple[float, ...]  # The net's, of each board.


def exhibition(
    mark: Mark, seed: int, agent: SearchAgent, position: UltimatePosition, _should_stop: object
) -> list[Frame]:
    """Every position of a game in which the agent has this mark."""
    rng, frames = Random(seed), []
    while True:
        frames.append(Frame(position, rate_boards(agent.net, position)))
        if position.finished:
            return frames
        mover: Agent = agent if position.turn == mark else RandomAgent()
        position = position.play(draw_move(mover, position, rng).square)
