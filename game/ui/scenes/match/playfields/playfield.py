"""What the table and the match need from a game's board."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from game.noughts.coach.reasons import Explanation
from game.play.match import Match, Move
from game.ui.kit import Action, Box, Canvas, Point, Widget, theme
from game.ui.scenes.scene import Host
from game.ui.views.boards import AnyBoardView

WithHelp = Callable[[str, Action], None]  # Given a help's name, it asks first if that would cost.


class Layout(NamedTuple):
    board: Box
    cards: tuple[Box, Box]
    status: Box
    buttons: Box  # Under the board.

    @property
    def button_places(self) -> list[Box]:
        """Three under the board, and one under the second card. An action keeps its place."""
        card, row = self.cards[1], self.buttons
        return [*row.grid(3, gap=12), Box(card.x, row.y, card.width, row.height)]

    def note(self, seat: int) -> Box:
        """Where a card shows an agent's reason, or a person's goal."""
        return self.cards[seat].inset(16).row(-186, 186)


class Status(NamedTuple):
    text: str
    colour: theme.Colour


class Overlay(NamedTuple):
    """What to show on the board, besides the marks."""

    why: Explanation | None = None  # For the last move.
    hinted: tuple[int, ...] = ()
    pointed: int | None = None
    by_keyboard: bool = False


class Playfield(ABC):
    layout: Layout
    board: AnyBoardView
    first_move: int  # Where the keyboard's focus starts.
    coaching = False  # Whether it is showing what only help could tell.

    def __init__(self, host: Host, match: Match) -> None:
        self.host, self.match = host, match

    @abstractmethod
    def follow(self, animate: bool) -> None:
        """Catch up with a change to the match."""

    @abstractmethod
    def aids(self, box: Box, with_help: WithHelp) -> list[Widget]:
        """The game's own kind of help."""

    @abstractmethod
    def move_for_key(self, key: int) -> int | None: ...

    @abstractmethod
    def winning_spots(self) -> list[Point]: ...

    @abstractmethod
    def draw(self, canvas: Canvas, overlay: Overlay, status: Status) -> None:
        """The board, the status, and whatever the game adds to the cards."""

    @abstractmethod
    def refuse(self, move: int) -> None:
        """A person has tried a move that is not allowed."""

    def sound_of(self, move: Move) -> str:
        return move.before.turn

    def focus_after(self, move: int) -> int:
        """Where the keyboard's focus should be now, given the square that it is on."""
        return move

    def take_back_key(self) -> bool:
        """Forget a move that is half typed. Returns whether there was one."""
        return False

    @property
    def reading_seconds(self) -> float:
        """How long an agent should leave the board as it is, for a person to read it."""
        return 0
