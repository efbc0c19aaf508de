"""The panel under a puzzle, with its strip of seven tiles: the last days, or the levels."""

from game.ui.kit import Box, Canvas, Colour, theme

PANEL = Box(744, 590, 512, 182)
INSIDE = PANEL.inset(28, 18)
TILES = INSIDE.row(42, 66).grid(7, gap=6)


def draw_strip_words(canvas: Canvas, heading: str, aside: str, note: str) -> None:
    canvas.text(heading, INSIDE.row(0, 32), theme.HEADING)
    canvas.text(aside, INSIDE.row(0, 32), theme.BODY, theme.QUIET, "right")
    canvas.text(note, INSIDE.row(-26, 24), theme.BODY, theme.QUIET)


def draw_tile(canvas: Canvas, tile: Box, lit: bool, fill: Colour = theme.GROUND) -> None:
    canvas.panel(tile, fill, theme.ACCENT if lit else theme.EDGE, 10, 2.5 if lit else 1)
