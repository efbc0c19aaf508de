"""The show in which the Nemesis evolves: what it learned, and what it has grown into."""

from functools import partial

from game.lab.nemesis import Evolution
from game.play.nemesis import Lesson, Level
from game.ui.kit import SCREEN_TITLE, TOP_BAR, Action, Box, Button, Canvas, Widget, theme
from game.ui.scenes.nemesis import talk, words
from game.ui.scenes.nemesis.lesson import BOX, LessonShow
from game.ui.scenes.nemesis.portrait import ask_for_a_name, draw_lineage, draw_portrait, face_box
from game.ui.scenes.nemesis.replay import Replay
from game.ui.scenes.scene import Host, Scene
from game.ui.views.faces import Mood
from game.ui.views.monster.body import draw_silhouette, to_scale
from game.ui.views.monster.growth import form_of
from game.ui.views.sparks import Sparks
from game.workers.nemesis import NextLevel

_SIDE = Box(848, BOX.y, 408, BOX.height)
_LINEAGE = Box(BOX.x, BOX.bottom + 12, BOX.width, 96)
_MAIN = Box(_SIDE.x, _SIDE.bottom + 16, _SIDE.width, 72)
_TITLE = SCREEN_TITLE.column(0, 730)
_AGAIN, _NAME = TOP_BAR.column(-372, 176), TOP_BAR.column(-188, 136)
_GLOATING_SECONDS = 3.0
_DRAWS_A_SECOND = 16


class EvolutionScene(Scene):
    def __init__(self, host: Host, coming: NextLevel, play: Action) -> None:
        """It takes `coming` over, and calls `play` once it has closed."""
        super().__init__(host)
        coming.learn(host.saves.nemesis.record)
        self.coming, self._play = coming, play
        self._last = coming.record.levels[-1] if coming.record.levels else None
        self.replay = Replay(host, coming)
        self.lesson: LessonShow | None = None
        self.level: Level | None = None  # The new one, once it is saved and can be played.
        self.revealed = False  # Whether it has taken the last one's place in the portrait.
        self._revealed_for = 0.0
        self._line, self._tick = "", 0
        self._sparks = Sparks()

    def widgets(self) -> list[Widget]:
        main = partial(Button, box=_MAIN, style=theme.HEADING)
        if self.level:
            label = words.next_step(self.host.saves.nemesis)
            buttons = [main("play", action=self._leave_to_play, label=label, lit=self.revealed)]
        elif self.coming.problem:
            buttons = [main("retry", action=self.coming.start, label="TRY AGAIN", lit=True)]
        else:
            buttons = [
                main("wait", label="EVOLVING…" if self._last else "HATCHING…", enabled=False)
            ]
        if self.lesson and self.lesson.finished:
            buttons.append(Button("again", _AGAIN, self.lesson.restart, label="WATCH AGAIN"))
        elif self.lesson:
            buttons.append(Button("skip", _AGAIN, self.lesson.skip, label="SKIP"))
        name = Button("name", _NAME, partial(ask_for_a_name, self.host), label="NAME IT")
        return [*buttons, name, self.back_button()]

    def close(self) -> None:
        self.coming.stop()

    def update(self, dt: float) -> bool:
        self.coming.poll()
        self._sparks.update(dt)
        self.replay.update(dt)
        was_waiting = not self.revealed
        if self.coming.result and not self.level:
            self._begin(self.coming.result)
        is_moving = bool(self.lesson and self.lesson.update(dt))
        if self.revealed:
            self._revealed_for += dt
        elif self.level and (not self.lesson or self.lesson.finished):
            self._reveal(self.level)
            is_moving = True
        # It draws seldom, which leaves the processor to the worker.
        tick, self._tick = self._tick, int(self.host.clock * _DRAWS_A_SECOND)
        is_lively = self.host.focused or self._revealed_for < _GLOATING_SECONDS
        is_due = tick != self._tick and ((self.host.animated and is_lively) or was_waiting)
        return is_due or is_moving or bool(self._sparks)

    def draw(self, canvas: Canvas) -> None:
        record, level = self.host.saves.nemesis.record, self.level if self.revealed else None
        verbs = ("IS EVOLVING", "HAS EVOLVED") if self._last else ("IS HATCHING", "HAS HATCHED")
        canvas.text(f"{words.title(record).upper()} {verbs[bool(level)]}", _TITLE, theme.HEADING)
        canvas.panel(BOX)
        (self.lesson or self.replay).draw(canvas)
        levels = record.levels if level else self.coming.record.levels
        draw_lineage(canvas, _LINEAGE, levels, labelled=True)
        canvas.panel(_SIDE, edge=theme.ACCENT if level else theme.EDGE)
        if level:
            is_gloating = self.host.animated and self._revealed_for < _GLOATING_SECONDS
            mood: Mood = "gloating" if is_gloating else "calm"
            below = draw_portrait(canvas, self.host, _SIDE, level, mood)
            line, novelty = f"“{self._line}”", words.novelty(level, self._last)
            canvas.paragraph(line, below.row(8, 72), theme.CAPTION, align="centre", middle=True)
            canvas.text(novelty, below.row(94, 28), theme.LEAD, theme.GOOD, "centre")
        elif self._last:
            below = draw_portrait(canvas, self.host, _SIDE, self._last, "sulking")
            canvas.text("Beaten!", below.row(8, 72), theme.CAPTION, align="centre")
        else:
            form = form_of(words.nemesis_face(record))
            draw_silhouette(canvas, form, to_scale(form, face_box(_SIDE)))
            return
        if self._last:
            canvas.text(words.score(record), below.row(126, 28), theme.LEAD, theme.QUIET, "centre")

    def draw_over(self, canvas: Canvas) -> None:
        self._sparks.draw(canvas)

    def _begin(self, result: Evolution) -> None:
        level, broods = result
        self.host.saves.nemesis.enter_level(self.coming.record.seed, level)
        self.level, self.controls.focus = level, "play"
        if isinstance(level.lesson, Lesson):
            self.lesson = LessonShow(self.host, level.number, level.lesson, broods)

    def _reveal(self, level: Level) -> None:
        self.revealed = True
        self._line = talk.say(talk.on_stepping_forward(level), level.face)
        self.host.sound("milestone")
        if self.host.animated:
            centre = to_scale(form_of(level.face), face_box(_SIDE)).centre
            self._sparks.burst(centre, theme.ACCENT, 60)

    def _leave_to_play(self) -> None:
        self.host.pop()
        self._play()
