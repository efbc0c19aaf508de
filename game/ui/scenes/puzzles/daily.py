"""A day's puzzle: its three lives, the last seven days, and a result to share."""

import math
from datetime import date, timedelta
from functools import partial

from game.core.text import plural
from game.play import puzzle_progress
from game.play.puzzle_progress import (
    COUNTED,
    LIVES,
    LOST,
    OPEN,
    SHOWN,
    SOLVED,
    TO_DO,
    PuzzleAttempt,
    PuzzleProgress,
    runs_of_days,
    with_daily,
)
from game.ui.kit import Action, Box, Button, Canvas, Pen, Widget, blend, draw_symbol, theme
from game.ui.scenes.dialog import Answer, Dialog, copy
from game.ui.scenes.puzzles.practice import PracticeScene, WarmUpScene
from game.ui.scenes.puzzles.scene import STAKES, PuzzleScene
from game.ui.scenes.puzzles.strip import TILES, draw_strip_words, draw_tile
from game.ui.scenes.scene import Host
from game.ultimate.puzzles import daily_puzzle

_HEARTS = [STAKES.column(life * (STAKES.height + 4), STAKES.height) for life in range(LIVES)]
_HEART = [
    (
        0.85 * math.sin(angle) ** 3,
        -sum(size * math.cos(n * angle) for n, size in enumerate((0.13, 0.7, -0.27, -0.1, -0.05))),
    )
    for angle in (step * math.tau / 48 for step in range(49))
]
_COLOURS = {TO_DO: theme.TEXT, COUNTED: theme.GOOD, LOST: theme.QUIET}
_SYMBOLS = {OPEN: "right", SOLVED: "tick", SHOWN: "dash"}


def streak_in_words(days: int, today: str) -> str:
    """The run of days that reaches today or yesterday, given today's standing."""
    if today == LOST:
        return f"Your streak ends at {plural(days, 'day')}" if days else "Start a streak tomorrow"
    return f"{plural(days, 'day')} in a row" if days else "Solve it to start a streak"


def scene_for_day(host: Host, day: date | None = None) -> PuzzleScene:
    """The puzzle of a day, by default today's, after the warm-up if that is due."""
    if host.saves.puzzles.value.needs_warm_up(day or puzzle_progress.local_time().date()):
        label = f"{day:%A}'s puzzle" if day else "Today's puzzle"
        return WarmUpScene(host, label, lambda: host.swap(DailyScene(host, day)))
    return DailyScene(host, day)


