"""What a match, a save or an agent needs to know about a position, in either game."""

from typing import Protocol, Self

from game.core.lines import Mark


class State(Protocol):
    """Immutable and hashable. `str` gives the text that the game's `parse` reads back."""

    @property
    def turn(self) -> Mark: ...

    @property
    def moves(self) -> tuple[int, ...]:
        """The legal moves: none once the game is over."""
        ...

    @property
    def winner(self) -> Mark | None: ...

    @property
    def finished(self) -> bool: ...

    @property
    def state(self) -> str:
        """Whose turn it is, or how the game ended, in a few words."""
        ...

    def play(self, move: int, /) -> Self:
        """The position after the side to move plays it, or an IllegalMoveError."""
        ...
