"""More puzzles: one after another, at a level that follows the player."""

from game.play.puzzle_progress import SHOWN, PuzzleAttempt, level_after, with_practice
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.dialog import Answer
from game.ui.scenes.puzzles.scene import PuzzleScene, draw_progress_tiles
from game.ui.scenes.scene import Host
from game.ultimate.puzzles import LEVELS, practice_puzzle


class PracticeScene(PuzzleScene):
    hint_tip = "After a hint, this puzzle won't take you up a level."

    def __init__(self, host: Host) -> None:
        host.saves.puzzles.refresh()
        practice = host.saves.puzzles.value.practice
        self._place = practice.place
        self.label = f"Puzzle {sum(practice.finished) + 1:,}"
        super().__init__(host, practice_puzzle(*practice.place))

    @property
    def title(self) -> str:
        return "MORE PUZZLES"

    @property
    def cost_of_answer(self) -> str:
        level = self.solving.puzzle.level
        lower = level_after(level, PuzzleAttempt(outcome=SHOWN))
        is_at_stake = lower < level and not self.attempt.misses
        return f"You will then go down to level {lower}." if is_at_stake else ""

    def saved_attempt(self) -> PuzzleAttempt:
        practice = self.host.saves.puzzles.value.practice
        if practice.place == self._place:
            return practice.attempt
        return self.attempt.then(PuzzleAttempt(outcome=SHOWN))  # It is over, here or elsewhere.

    def save(self, step: PuzzleAttempt) -> None:
        saved, place = self.host.saves.puzzles, self._place
        saved.update(lambda progress: with_practice(progress, place, step))

    def onward(self) -> Answer:
        return Answer("next", "NEXT PUZZLE", lambda: self.host.swap(PracticeScene(self.host)))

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
