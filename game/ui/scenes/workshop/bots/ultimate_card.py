"""A bot's Ultimate report card: ten games against each opponent, until one beats it."""

from functools import partial

from game.core.results import Result
from game.play.marking.marks import GAMES_A_RUNG, Card
from game.play.roster import ULTIMATE_ROSTER
from game.ui.kit import Box, Button, Canvas, Widget, theme
from game.ui.scenes.workshop.bots.card import TABLE, CardScene
from game.ui.views.faces import Mood, Pose, draw_face

_KEY = TABLE.row(-24, 24)


class UltimateCardScene(CardScene):
    def widgets(self) -> list[Widget]:
        losses: list[Widget] = [
            Button(
                f"loss {rival} {number}",
                _slots(row)[number],
                partial(self.pick, played),
                label="L",
                lit=self.loss is played,
                group="losses",
            )
            for rival, row in _rows().items()
            for number, played in enumerate(self.card.against(rival))
            if played.result == Result.LOSS and not self.failure
        ]
        return [*super().widgets(), *losses]

    def verdict(self) -> tuple[str, str, Mood]:
        if self.result:
            earlier = self.earlier.card if self.earlier else None
            remark = f"Last time: {_outcome(earlier)}." if earlier else ""
            mood: Mood = "calm" if self.card.beaten_by else "gloating"
            outcome = _outcome(self.card)
            usual = "Ten games against each opponent in turn."
            return outcome[0].upper() + outcome[1:], remark or usual, mood
        rung, number = divmod(len(self.card.games), GAMES_A_RUNG)
        rivals = list(ULTIMATE_ROSTER.values())
        name = rivals[min(rung, len(rivals) - 1)].name
        if self.job.running:
            return f"Playing {name}…", f"Game {number + 1} of {GAMES_A_RUNG}.", "thinking"
        return "Stopped", f"It had played {number} of its games with {name}.", "calm"

    def loss_words(self) -> tuple[str, str]:
        if not (loss := self.loss):
            return "HOW IT LOSES", "It has not lost a game."
        heading = f"HOW IT LOST TO {ULTIMATE_ROSTER[loss.rival].name.upper()}"
        return heading, loss.advice

    def draw_card(self, canvas: Canvas) -> None:
        for rival, row in _rows().items():
            opponent, games = ULTIMATE_ROSTER[rival], self.card.against(rival)
            draw_face(canvas, opponent.face, Box.around((row.x + 28, row.centre[1]), 64), Pose())
            words = Box.around(row.centre, row.width, 48).column(68, 116)
            ink = theme.TEXT if games else theme.QUIET
            canvas.text(opponent.name, words.row(0 if games else 12, 24), theme.ACTION, ink)
            if games:
                points = sum(played.result + 1 for played in games) / 2
                canvas.text(f"{points:g} of {len(games)}", words.row(24, 24), colour=theme.QUIET)
            for number, slot in enumerate(_slots(row)):
                if number >= len(games):
                    canvas.dot(slot.centre, 3, theme.EDGE)
                elif games[number].result == Result.WIN:
                    canvas.text("W", slot, theme.ACTION, theme.GOOD, "centre")
                elif games[number].result == Result.DRAW:
                    canvas.text("D", slot, theme.ACTION, theme.QUIET, "centre")
        key = "Won, Drawn or Lost, as X and O in turn. Click a loss to see it."
        canvas.text(key, _KEY, colour=theme.QUIET, align="centre")


def _outcome(card: Card) -> str:
    if rival := card.beaten_by:
        points = sum(played.result + 1 for played in card.against(rival)) / 2
        return f"beaten by {ULTIMATE_ROSTER[rival].name}, {GAMES_A_RUNG - points:g} to {points:g}"
    last = ULTIMATE_ROSTER[card.games[-1].rival]
    return f"not beaten, up to {last.name}"


def _rows() -> dict[str, Box]:
    rows = TABLE.row(0, TABLE.height - 36).grid(1, len(ULTIMATE_ROSTER))
    return dict(zip(ULTIMATE_ROSTER, rows, strict=True))


def _slots(row: Box) -> list[Box]:
    return Box.around(row.centre, row.width, 40).column(-420, 420).grid(GAMES_A_RUNG, gap=4)
