"""Asking an agent for its move, which may be done in another process."""

from collections.abc import Callable, Sequence
from random import Random

from game.core.agent import Agent, Choice, draw
from game.core.state import State
from game.play.bots.agents import Bot
from game.ultimate.agents import SearchAgent

ShouldStop = Callable[[], bool]


def choose_move(agent: Agent, position: State, should_stop: ShouldStop, seed: int) -> Choice:
    """A bot or a search stops early once `should_stop` says so."""
    can_stop = isinstance(agent, Bot | SearchAgent)
    ask: Callable[..., Sequence[Choice]] = agent.choices
    return draw(ask(position, should_stop) if can_stop else ask(position), Random(seed))
