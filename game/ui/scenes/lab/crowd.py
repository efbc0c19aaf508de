"""The population: a mark for every individual, best at the top left."""

import numpy as np
from numpy.typing import NDArray

from game.lab.report import Report
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, Point
from game.ui.kit.marks import draw_symbol
from game.ui.kit.widgets import Widget
from game.ui.scenes.scene import draw_panel, heading_of

_TIP = (
    "Each mark is one net, in order of rank; higher is fitter. Clones are copied unchanged into "
    "the next generation. Parents are drawn from the bright ones, the best most often."
)


def spread(fitness: NDArray[np.float64], box: Box) -> list[Point]:
    """Where each mark goes. Height is compressed, or one hopeless net would flatten the rest."""
    behind = fitness.max() - fitness
    drop = np.log1p(behind / (np.median(behind) or behind.max() or 1) * 3)
    drop /= drop.max() or 1
    return [box.at(rank / (len(drop) - 1), down) for rank, down in enumerate(drop.tolist())]


def draw_marks(canvas: Canvas, points: list[Point], clones: int, pool: int, size: float) -> None:
    if len(points) > 300:
        size *= 0.6
    last = None
    for rank in reversed(range(len(points))):
        pixel = (round(points[rank][0]), round(points[rank][1]), rank < clones, rank < pool)
        if pixel == last:  # In a large population, many marks fall on one another.
            continue
        last = pixel
        if rank < clones:
            draw_symbol(canvas, "diamond", Box.around(points[rank], size * 4.4), theme.ACCENT)
        else:
            canvas.dot(
                points[rank],
                size * (1.2 if rank < pool else 0.8),
                theme.CROSS if rank < pool else theme.FAINT,
            )


class CrowdPanel:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._plot = box.inset(24, 0).band(54, box.height - 122)
        self.report: Report | None = None

    def widgets(self) -> list[Widget]:
        return [Widget("population", self._box.inset(8), tip=_TIP)]

    def draw(self, canvas: Canvas) -> None:
        canvas.still(self.report, self._box, lambda: self._draw(canvas, self.report))

    def _draw(self, canvas: Canvas, report: Report | None) -> None:
        draw_panel(canvas, self._box, "POPULATION")
        if report is None:
            return
        heading, count, clones = heading_of(self._box), len(report.fitness), report.settings.clones
        canvas.text("fitter", heading.strip(-80, 60), colour=theme.QUIET, align="right")
        draw_symbol(canvas, "up", heading.strip(-18, 18), theme.QUIET)
        draw_marks(canvas, spread(report.fitness, self._plot), clones, report.pool, 2.4)
        upper, lower = self._box.inset(16, 10).band(-46, 46).grid(1, 2)
        draw_symbol(canvas, "diamond", upper.strip(0, 12), theme.ACCENT)
        canvas.text(f"{clones:,} will be cloned", upper.strip(20, 200), colour=theme.QUIET)
        canvas.dot(lower.strip(0, 12).centre, 3.5, theme.CROSS)
        who = f"all {count:,}" if report.pool >= count else f"{report.pool:,} of {count:,}"
        canvas.text(f"{who} may breed", lower.strip(20, 200), colour=theme.QUIET)
