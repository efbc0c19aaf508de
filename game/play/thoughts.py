"""What an agent may be asked about a position. Each of these may run in another process."""

from collections.abc import Callable, Sequence
from random import Random

from game.core.agent import Agent, Choice, draw
from game.core.state import State
from game.play.bots.agents import Bot
from game.ultimate.advice import Assessment, assess
from game.ultimate.agents import SearchAgent, shipped_net
from game.ultimate.rules import UltimatePosition

ShouldStop = Callable[[], bool]
HINT_NODES = 1_000_000


def choose_move(agent: Agent, position: State, should_stop: ShouldStop, seed: int) -> Choice:
    """A bot or a search stops early once `should_stop` says so."""
    can_stop = isinstance(agent, Bot | SearchAgent)
    ask: Callable[..., Sequence[Choice]] = agent.choices
    return draw(ask(position, should_stop) if can_stop else ask(position), Random(seed))


def adviser(nodes: int) -> SearchAgent:
    """Who gives Ultimate's hints and reviews: the shipped net."""
    return SearchAgent(shipped_net(), nodes)


def assess_position(
    agent: SearchAgent, position: UltimatePosition, should_stop: ShouldStop
) -> Assessment:
    return assess(agent.net, position, agent.nodes, should_stop)
