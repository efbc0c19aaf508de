"""Setting up the board: to step through it, to ask every opponent, or to play on from it."""

import re
from collections.abc import Callable
from functools import partial

from game.core.agent import Agent
from game.core.errors import ImpossibleBoardError, NoughtsError
from game.core.lines import FREE
from game.core.phrases import percent
from game.noughts.coach.reasons import Intention, intention
from game.noughts.rules import START, Position
from game.noughts.spelling import MAX_LENGTH, read_cells
from game.play.bots.agents import Bot, DiceError, ExactBot
from game.play.games import NOUGHTS
from game.play.players import Player
from game.play.roster import ROSTER
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Draft, Scroller, TextField, Widget, theme
from game.ui.scenes.consent import NOT_RUN, needs_consent, with_consent
from game.ui.scenes.dialog import as_sentence, copy
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.board import SQUARE_KEYS, BoardView
from game.ui.views.faces import Pose, character, draw_face
from game.workers.thinking import Question, Thinker

_BOARD = Box(48, 84, 372, 372)
_STATUS = Box(28, 460, 412, 84)
_FIELD = Box(48, 548, 372, 46)
_EDITS = Box(48, 604, 372, 42).grid(3, gap=10)
_ASK, _LEAVE = Box(48, 662, 372, 108).grid(1, 2, gap=12)
_ANSWERS = Box(456, 72, 800, 698)
_ROWS = _ANSWERS.grid(1, 8, gap=6)
_MORE = TOP_BAR.column(-144, 88)
_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_NEXT_MARK = {FREE: "X", "X": "O", "O": FREE}


def _answer(agent: Agent, position: Position, _should_stop: object) -> Intention:
    try:
        return intention(ExactBot(agent, alone=True) if isinstance(agent, Bot) else agent, position)
    except DiceError as error:
        return Intention({}, "no one answer", f"{error.finding}.")


PlayOn = Callable[[Position], object]


class ChosenBoard:
    """Nine squares as someone has set them, which need not be a possible position."""

    def __init__(self, position: Position) -> None:
        self.cells = position.cells
        self.position: Position | None = position
        self.problem = ""  # Why there is no position.

    def read(self, text: str) -> None:
        """Text that is not a board leaves the squares as they were."""
        self.position = None
        try:
            self.cells = read_cells(text)
            self.position = Position(self.cells)
        except ImpossibleBoardError as error:
            self.problem = f"Impossible: {str(error).partition(': ')[2]}."
        except NoughtsError as error:
            self.problem = as_sentence(error)

    def paste(self, text: str) -> bool:
        """Whether it took the text. It leaves a net, and raises NoughtsError for anything else."""
        if _JSON_OBJECT.match(text):
            return False
        self.read(read_cells(text))
        return True


