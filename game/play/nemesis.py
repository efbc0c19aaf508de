"""A player's Nemesis: the levels that they have met, and how many they have beaten.

Evolving a level is `lab.nemesis`'s job. See docs/nemesis.md.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum
from functools import reduce
from typing import NamedTuple

from game.core.results import Result
from game.core.text import MAX_NAME_LENGTH
from game.play.match import Match
from game.play.players import Player
from game.play.stakes import GAMES_REMEMBERED
from game.ultimate.agents import MASTER_NODES, SearchAgent
from game.ultimate.net import UltimateNet
from game.ultimate.rules import START, UltimatePosition

NAME = "Nemesis"
CREATURE_FACE = "creature:"  # Followed by a level's look in hexadecimal, number and budget.
# Positions a move, for the levels that search.
BUDGETS = (30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 350_000, 1_200_000, MASTER_NODES)
SPARRING_GAMES = 120  # Behind each share that a level carries.

Moves = tuple[int, ...]  # From the empty board.


class Lesson(NamedTuple):
    """A mistake from the game that the level before lost, which this level does not make there."""

    board: Moves  # Before the mistake.
    played: int
    now: int  # This level's likeliest move there. None of its choices has the cause.
    cause: str  # One of the exam's habits. A save of version 2 can hold any cause of a review.
    rates: tuple[float, float] | None = None  # On the exam: the level before's, and this one's.

    @property
    def position(self) -> UltimatePosition:
        return position_after(self.board)


class NoLesson(Enum):
    """Why a level has no lesson. The values are saved."""

    NO_GAME = "no-game"  # It is level 1, or the game that beat the level before is not known.
    NO_MISTAKE = "no-mistake"  # The level before showed no habit that it has.
    NOT_MENDED = "not-mended"  # Breeding did not both mend the mistake and weaken the habit.
    SEARCHES = "searches"  # It evolved by games alone.


class Score(NamedTuple):
    """The player's results in games that counted: with no help, against an unbeaten level."""

    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, eq=False)
class Level:
    """The shares are of the points. A level that searches has none, as its games are too slow."""

    number: int  # From 1.
    generation: int
    net: UltimateNet
    look: bytes  # A hue and a shade for each patch of its creature.
    strength: float = 0.0  # Its share against the panel by which levels are spaced.
    shares: dict[str, float] = field(default_factory=dict)  # By opponent's id, and "last" level.
    lesson: Lesson | NoLesson = NoLesson.NO_GAME

    @property
    def nodes(self) -> int:
        return self.net.nodes or 0

    @property
    def is_last(self) -> bool:
        return self.nodes >= BUDGETS[-1]

    @property
    def face(self) -> str:
        return f"{CREATURE_FACE}{self.look.hex()}:{self.number}:{self.nodes}"

    def choices(self, position: UltimatePosition) -> list[int]:
        """The moves that it plays there, with even chances. Its favourite is first."""
        return [choice.square for choice in SearchAgent(self.net, self.nodes).choices(position)]


@dataclass(frozen=True)
class Nemesis:
    """Each change names what it is about, and making it twice is the same as making it once.

    So a game that is finished again after a kill cannot count twice.
    """

    seed: int
    name: str = NAME
    levels: tuple[Level, ...] = ()  # Those that have stepped forward.
    beaten: int = 0
    person_is_x: bool = True  # In the next game.
    lost_games: Mapping[int, Moves] = field(default_factory=dict)  # By the level that lost.
    draws: int = 0
    losses: int = 0  # The player's.
    counted: tuple[str, ...] = ()  # The ids of the latest of those draws and losses.
    last_played: date | None = None  # When a game against it last ended.

    @property
    def score(self) -> Score:
        return Score(len(self.lost_games), self.draws, self.losses)

    @property
    def conquered(self) -> bool:
        return bool(self.levels) and self.levels[-1].is_last and self.beaten >= len(self.levels)

    @property
    def evolving(self) -> bool:
        """Whether a level is due, which has not stepped forward yet."""
        return self.beaten >= len(self.levels) and not self.conquered

    def with_win(self, seed: int, level: int, game: Moves = ()) -> "Nemesis":
        """The first game to beat a level is the one that is kept."""
        if seed != self.seed:
            return self
        games = {level: game, **self.lost_games} if game else self.lost_games
        return replace(self, beaten=max(self.beaten, level), lost_games=games)

    def with_draw_or_loss(self, seed: int, game_id: str, result: Result | None) -> "Nemesis":
        if seed != self.seed or game_id in self.counted:
            return self
        return replace(
            self,
            draws=self.draws + (result == Result.DRAW),
            losses=self.losses + (result == Result.LOSS),
            counted=(*self.counted, game_id)[-GAMES_REMEMBERED:],
        )

    def with_level(self, seed: int, level: Level) -> "Nemesis":
        if (seed, level.number) != (self.seed, len(self.levels) + 1) or not self.evolving:
            return self
        return replace(self, levels=(*self.levels, level))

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


def position_after(moves: Moves) -> UltimatePosition:
    return reduce(UltimatePosition.play, moves, START)


def first_look(seed: int) -> bytes:
    """Level 1's, which is known before its net is."""
    return bytes([seed % 256, 128] * 16)
