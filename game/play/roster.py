"""The eight opponents, and finding an agent by what a person typed."""

import os
from difflib import get_close_matches
from typing import NamedTuple

from game.core.agent import Agent
from game.core.errors import NoughtsError
from game.noughts.agents.builtin import BUILT_IN, shipped_champion
from game.noughts.agents.neural import NetAgent
from game.noughts.net.file import load_net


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


def get_agent(name: str | os.PathLike[str]) -> Agent:
    """An opponent by its id, in any letter case, or the net in the file at that path."""
    name = os.fspath(name)
    wanted = name.strip().lower()
    if wanted in ROSTER:
        return shipped_champion() if wanted == "net" else BUILT_IN[wanted]
    if os.path.exists(name) or os.path.dirname(name) or os.path.splitext(name)[1]:
        return NetAgent(load_net(os.path.expanduser(name)))
    nearest = get_close_matches(wanted, ROSTER, n=1, cutoff=0.5)
    suggestion = f"; did you mean {nearest[0]}?" if nearest else "."
    raise NoughtsError(
        f"no opponent or file is called {name!r:.60}{suggestion}\n"
        f"Choose {', '.join(ROSTER)}, or the path of a net file."
    )
