"""The panel in which an Ultimate net plays a weaker one, to show how far it has come."""

from functools import partial

from game.core.errors import NoughtsError
from game.core.lines import Mark, other
from game.play.roster import ULTIMATE_ROSTER
from game.ui.kit import Box, Canvas, theme
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.scene import Host
from game.ui.views.ultimate_board import UltimateBoardView
from game.ultimate.agents import SearchAgent
from game.ultimate.exhibition import exhibition
from game.ultimate.net import UltimateNet
from game.ultimate.rules import START, UltimatePosition
from game.ultimate.selfplay import TEST_GAMES
from game.workers.thinking import Question, Thinker

_MOVE_SECONDS, _REST_SECONDS = 0.45, 2.5


class ExhibitionPanel:
    def __init__(self, host: Host, box: Box) -> None:
        self._host, self._box = host, box
        self._board = UltimateBoardView(box.row(52, 560).column(0, 560))
        self._thinker = Thinker()
        self._net: UltimateNet | None = None
        self.first_champion: UltimateNet | None = None  # Its rival. A net with no run plays Rookie.
        self._player = ""  # The net in the game on show, which a newer one may have replaced.
        self._mark: Mark = "O"
        self.positions: list[UltimatePosition] = []  # From the one on show to the last.
        self._percentage = self._wait = 0.0
        self._problem = ""

    def show(self, net: UltimateNet, at_once: bool) -> None:
        """Unless `at_once`, the game on show is played out first."""
        self._net = net
        if at_once:
            self.close()
            self.positions, self._wait = [], 0

    def close(self) -> None:
        self._thinker.close()

    def update(self, dt: float) -> None:
        self._board.update(dt)
        self._wait -= dt
        try:
            self._thinker.poll()
        except NoughtsError as error:  # It asks again after a rest.
            self._problem, self._wait = as_sentence(error), _REST_SECONDS
        if self._wait > 0 or self._thinker.busy or not self._net:
            return
        if len(self.positions) > 1:
            self._play(self.positions[1:])
            return
        first, mark = self.first_champion, other(self._mark)
        rival = SearchAgent(first, 0) if first else ULTIMATE_ROSTER["rookie"].agent()
        assert isinstance(rival, SearchAgent)
        work = partial(exhibition, rival, mark, self._host.rng.getrandbits(32))
        question = Question(work, SearchAgent(self._net, 0), START, slow=True)
        self._thinker.start(question, partial(self._begin, self._net.name, mark))

    def draw(self, canvas: Canvas) -> None:
        if not self.positions:
            words = self._problem or "Setting up a game…"
            canvas.text(words, self._box, theme.LEAD, theme.QUIET, "centre")
            return
        position, rival = (
            self.positions[0],
            "the first champion" if self.first_champion else "Rookie",
        )
        title = f"{self._player} as {self._mark}, against {rival}"
        canvas.text(title, self._box.row(0, 38), theme.CAPTION)
        self._board.draw(canvas)
        words = "Each looks one move ahead, and takes the move that it likes best."
        if position.finished:
            winner = self._player if position.winner == self._mark else rival
            words = f"{position.winner} won: {winner}." if position.winner else "A draw."
        now, overall = self._box.column(-244, 244).row(52, 560).grid(1, 2)
        canvas.paragraph(words, now, theme.NOTE, align="centre", middle=True)
        figure = f"{self._percentage:.0f}%"
        canvas.text(
            figure, overall.row(0, 60), theme.LOGO, theme.MARK_COLOURS[self._mark], "centre"
        )
        gloss = f"of the points go to {self._player}, in {TEST_GAMES} games between the two"
        canvas.paragraph(gloss, overall.row(68, 180), theme.NOTE, theme.QUIET, "centre")

    def _begin(self, player: str, mark: Mark, shown: tuple[list[UltimatePosition], float]) -> None:
        self.close()  # A game is long to watch and quick to play, so its process is not kept.
        self._player, self._mark, self._percentage = player, mark, shown[1]
        self._problem = ""
        self._play(shown[0])

    def _play(self, positions: list[UltimatePosition]) -> None:
        self.positions = positions
        self._wait = _MOVE_SECONDS if len(positions) > 1 else _REST_SECONDS
        self._board.show(positions[0], self._host.animated)
