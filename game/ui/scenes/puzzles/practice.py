"""More puzzles: one after another, at a level that follows the player."""

from game.play.puzzle_progress import PuzzleAttempt, with_practice
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.puzzles.scene import PuzzleScene, draw_progress_tiles
from game.ui.scenes.scene import Host
from game.ultimate.puzzles import LEVELS, practice_puzzle


class PracticeScene(PuzzleScene):
    title = "MORE PUZZLES"
    onward_label = "NEXT PUZZLE"

    def __init__(self, host: Host) -> None:
        practice = host.saves.puzzles.value.practice
        self._place = practice.place
        self.label = f"Puzzle {sum(practice.finished) + 1:,}"
        super().__init__(host, practice_puzzle(*practice.place), practice.attempt)

    def save(self, step: PuzzleAttempt) -> None:
        saved, place = self.host.saves.puzzles, self._place
        saved.update(lambda progress: with_practice(progress, place, step))

    def go_onward(self) -> None:
        self.host.swap(PracticeScene(self.host))

    def words_after(self) -> str:
        was, level = self.solving.puzzle.level, self.host.saves.puzzles.value.practice.level
        way = "stay at" if level == was else "go up to" if level > was else "go down to"
        return f"You {way} level {level}."

    def draw_progress(self, canvas: Canvas, box: Box) -> None:
        level, _, solved, _ = self.host.saves.puzzles.value.practice
        heading, aside = f"Level {level} of {len(LEVELS)}", f"{solved:,} solved" if solved else ""
        note = "Solve one unaided to go up. Miss, and you go down."
        tiles = draw_progress_tiles(canvas, box, heading, aside, note, level - 1)
        for each, tile in zip(LEVELS, tiles, strict=True):
            ink = theme.ACCENT if each <= level else theme.QUIET
            canvas.text(str(each), tile, theme.HEADING, ink, "centre")
