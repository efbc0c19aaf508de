"""Stepping through a finished game, with the solver's verdict on each move."""

import math
from functools import partial

import pygame

from game.core.lines import MARKS, Mark
from game.noughts.coach.reasons import explain
from game.noughts.coach.verdicts import review
from game.play.match import Match
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.marks import draw_symbol
from game.ui.kit.widgets import Action, Button, Widget, arrows
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title
from game.ui.scenes.table import BOARD, CARDS, STATUS, draw_note
from game.ui.views.board import BoardView
from game.ui.views.faces import character

_REPLAY_SECONDS = 1.1
_MOVE_ROWS = CARDS[0].inset(16).band(36, 412).grid(1, 9, gap=6)
_VERDICT, _REASON = CARDS[1].grid(1, 2, gap=16)
_BUTTONS = Box(400, 658, 480, 48)
_STEPS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_PAGEUP), -1),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_PAGEDOWN), 1),
    pygame.K_HOME: -9,
    pygame.K_END: 9,
}


class ReviewScene(Scene):
    first_focus = "move forth"
    own_keys = _STEPS

    def __init__(
        self, host: Host, match: Match, try_again: Action, replay_for: Mark | None = None
    ) -> None:
        """With `replay_for`, the game plays itself from the start, and is judged for that side."""
        super().__init__(host)
        self._play_on = try_again
        self._replay_wait = _REPLAY_SECONDS if replay_for else math.inf
        self.match = match
        self.moves = list(match.moves)
        sides = replay_for or "".join(map(match.mark_of, match.human_seats)) or "XO"
        against_loser = len(sides) == 1 and any(player.kind == "loser" for player in match.players)
        self.review = review(
            match.start, [move.square for move in self.moves], sides, against_loser
        )
        self.board = BoardView(BOARD)
        self.shown = len(self.moves) - 1 if self.review.key_move is None else self.review.key_move
        self._show(0 if replay_for else self.shown, animate=False)

    def widgets(self) -> list[Widget]:
        rows = [
            Button(
                f"move {index}",
                _MOVE_ROWS[index],
                partial(self._go, index),
                label=str(move).upper(),
                lit=index == self.shown,
                align="left",
                group="moves",
            )
            for index, move in enumerate(self.moves)
        ]
        back, forth = arrows(
            "move", _BUTTONS, self.scroll, self.shown > 0, self.shown < len(self.moves) - 1
        )
        again = Button(
            "try again",
            _BUTTONS.inset(60, 0),
            self._try_again,
            label="TRY AGAIN FROM HERE",
            lit=True,
            style=theme.ACTION,
            tip="Play on from just before this move.",
        )
        return [back, again, forth, *rows, self.back_button()]

    def key(self, key: int) -> None:
        if key in _STEPS:
            self.scroll(_STEPS[key])

    def scroll(self, rows: int) -> None:
        self._go(theme.clamp(self.shown + rows, 0, len(self.moves) - 1))

    def update(self, dt: float) -> bool:
        self._replay_wait -= dt
        if self._replay_wait <= 0 and self.shown < len(self.moves) - 1:
            self._replay_wait = _REPLAY_SECONDS
            self._show(self.shown + 1)
        return self.board.update(dt)

    def draw(self, canvas: Canvas) -> None:
        move, verdict = self.moves[self.shown], self.review.verdicts[self.shown]
        player = self.match.player_of(move.before.turn)
        why = None if player.is_human else explain(move.before, move.choice)
        colour = theme.BAD if verdict.is_mistake else theme.TEXT
        draw_title(canvas, "REVIEW")
        sides = "  against  ".join(f"{self.match.player_of(m).name} ({m})" for m in MARKS)
        canvas.text(sides, TOP_BAR.inset(210, 0), theme.BODY, theme.QUIET, "centre")
        draw_panel(canvas, CARDS[0], "MOVES")
        if why and not verdict.is_mistake:
            self.board.highlight(canvas, why)
            self.board.scores(canvas, why)
        self.board.tint(canvas, {s for line in verdict.threat for s in line}, theme.BAD)
        self.board.tint(canvas, [move.square], colour, ring=True)
        self.board.tint(canvas, verdict.better, theme.GOOD, ring=True)
        self.board.draw(canvas)
        for square in verdict.better:
            self.board.ghost(canvas, square, move.before.turn)
            self.board.note(canvas, square, "better", theme.GOOD, low=True)
        if verdict.is_mistake:
            self.board.note(canvas, move.square, "mistake", theme.BAD, low=True)
        draw_note(
            canvas,
            _VERDICT,
            verdict.title,
            verdict.sentence,
            colour if verdict.is_mistake else theme.GOOD,
        )
        if why:
            draw_note(
                canvas, _REASON, why.title, f"“{why.sentence}”", character(player.kind).colour
            )
            canvas.text(
                player.name, _REASON.inset(14, 10).band(-24, 24), colour=theme.QUIET, align="right"
            )
        ink = theme.TEXT if self.review.key_move in (None, self.shown) else theme.QUIET
        canvas.text(self.review.summary, STATUS, theme.HEADING, ink, "centre")

    def draw_over(self, canvas: Canvas) -> None:
        for index, verdict in enumerate(self.review.verdicts):
            colour = (
                theme.GROUND
                if index == self.shown
                else theme.BAD
                if verdict.is_mistake
                else theme.GOOD
            )
            draw_symbol(
                canvas,
                "alert" if verdict.is_mistake else "tick",
                _MOVE_ROWS[index].strip(-36, 24),
                colour,
            )

    def _go(self, index: int) -> None:
        self._replay_wait = math.inf
        self._show(index)

    def _show(self, index: int, animate: bool = True) -> None:
        self.shown, move = index, self.moves[index]
        self.board.show(move.before.play(move.square), animate and self.host.animated)

    def _try_again(self) -> None:
        self.match.rewind(self.shown)
        self.host.pop()
        self._play_on()
