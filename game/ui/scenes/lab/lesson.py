"""One real generation, slowly: ranking, clones, two parents, crossover and mutation."""

from functools import partial

import numpy as np

from game.core.text import plural
from game.lab.boards import Floats
from game.lab.report import Lesson, Report
from game.lab.symmetric import THRESHOLD, VOTE
from game.noughts.net.network import INPUTS
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, between
from game.ui.kit.widgets import Action, Button, Widget, choice_row
from game.ui.scenes.lab.crowd import draw_marks, spread
from game.ui.scenes.scene import Host, Scene
from game.ui.views.tiles import draw_tile, weight_colour

STAGES = ("1 RANKING", "2 CLONES", "3 PARENTS", "4 CROSSOVER", "5 MUTATION")
_STAGE_SECONDS = 5
_MOST_UNITS = 16
_BOX = Box(60, 68, 1160, 700)
_INSIDE = _BOX.inset(28, 22)
_PLOT = _INSIDE.band(190, 150).inset(110, 0)
_FAMILY = _INSIDE.band(368, 228).grid(1, 3, gap=12)
_FOOT = _INSIDE.band(-44, 44)
_PARENT_COLOURS = (theme.GOOD, theme.NOUGHT)


class LessonScene(Scene):
    is_dialog = True
    first_focus = "next"

    def __init__(self, host: Host, report: Report, lesson: Lesson, step_again: Action) -> None:
        super().__init__(host)
        self._report, self._lesson, self._step_again = report, lesson, step_again
        self.stage, self._age, self._automatic = 0, 0.0, True
        self._unit = "pattern" if lesson.child.ndim == 2 else "gene"
        self._changed = lesson.child != lesson.crossed
        self._mutated = np.flatnonzero(self._changed.reshape(len(lesson.child), -1).any(axis=1))
        # Where not all fit, show some that mutated, then those in which the parents differ.
        differing = (lesson.mother != lesson.father).reshape(len(lesson.child), -1).any(axis=1)
        interest = differing.astype(int)
        interest[self._mutated[: _MOST_UNITS // 4]] = 2
        self._units = sorted(np.argsort(-interest, kind="stable")[:_MOST_UNITS].tolist())

    def widgets(self) -> list[Widget]:
        last = self.stage == len(STAGES) - 1
        return [
            Button(
                "next",
                _FOOT.strip(-380, 220),
                self._again if last else partial(self._go, self.stage + 1),
                label="NEXT GENERATION" if last else "NEXT",
                lit=True,
            ),
            Button("close", _FOOT.strip(-148, 148), self.back, label="CLOSE"),
            *choice_row(
                "stage", _INSIDE.band(52, 38), dict(enumerate(STAGES)), self.stage, self._go
            ),
        ]

    def update(self, dt: float) -> bool:
        self._age += dt
        if self._automatic and self._age > _STAGE_SECONDS and self.stage < len(STAGES) - 1:
            self.stage, self._age = self.stage + 1, 0
        return self._age < 2

    def draw(self, canvas: Canvas) -> None:
        lesson, report = self._lesson, self._report
        canvas.panel(_BOX, edge=theme.FAINT)
        canvas.text(
            f"How generation {report.generation:,} was made", _INSIDE.band(0, 40), theme.HEADLINE
        )
        canvas.paragraph(
            self._sentence(), _INSIDE.band(102, 56), theme.LEAD, align="centre", middle=True
        )
        # The plot has the whole page until the family needs the lower half.
        room = (1, 1, 1 - self._share(0, 0.3), 0, 0)[self.stage]
        plot = _PLOT._replace(height=_PLOT.height + (_FAMILY[2].y - _PLOT.bottom) * room)
        points = spread(lesson.parent_fitness, plot)
        if self.stage == 0:  # They start in a muddle, and slide into order.
            muddle = np.random.default_rng(0).permutation(len(points))
            points = [
                between((points[other][0], y), (x, y), self._share(0.4, 1.2))
                for (x, y), other in zip(points, muddle, strict=True)
            ]
        pool = report.pool if self.stage >= 2 else len(points) * (self.stage == 0)
        draw_marks(canvas, points, report.settings.clones * (self.stage >= 1), pool, 3.4)
        canvas.text("fittest", Box(_INSIDE.x, _PLOT.y - 10, 90, 20), colour=theme.QUIET)
        canvas.text(
            "least fit",
            Box(_INSIDE.right - 90, plot.bottom - 10, 90, 20),
            colour=theme.QUIET,
            align="right",
        )
        if self.stage < 2:
            return
        parents = (
            ("Mother", lesson.mother, lesson.mother_rank),
            ("Father", lesson.father, lesson.father_rank),
        )
        for side, (name, genome, rank) in enumerate(parents):
            colour, row = _PARENT_COLOURS[side], _FAMILY[2 * side]
            canvas.panel(Box.around(points[rank], 22 + 8 * side), None, colour, radius=20, line=2)
            tag = Box.around((points[rank][0] + 8, points[rank][1] + (30 if side else -26)), 80, 20)
            canvas.text(name.lower(), tag, colour=colour, align="centre")
            canvas.text(name, row.strip(0, 96).band(12, 26), theme.ACTION, colour)
            canvas.text(f"rank {rank + 1:,}", row.strip(0, 96).band(38, 22), colour=theme.QUIET)
            for unit, box in self._cells(row):
                given = self.stage == 2 or lesson.from_father[unit] == side
                _draw_unit(canvas, box, genome[unit], colour if given else theme.EDGE)
        if self.stage >= 3:
            self._draw_child(canvas)
        if len(self._units) < len(lesson.child):
            shown = f"Showing {len(self._units)} of a net's {len(lesson.child):,} {self._unit}s."
            canvas.text(shown, _FOOT.strip(0, 600), colour=theme.QUIET)

    def _draw_child(self, canvas: Canvas) -> None:
        lesson, row = self._lesson, _FAMILY[1]
        canvas.text("Child", row.strip(0, 96).band(12, 26), theme.ACTION)
        genome = lesson.child if self.stage == 4 else lesson.crossed
        for order, (unit, box) in enumerate(self._cells(row)):
            side = int(lesson.from_father[unit])
            share = self._share(0.2 + order * 0.07, 0.5) if self.stage == 3 else 1
            if share:
                _draw_unit(
                    canvas,
                    box.moved(0, (_FAMILY[2 * side].y - row.y) * (1 - share)),
                    genome[unit],
                    _PARENT_COLOURS[side],
                )
            if share == 1:  # A stalk to the parent that gave it.
                canvas.bar(
                    Box(box.centre[0] - 2, box.bottom if side else box.y - 22, 4, 22),
                    _PARENT_COLOURS[side],
                )
            if self.stage == 4 and unit in self._mutated:
                canvas.panel(box.inset(-4), None, theme.TEXT, radius=10, line=4)
        if self.stage == 4:
            canvas.text(
                f"rank {lesson.child_rank + 1:,}", row.strip(0, 96).band(38, 22), colour=theme.QUIET
            )

    def _cells(self, row: Box) -> list[tuple[int, Box]]:
        cells = row.strip(100, row.width - 100).grid(_MOST_UNITS, gap=5)
        return [
            (unit, Box.around(cell.centre, cell.width))
            for unit, cell in zip(self._units, cells, strict=False)
        ]

    def _share(self, delay: float, seconds: float) -> float:
        return theme.ease((self._age - delay) / seconds) if self.host.animated else 1

    def _sentence(self) -> str:
        lesson, report = self._lesson, self._report
        smooth, count = lesson.child.ndim == 2, len(lesson.parent_fitness)
        by = "how close they came to each right answer" if smooth else "age, then by right answers"
        pool = "everyone" if report.pool >= count else f"the best {report.pool:,}"
        return (
            (
                f"All {count:,} nets of generation {report.generation - 1:,} sat the exam. They "
                f"are ranked by {by}."
            ),
            _about_clones(report.settings.clones),
            (
                f"Every other place goes to a child. Its two parents are drawn by lot from {pool}, "
                "and the fitter have better chances. Here is one such pair."
            ),
            (
                f"A coin toss decides where each {self._unit} comes from: "
                f"{int((~lesson.from_father).sum()):,} from the mother and "
                f"{int(lesson.from_father.sum()):,} from the father."
            ),
            (
                f"{self._mutation()} Then the child sat the exam, and ranked "
                f"{lesson.child_rank + 1:,} of {len(report.fitness):,}."
            ),
        )[self.stage]

    def _mutation(self) -> str:
        if not len(self._mutated):
            return "This time, chance changed nothing."
        if self._lesson.child.ndim == 1:
            return (
                f"Chance changed {plural(len(self._mutated), 'gene')} by a random amount (framed "
                "in white)."
            )
        changed = self._changed[self._mutated[0]]
        weights = int(changed[:INPUTS].sum())
        parts = (
            [plural(weights, "weight")] * bool(weights)
            + ["the threshold"] * int(changed[THRESHOLD])
            + ["the output weight"] * int(changed[VOTE])
        )
        return (
            f"Chance nudged {' and '.join(parts)} of pattern {self._mutated[0] + 1} (framed in "
            "white)."
        )

    def _go(self, stage: int) -> None:
        self.stage, self._age, self._automatic = stage, 0, False

    def _again(self) -> None:
        self.host.pop()
        self._step_again()


def _about_clones(count: int) -> str:
    if not count:
        return "With no clones, nothing is copied, so luck can lose what has been learned."
    best = "The best net is" if count == 1 else f"The best {count:,} are"
    return f"{best} copied unchanged, so that luck cannot lose what has been learned."


def _draw_unit(canvas: Canvas, box: Box, genes: Floats, edge: theme.Colour) -> None:
    """A group as its tile, or a single gene as its number."""
    if genes.ndim:
        canvas.panel(box, theme.GROUND, edge, radius=7, line=2)
        draw_tile(canvas, box.inset(6), genes[:INPUTS])
    else:
        canvas.panel(
            box,
            weight_colour(float(genes), min(0.4, abs(float(genes)) / 30)),
            edge,
            radius=7,
            line=2,
        )
        canvas.text(f"{genes:.1f}", box, theme.LABEL, align="centre")
