"""Four boards on which a net plays all the time, with its exact odds on each."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from game.core.agent import Agent, draw_move
from game.core.lines import MARKS, Mark, other
from game.core.phrases import percent
from game.core.stepwise import Steps
from game.noughts.agents.neural import NetAgent
from game.noughts.net.network import Net
from game.noughts.odds import LosingGame, Odds, odds_in_steps, shortest_loss_in_steps
from game.noughts.rules import START, Position
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTER
from game.ui.kit import Box, Button, Canvas, Job, Widget, theme
from game.ui.scenes.match.launchers import review_game
from game.ui.scenes.scene import Host
from game.ui.views.board import BoardView

PAIRINGS: tuple[tuple[Mark, str], ...] = (
    ("X", "easy"),
    ("X", "perfect"),
    ("O", "easy"),
    ("O", "perfect"),
)
_MOVE_SECONDS, _REST_SECONDS = 0.45, 1.3


class Study(NamedTuple):
    """One net's exact results. They take several frames, so they may trail the newest net."""

    agent: NetAgent
    odds: list[Odds]
    loss: LosingGame | None


class _Demo:
    def __init__(self, card: Box, mark: Mark, opponent: str, wait: float) -> None:
        self.card, self.mark, self.opponent = card, mark, opponent
        self.board = BoardView(Box.around((card.x + 122, card.centre[1]), 212), ground=theme.PANEL)
        self.position = START
        self.wait = wait

    def seats(self, net: Agent) -> tuple[Agent, Agent]:
        rival = ROSTER[self.opponent].agent()
        return (net, rival) if self.mark == "X" else (rival, net)

    def show(self, position: Position, animate: bool = False) -> None:
        self.position = position
        self.wait = _REST_SECONDS if position.finished else _MOVE_SECONDS
        self.board.show(position, animate)


def _chance(odds: Odds, winner: Mark | None) -> Fraction:
    return odds[("X", None, "O").index(winner)]


class DemosPanel:
    def __init__(self, host: Host, box: Box) -> None:
        self._host, self._box = host, box
        self._verdict = box.row(0, 38).column(-300, 300)
        cards = box.row(56, box.height - 56).grid(2, 2, gap=12)
        self.demos = [
            _Demo(card, *pairing, wait=0.1 * i)
            for i, (card, pairing) in enumerate(zip(cards, PAIRINGS, strict=True))
        ]
        self.study: Study | None = None
        self._agent: NetAgent | None = None
        self._job: Job | None = None

    def show(self, net: Net, at_once: bool = False) -> None:
        """Change the net. Unless `at_once`, the games go on, and the old odds stay a moment."""
        self._agent = NetAgent(net)
        if at_once:
            self.study = self._job = None
            for demo in self.demos:
                if demo.position != START:
                    demo.show(START)

    def widgets(self) -> list[Widget]:
        widgets = [
            Widget(
                f"demo {i}",
                demo.card,
                group="demos",
                tip=(
                    f"The net plays {demo.mark} against {ROSTER[demo.opponent].name}. These "
                    "chances count every game that could happen, not just the ones shown."
                ),
            )
            for i, demo in enumerate(self.demos)
        ]
        if self.study and self.study.loss:
            return [
                Button(
                    "loss",
                    self._verdict,
                    partial(self._replay_loss, self.study.agent, self.study.loss),
                    label="CAN BE BEATEN: SHOW ME",
                    tip=(
                        "Go through a shortest game that this net loses. A net with a higher score "
                        "can have a weak spot that an earlier one did not."
                    ),
                ),
                *widgets,
            ]
        tip = (
            "Nobody can beat it, as X or as O. To be called perfect, it must also win as fast as "
            "it can, and set the best traps."
        )
        return [Widget("unbeatable", self._verdict, tip=tip if self.study else ""), *widgets]

    def update(self, dt: float) -> None:
        agent = self._agent
        if not agent or not self._host.warm_up.done:
            return
        if self._job and not self._job.done:
            self._job.advance(0.003)
        elif not self.study or self.study.agent is not agent:
            self._job = Job(self._examine(agent))
        for index, demo in enumerate(self.demos):
            demo.board.update(dt)
            demo.wait -= dt
            if demo.wait <= 0:
                demo.show(self._next_position(demo, agent), self._host.animated)
            # An earlier net may have spoilt this game, in a way that the odds on show rule out.
            ended = demo.position.finished
            if ended and self.study and not _chance(self.study.odds[index], demo.position.winner):
                demo.show(START)

    def draw(self, canvas: Canvas) -> None:
        endings = [demo.position.finished and demo.position for demo in self.demos]
        canvas.still((self.study, endings), self._box, lambda: self._draw_odds(canvas))
        for demo in self.demos:
            demo.board.draw(canvas)

    def _next_position(self, demo: _Demo, agent: NetAgent) -> Position:
        position = demo.position
        if position.finished:
            return START
        mover = demo.seats(agent)[MARKS.index(position.turn)]
        return position.play(draw_move(mover, position, self._host.rng).square)

    def _draw_odds(self, canvas: Canvas) -> None:
        if self.study and not self.study.loss:
            canvas.text("CANNOT BE BEATEN", self._verdict, theme.HEADING, theme.GOOD, "right")
        for index, demo in enumerate(self.demos):
            canvas.panel(demo.card, None, radius=10)
            words = Box(demo.card.x + 244, demo.card.centre[1] - 86, 150, 172)
            colour = theme.MARK_COLOURS[demo.mark]
            canvas.text(f"As {demo.mark}", words.row(0, 30), theme.HEADING, colour)
            canvas.text(f"against {ROSTER[demo.opponent].name}", words.row(30, 28), theme.LEAD)
            odds = self.study.odds[index] if self.study else None
            if odds and demo.opponent == "easy" and _chance(odds, other(demo.mark)):
                why = "Easy's random moves can find its blind spots."
                canvas.text(why, demo.card.row(-28, 24), colour=theme.QUIET, align="centre")
            rows = words.row(76, 96).grid(1, 3)
            for place, (name, winner) in enumerate(
                (("win", demo.mark), ("draw", None), ("lose", other(demo.mark)))
            ):
                happened = demo.position.finished and demo.position.winner == winner
                colour = (theme.GOOD, theme.TEXT, theme.BAD)[place] if happened else theme.QUIET
                canvas.text(name, rows[place], theme.LEAD, colour)
                chance = f"{percent(_chance(odds, winner), 1)}%" if odds else "…"
                canvas.text(
                    chance, rows[place], theme.HEADING, colour if happened else theme.TEXT, "right"
                )

    def _examine(self, agent: NetAgent) -> Steps[None]:
        odds = []
        for demo in self.demos:
            odds.append((yield from odds_in_steps(*demo.seats(agent))))
        self.study = Study(agent, odds, (yield from shortest_loss_in_steps(agent)))

    def _replay_loss(self, agent: NetAgent, loss: LosingGame) -> None:
        seat, squares = loss
        match = Match((Player.human(), Player.of_net(agent.net)), x_seat=int(seat == "X"))
        position = START
        for square in squares:
            own = agent.choices(position) if position.turn == seat else ()
            match.play(next((choice for choice in own if choice.square == square), square))
            position = position.play(square)
        review_game(self._host, match, seat)
