"""Stepping through a finished 3×3 game, with the solver's verdict on each move."""

import math
from functools import partial

from game.core.lines import Mark
from game.noughts.coach.reasons import explain
from game.noughts.coach.verdicts import Verdict, review
from game.play.match import Match
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.marks import draw_symbol
from game.ui.kit.widgets import Action, Button, Widget
from game.ui.scenes.match.playfields.noughts import LAYOUT, as_noughts, name_move
from game.ui.scenes.match.stepping import SteppingScene
from game.ui.scenes.scene import Host, draw_note, draw_panel
from game.ui.views.board import BoardView
from game.ui.views.faces import character

_REPLAY_SECONDS = 1.1
_MOVE_ROWS = LAYOUT.cards[0].inset(16).band(36, 412).grid(1, 9, gap=6)
_VERDICT, _REASON = LAYOUT.cards[1].grid(1, 2, gap=16)
_BUTTONS = Box(400, 658, 480, 48)


def badge(verdict: Verdict) -> tuple[str, theme.Colour]:
    """The symbol and colour of a verdict."""
    if verdict.is_sound:
        return "tick", theme.GOOD
    if verdict.is_mistake or verdict.missed_block is not None:
        return "alert", theme.BAD
    return "dash", theme.QUIET


class ReviewScene(SteppingScene):
    def __init__(
        self, host: Host, match: Match, try_again: Action, replay_for: Mark | None = None
    ) -> None:
        """With `replay_for`, the game plays itself from the start, and is judged for that side."""
        super().__init__(host, match, try_again)
        self._replay_wait = _REPLAY_SECONDS if replay_for else math.inf
        self.sides = replay_for or self.sides
        reverse = all(match.avoids_lines(seat) for seat in (0, 1))
        squares = [move.square for move in self.moves]
        self.review = review(as_noughts(match.start), squares, self.sides, reverse)
        self.board = BoardView(LAYOUT.board)
        key_move = self.shown if self.review.key_move is None else self.review.key_move
        self._show(0 if replay_for else key_move, animate=False)

    def widgets(self) -> list[Widget]:
        rows = [
            Button(
                f"move {index}",
                _MOVE_ROWS[index],
                partial(self.go, index),
                label=name_move(move).upper(),
                lit=index == self.shown,
                align="left",
                group="moves",
            )
            for index, move in enumerate(self.moves)
        ]
        return [*self.stepping_buttons(_BUTTONS), *rows, self.back_button()]

    def go(self, index: int) -> None:
        self._replay_wait = math.inf
        self._show(index)

    def update(self, dt: float) -> bool:
        self._replay_wait -= dt
        if self._replay_wait <= 0 and self.shown < len(self.moves) - 1:
            self._replay_wait = _REPLAY_SECONDS
            self._show(self.shown + 1)
        return self.board.update(dt)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        move, verdict, board = self.moves[self.shown], self.review.verdicts[self.shown], self.board
        player = self.match.player_of(move.before.turn)
        why = None if player.is_human else explain(as_noughts(move.before), move.choice)
        better = verdict.better if verdict.missed_block is None else (verdict.missed_block,)
        draw_panel(canvas, LAYOUT.cards[0], "MOVES")
        if why and not better:
            board.highlight(canvas, why)
            board.scores(canvas, why)
        board.tint(canvas, {s for line in verdict.threat for s in line}, theme.BAD)
        board.tint(canvas, [move.square], theme.BAD if better else theme.TEXT, ring=True)
        board.tint(canvas, better, theme.GOOD, ring=True)
        board.draw(canvas)
        for square in better:
            board.ghost(canvas, square, move.before.turn)
            board.note(canvas, square, "better", theme.GOOD, low=True)
        if better:
            board.note(canvas, move.square, "mistake", theme.BAD, low=True)
        draw_note(canvas, _VERDICT, verdict.title, verdict.sentence, badge(verdict)[1])
        if why:
            colour = character(player.face).colour
            draw_note(canvas, _REASON, why.title, f"“{why.sentence}”", colour)
            signature = _REASON.inset(14, 10).band(-24, 24)
            canvas.text(player.name, signature, colour=theme.QUIET, align="right")
        ink = theme.TEXT if self.review.key_move in (None, self.shown) else theme.QUIET
        canvas.text(self.review.summary, LAYOUT.status, theme.HEADING, ink, "centre")

    def draw_over(self, canvas: Canvas) -> None:
        for index, verdict in enumerate(self.review.verdicts):
            symbol, colour = badge(verdict)
            ink = theme.GROUND if index == self.shown else colour
            draw_symbol(canvas, symbol, _MOVE_ROWS[index].strip(-36, 24), ink)

    def _show(self, index: int, animate: bool = True) -> None:
        self.shown = index
        self.board.show(as_noughts(self.moves[index].after), animate and self.host.animated)
