"""What an agent may be asked about a position. Each of these may run in another process."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from game.core.agent import Agent, Choice, draw, draw_move
from game.core.state import State
from game.play.bots.agents import Bot
from game.ultimate.advice import Assessment, assess, rate_boards
from game.ultimate.agents import SearchAgent, shipped_net
from game.ultimate.rules import UltimatePosition

ShouldStop = Callable[[], bool]
HINT_NODES = 1_000_000
REVIEW_NODES = 100_000  # For each of some fifty positions.


def choose_move(agent: Agent, position: State, should_stop: ShouldStop, seed: int) -> Choice:
    """A searching net adds to its reason how it rates each board after the move."""
    rng = Random(seed)
    if isinstance(agent, Bot):
        return draw(agent.choices(position, should_stop), rng)
    if not (isinstance(agent, SearchAgent) and isinstance(position, UltimatePosition)):
        return draw_move(agent, position, rng)
    choice = draw(agent.choices(position, should_stop), rng)
    ratings = rate_boards(agent.net, position.play(choice.square))
    return choice._replace(reason=replace(choice.reason, scores=tuple(enumerate(ratings))))


def adviser(nodes: int) -> SearchAgent:
    """Who gives Ultimate's hints and reviews: the shipped net."""
    return SearchAgent(shipped_net(), nodes)


def assess_position(
    agent: SearchAgent, position: UltimatePosition, should_stop: ShouldStop
) -> Assessment:
    return assess(agent.net, position, agent.nodes, should_stop)
