"""Marks, and the geometry of three by three.

square    0 to 8, row by row
mark      "X" or "O"; X moves first
line      three squares in a row, column or diagonal
"""

from typing import Literal

Mark = Literal["X", "O"]
Line = tuple[int, int, int]

MARKS: tuple[Mark, Mark] = ("X", "O")
FREE = "."
SQUARES = range(9)
CENTRE = 4
CORNERS = (0, 2, 6, 8)
SIDES = (1, 3, 5, 7)
SQUARE_NAMES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
LINE_NAMES: dict[Line, str] = {
    (0, 1, 2): "top row",
    (3, 4, 5): "middle row",
    (6, 7, 8): "bottom row",
    (0, 3, 6): "left column",
    (1, 4, 7): "middle column",
    (2, 5, 8): "right column",
    (0, 4, 8): "falling diagonal",
    (2, 4, 6): "rising diagonal",
}
LINES = tuple(LINE_NAMES)

# The board's eight orientations. Square i of a turned board shows square symmetry[i].
SYMMETRIES = (
    (0, 1, 2, 3, 4, 5, 6, 7, 8),  # as it is
    (6, 3, 0, 7, 4, 1, 8, 5, 2),  # a quarter turn
    (8, 7, 6, 5, 4, 3, 2, 1, 0),  # a half turn
    (2, 5, 8, 1, 4, 7, 0, 3, 6),  # three quarters
    (2, 1, 0, 5, 4, 3, 8, 7, 6),  # mirrored left to right
    (6, 7, 8, 3, 4, 5, 0, 1, 2),  # mirrored top to bottom
    (0, 3, 6, 1, 4, 7, 2, 5, 8),  # mirrored in the falling diagonal
    (8, 5, 2, 7, 4, 1, 6, 3, 0),  # mirrored in the rising diagonal
)


def other(mark: Mark) -> Mark:
    return "O" if mark == "X" else "X"
