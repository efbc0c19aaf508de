"""The show's panel while it waits, and when there is no lesson: your game, or else its family."""

from functools import partial

from game.play.games import ULTIMATE
from game.play.nemesis import position_after
from game.ui.kit import Box, Canvas, Colour, theme
from game.ui.scenes.match.review.diagram import Diagram
from game.ui.scenes.nemesis.lesson import BOX, draw_family
from game.ui.scenes.scene import Host, heading_of
from game.workers.nemesis import NextLevel

_BOARD = Box(BOX.x + 16, BOX.y + 54, 526, 526)
_BESIDE = Box(_BOARD.right + 22, _BOARD.y, BOX.right - _BOARD.right - 38, _BOARD.height)
_MOVES_A_SECOND, _REST_MOVES = 12, 24  # The replay rests at the end, and begins again.


class Replay:
    def __init__(self, host: Host, coming: NextLevel) -> None:
        self._host, self._coming = host, coming
        self._beaten = len(coming.record.levels)
        self._game = coming.record.lost_games.get(self._beaten, ())
        self.diagram = Diagram(host, ULTIMATE, _BOARD)
        self._seconds, self._played = 0.0, 0

    def update(self, dt: float) -> None:
        self._seconds += dt
        played = int(self._seconds * _MOVES_A_SECOND) % (len(self._game) + _REST_MOVES)
        if self._coming.result or not self._host.animated:
            played = len(self._game)
        if played != self._played:
            self._played = played
            self.diagram.show(position_after(self._game[:played]))
        self.diagram.update(dt)

    def draw(self, canvas: Canvas) -> None:
        heading = f"HOW YOU BEAT LEVEL {self._beaten}" if self._game else "ITS FAMILY"
        canvas.text(heading, heading_of(BOX), theme.ACTION, theme.ACCENT)
        if self._game:
            self.diagram.draw(canvas)
        elif result := self._coming.result:
            looks = result.broods[-1].looks
            ringed = len(looks) // 4 if result.level.nodes else 1
            canvas.still(self, _BOARD, partial(draw_family, canvas, _BOARD, looks, ringed))
        else:
            canvas.text("Its family is on its way…", _BOARD, theme.CAPTION, theme.QUIET, "centre")
        title, sentence, colour = self._note()
        canvas.text(title, _BESIDE.row(20, 36), theme.HEADING, colour)
        canvas.paragraph(sentence, _BESIDE.row(64, _BESIDE.height - 64), theme.NOTE)

    def _note(self) -> tuple[str, str, Colour]:
        title, coming = f"Level {self._beaten + 1}", self._coming
        if coming.problem:
            return "Nothing is lost", f"It cannot evolve now: {coming.problem}.", theme.BAD
        if not coming.result:
            return title, "is being bred…" if self._beaten else "is hatching…", theme.QUIET
        if not self._beaten:
            sentence = (
                "is this random net.\n \nBeat it, and its children are bred to shake off a bad "
                "habit.\n \nOnce its habits are rare, it thinks ahead instead."
            )
        elif not coming.result.level.nodes:
            sentence = "has grown."
        elif coming.record.levels[-1].nodes:
            sentence = "has grown, and thinks further ahead."
        else:
            sentence = "has grown. From now on it takes no more lessons, and thinks ahead instead."
        return title, sentence, theme.ACCENT
