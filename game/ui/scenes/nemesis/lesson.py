"""One mistake, in three acts: where it went wrong, its children's exam, and what it plays now."""

from collections.abc import Sequence
from functools import partial

from game.lab.ancestry import Looks
from game.lab.nemesis import Brood
from game.play.games import ULTIMATE
from game.play.nemesis import Lesson
from game.ui.kit import Box, Canvas, Colour, theme
from game.ui.scenes.lab.stage import slots
from game.ui.scenes.match.review.diagram import Diagram, draw_tile
from game.ui.scenes.nemesis import words
from game.ui.scenes.scene import Host, heading_of
from game.ui.views.creatures import draw_creature
from game.ui.views.tile_wall import TileWall
from game.ultimate.causes import merits, what_it_cost
from game.ultimate.move_effects import effects_of

BOX = Box(24, 68, 812, 604)
_BOARD = Box(BOX.x + 16, BOX.y + 46, 396, 396)
_BESIDE = Box(_BOARD.right + 22, _BOARD.y, BOX.right - _BOARD.right - 38, _BOARD.height)
_BEFORE, _CHILDREN, _AFTER = _BESIDE.row(0, 106), _BESIDE.row(116, 164), _BESIDE.row(-106, 106)
_MEASURE = BOX.inset(16, 0).row(_BOARD.bottom - BOX.y + 10, 36)
_WALL = BOX.inset(14, 0).row(-110, 96)
_MISTAKE_SECONDS = 4.0
_EXAM_SECONDS, _MOST_BROOD_SECONDS = 6.0, 1.5


class LessonShow:
    def __init__(self, host: Host, number: int, lesson: Lesson, broods: Sequence[Brood]) -> None:
        """`number` is the new level's. The first of `broods` is the beaten level alone."""
        self._host, self._number, self._lesson, self._broods = host, number, lesson, broods
        self.diagram = Diagram(host, ULTIMATE, _BOARD)
        self.wall = TileWall(_WALL, [len(broods[0].wrong)])
        self._brood_seconds = min(_MOST_BROOD_SECONDS, _EXAM_SECONDS / (len(broods) - 1))
        self.restart()

    @property
    def finished(self) -> bool:
        return self._step == len(self._broods)

    def restart(self) -> None:
        self._go_to(0)

    def skip(self) -> None:
        self._go_to(len(self._broods))

    def update(self, dt: float) -> bool:
        self._seconds_left -= dt
        if is_due := self._seconds_left <= 0 and not self.finished:
            self._go_to(self._step + 1)
        return self.wall.update(dt) | self.diagram.update(dt) | is_due

    def draw(self, canvas: Canvas) -> None:
        lesson, position = self._lesson, self._lesson.position
        heading = "ITS CHILDREN SIT AN EXAM" if self._step else "WHERE IT WENT WRONG"
        heading = "WHAT IT PLAYS NOW" if self.finished else heading
        canvas.text(heading, heading_of(BOX), theme.ACTION, theme.ACCENT)
        self.diagram.draw(canvas)
        cost = what_it_cost(position, lesson.played, lesson.cause)
        _draw_move(canvas, _BEFORE, self._number - 1, f"played here, and {cost}.", theme.BAD)
        if self._step:
            self._draw_children(canvas)
        if self.finished:
            merit = merits(effects_of(position, lesson.now), "you")
            gain = merit.get(lesson.cause) or merit["passes-board"]
            _draw_move(canvas, _AFTER, self._number, f"plays here, and {gain}.", theme.GOOD)
        canvas.text(words.change(lesson, is_over=self.finished), _MEASURE, theme.CAPTION)
        tiles = f"{len(self.wall.tiles)} tests; green is right"
        canvas.text(tiles, _MEASURE, theme.SMALL, theme.QUIET, "right")
        self.wall.draw(canvas)

    @property
    def _shown(self) -> int:
        """The place of the brood that is on show."""
        return min(self._step, len(self._broods) - 1)

    def _go_to(self, step: int) -> None:
        """Step 0 is the mistake. Each generation then has one, and the last is the new move."""
        self._step, self._seconds_left = step, self._brood_seconds if step else _MISTAKE_SECONDS
        self.wall.show(~self._broods[self._shown].wrong, animate=self._host.animated)
        lesson, labels = self._lesson, (str(self._number - 1), str(self._number))
        now = lesson.now if self.finished else None
        self.diagram.compare(lesson.position, lesson.played, now, labels=labels)
        self._point_out_fault()

    def _point_out_fault(self) -> None:
        """The board that the move sent you to, or the line that it overlooked."""
        position, (_, played, now, cause, _) = self._lesson.position, self._lesson
        if cause == "gives-board":
            (reply, lines), *_ = effects_of(position, played).gives.items()
            self.diagram.light([reply // 9])
        elif cause == "free-move":
            lines = ()
            self.diagram.light([played % 9])
        else:
            options = (effects_of(position, move) for move in (now, *position.moves))
            better = next(each for each in options if cause in merits(each, ""))
            by_cause = {"passes-board": better.takes, "misses-block": better.blocks}
            lines = by_cause.get(cause, better.builds)
        self.diagram.mark_lines(lines, theme.ACCENT)

    def _draw_children(self, canvas: Canvas) -> None:
        shown, box = self._shown, _CHILDREN.row(30, _CHILDREN.height - 30)
        caption = f"Generation {shown}. The best become parents."
        if shown == len(self._broods) - 1:
            caption = f"Generation {shown}. This one steps forward."
        canvas.text(caption, _CHILDREN.row(0, 26), theme.BODY, theme.QUIET)
        draw = partial(draw_family, canvas, box, self._broods[shown].looks, 1, dimmed=False)
        canvas.still((self, shown), box, draw)


def draw_family(canvas: Canvas, box: Box, looks: Looks, ringed: int, dimmed: bool = True) -> None:
    """A generation, best first, with a ring round each of the first few."""
    places = slots(len(looks), box.inset(5))
    for look, place in zip(looks, places, strict=True):
        draw_creature(canvas, look, place)
    if dimmed:
        canvas.wash([box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)], theme.PANEL, 0.6)
    for look, place in zip(looks[:ringed], places, strict=False):
        canvas.panel(place.inset(-3), theme.PANEL, theme.ACCENT, place.width / 3, line=2)
        draw_creature(canvas, look, place, "happy")


def _draw_move(canvas: Canvas, box: Box, level: int, sentence: str, colour: Colour) -> None:
    title = box.row(0, 36)
    draw_tile(canvas, title.column(0, 36), str(level), colour)
    canvas.text(f"Level {level}", title.column(46, title.width - 46), theme.HEADING, colour)
    canvas.paragraph(sentence, box.row(42, box.height - 42), theme.NOTE)
