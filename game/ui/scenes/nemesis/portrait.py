"""What the Nemesis's screens share: a level up close, its lineage, and two questions."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from game.play.nemesis import BUDGETS, Level
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.dialog import Answer, Dialog, attempt
from game.ui.scenes.naming import NamingScene
from game.ui.scenes.nemesis import words
from game.ui.scenes.scene import Host
from game.ui.views.faces import Mood, draw_face, pose_at
from game.ui.views.monster.body import draw_monster, draw_silhouette, size_of
from game.ui.views.monster.growth import LAST_FORM, Form, form_of, still_to_come

_FACE = 330
_SHADOW = theme.blend(theme.PANEL, theme.GROUND, 0.75)
_LABEL_HEIGHT = 24
_CROWDING = 0.94  # The share of a line-up's width that is not gaps.
_MOST_IN_A_RANK = 15  # On the narrow card in the menu.


def face_box(panel: Box) -> Box:
    return Box.around(panel.row(14, _FACE).centre, _FACE)


def draw_with_shadow(canvas: Canvas, host: Host, face: str, box: Box, mood: Mood) -> None:
    """Until it searches, what it will become looms behind it."""
    if not form_of(face).nodes:
        draw_silhouette(canvas, LAST_FORM, box, _SHADOW)
    draw_face(canvas, face, box, pose_at(face, mood, host.clock, not host.animated))


def draw_portrait(canvas: Canvas, host: Host, panel: Box, level: Level, mood: Mood) -> Box:
    """The level, its name and its number, at the top of a panel. Returns the room below."""
    face = face_box(panel)
    draw_with_shadow(canvas, host, level.face, face, mood)
    below = panel.inset(22, 0).row(face.bottom - panel.y, panel.bottom - face.bottom)
    canvas.text(
        words.title(host.saves.nemesis.record), below.row(0, 32), theme.NAME, align="centre"
    )
    canvas.text(f"Level {level.number}", below.row(32, 50), theme.FIGURE, theme.ACCENT, "centre")
    return below.row(84, below.height - 84)


def line_up(forms: Sequence[Form], row: Box) -> list[Box]:
    """A place for each, to scale, standing side by side along the foot of a row."""
    sizes = [size_of(form) for form in forms]
    unit = row.width / (sum(sizes) or 1)
    tallest = min(unit * _CROWDING, row.height)
    return [
        Box.around(
            (row.x + unit * (end - size / 2), row.bottom - tallest * size / 2), tallest * size
        )
        for size, end in zip(sizes, accumulate(sizes), strict=True)
    ]


def draw_lineage(canvas: Canvas, row: Box, levels: Sequence[Level], labelled: bool = False) -> None:
    """A figure for every level so far, and a silhouette for each that is sure to come."""
    reached = [form_of(level.face) for level in levels]
    family = [*reached, *still_to_come(reached)]
    ranks = 2 if len(family) > _MOST_IN_A_RANK and not labelled else 1
    figures = row.row(0, row.height - _LABEL_HEIGHT * labelled)
    cells = figures.grid(math.ceil(len(family) / ranks), ranks)
    for place, (form, cell) in enumerate(zip(family, cells, strict=False)):
        if form is None:
            draw_ellipsis(canvas, cell.row(-cell.width / 2, cell.width / 2))
            continue
        size = min(cell.width * _CROWDING, cell.height) * size_of(form) ** 0.2
        box = Box.around((cell.centre[0], cell.bottom - size / 2), size)
        (draw_monster if place < len(reached) else draw_silhouette)(canvas, form, box)
    if not labelled:
        return
    labels = row.row(-_LABEL_HEIGHT, _LABEL_HEIGHT)
    numbered = len(reached) if None in family else len(family)
    for number, box in enumerate(labels.grid(len(family))[:numbered], 1):
        colour = theme.ACCENT if number == len(reached) else theme.QUIET
        canvas.text(str(number), box, theme.SMALL, colour, "centre")
    if None in family:
        width = cells[0].width * len(BUDGETS)
        later = f"then {len(BUDGETS)} levels that think ahead"
        canvas.text(later, labels.column(-width, width), theme.SMALL, theme.QUIET, "centre")


def draw_ellipsis(canvas: Canvas, box: Box) -> None:
    """In place of an unknown number of levels."""
    for across in (0.28, 0.5, 0.72):
        canvas.dot(box.at(across, 0.5), min(box.width / 16, 5), theme.FAINT)


def ask_for_a_name(host: Host) -> None:
    saves = host.saves.nemesis

    def rename(name: str) -> None:
        if name.strip():
            saves.change(name=name.strip())

    host.push(NamingScene(host, "Name your Nemesis", saves.record.name, rename))


def ask_to_start_again(host: Host) -> None:
    def replace() -> None:
        folder = host.saves.replace_nemesis()
        while len(host.stack) > 1:
            host.pop()
        message = (
            f"The old one is in\n{folder}\nTo go back to it, close the game and move its files "
            "into the saves folder."
        )
        host.push(Dialog(host, "You have a new Nemesis", message))

    record = host.saves.nemesis.record
    message = (
        f"A new one starts at level 1, and evolves in its own way. {words.title(record)} and any "
        "unfinished game against it go, but a copy is kept."
    )
    again = Answer("new", "NEW NEMESIS", partial(attempt, host, "Nothing was changed", replace))
    host.push(Dialog(host, "Start a new Nemesis?", message, [Answer("keep", "KEEP IT"), again]))
