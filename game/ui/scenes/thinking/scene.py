"""How they think: the board, who is thinking about it, and the tab that shows how."""

from typing import Any

import pygame

from game.lab.anatomy import Anatomy
from game.noughts.agents.neural import NetAgent
from game.noughts.agents.rulebook import Rulebook
from game.noughts.agents.search import Minimax, Perfect
from game.noughts.net.network import Net
from game.noughts.rules import Position
from game.noughts.thinking.neurons import NeuronWalk
from game.noughts.thinking.rules import RuleWalk
from game.noughts.thinking.walk import LESSON_BOARDS
from game.noughts.thinking.whole_tree import search_walk
from game.play.players import Player
from game.play.roster import ROSTER
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, arrows, choice_row, theme
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.thinking.neurons import NeuronsTab
from game.ui.scenes.thinking.rules import RulesTab
from game.ui.scenes.thinking.search import SearchTab
from game.ui.scenes.thinking.set_up import ChosenBoard, PlayOn, SetUpScene
from game.ui.scenes.thinking.tab import BAR, BODY, HEAD, PANEL, WalkTab
from game.ui.views.board import BoardView
from game.ui.views.faces import Pose, character, draw_face

_KINDS: dict[str, tuple[type, ...]] = {
    "rules": (Rulebook,),
    "search": (Minimax, Perfect),
    "neurons": (NetAgent,),
}
_TABS, _WHO = TOP_BAR.column(400, 432), TOP_BAR.column(-376, 320)
_ANOTHER, _SET_UP = BAR.column(-352, 352).grid(2, gap=8)
_FACE, SENTENCE = HEAD.column(0, HEAD.height), HEAD.inset(HEAD.height + 8, 0)
_BACK_KEYS, _NEXT_KEYS = (pygame.K_PAGEUP, pygame.K_LEFT), (pygame.K_PAGEDOWN, pygame.K_RIGHT)


def can_show(player: Player) -> bool:
    """Whether this player has a tab. People, bots, guessers and Ultimate's players have none."""
    return _tab_of(player) is not None


def show_thinking(
    host: Host, position: Position, player: Player, play_on: PlayOn | None = None
) -> None:
    """Open on a player that `can_show`, thinking about this position."""
    host.push(ThinkingScene(host, position, player, play_on))


def look_inside(
    host: Host, net: Net, anatomy: Anatomy | None = None, position: Position = LESSON_BOARDS[0]
) -> "ThinkingScene":
    """Open on a net's neurons, beside its creature if there is an anatomy."""
    host.push(scene := ThinkingScene(host, position, Player.of_net(net), anatomy=anatomy))
    return scene


def _tab_of(player: Player) -> str | None:
    return next((name for name, kinds in _KINDS.items() if isinstance(player.agent, kinds)), None)


