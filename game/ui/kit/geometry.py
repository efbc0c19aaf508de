"""Rectangles on the stage. The same boxes serve for drawing and for clicking."""

from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float | None = None) -> "Box":
        height = width if height is None else height
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point at these shares of its width and height."""
        return self.x + self.width * across, self.y + self.height * down

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def row(self, top: float, height: float) -> "Box":
        """A part with the full width; a negative `top` counts from the bottom."""
        return Box(self.x, (self.bottom if top < 0 else self.y) + top, self.width, height)

    def column(self, left: float, width: float) -> "Box":
        """A part with the full height; a negative `left` counts from the right."""
        return Box((self.right if left < 0 else self.x) + left, self.y, width, self.height)

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal cells, row by row."""
        width = (self.width - gap * (columns - 1)) / columns
        height = (self.height - gap * (rows - 1)) / rows
        return [
            Box(self.x + column * (width + gap), self.y + row * (height + gap), width, height)
            for row in range(rows)
            for column in range(columns)
        ]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


# Every screen is laid out on this stage, which is scaled to the window and centred in it.
STAGE = Box(0, 0, 1280, 800)
TOP_BAR = Box(24, 16, 1232, 40)
BACK_BUTTON = TOP_BAR.column(0, 92)
SCREEN_TITLE = TOP_BAR.column(110, 420)
MUTE_BUTTON = TOP_BAR.column(-44, 44)
FOOT = Box(24, 778, 1232, 22)  # Kept free for the "not saved" notice.
