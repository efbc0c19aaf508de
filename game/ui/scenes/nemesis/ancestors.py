"""Every level so far. Any of them can be played, or kept among your nets."""

from functools import partial
from itertools import count

from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.nemesis import Level, Nemesis
from game.play.players import Player
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, theme
from game.ui.scenes.match.scene import start_match
from game.ui.scenes.nemesis import words
from game.ui.scenes.nemesis.match import face_nemesis
from game.ui.scenes.nemesis.portrait import (
    ask_for_a_name,
    ask_to_start_again,
    draw_ellipsis,
    draw_portrait,
)
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title
from game.ui.views.monster.body import draw_monster, draw_silhouette, to_scale
from game.ui.views.monster.growth import Form, form_of, still_to_come

_FAMILY, _CHOSEN = Box(24, 72, 812, 700), Box(848, 72, 408, 700)
_GRID = _FAMILY.inset(16, 0).row(44, _FAMILY.height - 96)
_NOTE = _FAMILY.inset(16, 0).row(-46, 36)
_PLAY, _KEEP = _CHOSEN.inset(20).row(-116, 116).grid(1, 2, gap=12)
_RENAME, _NEW = TOP_BAR.column(-388, 336).grid(2, gap=8)
_NUMBER_HEIGHT = 26


def _picture_in(cell: Box) -> Box:
    above = cell.row(6, cell.height - _NUMBER_HEIGHT - 8)
    return Box.around(above.centre, min(above.width - 8, above.height))


class AncestorsScene(Scene):
    first_focus = "play"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._number = max(1, min(self._record.beaten, len(self._record.levels)))

    def widgets(self) -> list[Widget]:
        host = self.host
        if not self._record.levels:
            return [self.back_button()]
        level, large = self._chosen, partial(Button, style=theme.HEADING)
        play = large("play", _PLAY, partial(self._replay, level), label="PLAY IT AGAIN", lit=True)
        if level.number > self._record.beaten:
            play.action, play.label = self._face, words.next_step(host.saves.nemesis)
        levels = [
            Widget(f"level {each.number}", cell, partial(self._choose, each), group="levels")
            for each, cell in self._places()
        ]
        return [
            *levels,
            play,
            Button(
                "keep",
                _KEEP,
                partial(self._keep, level),
                label="KEEP AMONG YOUR NETS",
                style=theme.ACTION,
            ),
            Button("name", _RENAME, partial(ask_for_a_name, host), label="NAME IT"),
            Button("new nemesis", _NEW, partial(ask_to_start_again, host), label="NEW NEMESIS"),
            self.back_button(),
        ]

    def update(self, dt: float) -> bool:
        return self.host.animated and self.host.focused

    def draw(self, canvas: Canvas) -> None:
        record = self._record
        if not record.levels:
            return
        draw_title(canvas, words.title(record).upper())
        draw_panel(canvas, _FAMILY, "EVERY LEVEL SO FAR")
        for form, cell in zip(self._to_come, self._cells()[len(record.levels) :], strict=False):
            canvas.panel(cell, None, theme.RAISED)
            if form:
                draw_silhouette(canvas, form, to_scale(form, _picture_in(cell)))
            else:
                draw_ellipsis(canvas, cell)
        for level, cell in self._places():
            is_chosen = level is self._chosen
            hover = self.controls.look(f"level {level.number}").hover
            fill = theme.blend(theme.GROUND, theme.RAISED, hover)
            canvas.panel(cell, fill, theme.ACCENT if is_chosen else theme.EDGE, line=1 + is_chosen)
            form = form_of(level.face)
            draw_monster(canvas, form, to_scale(form, _picture_in(cell)))
            label = f"Level {level.number}" if level.number <= record.beaten else "To beat"
            colour = theme.ACCENT if is_chosen else theme.QUIET
            line = cell.row(-_NUMBER_HEIGHT - 4, _NUMBER_HEIGHT)
            canvas.text(label, line, theme.LABEL, colour, "centre")
        note = f"Its seed is {record.seed}. The same seed and games give the same levels."
        canvas.text(note, _NOTE, theme.BODY, theme.QUIET, "centre")
        canvas.panel(_CHOSEN)
        level = self._chosen
        below = draw_portrait(canvas, self.host, _CHOSEN, level, "calm")
        facts = words.feat(level), words.comparison(level), f"From generation {level.generation:,}."
        about = "\n".join(filter(None, facts))
        canvas.paragraph(about, below.row(0, 132), theme.BODY, theme.QUIET, "centre", middle=True)

    @property
    def _to_come(self) -> list[Form | None]:
        return still_to_come([form_of(level.face) for level in self._record.levels])

    @property
    def _record(self) -> Nemesis:
        return self.host.saves.nemesis.record

    @property
    def _chosen(self) -> Level:
        return self._record.levels[: self._number][-1]

    def _places(self) -> list[tuple[Level, Box]]:
        return list(zip(self._record.levels, self._cells(), strict=False))

    def _cells(self) -> list[Box]:
        needed = len(self._record.levels) + len(self._to_come)
        columns = next(each for each in count(4) if each * (each - 1) >= needed)
        return _GRID.grid(columns, columns - 1, gap=10)

    def _choose(self, level: Level) -> None:
        self._number = level.number

    def _face(self) -> None:
        face_nemesis(self.host)

    def _replay(self, level: Level) -> None:
        start_match(self.host, Match((Player.human(), self._record.player(level)), ULTIMATE.start))

    def _keep(self, level: Level) -> None:
        kept = self.host.saves.shelf.add(self._record.net(level))
        until = "in the Workshop" if kept.saved else "until the game closes"
        self.host.toast(f"{kept.net.name} is among your nets, {until}.")
