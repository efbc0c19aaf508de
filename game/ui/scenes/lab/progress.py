"""The panel of scores: this generation's, the chart, and the champion's age by block."""

import numpy as np

from game.lab.recipes import RECIPES
from game.noughts.exam import BLOCK_SIZES, PERFECT_SCORE
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.marks import draw_symbol
from game.ui.kit.widgets import Button, Widget
from game.ui.scenes.scene import draw_panel, heading_of
from game.ui.views.chart import Series, draw_chart
from game.workers.training import Snapshot

_RECIPE_COLOURS = {"classic": theme.NOUGHT, "swift": theme.CROSS, "tiny": theme.VIOLET}


class ProgressPanel:
    def __init__(self, box: Box) -> None:
        self._box, self._heading = box, heading_of(box)
        inside = box.inset(16, 0)
        self._high, self._others = (
            inside.band(42, 48).strip(0, 250),
            inside.band(42, 48).strip(-170, 170),
        )
        self._legend = inside.band(96, 26)
        self._chart = inside.band(126, 176)
        self._age = inside.band(304, 62)
        self.comparing = False
        self.snapshot: Snapshot | None = None

    def widgets(self) -> list[Widget]:
        average, champion = self._others.grid(1, 2)
        return [
            Widget(
                "generation",
                self._heading,
                group="scores",
                tip=(
                    "In one generation, every net sits the exam and the best become parents of "
                    "the next lot."
                ),
            ),
            Widget(
                "high",
                self._high,
                group="scores",
                tip=(
                    "The exam asks for the best move in 4,298 positions. This is the most that "
                    "any net of this generation got right."
                ),
            ),
            Widget(
                "average",
                average,
                group="scores",
                tip="The average exam score of all the nets in this generation.",
            ),
            Widget(
                "champion",
                champion,
                group="scores",
                tip=(
                    "The champion is the best net so far. Classic picks it by age first, so it "
                    "may not have the highest score. Once Tiny has a perfect net, this is the "
                    "best of its try at a smaller one."
                ),
            ),
            Button(
                "compare",
                self._legend.strip(-100, 100),
                self._toggle,
                label="COMPARE",
                lit=self.comparing,
                tip=(
                    "Put all three recipes on one chart. Each step along it is ten times as many "
                    "generations."
                ),
            ),
            Widget(
                "chart",
                self._chart,
                tip=(
                    "Scores by generation. Guessing one move at random in each position gets "
                    "about 1,718 right."
                ),
            ),
            Widget(
                "age",
                self._age,
                tip=(
                    "The exam comes in 8 blocks, by the number of marks on the board. Age counts "
                    "the blocks passed without one miss, from the first."
                ),
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        shown = (self.snapshot, self.comparing)
        canvas.still(shown, self._box, lambda: self._draw(canvas, self.snapshot))

    def _draw(self, canvas: Canvas, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            draw_panel(canvas, self._box, "GENERATION")
            return
        report = snapshot.report
        draw_panel(canvas, self._box, f"GENERATION {report.generation:,}")
        rate = f"{snapshot.rate:,.0f} a second" if snapshot.rate else ""
        canvas.text(rate, self._heading.strip(-170, 170), colour=theme.QUIET, align="right")
        high = report.latest.high
        canvas.text(
            f"{high:,}",
            self._high,
            theme.FIGURE,
            theme.GOOD if high == PERFECT_SCORE else theme.TEXT,
        )
        for text, row in zip(
            ("high score", f"of {PERFECT_SCORE:,}"),
            self._high.strip(130, 110).grid(1, 2),
            strict=True,
        ):
            canvas.text(text, row, colour=theme.QUIET)
        # Tiny's champion is its record, but this panel is about the attempt to beat it.
        best = "this try" if report.chasing else "champion"
        figures = (("average", report.latest.average), (best, report.attempt.best.grade.score))
        for (name, figure), row in zip(figures, self._others.grid(1, 2), strict=True):
            canvas.text(name, row.strip(0, 110), colour=theme.QUIET, align="right")
            canvas.text(f"{figure:,.0f}", row, theme.ACTION, align="right")
        series = self._series(snapshot)
        for each, box in zip(series, self._legend.strip(0, 324).grid(3), strict=False):
            colour = each.colour if len(each.scores) else theme.FAINT
            canvas.bar(
                Box(box.x, box.centre[1] - 1, 14, 1.5 if each.name == "average" else 3), colour
            )
            canvas.text(each.name, box.strip(20, box.width - 22), colour=colour)
        draw_chart(canvas, self._chart, series, logarithmic=self.comparing)
        if missing := [each.name for each in series if not len(each.scores)]:
            canvas.text(
                f"Run {' and '.join(missing)} to compare.",
                self._chart.band(78, 22),
                colour=theme.QUIET,
                align="right",
            )
        self._draw_age(canvas, snapshot)

    def _series(self, snapshot: Snapshot) -> list[Series]:
        report = snapshot.report
        if not self.comparing:
            generations, high, average = report.history.T
            colour = _RECIPE_COLOURS[report.settings.recipe]
            return [
                Series("high", colour, generations, high),
                Series("average", theme.QUIET, generations, average),
            ]
        charts = {**snapshot.charts, report.settings.recipe: report.history}
        return [
            Series(recipe.name, _RECIPE_COLOURS[key], *charts.get(key, np.empty((0, 3))).T[:2])
            for key, recipe in RECIPES.items()
        ]

    def _draw_age(self, canvas: Canvas, snapshot: Snapshot) -> None:
        grade = snapshot.report.attempt.best.grade
        canvas.text(f"AGE {grade.age}", self._age.band(0, 24), theme.ACTION)
        canvas.text(
            "right answers, by marks on the board",
            self._age.band(0, 24).strip(-330, 330),
            colour=theme.QUIET,
            align="right",
        )
        for marks, box in enumerate(self._age.band(28, 34).grid(len(BLOCK_SIZES), gap=5)):
            share = grade.blocks[marks] / BLOCK_SIZES[marks]
            canvas.panel(box, theme.GOOD if share == 1 else theme.GROUND, None, radius=6)
            if share == 1:
                draw_symbol(canvas, "tick", box.strip(-24, 18), theme.GROUND)
            elif share:
                canvas.panel(
                    box.strip(0, (box.width - 3) * share),
                    theme.blend(theme.PANEL, theme.CROSS, 0.45),
                    None,
                    radius=6,
                )
            canvas.text(
                str(marks),
                box.strip(9, 16),
                theme.LABEL,
                theme.GROUND if share == 1 else theme.TEXT,
            )

    def _toggle(self) -> None:
        self.comparing = not self.comparing
