"""Hover, press and keyboard focus for one scene's widgets, and their tips."""

from collections.abc import Callable

import pygame

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import STAGE, Box, Point
from game.ui.kit.widgets import Look, TextField, Widget

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
_HOVER_SECONDS, _TIP_SECONDS = 0.1, 0.4
_TIP_WIDTH = 340
_SETTLE_SECONDS, _JITTER = 0.5, 12  # As slow and as wide as a double-click gets.


class Controls:
    def __init__(self, sound: Callable[[str], None]) -> None:
        self.widgets: list[Widget] = []
        self.focus = ""
        self.by_keyboard = False  # Which device was used last; the focus ring shows only then.
        self.pointer: Point | None = None
        self._sound = sound
        self._pressed = ""
        self._touched = False  # No tip for a pointer that merely happens to lie on a new scene.
        self._glow: dict[str, float] = {}
        self._noticed, self._dwell = "", 0.0
        self._unsettled = 0.0  # Seconds left in which a click at `_surprised_at` is not meant.
        self._surprised_at = STAGE

    def show(self, widgets: list[Widget]) -> None:
        """A widget that appears under the pointer takes no click until it can have been seen."""
        before, self.widgets = self._under_pointer(), widgets
        now = self._under_pointer()
        if self.pointer and now and not (before and before.id == now.id):
            self._unsettled, self._surprised_at = _SETTLE_SECONDS, Box.around(self.pointer, _JITTER)

    def find(self, name: str) -> Widget | None:
        return next((widget for widget in self.widgets if widget.id == name), None)

    @property
    def attention(self) -> Widget | None:
        """What the player is pointing at, with whichever device."""
        return self.find(self.focus) if self.by_keyboard else self._under_pointer()

    def pointed_in(self, group: str) -> int | None:
        """The index of the widget that has the attention, if it is one of this group."""
        widget = self.attention
        return widget.index if widget and widget.group == group else None

    @property
    def typing_in(self) -> TextField | None:
        widget = self.find(self.focus)
        return widget if isinstance(widget, TextField) else None

    def look(self, name: str) -> Look:
        glow = round(self._glow.get(name, 0) * 6) / 6  # Few shades, so that few corners are cached.
        return Look(glow, name == self._pressed == self._noticed, name == self.focus)

    def update(self, dt: float, instant: bool) -> bool:
        """Whether anything looks different now."""
        self._unsettled -= dt
        widget = self.attention
        name, before = widget.id if widget else "", (dict(self._glow), self._tip())
        if name != self._noticed:
            self._noticed, self._dwell = name, 0
            if widget and widget.enabled and widget.action:
                self._sound("hover")
        if self._touched:
            self._dwell += dt
        change = 1 if instant else dt / _HOVER_SECONDS
        for other in {*self._glow, name}:
            self._glow[other] = theme.clamp(
                self._glow.get(other, 0) + (change if other == name else -change)
            )
        self._glow = {other: glow for other, glow in self._glow.items() if glow}
        return before != (self._glow, self._tip())

    def move(self, point: Point | None) -> None:
        self.pointer, self.by_keyboard, self._touched = point, False, True
        if not (point and self._surprised_at.contains(point)):
            self._unsettled = 0
        if point and (widget := self.find(self._pressed)):
            widget.drag(point)

    def press(self, point: Point) -> None:
        self.pointer, self.by_keyboard, self._pressed = point, False, ""
        if self._unsettled > 0 and self._surprised_at.contains(point):
            return
        widget = self._under_pointer()
        if widget is None or not widget.enabled:
            if self.typing_in:
                self.focus = ""
            return
        self._focus_on(widget)
        if widget.instant:
            self._activate(widget)
        else:
            self._pressed = widget.id
            widget.drag(point)

    def release(self, point: Point) -> None:
        self.pointer = point
        widget, pressed, self._pressed = self._under_pointer(), self._pressed, ""
        if widget and widget.id == pressed:
            self._activate(widget)

    def let_go(self) -> None:
        """End a press or a drag without acting on it."""
        self._pressed = ""

    def key(self, key: int, shift: bool, repeated: bool) -> bool:
        """Whether the key was used."""
        widget = self.find(self.focus)
        if widget and widget.enabled and widget.key(key):
            pass
        elif key == pygame.K_TAB or (key in _ENTER and self.typing_in):
            self._tab(widget, -1 if shift else 1)
        elif key in ARROWS:
            self._focus_on(self._nearest(widget, ARROWS[key]) if widget else self._first())
        elif key in _ENTER or (key == pygame.K_SPACE and not self.typing_in):
            # On a board, the first press only shows the cursor.
            if widget and not repeated and (self.by_keyboard or not widget.instant):
                self._activate(widget)
        else:
            return False
        self.by_keyboard = self._touched = True
        return True

    def click(self, name: str) -> None:
        """Do what a click on this widget does, if the scene has it."""
        if widget := self.find(name):
            self._activate(widget)

    def draw(self, canvas: Canvas) -> None:
        for widget in self.widgets:
            widget.draw(canvas, self.look(widget.id))
        if self.by_keyboard and (focused := self.find(self.focus)):
            canvas.panel(focused.box.inset(-4), None, theme.TEXT, radius=13, line=2.5)

    def draw_tip(self, canvas: Canvas) -> None:
        if not (tip := self._tip()) or not (widget := self.attention):
            return
        width = min(_TIP_WIDTH, canvas.text_width(tip, theme.SMALL) + 4)
        height = canvas.paragraph_height(tip, theme.SMALL, width) + 20
        left = theme.clamp(widget.box.centre[0] - width / 2 - 14, 8, STAGE.width - width - 36)
        fits_below = widget.box.bottom + height + 16 < STAGE.height
        top = widget.box.bottom + 8 if fits_below else widget.box.y - height - 8
        box = Box(left, top, width + 28, height)
        canvas.panel(box, theme.EDGE, theme.QUIET, radius=10)
        canvas.paragraph(tip, box.inset(14, 10))

    def _tip(self) -> str:
        widget = self.attention
        return widget.tip if widget and self._dwell >= _TIP_SECONDS and not self._pressed else ""

    def _under_pointer(self) -> Widget | None:
        pointer = self.pointer
        hits = (
            widget for widget in reversed(self.widgets) if pointer and widget.box.contains(pointer)
        )
        return next(hits, None)

    def _activate(self, widget: Widget) -> None:
        if widget.enabled and widget.action:
            self._dwell = -2.0  # A tip would cover what the click is about to change.
            if not widget.instant:
                self._sound("click")
            widget.action()

    def _focus_on(self, widget: Widget | None) -> None:
        if widget:
            if isinstance(widget, TextField):
                widget.draft.set(widget.draft.text)
            self.focus = widget.id

    def _reachable(self) -> list[Widget]:
        return [w for w in self.widgets if w.enabled or w.id == self.focus]

    def _first(self) -> Widget | None:
        return next(iter(self._reachable()), None)

    def _tab(self, current: Widget | None, direction: int) -> None:
        stops: dict[str, Widget] = {}
        for widget in self._reachable():
            stops.setdefault(widget.group or widget.id, widget)
        names, here = list(stops), current and (current.group or current.id)
        if names:
            place = names.index(here) + direction if here in names else min(0, direction)
            self._focus_on(stops[names[place % len(names)]])

    def _nearest(self, start: Widget, direction: Point) -> Widget | None:
        """The closest widget that way, where straying sideways counts heavily against one."""

        def distance(widget: Widget) -> tuple[float, float] | None:
            a, b = start.box, widget.box
            across, down = b.centre[0] - a.centre[0], b.centre[1] - a.centre[1]
            gap_x, gap_y = max(b.x - a.right, a.x - b.right), max(b.y - a.bottom, a.y - b.bottom)
            ahead, aside, offset = (gap_x, gap_y, down) if direction[0] else (gap_y, gap_x, across)
            if across * direction[0] + down * direction[1] <= 1 or ahead < -2:
                return None
            return round(ahead + 4 * max(0, aside + 2)), abs(offset)

        found = [(way, widget) for widget in self._reachable() if (way := distance(widget))]
        return min(found, key=lambda pair: pair[0])[1] if found else None
