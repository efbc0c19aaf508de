"""Who can sit in a seat."""

from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from game.core.agent import Agent
from game.core.errors import NoughtsError
from game.play.bots.agents import Bot
from game.play.bots.file import BotFile, read_bot
from game.play.games import NOUGHTS, Game
from game.play.goals import Goal
from game.play.nets import AnyNet, game_of_net, net_agent, reach
from game.play.roster import ROSTERS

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
    def opponent(cls, kind: str, game: Game = NOUGHTS) -> "Player":
        rival = ROSTERS[game][kind]
        return cls(kind, rival.name, rival.agent(), rival.face, rival.motto, rival.goal, game.slow)

    @classmethod
    def of_net(cls, net: AnyNet) -> "Player":
        name, agent = net.name or "Unnamed net", net_agent(net)
        return cls(OWN_NET, name, agent, motto=reach(agent), slow=game_of_net(net).slow, net=net)

    @classmethod
    def of_bot(cls, file: BotFile, game: Game) -> "Player":
        motto = f"Plays as {file.path.name} says."
        return cls(f"{BOT}:{file.path}", file.name, Bot(file, game), BOT_FACE, motto, slow=True)

    def reloaded(self) -> "Player":
        """A bot as its file is now, with no memory of earlier games. Anyone else is unchanged."""
        if self.bot is None:
            return self
        file = replace(read_bot(self.bot.file.path), has_namesake=self.bot.file.has_namesake)
        fresh = Player.of_bot(file, self.bot.game)
        assert fresh.bot
        follows_file = self.name == self.bot.file.name and fresh.bot.file.source
        return fresh if follows_file else replace(fresh, name=self.name)

    @property
    def bot(self) -> Bot | None:
        return self.agent if isinstance(self.agent, Bot) else None

    @property
    def is_human(self) -> bool:
        return self.agent is None


@dataclass(frozen=True)
class Missing:
    """Stands in for a player whom a save names, but whom this copy of the game does not have."""

    name: str
    stored: dict[str, Any] = field(compare=False)  # All that the save said, to be written back.

    def choices(self, position: object) -> NoReturn:
        raise NoughtsError(
            f"there is no opponent called {self.name} here, so the saved game is kept as it is"
        )
