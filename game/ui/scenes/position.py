"""Setting up a position, to play on from it or to ask every opponent about it."""

from game.core.agent import chances
from game.core.errors import ImpossibleBoardError, NoughtsError
from game.core.lines import FREE, SQUARE_NAMES
from game.core.phrases import name_squares, percent
from game.noughts.coach.reasons import explain
from game.noughts.rules import START, Position
from game.noughts.spelling import read_cells
from game.play.roster import ROSTER, get_agent
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Button, Draft, TextField, Widget
from game.ui.scenes.custom import CustomScene
from game.ui.scenes.dialog import as_sentence, copy
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.board import SQUARE_KEYS, BoardView
from game.ui.views.faces import Pose, character, draw_face

_BOARD = Box(48, 84, 372, 372)
_STATUS = Box(36, 468, 396, 72)
_FIELD = Box(48, 548, 372, 46)
_EDITS = Box(48, 604, 372, 42).grid(3, gap=10)
_ASK, _PLAY = Box(48, 662, 372, 108).grid(1, 2, gap=12)
_ANSWERS = Box(456, 72, 800, 698)
_ROWS = dict(zip(ROSTER, _ANSWERS.grid(1, 8, gap=6), strict=True))
_NEXT_MARK = {FREE: "X", "X": "O", "O": FREE}


class PositionScene(Scene):
    first_focus = "square 4"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.board = BoardView(_BOARD)
        self.position: Position | None = START
        self.problem = ""
        self.asked = False
        self._draft = Draft(START.cells, limit=17)

    def widgets(self) -> list[Widget]:
        playable = bool(self.position and not self.position.finished)
        return [
            *self.board.widgets(self._cycle),
            TextField(
                "board",
                _FIELD,
                draft=self._draft,
                placeholder="X...O...X",
                changed=lambda: self._read(self._draft.text),
                tip="Or type nine characters, row by row: X, O, and . for a free square.",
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
            Button(
                "play on",
                _PLAY,
                self._play,
                label="PLAY FROM HERE",
                lit=True,
                enabled=playable,
                style=theme.ACTION,
            ),
            *(
                Widget(kind, box, group="answers", index=index)
                for index, (kind, box) in enumerate(_ROWS.items())
                if self.asked and playable
            ),
            self.back_button(),
        ]

    def key(self, key: int) -> None:
        if key in SQUARE_KEYS:
            self._cycle(SQUARE_KEYS[key])

    def paste(self, text: str) -> bool:
        if text.lstrip().startswith("{"):
            return False
        self._set(read_cells(text))
        return True

    def update(self, dt: float) -> bool:
        return self.board.update(dt)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "SET UP A POSITION")
        position, pointed = self.position, self.controls.pointed_in("answers")
        if position and pointed is not None:
            kind = list(ROSTER)[pointed]
            for square, chance in chances(get_agent(kind), position).items():
                self.board.tint(canvas, [square], character(kind).colour, ring=True)
                self.board.note(canvas, square, f"{percent(chance)}%", theme.TEXT)
        self.board.draw(canvas)
        if position is None:
            canvas.paragraph(self.problem, _STATUS, theme.BODY, theme.BAD, "centre", middle=True)
        else:
            canvas.text(position.state, _STATUS, theme.HEADLINE, align="centre")
        if position and self.asked and not position.finished:
            for kind, box in _ROWS.items():
                self._draw_answer(canvas, kind, box, position)
            return
        canvas.panel(_ANSWERS)
        advice = (
            "Click a square to make it X, again for O, and again to clear it.\n\nThen ask every "
            "opponent what it would play and why, or play on with anyone in either seat."
        )
        if self.asked:
            advice = (
                "The opponents will answer once the board is possible and the game is not over."
            )
        canvas.paragraph(
            advice, _ANSWERS.inset(150), theme.LEAD, theme.QUIET, "centre", middle=True
        )

    def _draw_answer(self, canvas: Canvas, kind: str, box: Box, position: Position) -> None:
        agent, colour = get_agent(kind), character(kind).colour
        canvas.panel(
            box, edge=theme.blend(theme.EDGE, colour, self.controls.look(kind).hover), radius=10
        )
        draw_face(canvas, kind, Box.around((box.x + 42, box.centre[1]), 70), Pose())
        likeliest = max(
            agent.choices(position),
            key=lambda choice: (choice.reason.slipped is not True, choice.chance),
        )
        odds = chances(agent, position)
        squares = [square for square, chance in odds.items() if chance == max(odds.values())]
        answer = name_squares(squares, "or")
        if len(squares) == len(position.moves) > 1:
            answer = "any free square"
        elif len(squares) > 5:
            answer = f"anything but {name_squares(sorted({*position.moves} - {*squares}), 'or')}"
        if len(squares) < len(odds):
            answer = f"mostly {answer}"
        why = explain(position, likeliest).sentence
        if len(odds) > 1 and kind != "easy":
            why = f"After playing {SQUARE_NAMES[likeliest.square]}: “{why}”"
        words = Box(box.x + 84, box.y + 6, box.width - 96, 26)
        canvas.text(ROSTER[kind].name, words.strip(0, 112), theme.ACTION, colour)
        canvas.text(answer, words.strip(116, words.width - 116), theme.BODY)
        canvas.paragraph(why, words.band(27, 42), colour=theme.QUIET)

    def _cycle(self, square: int) -> None:
        cells = self.board.cells
        self._set(cells[:square] + _NEXT_MARK[cells[square]] + cells[square + 1 :])

    def _set(self, cells: str) -> None:
        self._draft.set(cells)
        self._read(cells)

    def _read(self, text: str) -> None:
        cells, self.position = self.board.cells, None
        try:
            cells = read_cells(text)
            self.position = Position(cells)
        except ImpossibleBoardError as error:
            self.problem = f"Impossible: {str(error).partition(': ')[2]}."
        except NoughtsError as error:
            self.problem = as_sentence(error)
        self.board.show(self.position or cells, self.host.animated)

    def _toggle_answers(self) -> None:
        self.asked = not self.asked

    def _play(self) -> None:
        if self.position:
            self.host.push(CustomScene(self.host, self.position))
