"""The Rules tab: a board, and a list that is crossed off from the top."""

from game.core.lines import other
from game.noughts.thinking.rules import RuleStep, RuleWalk, RuleWords
from game.ui.kit import Box, Canvas, Controls, between, blend, draw_mark, draw_symbol, theme
from game.ui.scenes.scene import Host
from game.ui.scenes.thinking.tab import BODY, WalkTab
from game.ui.views.board import BoardView

_LEFT, _LIST = BODY.column(0, 480), BODY.column(500, BODY.width - 500).inset(0, 6)
_BOARD = Box.around(_LEFT.at(0.5, 0.45), 432)
_TURN = _LEFT.row(-66, 44)
_ROW, _GAP = 62, 7


class RulesTab(WalkTab[RuleStep]):
    def __init__(self, host: Host, controls: Controls, walk: RuleWalk) -> None:
        super().__init__(host, controls, walk)
        self.walk, count = walk, len(walk.rules)
        self._board = BoardView(_BOARD, ground=theme.PANEL)
        self._board.show(walk.position, animate=False)
        height = min(_LIST.height, count * (_ROW + _GAP) * 1.2)
        self._rows = Box.around(_LIST.centre, _LIST.width, height).grid(1, count, gap=_GAP)

    def draw(self, canvas: Canvas) -> None:
        self._draw_board(canvas)
        for number, (rule, row) in enumerate(zip(self.walk.rules, self._rows, strict=True), 1):
            self._draw_rule(canvas, number, rule, row)
        if self.step.tried:
            start, end = (self._rows[max(0, step.tried - 1)] for step in (self.before, self.step))
            frame = Box.around(between(start.centre, end.centre, self.share), end.width, end.height)
            canvas.panel(frame, None, theme.ACCENT, radius=10, line=3)

    def _draw_board(self, canvas: Canvas) -> None:
        board, walk, stage = self._board, self.walk, self.step.stage
        turn = walk.position.turn
        if stage in ("applies", "choose"):
            lit = blend(theme.PANEL, theme.ACCENT, 0.3 * (self.share if stage == "applies" else 1))
            for square in walk.moves:
                canvas.panel(board.squares[square].inset(8), lit, theme.ACCENT, line=3)
        if stage == "applies":
            reasons = walk.named.values()
            for first, _, last in {line for reason in reasons for line in reason.lines}:
                start, end = board.squares[first].centre, board.squares[last].centre
                ink = blend(theme.PANEL, theme.ACCENT, 0.55)
                canvas.line([start, between(start, end, self.share)], ink, 5)
            if any(reason.kind in ("force", "take fork") for reason in reasons):
                for square in walk.forks:
                    colour = theme.MARK_COLOURS[other(turn)]
                    place = board.squares[square].row(-44, 28)
                    canvas.text(f"{other(turn)}'s fork", place, theme.HEADING, colour, "centre")
        board.draw(canvas)
        for square in walk.moves if stage == "choose" else ():
            opacity = 1 if len(walk.moves) == 1 else 0.5
            draw_mark(canvas, turn, board.squares[square], self.share, opacity, glow=False)
        canvas.text(walk.position.state, _TURN, theme.HEADLINE, theme.MARK_COLOURS[turn], "centre")

    def _draw_rule(self, canvas: Canvas, number: int, rule: RuleWords, row: Box) -> None:
        step, inside = self.step, row.inset(18, 0)
        applies = number == self.walk.number == step.tried
        failed = number <= step.tried and not applies
        unread = step.stage == "choose" and number > step.tried
        fill = blend(theme.PANEL, theme.ACCENT, 0.2) if applies else theme.RAISED
        canvas.panel(row, theme.PANEL if failed or unread else fill, radius=10)
        ink = theme.FAINT if unread else theme.QUIET if failed else theme.TEXT
        title = f"{number}  {rule.title}"
        canvas.text(title, inside.column(0, 226), theme.HEADING, theme.ACCENT if applies else ink)
        order = inside.column(232, inside.width - 270)
        canvas.text(rule.order, order, theme.LEAD, ink)
        verdict = Box.around(inside.column(-32, 32).centre, 32)
        if applies:
            draw_symbol(canvas, "tick", verdict, theme.GOOD)
        elif failed:
            reach = order.x + canvas.text_width(rule.order, theme.LEAD) - inside.x
            reach *= self.share if number == step.tried else 1
            canvas.line([inside.at(0, 0.5), (inside.x + reach, inside.centre[1])], theme.BAD, 2)
            canvas.text("no", verdict, theme.HEADING, theme.BAD, "centre")
