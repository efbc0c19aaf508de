"""Today's puzzle, on Ultimate's page of the menu."""

from game.play import puzzle_progress
from game.play.puzzle_progress import OPEN, SHOWN, SOLVED, runs_of_days
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Button, Look, Widget
from game.ui.scenes.feature import FeatureCard
from game.ui.scenes.puzzles.daily import DailyScene, run_in_words
from game.ui.scenes.puzzles.practice import PracticeScene
from game.ui.scenes.puzzles.scene import open_puzzle
from game.ui.scenes.scene import Host
from game.ui.views.ultimate_board import UltimateBoardView
from game.ultimate.puzzles import daily_puzzle

_OUTCOMES = {OPEN: "", SOLVED: "Solved. A new one tomorrow.", SHOWN: "A new one tomorrow."}


class PuzzleCard(FeatureCard):
    id = "puzzle"

    def __init__(self, host: Host, box: Box) -> None:
        super().__init__(host, box)
        inside = box.inset(20)
        self._board = UltimateBoardView(inside.strip(0, inside.height))
        self._words = inside.strip(inside.height + 24, inside.width - inside.height - 24)

    @property
    def play_label(self) -> str:
        return "Today's puzzle"

    def play(self) -> None:
        open_puzzle(self.host, DailyScene)

    def widgets(self) -> list[Widget]:
        return [
            Button(
                "more puzzles",
                self._words.band(-44, 44).strip(0, 200),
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
        canvas.text("Today's puzzle", words.band(0, 40), theme.HEADLINE)
        canvas.text(puzzle.task, words.band(42, 32), theme.CAPTION, theme.ACCENT)
        run = runs_of_days(progress, now)[0]
        lines = (run_in_words(run) if run or outcome == OPEN else "", _OUTCOMES[outcome])
        canvas.paragraph(
            "\n".join(filter(None, lines)), words.band(82, 60), theme.BODY, theme.QUIET
        )
