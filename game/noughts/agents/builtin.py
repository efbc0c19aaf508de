"""The agents that ship with the game."""

from functools import cache

from game.core.agent import Agent
from game.core.assets import asset
from game.core.text import parse_json
from game.noughts.agents.neural import NetAgent
from game.noughts.agents.rulebook import EASY, HARD, MEDIUM, SABOTAGED
from game.noughts.agents.search import Minimax, Perfect
from game.noughts.net.file import net_from_json
from game.noughts.net.patterns import is_exactly_symmetric

BUILT_IN: dict[str, Agent] = {
    "easy": EASY,
    "sabotaged": SABOTAGED,
    "medium": MEDIUM,
    "hard": HARD,
    "minimax": Minimax(),
    "perfect": Perfect(),
    "loser": Minimax(reverse=True),
}


@cache
def shipped_champion() -> NetAgent:
    return NetAgent(net_from_json(parse_json(asset("champion.json").read_bytes())))


def is_symmetric(agent: Agent) -> bool:
    """Whether the agent is known to play alike however the board is turned or mirrored."""
    if type(agent) is NetAgent:
        return is_exactly_symmetric(agent.net)
    return any(agent is own for own in BUILT_IN.values())
