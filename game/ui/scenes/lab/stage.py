"""The stage on which the creatures compete, die out, are born and mutate."""

import math
from functools import cache

import numpy as np

from game.lab.report import Breeding, Creatures, Report
from game.ui.kit import Box, Canvas, between, clamp, ease, theme
from game.ui.scenes.lab.show import Beat
from game.ui.views.creatures import (
    Eyes,
    colour_of,
    draw_creature,
    draw_spark,
    patch_box,
)

BENCH = Box(44, 184, 772, 62)  # Where the parents stand while they breed.
FIELD = Box(44, 254, 772, 452)
_PARENTS = BENCH.column(104, BENCH.width - 104)
_LARGEST = 110
_SIZES = 6  # Of a creature that grows or shrinks; few, so that their outlines stay cached.
_MOST_TAGS = 5
_MOST_SPARKS = 3  # On one creature.
_LINED_UP = (0.3, 0.65)  # When, in their beat, the creatures move into rank order.
FIRST_BORN = 0.4  # The share of its beat in which the typical child has the stage to itself.


def phase(progress: float, start: float, end: float) -> float:
    return clamp((progress - start) / (end - start))


@cache
def slots(count: int, box: Box = FIELD) -> list[Box]:
    """A square for each creature, row by row, as large as they can be."""

    def pitch_with(columns: int) -> float:
        return min(box.width / columns, box.height / math.ceil(count / columns), _LARGEST)

    columns = max(range(count, 0, -1), key=pitch_with)
    pitch, rows = pitch_with(columns), math.ceil(count / columns)
    width = min(box.width, columns * pitch * 1.25)
    cells = Box.around(box.centre, width, rows * pitch).grid(columns, rows)
    return [Box.around(cell.centre, round(pitch * 0.86)) for cell in cells[:count]]


def is_in_rank_order(beat: Beat | None, progress: float) -> bool:
    return beat is None or (beat is Beat.COMPETE and progress >= _LINED_UP[1])


def cradles(creatures: Creatures) -> list[Box]:
    """Where each creature stands before it has competed."""
    places = slots(len(creatures.ranks))
    return [places[slot] for slot in np.argsort(creatures.birth_order)]


def draw_stage(canvas: Canvas, report: Report, beat: Beat | None, progress: float) -> None:
    breeding = report.breeding
    if beat is None or beat is Beat.COMPETE or breeding is None:
        _draw_contest(canvas, report.creatures, progress if beat else 1)
    elif beat is Beat.SELECTION:
        _draw_selection(canvas, breeding, progress)
    else:
        bench = _bench(breeding)
        canvas.text("PARENTS", BENCH, theme.ACTION, theme.GOOD)
        for row, box in bench.items():
            draw_creature(canvas, breeding.elders.looks[row], box, "happy")
        if beat is Beat.CROSSOVER:
            _draw_crossover(canvas, report.creatures, breeding, bench, progress)
        else:
            _draw_mutation(canvas, report.creatures, breeding, progress)


def _bench(breeding: Breeding) -> dict[int, Box]:
    rows = np.flatnonzero(breeding.bred).tolist()
    return dict(zip(rows, slots(len(rows), _PARENTS), strict=True)) if rows else {}


def _scaled(box: Box, share: float) -> Box:
    return Box.around(box.centre, max(2, box.width * round(share * _SIZES) / _SIZES))


def _moving(start: Box, end: Box, share: float) -> Box:
    size = start.width + (end.width - start.width) * round(share * 3) / 3
    return Box.around(between(start.centre, end.centre, share), size)


def _draw_contest(canvas: Canvas, creatures: Creatures, progress: float) -> None:
    places, moved = slots(len(creatures.ranks)), ease(phase(progress, *_LINED_UP))
    for row, cradle in reversed(list(enumerate(cradles(creatures)))):
        box = _moving(cradle, places[row], moved)
        eyes: Eyes = "open"
        if not moved:  # They fidget while they are at it.
            wave = math.sin(progress * 45 + cradle.x * 0.05 + cradle.y * 0.11)
            box, eyes = box.moved(0, -3 * max(0, wave)), "left" if wave < 0 else "right"
        draw_creature(canvas, creatures.looks[row], box, eyes)
    if moved == 1:
        _tag(canvas, places[0], "1ST", theme.ACCENT)
        _tag(canvas, places[-1], "LAST", theme.QUIET)


def _tag(canvas: Canvas, creature: Box, word: str, colour: theme.Colour) -> None:
    box = Box.around(creature.at(0.5, 0.98), 12 * len(word) + 6, 19)
    canvas.bar(box, colour)
    canvas.text(word, box, theme.LABEL, theme.GROUND, "centre")


