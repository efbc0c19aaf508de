"""Your nets: the screen that lists the nets that were saved or imported."""

from functools import partial

from game.core.stepwise import Steps
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import PERFECT_SCORE, Grade, grade_in_steps
from game.noughts.net.network import Net
from game.play.nets import dump_net, net_agent, reach
from game.play.players import Player
from game.store.shelf import ShelvedNet
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Job, Scroller, Widget, choice_list, theme
from game.ui.scenes.dialog import Answer, Dialog, attempt, copy
from game.ui.scenes.match.launchers import play_net
from game.ui.scenes.naming import NamingScene
from game.ui.scenes.panels.net import NetPanel
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title, heading_of
from game.ui.scenes.workshop.custom import CustomScene

_LIST, _NET = Box(24, 72, 360, 700), Box(396, 72, 860, 700)
_ROWS = _LIST.inset(16).row(40, 396).grid(1, 9, gap=6)
_WHERE = _LIST.inset(16).row(444, 84)
_PLAY = _LIST.inset(16).row(-138, 42)
_ACTIONS = _LIST.inset(16).row(-88, 88).grid(2, 2, gap=8)
_EMPTY = (
    "You have no nets yet.\n\nA net is a computer player that evolved. Breed one in the lab and "
    "save it. If someone sends you a net, drop its file on this "
    "window, or copy it and click Paste."
)


class ShelfScene(Scene):
    first_focus = "play"

    def __init__(self, host: Host, chosen: int = 0) -> None:
        super().__init__(host)
        self.nets = host.saves.shelf.nets()
        self.chosen = chosen
        self._scroller = Scroller(len(_ROWS), lambda: len(self.nets))
        self._scroller.reveal(chosen)
        self.grade: Grade | None = None
        self.panel = NetPanel(host, _NET)
        self._choose(chosen)

    def widgets(self) -> list[Widget]:
        host = self.host
        paste = Button(
            "paste",
            TOP_BAR.column(-200, 148),
            host.paste,
            label="PASTE A NET",
            tip="Import the net on the clipboard. You can also drop a net file on the window.",
        )
        if not self.nets:
            return [paste, self.back_button()]
        shelved = self.nets[self.chosen]
        names = [each.net.name for each in self.nets]
        rows = choice_list("net", _ROWS, names, self._scroller.step, self.chosen, self._choose)
        rows += self._scroller.arrows("nets", heading_of(_LIST).column(-64, 64), upright=True)
        return [
            *rows,
            Button("play", _PLAY, partial(play_net, host, shelved.net), label="PLAY IT", lit=True),
            Button(
                "custom",
                _ACTIONS[0],
                lambda: host.push(CustomScene(host, opponent=Player.of_net(shelved.net))),
                label="CUSTOM MATCH",
            ),
            Button("rename", _ACTIONS[1], partial(self._ask_for_a_name, shelved), label="RENAME"),
            Button("copy", _ACTIONS[2], lambda: copy(host, dump_net(shelved.net)), label="COPY"),
            Button("remove", _ACTIONS[3], partial(self._ask_to_remove, shelved), label="REMOVE"),
            *self.panel.widgets(),
            paste,
            self.back_button(),
        ]

    def close(self) -> None:
        self.panel.clear()

    def scroll(self, rows: int) -> None:
        self._scroller.scroll(rows)

    def update(self, dt: float) -> bool:
        if not self.nets or (self._marking.done and self.is_unwatched):
            return False
        self._marking.advance()
        self.panel.update(dt)
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "YOUR NETS")
        if not self.nets:
            canvas.paragraph(
                _EMPTY,
                Box.around((640, 380), 520, 200),
                theme.LEAD,
                theme.QUIET,
                "centre",
                middle=True,
            )
            return
        shelved = self.nets[self.chosen]
        draw_panel(canvas, _LIST, "NEWEST FIRST")
        facts = f"{shelved.net.hidden:,} neurons"
        if self.grade:
            facts += f"   ·   right on {self.grade.score:,} of the {PERFECT_SCORE:,} test boards"
        elif not isinstance(shelved.net, Net):
            facts += f"   ·   {reach(net_agent(shelved.net))}"
        canvas.text(facts, Box(_NET.x, TOP_BAR.y, 580, TOP_BAR.height), theme.BODY)
        where = str(shelved.path) if shelved.saved else "Not saved: it stays until the game closes."
        canvas.paragraph(where, _WHERE, colour=theme.QUIET)
        self.panel.draw(canvas)

    def _choose(self, index: int) -> None:
        self.chosen, self.grade = index, None
        if self.nets:
            self.panel.show(self.nets[index].net)
        self._marking = Job(self._mark())

    def _mark(self) -> Steps[None]:
        yield from self.host.warm_up.rest()
        if isinstance(self.panel.net, Net):
            self.grade = yield from grade_in_steps(NetAgent(self.panel.net))

    def _ask_for_a_name(self, shelved: ShelvedNet) -> None:
        def rename(name: str) -> None:
            attempt(self.host, "Not renamed", partial(self._rename, shelved, name))

        self.host.push(NamingScene(self.host, "Rename this net", shelved.net.name, rename))

    def _rename(self, shelved: ShelvedNet, name: str) -> None:
        self.host.saves.shelf.rename(shelved, name)
        self.host.swap(
            ShelfScene(self.host, min(self.chosen, len(self.host.saves.shelf.nets()) - 1))
        )

    def _ask_to_remove(self, shelved: ShelvedNet) -> None:
        message = (
            f"{shelved.net.name} moves to the folder “removed” beside it, from which you can "
            "import it again."
        )
        remove = partial(attempt, self.host, "Not removed", partial(self._remove, shelved))
        self.host.push(
            Dialog(
                self.host,
                "Remove this net?",
                message,
                [Answer("keep", "KEEP IT"), Answer("remove", "REMOVE", remove)],
            )
        )

    def _remove(self, shelved: ShelvedNet) -> None:
        self.host.saves.shelf.remove(shelved)
        self.host.swap(ShelfScene(self.host))
