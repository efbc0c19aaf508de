"""Today's puzzle as the menu offers it."""

from datetime import date
from typing import NamedTuple

from game.play import puzzle_progress
from game.play.puzzle_progress import COUNTED, LIVES, LOST, TO_DO, runs_of_days
from game.ui.kit import Box, Button, Canvas, Look, Widget, theme
from game.ui.scenes.feature_card import FeatureCard
from game.ui.scenes.puzzles.daily import scene_for_day, streak_in_words
from game.ui.scenes.puzzles.practice import PracticeScene
from game.ui.scenes.puzzles.scene import open_puzzle
from game.ui.scenes.scene import Host
from game.ui.views.ultimate_board import UltimateBoardView
from game.ultimate.puzzles import daily_puzzle

_NEWS = {TO_DO: "", COUNTED: "Solved. A new one tomorrow.", LOST: "Today's won't count."}


class Today(NamedTuple):
    """All that the menu shows of today's puzzle."""

    day: date
    standing: str
    words: str


def today_of(host: Host) -> Today:
    now, progress = puzzle_progress.local_time(), host.saves.puzzles.value
    standing = progress.standing(now.date())
    news, lives = _NEWS[standing], progress.lives_on(now.date())
    if standing == TO_DO and lives < LIVES:
        news = "1 life left." if lives == 1 else f"{lives} lives left."
    elif progress.needs_warm_up(now.date()):
        news = "An easy warm-up comes first."
    streak = streak_in_words(runs_of_days(progress, now)[0], standing)
    return Today(now.date(), standing, f"{streak}.\n{news}".strip())


def open_today(host: Host) -> None:
    open_puzzle(host, scene_for_day)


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
        open_today(self.host)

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
        today, words = today_of(self.host), self._words
        puzzle = daily_puzzle(today.day)
        self._board.show(puzzle.position, animate=False)
        canvas.still((puzzle, look), self._board.box, lambda: self._board.draw(canvas))
        canvas.text("Today's puzzle", words.row(0, 40), theme.HEADLINE)
        canvas.text(puzzle.task, words.row(42, 32), theme.CAPTION, theme.ACCENT)
        canvas.paragraph(today.words, words.row(82, 60), theme.BODY, theme.QUIET)
