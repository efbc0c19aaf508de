"""What the cabinet shows when nobody is playing: two opponents at play."""

from contextlib import suppress

from game.core.errors import NoughtsError
from game.play.games import Game
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTERS
from game.ui.kit import TOP_BAR, Canvas, theme
from game.ui.scenes.match.playfields.playfield import Overlay
from game.ui.scenes.match.table import Table
from game.ui.scenes.scene import Host, Scene

_REST_SECONDS = 3
_SLOWNESS = 0.3  # Time enough for a passer-by to read the reasons.
_FALLIBLE = 3  # The lowest rungs. One of them always plays, so that there is something to see.
_TIRING = ("master",)  # An idle computer should not be kept flat out.


class AttractScene(Scene):
    leaves_on_any_press = True

    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host)
        self._game = game
        self._deal()

    def update(self, dt: float) -> bool:
        if not self.host.focused:
            self.back()
            return True
        table = self.table
        if table.match.position.finished or table.stuck:
            self._rested += dt
        if self._rested > _REST_SECONDS:
            table.close()
            self._deal()
            return True
        with suppress(NoughtsError):  # Nobody is there to be told; the next game may fare better.
            if choice := table.due_move(dt * _SLOWNESS):
                table.match.play(choice)
                table.follow()
                table.celebrate()
        return table.update(dt)

    def close(self) -> None:
        self.table.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.text(theme.TITLE.upper(), TOP_BAR, theme.FIGURE, align="centre")
        self.table.draw(canvas, Overlay())
        self.table.sparks.draw(canvas)
        row = self.table.playfield.layout.buttons
        canvas.text("CLICK OR PRESS ANY KEY TO PLAY", row, theme.HEADING, theme.ACCENT, "centre")

    def _deal(self) -> None:
        rng, game = self.host.rng, self._game
        kinds = [kind for kind in ROSTERS[game] if kind not in _TIRING]
        first = rng.choice(kinds[:_FALLIBLE])
        second = rng.choice([kind for kind in kinds if kind != first])
        players = (Player.opponent(first, game), Player.opponent(second, game))
        self.table = Table(self.host, Match(players, game.start, x_seat=rng.randrange(2)))
        self._rested = 0.0
