"""What the Nemesis's screens share: a level up close, its lineage, and two questions."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from game.play.nemesis import Level, Nemesis
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.dialog import Answer, Dialog, attempt
from game.ui.scenes.naming import NamingScene
from game.ui.scenes.nemesis import words
from game.ui.scenes.scene import Host
from game.ui.views.faces import Mood, draw_face, pose_at
from game.ui.views.monster.body import draw_monster, draw_silhouette, size_of
from game.ui.views.monster.growth import Form, Stage, form_of, still_to_come

_FACE = 330
_SHADOW = theme.blend(theme.PANEL, theme.GROUND, 0.75)
_LABEL_HEIGHT = 24
_CROWDING = 0.94  # The share of a line-up's width that is not gaps.
_LANDMARKS = {Stage.THIRD_EYE: "thinks ahead", Stage.CROWN: "the last"}


def face_box(panel: Box) -> Box:
    return Box.around(panel.row(14, _FACE).centre, _FACE)


def draw_with_shadow(canvas: Canvas, host: Host, face: str, box: Box, mood: Mood) -> None:
    """Until it searches, what it will become looms behind it."""
    if not form_of(face).nodes:
        draw_silhouette(canvas, still_to_come([])[-1], box, _SHADOW)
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


def draw_lineage(canvas: Canvas, row: Box, record: Nemesis, labelled: bool = False) -> None:
    """The latest level at each stage so far, and then the stages to come as silhouettes."""
    forms = (form_of(level.face) for level in record.levels)
    reached = [*{form.stage: form for form in forms}.values()]
    family = [*reached, *still_to_come(reached)]
    floor = row.bottom - _LABEL_HEIGHT * labelled
    for form, box in zip(family, line_up(family, row.row(0, floor - row.y)), strict=True):
        (draw_monster if form in reached else draw_silhouette)(canvas, form, box)
        if labelled:
            label = str(form.number) if form in reached else _LANDMARKS.get(form.stage, "")
            colour = theme.ACCENT if [form] == reached[-1:] else theme.QUIET
            place = Box.around((box.centre[0], floor + _LABEL_HEIGHT / 2), 110, _LABEL_HEIGHT)
            canvas.text(label, place, theme.SMALL, colour, "centre")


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
