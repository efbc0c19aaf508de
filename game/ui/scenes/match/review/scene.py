"""Stepping through a game, with its coach's verdict on each move."""

from collections.abc import Callable

import pygame

from game.core.verdicts import Review, Verdict
from game.noughts.coach.reasons import Explanation
from game.play.coaches import COACHES
from game.play.match import Match
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.widgets import Button, Widget, arrows
from game.ui.scenes.match.review.diagram import draw_mistake, draw_ring
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title, heading_of
from game.ui.views.boards import board_view
from game.ui.views.faces import character
from game.ui.views.lead_chart import LeadChart
from game.workers.streaming import Stream

_BOARD = Box(24, 80, 692, 692)
_STORY, _CHART = Box(740, 80, 516, 492), Box(740, 584, 516, 188)
_WORDS = _STORY.inset(26, 0).band(18, 352)
_BUTTONS = _STORY.inset(26, 20).band(-48, 48)
_STEPS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_PAGEUP), -1),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_PAGEDOWN), 1),
    pygame.K_HOME: -99,
    pygame.K_END: 99,
}


class ReviewScene(Scene):
    first_focus = "move forth"
    own_keys = _STEPS

    def __init__(
        self, host: Host, match: Match, try_again: Callable[[int], object], sides: str = ""
    ) -> None:
        """`try_again` is told how many moves to keep. `sides` are the marks to judge: by default
        those of the match's people."""
        super().__init__(host)
        self.match, self.moves, self._try_again = match, list(match.moves), try_again
        self.sides = sides or "".join(map(match.mark_of, match.human_seats)) or "XO"
        self.board, self.coach = board_view(match.game, _BOARD), COACHES[match.game]
        self.review, self._steered = Review(progress=0), False
        self._show(len(self.moves) - 1)
        squares = [move.square for move in self.moves]
        question = match.start, squares, all(map(match.avoids_lines, (0, 1)))
        self._stream = Stream(self.coach.review, *question) if match.game.slow else None
        if not self._stream:
            self._take(list(self.coach.review(*question))[-1])

    @property
    def verdict(self) -> Verdict | None:
        return self.review.verdicts[self.shown] if self.review.verdicts else None

    def widgets(self) -> list[Widget]:
        last, verdicts = len(self.moves) - 1, self.review.verdicts
        again = Button(
            "try again", _BUTTONS, self._play_on, label="TRY AGAIN FROM HERE", style=theme.ACTION
        )
        steps = heading_of(_CHART).strip(-76, 76).inset(0, -3)
        chart = LeadChart(
            "chart",
            _CHART.inset(16, 12).band(36, 128),
            leads=[verdict.lead for verdict in verdicts],
            moves=len(self.moves),
            shown=self.shown,
            flagged=[i for i, each in enumerate(verdicts) if each.grade == "mistake"],
            choose=self.go,
        )
        stepping = arrows("move", steps, self.scroll, self.shown > 0, self.shown < last)
        return [again, *stepping, chart, self.back_button()]

    def go(self, index: int) -> None:
        """The player has picked this move to look at."""
        self._steered = True
        self._show(index)

    def key(self, key: int) -> None:
        if key in _STEPS:
            self.scroll(_STEPS[key])

    def scroll(self, rows: int) -> None:
        self.go(theme.clamp(self.shown + rows, 0, len(self.moves) - 1))

    def update(self, dt: float) -> bool:
        was_working = bool(self._stream and self._stream.running)
        for review in self._stream.take() if self._stream else ():
            self._take(review)
        return self.board.update(dt) or was_working

    def close(self) -> None:
        if self._stream:
            self._stream.stop()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "REVIEW")
        canvas.text(self.match.title, TOP_BAR.inset(230, 0), theme.LEAD, theme.QUIET)
        self.board.draw(canvas)
        if self.verdict and self.verdict.better:
            draw_mistake(canvas, self.board, self.verdict)
        else:
            draw_ring(canvas, self.board.squares[self.moves[self.shown].square], theme.TEXT)
        self._draw_story(canvas)
        draw_panel(canvas, _CHART, f"WHO WAS AHEAD, {self.coach.authority.upper()}")

    def _draw_story(self, canvas: Canvas) -> None:
        canvas.panel(_STORY)
        place = f"MOVE {self.shown + 1} OF {len(self.moves)}"
        parts = [(place, theme.LABEL, theme.ACCENT)]
        if verdict := self.verdict:
            parts.append((verdict.title, theme.HEADLINE, theme.TEXT))
            parts.append((verdict.finding, theme.NOTE, theme.TEXT))
            parts.append((verdict.instead, theme.BODY, theme.QUIET))
        else:
            problem = self._stream.problem if self._stream else ""
            news = problem or f"Going over the game: {self.review.progress:.0%}"
            parts.append((news, theme.NOTE, theme.TEXT))
        player = self.match.player_of(self.moves[self.shown].before.turn)
        if not player.is_human:
            why = self._reason()
            parts.append((why.title.upper(), theme.LABEL, character(player.face).colour))
            parts.append((f"“{why.sentence}”", theme.SMALL, theme.QUIET))
        top = 0.0
        for text, style, colour in parts:
            height = canvas.paragraph_height(text, style, _WORDS.width)
            canvas.paragraph(text, _WORDS.band(top, _WORDS.height - top), style, colour)
            top += height + 8

    def _reason(self) -> Explanation:
        move = self.moves[self.shown]
        return self.coach.explain(move.before, move.choice, False)

    def _take(self, review: Review) -> None:
        self.review, costliest = review, review.costliest(self.sides)
        self._show(self.shown if self._steered or costliest is None else costliest)

    def _show(self, index: int) -> None:
        self.shown, move = index, self.moves[index]
        position = move.before if self.verdict and self.verdict.better else move.after
        self.board.show(position, animate=False)

    def _play_on(self) -> None:
        self.host.pop()
        self._try_again(self.shown)
