"""The row of seven tiles under a puzzle: the days of the week, or the levels."""

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ultimate.puzzles import LEVELS


def draw_steps(
    canvas: Canvas, box: Box, heading: str, aside: str, note: str, current: int
) -> list[Box]:
    """Draw the words and the empty tiles, with tile `current` lit. Returns the tiles."""
    canvas.text(heading, box.band(0, 32), theme.HEADING)
    canvas.text(aside, box.band(0, 32), theme.BODY, theme.QUIET, "right")
    canvas.text(note, box.band(-24, 24), theme.BODY, theme.QUIET)
    tiles = box.band(46, 48).grid(len(LEVELS), gap=8)
    for index, tile in enumerate(tiles):
        lit = index == current
        canvas.panel(tile, theme.GROUND, theme.ACCENT if lit else theme.EDGE, 10, 2.5 if lit else 1)
    return tiles
