"""A bot's 3×3 report card: its exam score, its exact odds, and the shortest game that beats it."""

from fractions import Fraction

from game.core.lines import MARKS
from game.core.phrases import percent
from game.noughts.exam import PERFECT_SCORE
from game.play.players import Player
from game.play.report_card import NoughtsCard, PlayedGame, noughts_card
from game.play.roster import ROSTER
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.bots.card import TABLE, CardScene
from game.ui.views.boards import AnyBoardView
from game.ui.views.faces import Mood, Pose, draw_face

_OUTCOMES = (("win", theme.GOOD), ("draw", theme.QUIET), ("lose", theme.BAD))


class NoughtsCardScene(CardScene[NoughtsCard]):
    def __init__(self, host: Host, player: Player) -> None:
        super().__init__(host, player, noughts_card, NoughtsCard())

    @property
    def has_verdict(self) -> bool:
        return self.card.score is not None

    def verdict(self) -> tuple[str, str, Mood]:
        card, earlier = self.card, self.earlier
        if card.score is None:
            headline = "Testing it…" if self.stream.running else "Stopped"
            return headline, f"{card.done:.0%} done.", "thinking"
        remark = "Boards on which it finds a best move."
        if card.sampled:
            remark = "Sampled, because it rolls its own dice."
        elif earlier and earlier.score is not None and not earlier.sampled:
            change = card.score - earlier.score
            remark = f"{abs(change):,} {'more' if change > 0 else 'fewer'} than last time."
            remark = remark if change else "The same as last time."
        score = f"{'about ' if card.sampled else ''}{card.score:,}"
        return f"Exam: {score} of {PERFECT_SCORE:,}", remark, "calm" if card.loss else "gloating"

    def telling_loss(self) -> PlayedGame | None:
        return self.card.loss

    def loss_words(self) -> tuple[str, str]:
        heading = "THE SHORTEST GAME THAT BEATS IT"
        unbeaten = "There is none. Nobody can beat this bot, as X or as O."
        if self.card.sampled:
            heading = "THE SHORTEST GAME THAT IT LOST"
            unbeaten = "It lost none of these games, though it might lose others."
        if self.card.loss:
            return heading, self.card.loss.lesson
        return heading, unbeaten if self.has_verdict else ""

    def annotate(self, canvas: Canvas, board: AnyBoardView, loss: PlayedGame) -> None:
        for square, box in enumerate(board.squares):  # As the bot's code knows them.
            corner = Box.around(box.at(0.34, 0.14), 24)  # Clear of any winning line.
            canvas.text(str(square), corner, colour=theme.QUIET, align="centre")
        notes = {}
        if loss.mistake is not None:
            notes[loss.record.moves[loss.mistake]] = "lost here", theme.BAD
        if loss.unblocked is not None:
            notes[loss.unblocked] = "no block", theme.ACCENT
        for square, (words, colour) in notes.items():
            box = board.squares[square]
            canvas.panel(box.inset(4), None, colour, line=2)
            tag = Box.around(box.at(0.5, 1), 86, 22).moved(0, -10)
            canvas.bar(tag, colour)
            canvas.text(words, tag, theme.LABEL, theme.GROUND, "centre")

    def draw_card(self, canvas: Canvas) -> None:
        canvas.text("IN 100 GAMES", TABLE.row(0, 24).column(0, 150), theme.LABEL, theme.QUIET)
        if games := self.card.sampled:
            sample = f"Sampled from {games}"
            canvas.text(sample, TABLE.row(24, 24).column(0, 160), colour=theme.ACCENT)
        for mark, column in zip(MARKS, _columns(TABLE.row(0, 24)), strict=True):
            canvas.text(f"as {mark}", column, theme.BODY, theme.MARK_COLOURS[mark], "centre")
            for (word, ink), cell in zip(_OUTCOMES, column.moved(0, 24).grid(3), strict=True):
                canvas.text(word, cell, colour=ink, align="centre")
        rows = TABLE.row(54, TABLE.height - 54).grid(1, len(ROSTER))
        for opponent, row in zip(ROSTER.values(), rows, strict=True):
            draw_face(canvas, opponent.face, Box.around((row.x + 20, row.centre[1]), 46), Pose())
            canvas.text(opponent.name, row.column(50, 110), theme.BODY)
            both = self.card.odds.get(opponent.id)
            for seat, column in enumerate(_columns(row)):
                canvas.bar(column.row(-12, 6), theme.RAISED)
                if both:
                    _draw_odds(canvas, column, both[seat][::-1] if seat else both[seat])


def _columns(row: Box) -> list[Box]:
    return row.column(168, row.width - 168).grid(2, gap=28)


def _draw_odds(canvas: Canvas, box: Box, chances: tuple[Fraction, ...]) -> None:
    """The chances of a win, a draw and a loss."""
    bar, left = box.row(-12, 6), 0.0
    for chance, (_, colour), cell in zip(chances, _OUTCOMES, box.row(6, 26).grid(3), strict=True):
        ink = colour if chance else theme.FAINT
        canvas.text(percent(chance), cell, theme.BODY, ink, "centre")
        if (width := bar.width * float(chance)) >= 2:
            canvas.panel(bar.column(left, width), colour, None, radius=1)
        left += width
