"""A player's Nemesis: the levels that they have met, and how many they have beaten.

Evolving a level is `lab.nemesis`'s job. See docs/nemesis.md.
"""

from dataclasses import dataclass, field, replace

from game.core.text import MAX_NAME_LENGTH
from game.play.match import Match
from game.play.players import Player
from game.ultimate.agents import MASTER_NODES
from game.ultimate.net import UltimateNet

NAME = "Nemesis"
CREATURE_FACE = "creature:"  # Followed by a look, in hexadecimal.
# Positions a move, for the levels that search.
BUDGETS = (30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 350_000, 1_200_000, MASTER_NODES)
SPARRING_GAMES = 120  # Behind each share that a level carries.


@dataclass(frozen=True, eq=False)
class Level:
    """The shares are of the points. A level that searches has none, as its games are too slow."""

    number: int  # From 1.
    generation: int
    net: UltimateNet
    look: bytes  # A hue and a shade for each patch of its creature.
    rank: int | None = None  # In its generation, from 0. None for a champion, which is a blend.
    strength: float = 0.0  # Its share against the panel by which levels are spaced.
    shares: dict[str, float] = field(default_factory=dict)  # By opponent's id, and "last" level.

    @property
    def nodes(self) -> int:
        return self.net.nodes or 0

    @property
    def is_last(self) -> bool:
        return self.nodes >= BUDGETS[-1]

    @property
    def face(self) -> str:
        return CREATURE_FACE + self.look.hex()


@dataclass(frozen=True)
class Nemesis:
    """Each change names what it is about, and making it twice is the same as making it once.

    So neither a second copy of the game nor a game finished again after a kill can count twice.
    """

    seed: int
    name: str = NAME
    levels: tuple[Level, ...] = ()  # Those that have stepped forward.
    beaten: int = 0
    person_is_x: bool = True  # In the next game.
    checkpoint: str = ""  # Its run at the latest level, which only saves evolving that far again.

    @property
    def conquered(self) -> bool:
        return bool(self.levels) and self.levels[-1].is_last and self.beaten >= len(self.levels)

    @property
    def evolving(self) -> bool:
        """Whether a level is due, which has not stepped forward yet."""
        return self.beaten >= len(self.levels) and not self.conquered

    def with_win(self, seed: int, level: int) -> "Nemesis":
        return replace(self, beaten=max(self.beaten, level)) if seed == self.seed else self

    def with_level(self, seed: int, level: Level, checkpoint: str) -> "Nemesis":
        if (seed, level.number) != (self.seed, len(self.levels) + 1) or not self.evolving:
            return self
        return replace(self, levels=(*self.levels, level), checkpoint=checkpoint)

    def player(self, level: Level) -> Player:
        """An ancestor goes by its level too."""
        player = replace(Player.of_net(self.net(level)), face=level.face)
        return player if level.number <= self.beaten else replace(player, name=self.name)

    def net(self, level: Level) -> UltimateNet:
        """The level's net, under the name that the player gave."""
        number = f", level {level.number}"
        return replace(level.net, name=self.name[: MAX_NAME_LENGTH - len(number)].strip() + number)

    def level_in(self, match: Match) -> Level | None:
        """The level that has the second seat, or None if that is of another Nemesis."""
        net = match.players[1].net
        origin = net.provenance if net else None
        return next((level for level in self.levels if level.net.provenance == origin), None)

    def unbeaten_level_in(self, match: Match) -> Level | None:
        level = self.level_in(match)
        return level if level and level.number > self.beaten else None


def first_look(seed: int) -> bytes:
    """Level 1's, which is known before its net is."""
    return bytes([seed % 256, 128] * 16)
