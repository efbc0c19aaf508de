"""Controls as values. A scene lists them afresh from its state, so they cannot fall out of step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

import pygame

from game.core.text import MAX_NAME_LENGTH, clean_name
from game.ui.kit import theme
from game.ui.kit.canvas import Align, Canvas
from game.ui.kit.geometry import Box, Point
from game.ui.kit.marks import draw_symbol
from game.ui.kit.theme import Style, blend

Action = Callable[[], object]
T = TypeVar("T")
_MOST_IN_VIEW = 100  # More characters than any field shows at once.


class Look(NamedTuple):
    hover: float = 0  # Eases from 0 to 1 under the pointer or the keyboard's focus.
    pressed: bool = False
    focused: bool = False


@dataclass
class Widget:
    """An area that can be pointed at, focused and explained. Its scene draws it."""

    id: str  # Stable while the scene lasts, and never shown or parsed.
    box: Box
    action: Action | None = None
    _: KW_ONLY
    tip: str = ""
    enabled: bool = True
    group: str = ""  # Tab stops once in a group; the arrows reach the rest.
    index: int = 0  # Which of its group it is.
    instant: bool = False  # Acts, without a click sound, as the button goes down.

    def draw(self, canvas: Canvas, look: Look) -> None:
        pass

    def drag(self, point: Point) -> None:
        pass

    def key(self, key: int) -> bool:
        """Whether it used the key."""
        return False


@dataclass
class Button(Widget):
    """Shows its symbol, or else its label."""

    _: KW_ONLY
    label: str = ""
    detail: str = ""  # A second, smaller line.
    symbol: str = ""
    lit: bool = False  # The main thing to do, or the chosen one of several.
    style: Style = theme.LABEL
    align: Align = "centre"

    def draw(self, canvas: Canvas, look: Look) -> None:
        fill = blend(theme.PANEL, theme.EDGE, 0.15 + look.hover * 0.7)
        edge, ink = blend(theme.EDGE, theme.QUIET, 0.15 + look.hover * 0.6), theme.TEXT
        if not self.enabled:
            fill, edge, ink = theme.PANEL, theme.RAISED, theme.FAINT
        elif self.lit:
            fill = edge = blend(theme.ACCENT, theme.TEXT, look.hover * 0.4)
            ink = theme.GROUND
        box = self.box.inset(1.5).moved(0, 1) if look.pressed else self.box
        canvas.panel(box, blend(fill, theme.GROUND, 0.2 * look.pressed), edge, radius=10)
        if self.symbol:
            draw_symbol(canvas, self.symbol, Box.around(box.centre, 24), ink)
        else:
            margin = 6 if self.align == "centre" else 14
            words = box.inset(margin, 0)
            if self.detail:
                canvas.text(self.detail, words.row(-27, 20), theme.SMALL, ink, self.align)
                words = words.row(4, words.height - 28)
            canvas.text(self.label, words, self.style, ink, self.align)


@dataclass
class Tab(Button):
    """One of a screen's views: a word, underlined while it is open."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        ink = theme.ACCENT if self.lit else blend(theme.QUIET, theme.TEXT, look.hover)
        if not (self.enabled or self.lit):
            ink = theme.FAINT
        canvas.text(self.label, self.box, theme.ACTION, ink, "centre")
        if self.lit:
            width = canvas.text_width(self.label, theme.ACTION)
            canvas.bar(Box.around(self.box.at(0.5, 0.94), width, 3), ink)


@dataclass
class Slider(Widget):
    """Picks one of `count` stops."""

    _: KW_ONLY
    stop: int
    count: int
    choose: Callable[[int], object]

    def draw(self, canvas: Canvas, look: Look) -> None:
        track = self._track()
        knob = track.at(self.stop / (self.count - 1), 0.5)
        canvas.bar(track, theme.EDGE)
        canvas.bar(track.column(0, knob[0] - track.x), theme.ACCENT)
        canvas.dot(knob, 9 + 2 * look.hover, blend(theme.ACCENT, theme.TEXT, look.hover * 0.4))

    def drag(self, point: Point) -> None:
        track = self._track()
        self._go(round((point[0] - track.x) / track.width * (self.count - 1)))

    def key(self, key: int) -> bool:
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._go(self.stop + (1 if key == pygame.K_RIGHT else -1))
            return True
        return False

    def _track(self) -> Box:
        return Box.around(self.box.centre, self.box.width - 24, 5)

    def _go(self, stop: int) -> None:
        if (stop := theme.clamp(stop, 0, self.count - 1)) != self.stop:
            self.choose(stop)


