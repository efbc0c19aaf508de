"""The title screen: pick an opponent."""

import math
from functools import partial

from game.core.lines import MARKS
from game.core.text import plural
from game.play import ladder
from game.play.match import Match, Player
from game.play.roster import ROSTER
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import STAGE, TOP_BAR, Box
from game.ui.kit.marks import draw_mark, draw_stars
from game.ui.kit.widgets import Button, Widget
from game.ui.scenes.arena import ArenaScene
from game.ui.scenes.attract import AttractScene
from game.ui.scenes.custom import CustomScene
from game.ui.scenes.lab.scene import LabScene
from game.ui.scenes.match import MatchScene
from game.ui.scenes.position import PositionScene
from game.ui.scenes.scene import Host, Scene
from game.ui.scenes.settings import SettingsScene
from game.ui.scenes.shelf import ShelfScene
from game.ui.views.faces import Mood, character, draw_face, pose_at

ATTRACT_SECONDS = 25
_FRAMES_A_SECOND = 30

_LOGO = Box.around((640, 72), 700, 70)
_PROMPT = Box.around((640, 128), 700, 28)
_CARDS = dict(zip(ROSTER, Box(90, 156, 1100, 486).grid(4, 2, gap=18), strict=True))
_MAIN_ROW = Box(90, 660, 1100, 58).grid(4, gap=18)
_LESSER_ROW = Box(230, 734, 820, 36).grid(5, gap=12)


