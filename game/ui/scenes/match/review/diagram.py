"""A verdict, drawn over either game's board."""

from game.core.lines import Mark
from game.core.verdicts import Verdict
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.marks import draw_mark
from game.ui.views.boards import AnyBoardView
from game.ui.views.ultimate_board import draw_pill


def draw_ring(canvas: Canvas, square: Box, colour: theme.Colour, filled: bool = False) -> None:
    fill = theme.blend(theme.PANEL, colour, 0.2) if filled else None
    canvas.panel(square.inset(square.width / 24), fill, colour, square.width / 8, line=3)


def draw_mistake(canvas: Canvas, board: AnyBoardView, verdict: Verdict) -> None:
    """For a board that shows the position before the move."""
    squares = board.squares
    for first, _, last in verdict.threat:
        canvas.line([squares[first].centre, squares[last].centre], theme.BAD, 3)
    _draw_option(canvas, squares[verdict.move], verdict.mover, theme.BAD, 1)
    for move in verdict.better:
        _draw_option(canvas, squares[move], verdict.mover, theme.GOOD, 0.55)
    for move in verdict.better:
        draw_pill(canvas, squares[move].at(0.5, 0.1), "better", theme.GOOD)
    draw_pill(canvas, squares[verdict.move].at(0.5, 0.1), "played", theme.BAD)


def _draw_option(
    canvas: Canvas, square: Box, mark: Mark, colour: theme.Colour, opacity: float
) -> None:
    draw_ring(canvas, square, colour, filled=True)
    draw_mark(canvas, mark, square, opacity=opacity, glow=False)
