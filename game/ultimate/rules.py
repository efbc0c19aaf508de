"""The rules of Ultimate tic-tac-toe.

board     one of the nine small boards, 0 to 8, row by row
move      9 × board + square, 0 to 80
closed    a board that is won or full; a player sent there may play in any open board
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from numbers import Integral
from typing import Any

from game.core.errors import IllegalMoveError, NoughtsError, wrong_kind
from game.core.lines import FREE, LINES, MARKS, SQUARE_NAMES, SQUARES, Line, Mark, other
from game.ultimate.spelling import other_notation, read_moves

MOVES = range(81)
DRAWN = "-"


@dataclass(frozen=True)
class UltimatePosition:
    """A game so far: immutable and hashable.

    `history` is the moves so far, and is what `==` and `hash` compare. `cells` is indexed by move.
    `boards` has `X`, `O`, `.` for open and `-` for drawn. `target` is the board to play in: None
    on a free move, and after the end.

    >>> position = UltimatePosition.parse("40, 36").play(8)
    >>> str(position), position.turn, position.target
    ('40 36 8', 'O', 8)
    """

    history: tuple[int, ...] = ()
    cells: str = field(default=FREE * 81, init=False, repr=False, compare=False)
    boards: str = field(default=FREE * 9, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        moves: object = self.history
        if isinstance(moves, str):
            moves = self.parse(moves).history
        if isinstance(moves, bytes) or not isinstance(moves, Iterable):
            raise wrong_kind("an Ultimate position", "the moves so far", moves)
        object.__setattr__(self, "history", ())
        position = self
        for number, move in enumerate(moves, 1):
            if cause := why_not(position, move):
                raise IllegalMoveError(f"move {number} of the list, {move!r}, is illegal: {cause}")
            position = position.play(move)
        vars(self).update(vars(position))

    def __str__(self) -> str:
        return " ".join(map(str, self.history)) or "start"

    @classmethod
    def parse(cls, text: Any) -> "UltimatePosition":
        """Read the moves so far, as `40 38`, `40,38` or `x40o38`, or the word `start`."""
        if not isinstance(text, str):
            return text if isinstance(text, cls) else cls(text)
        try:
            moves: Any = read_moves(text)  # One at a time, so the first fault is the one named.
            return cls(moves)
        except NoughtsError as error:
            if advice := other_notation(text):
                raise type(error)(f"{error}. {advice}") from None
            raise

    @property
    def marks(self) -> int:
        """How many marks are on the board."""
        return len(self.history)

    @property
    def key(self) -> tuple[str, int | None]:
        """The cells and the target: the same for a position however it was reached."""
        return self.cells, self.target

    @property
    def turn(self) -> Mark:
        return MARKS[len(self.history) % 2]

    @property
    def winning_lines(self) -> tuple[Line, ...]:
        """The lines of three won boards."""
        return lines_in(self.boards)

    @property
    def winner(self) -> Mark | None:
        return other(self.turn) if self.winning_lines else None

    @property
    def finished(self) -> bool:
        return not self.moves

    @property
    def target(self) -> int | None:
        if not self.history or self.finished:
            return None
        sent_to = self.history[-1] % 9
        return sent_to if self.boards[sent_to] == FREE else None

    @property
    def playable_boards(self) -> tuple[int, ...]:
        """The target, or every open board on a free move: none once the game is over."""
        target = self.target
        return _open_boards(self.boards) if target is None else (target,)

    @cached_property
    def moves(self) -> tuple[int, ...]:
        """The legal moves: none once the game is over."""
        return _legal_moves(self.cells, self.boards, self.history[-1] % 9 if self.history else None)

    @property
    def state(self) -> str:
        if self.winner:
            return f"{self.winner} has won"
        return "A draw" if self.finished else f"{self.turn} to move"

    def small_board(self, board: int) -> str:
        """That board's nine cells, row by row, as `X`, `O` and `.`."""
        return self.cells[9 * board : 9 * board + 9]

    def play(self, move: int) -> "UltimatePosition":
        """The position after the side to move plays it."""
        # Bots call this millions of times, so it copies by hand and looks the rest up.
        if type(move) is not int or move not in self.moves:
            if cause := why_not(self, move):
                raise IllegalMoveError(f"cannot play {move!r}: {cause}")
            move = int(move)
        history, cells, boards, board = self.history, self.cells, self.boards, move // 9
        cells = f"{cells[:move]}{MARKS[len(history) % 2]}{cells[move + 1 :]}"
        if (status := _status(cells[9 * board : 9 * board + 9])) != FREE:
            boards = f"{boards[:board]}{status}{boards[board + 1 :]}"
        after = object.__new__(type(self))
        members = after.__dict__
        members.update(self.__dict__)
        members["history"], members["cells"], members["boards"] = (*history, move), cells, boards
        members["moves"] = _legal_moves(cells, boards, move % 9)
        return after


def why_not(position: UltimatePosition, move: int) -> str | None:
    """Why a move is not allowed, in a player's words, or None if it is.

    >>> why_not(UltimatePosition.parse("40"), 0)
    'O was sent to the centre board'
    """
    if position.finished:
        return "the game is over"
    if not isinstance(move, Integral) or move not in MOVES:
        return "moves go from 0 to 80"
    board = int(move) // 9
    status, target = position.boards[board], position.target
    if status == DRAWN:
        return f"the {SQUARE_NAMES[board]} board is full"
    if status != FREE:
        return f"{status} has already won the {SQUARE_NAMES[board]} board"
    if target not in (None, board):
        return f"{position.turn} was sent to the {SQUARE_NAMES[position.history[-1] % 9]} board"
    if position.cells[int(move)] != FREE:
        return "that square is taken"
    return None


def name_move(move: int) -> str:
    """
    >>> name_move(36)
    'top left of the centre board'
    """
    board, square = divmod(move, 9)
    return f"{SQUARE_NAMES[square]} of the {SQUARE_NAMES[board]} board"


@cache
def lines_in(nine: str) -> tuple[Line, ...]:
    """The lines that one side holds, among a small board's cells or the big board's boards."""
    return tuple((a, b, c) for a, b, c in LINES if nine[a] == nine[b] == nine[c] in MARKS)


def _legal_moves(cells: str, boards: str, sent_to: int | None) -> tuple[int, ...]:
    """In order. `sent_to` is the last move's square, or None before the first move."""
    playable = _open_boards(boards)
    if sent_to in playable:
        return _free_moves(cells[9 * sent_to : 9 * sent_to + 9])[sent_to]
    moves: tuple[int, ...] = ()
    for board in playable:
        moves += _free_moves(cells[9 * board : 9 * board + 9])[board]
    return moves


@cache
def _status(small: str) -> str:
    """What `boards` shows for a small board with these cells."""
    if lines := lines_in(small):
        return small[lines[0][0]]
    return FREE if FREE in small else DRAWN


@cache
def _open_boards(boards: str) -> tuple[int, ...]:
    """The boards that are still open: an empty tuple once the game is won."""
    return () if lines_in(boards) else tuple(board for board in SQUARES if boards[board] == FREE)


@cache
def _free_moves(small: str) -> tuple[tuple[int, ...], ...]:
    """By board: the moves onto its free squares, if it has these cells."""
    return _moves_onto(tuple(square for square in SQUARES if small[square] == FREE))


@cache
def _moves_onto(squares: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(9 * board + square for square in squares) for board in SQUARES)


START = UltimatePosition()
