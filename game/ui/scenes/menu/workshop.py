"""The Workshop: a card for each screen that a teacher or a hobbyist uses."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.noughts.rules import Position
from game.play.games import GAMES
from game.ui.kit import Box, Canvas, Widget, draw_card, draw_mark, theme
from game.ui.scenes.game_switch import game_switch
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.thinking.scene import ThinkingScene
from game.ui.scenes.workshop.bots.scene import BotsScene
from game.ui.scenes.workshop.custom import CustomScene
from game.ui.scenes.workshop.shelf import ShelfScene
from game.ui.scenes.workshop.tournament.scene import TournamentScene
from game.ui.views.board import BoardView
from game.ui.views.faces import Pose, draw_face

_GAP = 20
_SWITCH = Box.around((640, 36), 360, 40)
_TOP_ROW, _BOTTOM_ROW = Box(90, 92, 1100, 664).grid(1, 2, gap=_GAP)
_WIDTH = _TOP_ROW.grid(3, gap=_GAP)[0].width
_BOXES = [
    *_TOP_ROW.grid(3, gap=_GAP),
    *Box.around(_BOTTOM_ROW.centre, 2 * _WIDTH + _GAP, _BOTTOM_ROW.height).grid(2, gap=_GAP),
]
_ART = 150


class _Card(NamedTuple):
    id: str
    name: str
    sentence: str
    draw_art: Callable[[Canvas, Box], None]
    scene: Callable[[Host], Scene]


def _draw_board(canvas: Canvas, box: Box) -> None:
    board = BoardView(box.inset(8), ground=theme.PANEL)
    board.show(Position("X.O.X...."), animate=False)
    board.tint(canvas, [8], theme.ACCENT, ring=True)
    board.draw(canvas)


def _draw_podium(canvas: Canvas, box: Box) -> None:
    places = (("medium", 0.36, theme.CROSS), ("bot", 0.56, theme.ACCENT), ("easy", 0.2, theme.GOOD))
    for (face, share, colour), column in zip(places, box.inset(-30, 4).grid(3, gap=8), strict=True):
        step = column.row(-share * column.height, share * column.height)
        canvas.panel(step, theme.blend(theme.PANEL, colour, 0.3), colour, radius=8)
        draw_face(canvas, face, Box.around((step.centre[0], step.y - 32), 70), Pose())


def _draw_net(canvas: Canvas, box: Box) -> None:
    layers = [
        [box.inset(0, 16).at(across, (row + 0.5) / count) for row in range(count)]
        for across, count in ((0, 3), (0.5, 4), (1, 2))
    ]
    for near, far in ((0, 1), (1, 2)):
        for start in layers[near]:
            for end in layers[far]:
                canvas.line([start, end], theme.FAINT, 2)
    for layer, colour in zip(layers, (theme.CROSS, theme.VIOLET, theme.ACCENT), strict=True):
        for centre in layer:
            canvas.dot(centre, 11, colour)


def _draw_marks(canvas: Canvas, box: Box) -> None:
    draw_mark(canvas, "X", Box.around(box.at(0.1, 0.5), 130))
    draw_mark(canvas, "O", Box.around(box.at(0.9, 0.5), 130))


_CARDS = (
    _Card(
        "thinking",
        "How they think",
        "See rules, search and neurons pick a 3×3 move, step by step.",
        _draw_board,
        lambda host: ThinkingScene(host, play_on=lambda start: host.push(CustomScene(host, start))),
    ),
    _Card(
        "tournament",
        "Tournament",
        "Mark a class's bots, or let bots and nets all play each other.",
        _draw_podium,
        TournamentScene,
    ),
    _Card(
        "bots",
        "Bots",
        "Write a player of your own in Python, and see how it loses.",
        lambda canvas, box: draw_face(canvas, "bot", box.inset(-8), Pose()),
        BotsScene,
    ),
    _Card(
        "shelf",
        "Your nets",
        "Play the neural nets that you have bred in the lab, or been sent.",
        _draw_net,
        ShelfScene,
    ),
    _Card(
        "custom",
        "Custom match",
        "Choose who plays X and who plays O, or watch two computers.",
        _draw_marks,
        lambda host: CustomScene(host, GAMES[host.preferences.game].start),
    ),
)


class WorkshopScene(Scene):
    first_focus = _CARDS[0].id

    def widgets(self) -> list[Widget]:
        cards = [
            Widget(card.id, box, partial(self._open, card), group="cards")
            for card, box in zip(_CARDS, _BOXES, strict=True)
        ]
        return [*cards, *game_switch(self.host, _SWITCH), self.back_button()]

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "WORKSHOP")
        for card, box in zip(_CARDS, _BOXES, strict=True):
            draw_card(canvas, box, self.controls.look(card.id), theme.ACCENT)
            inside = box.inset(22)
            card.draw_art(canvas, Box.around(inside.row(0, _ART).centre, _ART))
            canvas.text(card.name, inside.row(_ART + 12, 44), theme.HEADLINE, align="centre")
            canvas.paragraph(card.sentence, inside.row(-62, 62), theme.BODY, theme.QUIET, "centre")

    def _open(self, card: _Card) -> None:
        self.host.push(card.scene(self.host))
