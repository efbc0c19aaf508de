"""The show in which the Nemesis evolves, on the lab's stage. All of it really happened."""

import math
from functools import partial

from game.lab.nemesis import most_generations
from game.lab.report import Report
from game.play.nemesis import Level
from game.ui.kit import Action, Box, Button, Canvas, Widget, between, theme
from game.ui.scenes.lab import spotlight
from game.ui.scenes.lab.population import STAGE_BOX, draw_beats
from game.ui.scenes.lab.show import Beat
from game.ui.scenes.lab.stage import BENCH, FIELD, draw_stage, slots
from game.ui.scenes.nemesis import words
from game.ui.scenes.nemesis.portrait import ask_for_a_name, draw_ancestors, draw_portrait, face_box
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title
from game.ui.views.creatures import draw_creature
from game.ui.views.faces import draw_face, pose_at
from game.ui.views.sparks import Sparks
from game.workers.nemesis import Evolution, NextLevel

_SIDE = Box(spotlight.BOX.x, STAGE_BOX.y, spotlight.BOX.width, STAGE_BOX.height)
_BELOW_SPOTLIGHT = _SIDE.row(spotlight.BOX.height + 12, _SIDE.height - spotlight.BOX.height - 12)
_FOOT = Box(STAGE_BOX.x, STAGE_BOX.bottom + 10, _SIDE.right - STAGE_BOX.x, 48)
_MAIN_BUTTON = _FOOT.column(-_SIDE.width, _SIDE.width)
_NAME_BUTTON = _FOOT.column(STAGE_BOX.width - 160, 160)
_ANCESTORS = _SIDE.inset(22).row(-76, 76)
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))

_FLYING_BY_SECONDS, _STEPPING_SECONDS = 1.2, 0.9
_BEAT_SECONDS = {Beat.SELECTION: 2.0, Beat.CROSSOVER: 2.4, Beat.MUTATION: 1.8, Beat.COMPETE: 2.6}
_SENTENCES = {
    Beat.SELECTION: "The best of its family become parents.",
    Beat.CROSSOVER: "Each child is a blend of two parents.",
    Beat.MUTATION: "Every child changes a little, at random.",
    Beat.COMPETE: "They play each other, and line up from best to worst.",
}


