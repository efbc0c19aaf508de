"""A match without a screen: two seats, a game in progress, and a tally of rounds."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import NamedTuple

from game.core.agent import Agent, Choice, draw_move
from game.core.lines import SQUARE_NAMES, Mark
from game.noughts.rules import START, Position
from game.play.nets import AnyNet, net_agent
from game.play.roster import ROSTER, get_agent

HUMAN = "human"
OWN_NET = "own net"


@dataclass(frozen=True)
class Player:
    kind: str  # HUMAN, OWN_NET or a roster id.
    name: str
    agent: Agent | None = None

    @classmethod
    def human(cls, name: str = "You") -> "Player":
        return cls(HUMAN, name)

    @classmethod
    def opponent(cls, kind: str) -> "Player":
        return cls(kind, ROSTER[kind].name, get_agent(kind))

    @classmethod
    def of_net(cls, net: AnyNet) -> "Player":
        return cls(OWN_NET, net.name or "Unnamed net", net_agent(net))

    @property
    def is_human(self) -> bool:
        return self.agent is None


class Move(NamedTuple):
    before: Position
    choice: Choice

    @property
    def square(self) -> int:
        return self.choice.square

    def __str__(self) -> str:
        return f"{self.before.marks + 1}. {self.before.turn} {SQUARE_NAMES[self.square]}"


@dataclass
class Match:
    """A seat, 0 or 1, keeps its player for the whole match; the marks change hands."""

    players: tuple[Player, Player]
    start: Position = START
    x_seat: int = 0
    moves: list[Move] = field(default_factory=list)
    earlier: list[int] = field(default_factory=lambda: [0, 0, 0])  # Wins by seat, then draws.
    assisted: bool = False  # A hint, the coach or undo was used in this game.
    recorded: bool = False  # This game has had its one entry in the ladder's records.

    @property
    def position(self) -> Position:
        return self.moves[-1].before.play(self.moves[-1].square) if self.moves else self.start

    def mark_of(self, seat: int) -> Mark:
        return "X" if seat == self.x_seat else "O"

    def seat_of(self, mark: Mark) -> int:
        return self.x_seat if mark == "X" else 1 - self.x_seat

    def player_of(self, mark: Mark) -> Player:
        return self.players[self.seat_of(mark)]

    @property
    def human_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.is_human]

    @property
    def awaits_human(self) -> bool:
        return not self.position.finished and self.player_of(self.position.turn).is_human

    @property
    def awaits_agent(self) -> bool:
        return not self.position.finished and not self.awaits_human

    @property
    def winning_seat(self) -> int | None:
        winner = self.position.winner
        return self.seat_of(winner) if winner else None

    @property
    def round(self) -> int:
        return sum(self.earlier) + 1

    @property
    def tally(self) -> list[int]:
        """Seat 0's wins, seat 1's wins and the draws, with this game once it is over."""
        tally = list(self.earlier)
        if self.position.finished:
            tally[2 if self.winning_seat is None else self.winning_seat] += 1
        return tally

    def play(self, move: int | Choice) -> None:
        """Every move comes through here, whether a person, an agent or a save made it."""
        choice = move if isinstance(move, Choice) else Choice(move, Fraction(1))
        before = self.position
        before.play(choice.square)  # Raises if the move is illegal.
        self.moves.append(Move(before, choice))

    def play_agent(self, rng: Random) -> None:
        agent = self.player_of(self.position.turn).agent
        assert agent is not None
        self.play(draw_move(agent, self.position, rng))

    @property
    def can_undo(self) -> bool:
        return self._undo_point() is not None

    def undo(self) -> None:
        """Go back to a human's last turn, or by one move between two agents."""
        point = self._undo_point()
        if point is not None:
            self.rewind(point)

    def rewind(self, moves_kept: int) -> None:
        del self.moves[moves_kept:]
        self.assisted = True

    def restart(self) -> None:
        """Begin again with the same marks. A finished game stays in the tally."""
        self.earlier = self.tally
        self.moves = []
        self.assisted = self.recorded = False

    def rematch(self) -> None:
        self.restart()
        self.x_seat = 1 - self.x_seat

    def _undo_point(self) -> int | None:
        points = [
            index
            for index, move in enumerate(self.moves)
            if self.player_of(move.before.turn).is_human or not self.human_seats
        ]
        return points[-1] if points else None