class DailyScene(PuzzleScene):
    hint_tip = "It costs no life, but your result shows it."

    def __init__(self, host: Host, day: date | None = None) -> None:
        self._opened = puzzle_progress.local_time()  # It stays on time, even after midnight.
        self._day = day = day or self._opened.date()
        self._is_late = day != self._opened.date()
        self.label = f"{day:%A} {day.day} {day:%B}"
        super().__init__(host, daily_puzzle(day), host.saves.puzzles.value.attempt_on(day))

    @property
    def title(self) -> str:
        return f"{self._name(self._day)}'s puzzle".upper()

    @property
    def cost_of_answer(self) -> str:
        cost = f"{self._name(self._day)} will then not count for your streak."
        return cost if self._standing == TO_DO else ""

    def widgets(self) -> list[Widget]:
        days = [
            Widget(f"day {day}", tile, partial(self._go_to, day), tip=self._tip(day), group="days")
            for day, tile in self._week
        ]
        return [*super().widgets(), *days]

    def share_button(self, box: Box) -> Button:
        tip = "A row of squares to send to a friend. It gives nothing away."
        return Button("share", box, self._share, label="COPY RESULT", tip=tip)

    def save(self, step: PuzzleAttempt) -> None:
        if step.misses and self._standing == TO_DO and self.host.animated:
            self.sparks.burst(_HEARTS[self._progress.lives_on(self._day) - 1].centre, theme.BAD)
        self.host.saves.puzzles.update(
            partial(with_daily, opened=self._opened, step=step, day=self._day)
        )

    def onward(self) -> Answer:
        host = self.host
        if self._today_is_open:
            return Answer("today", "TODAY'S PUZZLE", lambda: host.swap(DailyScene(host)))
        return Answer("more", "MORE PUZZLES", lambda: host.swap(PracticeScene(host)))

    def leave(self, go: Action) -> None:
        if self._standing == TO_DO and self._day < self.today:
            answers = Answer("keep trying", "KEEP TRYING"), Answer("leave", "LEAVE", go)
            cost = f"It is past midnight. {self.cost_of_answer}"
            self.host.push(Dialog(self.host, "Leave this puzzle?", cost, answers))
        else:
            go()

    def words_after(self) -> str:
        if self._day == self.today:
            return "There is a new one tomorrow."
        return "Today's is waiting." if self._today_is_open else ""

    def draw_stakes(self, canvas: Canvas) -> None:
        words, standing = STAKES, self._standing
        if self._is_late and standing == LOST:
            verdict = "An earlier day: no part of a streak"
        else:
            lives = self._progress.lives_on(self._day)
            for life, box in enumerate(_HEARTS):
                canvas.art(("life", life < lives), box, partial(_paint_heart, full=life < lives))
            indent = _HEARTS[-1].right + 14 - STAKES.x
            words, verdict = STAKES.column(indent, STAKES.width - indent), self._verdict(self._day)
        canvas.text(verdict, words, theme.LEAD, _COLOURS[standing])

    def draw_progress(self, canvas: Canvas) -> None:
        progress = self._progress
        # While it is open, yesterday's puzzle holds the streak.
        now = self._opened if self._standing == TO_DO else puzzle_progress.local_time()
        run, best = runs_of_days(progress, now)
        heading = streak_in_words(run, progress.standing(self.today))
        if self._day != self.today:
            heading, note = heading if run else "No streak yet", f"{self._verdict(self.today)}."
        elif any(progress.attempt_on(day).outcome == OPEN for day, _ in self._week[:-1]):
            note = "Click a day that you missed to play it."
        else:
            note = "They get harder from Monday to Sunday."
        draw_strip_words(canvas, heading, f"Best: {best:,}" if best else "", note)
        for day, tile in self._week:
            self._draw_day(canvas, day, tile)

    @property
    def _progress(self) -> PuzzleProgress:
        return self.host.saves.puzzles.value

    @property
    def _standing(self) -> str:
        standing = self._progress.standing(self._day)
        return LOST if self._is_late and standing == TO_DO else standing

    @property
    def _today_is_open(self) -> bool:
        return self._progress.attempt_on(self.today).outcome == OPEN

    @property
    def _week(self) -> list[tuple[date, Box]]:
        """The last seven days, each with its tile."""
        return [(self.today - timedelta(6 - place), tile) for place, tile in enumerate(TILES)]

    def _name(self, day: date) -> str:
        return "Today" if day == self.today else f"{day:%A}"

    def _verdict(self, day: date) -> str:
        name, standing = self._name(day), self._progress.standing(day)
        if standing == LOST:
            is_alive = self._progress.lives_on(day)
            return f"{name} won't count" + ("" if is_alive else ": no lives left")
        return f"{name} still counts" if standing == TO_DO else f"{name} counted"

    def _tip(self, day: date) -> str:
        attempt = self._progress.attempt_on(day)
        if attempt.outcome == OPEN:
            return f"{daily_puzzle(day).task}."
        return f"{attempt.summary}. {self._shortfall(day)}".strip()

    def _shortfall(self, day: date) -> str:
        """Why a day that was solved did not count."""
        progress = self._progress
        if progress.attempt_on(day).outcome != SOLVED or progress.standing(day) == COUNTED:
            return ""
        return "Out of lives." if progress.days[day].opened.date() == day else "Played late."

    def _go_to(self, day: date) -> None:
        if day != self._day:
            wanted = None if day == self.today else day
            self.leave(lambda: self.host.swap(scene_for_day(self.host, wanted)))

    def _draw_day(self, canvas: Canvas, day: date, tile: Box) -> None:
        """A day that counted is filled in, to differ from a late solve by more than hue."""
        counted = self._progress.standing(day) == COUNTED
        fill, ink = (theme.GOOD, theme.GROUND) if counted else (theme.GROUND, theme.QUIET)
        hover = self.controls.look(f"day {day}").hover
        draw_tile(canvas, tile, False, blend(fill, theme.TEXT, 0.15 * hover))
        if day == self._day:
            canvas.panel(tile.inset(-2), None, theme.ACCENT, 12, 2.5)
        name = "Today" if day == self.today else f"{day:%a}"
        canvas.text(name, tile.row(6, 24), theme.SMALL, ink, "centre")
        draw_symbol(canvas, _SYMBOLS[self._progress.attempt_on(day).outcome], tile.row(31, 28), ink)

    def _share(self) -> None:
        progress, day = self._progress, self._day
        lines = [f"{theme.TITLE} {day}: {self.solving.puzzle.task}", self.attempt.squares]
        lines += [self.attempt.summary, self._shortfall(day).rstrip(".")]
        if progress.standing(day) == COUNTED:
            run = runs_of_days(progress, progress.days[day].opened)[0]
            lines.append(streak_in_words(run, COUNTED))
        copy(self.host, "\n".join(filter(None, lines)))


def _paint_heart(pen: Pen, full: bool) -> None:
    if full:
        pen.fill(_HEART, theme.BAD)
    pen.stroke(_HEART, 0.13, theme.BAD if full else theme.FAINT)
