"""Forced wins in Ultimate, found by trying every move: a check on the game's own proofs.

It imports nothing from the game, and has its own rules. Each function takes the moves so far, and
`turns` counts the winner's own moves. Its one shortcut is to give up when no three boards in a
line could be won in the turns that are left, even if the other side never moved again.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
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
    # The order only saves time: moves that get nearest, and give no free move, come first.
    tries = [(grid.after(move), move) for move in grid.legal()]
    tries.sort(key=lambda it: (_marks_needed(it[0], grid.mover), it[0].owners[it[1] % 9] != "."))
    return any(_has_won(after, grid.mover, turns - 1) for after, _ in tries)


def _move_wins(grid: Grid, move: int, turns: int) -> bool:
    return _has_won(grid.after(move), grid.mover, turns - 1)


def _has_won(after: Grid, mark: str, turns: int) -> bool:
    """Whether the side that has just moved wins in `turns` more, whatever the reply."""
    if _marks_needed(after, mark) > turns:
        return False
    replies = after.legal()
    if not replies:
        return _owner(after.owners) == mark
    # Likewise, replies that send it where it gains least come first.
    gains = _gains(_marks_by_board(after, mark), after.owners)
    replies.sort(key=lambda reply: gains[reply % 9])
    return all(_can_win(after.after(reply), turns) for reply in replies)


@lru_cache(maxsize=200_000)
def _gains(each: tuple[int, ...], owners: str) -> list[float]:
    """By board, roughly how much being sent there helps a side that needs these marks."""
    return [
        sum(4.0 ** -sum(each[b] for b in row) for row in _ROWS if board in row)
        if owners[board] == "."
        else _TOO_MANY
        for board in range(9)
    ]


def _marks_by_board(grid: Grid, mark: str) -> tuple[int, ...]:
    return tuple(map(_MARKS_TO_TAKE[mark], grid.smalls))


def _marks_needed(grid: Grid, mark: str) -> int:
    return _marks_for_a_row(_marks_by_board(grid, mark))


@lru_cache(maxsize=200_000)
def _marks_for_a_row(each: tuple[int, ...]) -> int:
    return min([each[a] + each[b] + each[c] for a, b, c in _ROWS])


def _marks_to_take(small: str, mark: str) -> int:
    if _owner(small) != ".":
        return 0 if _owner(small) == mark else _TOO_MANY
    rows = ([small[square] for square in row] for row in _ROWS)
    return min((row.count(".") for row in rows if set(row) <= {mark, "."}), default=_TOO_MANY)


_MARKS_TO_TAKE = {mark: cache(partial(_marks_to_take, mark=mark)) for mark in "XO"}


@cache
def _owner(nine: str) -> str:
    for a, b, c in _ROWS:
        if nine[a] == nine[b] == nine[c] and nine[a] in "XO":
            return nine[a]
    return "." if "." in nine else "#"
