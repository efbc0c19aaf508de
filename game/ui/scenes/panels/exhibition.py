"""The panel in which an Ultimate net plays Easy, and shows how it rates each board."""

from contextlib import suppress
from functools import partial

from game.core.errors import NoughtsError
from game.core.lines import Mark, other
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Widget
from game.ui.scenes.scene import Host
from game.ui.views.ultimate_board import UltimateBoardView, draw_ratings
from game.ultimate.agents import SearchAgent
from game.ultimate.exhibition import Frame, exhibition
from game.ultimate.net import UltimateNet
from game.ultimate.rules import START
from game.workers.thinking import Question, Thinker

_MOVE_SECONDS, _REST_SECONDS = 0.45, 2.5
_TIP = "The net reads each small board. The larger the mark, the more it favours that side."


class ExhibitionPanel:
    def __init__(self, host: Host, box: Box) -> None:
        self._host, self._box = host, box
        self._board = UltimateBoardView(Box(box.x, box.y + 52, 560, 560))
        self._side = box.strip(-244, 244).band(52, 560)
        self._ratings = Box.around(self._side.at(0.5, 0.72), 220)
        self._thinker = Thinker()
        self._net: UltimateNet | None = None
        self._player = ""  # The net in the game on show, which a newer one may have replaced.
        self._mark: Mark = "O"
        self.frames: list[Frame] = []
        self._wait = 0.0

    def show(self, net: UltimateNet, at_once: bool) -> None:
        """Unless `at_once`, the game on show is played out first."""
        self._net = net
        if at_once:
            self.close()
            self.frames, self._wait = [], 0

    def close(self) -> None:
        self._thinker.close()

    def widgets(self) -> list[Widget]:
        return [Widget("ratings", self._ratings, tip=_TIP)]

    def update(self, dt: float) -> None:
        self._board.update(dt)
        self._wait -= dt
        with suppress(NoughtsError):  # The next turn asks again.
            self._thinker.poll()
        if self._wait > 0 or self._thinker.busy or not self._net:
            return
        if len(self.frames) > 1:
            self._play(self.frames[1:])
            return
        mark = other(self._mark)
        work = partial(exhibition, mark, self._host.rng.getrandbits(32))
        question = Question(work, SearchAgent(self._net, 0), START, slow=True)
        self._thinker.start(question, partial(self._begin, self._net.name, mark))

    def draw(self, canvas: Canvas) -> None:
        if not self.frames:
            canvas.text("Setting up a game…", self._box, theme.LEAD, theme.QUIET, "centre")
            return
        position, ratings = self.frames[0]
        title = f"{self._player} as {self._mark}, against Easy"
        canvas.text(title, self._box.band(0, 38), theme.CAPTION)
        self._board.draw(canvas)
        words = "It looks one move ahead, and takes the move that its net scores highest."
        if position.finished:
            outcomes = {self._mark: "The net won.", None: "A draw."}
            words = outcomes.get(position.winner, "Easy won.")
        canvas.paragraph(words, self._side.band(0, 220), theme.NOTE, align="centre", middle=True)
        heading = self._ratings.band(0, 26).moved(0, -38).inset(-12, 0)
        canvas.text("How it rates each board", heading, theme.LEAD, theme.QUIET, "centre")
        draw_ratings(canvas, self._ratings, dict(enumerate(ratings)))

    def _begin(self, player: str, mark: Mark, frames: list[Frame]) -> None:
        self.close()  # A game is long to watch and quick to play, so its process is not kept.
        self._player, self._mark = player, mark
        self._play(frames)

    def _play(self, frames: list[Frame]) -> None:
        self.frames = frames
        self._wait = _MOVE_SECONDS if len(frames) > 1 else _REST_SECONDS
        self._board.show(frames[0].position, self._host.animated)
