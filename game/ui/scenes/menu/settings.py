"""The settings, all of which are remembered."""

from bisect import bisect_left
from functools import partial

from game.store.profile import AI_SPEEDS, MOVE_SECONDS_CHOICES
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Slider, Widget, choice_row, system, theme
from game.ui.scenes.dialog import Answer, Dialog, attempt, copy
from game.ui.scenes.scene import Scene, draw_title

_PANEL = Box(200, 72, 880, 700)
_ROWS = _PANEL.inset(28, 14).row(0, 483).grid(1, 7)
_FOLDER = _PANEL.inset(28, 0).row(502, 88)
_KEYS = _PANEL.inset(28, 0).row(590, 108)
# Clear of the menu's Settings button, so that one click too many does not quit.
_QUIT = TOP_BAR.column(_PANEL.right - TOP_BAR.x - 160, 160)
_WORDING = (
    ("Volume", "The button at the top right mutes, on every screen."),
    ("Opponents' speed", "How soon they move. It never makes them weaker."),
    ("Reasons", "Opponents say why they made each move."),
    ("Reduced motion", "No fades, sparks or moving faces."),
    ("Full screen", f"{system.FULL_SCREEN_KEYS} also switches."),
    ("Seconds a move", "How long a bot that you wrote may think."),
    ("Progress", "Start again with no stars. A copy is kept."),
)
_SWITCHES = ("reasons", "reduced_motion", "full_screen")
_KEY_HELP = (
    "Tab and the arrows move the focus, Enter or Space chooses, and Esc goes back. The number "
    "pad plays the squares, with 7 at the top left; on a free move in Ultimate, the first digit "
    f"picks the board. M mutes. {system.PASTE_KEYS} pastes a net or a game's moves."
)


def _control(row: Box) -> Box:
    return row.column(-330, 330).inset(0, 13)


class SettingsScene(Scene):
    first_focus = "volume"

    def widgets(self) -> list[Widget]:
        host, preferences = self.host, self.host.preferences
        speeds = {speed: speed.upper() for speed in AI_SPEEDS}
        widgets = [
            Slider(
                "volume",
                _control(_ROWS[0]).column(0, 270),
                stop=preferences.volume,
                count=11,
                choose=self._set_volume,
            ),
            *choice_row(
                "speed",
                _control(_ROWS[1]),
                speeds,
                preferences.ai_speed,
                lambda speed: host.prefer(ai_speed=speed),
            ),
        ]
        for name, row in zip(_SWITCHES, _ROWS[2:-2], strict=True):
            widgets += choice_row(
                name,
                _control(row),
                {"off": "OFF", "on": "ON"},
                "on" if getattr(preferences, name) else "off",
                partial(self._switch, name),
            )
        copy_path = Button(
            "copy path",
            _FOLDER.row(0, 38).column(-161, 161),
            lambda: copy(host, str(host.saves.folder)),
            label="COPY PATH",
        )
        reset = Button("reset", _control(_ROWS[-1]), self._ask_to_reset, label="RESET PROGRESS")
        seconds = Slider(
            "move seconds",
            _control(_ROWS[-2]).column(0, 270),
            stop=bisect_left(MOVE_SECONDS_CHOICES, preferences.move_seconds),
            count=len(MOVE_SECONDS_CHOICES),
            choose=lambda stop: host.prefer(move_seconds=MOVE_SECONDS_CHOICES[stop]),
        )
        leave = Button("quit", _QUIT, host.quit, label="QUIT THE GAME")
        return [*widgets, seconds, reset, copy_path, leave, self.back_button()]

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "SETTINGS")
        canvas.panel(_PANEL)
        for row, (name, about) in zip(_ROWS, _WORDING, strict=True):
            if name == "Volume" and not self.host.audio.available:
                about = "No audio device was found, so the game is silent."
            canvas.text(name, row.row(7, 30).column(0, 480), theme.HEADING)
            canvas.text(about, row.row(38, 22).column(0, 480), colour=theme.QUIET)
            canvas.bar(row.row(-1, 1), theme.EDGE)
        preferences = self.host.preferences
        readings = {0: f"{preferences.volume * 10}%", -2: f"{preferences.move_seconds:g} s"}
        for index, reading in readings.items():
            canvas.text(
                reading, _control(_ROWS[index]).column(-56, 56), theme.ACTION, align="right"
            )
        for box, name, text in (
            (_FOLDER, "Saves are in", str(self.host.saves.folder)),
            (_KEYS, "Keyboard", _KEY_HELP),
        ):
            canvas.text(name, box.row(0, 38).column(0, 480), theme.HEADING)
            canvas.paragraph(text, box.row(44, box.height - 44), colour=theme.QUIET)

    def _ask_to_reset(self) -> None:
        message = (
            "Stars, records, puzzles, your Nemesis and all your games go, and Ultimate's rules "
            "are taught again. A copy is kept. The lab and your nets stay as they are."
        )
        reset = partial(attempt, self.host, "Nothing was reset", self._reset)
        answers = [Answer("keep", "KEEP IT"), Answer("reset", "RESET", reset)]
        self.host.push(Dialog(self.host, "Reset all progress?", message, answers))

    def _reset(self) -> None:
        folder = self.host.saves.reset_progress()
        message = (
            f"The copy is in\n{folder}\nTo go back to it, close the game and move its files into "
            "the saves folder."
        )
        answers = [
            Answer("ok", "OK"),
            Answer("copy", "COPY PATH", partial(copy, self.host, str(folder))),
        ]
        self.host.push(Dialog(self.host, "Progress is reset", message, answers))

    def _switch(self, name: str, state: str) -> None:
        self.host.prefer(**{name: state == "on"})

    def _set_volume(self, volume: int) -> None:
        self.host.prefer(volume=volume, muted=False)
        self.host.sound("X")
