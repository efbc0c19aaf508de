"""A lost game that plays itself on a report card."""

from itertools import accumulate

from game.core.lines import other
from game.noughts.rules import Position
from game.play.games import NOUGHTS, Game
from game.play.report_card import PlayedGame
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Widget, arrows
from game.ui.scenes.match.playfields.ultimate import as_ultimate
from game.ui.views.board import BoardView
from game.ui.views.ultimate_board import UltimateBoardView


class Replay:
    def __init__(self, box: Box, game: Game, played: PlayedGame, animated: bool) -> None:
        """Its buttons go in a row beneath the box."""
        self.played = played
        self._animated = self._playing = animated
        self._row = Box.around((box.centre[0], box.bottom + 30), 420, 40)
        self._board = BoardView(box) if game is NOUGHTS else UltimateBoardView(box)
        self._seconds_a_move, self._waited = 0.6 if game is NOUGHTS else 0.35, 0.0
        self._positions = list(
            accumulate(played.moves, lambda now, move: now.play(move.square), initial=game.start)
        )
        self._show(0 if animated else len(played.moves))

    def widgets(self) -> list[Widget]:
        return arrows("move", self._row, self.step, self.shown > 0, not self._at_the_end)

    def step(self, moves: int) -> None:
        self._playing = False
        self._show(theme.clamp(self.shown + moves, 0, len(self.played.moves)))

    def update(self, dt: float) -> bool:
        self._waited += dt
        due = self._playing and not self._at_the_end and self._waited >= self._seconds_a_move
        if due:
            self._show(self.shown + 1)
        return self._board.update(dt) or due

    def draw(self, canvas: Canvas) -> None:
        board, played = self._board, self.played
        moves = [move.square for move in played.moves[: self.shown]]
        if isinstance(board, BoardView):
            if played.mistake is not None and played.mistake < self.shown:
                board.tint(canvas, [moves[played.mistake]], theme.BAD, ring=True)
            board.draw(canvas)
            for square, box in enumerate(board.squares):  # As the bot's code knows them.
                corner = Box.around(box.at(0.15, 0.16), 24)
                canvas.text(str(square), corner, colour=theme.QUIET, align="centre")
        else:
            board.draw(canvas, dotted=())
            if moves:
                board.ring(canvas, moves[-1], theme.TEXT)
        words = "The empty board"
        if moves:
            mover = other(self._positions[self.shown].turn)
            words = f"Move {self.shown} of {len(played.moves)}: {mover} plays {moves[-1]}"
        canvas.text(words, self._row.inset(48, 0), theme.BODY, theme.QUIET, "centre")

    @property
    def _at_the_end(self) -> bool:
        return self.shown == len(self.played.moves)

    def _show(self, moves: int) -> None:
        self.shown, self._waited = moves, 0
        position = self._positions[moves]
        if isinstance(self._board, UltimateBoardView):
            self._board.show(as_ultimate(position), self._animated)
        elif isinstance(position, Position):
            self._board.show(position, self._animated)
