"""The 3×3 board in a match, with the solver as its coach."""

from functools import partial

from game.core.lines import CENTRE, SQUARE_NAMES
from game.core.results import Result
from game.noughts.coach.verdicts import label
from game.noughts.rules import Position
from game.noughts.solver import analyse
from game.play.match import Match
from game.ui.kit import Box, Button, Canvas, Point, Widget, theme
from game.ui.scenes.match.playfields.playfield import Layout, Overlay, Playfield, Status, WithHelp
from game.ui.scenes.scene import Host
from game.ui.views.board import SQUARE_KEYS, BoardView

LAYOUT = Layout(
    board=Box(400, 100, 480, 480),
    cards=(Box(48, 100, 312, 480), Box(920, 100, 312, 480)),
    status=Box(240, 598, 800, 44),
    buttons=Box(372, 658, 536, 48),
)
_MOVES = Box(48, 728, 1184, 44)
_RESULT_COLOURS = {Result.WIN: theme.GOOD, Result.DRAW: theme.TEXT, Result.LOSS: theme.BAD}
# What the free squares of a reason are, by its kind.
_SQUARE_WORDS = {"perfect": "loses", "force": "your fork"}
_SQUARE_WORDS |= dict.fromkeys(("minimax", "loser"), "as good for me")


class NoughtsPlayfield(Playfield):
    layout = LAYOUT
    first_move = CENTRE

    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host, match)
        self.board: BoardView = BoardView(LAYOUT.board)

    def follow(self, animate: bool) -> None:
        self.board.show(self._position, animate)

    def aids(self, box: Box, with_help: WithHelp) -> list[Widget]:
        def toggle() -> None:
            self.coaching = not self.coaching

        tip = "Mark each free square as a win, draw or loss, and in how many of the winner's moves."
        if self._avoiding_lines:
            tip = "Mark each free square as safe, or as one after which you can be made to win."
        text = "COACH ON" if self.coaching else "COACH OFF"
        ask = partial(with_help, "Coach", toggle)
        return [Button("coach", box, ask, label=text, lit=self.coaching, tip=tip)]

    def move_for_key(self, key: int) -> int | None:
        return SQUARE_KEYS.get(key)

    def winning_spots(self) -> list[Point]:
        lines = self._position.winning_lines
        return [self.board.squares[square].centre for line in lines for square in line]

    def refuse(self, move: int) -> None:
        """A taken square speaks for itself."""

    def draw(self, canvas: Canvas, overlay: Overlay, status: Status) -> None:
        board, position, match = self.board, self._position, self.match
        board.tint(canvas, overlay.hinted, theme.GOOD, ring=True)
        board.draw(canvas)
        if overlay.why and not (self.coaching or overlay.hinted or position.finished):
            board.highlight(canvas, overlay.why, _SQUARE_WORDS.get(match.moves[-1].reason.kind, ""))
            board.scores(canvas, overlay.why)
        if overlay.pointed in position.moves:
            board.ghost(canvas, overlay.pointed, position.turn)
        notes = dict.fromkeys(overlay.hinted, ("hint", theme.GOOD))
        if self.coaching and (match.awaits_human or not match.human_seats):
            notes = self.coach_notes()
        for square, (text, colour) in notes.items():
            board.note(canvas, square, text, colour, low=square == overlay.pointed)
        canvas.text(status.text, LAYOUT.status, theme.HEADLINE, status.colour, "centre")
        moves = "  ·  ".join(
            f"{number}. {move.before.turn} {SQUARE_NAMES[move.square]}"
            for number, move in enumerate(match.moves, position.marks - len(match.moves) + 1)
        )
        canvas.paragraph(moves, _MOVES, colour=theme.QUIET, align="centre")

    def coach_notes(self) -> dict[int, tuple[str, theme.Colour]]:
        """A label for each free square, green if it keeps the goal of the side to move."""
        reverse = self._avoiding_lines
        goal = self.match.goal_of(self.match.seat_of(self._position.turn))
        colours = dict(_RESULT_COLOURS)
        if reverse or (goal and Result.DRAW in goal.results):
            colours[Result.DRAW] = theme.GOOD
        values = analyse(self._position, reverse)
        return {s: (label(value, reverse), colours[value.result]) for s, value in values.items()}

    @property
    def _position(self) -> Position:
        assert isinstance(self.match.position, Position)
        return self.match.position

    @property
    def _avoiding_lines(self) -> bool:
        return self.match.avoids_lines(self.match.seat_of(self._position.turn))
