"""Who can sit in a seat, and finding one by what a person typed."""

import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from game.core.agent import Agent
from game.core.errors import NoughtsError
from game.noughts.agents.builtin import BUILT_IN
from game.noughts.agents.neural import NetAgent
from game.play.bots.agents import Bot
from game.play.bots.file import BotFile, is_bot, read_bot, with_namesakes
from game.play.games import GAMES, NOUGHTS, ULTIMATE, Game, WrongGameError
from game.play.goals import Goal
from game.play.names import distinct_names
from game.play.nets import AnyNet, as_path, game_of_net, load_net, net_agent, reach
from game.play.roster import ROSTERS, opponent_id
from game.ultimate.agents import RandomAgent, SearchAgent

HUMAN = "human"
OWN_NET = "own net"
BOT = BOT_FACE = "bot"


@dataclass(frozen=True)
class Player:
    kind: str  # HUMAN, OWN_NET, a roster id, bot:PATH, or what a save called a missing player.
    name: str
    agent: Agent | None = None
    face: str = "net"
    motto: str = ""
    goal: Goal | None = None  # For a person who plays it, if it is on a ladder.
    slow: bool = False  # Whether it must think outside the window's process.
    net: AnyNet | None = None  # If its kind is OWN_NET.

    @classmethod
    def human(cls, name: str = "You") -> "Player":
        return cls(HUMAN, name)

    @classmethod
    def opponent(cls, kind: str, game: Game = NOUGHTS, nodes: int | None = None) -> "Player":
        rival = ROSTERS[game][kind]
        agent = rival.agent()
        if nodes is not None and isinstance(agent, SearchAgent) and not rival.fixed_budget:
            agent = replace(agent, nodes=nodes)
        return cls(kind, rival.name, agent, rival.face, rival.motto, rival.goal, game.slow)

    @classmethod
    def of_net(cls, net: AnyNet, nodes: int | None = None) -> "Player":
        name, agent = net.name or "Unnamed net", net_agent(net, nodes)
        return cls(OWN_NET, name, agent, motto=reach(agent), slow=game_of_net(net).slow, net=net)

    @classmethod
    def of_bot(cls, file: BotFile, game: Game) -> "Player":
        motto = f"Plays as {file.path.name} says."
        return cls(
            f"{BOT}:{file.path}", file.name, Bot(file, game), face_of(file), motto, slow=True
        )

    @classmethod
    def find(cls, name: str | os.PathLike[str], game: Game, nodes: int | None = None) -> "Player":
        """An opponent by its id, in any letter case, or the bot or the net in the file at a path.

        This is the one look-up, for the commands and the API alike. `nodes` replaces the budget of
        an Ultimate agent that has one, and means nothing to any other.
        """
        name = os.fspath(name)
        if kind := opponent_id(name, game):
            return cls.opponent(kind, game, nodes)
        if is_bot(path := as_path(name)):
            return cls.of_bot(_bot_for(game, path), game)
        if os.path.exists(name) or os.path.dirname(name) or os.path.splitext(name)[1]:
            return cls.of_net(_net_for(game, name), nodes)
        raise _not_found(name, game)

    def agent_within(self, move_seconds: float) -> Agent:
        """Its agent, which if it is a bot has this long for a move. Not for a person."""
        assert self.agent
        return self.bot.within(move_seconds) if self.bot else self.agent

    def reloaded(self) -> "Player":
        """A bot as its file is now, with no memory of earlier games. Anyone else is unchanged."""
        if self.bot is None:
            return self
        fresh = Player.of_bot(self.bot.file.read_again(), self.bot.game)
        assert fresh.bot
        follows_file = self.name == self.bot.file.name and fresh.bot.file.source
        return fresh if follows_file else replace(fresh, name=self.name)

    @property
    def bot(self) -> Bot | None:
        return self.agent if isinstance(self.agent, Bot) else None

    @property
    def is_human(self) -> bool:
        return self.agent is None


def _bot_for(game: Game, path: Path) -> BotFile:
    file = read_bot(path)
    if game.id not in file.games:
        called = file.name if file.name == path.stem else f"{file.name} ({path.name})"
        raise WrongGameError(called, GAMES[file.games[0]], game)
    file.check_readable()
    return file


def _net_for(game: Game, path: str) -> AnyNet:
    net = load_net(path)
    if game_of_net(net) is not game:
        raise WrongGameError(os.path.basename(path), game_of_net(net), game)
    return net


def _not_found(name: str, game: Game) -> NoughtsError:
    """The error for a name that is neither an id of this game nor a path."""
    for other in GAMES.values():
        if kind := opponent_id(name, other):
            return WrongGameError(kind, other, game)
    nearest = get_close_matches(name.strip().lower(), ROSTERS[game], n=1, cutoff=0.5)
    suggestion = f"; did you mean {nearest[0]}?" if nearest else "."
    return NoughtsError(
        f"no opponent or file is called {name!r:.60}{suggestion}\n"
        f"Choose {', '.join(ROSTERS[game])}, or the path of a net file or a bot."
    )


def game_of_agent(agent: object) -> Game | None:
    """The game that an agent plays, or None if it may play either, as a caller's own may."""
    if isinstance(agent, Bot):
        return GAMES[agent.file.games[0]] if len(agent.file.games) == 1 else None
    if isinstance(agent, SearchAgent | RandomAgent):
        return ULTIMATE
    is_ours = isinstance(agent, NetAgent) or any(agent is own for own in BUILT_IN.values())
    return NOUGHTS if is_ours else None


def face_of(file: BotFile) -> str:
    """The name of a bot's own face, which is the same wherever its folder is copied."""
    return f"{BOT_FACE} {zlib.crc32(os.fsencode(file.within or file.label))}"


def told_apart(players: Sequence[Player]) -> list[Player]:
    """The players, with no two names alike, and with folders in errors where file names repeat."""
    marked = iter(with_namesakes([player.bot.file for player in players if player.bot]))
    files = [next(marked) if player.bot else None for player in players]
    names = distinct_names([player.name for player in players], files)
    renamed = []
    for player, file, name in zip(players, files, names, strict=True):
        if file and (bot := player.bot):
            agent = Bot(file, bot.game, bot.move_seconds)
            player = replace(player, agent=agent, face=face_of(file))
        renamed.append(replace(player, name=name))
    return renamed


@dataclass(frozen=True)
class Missing:
    """Stands in for a player whom a save names, but whom this copy of the game does not have."""

    name: str
    stored: dict[str, Any] = field(compare=False)  # All that the save said, to be written back.

    def choices(self, position: object) -> NoReturn:
        raise NoughtsError(
            f"there is no opponent called {self.name} here, so the saved game is kept as it is"
        )