class EvolutionScene(Scene):
    first_focus = "skip"

    def __init__(self, host: Host, coming: NextLevel, play: Action) -> None:
        """It takes `coming` over, and calls `play` once it has closed."""
        super().__init__(host)
        self.coming, self._play = coming, play
        self._last = coming.record.levels[-1] if coming.record.levels else None
        self._acts: list[tuple[Beat | None, float]] = []  # Still to play. None is a time lapse.
        self._seconds = 0.0  # Into the act, or since the last one.
        self._planned = self._skipped = self.revealed = False
        self._sparks = Sparks()

    def widgets(self) -> list[Widget]:
        main = partial(Button, box=_MAIN_BUTTON, style=theme.HEADING)
        if self.revealed:
            label = words.next_step(self.host.saves.nemesis)
            buttons = [
                main("play", action=self._leave_to_play, label=label, lit=True),
                Button("name", _NAME_BUTTON, partial(ask_for_a_name, self.host), label="NAME IT"),
            ]
        elif self.coming.problem:
            buttons = [main("retry", action=self.coming.start, label="TRY AGAIN", lit=True)]
        else:
            buttons = [main("skip", action=self._skip, label="SKIP", enabled=not self._skipped)]
        return [*buttons, self.back_button()]

    def close(self) -> None:
        self.coming.stop()

    def update(self, dt: float) -> bool:
        self.coming.poll()
        self._sparks.update(dt)
        if not (result := self.coming.result):
            return True
        if not self._planned:
            self._planned, self._acts = True, self._plan()
        self._seconds += dt
        if self._acts and self._seconds >= self._acts[0][1]:
            self._acts, self._seconds = self._acts[1:], 0
        if not self.revealed and (self._skipped or not self._acts):
            self._reveal(result)
            return True
        return self.host.animated or not self.revealed

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "YOUR NEMESIS EVOLVES" if self._last else "YOUR NEMESIS IS BORN")
        canvas.text(words.OWN_KIND, _FOOT.inset(8, 0).column(0, 620), theme.LEAD, theme.QUIET)
        result = self.coming.result
        if result and self.revealed:
            self._draw_descendant(canvas, result)
            return
        if not (result and self._acts):
            self._draw_progress(canvas)
        elif beat := self._acts[0][0]:
            self._draw_beat(canvas, result.report, beat)
        else:
            passed = self._on_the_way()
            report = passed[int(self._seconds / _FLYING_BY_SECONDS * len(passed))]
            self._draw_generation(canvas, report, "The generations fly by.")
        self._draw_beaten(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        self._sparks.draw(canvas)

    def _plan(self) -> list[tuple[Beat | None, float]]:
        if not self._last:
            return [(Beat.COMPETE, 2 * _BEAT_SECONDS[Beat.COMPETE])]
        lapse = [(None, _FLYING_BY_SECONDS)] if self._on_the_way() and self.host.animated else []
        return [*lapse, *_BEAT_SECONDS.items()]

    def _on_the_way(self) -> list[Report]:
        """The generations between the last level's and the next one's, as far as they have come."""
        since = self._last.generation if self._last else 0
        return [each for number, each in self.coming.generations.items() if number > since]

    def _skip(self) -> None:
        self._skipped = True

    def _reveal(self, result: Evolution) -> None:
        host = self.host
        host.saves.nemesis.enter_level(self.coming.record.seed, result.level, result.checkpoint)
        self.revealed, self._acts, self._seconds, self.controls.focus = True, [], 0, "play"
        host.sound("milestone")
        if host.animated:
            self._sparks.burst(face_box(_SIDE).centre, theme.ACCENT, 40, _STEPPING_SECONDS)

    def _leave_to_play(self) -> None:
        self.host.pop()
        self._play()

    def _draw_progress(self, canvas: Canvas) -> None:
        passed, latest = self._on_the_way(), [*self.coming.generations.values()][-1:]
        sentence = "Its family is still breeding…" if self._last else "Making random nets…"
        if self.coming.problem:
            sentence = f"It cannot evolve now: {self.coming.problem}. Nothing is lost."
        self._draw_generation(canvas, latest[0] if latest else None, sentence)
        bar = BENCH.inset(120, 0).row(-14, 8)
        done = (1 + len(passed)) / (1 + most_generations(self._last))
        canvas.bar(bar, theme.EDGE)
        canvas.bar(bar.column(0, bar.width * done), theme.ACCENT)

    def _draw_generation(self, canvas: Canvas, report: Report | None, sentence: str) -> None:
        draw_beats(canvas, None, sentence, all_lit=report is not None)
        if report is None:
            canvas.panel(spotlight.BOX)
            return
        draw_stage(canvas, report, None, 1)
        _draw_number(canvas, report)
        draw_panel(canvas, spotlight.BOX, "GENERATION")
        canvas.text(f"{report.generation:,}", spotlight.BOX, theme.LOGO, theme.ACCENT, "centre")

    def _draw_beat(self, canvas: Canvas, report: Report, beat: Beat) -> None:
        progress = self._seconds / self._acts[0][1]
        if not self.host.animated:  # One still that shows what the beat does.
            progress = 0.25 if beat is Beat.SELECTION else 1
        born = "Each creature is a neural net: a random brain that plays Ultimate."
        draw_beats(canvas, beat, _SENTENCES[beat] if self._last else born)
        draw_stage(canvas, report, beat, progress)
        spotlight.draw_spotlight(canvas, report, beat, progress)

    def _draw_beaten(self, canvas: Canvas) -> None:
        box, host = _BELOW_SPOTLIGHT, self.host
        if not self._last:
            canvas.panel(box)
            promise = "One of these will be yours.\nBeat it, and it evolves."
            canvas.paragraph(promise, box.inset(28), theme.CAPTION, align="centre", middle=True)
            return
        draw_panel(canvas, box, f"YOU BEAT LEVEL {self._last.number}")
        pose = pose_at(self._last.face, "sulking", host.clock, not host.animated)
        draw_face(canvas, self._last.face, Box.around(box.at(0.5, 0.52), 250), pose)

    def _draw_descendant(self, canvas: Canvas, result: Evolution) -> None:
        host, (level, report, _) = self.host, result
        looks = report.creatures.looks
        places = slots(len(looks))
        rows = range(len(looks) // 4) if level.rank is None else [level.rank]

        def draw_family() -> None:
            draw_beats(canvas, None, self._why(level, len(rows)))
            draw_stage(canvas, report, None, 1)
            canvas.wash([FIELD.at(*corner) for corner in _CORNERS], theme.PANEL, 0.6)
            for row in rows:
                canvas.panel(places[row].inset(-4), theme.PANEL, theme.ACCENT, radius=20, line=3)
                draw_creature(canvas, looks[row], places[row], "happy")
            _draw_number(canvas, report)

        canvas.still(report, STAGE_BOX, draw_family)
        stepped = self._seconds / _STEPPING_SECONDS if host.animated else math.inf
        canvas.panel(_SIDE, edge=theme.ACCENT)
        if self._last:
            canvas.text("ITS ANCESTORS", _ANCESTORS.row(0, 26), theme.LABEL, theme.QUIET, "centre")
            draw_ancestors(canvas, _ANCESTORS.row(-44, 44), host.saves.nemesis.record)
        if stepped >= 1:
            draw_portrait(canvas, host, _SIDE, level, "gloating" if stepped < 3 else "calm")
            return
        goal, share = face_box(_SIDE), round(theme.ease(stepped) * 60) / 60
        for row in rows:
            size = (
                places[row].width + (goal.width * 0.74 - places[row].width) * round(share * 6) / 6
            )
            box = Box.around(between(places[row].centre, goal.centre, share), size)
            draw_creature(canvas, looks[row], box, "happy")

    def _why(self, level: Level, blended: int) -> str:
        if not self._last:
            return "This one steps forward: picked to give you a gentle start."
        if not level.nodes:
            return (
                f"This one steps forward: picked to be just a step above level {self._last.number}."
            )
        if not self._last.nodes:
            return (
                "Evolution alone has stopped finding a clear step. From now on a champion steps "
                f"forward, a blend of the best {blended}, and it thinks ahead."
            )
        return (
            f"A later champion steps forward, a blend of the best {blended}. It searches about "
            "three times as far as the last."
        )


def _draw_number(canvas: Canvas, report: Report) -> None:
    number = f"Generation {report.generation:,}"
    canvas.text(number, BENCH.row(6, 32), theme.HEADING, theme.QUIET, "centre")
