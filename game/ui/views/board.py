"""A board on the screen, with marks that draw themselves and a line that sweeps through a win."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

from game.core.lines import FREE, MARKS, SQUARES, Line, Mark
from game.core.phrases import format_score
from game.noughts.coach.reasons import Explanation
from game.noughts.rules import START, Position
from game.ui.kit import Box, Canvas, Colour, Point, Widget, between, blend, draw_mark, theme

STROKE_SECONDS = 0.22
SWEEP_SECONDS = 0.3

# The number pad is laid out like the board, with 7 at the top left. The digit row follows it.
KEY_DIGITS = "789456123"
SQUARE_KEYS = {
    getattr(pygame, f"{prefix}{digit}"): square
    for square, digit in enumerate(KEY_DIGITS)
    for prefix in ("K_", "K_KP")
}


def draw_winning_line(
    canvas: Canvas, ends: tuple[Point, Point], mark: Mark, swept: float, thick: float
) -> None:
    """A line that is `swept` of its way through both ends, and a little beyond them."""
    start, end = between(*ends, -0.17), between(*ends, -0.17 + 1.34 * swept)
    halo = blend(theme.GROUND, theme.MARK_COLOURS[mark], 0.6)
    for width, shade in ((2.4, halo), (1.2, theme.TEXT)):
        canvas.line([start, end], shade, thick * width)
        canvas.dot(start, thick * width / 2, shade)
        canvas.dot(end, thick * width / 2, shade)


def draw_links(canvas: Canvas, boxes: list[Box], colour: Colour) -> None:
    """A line through three boxes that stops short of each one's middle."""
    for first, second in (boxes[:2], boxes[1:]):
        ends = first.centre, second.centre
        canvas.line([between(*ends, 0.33), between(*ends, 0.67)], colour, 4)


def move_widgets(group: str, boxes: Iterable[Box], click: Callable[[int], object]) -> list[Widget]:
    """A widget for each move's box. `click` is given the move."""
    return [
        Widget(f"{group} {move}", box, partial(click, move), group=group, index=move, instant=True)
        for move, box in enumerate(boxes)
    ]


class BoardView:
    def __init__(self, box: Box, name: str = "square", ground: Colour = theme.GROUND) -> None:
        self.box, self.name = box, name
        self.squares = box.grid(3, 3)
        self.cells = START.cells
        self._ground = ground
        self._lines: tuple[Line, ...] = ()
        self._ages = [0.0] * 9
        self._age = STROKE_SECONDS + SWEEP_SECONDS  # Since the last change.

    def show(self, board: Position | str, animate: bool = True) -> None:
        """Show a position, or nine cells that need not be a possible one."""
        cells, start = str(board), 0 if animate else STROKE_SECONDS + SWEEP_SECONDS
        for square in SQUARES:
            if cells[square] != self.cells[square]:
                self._ages[square] = self._age = start
        self.cells = cells
        self._lines = board.winning_lines if isinstance(board, Position) else ()

    def update(self, dt: float) -> bool:
        """Whether it is still moving."""
        moving = self._age < STROKE_SECONDS + SWEEP_SECONDS
        self._age += dt
        self._ages = [age + dt for age in self._ages]
        return moving

    def widgets(self, click: Callable[[int], object]) -> list[Widget]:
        return move_widgets(self.name, (box.inset(4) for box in self.squares), click)

    def draw(self, canvas: Canvas) -> None:
        box, thick = self.box, max(2, self.box.width / 70)
        for third in (1 / 3, 2 / 3):
            canvas.bar(Box.around(box.at(third, 0.5), thick, box.height * 0.97), theme.EDGE)
            canvas.bar(Box.around(box.at(0.5, third), box.width * 0.97, thick), theme.EDGE)
        winners = {square for line in self._lines for square in line}
        swept = theme.ease((self._age - STROKE_SECONDS) / SWEEP_SECONDS)
        for square in SQUARES:
            for mark in MARKS:
                if self.cells[square] == mark:
                    faded = 0.4 if winners and swept and square not in winners else 1
                    drawn = self._ages[square] / STROKE_SECONDS
                    draw_mark(
                        canvas, mark, self.squares[square], drawn, faded, glow=box.width > 150
                    )
        for first, _, last in self._lines if swept else ():
            ends = self.squares[first].centre, self.squares[last].centre
            draw_winning_line(canvas, ends, MARKS[self.cells[first] == "O"], swept, thick)

    def ghost(self, canvas: Canvas, square: int, mark: Mark, opacity: float = 0.3) -> None:
        draw_mark(canvas, mark, self.squares[square], opacity=opacity, glow=False)

    def tint(
        self, canvas: Canvas, squares: Iterable[int], colour: Colour, ring: bool = False
    ) -> None:
        """Shade these squares. Call it before `draw`, so that it lies under the marks."""
        for square in squares:
            box = self.squares[square]
            fill, edge = (
                blend(theme.PANEL, colour, 0.09),
                blend(self._ground, colour, 1 if ring else 0.4),
            )
            canvas.panel(box.inset(box.width * 0.06), fill, edge, box.width * 0.1, line=2)

    def note(
        self, canvas: Canvas, square: int, text: str, colour: Colour, low: bool = False
    ) -> None:
        box = self.squares[square]
        place = Box.around(box.at(0.5, 0.86 if low else 0.5), box.width - 4, 20)
        canvas.text(
            text,
            place,
            theme.ACTION if box.width > 100 and not low else theme.LABEL,
            colour,
            "centre",
        )

    def highlight(self, canvas: Canvas, why: Explanation, word: str) -> None:
        """Join a reason's lines, and put the word on its squares. Lit ones would look playable."""
        for line in why.lines:
            draw_links(canvas, [self.squares[square] for square in line], theme.ACCENT)
        for square in why.squares:
            if self.cells[square] == FREE:
                self.note(canvas, square, word, theme.QUIET, low=True)

    def scores(self, canvas: Canvas, why: Explanation) -> None:
        for square, score in why.scores:
            colour = theme.ACCENT if square in why.squares else theme.QUIET
            self.note(canvas, square, format_score(score), colour, low=self.cells[square] != FREE)
