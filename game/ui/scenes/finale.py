"""The end of the ladder."""

from game.core.text import plural
from game.play import ladder
from game.play.roster import ROSTER
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.marks import draw_stars
from game.ui.kit.widgets import Button, Widget
from game.ui.scenes.scene import Host, Scene
from game.ui.views.faces import character, draw_face, pose_at
from game.ui.views.sparks import Sparks

_HEADLINE = Box(140, 110, 1000, 80)
_STARS = Box.around((640, 240), 56 * ladder.ALL_STARS, 56)
_FACES = Box(48, 310, 1184, 148).grid(8)
_WORDS = Box(280, 520, 720, 90)
_BUTTON = Box.around((640, 670), 300, 58)
_BURST_SECONDS = 0.35


class FinaleScene(Scene):
    first_focus = "again"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._sparks = Sparks()
        self._age = 0.0
        host.sound("fanfare")

    def widgets(self) -> list[Widget]:
        return [
            Button(
                self.first_focus,
                _BUTTON,
                self.back,
                label="ONE MORE ROUND",
                lit=True,
                style=theme.HEADING,
            )
        ]

    def update(self, dt: float) -> bool:
        if not self.host.animated:
            return False
        if (self._age + dt) // _BURST_SECONDS > self._age // _BURST_SECONDS:
            rng = self.host.rng
            origin = (rng.uniform(100, 1180), rng.uniform(60, 400))
            self._sparks.burst(origin, character(rng.choice(list(ROSTER))).colour, count=40)
        self._age += dt
        self._sparks.update(dt)
        return True

    def draw(self, canvas: Canvas) -> None:
        self._sparks.draw(canvas)
        canvas.text("LADDER COMPLETE", _HEADLINE, theme.LOGO, theme.ACCENT, "centre")
        draw_stars(
            canvas,
            _STARS,
            int(self._age * 8) if self.host.animated else ladder.ALL_STARS,
            ladder.ALL_STARS,
        )
        for number, (kind, box) in enumerate(zip(ROSTER, _FACES, strict=True)):
            draw_face(
                canvas,
                kind,
                box,
                pose_at(kind, "gloating", self._age + number / 8, not self.host.animated),
            )
            canvas.text(
                ROSTER[kind].name, box.moved(0, 24).band(-24, 24), theme.ACTION, align="centre"
            )
        games = sum(r.wins + r.draws + r.losses for r in self.host.saves.records.value.values())
        words = (
            f"All {ladder.ALL_STARS} stars, in {plural(games, 'game')}. You beat everyone who "
            "can be beaten, and held everyone who cannot. Next: evolve a smaller perfect net "
            "than ours in the lab."
        )
        canvas.paragraph(words, _WORDS, theme.LEAD, align="centre")
