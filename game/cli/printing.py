"""Boards and tables for a terminal."""

import json
import sys
from collections.abc import Mapping, Sequence

from game.core.lines import FREE
from game.noughts.rules import Position


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def say(*lines: str) -> None:
    """A notice, kept off standard output."""
    print(*lines, sep="\n", file=sys.stderr, flush=True)


def draw_board(position: Position, notes: Mapping[int, str]) -> str:
    """The board, with a note in place of some of its free squares."""
    cells = [
        notes.get(square, mark.replace(FREE, " ")) for square, mark in enumerate(position.cells)
    ]
    width = max(map(len, cells)) + 2
    rows = ["|".join(cell.center(width) for cell in cells[row : row + 3]) for row in (0, 3, 6)]
    return f"\n{'+'.join(['-' * width] * 3)}\n".join(row.rstrip() for row in rows)


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    )
