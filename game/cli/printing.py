"""Boards and tables for a terminal."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TextIO

from game.core.lines import FREE, SQUARES
from game.noughts.rules import Position
from game.ultimate.rules import UltimatePosition, name_move


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def say(*lines: str, end: str = "\n") -> None:
    """Print a notice on standard error, or drop it if that has been closed."""
    try:
        print(*lines, sep="\n", end=end, file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Send a stream that has failed nowhere, so that it does not fail again as Python exits."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


class ProgressLine:
    """A line that is rewritten in place, ten times a second, on a terminal only. It cannot fail."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self._due = 0.0
        self._width = 0

    def show(self, wording: Callable[[], str]) -> None:
        if self.live and time.monotonic() >= self._due:
            line = wording()[: shutil.get_terminal_size().columns - 1]
            say(f"\r{line.ljust(self._width)}", end="")
            self._due, self._width = time.monotonic() + 0.1, len(line)

    def clear(self) -> None:
        if self._width:
            say(f"\r{' ' * self._width}\r", end="")
            self._width = 0


def draw_board(position: Position, notes: Mapping[int, str]) -> str:
    """The board, with a note in place of some of its free squares."""
    cells = [
        notes.get(square, mark.replace(FREE, " ")) for square, mark in enumerate(position.cells)
    ]
    width = max(map(len, cells)) + 2
    rows = ["|".join(cell.center(width) for cell in cells[row : row + 3]) for row in (0, 3, 6)]
    return f"\n{'+'.join(['-' * width] * 3)}\n".join(row.rstrip() for row in rows)


def draw_ultimate(position: UltimatePosition, notes: Mapping[int, str]) -> str:
    """The nine boards, with the number of each move that has a note, and then the notes."""
    cells = [str(move) if move in notes else mark for move, mark in enumerate(position.cells)]

    def row(band: int, line: int) -> str:
        starts = (9 * board + 3 * line for board in SQUARES[3 * band : 3 * band + 3])
        return " |".join("".join(c.rjust(3) for c in cells[start : start + 3]) for start in starts)

    bands = ("\n".join(row(band, line) for line in range(3)) for band in range(3))
    grid = f"\n{'+'.join(['-' * 10] * 3)}\n".join(bands)
    listed = (f"{move:3}  {note:>5}  {name_move(move)}" for move, note in notes.items())
    return "\n".join([grid, "", *listed]).rstrip()


def table(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells as text, with the first column aligned left and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    )
