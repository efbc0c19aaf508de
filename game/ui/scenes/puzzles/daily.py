"""Today's puzzle, with the week so far and a result to share."""

from datetime import timedelta

from game.core.text import plural
from game.play import puzzle_progress
from game.play.puzzle_progress import (
    COUNTED,
    LOST,
    SHOWN,
    SOLVED,
    PuzzleAttempt,
    runs_of_days,
    with_daily,
)
from game.ui.kit import Box, Canvas, draw_symbol, theme
from game.ui.scenes.dialog import copy
from game.ui.scenes.puzzles.practice import PracticeScene
from game.ui.scenes.puzzles.scene import PuzzleScene, draw_progress_tiles
from game.ui.scenes.scene import Host
from game.ultimate.puzzles import daily_puzzle

_SYMBOLS = {SOLVED: ("tick", theme.GOOD), SHOWN: ("dash", theme.QUIET)}


def streak_in_words(days: int, today: str) -> str:
    """The run of days that reaches today or yesterday, given today's standing."""
    if today == LOST:
        return f"Your streak ends at {plural(days, 'day')}" if days else "Start a streak tomorrow"
    return f"{plural(days, 'day')} in a row" if days else "Solve it to start a streak"


class DailyScene(PuzzleScene):
    title = "TODAY'S PUZZLE"
    onward_label = "MORE PUZZLES"

    def __init__(self, host: Host) -> None:
        self._opened = puzzle_progress.local_time()  # It stays this day's, even after midnight.
        self._day = day = self._opened.date()
        self.label = f"{day:%A} {day.day} {day:%B}"
        self.share = lambda: copy(host, self._result())
        super().__init__(host, daily_puzzle(day), host.saves.puzzles.value.attempt_on(day))

    def save(self, step: PuzzleAttempt) -> None:
        saved, opened = self.host.saves.puzzles, self._opened
        saved.update(lambda progress: with_daily(progress, opened, step))

    def go_onward(self) -> None:
        self.host.swap(PracticeScene(self.host))

    def words_after(self) -> str:
        return "There is a new one tomorrow."

    def draw_progress(self, canvas: Canvas, box: Box) -> None:
        progress, today = self.host.saves.puzzles.value, self._day
        run, best = runs_of_days(progress, self._opened)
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
