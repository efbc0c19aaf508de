"""The show in which the Nemesis evolves: what it learned, and what it has grown into."""

from functools import partial

from game.play.nemesis import Level
from game.ui.kit import SCREEN_TITLE, TOP_BAR, Action, Box, Button, Canvas, Widget, theme
from game.ui.scenes.nemesis import lesson, talk, words
from game.ui.scenes.nemesis.breeding import ACT_SECONDS, BreedingScene
from game.ui.scenes.nemesis.portrait import ask_for_a_name, draw_lineage, draw_portrait, face_box
from game.ui.scenes.scene import Host, Scene
from game.ui.views.faces import Mood
from game.ui.views.monster.body import draw_silhouette, to_scale
from game.ui.views.monster.growth import form_of
from game.ui.views.sparks import Sparks
from game.workers.nemesis import Evolution, NextLevel

_SIDE = Box(848, lesson.BOX.y, 408, lesson.BOX.height)
_LINEAGE = Box(lesson.BOX.x, _SIDE.bottom + 8, lesson.BOX.width, 126)
_BRED, _MAIN = Box(_SIDE.x, _SIDE.bottom + 12, _SIDE.width, 116).grid(1, 2, gap=10)
_TITLE, _NAME = SCREEN_TITLE.column(0, 920), TOP_BAR.column(-188, 136)
_GLOATING_SECONDS = 3.0
_DRAWS_A_SECOND = 16


class EvolutionScene(Scene):
    first_focus = "skip"

    def __init__(self, host: Host, coming: NextLevel, play: Action) -> None:
        """It takes `coming` over, and calls `play` once it has closed."""
        super().__init__(host)
        coming.learn(host.saves.nemesis.record)
        self.coming, self._play = coming, play
        self._last = coming.record.levels[-1] if coming.record.levels else None
        self.panel = lesson.LessonPanel(host, coming)
        self._owes_breeding = len(coming.record.levels) == 1  # It is shown unasked only once.
        self.revealed: Level | None = None
        self._revealed_for = 0.0
        self._line, self._tick = "", 0
        self._sparks = Sparks()

    def widgets(self) -> list[Widget]:
        main, result = partial(Button, box=_MAIN, style=theme.HEADING), self.coming.result
        if self.revealed:
            label = words.next_step(self.host.saves.nemesis)
            button = main("play", action=self._leave_to_play, label=label, lit=True)
        elif self.coming.problem:
            button = main("retry", action=self.coming.start, label="TRY AGAIN", lit=True)
        elif self._owes_breeding:
            button = main("skip", action=self._skip, label="SKIP THE SHOW")
        else:
            button = main("wait", label="EVOLVING…" if self._last else "HATCHING…", enabled=False)
        bred = Button(
            "bred",
            _BRED,
            self._show_breeding,
            label="HOW IT WAS BRED",
            style=theme.ACTION,
            enabled=bool(result),
        )
        name = Button("name", _NAME, partial(ask_for_a_name, self.host), label="NAME IT")
        return [button, *([bred] if self._last else []), name, self.back_button()]

    def close(self) -> None:
        self.coming.stop()

    def update(self, dt: float) -> bool:
        self.coming.poll()
        self._sparks.update(dt)
        result, was_waiting = self.coming.result, not self.revealed
        if self.revealed:
            self._revealed_for += dt
        elif result and not self._owes_breeding:
            self._reveal(result)
        self.panel.update(dt, self.revealed)
        if result and self._owes_breeding and self.panel.seconds >= ACT_SECONDS:
            self._show_breeding()
        # It draws seldom, which leaves the processor to the worker.
        tick, self._tick = self._tick, int(self.host.clock * _DRAWS_A_SECOND)
        is_lively = self.host.focused or self._revealed_for < _GLOATING_SECONDS
        is_due = tick != self._tick and ((self.host.animated and is_lively) or was_waiting)
        return is_due or bool(self._sparks) or (was_waiting and bool(self.revealed))

    def draw(self, canvas: Canvas) -> None:
        record, level = self.host.saves.nemesis.record, self.revealed
        verbs = ("IS EVOLVING", "HAS EVOLVED") if self._last else ("IS HATCHING", "HAS HATCHED")
        canvas.text(f"{words.title(record).upper()} {verbs[bool(level)]}", _TITLE, theme.HEADING)
        self.panel.draw(canvas)
        draw_lineage(canvas, _LINEAGE, record, labelled=True)
        canvas.panel(_SIDE, edge=theme.ACCENT if level else theme.EDGE)
        mood: Mood = "gloating" if self._revealed_for < _GLOATING_SECONDS else "calm"
        if level:
            below = draw_portrait(
                canvas, self.host, _SIDE, level, mood if self.host.animated else "calm"
            )
            canvas.paragraph(
                f"“{self._line}”", below.row(0, 64), theme.CAPTION, align="centre", middle=True
            )
            canvas.text(
                words.novelty(level, self._last),
                below.row(70, 28),
                theme.LEAD,
                theme.GOOD,
                "centre",
            )
        elif self._last:
            below = draw_portrait(canvas, self.host, _SIDE, self._last, "sulking")
            canvas.text("Beaten!", below.row(0, 64), theme.CAPTION, align="centre")
        else:
            form = form_of(words.nemesis_face(record))
            draw_silhouette(canvas, form, to_scale(form, face_box(_SIDE)))
            return
        if self._last:
            canvas.text(words.score(record), below.row(100, 28), theme.LEAD, theme.QUIET, "centre")

    def draw_over(self, canvas: Canvas) -> None:
        self._sparks.draw(canvas)

    def _skip(self) -> None:
        self._owes_breeding = False

    def _show_breeding(self) -> None:
        result, self._owes_breeding = self.coming.result, False
        assert result
        assert self._last
        self.host.push(BreedingScene(self.host, self._last, result.level, result.report))

    def _reveal(self, result: Evolution) -> None:
        host, level = self.host, result.level
        host.saves.nemesis.enter_level(self.coming.record.seed, level, result.checkpoint)
        self.revealed, self.controls.focus = level, "play"
        self._line = talk.say(talk.on_stepping_forward(level), level.face)
        host.sound("milestone")
        if host.animated:
            self._sparks.burst(
                to_scale(form_of(level.face), face_box(_SIDE)).centre, theme.ACCENT, 60
            )

    def _leave_to_play(self) -> None:
        self.host.pop()
        self._play()
