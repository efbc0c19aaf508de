"""Forced wins in Ultimate, found by trying every move: a check on the game's own proofs.

It imports nothing from the game, and has its own rules. Each function takes the moves so far, and
`turns` counts the winner's own moves. Its one shortcut is to give up when no three boards in a
line could be won in the turns that are left, even if the other side never moved again.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

_ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_TOO_MANY = 100


class Grid(NamedTuple):
    smalls: tuple[str, ...] = ("." * 9,) * 9
    owners: str = "." * 9  # X, O, "." for an open board, or "#" for a full one.
    last_square: int | None = None
    mover: str = "X"

    def legal(self) -> list[int]:
        if _owner(self.owners) != ".":
            return []
        boards = [board for board in range(9) if self.owners[board] == "."]
        if self.last_square in boards:
            boards = [board for board in boards if board == self.last_square]
        return [
            9 * b + square for b in boards for square in range(9) if self.smalls[b][square] == "."
        ]

    def after(self, move: int) -> "Grid":
        board, square = divmod(move, 9)
        small = self.smalls[board][:square] + self.mover + self.smalls[board][square + 1 :]
        return Grid(
            (*self.smalls[:board], small, *self.smalls[board + 1 :]),
            self.owners[:board] + _owner(small) + self.owners[board + 1 :],
            square,
            "O" if self.mover == "X" else "X",
        )


def grid_after(history: Sequence[int]) -> Grid:
    grid = Grid()
    for move in history:
        if move not in grid.legal():
            raise ValueError(f"{move} is illegal")
        grid = grid.after(move)
    return grid


def can_win(history: Sequence[int], turns: int) -> bool:
    """Whether the side to move can force a win in `turns`."""
    return _can_win(grid_after(history), turns)


def move_wins(history: Sequence[int], move: int, turns: int) -> bool:
    """Whether this move forces a win in `turns`, itself included."""
    grid_after([*history, move])
    return _move_wins(grid_after(history), move, turns)


def moves_that_win(history: Sequence[int], turns: int) -> list[int]:
    grid = grid_after(history)
    return [move for move in grid.legal() if _move_wins(grid, move, turns)]


@lru_cache(maxsize=200_000)
def _can_win(grid: Grid, turns: int) -> bool:
    if _marks_needed(grid, grid.mover) > turns:
        return False
    return any(_move_wins(grid, move, turns) for move in grid.legal())


def _move_wins(grid: Grid, move: int, turns: int) -> bool:
    after = grid.after(move)
    if _marks_needed(after, grid.mover) > turns - 1:
        return False
    replies = after.legal()
    if not replies:
        return _owner(after.owners) == grid.mover
    # A reply that leaves a free move is seldom the one that saves the game, so those come last.
    replies.sort(key=lambda reply: after.owners[reply % 9] != ".")
    return all(_can_win(after.after(reply), turns - 1) for reply in replies)


def _marks_needed(grid: Grid, mark: str) -> int:
    each = [_marks_to_take(small, mark) for small in grid.smalls]
    return min([each[a] + each[b] + each[c] for a, b, c in _ROWS])


@cache
def _marks_to_take(small: str, mark: str) -> int:
    if _owner(small) != ".":
        return 0 if _owner(small) == mark else _TOO_MANY
    rows = ([small[square] for square in row] for row in _ROWS)
    return min((row.count(".") for row in rows if set(row) <= {mark, "."}), default=_TOO_MANY)


@cache
def _owner(nine: str) -> str:
    for a, b, c in _ROWS:
        if nine[a] == nine[b] == nine[c] and nine[a] in "XO":
            return nine[a]
    return "." if "." in nine else "#"
