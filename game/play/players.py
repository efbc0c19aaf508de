"""Who can sit in a seat."""

from dataclasses import dataclass, field
from typing import Any, NoReturn

from game.core.agent import Agent
from game.core.errors import NoughtsError
from game.play.games import NOUGHTS, Game
from game.play.goals import Goal
from game.play.nets import AnyNet, game_of_net, net_agent
from game.play.roster import ROSTERS

HUMAN = "human"
OWN_NET = "own net"


@dataclass(frozen=True)
class Player:
    kind: str  # HUMAN, OWN_NET, a roster id, or whatever a save called a missing player.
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
        _, name, motto, agent, face, goal = ROSTERS[game][kind]
        return cls(kind, name, agent(), face, motto, goal, game.slow)

    @classmethod
    def of_net(cls, net: AnyNet) -> "Player":
        name = net.name or "Unnamed net"
        return cls(OWN_NET, name, net_agent(net), slow=game_of_net(net).slow, net=net)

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
