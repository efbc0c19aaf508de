"""Ultimate's nine boards, at any size from about 150 px up."""

import math
from collections.abc import Callable, Collection

from game.core.lines import FREE, MARKS, SQUARES, Mark, other
from game.ui.kit import Box, Canvas, Colour, Pen, Point, Widget, between, blend, draw_mark, theme
from game.ui.views.board import STROKE_SECONDS, SWEEP_SECONDS, draw_winning_line, move_widgets
from game.ultimate.rules import DRAWN, MOVES, START, UltimatePosition

_CLAIM_SECONDS = 0.3  # For a won board's large mark, which follows the small one.
_SETTLED = STROKE_SECONDS + _CLAIM_SECONDS + SWEEP_SECONDS
_DETAILED_WIDTH = 300  # Any smaller, and glows and dots are only noise.
_MARK_OF: dict[str, Mark] = {mark: mark for mark in MARKS}


class UltimateBoardView:
    def __init__(self, box: Box) -> None:
        self.box = box
        self.boards = box.grid(3, 3, gap=box.width / 50)
        self._grids = [board.inset(board.width / 20) for board in self.boards]
        self.squares = [square for grid in self._grids for square in grid.grid(3, 3)]
        self.position = START
        self._before = START  # What differs from this is drawing itself.
        self._age = _SETTLED
        self._detailed = box.width >= _DETAILED_WIDTH
        self._radius = box.width / 43

    def show(self, position: UltimatePosition, animate: bool = True) -> None:
        if position != self.position:
            self._before, self.position = self.position, position
            self._age = 0 if animate else _SETTLED

    def update(self, dt: float) -> bool:
        """Whether it is still moving."""
        moving = self._age < _SETTLED
        self._age += dt
        return moving

    def widgets(self, click: Callable[[int], object]) -> list[Widget]:
        return move_widgets("square", self.squares, click)

    def draw(
        self,
        canvas: Canvas,
        lit: Collection[int] | None = None,
        dotted: Collection[int] | None = None,
    ) -> None:
        """By default, `lit` boards and `dotted` squares are those where a move is allowed."""
        position = self.position
        lit = position.playable_boards if lit is None else lit
        for board in SQUARES:
            self._draw_board(canvas, board, board in lit)
        if self._detailed:
            colour = blend(theme.PANEL, theme.MARK_COLOURS[position.turn], 0.8)
            for move in position.moves if dotted is None else dotted:
                if move // 9 in lit:
                    canvas.dot(self.squares[move].centre, 3, colour)
            self._draw_closing_move(canvas)
        swept = theme.ease((self._age - STROKE_SECONDS - _CLAIM_SECONDS) / SWEEP_SECONDS)
        if position.winner and swept:
            for first, _, last in position.winning_lines:
                ends = self.boards[first].centre, self.boards[last].centre
                draw_winning_line(canvas, ends, position.winner, swept, self.box.width / 80)

    def ghost(self, canvas: Canvas, move: int, mark: Mark, opacity: float = 0.45) -> None:
        draw_mark(canvas, mark, self.squares[move], opacity=opacity, glow=False)

    def ghost_claim(self, canvas: Canvas, board: int, mark: Mark) -> None:
        draw_mark(canvas, mark, self.boards[board], opacity=0.25, glow=False)

    def ring(self, canvas: Canvas, move: int, colour: Colour, filled: bool = False) -> None:
        fill = blend(theme.PANEL, colour, 0.15) if filled else None
        canvas.panel(self.squares[move].inset(1), fill, colour, self._radius * 0.7, line=3)

    def outline(self, canvas: Canvas, board: int, colour: Colour, line: float = 3) -> None:
        """Just outside the board, so that a lit one still looks lit."""
        canvas.panel(self.boards[board].inset(-4), None, colour, self._radius + 4, line)

    def caption(self, canvas: Canvas, move: int, text: str, colour: Colour) -> None:
        draw_pill(canvas, self.squares[move].at(0.5, 1.1), text, colour)

    def trail(self, canvas: Canvas, start: Point, end: Point, colour: Colour) -> None:
        count = round(math.dist(start, end) / 14)
        for step in range(count):
            canvas.dot(between(start, end, step / count), 3.5, colour)

    def arrow(self, canvas: Canvas, move: int, colour: Colour) -> None:
        """From a square to the board that it names, unless that is its own."""
        if move // 9 == move % 9:
            return
        source, target = self.squares[move], self.boards[move % 9]
        length = math.dist(source.centre, target.centre)
        tail = between(source.centre, target.centre, source.width * 0.55 / length)
        tip = between(target.centre, source.centre, target.width * 0.2 / length)
        heading = math.atan2(tip[1] - tail[1], tip[0] - tail[0])
        self.trail(canvas, tail, tip, colour)

        def paint(pen: Pen) -> None:
            pen.tilt = heading
            pen.fill([(0.9, 0), (-0.6, 0.7), (-0.25, 0), (-0.6, -0.7)], colour)

        canvas.art(("arrow", move, colour), Box.around(tip, 34), paint)

    def _draw_closing_move(self, canvas: Canvas) -> None:
        """A last move that closed its board stays in sight, over that board's large mark."""
        position = self.position
        if position.history and position.boards[position.history[-1] // 9] != FREE:
            move, mark = position.history[-1], other(position.turn)
            if self._age >= STROKE_SECONDS:
                self.ring(canvas, move, theme.MARK_COLOURS[mark], filled=True)
                draw_mark(canvas, mark, self.squares[move], glow=False)

    def _draw_board(self, canvas: Canvas, board: int, lit: bool) -> None:
        position, box, grid = self.position, self.boards[board], self._grids[board]
        status, colour = position.boards[board], theme.MARK_COLOURS[position.turn]
        owner = _MARK_OF.get(status)
        claimed = 1.0
        if status != self._before.boards[board]:
            claimed = theme.clamp((self._age - STROKE_SECONDS) / _CLAIM_SECONDS)
        closed = status != FREE and claimed > 0
        fill, edge = theme.PANEL, theme.EDGE
        if lit:
            fill, edge = blend(theme.PANEL, colour, 0.16), colour
        elif closed:
            fill = blend(theme.GROUND, theme.MARK_COLOURS[owner], 0.07) if owner else theme.GROUND
        canvas.panel(box, fill, edge, self._radius, line=self.box.width / 200 if lit else 1)
        rule = blend(fill, colour if lit else theme.FAINT, 0.15 if closed else 0.4)
        thick = self.box.width / 300
        for third in (1 / 3, 2 / 3):
            canvas.bar(Box.around(grid.at(third, 0.5), thick, grid.height), rule)
            canvas.bar(Box.around(grid.at(0.5, third), grid.width, thick), rule)
        for move in MOVES[9 * board : 9 * board + 9]:
            square = self.squares[move]
            if mark := _MARK_OF.get(position.cells[move]):
                if move == position.history[-1]:
                    tint = blend(fill, theme.MARK_COLOURS[mark], 0.12 if closed else 0.28)
                    canvas.panel(square.inset(square.width / 16), tint, None, self._radius * 0.6)
                is_new = mark != self._before.cells[move]
                drawn = self._age / STROKE_SECONDS if is_new else 1
                place = square if self._detailed else square.inset(-square.width / 8)
                draw_mark(canvas, mark, place, drawn, 0.22 if closed else 1, glow=False)
        if owner:
            outside_line = position.winner and not any(board in n for n in position.winning_lines)
            opacity = 0.4 if outside_line and self._age >= _SETTLED else 1
            place = box.inset(-box.width / 12)
            draw_mark(canvas, owner, place, claimed, opacity, glow=self._detailed)
        elif status == DRAWN and closed:
            canvas.bar(Box.around(box.centre, box.width * 0.45, box.width / 16), theme.FAINT)


def draw_pill(canvas: Canvas, centre: Point, text: str, colour: Colour) -> None:
    box = Box.around(centre, canvas.text_width(text, theme.SMALL) + 20, 22)
    canvas.bar(box, colour)
    canvas.text(text, box, theme.SMALL, theme.GROUND, "centre")
