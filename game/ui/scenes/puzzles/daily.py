"""Today's puzzle, with the week so far and a result to share, and its card on the menu."""

from datetime import timedelta

from game.core.text import plural
from game.play import puzzle_progress
from game.play.puzzle_progress import OPEN, SHOWN, SOLVED, PuzzleAttempt, runs_of_days, with_daily
from game.ui.kit import Box, Button, Canvas, Look, Widget, draw_symbol, theme
from game.ui.scenes.dialog import copy
from game.ui.scenes.feature_card import FeatureCard
from game.ui.scenes.puzzles.practice import PracticeScene
from game.ui.scenes.puzzles.scene import PuzzleScene, draw_progress_tiles, open_puzzle
from game.ui.scenes.scene import Host
from game.ui.views.ultimate_board import UltimateBoardView
from game.ultimate.puzzles import daily_puzzle

_SYMBOLS = {SOLVED: ("tick", theme.GOOD), SHOWN: ("dash", theme.QUIET)}
_OUTCOMES = {OPEN: "", SOLVED: "Solved. A new one tomorrow.", SHOWN: "A new one tomorrow."}


def _run_in_words(days: int) -> str:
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
        heading = (
            _run_in_words(run) if run or not self.solving.is_over else "Start a streak tomorrow"
        )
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
        if run := runs_of_days(progress, self._opened)[0]:
            lines.append(_run_in_words(run))
        return "\n".join(lines)


class PuzzleCard(FeatureCard):
    id = "puzzle"

    def __init__(self, host: Host, box: Box) -> None:
        super().__init__(host, box)
        inside = box.inset(20)
        self._board = UltimateBoardView(inside.column(0, inside.height))
        self._words = inside.column(inside.height + 24, inside.width - inside.height - 24)

    @property
    def play_label(self) -> str:
        return "Today's puzzle"

    def play(self) -> None:
        open_puzzle(self.host, DailyScene)

    def widgets(self) -> list[Widget]:
        return [
            Button(
                "more puzzles",
                self._words.row(-44, 44).column(0, 200),
                lambda: open_puzzle(self.host, PracticeScene),
                label="MORE PUZZLES",
            )
        ]

    def draw(self, canvas: Canvas, look: Look) -> None:
        now, progress, words = (
            puzzle_progress.local_time(),
            self.host.saves.puzzles.value,
            self._words,
        )
        puzzle, outcome = daily_puzzle(now.date()), progress.attempt_on(now.date()).outcome
        self._board.show(puzzle.position, animate=False)
        canvas.still((puzzle, look), self._board.box, lambda: self._board.draw(canvas))
        canvas.text("Today's puzzle", words.row(0, 40), theme.HEADLINE)
        canvas.text(puzzle.task, words.row(42, 32), theme.CAPTION, theme.ACCENT)
        run = runs_of_days(progress, now)[0]
        lines = (_run_in_words(run) if run or outcome == OPEN else "", _OUTCOMES[outcome])
        canvas.paragraph("\n".join(filter(None, lines)), words.row(82, 60), theme.BODY, theme.QUIET)
