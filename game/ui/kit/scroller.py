"""Which part of a long list is in view."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from game.ui.kit.geometry import Box
from game.ui.kit.theme import clamp
from game.ui.kit.widgets import Widget, arrows

T = TypeVar("T")


class Scroller:
    """Shows `size` items of a list that has `count()`, and stays within it as that changes.

    It moves an item at a time, or if `paged`, by whole pages, of which the last may be short.
    """

    def __init__(self, size: int, count: Callable[[], int], paged: bool = False) -> None:
        self._size, self._count = size, count
        self._stride = size if paged else 1
        self._step = 0

    @property
    def steps(self) -> int:
        """How many places it can stand at: the number of pages, if `paged`."""
        hidden = max(0, self._count() - self._size)
        return 1 + -(-hidden // self._stride)

    @property
    def step(self) -> int:
        """Where it stands, from 0."""
        return min(self._step, self.steps - 1)

    @property
    def shown(self) -> range:
        """The indexes of the items in view."""
        first = self.step * self._stride
        return range(first, min(first + self._size, self._count()))

    def placed(self, items: Sequence[T], boxes: Sequence[Box]) -> Iterator[tuple[T, Box]]:
        """Each item in view, with its box."""
        return zip((items[index] for index in self.shown), boxes, strict=False)

    def scroll(self, steps: int) -> None:
        self._step = clamp(self.step + steps, 0, self.steps - 1)

    def reveal(self, index: int) -> None:
        """Move as little as brings this item into view."""
        earliest = (index - self._size) // self._stride + 1
        self._step = clamp(self.step, earliest, index // self._stride)

    def arrows(
        self, name: str, box: Box, go: Callable[[int], object] | None = None, upright: bool = False
    ) -> list[Widget]:
        """Buttons that call `go`, or else `scroll`. There are none if the whole list is in view."""
        back, forth = self.step > 0, self.step < self.steps - 1
        return arrows(name, box, go or self.scroll, back, forth, upright) if back or forth else []
