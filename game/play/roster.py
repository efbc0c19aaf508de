"""The opponents of each game."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.agent import Agent
from game.noughts.agents.builtin import BUILT_IN, shipped_champion
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.goals import AVOID_WINNING, HOLD, WIN, WIN_TWICE, Goal
from game.ultimate.agents import (
    HARD_NODES,
    MASTER_NODES,
    RandomAgent,
    SearchAgent,
    rookie_net,
    shipped_net,
)


class Opponent(NamedTuple):
    id: str
    name: str
    motto: str
    agent: Callable[[], Agent]  # Called only when it is needed, since it may load a net.
    face: str
    goal: Goal
    fixed_budget: bool = False  # Whether it searches no further when `nodes` is given.


def _built_in(id: str, name: str, motto: str, goal: Goal) -> Opponent:
    return Opponent(id, name, motto, lambda: BUILT_IN[id], id, goal)


def _rung(
    id: str, name: str, motto: str, agent: Callable[[], Agent], fixed_budget: bool = False
) -> Opponent:
    return Opponent(id, name, motto, agent, id, WIN_TWICE, fixed_budget)


def _by_id(*opponents: Opponent) -> dict[str, Opponent]:
    return {opponent.id: opponent for opponent in opponents}


# Each in the order of its ladder.
ROSTER = _by_id(
    _built_in("easy", "Easy", "Plays anywhere.", WIN),
    _built_in("sabotaged", "Sabotaged", "Brilliant 6 moves in 10.", WIN),
    _built_in("medium", "Medium", "Sees one move ahead.", WIN),
    _built_in("hard", "Hard", "Follows eight rules.", HOLD),
    _built_in("minimax", "Minimax", "Has seen every ending.", HOLD),
    _built_in("perfect", "Perfect", "Never loses. Sets traps.", HOLD),
    _built_in("loser", "Loser", "Wants you to win.", AVOID_WINNING),
    Opponent("net", "Neural net", "Evolved to play perfectly.", shipped_champion, "net", HOLD),
)
ULTIMATE_ROSTER = _by_id(
    _rung("easy", "Easy", "Plays anywhere.", RandomAgent),
    _rung(
        "rookie",
        "Rookie",
        "Barely evolved.",
        lambda: SearchAgent(rookie_net(), 0),
        fixed_budget=True,
    ),
    _rung("medium", "Medium", "Looks one move ahead.", lambda: SearchAgent(shipped_net(), 0)),
    _rung(
        "hard",
        "Hard",
        "Thinks a little.",
        lambda: SearchAgent(shipped_net(), HARD_NODES),
    ),
    _rung(
        "master",
        "Master",
        "Thinks deeply.",
        lambda: SearchAgent(shipped_net(), MASTER_NODES),
    ),
)
ROSTERS = {NOUGHTS: ROSTER, ULTIMATE: ULTIMATE_ROSTER}


def opponent_id(name: str, game: Game) -> str | None:
    """The id that this is in any letter case, if the game has such an opponent.

    >>> opponent_id(" Master", ULTIMATE), opponent_id("master", NOUGHTS)
    ('master', None)
    """
    wanted = name.strip().lower()
    return wanted if wanted in ROSTERS[game] else None
