"""The review's board: moves compared on either game's position, or a line played out.

A move that is only being discussed is a tile with a word on it, and never a mark. So two moves
cannot look like two in a row, and no label covers a mark.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from game.core.lines import Line, Mark, other
from game.core.state import State
from game.play.games import Game
from game.ui.kit import Box, Canvas, Colour, theme
from game.ui.scenes.match.review.diagram_boards import DIAGRAM_BOARDS, Asking, Emphasis
from game.ui.scenes.scene import Host
from game.ui.views.board import draw_links

_SECONDS_A_MOVE = 1.0
_SMALL_TILE = 120  # Any larger, and its word is too.


class Tile(NamedTuple):
    words: str
    colour: Colour


class Diagram:
    def __init__(self, host: Host, game: Game, box: Box) -> None:
        self.board = DIAGRAM_BOARDS[game](box, host.sound)
        self._host = host
        self.show(game.start)

    def show(self, position: State, ringed: int | None = None) -> None:
        """Start afresh on this position."""
        self.position = position
        self.line: tuple[int, ...] = ()  # What is being played out, if anything.
        self.played = 0  # How many of its moves are on the board.
        self.tiles: dict[int, Tile] = {}  # By move.
        self.emphasis = Emphasis(ringed=ringed)
        self.links: list[tuple[Line, Colour]] = []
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
            self.emphasis = Emphasis(answered=(played, reply))
        if reply != better or better is None:
            self.mark_lines(threat, theme.ACCENT)
        self.tiles[played] = Tile(labels[0], theme.BAD)
        if better is not None:
            self.tiles[better] = Tile(labels[1], theme.GOOD)

    def mark_lines(self, lines: Sequence[Line], colour: Colour) -> None:
        """Join the squares of each line."""
        self.links += [(line, colour) for line in lines]

    def light(self, boards: Sequence[int] = (), line: Line | None = None, mark: Mark = "X") -> None:
        """Pick out some of Ultimate's boards, and the line of boards that `mark` is after."""
        self.emphasis = self.emphasis._replace(boards=boards, line=line, owner=mark)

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
        if pointed not in self.position.moves or pointed in self.tiles:
            pointed = None
        choosing = Asking(self.position.turn, pointed, keys, self._host.animated)
        emphasis = self.emphasis._replace(lights_turn=bool(self.tiles or self.line))
        tags = board.draw_diagram(canvas, emphasis, choosing if asking else None, self.tiles)
        for line, colour in self.links:
            draw_links(canvas, [squares[move] for move in line], colour)
        for move, tile in self.tiles.items():
            if move not in self.line[: self.played] and board.is_in_sight(move):
                draw_tile(canvas, squares[move], *tile)
        if emphasis.ringed is not None:
            _draw_ring(canvas, squares[emphasis.ringed], theme.TEXT)
        self._draw_numbers(canvas)
        board.draw_tags(canvas, tags)

    def _draw_numbers(self, canvas: Canvas) -> None:
        for index, move in enumerate(self.line[: self.played]):
            if index in (0, self.played - 1) or self.board.is_in_sight(move):
                own = theme.MARK_COLOURS[self._positions[index].turn]
                colour = own if index else self._first_colour or own
                _draw_number(canvas, self.board.squares[move], index + 1, colour)

    def _put(self, position: Any, animate: bool) -> None:
        self.position = position
        self.board.show(position, animate)
        self.board.begin_turn()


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