class SetUpScene(Scene):
    first_focus = "square 4"
    takes = "a board, or a net"

    def __init__(self, host: Host, chosen: ChosenBoard, play_on: PlayOn | None) -> None:
        """It changes `chosen` in place."""
        super().__init__(host)
        self.chosen, self._play_on = chosen, play_on
        self.board = BoardView(_BOARD)
        self.asked = False
        self.players = [*host.saves.bots.players(NOUGHTS), *map(Player.opponent, ROSTER)]
        self.answers: dict[str, Intention] = {}  # By the player's kind.
        self._thinker = Thinker()
        self._scroller = Scroller(len(_ROWS), lambda: len(self.players))
        self._draft = Draft(limit=MAX_LENGTH + 1)  # So that too much is refused.
        self._set(chosen.cells)

    @property
    def position(self) -> Position | None:
        return self.chosen.position

    def widgets(self) -> list[Widget]:
        playable = self._playable
        *play, done = _LEAVE.grid(2 if self._play_on else 1, gap=10)
        return [
            *self.board.widgets(self._cycle),
            TextField(
                "board",
                _FIELD,
                draft=self._draft,
                placeholder="X...O...X",
                changed=lambda: self._read(self._draft.text),
                tip="Or type or paste a board in any usual way, such as X...O...X or a grid.",
            ),
            Button("clear", _EDITS[0], lambda: self._set(START.cells), label="CLEAR"),
            Button("copy", _EDITS[1], lambda: copy(self.host, self.board.cells), label="COPY"),
            Button("paste", _EDITS[2], self.host.paste, label="PASTE"),
            Button(
                "ask",
                _ASK,
                self._toggle_answers,
                label="HIDE THE ANSWERS" if self.asked else "ASK EVERY OPPONENT",
                enabled=playable or self.asked,
                style=theme.ACTION,
            ),
            *(
                Button("play on", box, self._play, label="PLAY FROM HERE", enabled=playable)
                for box in play
            ),
            Button("done", done, self.back, label="STEP THROUGH IT", lit=True, enabled=playable),
            *(self._row_widget(player, box) for player, box in self._rows()),
            *(self._scroller.arrows("answers", _MORE, upright=True) if self._rows() else []),
            self.back_button(),
        ]

    def scroll(self, rows: int) -> None:
        self._scroller.scroll(rows)

    def close(self) -> None:
        self._thinker.close()

    def key(self, key: int) -> None:
        if key in SQUARE_KEYS:
            self._cycle(SQUARE_KEYS[key])

    def paste(self, text: str) -> bool:
        if taken := self.chosen.paste(text):
            self._set(self.chosen.cells)
        return taken

    def update(self, dt: float) -> bool:
        answered = len(self.answers)
        try:
            while self._thinker.poll():
                pass
        except NoughtsError as error:
            self._take(self._unanswered[0], Intention({}, "no answer", as_sentence(error)))
        return self.board.update(dt) or len(self.answers) != answered

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "SET UP A BOARD")
        position, rows, pointed = self.position, self._rows(), self.controls.attention
        for player, _ in rows:
            if pointed and pointed.id == player.kind and (given := self.answers.get(player.kind)):
                for square, chance in given.chances.items():
                    self.board.tint(canvas, [square], character(player.face).colour, ring=True)
                    self.board.note(canvas, square, f"{percent(chance)}%", theme.TEXT)
        self.board.draw(canvas)
        if position is None:
            problem = self.chosen.problem
            canvas.paragraph(problem, _STATUS, theme.SMALL, theme.BAD, "centre", middle=True)
        else:
            canvas.text(position.state, _STATUS, theme.HEADLINE, align="centre")
        for player, box in rows:
            self._draw_answer(canvas, player, box)
        if rows:
            return
        canvas.panel(_ANSWERS)
        advice = (
            "Click a square to make it X, again for O, and again to clear it.\n\nThen ask every "
            "opponent what it would play and why, or go through its thinking step by step."
        )
        if self.asked:
            advice = (
                "The opponents will answer once the board is possible and the game is not over."
            )
        canvas.paragraph(
            advice, _ANSWERS.inset(150), theme.LEAD, theme.QUIET, "centre", middle=True
        )

    def _draw_answer(self, canvas: Canvas, player: Player, box: Box) -> None:
        colour, hover = character(player.face).colour, self.controls.look(player.kind).hover
        canvas.panel(box, edge=theme.blend(theme.EDGE, colour, hover), radius=10)
        draw_face(canvas, player.face, Box.around((box.x + 42, box.centre[1]), 70), Pose())
        words = Box(box.x + 84, box.y + 6, box.width - 96, 26)
        indent = max(116, canvas.text_width(player.name, theme.ACTION) + 12)
        canvas.text(player.name, words.column(0, indent - 4), theme.ACTION, colour)
        if needs_consent(self.host, player):
            canvas.paragraph(NOT_RUN, words.row(27, 42), colour=theme.QUIET)
        elif given := self.answers.get(player.kind):
            canvas.text(given.squares, words.column(indent, words.width - indent), theme.BODY)
            canvas.paragraph(given.why, words.row(27, 42), colour=theme.QUIET)

    def _row_widget(self, player: Player, box: Box) -> Widget:
        row = Widget(player.kind, box, group="answers")
        if needs_consent(self.host, player):
            row.action = partial(with_consent, self.host, [player], self._ask_next)
        elif (given := self.answers.get(player.kind)) and not given.chances:
            row.tip = given.why  # It may be too long for the row.
        return row

    def _rows(self) -> list[tuple[Player, Box]]:
        """The opponents in view, if there is a question for them."""
        if not (self.asked and self._playable):
            return []
        return list(self._scroller.placed(self.players, _ROWS))

    @property
    def _playable(self) -> bool:
        return self.position is not None and not self.position.finished

    @property
    def _unanswered(self) -> list[Player]:
        """Those who may be asked, the quick ones first."""
        players = (player for player in self.players if not needs_consent(self.host, player))
        waiting = (player for player in players if player.kind not in self.answers)
        return sorted(waiting, key=lambda player: player.slow)

    def _ask_next(self) -> None:
        self._thinker.cancel()
        if self.asked and self.position and self._playable and self._unanswered:
            # A bot's file may have been edited, or have come back and so need consent.
            place = self.players.index(self._unanswered[0])
            player = self.players[place] = self.players[place].reloaded()
            if needs_consent(self.host, player):
                self._ask_next()
                return
            agent = player.agent_within(self.host.preferences.move_seconds)
            question = Question(_answer, agent, self.position, player.slow)
            self._thinker.start(question, partial(self._take, player))

    def _take(self, player: Player, given: Intention) -> None:
        self.answers[player.kind] = given
        self._ask_next()

    def _cycle(self, square: int) -> None:
        cells = self.board.cells
        self._set(cells[:square] + _NEXT_MARK[cells[square]] + cells[square + 1 :])

    def _set(self, cells: str) -> None:
        self._draft.set(cells)
        self._read(cells)

    def _read(self, text: str) -> None:
        self.chosen.read(text)
        self.board.show(self.position or self.chosen.cells, self.host.animated)
        self.answers = {}
        self._ask_next()

    def _toggle_answers(self) -> None:
        self.asked, self.answers = not self.asked, {}
        self._ask_next()

    def _play(self) -> None:
        if self.position and self._play_on:
            self._play_on(self.position)
