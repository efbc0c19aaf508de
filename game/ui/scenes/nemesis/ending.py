"""The game's grand ending: every level that the player has beaten, in one parade."""

from functools import partial

from game.play.nemesis import NAME
from game.ui.kit import STAGE, Box, Button, Canvas, Point, Widget, side_by_side, theme
from game.ui.scenes.nemesis.portrait import ask_to_start_again, line_up
from game.ui.scenes.scene import Host, Scene
from game.ui.views.faces import draw_face, pose_at
from game.ui.views.monster.body import draw_monster, glow_of
from game.ui.views.monster.growth import form_of
from game.ui.views.sparks import Fireworks

_COLUMN = STAGE.inset(60, 0)
_HEADLINE = _COLUMN.row(60, 80)
_LAST = Box.around(_COLUMN.row(146, 310).centre, 310)
_PARADE = STAGE.inset(24, 0).row(460, 80)
_WORDS = _COLUMN.inset(160, 0).row(566, 100)
_BUTTONS = _COLUMN.row(690, 58)
_BURST_SECONDS, _ARRIVAL_SECONDS = 0.3, 0.12


class EndingScene(Scene):
    first_focus = "done"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._record = host.saves.nemesis.record
        self._fireworks = Fireworks(_BURST_SECONDS, self._aim)
        host.sound("fanfare")

    def widgets(self) -> list[Widget]:
        large = partial(Button, box=_BUTTONS, style=theme.HEADING)
        buttons = [
            large("done", action=self.back, label="TAKE A BOW", lit=True),
            large(
                "new nemesis", action=partial(ask_to_start_again, self.host), label="NEW NEMESIS"
            ),
        ]
        return side_by_side(buttons, _BUTTONS, 280)

    def update(self, dt: float) -> bool:
        if is_moving := self.host.animated and self.host.focused:
            self._fireworks.update(dt)
        return is_moving

    def draw(self, canvas: Canvas) -> None:
        record, age, still = self._record, self._fireworks.seconds, not self.host.animated
        *ancestors, last = record.levels
        self._fireworks.draw(canvas)
        whom = f"your {NAME}" if record.name == NAME else record.name
        canvas.text(f"YOU BEAT {whom.upper()}", _HEADLINE, theme.LOGO, theme.ACCENT, "centre")
        draw_face(canvas, last.face, _LAST, pose_at(last.face, "sulking", age, still))
        forms = [form_of(level.face) for level in ancestors]
        for place, (form, box) in enumerate(zip(forms, line_up(forms, _PARADE), strict=True)):
            if still or age > place * _ARRIVAL_SECONDS:
                hop = 0 if still else 14 * max(0, 1 - abs((age * 8 - place) % 16 - 1))
                draw_monster(canvas, form, box.moved(0, -hop))
        story = (
            f"It hatched as a random net, and grew for {last.generation:,} generations. "
            f"You beat all {last.number} levels, with no hint and no undo."
        )
        canvas.paragraph(story, _WORDS, theme.CAPTION, align="centre", middle=True)

    def _aim(self) -> tuple[Point, theme.Colour]:
        rng = self.host.rng
        colour = glow_of(form_of(rng.choice(self._record.levels).face))
        return STAGE.at(rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.5)), colour