def _draw_selection(canvas: Canvas, breeding: Breeding, progress: float) -> None:
    looks, bench = breeding.elders.looks, _bench(breeding)
    places, climbed = slots(len(looks)), ease(phase(progress, 0.72, 0.92))
    for row, box in enumerate(places):
        if row not in bench:
            start = 0.3 + 0.3 * (1 - row / len(places))  # The worst go first.
            gone = phase(progress, start, start + 0.12)
            eyes: Eyes = "out" if progress > 0.1 else "open"
            _draw_gap(canvas, box)
            if gone < 1:
                draw_creature(canvas, looks[row], _scaled(box, 1 - gone).moved(0, 14 * gone), eyes)
    for row, seat in bench.items():
        box = _moving(places[row], seat, climbed)
        if climbed < 1:
            canvas.panel(box.inset(-3), None, theme.GOOD, radius=box.width / 4, line=2)
        draw_creature(canvas, looks[row], box, "happy")
    if climbed:
        canvas.text("PARENTS", BENCH, theme.ACTION, theme.GOOD)


def _draw_gap(canvas: Canvas, box: Box) -> None:
    canvas.panel(box.inset(box.width * 0.14), None, theme.EDGE, radius=box.width / 5)


def _draw_crossover(
    canvas: Canvas, creatures: Creatures, breeding: Breeding, bench: dict[int, Box], progress: float
) -> None:
    places, order = cradles(creatures), creatures.birth_order.tolist()
    seats = {int(breeding.elders.ranks[row]): box for row, box in bench.items()}
    newborn = []
    for turn, row in enumerate(order):
        start = FIRST_BORN + 0.45 * turn / len(order)
        grown = phase(progress, start, start + 0.05)
        if row == breeding.typical:
            grown = phase(progress, FIRST_BORN - 0.12, FIRST_BORN - 0.04)
        if grown:
            draw_creature(canvas, breeding.crossed[row], _scaled(places[row], grown))
        else:
            _draw_gap(canvas, places[row])
        if 0 < grown < 1:
            newborn.append(row)
    assert creatures.parents is not None
    for row in (*newborn[-1:], breeding.typical):
        reach = phase(progress, 0.02, FIRST_BORN - 0.12)
        for rank in creatures.parents[row].tolist():
            if seat := seats.get(rank):
                _draw_descent(canvas, seat, places[row], reach, row == breeding.typical)
    _ring(canvas, places[breeding.typical])
    if progress > FIRST_BORN + 0.08:
        _tag_clones(canvas, creatures)


def _tag_clones(canvas: Canvas, creatures: Creatures) -> None:
    places = cradles(creatures)
    for row in np.flatnonzero(creatures.is_clone)[:_MOST_TAGS].tolist():
        if places[row].width > 44:
            _tag(canvas, places[row], "COPY", theme.TEXT)


def _draw_descent(canvas: Canvas, parent: Box, child: Box, reach: float, bold: bool) -> None:
    start, end = parent.at(0.5, 1.05), child.at(0.5, 0)
    count = max(2, int(math.dist(start, end) / 11))
    for step in range(int(count * reach) + 1):
        if bold:
            canvas.dot(between(start, end, step / count), 4, theme.GROUND)
        canvas.dot(between(start, end, step / count), 2.6 if bold else 1.4, theme.TEXT)
    if bold:
        _ring(canvas, parent)


def _ring(canvas: Canvas, box: Box) -> None:
    canvas.panel(box.inset(-4), None, theme.TEXT, radius=box.width / 4, line=2.5)


def _draw_mutation(
    canvas: Canvas, creatures: Creatures, breeding: Breeding, progress: float
) -> None:
    patches = breeding.mutated.shape[1]
    for row, box in enumerate(cradles(creatures)):
        start = 0.08 + 0.5 * (row * 0.618 % 1)
        struck = phase(progress, start, start + 0.2)
        look = creatures.looks[row] if struck > 0.3 else breeding.crossed[row]
        draw_creature(canvas, look, box)
        changed = np.flatnonzero(breeding.mutated[row]).tolist()
        scattered = sorted(changed, key=lambda patch: (patch + row) * 0.618 % 1)
        for patch in scattered[:_MOST_SPARKS] if struck else ():
            cell = patch_box(box, patch, patches)
            if struck < 1:
                draw_spark(
                    canvas, cell.centre, box.width * (0.3 + 0.6 * math.sin(struck * math.pi))
                )
            elif len(changed) < patches:  # Where all changed, there is none to single out.
                canvas.panel(cell.inset(-2), colour_of(look, patch), theme.TEXT, radius=3, line=2)
        if row == breeding.typical:
            _ring(canvas, box)
    _tag_clones(canvas, creatures)
