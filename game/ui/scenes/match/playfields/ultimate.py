"""The Ultimate board in a match, with its lesson, its hints and its opponents' talk."""

from game.core.lines import CENTRE
from game.core.state import State
from game.play.match import Match, Move
from game.ui.kit import Box, Button, Canvas, Point, Widget, theme
from game.ui.scenes.match.playfields import lesson
from game.ui.scenes.match.playfields.playfield import Layout, Overlay, Playfield, Status, WithHelp
from game.ui.scenes.scene import Host
from game.ui.views.move_picker import MovePicker
from game.ultimate.rules import UltimatePosition

LAYOUT = Layout(
    board=Box(340, 112, 600, 600),
    cards=(Box(24, 112, 304, 600), Box(952, 112, 304, 600)),
    status=Box(140, 60, 1000, 40),
    buttons=Box(340, 724, 600, 46),
)
_READING_SECONDS = 3.0


def as_ultimate(position: State) -> UltimatePosition:
    assert isinstance(position, UltimatePosition)
    return position


class UltimatePlayfield(Playfield):
    layout = LAYOUT
    first_move = 9 * CENTRE + CENTRE

    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host, match)
        self.board: MovePicker = MovePicker(LAYOUT.board, host.sound)
        self.lesson_step = 0 if match.human_seats and not host.preferences.knows_ultimate else None
        self._moves_seen = len(match.moves)

    def follow(self, animate: bool) -> None:
        match = self.match
        self.board.show(self._position, animate)
        self.board.begin_turn()
        moved, self._moves_seen = len(match.moves) > self._moves_seen, len(match.moves)
        if self.lesson_step is None or not moved:
            return
        if match.player_of(match.moves[-1].before.turn).is_human:
            self.lesson_step += 1
        if self.lesson_step not in lesson.STEPS or match.position.finished:
            self._end_lesson()

    def aids(self, box: Box, with_help: WithHelp) -> list[Widget]:
        teaching = self.lesson_step is not None
        rules = Button(
            "rules",
            box,
            self._next_rule,
            label="NEXT RULE" if teaching else "RULES",
            enabled=not self.match.finished,
            tip="" if teaching else "The four rules, shown on the board. It costs no star.",
        )
        return [rules, lesson.skip_button(self._end_lesson)] if teaching else [rules]

    def move_for_key(self, key: int) -> int | None:
        return self.board.move_for_key(key)

    def take_back_key(self) -> bool:
        return self.board.take_back_key()

    def focus_after(self, move: int) -> int:
        return self.board.focus_after(move)

    def refuse(self, move: int) -> None:
        self.board.refuse(move)

    def sound_of(self, move: Move) -> str:
        won_board = as_ultimate(move.after).boards[move.square // 9] == move.before.turn
        return f"{move.before.turn} board" if won_board else move.before.turn

    def winning_spots(self) -> list[Point]:
        lines = self._position.winning_lines
        return [self.board.boards[board].centre for line in lines for board in line]

    @property
    def reading_seconds(self) -> float:
        return _READING_SECONDS if self.lesson_step == lesson.SENDING else 0

    def draw(self, canvas: Canvas, overlay: Overlay, status: Status) -> None:
        board = self.board
        tags = board.draw_turn(
            canvas,
            asking=self.match.awaits_human,
            pointed=overlay.pointed,
            by_keyboard=overlay.by_keyboard,
            animated=self.host.animated,
            hinted=overlay.hinted,
        )
        if self.lesson_step is not None and not board.refusal:
            lesson.draw_step(canvas, self.lesson_step, board, overlay.pointed)
        else:
            text, colour = self._with_directions(status)
            canvas.text(text, LAYOUT.status, theme.HEADLINE, colour, "centre")
        board.draw_tags(canvas, tags)  # Over a lesson's arrow, which would hide the words.

    def _with_directions(self, status: Status) -> Status:
        if self.board.refusal:
            return Status(self.board.refusal, theme.BAD)
        if not self.match.awaits_human:
            return status
        return status._replace(text=status.text + self.board.directions)

    def _next_rule(self) -> None:
        self.lesson_step = 0 if self.lesson_step is None else self.lesson_step + 1
        if self.lesson_step not in lesson.STEPS:
            self._end_lesson()

    def _end_lesson(self) -> None:
        self.lesson_step = None
        self.host.prefer(knows_ultimate=True)

    @property
    def _position(self) -> UltimatePosition:
        return as_ultimate(self.match.position)
