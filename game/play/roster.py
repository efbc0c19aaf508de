"""Each game's opponents, and finding an agent by what a person typed."""

import os
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from game.core.agent import Agent
from game.core.errors import NoughtsError, check_range
from game.noughts.agents.builtin import BUILT_IN, shipped_champion
from game.noughts.agents.neural import NetAgent
from game.play.bots.agents import MOVE_SECONDS, Bot
from game.play.bots.file import is_bot, read_bot
from game.play.games import GAMES, NOUGHTS, ULTIMATE, Game, WrongGameError, find_game
from game.play.goals import AVOID_WINNING, HOLD, WIN, WIN_TWICE, Goal
from game.play.nets import as_path, game_of_net, load_net, net_agent
from game.ultimate.agents import (
    HARD_NODES,
    MASTER_NODES,
    RandomAgent,
    SearchAgent,
    rookie_net,
    shipped_net,
)
from game.ultimate.search import MAX_NODES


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


def find_agent(
    name: str | os.PathLike[str],
    game: Game,
    nodes: int | None = None,
    move_seconds: float = MOVE_SECONDS,
) -> Agent:
    """An opponent by its id, in any letter case, or the net or the bot in the file at that path.

    `nodes` replaces the budget of an Ultimate agent that has one. `move_seconds` is for a bot.
    """
    _check_nodes(game, nodes)
    name = os.fspath(name)
    wanted, roster = name.strip().lower(), ROSTERS[game]
    if wanted in roster:
        agent = roster[wanted].agent()
        if nodes is not None and isinstance(agent, SearchAgent) and not roster[wanted].fixed_budget:
            return replace(agent, nodes=nodes)
        return agent
    if is_bot(path := as_path(name)):
        file = read_bot(path)
        if game.id not in file.games:
            called = file.name if file.name == path.stem else f"{file.name} ({path.name})"
            raise WrongGameError(called, GAMES[file.games[0]], game)
        file.check_readable()
        return Bot(file, game, move_seconds)
    if os.path.exists(name) or os.path.dirname(name) or os.path.splitext(name)[1]:
        net = load_net(name)
        if game_of_net(net) is not game:
            raise WrongGameError(os.path.basename(name), game_of_net(net), game)
        return net_agent(net, nodes)
    for other in GAMES.values():
        if wanted in ROSTERS[other]:
            raise WrongGameError(wanted, other, game)
    nearest = get_close_matches(wanted, roster, n=1, cutoff=0.5)
    suggestion = f"; did you mean {nearest[0]}?" if nearest else "."
    raise NoughtsError(
        f"no opponent or file is called {name!r:.60}{suggestion}\n"
        f"Choose {', '.join(roster)}, or the path of a net file or a bot."
    )


def get_agent(name: str | os.PathLike[str], game: str = NOUGHTS.id) -> Agent:
    """An opponent by its id, or the net or bot in a file, for "noughts" or "ultimate"."""
    return find_agent(name, find_game(game))


def game_of_agent(agent: object) -> Game | None:
    """The game that an agent plays, or None if it may play either, as a caller's own may."""
    if isinstance(agent, Bot):
        return GAMES[agent.file.games[0]] if len(agent.file.games) == 1 else None
    if isinstance(agent, SearchAgent | RandomAgent):
        return ULTIMATE
    is_ours = isinstance(agent, NetAgent) or any(agent is own for own in BUILT_IN.values())
    return NOUGHTS if is_ours else None


def _check_nodes(game: Game, nodes: int | None) -> None:
    if nodes is None:
        return
    if game is not ULTIMATE:
        raise NoughtsError(
            f"--nodes sets how far a net searches, and no {game.name} agent has such a budget; "
            f"leave it out, or add --game {ULTIMATE.id}"
        )
    check_range("--nodes", nodes, 0, MAX_NODES)
