"""The panel in which a net tries each free square and scores it."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from game.core.agent import chances
from game.core.errors import ImpossibleBoardError
from game.core.lines import FREE, SQUARE_NAMES, other
from game.core.phrases import format_score
from game.core.stepwise import Steps
from game.noughts.agents.neural import NetAgent
from game.noughts.agents.search import perfect_moves
from game.noughts.coach.mistakes import why_wrong
from game.noughts.exam import is_right, questions
from game.noughts.net.network import Net, Thought
from game.noughts.rules import START, Position
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Controls
from game.ui.kit.geometry import Box
from game.ui.kit.jobs import Job
from game.ui.kit.marks import draw_symbol
from game.ui.kit.widgets import Button, Widget, arrows
from game.ui.scenes.scene import Host
from game.ui.views.board import BoardView
from game.ui.views.close_up import draw_close_up
from game.ui.views.net_view import ARRIVES, NetView, view_of

_TOUR = tuple(
    map(Position, ("X...O...X", "XX.O.....", ".X..O.OXX", "X........", "X....O.X.", "O...X...X"))
)
_BOARD = 192
_SQUARE_SECONDS = 0.7
_REST_SECONDS = 5
_LEGEND_TIP = (
    "A weight says how much a neuron cares about one input. Solid yellow adds, hollow blue "
    "subtracts. On a tile, a square's upper half is for the net's mark and its lower half for "
    "its opponent's. Point at a neuron to enlarge it."
)


class ThinkingPanel:
    def __init__(self, host: Host, controls: Controls, box: Box) -> None:
        self._host, self._controls, self._box = host, controls, box
        body = box.band(56, box.height - 176)
        self._left, self._right = body.strip(0, _BOARD), body.strip(-_BOARD, _BOARD)
        self._net_box = body.inset(_BOARD + 6, 0)
        self._sentence, self._foot = box.band(-112, 64), box.band(-38, 38)
        self._question = BoardView(Box.around(self._left.centre, _BOARD), "ask", theme.PANEL)
        self._answer = BoardView(self._right.band(50, _BOARD), ground=theme.PANEL)
        self.agent: NetAgent | None = None
        self._view: NetView | None = None
        self._search: Job | None = None
        self._touring = True
        self._tour_stop = 0
        self._age = 0.0
        self._ask(_TOUR[0])

    def show(self, net: Net) -> None:
        self.agent, self._view = NetAgent(net), view_of(net, self._net_box)

    def widgets(self) -> list[Widget]:
        if not self._view:
            return []
        buttons = self._foot.strip(0, 180).grid(2, gap=6)
        mistakes = arrows("mistake", self._foot.strip(-210, 210), self._find_mistake, True, True)
        for arrow in mistakes:
            arrow.tip = "Step through the exam positions that this net gets wrong."
        return [
            *self._question.widgets(self._edit),
            *(
                Widget(f"neuron {i}", neuron.box, group="neurons", index=i)
                for i, neuron in enumerate(self._view.neurons)
            ),
            Button(
                "clear",
                buttons[0],
                partial(self._pin, START),
                label="CLEAR",
                tip="Empty the board, then click squares to ask about your own position.",
            ),
            Button(
                "tour",
                buttons[1],
                self._tour,
                label="TOUR",
                lit=self._touring,
                tip="Go through some famous tricky positions.",
            ),
            Widget("weights", self._legend(), tip=_LEGEND_TIP),
            Widget(
                "teacher",
                self._verdicts(),
                tip=(
                    "The net is right only if every move with its top score is one that the "
                    "Perfect opponent might play."
                ),
            ),
            *mistakes,
        ]

    def update(self, dt: float) -> None:
        self._question.update(dt)
        self._age += dt
        if self._search and not self._search.done:
            self._search.advance()
        if self._age > len(self.position.moves) * _SQUARE_SECONDS + _REST_SECONDS:
            self._tour_stop += self._touring
            if self._touring:
                self._ask(_TOUR[self._tour_stop % len(_TOUR)])
            self._age = 0

    def draw(self, canvas: Canvas) -> None:
        if not self.agent or not self._view:
            return
        heading = self._box.band(0, 38).strip(-480, 480)
        canvas.text(self._view.caption, heading, colour=theme.QUIET, align="right")
        position, moves = self.position, self.position.moves
        tried, progress = divmod(self._age / _SQUARE_SECONDS, 1)
        scored = moves[: int(tried) + (progress >= ARRIVES)]
        trying = moves[int(tried)] if tried < len(moves) else None
        if not self._host.animated:
            progress = 1
        thought: Thought | None = None
        if trying is not None:
            thought = self.agent.net.think(position.play(trying))
            self._question.tint(canvas, [trying], theme.ACCENT, ring=True)
            self._question.ghost(canvas, trying, position.turn, 0.55)
        self._question.draw(canvas)
        board = self._question.box
        ink = theme.TEXT if position.finished else theme.MARK_COLOURS[position.turn]
        canvas.text(position.state, board.band(0, 24).moved(0, -32), theme.BODY, ink, "centre")
        caption = "click to ask your own" if trying is None else f"trying {SQUARE_NAMES[trying]}"
        canvas.text(caption, board.band(-22, 22).moved(0, 32), colour=theme.QUIET, align="centre")
        self._view.draw(canvas, thought, progress)
        # Someone's own question is answered at once; the signals then show how.
        answer = (self.agent, scored if self._touring else moves, trying)
        canvas.still((position, answer), self._right, partial(self._draw_scores, canvas, *answer))
        sentence = self._explanation(self.agent, done=len(answer[1]) == len(moves))
        canvas.paragraph(sentence, self._sentence, theme.CAPTION, align="centre", middle=True)
        self._draw_foot(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        widget = self._controls.attention
        if widget and widget.group == "neurons" and self.agent and self._view:
            index = widget.index
            if index < len(self._view.neurons):
                box = Box(widget.box.right + 14, self._box.y + 150, 500, 264)
                box = box._replace(x=widget.box.x - 514) if box.right > 1270 else box
                draw_close_up(canvas, box, self.agent.net, self._view.neurons[index])

    def _explanation(self, agent: NetAgent, done: bool) -> str:
        if self.position.finished:
            return "This game is over, so there is no move to think about."
        if not done or not self._host.warm_up.done:
            return "It tries each free square, and its neurons add up a score for that move."
        wrong = why_wrong(self.position, chances(agent, self.position))
        return f"Wrong. {wrong}" if wrong else "Right: it plays as a perfect player would."

    def _draw_scores(
        self, canvas: Canvas, agent: NetAgent, scored: Collection[int], trying: int | None
    ) -> None:
        position, scores = self.position, agent.scores(self.position)
        top = max((scores[square] for square in scored), default=0)
        self._answer.tint(canvas, [s for s in scored if scores[s] == top], theme.ACCENT)
        if trying is not None and trying in scored:
            self._answer.tint(canvas, [trying], theme.QUIET, ring=True)
        self._answer.draw(canvas)
        for square in scored:
            self._answer.note(
                canvas,
                square,
                format_score(scores[square]),
                theme.ACCENT if scores[square] == top else theme.QUIET,
            )
        canvas.text(
            "score of each move", self._right.band(18, 22), colour=theme.QUIET, align="centre"
        )
        if position.finished:
            return
        own, teacher = self._verdicts().strip(0, 84), self._verdicts().strip(-84, 84)
        _draw_choice(canvas, teacher, "Perfect", position, perfect_moves(position), theme.GOOD)
        done = len(scored) == len(scores)
        _draw_choice(
            canvas, own, "net", position, chances(agent, position) if done else (), theme.ACCENT
        )
        if done:
            symbol, colour = (
                ("tick", theme.GOOD) if is_right(agent, position) else ("alert", theme.BAD)
            )
            draw_symbol(canvas, symbol, Box.around(self._verdicts().at(0.5, 0.35), 24), colour)

    def _draw_foot(self, canvas: Canvas) -> None:
        entries = (
            ("+ adds", theme.POSITIVE),
            ("− subtracts", theme.NEGATIVE),
            ("• fires", theme.TEXT),
        )
        for (text, colour), box in zip(entries, self._legend().grid(3), strict=True):
            canvas.text(text, box, colour=colour, align="centre")
        label = "looking…" if self._search and not self._search.done else "its mistakes"
        canvas.text(label, self._foot.strip(-168, 126), theme.BODY, align="centre")

    def _legend(self) -> Box:
        return Box.around(self._foot.centre, 300, 30)

    def _verdicts(self) -> Box:
        return self._right.band(286, 108)

    def _ask(self, position: Position) -> None:
        self.position, self._age = position, 0.0
        self._question.show(position, self._host.animated)
        self._answer.show(position, animate=False)

    def _pin(self, position: Position) -> None:
        self._touring = False
        self._ask(position)

    def _tour(self) -> None:
        self._touring, self._age = not self._touring, 0
        if self._touring:
            self._ask(_TOUR[self._tour_stop % len(_TOUR)])

    def _edit(self, square: int) -> None:
        """A free square takes the next mark. A mark goes, with an opposing one if need be."""
        cells = self.position.cells
        if square in self.position.moves:
            self._pin(self.position.play(square))
        elif cells[square] != FREE:
            without = cells[:square] + FREE + cells[square + 1 :]
            rival = other("X" if cells[square] == "X" else "O")
            for candidate in (without, without.replace(rival, FREE, 1), START.cells):
                with suppress(ImpossibleBoardError):
                    self._pin(Position(candidate))
                    return

    def _find_mistake(self, direction: int) -> None:
        def search(agent: NetAgent) -> Steps[None]:
            yield from self._host.warm_up.rest()
            exam = questions()
            here = (
                exam.index(self.position)
                if not self._touring and self.position in exam
                else min(0, -direction)
            )
            for offset in range(1, len(exam) + 1):
                position = exam[(here + offset * direction) % len(exam)]
                if not is_right(agent, position):
                    self._pin(position)
                    return
                yield
            self._host.toast("This net makes no mistakes.")

        assert self.agent
        self._search = Job(search(self.agent))


def _draw_choice(
    canvas: Canvas,
    box: Box,
    who: str,
    position: Position,
    squares: Collection[int],
    colour: theme.Colour,
) -> None:
    for square, cell in enumerate(Box(box.x + 3, box.y, 78, 78).grid(3, 3, gap=2)):
        mark = position.cells[square]
        canvas.panel(cell, theme.GROUND if mark == FREE else theme.EDGE, None, radius=3)
        if square in squares:
            canvas.dot(cell.centre, 8, colour)
    canvas.text(who, box.band(-22, 22), colour=colour, align="centre")
