"""The rules of tic-tac-toe.

fork      a free square on two lines that each hold one of a side's marks and none of the other's
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING

from game.core.agent import whole_square
from game.core.errors import IllegalMoveError, ImpossibleBoardError, wrong_kind
from game.core.lines import FREE, LINES, MARKS, SQUARES, SYMMETRIES, Line, Mark, other
from game.noughts.spelling import read_cells


@dataclass(frozen=True)
class Position:
    """A board that a game can reach: immutable and hashable.

    >>> Position.parse("x--/-o-/---").play(8)
    Position(cells='X...O...X')
    """

    cells: str = FREE * 9

    if TYPE_CHECKING:
        # A search reads these millions of times, so they are plain attributes, not properties.
        # They follow from `cells`, so they are hidden from the dataclass and its `asdict`.
        marks: int = field(init=False)  # How many are on the board.
        turn: Mark = field(init=False)
        winning_lines: tuple[Line, ...] = field(init=False)
        winner: Mark | None = field(init=False)
        moves: tuple[int, ...] = field(init=False)  # The legal moves: none once the game is over.
        finished: bool = field(init=False)
        _after: dict[int, "Position"] = field(init=False)  # By each move that has been played.

    def __post_init__(self) -> None:
        cells, keep = self.cells, partial(object.__setattr__, self)
        if type(cells) is not str or len(cells) != 9 or cells.strip("XO."):
            keep("cells", cells := read_cells(_as_text(cells)))
        lines = tuple((a, b, c) for a, b, c in LINES if FREE != cells[a] == cells[b] == cells[c])
        keep("marks", 9 - cells.count(FREE))
        keep("turn", MARKS[self.marks % 2])
        keep("winning_lines", lines)
        keep("winner", other(self.turn) if lines else None)
        keep("moves", () if lines else tuple(i for i in SQUARES if cells[i] == FREE))
        keep("finished", not self.moves)
        keep("_after", {})
        problem = self._impossibility()
        if problem:
            raise ImpossibleBoardError(f"{self.cells} is impossible: {problem}")

    def __str__(self) -> str:
        return self.cells

    def __getstate__(self) -> dict[str, object]:
        """A pickle or a deep copy leaves out the positions that follow."""
        return {**vars(self), "_after": {}}

    @classmethod
    def parse(cls, text: object) -> "Position":
        """Read a board in any spelling that `read_cells` knows, or from a list or an array."""
        return text if isinstance(text, cls) else cls(_as_text(text))

    @property
    def state(self) -> str:
        if self.winner:
            return f"{self.winner} has won"
        return "A draw" if self.finished else f"{self.turn} to move"

    def play(self, square: int) -> "Position":
        """The position after the side to move takes `square`."""
        if type(square) is not int:
            square = whole_square(square)
        if square not in self._after:
            if square not in self.moves:
                cause = "the game is over" if self.finished else "it is not a free square"
                raise IllegalMoveError(f"cannot play {square} on {self.cells}: {cause}")
            cells = self.cells
            self._after[square] = _shared(cells[:square] + self.turn + cells[square + 1 :])
        return self._after[square]

    def open_lines(self, mark: Mark, held: int, through: int) -> tuple[Line, ...]:
        """The lines through a square with exactly `held` of this side's marks, the rest free."""
        wanted = sorted(mark * held + FREE * (3 - held))
        return tuple(
            line
            for line in LINES
            if through in line and sorted(self.cells[square] for square in line) == wanted
        )

    def winning_squares(self, mark: Mark) -> tuple[int, ...]:
        mark = _as_mark(mark)
        return tuple(square for square in self.moves if self.open_lines(mark, 2, square))

    def fork_squares(self, mark: Mark) -> tuple[int, ...]:
        mark = _as_mark(mark)
        return tuple(square for square in self.moves if len(self.open_lines(mark, 1, square)) > 1)

    def canonical(self) -> "Position":
        """This board turned or mirrored into a standard form, which all eight ways share."""
        return _canonical(self.cells)

    def _impossibility(self) -> str | None:
        crosses, noughts = self.cells.count("X"), self.cells.count("O")
        if noughts > crosses:
            return f"X moves first, so O cannot have more marks (X has {crosses}, O has {noughts})"
        if crosses > noughts + 1:
            return f"turns alternate, so X is at most one ahead (X has {crosses}, O has {noughts})"
        winners = {self.cells[line[0]] for line in self.winning_lines}
        if len(winners) == 2:
            return "both sides have three in a row"
        if self.turn in winners:
            return f"{other(self.turn)} has moved after {self.turn} already won"
        return None


def _as_text(board: object) -> str:
    if isinstance(board, str | Position):
        return str(board)
    if isinstance(board, list | tuple) or hasattr(board, "tolist"):
        with suppress(AttributeError, TypeError, ValueError, RecursionError):
            return json.dumps(board, ensure_ascii=False, default=lambda array: array.tolist())
    raise wrong_kind("a board", 'text such as "X...O...X", or a list of squares', board)


def _as_mark(mark: object) -> Mark:
    if not isinstance(mark, str) or mark not in ("X", "x", "O", "o", "0"):
        raise wrong_kind("a mark", '"X" or "O"', mark)
    return "X" if mark in ("X", "x") else "O"


START = Position()


@cache
def _shared(cells: str) -> Position:
    """The Position with these cells. It is cached, so its attributes are worked out once."""
    return Position(cells)


@cache
def _canonical(cells: str) -> Position:
    return _shared(min("".join(cells[i] for i in order) for order in SYMMETRIES))


def folding(folded: bool) -> Callable[[Position], Position]:
    """If `folded`, a function that gives all eight orientations the same position."""
    return Position.canonical if folded else (lambda position: position)


def walk() -> Iterator[Position]:
    """Every reachable position once, endings first: each comes after all that it can lead to."""
    seen: set[Position] = set()

    def visit(position: Position) -> Iterator[Position]:
        seen.add(position)
        for square in position.moves:
            if (after := position.play(square)) not in seen:
                yield from visit(after)
        yield position

    return visit(START)


@cache
def all_positions() -> tuple[Position, ...]:
    """The 5,478 reachable positions, emptiest first."""
    return tuple(sorted(walk(), key=lambda position: (position.marks, position.cells)))