class ThinkingScene(Scene):
    first_focus = "next step"
    takes = "a board, or a net"

    def __init__(
        self,
        host: Host,
        position: Position = LESSON_BOARDS[0],
        player: Player | None = None,
        play_on: PlayOn | None = None,
        anatomy: Anatomy | None = None,
    ) -> None:
        """`play_on` starts a match from a board. `anatomy` is that of `player`'s creature."""
        super().__init__(host)
        self.board, self._play_on = ChosenBoard(position), play_on
        everyone = [*map(Player.opponent, ROSTER)]
        nets = (shelved.net for shelved in host.saves.shelf.nets())
        everyone += (Player.of_net(net) for net in nets if isinstance(net, Net))
        player = player or Player.opponent("hard")
        same = (each for each in everyone if each.kind == player.kind and each.net is player.net)
        self.player = next(same, player)
        everyone += [] if self.player in everyone else [self.player]
        self._players = {
            name: [each for each in everyone if _tab_of(each) == name] for name in _KINDS
        }
        # Each tab remembers who was on it. The longest list of rules makes the best start.
        self._last = {name: players[0] for name, players in self._players.items()}
        self._last["rules"] = next(each for each in everyone if each.kind == "hard")
        self._anatomy = (self.player, anatomy)
        self._pruning = False
        self.tab: WalkTab[Any] | None = None
        self._choose(self.player)

    def widgets(self) -> list[Widget]:
        labels, many = {name: name.upper() for name in _KINDS}, len(self._rivals) > 1
        return [
            *(self.tab.widgets() if self.tab else []),
            Button("another", _ANOTHER, self._another, label="ANOTHER BOARD"),
            Button(
                "set up",
                _SET_UP,
                self._set_up,
                label="SET UP A BOARD",
                lit=not self.tab,
                tip="Click, type or paste a board of your own, and ask every opponent about it.",
            ),
            self.back_button(),
            *choice_row(
                "tab", _TABS, labels, self._name, lambda name: self._choose(self._last[name])
            ),
            *arrows("who", _WHO, self._next_player, many, many),
        ]

    def key(self, key: int) -> None:
        if not self.controls.by_keyboard:
            self.controls.move(None)  # Or a resting pointer's tip would cover the lesson.
        if self.tab and key in _BACK_KEYS:
            self.tab.back()
        elif self.tab and key in _NEXT_KEYS:
            self.tab.forward()
        elif self.tab and key == pygame.K_HOME:
            self.tab.restart()

    def paste(self, text: str) -> bool:
        if taken := self.board.paste(text):
            self._choose(self.player)
        return taken

    def resume(self) -> None:
        if self._shown != vars(self.board):
            self._choose(self.player)

    def update(self, dt: float) -> bool:
        # Among boards or neurons, the arrows are needed to move the focus.
        focused = self.controls.find(self.controls.focus)
        roaming = focused and focused.group and self.controls.by_keyboard
        self.own_keys = (_BACK_KEYS[0], _NEXT_KEYS[0]) if roaming else (*_BACK_KEYS, *_NEXT_KEYS)
        return bool(self.tab and self.tab.update(dt))

    def draw(self, canvas: Canvas) -> None:
        player, tab = self.player, self.tab
        draw_title(canvas, "HOW THEY THINK")
        name = _WHO.inset(_WHO.height + 6, 0)
        canvas.text(player.name, name, theme.HEADING, character(player.face).colour, "centre")
        canvas.panel(PANEL)
        mood = Pose("gloating" if tab and tab.finished else "calm")
        draw_face(canvas, player.face, _FACE, mood)
        sentence = tab.sentence if tab else self._why_not()
        canvas.paragraph(sentence, SENTENCE, theme.CAPTION, align="centre", middle=True)
        if tab:
            tab.draw(canvas)
        else:
            board = BoardView(Box.around(BODY.centre, 432), ground=theme.PANEL)
            board.show(self.board.position or self.board.cells, animate=False)
            board.draw(canvas)

    @property
    def _name(self) -> str:
        return _tab_of(self.player) or ""

    @property
    def _rivals(self) -> list[Player]:
        """Everyone on the open tab."""
        return self._players[self._name]

    def _why_not(self) -> str:
        if position := self.board.position:
            return f"{position.state}: this game is over, so there is no move to think about."
        return self.board.problem

    def _choose(self, player: Player) -> None:
        """Start from the first step, with this player on the present board."""
        self.player, self._shown = player, vars(self.board).copy()
        self._last[self._name] = player
        position, agent, parts = self.board.position, player.agent, (self.host, self.controls)
        if position is None or position.finished:
            self.tab = None
        elif isinstance(agent, Rulebook):
            self.tab = RulesTab(*parts, RuleWalk(agent, position, player.name))
        elif isinstance(agent, Minimax | Perfect):
            walk = search_walk(agent, position, player.name, self._pruning)
            self.tab = SearchTab(*parts, walk, self._switch_pruning)
        else:
            assert isinstance(agent, NetAgent)
            owner, anatomy = self._anatomy
            anatomy = anatomy if owner is player else None
            self.tab = NeuronsTab(*parts, NeuronWalk(agent, position), anatomy)

    def _switch_pruning(self) -> None:
        self._pruning = not self._pruning
        self._choose(self.player)

    def _next_player(self, direction: int) -> None:
        rivals = self._rivals
        self._choose(rivals[(rivals.index(self.player) + direction) % len(rivals)])

    def _another(self) -> None:
        position = self.board.position
        place = LESSON_BOARDS.index(position) + 1 if position in LESSON_BOARDS else 0
        self.board.read(LESSON_BOARDS[place % len(LESSON_BOARDS)].cells)
        self._choose(self.player)

    def _set_up(self) -> None:
        self.host.push(SetUpScene(self.host, self.board, self._play_on))
