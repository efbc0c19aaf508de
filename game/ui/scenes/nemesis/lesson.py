"""The show's main panel: what a level learned from the game that the last one lost, if anything."""

from functools import partial
from typing import NamedTuple

from game.play.games import ULTIMATE
from game.play.nemesis import Lesson, Level, NoLesson, position_after
from game.ui.kit import Box, Canvas, Colour, theme
from game.ui.scenes.match.review.diagram import Diagram, draw_tile
from game.ui.scenes.nemesis.breeding import draw_family
from game.ui.scenes.scene import Host, heading_of
from game.ultimate.mistakes import what_it_cost, what_it_gains
from game.ultimate.move_effects import effects_of
from game.ultimate.rules import UltimatePosition
from game.workers.nemesis import NextLevel

BOX = Box(24, 68, 812, 572)
_BOARD = Box(BOX.x + 16, BOX.y + 46, 510, 510)
_BESIDE = Box(_BOARD.right + 22, _BOARD.y, BOX.right - _BOARD.right - 40, _BOARD.height)
_MOVES_A_SECOND, _REST_MOVES = 8, 24  # The game's replay rests at the end, and begins again.
_TASKS = {
    "breeding": "Its family is breeding…",
    "reviewing": "The Coach is looking for its mistakes…",
    "choosing": "Its family is competing for the place…",
}


class Note(NamedTuple):
    title: str
    words: str
    colour: Colour = theme.QUIET
    tile: str = ""  # The label of its move on the board.


class Slip(NamedTuple):
    position: UltimatePosition
    played: int
    cause: str
    now: int | None = None  # What the new level plays instead.


class LessonPanel:
    """Until the level is ready it replays the game, and then shows the worst mistake in it."""

    def __init__(self, host: Host, coming: NextLevel) -> None:
        self._host, self._coming = host, coming
        self._beaten = len(coming.record.levels)
        self._game = coming.record.lost_games.get(self._beaten, ())
        self.diagram = Diagram(host, ULTIMATE, _BOARD)
        self._level: Level | None = None
        self._slip: Slip | None = None
        self._replayed: tuple[int, ...] = ()
        self.seconds = 0.0  # For which the board has had its present subject.

    def update(self, dt: float, level: Level | None) -> None:
        """`level` is the new one, once it has stepped forward."""
        self._level, self.seconds = level, self.seconds + dt
        slip = self._find_slip()
        if slip and slip != self._slip:
            self._show(slip)
            self.seconds = 0
        elif not slip:
            played = int(self.seconds * _MOVES_A_SECOND) % (len(self._game) + _REST_MOVES)
            moves = self._game[:played] if self._host.animated and not level else self._game
            if self._slip or moves != self._replayed:
                self._replayed = moves
                self.diagram.show(position_after(moves))
        self._slip = slip
        self.diagram.update(dt)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(BOX)
        canvas.text(self._heading(), heading_of(BOX), theme.ACTION, theme.ACCENT)
        if self._game:
            self.diagram.draw(canvas)
        else:
            self._draw_family(canvas)
        notes = [self._before(), self._after(self._level) if self._level else self._meanwhile()]
        for note, box in zip(notes, _BESIDE.inset(0, 20).grid(1, 2), strict=True):
            _draw_note(canvas, box, note)
        if self._beaten and not (self._coming.problem or self._coming.result):
            bar = _BESIDE.row(-60, 8)
            canvas.bar(bar, theme.EDGE)
            canvas.bar(bar.column(0, max(8, bar.width * self._coming.progress.done)), theme.ACCENT)

    def _show(self, slip: Slip) -> None:
        self.diagram.compare(slip.position, slip.played, slip.now)
        if slip.cause == "gives-board":
            (reply, lines), *_ = effects_of(slip.position, slip.played).gives.items()
            self.diagram.mark_lines(lines, theme.ACCENT)
            self.diagram.light([reply // 9])

    def _find_slip(self) -> Slip | None:
        lesson = self._level.lesson if self._level else NoLesson.NOT_MENDED
        if isinstance(lesson, Lesson):
            return Slip(lesson.position, lesson.played, lesson.cause, lesson.now)
        if lesson is NoLesson.NOT_MENDED and self._coming.mistakes:
            position, verdict = self._coming.mistakes[0]
            return Slip(position, verdict.move, verdict.cause or "")
        return None

    def _draw_family(self, canvas: Canvas) -> None:
        result = self._coming.result
        report = (
            result.report if result else next(reversed(self._coming.generations.values()), None)
        )
        if report:
            draw = partial(draw_family, canvas, _BOARD, report, self._level)
            canvas.still((report, self._level), _BOARD, draw)
        else:
            canvas.text("Its family is on its way…", _BOARD, theme.CAPTION, theme.QUIET, "centre")

    def _heading(self) -> str:
        if self._slip:
            return (
                "ITS WORST MISTAKE" if self._slip.now is None else "WHAT IT LEARNED FROM YOUR GAME"
            )
        return f"HOW YOU BEAT LEVEL {self._beaten}" if self._game else "ITS FAMILY"

    def _before(self) -> Note:
        title, lesson = f"Level {self._beaten}", self._level.lesson if self._level else None
        if slip := self._slip:
            cost = what_it_cost(slip.position, slip.played, slip.cause)
            return Note(title, f"played here, and {cost}.", theme.BAD, "1")
        if not self._beaten:
            return Note(
                "Random nets", "Each creature is a brain that plays Ultimate. None has evolved yet."
            )
        if lesson is NoLesson.NO_MISTAKE:
            return Note(title, "made no plain mistake. You outplayed it.")
        if not self._game:
            return Note(title, "lost a game that was not kept, so there is no lesson.")
        return Note(title, f"lost after {len(self._game)} moves.")

    def _meanwhile(self) -> Note:
        title, coming = f"Level {self._beaten + 1}", self._coming
        if coming.problem:
            return Note("Nothing is lost", f"It cannot evolve now: {coming.problem}.", theme.BAD)
        if coming.result:
            return Note(title, "has to do better. See how it was bred…")
        return Note(title, _TASKS[coming.progress.task] if self._beaten else "is hatching…")

    def _after(self, level: Level) -> Note:
        title, lesson = f"Level {level.number}", level.lesson
        if isinstance(lesson, Lesson):
            gain = what_it_gains(lesson.position, lesson.now, lesson.cause)
            worse = "" if lesson.is_worst else "\nA worse mistake is not mended."
            return Note(title, f"plays here, and {gain}.{worse}", theme.GOOD, "2")
        if level.nodes:
            is_first = not self._coming.record.levels[-1].nodes
            words = (
                "now sees further: it thinks ahead before it moves."
                if is_first
                else f"now sees further than level {self._beaten} did."
            )
        elif lesson is NoLesson.NOT_MENDED:
            words = "is a step stronger, but has not mended this."
        elif self._beaten:
            words = "is simply a step stronger."
        else:
            words = "is this one. Beat it, and it learns from the game."
        return Note(title, words, theme.ACCENT)


def _draw_note(canvas: Canvas, box: Box, note: Note) -> None:
    title = box.row(0, 36)
    if note.tile:
        draw_tile(canvas, title.column(0, 36), note.tile, note.colour)
        title = title.column(46, title.width - 46)
    canvas.text(note.title, title, theme.HEADING, note.colour)
    canvas.paragraph(note.words, box.row(44, box.height - 44), theme.NOTE)