class MenuScene(Scene):
    first_focus = "play"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.chosen = "medium"
        self._chosen_at = -math.inf
        self._tick = 0

    def widgets(self) -> list[Widget]:
        host, saved = self.host, self.host.saves.game
        cards = [
            Widget(kind, box, partial(self._choose, kind), group="cards", tip=self._tip(kind))
            for kind, box in _CARDS.items()
        ]
        large = partial(Button, style=theme.HEADING)
        play_box = _MAIN_ROW[0]._replace(width=(_MAIN_ROW[0] if saved else _MAIN_ROW[1]).right - 90)
        label = f"PLAY {ROSTER[self.chosen].name.upper()}"
        main = [large("play", play_box, self._play, label=label, lit=True)]
        if saved:
            names = " against ".join(player.name for player in saved.players)
            tip = f"Go back to the unfinished game: {names}."
            main.append(
                large(
                    "continue",
                    _MAIN_ROW[1],
                    lambda: host.push(MatchScene(host, saved)),
                    label="CONTINUE",
                    tip=tip,
                )
            )
        lesser = {
            "arena": ("ARENA", ArenaScene, "The exact odds of every opponent against every other."),
            "position": (
                "POSITION",
                PositionScene,
                "Set up a board, then play on or ask the opponents.",
            ),
            "shelf": ("SHELF", ShelfScene, "The nets that you have saved or imported."),
            "settings": ("SETTINGS", SettingsScene, ""),
        }
        return [
            *cards,
            *main,
            large("lab", _MAIN_ROW[2], lambda: host.push(LabScene(host)), label="THE LAB"),
            large(
                "custom", _MAIN_ROW[3], lambda: host.push(CustomScene(host)), label="CUSTOM MATCH"
            ),
            *(
                Button(key, box, partial(self._open, scene), label=text, tip=tip)
                for box, (key, (text, scene, tip)) in zip(_LESSER_ROW, lesser.items(), strict=False)
            ),
            Button("quit", _LESSER_ROW[-1], host.quit, label="QUIT"),
        ]

    def back(self) -> None:
        self.controls.focus, self.controls.by_keyboard = "quit", True

    def update(self, dt: float) -> bool:
        if not self.host.animated:
            return False
        if self.idle > ATTRACT_SECONDS:
            self.host.push(AttractScene(self.host))
        before, self._tick = self._tick, int(self.host.clock * _FRAMES_A_SECOND)
        return before != self._tick

    def draw(self, canvas: Canvas) -> None:
        seconds = self.host.clock if self.host.animated else 0
        _draw_drifting_marks(canvas, seconds)
        title = theme.TITLE.upper()
        canvas.text(title, _LOGO, theme.LOGO, align="centre")
        reach = canvas.text_width(title, theme.LOGO) / 2 + 52
        for side, mark in zip((-1, 1), MARKS, strict=True):
            drawn = ((seconds + 3 * (side + 1)) % 12) / 0.5 if self.host.animated else 1
            draw_mark(canvas, mark, Box.around((640 + side * reach, _LOGO.centre[1]), 96), drawn)
        earned = ladder.total_stars(self.host.saves.records.value)
        prompt = (
            "Ladder complete. One more round?"
            if earned == ladder.ALL_STARS
            else "Pick your opponent"
        )
        canvas.text(prompt, _PROMPT, theme.LEAD, theme.QUIET, "centre")
        draw_stars(canvas, TOP_BAR.inset(0, 6), min(earned, 1), 1)
        canvas.text(
            f"{earned} of {ladder.ALL_STARS}", TOP_BAR.strip(36, 120), theme.ACTION, theme.ACCENT
        )
        for kind in ROSTER:
            self._draw_card(canvas, kind)

    def _draw_card(self, canvas: Canvas, kind: str) -> None:
        look, chosen, records = (
            self.controls.look(kind),
            kind == self.chosen,
            self.host.saves.records.value,
        )
        box = _CARDS[kind].inset(2 * look.pressed)
        edge = (
            theme.ACCENT
            if chosen
            else theme.blend(theme.EDGE, character(kind).colour, look.hover * 0.7)
        )
        canvas.panel(
            box, theme.blend(theme.PANEL, theme.RAISED, look.hover), edge, line=1 + 1.5 * chosen
        )
        mood: Mood = "thinking" if look.hover else "calm"
        if chosen and self.host.animated and self.host.clock - self._chosen_at < 1:
            mood = "gloating"
        pose = pose_at(kind, mood, self.host.clock, not self.host.animated)
        draw_face(canvas, kind, Box.around((box.centre[0], box.y + 66), 124), pose)
        lines = _CARDS[kind].inset(10, 0)
        canvas.text(ROSTER[kind].name, lines.band(120, 32), theme.HEADING, align="centre")
        canvas.text(ROSTER[kind].motto, lines.band(152, 22), colour=theme.QUIET, align="centre")
        goal, stars = ladder.GOALS[kind], ladder.stars(records, kind)
        width = canvas.text_width(goal.wording, theme.SMALL) + 22 * goal.stars + 6
        row = Box.around(lines.band(178, 22).centre, width, 22)
        draw_stars(canvas, row, stars, goal.stars)
        colour = theme.ACCENT if stars == goal.stars else theme.TEXT
        canvas.text(goal.wording, row.moved(22 * goal.stars + 6, 0), colour=colour)
        if record := records.get(kind):
            tally = f"{record.wins} won · {record.draws} drawn · {record.losses} lost"
            if canvas.text_width(tally, theme.SMALL) > lines.width:
                tally = f"{record.wins} W · {record.draws} D · {record.losses} L"
            canvas.text(tally, lines.band(203, 22), colour=theme.QUIET, align="centre")

    def _tip(self, kind: str) -> str:
        record = self.host.saves.records.value.get(kind)
        if not record or not record.best_streak:
            return ""
        return f"Streak: {plural(record.streak, 'game')}. Best: {record.best_streak:,}."

    def _open(self, scene: type[Scene]) -> None:
        self.host.push(scene(self.host))

    def _choose(self, kind: str) -> None:
        if kind == self.chosen:
            self._play()
        self.chosen, self._chosen_at = kind, self.host.clock

    def _play(self) -> None:
        # Someone with one star of two starts with the mark that they still need.
        records = self.host.saves.records.value
        needs_o = (
            ladder.GOALS[self.chosen].stars == 2
            and records.get(self.chosen, ladder.Record()).met_as == "X"
        )
        match = Match((Player.human(), Player.opponent(self.chosen)), x_seat=int(needs_o))
        self.host.push(MatchScene(self.host, match))


def _draw_drifting_marks(canvas: Canvas, seconds: float) -> None:
    for number in range(10):
        height = (number * 0.37 - seconds * (0.012 + number % 3 * 0.005)) % 1
        x = 44 + 14 * math.sin(seconds * 0.4 + number * 2)
        centre = (STAGE.width - x if number % 2 else x, 90 + height * (STAGE.height - 130))
        opacity = 0.4 * math.sin(height * math.pi)
        draw_mark(
            canvas,
            MARKS[number % 2],
            Box.around(centre, 34 + number % 4 * 8),
            opacity=opacity,
            glow=False,
        )
