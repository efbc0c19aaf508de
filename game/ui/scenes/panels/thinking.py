"""The panel in which a net scores each free square, and is marked right or wrong."""

from functools import partial

from game.core.lines import SQUARE_NAMES
from game.core.phrases import name_squares
from game.core.stepwise import Steps
from game.lab.anatomy import Anatomy
from game.noughts.agents.neural import NetAgent
from game.noughts.agents.search import perfect_moves
from game.noughts.coach.verdicts import why_wrong
from game.noughts.exam import is_right, questions
from game.noughts.net.network import Net
from game.noughts.rules import Position
from game.noughts.thinking.neurons import NeuronStep, NeuronWalk
from game.noughts.thinking.walk import LESSON_BOARDS
from game.ui.kit import Box, Button, Canvas, Job, Widget, arrows, theme
from game.ui.scenes.scene import Host
from game.ui.scenes.thinking.scene import look_inside
from game.ui.views.net import NetView

_BOARD = 246
_SQUARE_SECONDS, _REST_SECONDS = 1.0, 5


class ThinkingPanel:
    def __init__(self, host: Host, box: Box) -> None:
        self._host, self._head = host, box.row(0, 38)
        self._body = box.row(44, box.height - 156)
        self._board = Box.around(self._body.column(-_BOARD, _BOARD).centre, _BOARD)
        self._sentence, self._foot = box.row(-108, 64), box.row(-38, 38)
        self.position = LESSON_BOARDS[0]  # It goes round these, until it is asked for a mistake.
        self._at_mistake = False
        self._shown: tuple[NeuronWalk, NetView, Anatomy | None] | None = None
        self._search: Job | None = None
        self._age = 0.0

    def show(self, net: Net, anatomy: Anatomy | None = None) -> None:
        neurons = self._body.column(0, self._body.width - _BOARD - 16)
        view = NetView(net, neurons, self._board, anatomy)
        self._shown = NeuronWalk(NetAgent(net), self.position), view, anatomy

    def widgets(self) -> list[Widget]:
        if not self._shown:
            return []
        walk, _, anatomy = self._shown
        mistakes = arrows("mistake", self._foot.column(-210, 210), self._find_mistake, True, True)
        for arrow in mistakes:
            arrow.tip = "Go through the boards on which this net picks a wrong move."
        inside = Button(
            "look inside",
            self._head.column(-170, 170),
            partial(look_inside, self._host, walk.net, anatomy, self.position),
            label="LOOK INSIDE",
            tip="Follow its sums step by step, on this board or on one of your own.",
        )
        return [inside, *mistakes]

    def update(self, dt: float) -> None:
        self._age += dt
        if self._search and not self._search.done:
            self._search.advance()
        is_due = self._age > len(self.position.moves) * _SQUARE_SECONDS + _REST_SECONDS
        if is_due and not self._at_mistake:
            self._ask(LESSON_BOARDS[(LESSON_BOARDS.index(self.position) + 1) % len(LESSON_BOARDS)])

    def draw(self, canvas: Canvas) -> None:
        if not self._shown:
            return
        walk, view, _ = self._shown
        step, position = self._step(walk), self.position
        picture = partial(view.draw, canvas, walk, step)
        canvas.still((walk, step), self._body, picture)
        above, below = self._board.row(0, 30).moved(0, -38), self._board.moved(0, _BOARD + 12)
        colour = theme.MARK_COLOURS[position.turn]
        canvas.text(position.state, above, theme.HEADING, colour, "centre")
        sentence = (
            f"It tries {SQUARE_NAMES[step.square]}. Each dot is a neuron, or brain cell, and the "
            "lit ones vote. The top score is played."
        )
        if step.stage == "choose" and self._host.warm_up.done:
            wrong = why_wrong(position, walk.moves)
            sentence = f"Not the best move. {wrong}" if wrong else "Right: that is the best move."
            best = f"Perfect plays {name_squares(perfect_moves(position), 'or')}."
            canvas.paragraph(best, below.row(0, 72), theme.BODY, theme.GOOD, "centre")
        canvas.paragraph(sentence, self._sentence, theme.CAPTION, align="centre", middle=True)
        label = "looking…" if self._search and not self._search.done else "its mistakes"
        canvas.text(label, self._foot.column(-168, 126), theme.BODY, align="centre")

    def _step(self, walk: NeuronWalk) -> NeuronStep:
        """The score of one square after another, and then the choice. A mistake is told at once."""
        moves, voters = self.position.moves, walk.last - 1
        tried = int(self._age / _SQUARE_SECONDS)
        if self._at_mistake or tried >= len(moves):
            return NeuronStep("choose", walk.moves[0], max(1, voters), 0, voters, frozenset(moves))
        scored = frozenset(moves[: tried + 1])
        return NeuronStep("score", moves[tried], max(1, voters), 0, voters, scored)

    def _ask(self, position: Position) -> None:
        self.position, self._age = position, 0.0
        if self._shown:
            walk, _, anatomy = self._shown
            self.show(walk.net, anatomy)

    def _find_mistake(self, direction: int) -> None:
        def search(agent: NetAgent) -> Steps[None]:
            yield from self._host.warm_up.rest()
            exam = questions()
            here = exam.index(self.position) if self._at_mistake else min(0, -direction)
            for offset in range(1, len(exam) + 1):
                position = exam[(here + offset * direction) % len(exam)]
                if not is_right(agent, position):
                    self._at_mistake = True
                    self._ask(position)
                    return
                yield
            self._host.toast("This net makes no mistakes.")

        assert self._shown
        self._search = Job(search(NetAgent(self._shown[0].net)))
