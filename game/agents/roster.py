"""The eight opponents, and finding an agent by what a person typed."""

import os
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from game.agents.agent import Agent
from game.agents.neural import NetAgent
from game.agents.rulebook import EASY, HARD, MEDIUM, SABOTAGED
from game.agents.search import Minimax, Perfect
from game.assets import asset
from game.errors import NoughtsError
from game.net.file import load_net
from game.net.patterns import is_exactly_symmetric


class Opponent(NamedTuple):
    name: str
    motto: str


ROSTER = {
    "easy": Opponent("Easy", "Plays anywhere."),
    "sabotaged": Opponent("Sabotaged", "Brilliant 6 moves in 10."),
    "medium": Opponent("Medium", "Sees one move ahead."),
    "hard": Opponent("Hard", "Follows eight rules."),
    "minimax": Opponent("Minimax", "Has seen every ending."),
    "perfect": Opponent("Perfect", "Never loses. Sets traps."),
    "loser": Opponent("Loser", "Wants you to win."),
    "net": Opponent("Neural net", "Evolved to play perfectly."),
}

_BUILT_IN: dict[str, Agent] = {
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
    return NetAgent(load_net(asset("champion.json")))


def is_symmetric(agent: Agent) -> bool:
    """Whether it is known to play all eight orientations of a board alike."""
    if type(agent) is NetAgent:
        return is_exactly_symmetric(agent.net)
    return any(agent is own for own in _BUILT_IN.values())


def get_agent(name: str | os.PathLike[str]) -> Agent:
    """An opponent by its id, in any letter case, or the net in the file at that path."""
    name = os.fspath(name)
    wanted = name.strip().lower()
    if wanted in ROSTER:
        return shipped_champion() if wanted == "net" else _BUILT_IN[wanted]
    if os.path.exists(name) or os.path.dirname(name) or os.path.splitext(name)[1]:
        return NetAgent(load_net(os.path.expanduser(name)))
    nearest = get_close_matches(wanted, ROSTER, n=1, cutoff=0.5)
    suggestion = f"; did you mean {nearest[0]}?" if nearest else "."
    raise NoughtsError(
        f"no opponent or file is called {name!r:.60}{suggestion}\n"
        f"Choose {', '.join(ROSTER)}, or the path of a net file."
    )
