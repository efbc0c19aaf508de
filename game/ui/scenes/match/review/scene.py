"""How a game was decided, then its key moments one at a time, and a verdict on every move."""

from collections.abc import Callable
from functools import partial

import pygame

from game.core.lines import MARKS
from game.core.verdicts import Review, Verdict
from game.noughts.rules import Position
from game.play.coaches import COACHES
from game.play.match import Match
from game.play.notation import write_game
from game.store.history import findings_of, review_of
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, arrows, draw_mark, theme
from game.ui.scenes.dialog import copy
from game.ui.scenes.match.review import story
from game.ui.scenes.match.review.moment import Moment
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title, heading_of
from game.ui.scenes.thinking.scene import can_show, show_thinking
from game.ui.views.faces import character
from game.ui.views.lead_chart import LeadChart
from game.workers.supervisor import Stream

TRY_AGAIN = "Play on from just before this move. It won't count."
_PLOT = story.FOOT.inset(16, 10).row(34, 98)
_PAGING = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1, pygame.K_HOME: -99, pygame.K_END: 99}
_STEPS = {**_PAGING, pygame.K_LEFT: -1, pygame.K_RIGHT: 1}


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
        self.try_again_tip = TRY_AGAIN
        people = "".join(map(match.mark_of, match.human_seats))
        self.sides = sides or people or "XO"
        you = people if len(people) == 1 else ""
        self._reverse = all(map(match.avoids_lines, (0, 1)))
        self.moment, self._coach = Moment(self, match.game, you), COACHES[match.game]
        self.diagram = self.moment.diagram
        self.review, self._steered = Review(progress=0), False
        self.is_opening = False  # Whether the summary is on show, in place of a move's verdict.
        self.stops: dict[int, str] = {}  # The key moments in order, each with its heading.
        self._asked: set[int] = set()
        self._badges: dict[int, tuple[str, theme.Colour]] = {}
        self._squares = [move.square for move in self.moves]
        self._show(len(self.moves) - 1)
        self._stream: Stream[Review] | None = None
        self._listed = host.saves.history.find(match)
        question = match.start, self._squares, you, self._reverse, you if match.resigned else ""
        if stored := self._listed and review_of(self._listed):
            self._open_on(stored)
        elif match.game.slow:
            self._stream = Stream(self._coach.review, *question)
        else:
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
        steps, last = heading_of(story.FOOT).column(-76, 76).inset(0, -3), len(self.moves) - 1
        copying = Button(
            "copy",
            TOP_BAR.column(-188, 136),
            partial(copy, self.host, write_game(self._squares)),
            label="COPY GAME",
            enabled=self.match.start == self.match.game.start,
            tip="Copy the moves. Paste them on the menu to see this review again.",
        )
        stepping = arrows("move", steps, self.scroll, self.shown > 0, self.shown < last)
        back = self.back_button()
        back.action = self.host.pop  # Esc first takes back a half-typed move.
        return [*self.moment.widgets(), *self._buttons(), *stepping, chart, copying, back]

    def go(self, index: int) -> None:
        """The player has picked this move to look at."""
        self._steered = True
        if self.is_opening or index != self.shown:
            self._show(index)

    def key(self, key: int) -> None:
        if key in _STEPS:
            self.scroll(_STEPS[key])
        else:
            self.moment.key(key)

    def scroll(self, rows: int) -> None:
        self.go(theme.clamp(self.shown + rows, 0, len(self.moves) - 1))

    def back(self) -> None:
        if not self.moment.take_back_key():
            super().back()

    def update(self, dt: float) -> bool:
        stream, news = self._stream, False
        if stream and stream.running:
            self.host.reviewer.put_off()
            for review in (reviews := stream.take()):
                self._take(review)
            news = bool(reviews) or not stream.running
        news |= self.moment.update(dt)
        if self.moment.verdict and not self.moment.is_open:
            self._asked.add(self.shown)
        self.own_keys = _PAGING if self.moment.has_focus else _STEPS
        return news

    def close(self) -> None:
        self.moment.close()
        if self._stream:
            self._stream.stop()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "REVIEW")
        story.draw_outcome(canvas, self.match)
        self.moment.draw_board(canvas)
        place = f"Move {self.shown + 1} of {len(self.moves)}"
        if self.is_opening:
            heading = "How it was decided" if self.match.finished else "How it stands"
            story.draw_heading(canvas, heading, f"After move {self.shown + 1}")
            story.draw_summary(canvas, self.review.summary.sentence)
        elif self.verdict:
            self.moment.draw_words(canvas, self.stops.get(self.shown, place), self._reason())
        else:
            self._draw_progress(canvas, place)
        draw_panel(canvas, story.FOOT, f"WHO WAS AHEAD, {self._coach.authority.upper()}")
        for mark, half in zip(MARKS, _PLOT.column(0, 20).grid(1, 2), strict=True):
            draw_mark(canvas, mark, Box.around(half.centre, 30), glow=False)

    def _draw_progress(self, canvas: Canvas, place: str) -> None:
        problem = self._stream.problem if self._stream else ""
        title = "The review has stopped" if problem else "Going over the game…"
        news = f"That is because {problem}." if problem else "You can step through the moves now."
        story.draw_heading(canvas, place)
        story.draw_story(canvas, title, news)
        track = story.WORDS.row(-120, 12)
        canvas.bar(track, theme.EDGE)
        canvas.bar(track.column(0, max(12, track.width * self.review.progress)), theme.ACCENT)

    def _reason(self) -> story.Note | None:
        """Why the opponent made this move, if it said."""
        move = self.moves[self.shown]
        player = self.match.player_of(move.before.turn)
        speaks = not player.is_human and move.reason.kind != "unstated"
        why = self._coach.explain(move.before, move.choice, False) if speaks else None
        colour = character(player.face).colour
        return story.Note(why.title, f"“{why.sentence}”", colour) if why else None

    def _coming(self) -> int | None:
        """The stop after the move on show, or None if the summary is next."""
        return next((index for index in self.stops if self.is_opening or index > self.shown), None)

    def _buttons(self) -> list[Widget]:
        button, coming = partial(Button, style=theme.ACTION), self._coming()
        if coming is None:
            label = "NO KEY MOMENTS" if self.is_opening else "BACK TO THE START"
        else:
            label = "FIRST KEY MOMENT" if self.is_opening else "NEXT KEY MOMENT"
        left, right = story.LOWER_ROW.grid(2, gap=10)
        buttons: list[Widget] = [
            button(
                "try again",
                left,
                self._play_on,
                label="TRY AGAIN FROM HERE",
                tip=self.try_again_tip,
            ),
            button(
                "next",
                right,
                partial(self._go_on, coming),
                label=label if self.verdict else "FIRST KEY MOMENT",
                lit=not self.moment.is_open,
                enabled=bool(self.verdict) and (coming is not None or not self.is_opening),
            ),
        ]
        move = self.moves[self.shown]
        player = self.match.player_of(move.before.turn)
        if isinstance(move.before, Position) and can_show(player) and not self.is_opening:
            think = partial(show_thinking, self.host, move.before, player)
            box = TOP_BAR.column(-372, 176)
            buttons.append(Button("thinking", box, think, label="HOW IT CHOSE THIS"))
        return buttons

    def _go_on(self, coming: int | None) -> None:
        if coming is None:
            self._show_opening()
        else:
            self.go(coming)
            self.moment.take_focus()

    def _take(self, review: Review) -> None:
        self.review = review
        if review.verdicts:
            self._open_on(review)
            if self._listed:
                self.host.saves.history.enter_findings(
                    self._listed, findings_of(self._listed, review)
                )

    def _open_on(self, review: Review) -> None:
        self.review, stops = review, {}
        for side in self.sides:
            moments = review.key_moments(side)
            whose = f"{side}'s key" if len(self.sides) > 1 else "Key"
            for number, index in enumerate(moments, 1):
                stops[index] = f"{whose} moment {number} of {len(moments)} · move {index + 1}"
                self._badges[index] = str(number), theme.ACCENT
            if side == self.match.position.winner and (at := review.clincher(side)) is not None:
                self._badges[at] = "!", theme.GOOD
        self.stops = dict(sorted(stops.items()))
        if self._steered:
            self._show(self.shown)
        else:
            self._show_opening()

    def _show_opening(self) -> None:
        summary = self.review.summary
        self.moment.clear()
        self.is_opening = True
        self.shown = len(self.moves) - 1 if summary.at is None else summary.at
        move = self.moves[self.shown]
        self.diagram.show(move.after, ringed=None if summary.at is None else move.square)
        self.diagram.light(summary.boards, summary.line, summary.mark or "X")

    def _show(self, index: int) -> None:
        self.shown, self.is_opening, move = index, False, self.moves[index]
        if verdict := self.verdict:
            is_own = self.match.player_of(verdict.mover).is_human
            asks = is_own and index in self.stops and index not in self._asked
            self.moment.pose(move.before, verdict, asks, self._reverse)
        else:
            self.diagram.show(move.after, ringed=move.square)

    def _play_on(self) -> None:
        """The summary may be about the other side's move, from which there is nothing to try."""
        kept = self.shown
        if self.is_opening and kept and self.moves[kept].before.turn not in self.sides:
            kept -= 1
        self.host.pop()
        self._try_again(kept)
