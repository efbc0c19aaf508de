"""Today's puzzle, with the week so far and a result to share."""

from datetime import timedelta

from game.core.text import plural
from game.play import puzzle_progress
from game.play.puzzle_progress import (
    COUNTED,
    LOST,
    OPEN,
    SHOWN,
    SOLVED,
    TO_DO,
    PuzzleAttempt,
    runs_of_days,
    with_daily,
)
from game.ui.kit import Box, Button, Canvas, Widget, draw_symbol, theme
from game.ui.scenes.dialog import Answer, copy
from game.ui.scenes.puzzles.practice import PracticeScene
from game.ui.scenes.puzzles.scene import SHARE, PuzzleScene, draw_progress_tiles
from game.ui.scenes.scene import Host
from game.ultimate.puzzles import daily_puzzle

_SYMBOLS = {SOLVED: ("tick", theme.GOOD), SHOWN: ("dash", theme.QUIET)}


def streak_in_words(days: int, today: str) -> str:
    """The run of days that reaches today or yesterday, given today's standing."""
    if today == LOST:
        return f"Your streak ends at {plural(days, 'day')}" if days else "Start a streak tomorrow"
    return f"{plural(days, 'day')} in a row" if days else "Solve it to start a streak"


class DailyScene(PuzzleScene):
    hint_tip = "The day still counts. Your result shows the hint."

    def __init__(self, host: Host) -> None:
        self._opened = puzzle_progress.local_time()  # It stays this day's, even after midnight.
        self._day = day = self._opened.date()
        self.label = f"{day:%A} {day.day} {day:%B}"
        super().__init__(host, daily_puzzle(day))

    @property
    def title(self) -> str:
        return "TODAY'S PUZZLE" if self._day == self.today else f"{self._day:%A}'s puzzle".upper()

    @property
    def cost_of_answer(self) -> str:
        return f"{self._name} will then not count for your streak."

    def widgets(self) -> list[Widget]:
        tip = "A few words to send to a friend. They give nothing away."
        share = Button(
            "share", SHARE, lambda: copy(self.host, self._result()), label="COPY RESULT", tip=tip
        )
        return [*super().widgets(), *([share] if self.solving.is_over else [])]

    def saved_attempt(self) -> PuzzleAttempt:
        return self.host.saves.puzzles.value.attempt_on(self._day)

    def save(self, step: PuzzleAttempt) -> None:
        saved, opened = self.host.saves.puzzles, self._opened
        saved.update(lambda progress: with_daily(progress, opened, step))

    def onward(self) -> Answer:
        host = self.host
        if self._today_is_open:
            return Answer("today", "TODAY'S PUZZLE", lambda: host.swap(DailyScene(host)))
        return Answer("more", "MORE PUZZLES", lambda: host.swap(PracticeScene(host)))

    def words_after(self) -> str:
        return "Today's is ready." if self._today_is_open else "There is a new one tomorrow."

    @property
    def _name(self) -> str:
        return "Today" if self._day == self.today else f"{self._day:%A}"

    @property
    def _today_is_open(self) -> bool:
        return self.host.saves.puzzles.value.attempt_on(self.today).outcome == OPEN

    def draw_progress(self, canvas: Canvas, box: Box) -> None:
        progress, today = self.host.saves.puzzles.value, self.today
        is_waiting = progress.standing(self._day) == TO_DO  # It holds the streak past midnight.
        now = self._opened if is_waiting else puzzle_progress.local_time()
        run, best = runs_of_days(progress, now)
        heading = streak_in_words(run, progress.standing(today))
        aside = f"Best: {best:,}" if best > run else ""
        note = "They get harder from Monday to Sunday."
        tiles = draw_progress_tiles(canvas, box, heading, aside, note, today.weekday())
        for weekday, tile in enumerate(tiles):
            day = today + timedelta(weekday - today.weekday())
            if mark := _SYMBOLS.get(progress.attempt_on(day).outcome):
                draw_symbol(canvas, mark[0], tile.inset(8), mark[1])
            else:
                ink = theme.TEXT if day == today else theme.QUIET
                canvas.text(f"{day:%a}", tile, theme.LABEL, ink, "centre")

    def _result(self) -> str:
        progress = self.host.saves.puzzles.value
        lines = [
            f"{theme.TITLE} {self._day}: {self.solving.puzzle.task}",
            progress.attempt_on(self._day).summary,
        ]
        if progress.standing(self._day) == COUNTED:
            lines.append(streak_in_words(runs_of_days(progress, self._opened)[0], COUNTED))
        return "\n".join(lines)
