"""What the three kinds of walk have in common, and boards that are worth a walk.

walk    one agent's thinking about one unfinished position
step    a moment in it, as a value that settles all that is on show, so that it can be jumped to
"""

from collections.abc import Collection, Iterator
from typing import Protocol, TypeVar

from game.core.phrases import name_squares
from game.noughts.rules import START, Position

S = TypeVar("S")

LESSON_BOARDS = (
    Position("..XXOO.OX"),  # A tree that fits the screen, with all three endings in it.
    Position(".OXX.O.X."),  # Every move that Medium might play loses, and one other draws.
    Position("OXOO.XX.."),  # A whole tree again, and the centre only draws: a fork wins.
    Position("..OXOX..X"),  # Every move wins, but one wins at once.
    Position("..XX.O.OX"),  # Two moves draw, and one sets a better trap.
    Position("XO..X...O"),  # Two forks to find.
    Position("X...O...X"),  # A corner loses, and Medium might play one.
    Position("....X...."),  # Hard needs seven of its rules.
    START,
)
_MOST_NAMED = 4


class Walk(Protocol[S]):
    position: Position

    @property
    def first(self) -> S: ...

    @property
    def moves(self) -> tuple[int, ...]:
        """The squares at which it ends."""
        ...

    def after(self, step: S) -> S | None:
        """The next step, or None after the last."""
        ...

    def sentence(self, step: S) -> str: ...


def every_step(walk: Walk[S]) -> Iterator[S]:
    step: S | None = walk.first
    while step is not None:
        yield step
        step = walk.after(step)


def playing(squares: Collection[int]) -> str:
    """How a walk's last sentence ends.

    >>> playing([4]), playing([0, 8])
    ('plays centre', 'picks top left or bottom right at random')
    """
    if len(squares) > _MOST_NAMED:
        return f"picks one of these {len(squares)} squares at random"
    named = name_squares(squares, "or")
    return f"picks {named} at random" if len(squares) > 1 else f"plays {named}"
