"""A bot's 3×3 report card: its mark, what that is made of, and the shortest game that it loses."""

from fractions import Fraction

from game.core.lines import MARKS
from game.core.phrases import percent
from game.core.text import plural
from game.play.marking.advice import PlayedGame
from game.play.marking.answer_set import Outcomes
from game.play.marking.marks import FOR_BEING_UNBEATABLE, FOR_NOT_LOSING, RIVALS, BotMark
from game.play.roster import ROSTER
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.workshop.bots.card import TABLE, CardScene
from game.ui.views.boards import AnyBoardView
from game.ui.views.faces import Mood, Pose, draw_face

_OUTCOMES = (("win", theme.GOOD), ("draw", theme.QUIET), ("lose", theme.BAD))
_PARTS, _ODDS, _PROBLEM = TABLE.row(6, 104), TABLE.row(140, 246), TABLE.row(-44, 48)


class NoughtsCardScene(CardScene):
    def verdict(self) -> tuple[str, str, Mood]:
        result, earlier = self.result, self.earlier
        if not result or result.mark is None:
            headline = "Marking it…" if self.job.running else "Stopped"
            return headline, f"It has answered on {plural(self.card.boards, 'board')}.", "thinking"
        remarks = ["Sampled: it rolls dice, or remembers."] * result.sampled
        if earlier and earlier.mark is not None:
            change = result.mark - earlier.mark
            comparison = f"{'Up' if change > 0 else 'Down'} {abs(change)}" if change else "As"
            remarks.insert(0, f"{comparison} {'on ' * bool(change)}last time.")
        mood: Mood = "calm" if result.can_lose else "gloating"
        return f"Mark: {result.mark} out of 100", " ".join(remarks), mood

    def loss_words(self) -> tuple[str, str]:
        return "THE SHORTEST GAME THAT IT LOSES", self.result.advice if self.result else ""

    def annotate(self, canvas: Canvas, board: AnyBoardView, loss: PlayedGame) -> None:
        for square, box in enumerate(board.squares):  # As the bot's code knows them.
            corner = Box.around(box.at(0.34, 0.14), 24)  # Clear of any winning line.
            canvas.text(str(square), corner, colour=theme.QUIET, align="centre")
        notes = {}
        if loss.mistake is not None:
            notes[loss.record.moves[loss.mistake]] = "mistake", theme.BAD
        if loss.unblocked is not None:
            notes[loss.unblocked] = "no block", theme.ACCENT
        for square, (words, colour) in notes.items():
            box = board.squares[square]
            canvas.panel(box.inset(4), None, colour, line=2)
            tag = Box.around(box.at(0.5, 1), 86, 22).moved(0, -10)
            canvas.bar(tag, colour)
            canvas.text(words, tag, theme.LABEL, theme.GROUND, "centre")

    def draw_card(self, canvas: Canvas) -> None:
        if not (result := self.result):
            return
        self._draw_parts(canvas, result)
        heading = _ODDS.row(0, 24)
        canvas.text("IN 100 GAMES", heading.column(0, 150), theme.LABEL, theme.QUIET)
        for mark, column in zip(MARKS, _columns(heading), strict=True):
            canvas.text(f"as {mark}", column, theme.BODY, theme.MARK_COLOURS[mark], "centre")
            for (word, ink), cell in zip(_OUTCOMES, column.moved(0, 24).grid(3), strict=True):
                canvas.text(word, cell, colour=ink, align="centre")
        rows = _ODDS.row(54, _ODDS.height - 54).grid(1, len(RIVALS), gap=16)
        for rival, seats, row in zip(RIVALS, self.card.outcomes, rows, strict=True):
            opponent = ROSTER[rival]
            draw_face(canvas, opponent.face, Box.around((row.x + 24, row.centre[1]), 56), Pose())
            canvas.text(opponent.name, row.column(60, 100), theme.LEAD)
            for outcomes, column in zip(seats, _columns(row), strict=True):
                _draw_outcomes(canvas, column, outcomes)
        if result.problem:
            words = f"A failed move loses the game: {result.problem}."
            canvas.paragraph(words, _PROBLEM, colour=theme.BAD, align="centre", middle=True)

    def _draw_parts(self, canvas: Canvas, result: BotMark) -> None:
        bonus = 0 if result.can_lose else FOR_BEING_UNBEATABLE
        not_lost = f"{percent(Fraction(self.card.not_lost))}% of games not lost"
        parts = (
            ((result.mark or 0) - bonus, FOR_NOT_LOSING, not_lost),
            (bonus, FOR_BEING_UNBEATABLE, "It can be beaten" if result.can_lose else "Unbeatable"),
        )
        for (earned, most, words), box in zip(parts, _PARTS.grid(2, gap=12), strict=True):
            canvas.panel(box, theme.GROUND)
            ink = theme.GOOD if earned == most else theme.TEXT
            canvas.text(f"{earned} of {most}", box.row(14, 42), theme.HEADLINE, ink, "centre")
            canvas.text(words, box.row(62, 26), theme.BODY, theme.QUIET, "centre")


def _columns(row: Box) -> list[Box]:
    return row.column(168, row.width - 168).grid(2, gap=28)


def _draw_outcomes(canvas: Canvas, box: Box, chances: Outcomes) -> None:
    bar, left = box.row(-12, 6), 0.0
    for chance, (_, colour), cell in zip(chances, _OUTCOMES, box.row(6, 26).grid(3), strict=True):
        ink = colour if chance else theme.FAINT
        canvas.text(percent(Fraction(chance)), cell, theme.LEAD, ink, "centre")
        if (width := bar.width * chance) >= 2:
            canvas.panel(bar.column(left, width), colour, None, radius=1)
        left += width
