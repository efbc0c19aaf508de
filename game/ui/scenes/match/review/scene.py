"""A game's key moments, one at a time, and its coach's verdict on every other move."""

from collections.abc import Callable
from functools import partial

import pygame

from game.core.lines import MARKS
from game.core.verdicts import OPINION, Review, Verdict
from game.noughts.rules import Position
from game.play.coaches import COACHES
from game.play.match import Match
from game.play.notation import write_game
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, arrows, draw_mark, theme
from game.ui.scenes.dialog import copy
from game.ui.scenes.match.review.diagram import Diagram
from game.ui.scenes.match.review.story import (
    WORDS,
    Passage,
    draw_story,
    outcome,
    tell_reason,
    tell_verdict,
)
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title, heading_of
from game.ui.scenes.thinking.scene import can_show, show_thinking
from game.ui.views.lead_chart import LeadChart
from game.workers.supervisor import Stream

_BOARD = Box(24, 80, 692, 692)
_STORY, _CHART = Box(740, 80, 516, 492), Box(740, 584, 516, 188)
_MAIN_ROW, _LOWER_ROW = _STORY.inset(26, 20).row(-104, 104).grid(1, 2, gap=10)
_PLOT = _CHART.inset(16, 12).row(36, 128)
_TRY_AGAIN = "Play on from just before this move. It does not count in your record."
_STEPS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_PAGEUP), -1),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_PAGEDOWN), 1),
    pygame.K_HOME: -99,
    pygame.K_END: 99,
}


