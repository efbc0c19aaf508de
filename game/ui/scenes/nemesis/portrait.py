"""What the Nemesis's screens share: a level up close, a row of ancestors, and two questions."""

from functools import partial

from game.play.nemesis import Level, Nemesis
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.dialog import Answer, Dialog, attempt
from game.ui.scenes.naming import NamingScene
from game.ui.scenes.nemesis import words
from game.ui.scenes.scene import Host
from game.ui.views.creatures import draw_creature
from game.ui.views.faces import Mood, draw_face, pose_at
from game.ui.views.monster.growth import form_of

_FACE = 280
_PLACES = 9  # In a row of ancestors.


def face_box(panel: Box) -> Box:
    return Box.around(panel.row(8, _FACE).centre, _FACE)


def draw_portrait(canvas: Canvas, host: Host, panel: Box, level: Level, mood: Mood) -> None:
    face = face_box(panel)
    draw_face(canvas, level.face, face, pose_at(level.face, mood, host.clock, not host.animated))
    below = panel.inset(22, 0).row(face.bottom - panel.y - 8, 0)
    canvas.text(f"Level {level.number}", below.row(0, 54), theme.FIGURE, theme.ACCENT, "centre")
    canvas.paragraph(words.feat(level), below.row(62, 68), theme.NOTE, align="centre", middle=True)
    about = words.comparison(level).replace(". ", ".\n")
    canvas.paragraph(about, below.row(136, 60), theme.LEAD, theme.QUIET, "centre", middle=True)


def draw_ancestors(canvas: Canvas, row: Box, record: Nemesis) -> None:
    """The latest levels that were beaten, then empty places for those to come."""
    ancestors = record.levels[: record.beaten][-_PLACES:]
    for place, cell in enumerate(row.grid(_PLACES)):
        box = Box.around(cell.centre, cell.width - 5)
        if place < len(ancestors):
            draw_creature(canvas, form_of(ancestors[place].face).looks, box)
        else:
            canvas.panel(box.inset(3).moved(0, 2), theme.GROUND, radius=8)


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
