"""Stepping through a finished Ultimate game, as the shipped net sees it."""

from game.core.errors import NoughtsError
from game.play import thoughts
from game.play.match import Match
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Action, Button, Widget
from game.ui.scenes.dialog import Dialog, as_sentence
from game.ui.scenes.match.playfields.ultimate import as_ultimate
from game.ui.scenes.match.stepping import SteppingScene
from game.ui.scenes.scene import Host, draw_note, draw_panel, heading_of
from game.ui.views.faces import character
from game.ui.views.lead_chart import LeadChart
from game.ui.views.ultimate_board import UltimateBoardView
from game.ultimate import coach
from game.ultimate.advice import Assessment
from game.ultimate.rules import name_move
from game.workers.thinking import Question, Thinker

_BOARD = Box(24, 112, 648, 648)
_HEADLINE = Box(24, 62, 1232, 36)
_CHART = Box(692, 112, 564, 284)
_PLOT = _CHART.inset(16, 0).band(66, 186)
_VERDICT, _REASON = Box(692, 408, 564, 160), Box(692, 580, 564, 120)
_BUTTONS = Box(692, 712, 564, 48)


class UltimateReviewScene(SteppingScene):
    def __init__(self, host: Host, match: Match, try_again: Action) -> None:
        super().__init__(host, match, try_again)
        self.board = UltimateBoardView(_BOARD)
        self.thinker = Thinker()
        self.verdicts: list[coach.Verdict] = []  # For as many moves as it has looked at so far.
        self.key_move: int | None = None
        self._positions = [as_ultimate(p) for p in (match.start, *(m.after for m in self.moves))]
        self._views: list[Assessment] = []
        self._adviser = thoughts.adviser(thoughts.REVIEW_NODES)
        self._steered = False
        self._show(self.shown)
        self._ask()

    @property
    def done(self) -> bool:
        return len(self.verdicts) == len(self.moves)

    def widgets(self) -> list[Widget]:
        flagged = [
            index
            for index, verdict in enumerate(self.verdicts)
            if index == self.key_move
            or (verdict.is_costly and self.moves[index].before.turn in self.sides)
        ]
        chart = LeadChart(
            "chart",
            _PLOT,
            leads=[view.score for view in self._views[1:]],
            moves=len(self.moves),
            shown=self.shown,
            flagged=flagged,
            choose=self.go,
        )
        costliest = Button(
            "costliest",
            heading_of(_CHART).strip(-160, 160).inset(0, -1),
            lambda: self.go(self.key_move or 0),
            label="COSTLIEST MOVE",
            enabled=self.key_move is not None,
        )
        return [*self.stepping_buttons(_BUTTONS), chart, costliest, self.back_button()]

    def go(self, index: int) -> None:
        self._steered = True
        self._show(index)

    def update(self, dt: float) -> bool:
        try:
            return self.thinker.poll()
        except NoughtsError as error:
            self.host.push(Dialog(self.host, "The review has stopped", as_sentence(error)))
            return True

    def close(self) -> None:
        self.thinker.close()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        move, before = self.moves[self.shown], self._positions[self.shown]
        verdict = self.verdicts[self.shown] if self.shown < len(self.verdicts) else None
        ink = theme.TEXT if self.key_move in (None, self.shown) else theme.QUIET
        canvas.text(self._headline(), _HEADLINE, theme.HEADING, ink, "centre")
        self._draw_board(canvas, verdict)
        draw_panel(canvas, _CHART, "THE NET'S VIEW")
        canvas.text("X ahead", _PLOT.band(0, 22).moved(0, -24), colour=theme.CROSS)
        canvas.text("O ahead", _PLOT.band(-22, 22).moved(0, 24), colour=theme.NOUGHT)
        place = f"move {before.marks + 1} of {self._positions[-1].marks}"
        canvas.text(place, _PLOT.band(-22, 22).moved(0, 24), colour=theme.QUIET, align="right")
        played = f"{before.turn} played {name_move(move.square)}."
        if verdict:
            colour = theme.BAD if verdict.cost else theme.TEXT
            draw_note(canvas, _VERDICT, verdict.title, f"{played} {verdict.sentence}", colour)
        else:
            draw_note(canvas, _VERDICT, "Not looked at yet", played, theme.QUIET)
        player = self.match.player_of(before.turn)
        if not player.is_human:
            title, sentence = coach.explain(before, move.square, move.reason)
            draw_note(canvas, _REASON, title, f"“{sentence}”", character(player.face).colour)

    def _draw_board(self, canvas: Canvas, verdict: coach.Verdict | None) -> None:
        """The board as the mover saw it, with what they played and what would have been better."""
        board, move, mark = self.board, self.moves[self.shown].square, self.board.position.turn
        better = verdict.better if verdict else None
        colour = theme.TEXT if better is None else theme.BAD
        board.draw(canvas, dotted=())
        board.ghost(canvas, move, mark, opacity=1)
        board.ring(canvas, move, colour)
        if better is not None:
            board.ghost(canvas, better, mark)
            board.ring(canvas, better, theme.GOOD)
            # Each caption goes on the side away from the other square.
            above = board.squares[better].y <= board.squares[move].y
            board.caption(canvas, better, "better", theme.GOOD, above)
            board.caption(canvas, move, "played", colour, not above)

    def _headline(self) -> str:
        if not self.done:
            return f"The net is going over the game: move {len(self.verdicts) + 1}"
        alone = len(self.match.human_seats) == 1
        if self.key_move is None:
            return f"The net found no costly move{' of yours' if alone else ''}."
        before = self._positions[self.key_move]
        whose = "your" if alone else f"{before.turn}'s"
        return f"Move {before.marks + 1} was {whose} costliest."

    def _show(self, index: int) -> None:
        self.shown = index
        self.board.show(self._positions[index], animate=False)

    def _ask(self) -> None:
        position = self._positions[len(self._views)]
        question = Question(thoughts.assess_position, self._adviser, position, slow=True)
        self.thinker.start(question, self._take)

    def _take(self, view: Assessment) -> None:
        if self._views:
            index = len(self.verdicts)
            position, move = self._positions[index], self.moves[index].square
            self.verdicts.append(coach.judge(position, move, self._views[-1], view))
        self._views.append(view)
        if not self.done:
            self._ask()
            return
        self.thinker.close()
        movers = [move.before.turn for move in self.moves]
        self.key_move = coach.costliest(self.verdicts, movers, self.sides)
        if self.key_move is not None and not self._steered:
            self._show(self.key_move)