@dataclass
class Draft:
    """Text being typed. Until it is touched it counts as selected, so typing replaces it."""

    text: str = ""
    limit: int = MAX_NAME_LENGTH
    selected: bool = True
    after: int = 0  # Characters to the right of the caret.

    @property
    def caret(self) -> int:
        return len(self.text) - self.after

    def set(self, text: str) -> None:
        self.text, self.selected, self.after = text, True, 0

    def insert(self, typed: str) -> None:
        if self.selected:
            self.text, self.selected, self.after = "", False, 0
        head, tail = self.text[: self.caret], self.text[self.caret :]
        self.text = clean_name(head + typed, self.limit - len(tail)) + tail

    def key(self, key: int) -> bool:
        if key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            place = self.caret - (key == pygame.K_BACKSPACE)
            if self.selected:
                self.text, self.after = "", 0
            elif 0 <= place < len(self.text):
                self.text = self.text[:place] + self.text[place + 1 :]
                self.after -= key == pygame.K_DELETE
        elif key in (pygame.K_LEFT, pygame.K_HOME):
            self.after = min(len(self.text), self.after + 1 if key == pygame.K_LEFT else self.limit)
        elif key in (pygame.K_RIGHT, pygame.K_END):
            self.after = max(0, self.after - 1) if key == pygame.K_RIGHT else 0
        else:
            return False
        self.selected = False
        return True


@dataclass
class TextField(Widget):
    _: KW_ONLY
    draft: Draft
    placeholder: str = ""
    changed: Action = lambda: None

    def draw(self, canvas: Canvas, look: Look) -> None:
        edge = theme.ACCENT if look.focused else blend(theme.EDGE, theme.QUIET, look.hover)
        canvas.panel(self.box, theme.GROUND, edge, radius=10)
        line, text, caret = self.box.inset(14, 10), self.draft.text, self.draft.caret
        start = max(0, caret - _MOST_IN_VIEW) if look.focused else 0
        text, caret = text[start : start + 2 * _MOST_IN_VIEW], caret - start
        while look.focused and canvas.text_width(text, theme.BODY) > line.width:
            # Scroll: drop what is furthest from the caret.
            text, caret = (text[1:], caret - 1) if caret > len(text) / 2 else (text[:-1], caret)
        if look.focused:
            reach = canvas.text_width(text[:caret], theme.BODY)
            if self.draft.selected and text:
                canvas.panel(line.column(0, reach), theme.FAINT, None, radius=3)
            canvas.bar(line.column(reach, 2), theme.ACCENT)
        canvas.text(text or self.placeholder, line, theme.BODY, theme.TEXT if text else theme.FAINT)

    def type(self, text: str) -> None:
        self.draft.insert(text)
        self.changed()

    def key(self, key: int) -> bool:
        if used := self.draft.key(key):
            self.changed()
        return used


def draw_card(
    canvas: Canvas, card: Box, look: Look, colour: theme.Colour, chosen: bool = False
) -> None:
    """The panel under a card that can be picked. Its edge takes the colour under the pointer."""
    edge = theme.ACCENT if chosen else blend(theme.EDGE, colour, look.hover * 0.7)
    fill = blend(theme.PANEL, theme.RAISED, look.hover)
    canvas.panel(card.inset(2) if look.pressed else card, fill, edge, line=2.5 if chosen else 1)


def choice_row(
    name: str, box: Box, labels: Mapping[T, str], chosen: T, choose: Callable[[T], object]
) -> list[Widget]:
    """Buttons side by side, of which one is lit."""
    return [
        Button(f"{name} {key}", cell, partial(choose, key), label=label, lit=key == chosen)
        for (key, label), cell in zip(labels.items(), box.grid(len(labels), gap=8), strict=True)
    ]


def choice_list(
    name: str,
    rows: Sequence[Box],
    labels: Sequence[str],
    top: int,
    chosen: int,
    choose: Callable[[int], object],
) -> list[Widget]:
    """The part of a list that is in view, from `labels[top]` down, as a button in each row."""
    return [
        Button(
            f"{name} {index}",
            row,
            partial(choose, index),
            label=labels[index],
            lit=index == chosen,
            style=theme.SMALL,
            align="left",
            group=f"{name}s",
        )
        for index, row in zip(range(top, len(labels)), rows, strict=False)
    ]


def side_by_side(widgets: Sequence[Widget], row: Box, width: float) -> list[Widget]:
    """The widgets, each this wide, moved to the middle of the row."""
    gap, count = 12, len(widgets)
    cells = Box.around(row.centre, count * (width + gap) - gap, row.height).grid(count, gap=gap)
    return [replace(widget, box=cell) for widget, cell in zip(widgets, cells, strict=True)]


def arrows(
    name: str, box: Box, go: Callable[[int], object], back: bool, forth: bool, upright: bool = False
) -> list[Widget]:
    """A button at each end of the box, for the previous and the next of something."""
    size, symbols = box.height, ("up", "down") if upright else ("left", "right")
    return [
        Button(
            f"{name} back", box.column(0, size), lambda: go(-1), symbol=symbols[0], enabled=back
        ),
        Button(
            f"{name} forth",
            box.column(-size, size),
            lambda: go(1),
            symbol=symbols[1],
            enabled=forth,
        ),
    ]
