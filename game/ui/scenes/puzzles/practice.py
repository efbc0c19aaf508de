"""More puzzles: one after another, at a level that follows the player."""

from game.play.puzzle_progress import SHOWN, PuzzleAttempt, level_after, with_practice
from game.ui.kit import Action, Canvas, theme
from game.ui.scenes.dialog import Answer
from game.ui.scenes.puzzles.scene import STAKES, PuzzleScene
from game.ui.scenes.puzzles.strip import INSIDE, TILES, draw_strip_words, draw_tile
from game.ui.scenes.scene import Host
from game.ultimate.puzzles import LEVELS, practice_puzzle


class PracticeScene(PuzzleScene):
    hint_tip = "After a hint, this puzzle won't take you up a level."

    def __init__(self, host: Host) -> None:
        practice = host.saves.puzzles.value.practice
        self._place = practice.place
        self.label = f"Puzzle {sum(practice.finished) + 1:,}"
        super().__init__(host, practice_puzzle(*practice.place), practice.attempt)

    @property
    def title(self) -> str:
        return "MORE PUZZLES"

    @property
    def cost_of_answer(self) -> str:
        level = self.solving.puzzle.level
        lower = level_after(level, PuzzleAttempt(outcome=SHOWN))
        is_at_stake = lower < level and not self.attempt.misses
        return f"You will then go down to level {lower}." if is_at_stake else ""

    def save(self, step: PuzzleAttempt) -> None:
        saved, place = self.host.saves.puzzles, self._place
        saved.update(lambda progress: with_practice(progress, place, step))

    def onward(self) -> Answer:
        return Answer("next", "NEXT PUZZLE", lambda: self.host.swap(PracticeScene(self.host)))

    def draw_stakes(self, canvas: Canvas) -> None:
        was, attempt = self.solving.puzzle.level, self.attempt
        if self.solving.is_over:
            lead, level = "You", self.host.saves.puzzles.value.practice.level
        else:
            lead = "After a miss" if attempt.misses else "With a hint" if attempt.hints else ""
            lead, level = f"{lead}, you" if lead else "Solve it, and you", level_after(was, attempt)
        way = "stay at" if level == was else "go up to" if level > was else "go down to"
        canvas.text(f"{lead} {way} level {level}", STAKES, theme.LEAD, theme.QUIET)

    def draw_progress(self, canvas: Canvas) -> None:
        level, _, solved, _ = self.host.saves.puzzles.value.practice
        heading, aside = f"Level {level} of {len(LEVELS)}", f"{solved:,} solved" if solved else ""
        note = "Solve one unaided to go up. Miss, and you go down."
        draw_strip_words(canvas, heading, aside, note)
        for each, tile in zip(LEVELS, TILES, strict=True):
            draw_tile(canvas, tile, lit=each == level)
            ink = theme.ACCENT if each <= level else theme.QUIET
            canvas.text(str(each), tile, theme.HEADING, ink, "centre")


class WarmUpScene(PracticeScene):
    """The first of More puzzles, on a newcomer's way to a day's puzzle."""

    hint_tip = ""

    def __init__(self, host: Host, coming: str, go_on: Action) -> None:
        super().__init__(host)
        self.label, self._coming, self._go_on = "Your first puzzle", coming, go_on

    @property
    def title(self) -> str:
        return "WARM-UP"

    def onward(self) -> Answer:
        return Answer("on", self._coming.upper(), self._go_on)

    def words_after(self) -> str:
        return "Now for a harder one."

    def draw_stakes(self, canvas: Canvas) -> None:
        canvas.text("A warm-up, with no lives to lose", STAKES, theme.LEAD, theme.QUIET)

    def draw_progress(self, canvas: Canvas) -> None:
        draw_strip_words(canvas, f"Next: {self._coming}", "", "")
        words = (
            "There is a new one every day, the same for everyone. "
            "Solve it on its day, before three misses, to build a streak."
        )
        canvas.paragraph(words, INSIDE.row(44, 100), theme.LEAD, theme.QUIET)
