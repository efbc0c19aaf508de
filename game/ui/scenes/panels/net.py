"""One net at work, one way at a time: thinking about a position, or playing."""

from game.lab.anatomy import Anatomy
from game.noughts.net.network import Net
from game.play.nets import AnyNet
from game.ui.kit import Box, Canvas, Widget, choice_row, theme
from game.ui.scenes.panels.demos import DemosPanel
from game.ui.scenes.panels.exhibition import ExhibitionPanel
from game.ui.scenes.panels.thinking import ThinkingPanel
from game.ui.scenes.scene import Host

_TABS = {"thinks": "HOW IT THINKS", "plays": "HOW IT PLAYS"}


class NetPanel:
    def __init__(self, host: Host, box: Box) -> None:
        self._box, inside = box, box.inset(16, 14)
        self._tabs = inside.row(0, 38).column(0, 328)
        self.thinking = ThinkingPanel(host, inside)
        self.demos = DemosPanel(host, inside)
        self.exhibition = ExhibitionPanel(host, inside)
        self.net: AnyNet | None = None
        self._tab = "thinks"

    def show(self, net: AnyNet, at_once: bool = True, anatomy: Anatomy | None = None) -> None:
        self.net = net
        if isinstance(net, Net):
            self.thinking.show(net, anatomy)
            self.demos.show(net, at_once)
            self.exhibition.close()
        else:
            self.exhibition.show(net, at_once)

    def clear(self) -> None:
        self.net = None
        self.exhibition.close()

    def widgets(self) -> list[Widget]:
        if not self.net or isinstance(self._panel, ExhibitionPanel):
            return []
        return [
            *choice_row("tab", self._tabs, _TABS, self._tab, self._open),
            *self._panel.widgets(),
        ]

    def update(self, dt: float) -> None:
        if self.net:
            self._panel.update(dt)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self._box)
        if self.net:
            self._panel.draw(canvas)
        else:
            canvas.text("Getting the nets ready…", self._box, theme.LEAD, theme.QUIET, "centre")

    @property
    def _panel(self) -> ThinkingPanel | DemosPanel | ExhibitionPanel:
        if not isinstance(self.net, Net):
            return self.exhibition
        return self.thinking if self._tab == "thinks" else self.demos

    def _open(self, tab: str) -> None:
        self._tab = tab
