"""What every screen is built from: the canvas, widgets, fonts, theme and sound."""

from game.ui.kit.audio import Audio
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Controls
from game.ui.kit.display import Display
from game.ui.kit.geometry import (
    BACK_BUTTON,
    FOOT,
    MUTE_BUTTON,
    SCREEN_TITLE,
    STAGE,
    TOP_BAR,
    Box,
    Point,
    between,
)
from game.ui.kit.jobs import Job, solve_everything
from game.ui.kit.marks import draw_mark, draw_stars, draw_symbol
from game.ui.kit.pen import Pen, arc, render, rounded
from game.ui.kit.scroller import Scroller
from game.ui.kit.theme import Colour, blend, clamp, ease
from game.ui.kit.widgets import (
    Action,
    Button,
    Draft,
    Look,
    Slider,
    Tab,
    TextField,
    Widget,
    arrows,
    choice_list,
    choice_row,
    draw_card,
    side_by_side,
)

__all__ = [
    "BACK_BUTTON",
    "FOOT",
    "MUTE_BUTTON",
    "SCREEN_TITLE",
    "STAGE",
    "TOP_BAR",
    "Action",
    "Audio",
    "Box",
    "Button",
    "Canvas",
    "Colour",
    "Controls",
    "Display",
    "Draft",
    "Job",
    "Look",
    "Pen",
    "Point",
    "Scroller",
    "Slider",
    "Tab",
    "TextField",
    "Widget",
    "arc",
    "arrows",
    "between",
    "blend",
    "choice_list",
    "choice_row",
    "clamp",
    "draw_card",
    "draw_mark",
    "draw_stars",
    "draw_symbol",
    "ease",
    "render",
    "rounded",
    "side_by_side",
    "solve_everything",
]
