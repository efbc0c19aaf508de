"""Setting up a match with anyone in either seat."""

import math
from dataclasses import replace
from functools import partial

from game.core.lines import MARKS
from game.core.state import State
from game.noughts.rules import Position
from game.play.games import NOUGHTS, game_of
from game.play.match import Match
from game.play.nets import game_of_net
from game.play.players import HUMAN, Player
from game.play.roster import ROSTERS
from game.ui.kit import Box, Button, Canvas, Draft, TextField, Widget, arrows, draw_mark, theme
from game.ui.scenes.match.scene import start_match
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.board import BoardView
from game.ui.views.faces import Pose, draw_face

_PANELS = (Box(48, 112, 500, 500), Box(732, 112, 500, 500))
_SWAP = Box.around((640, 218), 152, 48)
_BOARD = Box.around((640, 408), 150)
_START = Box.around((640, 688), 360, 58)


def _is_own(player: Player) -> bool:
    return bool(player.net or player.bot)


class CustomScene(Scene):
    first_focus = "start"

    def __init__(
        self, host: Host, start: State | None = None, opponent: Player | None = None
    ) -> None:
        super().__init__(host)
        game = game_of_net(opponent.net) if opponent and opponent.net else NOUGHTS
        self.start = start = start or game.start
        self.game = game_of(start)
        self.players = [Player.human(), opponent or Player.opponent("medium", self.game)]
        self.names = [Draft(), Draft()]  # Left empty, a seat goes by its usual name.
        self.x_seat = MARKS.index(start.turn)  # So that the person is to move.
        self._shelf: list[Player] = []
        self._on_offer = [0, 0]
        self._board = BoardView(_BOARD)
        if isinstance(start, Position):
            self._board.show(start, animate=False)

    def resume(self) -> None:
        nets = (shelved.net for shelved in self.host.saves.shelf.nets())
        self._shelf = self.host.saves.bots.players(self.game)
        self._shelf += [Player.of_net(net) for net in nets if game_of_net(net) is self.game]

    def widgets(self) -> list[Widget]:
        return [
            *self._seat_widgets(0),
            Button("swap", _SWAP, self._swap, label="SWAP X AND O"),
            *self._seat_widgets(1),
            Button("start", _START, self._begin, label="START", lit=True, style=theme.HEADING),
            self.back_button(),
        ]

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, f"CUSTOM MATCH · {self.game.name.upper()}")
        for seat, panel in enumerate(_PANELS):
            mark, player = MARKS[seat != self.x_seat], self.players[seat]
            canvas.panel(panel)
            portrait = Box(panel.x + 14, panel.y + 14, 140, 140)
            if player.is_human:
                draw_mark(canvas, mark, portrait)
            else:
                draw_face(canvas, player.face, portrait, Pose())
            words = Box(panel.x + 166, panel.y + 20, 310, 32)
            first = " and moves first" if mark == self.start.turn else ""
            canvas.text(f"Plays {mark}{first}", words, theme.HEADING, theme.MARK_COLOURS[mark])
            about = "A person at this computer." if player.is_human else player.motto
            canvas.text(about, words.moved(0, 94), colour=theme.QUIET)
            shelf = (
                "Your bots and nets" if self._shelf else "Your own bots and nets can sit here too."
            )
            canvas.text(shelf, panel.inset(20).row(-80, 24), colour=theme.QUIET)
        if self.start != self.game.start:
            canvas.text(
                "Starting from",
                _BOARD.row(0, 24).moved(0, -32),
                colour=theme.QUIET,
                align="centre",
            )
            self._board.draw(canvas)

    def _seat_widgets(self, seat: int) -> list[Widget]:
        panel, player = _PANELS[seat], self.players[seat]
        name_box = Box(panel.x + 166, panel.y + 62, 314, 46)
        widgets: list[Widget] = [
            TextField(
                f"name {seat}",
                name_box,
                draft=self.names[seat],
                placeholder=self._usual_name(seat),
                tip="" if self.controls.typing_in else "Click to type a name.",
            )
        ]
        names = {HUMAN: "Human"} | {each.id: each.name for each in ROSTERS[self.game].values()}
        cells = panel.inset(20).row(152, 204).grid(3, math.ceil(len(names) / 3), gap=10)
        for (kind, name), box in zip(names.items(), cells, strict=False):
            action = partial(self._seat_kind, seat, kind)
            widgets.append(
                Button(
                    f"{kind} {seat}",
                    box,
                    action,
                    label=name.upper(),
                    lit=player.kind == kind,
                    group=f"seat {seat}",
                    style=theme.ACTION,
                )
            )
        if self._shelf:
            row, net = panel.inset(20).row(-48, 48), self._offered(seat)
            back, forth = arrows(
                f"shelf {seat}", row, partial(self._browse, seat), *[len(self._shelf) > 1] * 2
            )
            take = Button(
                f"shelf {seat}",
                row.inset(56, 0),
                partial(self._browse, seat, 0),
                label=net.name,
                lit=_is_own(player),
                style=theme.SMALL,
            )
            widgets += [back, take, forth]
        return widgets

    def _usual_name(self, seat: int) -> str:
        player, rival = self.players[seat], self.players[1 - seat]
        if player.name != rival.name:
            return player.name
        return f"{'Player' if player.is_human else player.name[:22]} {seat + 1}"

    def _offered(self, seat: int) -> Player:
        if _is_own(self.players[seat]):
            return self.players[seat]
        return self._shelf[self._on_offer[seat] % len(self._shelf)]

    def _seat_kind(self, seat: int, kind: str) -> None:
        self.players[seat] = Player.human() if kind == HUMAN else Player.opponent(kind, self.game)

    def _browse(self, seat: int, step: int) -> None:
        if step or not _is_own(self.players[seat]):
            self._on_offer[seat] += step
            self.players[seat] = self._shelf[self._on_offer[seat] % len(self._shelf)]

    def _swap(self) -> None:
        self.x_seat = 1 - self.x_seat

    def _begin(self) -> None:
        first, second = (
            replace(player, name=self.names[seat].text.strip() or self._usual_name(seat))
            for seat, player in enumerate(self.players)
        )
        start_match(self.host, Match((first, second), self.start, self.x_seat))
