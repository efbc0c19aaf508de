"""The review's board: moves compared on either game's position, or a line played out.

A move that is only being discussed is a tile with a word on it, and never a mark. So two moves
cannot look like two in a row, and no label covers a mark.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from game.core.lines import FREE, Line, Mark, other
from game.core.state import State
from game.play.games import ULTIMATE, Game
from game.ui.kit import Box, Canvas, Colour, Point, between, theme
from game.ui.scenes.scene import Host
from game.ui.views.board import BoardView
from game.ui.views.move_picker import MovePicker, Tags

_SECONDS_A_MOVE = 1.0
_SMALL_TILE = 120  # Any larger, and its word is too.


class Tile(NamedTuple):
    words: str
    colour: Colour


class Diagram:
    def __init__(self, host: Host, game: Game, box: Box) -> None:
        self.board = MovePicker(box, host.sound) if game is ULTIMATE else BoardView(box)
        self._host = host
        self.show(game.start)

    def show(self, position: State, ringed: int | None = None) -> None:
        """Start afresh on this position."""
        self.position = position
        self.line: tuple[int, ...] = ()  # What is being played out, if anything.
        self.played = 0  # How many of its moves are on the board.
        self.tiles: dict[int, Tile] = {}  # By move.
        self._ringed = ringed
        self._answered: tuple[int, int] | None = None  # A move and its reply.
        self._threats: list[tuple[Line, Colour]] = []
        self.light()
        self._put(position, animate=False)

    def compare(
        self,
        before: State,
        played: int,
        better: int | None = None,
        reply: int | None = None,
        threat: Sequence[Line] = (),
        labels: tuple[str, str] = ("1", "2"),
    ) -> None:
        """Show the move played, a better one, and the reply with the lines that it gains."""
        self.show(before)
        if reply is not None and reply != better:  # It often takes the better move's square.
            self.tiles[reply] = Tile(f"then {other(before.turn)}", theme.ACCENT)
            self._answered = played, reply
        if reply != better or better is None:
            self.mark_lines(threat, theme.ACCENT)
        self.tiles[played] = Tile(labels[0], theme.BAD)
        if better is not None:
            self.tiles[better] = Tile(labels[1], theme.GOOD)

    def mark_lines(self, lines: Sequence[Line], colour: Colour) -> None:
        """Join the squares of each line."""
        self._threats += [(line, colour) for line in lines]

    def light(self, boards: Sequence[int] = (), line: Line | None = None, mark: Mark = "X") -> None:
        """Pick out some of Ultimate's boards, and the line of boards that `mark` is after."""
        self._lit, self._big_line, self._owner = boards, line, mark

    def play_out(self, start: State, line: tuple[int, ...], colour: Colour | None = None) -> None:
        """Play the moves one by one, numbered. `colour` picks out the first."""
        self.show(start)
        self._first_colour = colour
        self._positions = list(accumulate(line, lambda now, move: now.play(move), initial=start))
        self.line, self._waited = line, _SECONDS_A_MOVE / 2

    def update(self, dt: float) -> bool:
        is_due = False
        if self.played < len(self.line):
            self._waited += dt
            if is_due := self._waited >= _SECONDS_A_MOVE:
                self._host.sound(self.position.turn)
                self.played, self._waited = self.played + 1, 0
                self._put(self._positions[self.played], self._host.animated)
        return self.board.update(dt) or is_due

    def draw(
        self, canvas: Canvas, asking: bool = False, pointed: int | None = None, keys: bool = False
    ) -> None:
        """While `asking` for a move, preview the `pointed` one, and with `keys` number them."""
        board, squares = self.board, self.board.squares
        is_free = pointed in self.position.moves
        if not (asking and is_free and (pointed not in self.tiles or self._is_reply(pointed))):
            pointed = None
        tags: Tags = {}
        if isinstance(board, BoardView):
            board.draw(canvas)
            self._draw_line_of_squares(canvas)
        elif asking:
            tags = board.draw_turn(
                canvas,
                asking=True,
                pointed=pointed,
                by_keyboard=keys,
                animated=self._host.animated,
                covered=self.tiles,
            )
        else:
            board.draw(canvas, lit=None if self.tiles or self.line else (), dotted=())
        if isinstance(board, MovePicker):
            tags = self._draw_boards(canvas, board) | tags
            if pointed is None:
                self._draw_sending(canvas, board)
        for line, colour in self._threats:
            _draw_links(canvas, [squares[move] for move in line], colour)
        for move, tile in self.tiles.items():
            if move != pointed and move not in self.line[: self.played] and self._is_in_sight(move):
                draw_tile(canvas, squares[move], *tile)
        if pointed is not None and isinstance(board, BoardView):
            board.ghost(canvas, pointed, self.position.turn)
        if self._ringed is not None:
            _draw_ring(canvas, squares[self._ringed], theme.TEXT)
        self._draw_numbers(canvas)
        if isinstance(board, MovePicker):
            board.draw_tags(canvas, tags)

    def _is_in_sight(self, move: int) -> bool:
        """False under the large mark of a board that is closed."""
        return isinstance(self.board, BoardView) or self.board.position.boards[move // 9] == FREE

    def _draw_numbers(self, canvas: Canvas) -> None:
        for index, move in enumerate(self.line[: self.played]):
            if index in (0, self.played - 1) or self._is_in_sight(move):
                own = theme.MARK_COLOURS[self._positions[index].turn]
                colour = own if index else self._first_colour or own
                _draw_number(canvas, self.board.squares[move], index + 1, colour)

    def _is_reply(self, move: int) -> bool:
        return self.tiles[move].colour == theme.ACCENT

    def _put(self, position: Any, animate: bool) -> None:
        self.position = position
        self.board.show(position, animate)
        if isinstance(self.board, MovePicker):
            self.board.begin_turn()

    def _draw_line_of_squares(self, canvas: Canvas) -> None:
        """In 3×3, unless the line is made, and the board has drawn it."""
        if self._big_line and not self.position.winner:
            first, _, last = (self.board.squares[square].centre for square in self._big_line)
            _draw_band(canvas, first, last, theme.MARK_COLOURS[self._owner])

    def _draw_sending(self, canvas: Canvas, board: MovePicker) -> None:
        """A trail from a move to its reply, or to a board that is picked out and that it opens."""
        target, squares = board.position.target, board.squares
        if self._answered:
            move, reply = self._answered
            _draw_trail(canvas, board, move, squares[reply])
        elif self._ringed is not None and target is not None and target in self._lit:
            _draw_trail(canvas, board, self._ringed, board.boards[target])

    def _draw_boards(self, canvas: Canvas, board: MovePicker) -> Tags:
        """Returns the tags for those boards of the line that are still to be won."""
        line, colour = self._big_line or (), theme.MARK_COLOURS[self._owner]
        if board.position.winner:
            return {}
        for index in self._lit:
            if index != board.position.target or not self.tiles:  # That one is lit already.
                board.outline(canvas, index, theme.ACCENT)
        if not line:
            return {}
        for index in line:
            board.outline(canvas, index, colour, line=4)
        _draw_band(canvas, board.boards[line[0]].centre, board.boards[line[2]].centre, colour)
        wanted = (index for index in line if board.position.boards[index] == FREE)
        return dict.fromkeys(wanted, (f"{self._owner} needs this", colour))


def draw_tile(canvas: Canvas, square: Box, words: str, colour: Colour) -> None:
    """A move that is being discussed, in place of its mark."""
    is_large = square.width > _SMALL_TILE
    box = square.inset(square.width / 12) if is_large else square
    fill = theme.blend(theme.PANEL, colour, 0.25)
    canvas.panel(box.inset(1), fill, colour, box.width / 8, line=3 if box.width > 40 else 2)
    if len(words) == 1:
        style = theme.HEADING if box.width > 40 else theme.LABEL
    else:
        style = theme.Style("sentence", 32) if is_large else theme.SMALL
    canvas.text(words, box, style, colour, "centre")


def _draw_trail(canvas: Canvas, board: MovePicker, move: int, goal: Box) -> None:
    """Dots that keep off every mark."""
    start, end = board.squares[move].centre, goal.centre
    avoided = [goal, *(board.squares[each].inset(6) for each in board.position.history)]
    count = round(math.dist(start, end) / 12)
    for spot in (between(start, end, step / count) for step in range(count)):
        if not any(box.contains(spot) for box in avoided):
            canvas.dot(spot, 2.5, theme.ACCENT)


def _draw_ring(canvas: Canvas, square: Box, colour: Colour) -> None:
    canvas.panel(square.inset(square.width / 24), None, colour, square.width / 8, line=3)


def _draw_number(canvas: Canvas, square: Box, number: int, colour: Colour) -> None:
    """In the square's corner, clear of its mark."""
    is_large = square.width > _SMALL_TILE
    corner, radius = square.at(0.87, 0.13) if is_large else square.at(0.92, 0.08), 11 + 7 * is_large
    _draw_ring(canvas, square, colour)
    canvas.dot(corner, radius, colour)
    style = theme.HEADING if is_large else theme.LABEL
    canvas.text(str(number), Box.around(corner, 2 * radius + 4), style, theme.GROUND, "centre")


def _draw_links(canvas: Canvas, boxes: list[Box], colour: Colour) -> None:
    """A line through three boxes that stops short of each one's middle."""
    for first, second in (boxes[:2], boxes[1:]):
        ends = first.centre, second.centre
        canvas.line([between(*ends, 0.33), between(*ends, 0.67)], colour, 4)


def _draw_band(canvas: Canvas, start: Point, end: Point, colour: Colour) -> None:
    """A broad stripe with round ends, through which the marks still show."""
    start, end = between(start, end, -0.12), between(start, end, 1.12)
    heading, radius = math.atan2(end[1] - start[1], end[0] - start[0]), 17
    outline = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for (x, y), facing in ((end, heading), (start, heading + math.pi))
        for angle in (facing + math.pi * (step / 12 - 0.5) for step in range(13))
    ]
    canvas.wash(outline, colour, 0.2)
    canvas.line([*outline, outline[0]], theme.blend(theme.PANEL, colour, 0.45))
