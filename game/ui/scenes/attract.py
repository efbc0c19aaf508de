"""What the cabinet shows when nobody is playing: two opponents at play."""

from game.play.match import Match, Player
from game.play.roster import ROSTER
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.scenes.scene import Host, Scene
from game.ui.scenes.table import Table

_REST_SECONDS = 3
_SLOWNESS = 0.3  # Time enough for a passer-by to read the reasons.
_INVITATION = Box(240, 690, 800, 40)


class AttractScene(Scene):
    leaves_on_any_press = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._deal()

    def update(self, dt: float) -> bool:
        table = self.table
        if table.match.position.finished:
            self._rested += dt
        if self._rested > _REST_SECONDS:
            self._deal()
            return True
        if table.agent_is_ready(dt * _SLOWNESS):
            table.match.play_agent(self.host.rng)
            table.follow()
        return table.update(dt)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(theme.TITLE.upper(), TOP_BAR.moved(0, 10), theme.FIGURE, align="centre")
        self.table.draw(canvas)
        self.table.draw_sparks(canvas)
        canvas.text(
            "CLICK OR PRESS ANY KEY TO PLAY", _INVITATION, theme.HEADING, theme.ACCENT, "centre"
        )

    def _deal(self) -> None:
        # One of the two is fallible, so that there is something to see.
        first = self.host.rng.choice(["easy", "sabotaged", "medium"])
        second = self.host.rng.choice([kind for kind in ROSTER if kind != first])
        players = (Player.opponent(first), Player.opponent(second))
        self.table = Table(self.host, Match(players, x_seat=self.host.rng.randrange(2)))
        self._rested = 0.0
