"""The end of the ladder."""

from game.core.text import plural
from game.play import ladder
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.roster import ROSTERS
from game.ui.kit import Box, Button, Canvas, Point, Widget, draw_stars, theme
from game.ui.scenes.scene import Host, Scene
from game.ui.views.faces import character, draw_face, pose_at
from game.ui.views.sparks import Fireworks

_HEADLINE = Box(140, 110, 1000, 80)
_STARS = Box(48, 212, 1184, 56)
_FACES = Box(48, 310, 1184, 148)
_WORDS = Box(280, 520, 720, 90)
_BUTTON = Box.around((640, 670), 300, 58)
_BURST_SECONDS = 0.35
_PRAISE = {
    NOUGHTS: (
        "You beat everyone who can be beaten, and held everyone who cannot. Next: Ultimate, "
        "which nobody has exhausted."
    ),
    ULTIMATE: "You beat every rung, as X and as O. Next: evolve a stronger net in the lab.",
}


class FinaleScene(Scene):
    first_focus = "again"

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self._game, self._opponents = game, list(ROSTERS[game].values())
        self._fireworks = Fireworks(_BURST_SECONDS, self._aim)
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
        if is_moving := self.host.animated and self.host.focused:
            self._fireworks.update(dt)
        return is_moving

    def draw(self, canvas: Canvas) -> None:
        self._fireworks.draw(canvas)
        age = self._fireworks.seconds
        canvas.text("LADDER COMPLETE", _HEADLINE, theme.LOGO, theme.ACCENT, "centre")
        stars, still = ladder.all_stars(self._game), not self.host.animated
        size = min(_STARS.height, _STARS.width / stars)
        row = Box.around(_STARS.centre, size * stars, size)
        draw_stars(canvas, row, stars if still else int(age * 8), stars)
        count = len(self._opponents)
        size = min(_FACES.height, _FACES.width / count)
        boxes = Box.around(_FACES.centre, size * count, size).grid(count)
        for number, (opponent, box) in enumerate(zip(self._opponents, boxes, strict=True)):
            pose = pose_at(opponent.face, "gloating", age + number / 8, still)
            draw_face(canvas, opponent.face, box, pose)
            canvas.text(opponent.name, box.moved(0, 24).row(-24, 24), theme.ACTION, align="centre")
        records = self.host.saves.records.value
        games = sum(ladder.record_of(records, self._game, each).games for each in self._opponents)
        words = f"All {stars} stars, in {plural(games, 'game')}. {_PRAISE[self._game]}"
        canvas.paragraph(words, _WORDS, theme.LEAD, align="centre")

    def _aim(self) -> tuple[Point, theme.Colour]:
        rng = self.host.rng
        origin = (rng.uniform(100, 1180), rng.uniform(60, 400))
        return origin, character(rng.choice(self._opponents).face).colour