class ReviewScene(Scene):
    first_focus = "next"
    own_keys = _STEPS

    def __init__(
        self, host: Host, match: Match, try_again: Callable[[int], object], sides: str = ""
    ) -> None:
        """`try_again` is told how many moves to keep. `sides` are the marks to judge: by default
        those of the match's people."""
        super().__init__(host)
        self.match, self.moves, self._try_again = match, list(match.moves), try_again
        people = "".join(map(match.mark_of, match.human_seats))
        self.sides = sides or people or "XO"
        self.diagram, self._coach = Diagram(host, match.game, _BOARD), COACHES[match.game]
        self.review, self._steered = Review(progress=0), False
        self.stops: dict[int, str] = {}  # The key moments and the clincher, each with its heading.
        self._badges: dict[int, tuple[str, theme.Colour]] = {}
        self._squares = [move.square for move in self.moves]
        self._show(len(self.moves) - 1)
        you, reverse = people if len(people) == 1 else "", all(map(match.avoids_lines, (0, 1)))
        question = match.start, self._squares, you, reverse
        self._stream = Stream(self._coach.review, *question) if match.game.slow else None
        if not self._stream:
            self._take(list(self._coach.review(*question))[-1])

    @property
    def verdict(self) -> Verdict | None:
        return self.review.verdicts[self.shown] if self.review.verdicts else None

    def widgets(self) -> list[Widget]:
        chart = LeadChart(
            "chart",
            _PLOT.column(24, _PLOT.width - 24),
            leads=[verdict.lead for verdict in self.review.verdicts],
            moves=len(self.moves),
            shown=self.shown,
            badges=self._badges,
            choose=self.go,
        )
        steps, last = heading_of(_CHART).column(-76, 76).inset(0, -3), len(self.moves) - 1
        copying = Button(
            "copy",
            TOP_BAR.column(-188, 136),
            partial(copy, self.host, write_game(self._squares)),
            label="COPY GAME",
            enabled=self.match.start == self.match.game.start,
            tip="Copy the moves. Paste them on the menu to see this review again.",
        )
        stepping = arrows("move", steps, self.scroll, self.shown > 0, self.shown < last)
        return [*self._buttons(), *stepping, chart, copying, self.back_button()]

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
        stream, news = self._stream, False
        if stream and stream.running:
            for review in (reviews := stream.take()):
                self._take(review)
            news = bool(reviews) or not stream.running
        return self.diagram.update(dt) or news

    def close(self) -> None:
        if self._stream:
            self._stream.stop()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "REVIEW")
        canvas.text(outcome(self.match), TOP_BAR.column(230, 800), theme.LEAD, theme.QUIET)
        self.diagram.draw(canvas)
        canvas.panel(_STORY)
        move, place = self.moves[self.shown], f"Move {self.shown + 1} of {len(self.moves)}"
        player = self.match.player_of(move.before.turn)
        if self.verdict is None:
            self._draw_progress(canvas, place)
        else:
            story = tell_verdict(self.stops.get(self.shown, place), self.verdict)
            why = self._coach.explain(move.before, move.choice, False)
            speaks = not player.is_human and move.reason.kind != "unstated"
            aside = tell_reason(player, why) if speaks else []
            draw_story(canvas, story, self._caption(self.verdict) or aside)
        draw_panel(canvas, _CHART, f"WHO WAS AHEAD, {self._coach.authority.upper()}")
        for mark, half in zip(MARKS, _PLOT.column(0, 20).grid(1, 2), strict=True):
            draw_mark(canvas, mark, Box.around(half.centre, 30), glow=False)

    def _draw_progress(self, canvas: Canvas, place: str) -> None:
        problem = self._stream.problem if self._stream else ""
        title = "The review has stopped" if problem else "Going over the game…"
        news = f"That is because {problem}." if problem else "You can step through the moves now."
        heading = Passage(place.upper(), theme.LABEL, theme.ACCENT)
        passages = (
            Passage(title, theme.HEADLINE, theme.TEXT),
            Passage(news, theme.LEAD, theme.QUIET),
        )
        draw_story(canvas, [heading, *passages])
        track = WORDS.row(-120, 12)
        canvas.bar(track, theme.EDGE)
        canvas.bar(track.column(0, max(12, track.width * self.review.progress)), theme.ACCENT)

    def _caption(self, verdict: Verdict) -> list[Passage]:
        """What the line that is being played out is, if there is one."""
        line = self.diagram.line
        if not line:
            return []
        what = "The move played" if line[0] == verdict.move else "The better move"
        if len(line) > 1:
            is_guess = verdict.cause == OPINION and line[0] != verdict.move
            what += ", and what the net expects" if is_guess else ", and what can follow"
        return [Passage(f"{what}: {self.diagram.played} of {len(line)}", theme.BODY, theme.GOOD)]

    def _buttons(self) -> list[Widget]:
        button, verdict = partial(Button, style=theme.ACTION), self.verdict
        move, others = self.moves[self.shown], [i for i in self.stops if i != self.shown]
        player = self.match.player_of(move.before.turn)
        coming = next((i for i in others if i > self.shown), others[0] if others else self.shown)
        label = "NEXT KEY MOMENT" if coming >= self.shown else "FIRST KEY MOMENT"
        if self.review.verdicts and not self.stops:
            label = "NO KEY MOMENTS"
        elif others and self.review.verdicts[coming].wins:
            label = "THE CLINCHING MOVE"
        go = partial(self.go, coming)
        buttons = [button("next", _MAIN_ROW, go, label=label, lit=True, enabled=bool(others))]
        if isinstance(move.before, Position) and can_show(player):
            buttons[0].box, beside = _MAIN_ROW.grid(2, gap=10)
            think = partial(show_thinking, self.host, move.before, player)
            buttons.append(button("thinking", beside, think, label="HOW IT CHOSE THIS"))
        left, right = _LOWER_ROW.grid(2, gap=10)
        label = "BACK TO THE MOVE" if self.diagram.line else "SHOW ME"
        has_line = bool(verdict and verdict.line)
        return [
            *buttons,
            button("show", left, self._toggle_line, label=label, enabled=has_line),
            button("try again", right, self._play_on, label="TRY AGAIN FROM HERE", tip=_TRY_AGAIN),
        ]

    def _take(self, review: Review) -> None:
        self.review, stops = review, {}
        for side in self.sides:
            moments = review.key_moments(side)
            whose = f" for {side}" if len(self.sides) > 1 else ""
            for number, index in enumerate(moments, 1):
                stops[index] = f"Key moment {number} of {len(moments)}{whose} · move {index + 1}"
                self._badges[index] = str(number), theme.ACCENT
            if side == self.match.position.winner and (at := review.clincher(side)) is not None:
                stops[at] = f"The move that clinched it · move {at + 1}"
                self._badges[at] = "!", theme.GOOD
        self.stops = dict(sorted(stops.items()))
        self._show(self.shown if self._steered else next(iter(self.stops), self.shown))

    def _show(self, index: int) -> None:
        self.shown = index
        move, verdict = self.moves[index], self.verdict
        if verdict and verdict.better:
            labels = "played", "better"
            self.diagram.compare(
                move.before, move.square, verdict.better[0], verdict.reply, verdict.threat, labels
            )
        else:
            self.diagram.show(move.after, move.square)

    def _toggle_line(self) -> None:
        if self.diagram.line or not self.verdict:
            self._show(self.shown)
        else:
            self.diagram.play_out(self.moves[self.shown].before, self.verdict.line)

    def _play_on(self) -> None:
        self.host.pop()
        self._try_again(self.shown)
