"""The Ultimate board in a match: where to play, where that sends the other side, and why not."""

from collections.abc import Callable

import pygame

from game.core.lines import CENTRE, FREE, SQUARE_NAMES, SQUARES
from game.core.state import State
from game.core.text import plural
from game.noughts.coach.reasons import Explanation
from game.play import thoughts
from game.play.match import Match, Move
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, Point
from game.ui.kit.widgets import Action, Button, Widget
from game.ui.scenes.match.playfields import lesson
from game.ui.scenes.match.playfields.playfield import Layout, Overlay, Playfield, Status
from game.ui.scenes.scene import Host
from game.ui.views.board import KEY_DIGITS, SQUARE_KEYS
from game.ui.views.ultimate_board import UltimateBoardView, draw_ratings
from game.ultimate import coach
from game.ultimate.rules import UltimatePosition, why_not
from game.workers.thinking import Question, Thinker

LAYOUT = Layout(
    board=Box(340, 112, 600, 600),
    cards=(Box(24, 112, 304, 600), Box(952, 112, 304, 600)),
    status=Box(140, 60, 1000, 40),
    buttons=Box(240, 724, 800, 46),
)
_REFUSAL_SECONDS = 2.5
_FLASH_SECONDS = 0.6
_READING_SECONDS = 3.0


def as_ultimate(position: State) -> UltimatePosition:
    assert isinstance(position, UltimatePosition)
    return position


class UltimatePlayfield(Playfield):
    layout = LAYOUT
    first_move = 9 * CENTRE + CENTRE

    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host, match)
        self.board = UltimateBoardView(LAYOUT.board)
        self.lesson_step = 0 if match.human_seats and not host.preferences.knows_ultimate else None
        self._moves_seen = len(match.moves)
        self._typed_board: int | None = None  # The first of a free move's two digits.
        self._typing = False
        self._refusal, self._refused_for = "", 0.0

    def follow(self, animate: bool) -> None:
        match = self.match
        self.board.show(self._position, animate)
        self._typed_board, self._refusal = None, ""
        moved, self._moves_seen = len(match.moves) > self._moves_seen, len(match.moves)
        if self.lesson_step is None or not moved:
            return
        if match.player_of(match.moves[-1].before.turn).is_human:
            self.lesson_step += 1
        if self.lesson_step not in lesson.STEPS or match.position.finished:
            self._end_lesson()

    def update(self, dt: float) -> bool:
        refusing = bool(self._refusal)
        self._refused_for += dt
        if self._refused_for > _REFUSAL_SECONDS:
            self._refusal = ""
        return self.board.update(dt) or refusing

    def squares(self, click: Callable[[int], object]) -> list[Widget]:
        return self.board.widgets(click)

    def aids(self, box: Box, cost: str, helped: Action) -> list[Widget]:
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
        if key == pygame.K_BACKSPACE:
            self.take_back_key()
        if key not in SQUARE_KEYS:
            return None
        place, self._typing = SQUARE_KEYS[key], True
        if (board := self._board_to_type_in) is not None:
            return 9 * board + place
        if place in self._position.playable_boards:
            self._typed_board, self._refusal = place, ""
            self.host.sound("click")
        else:
            self.refuse(9 * place)
        return None

    def take_back_key(self) -> bool:
        typed, self._typed_board = self._typed_board, None
        return typed is not None

    def focus_after(self, move: int) -> int:
        moves = self._position.moves
        if move in moves or not moves:
            return move
        return min(moves, key=lambda each: each % 9 != CENTRE)

    def refuse(self, move: int) -> None:
        self._refusal, self._refused_for = f"Not there: {why_not(self._position, move)}", 0
        self.host.sound("refusal")

    def ask_for_hint(self, thinker: Thinker, show: Callable[[tuple[int, ...]], None]) -> None:
        adviser = thoughts.adviser(thoughts.HINT_NODES)
        question = Question(thoughts.assess_position, adviser, self._position, slow=True)
        thinker.start(question, lambda view: show(view.lines[0].moves[:1]))

    def explain(self, move: Move, discreet: bool) -> Explanation:
        title, sentence = coach.explain(
            as_ultimate(move.before), move.square, move.reason, discreet
        )
        return Explanation(title, sentence)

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
        position, board = self._position, self.board
        lit = position.playable_boards if self._typed_board is None else (self._typed_board,)
        numbered = self.match.awaits_human and (self._typing or overlay.by_keyboard)
        free = [move for move in position.moves if move // 9 in lit and move != overlay.pointed]
        typing_square = numbered and self._board_to_type_in is not None
        board.draw(canvas, lit, dotted=() if typing_square else free)
        self._draw_flash(canvas)
        for move in overlay.hinted:
            board.ring(canvas, move, theme.GOOD)
        tags: dict[int, tuple[str, theme.Colour]] = {}
        colour = theme.MARK_COLOURS[position.turn]
        if typing_square:
            for move in free:
                canvas.text(KEY_DIGITS[move % 9], board.squares[move], theme.BODY, colour, "centre")
        elif numbered:
            tags = {index: (f"key {KEY_DIGITS[index]}", colour) for index in lit}
        tags |= {move // 9: ("hint", theme.GOOD) for move in overlay.hinted}
        if overlay.pointed in position.moves and overlay.pointed // 9 in lit:
            tags |= self._draw_preview(canvas, overlay.pointed)
        if self.lesson_step is not None and not self._refusal:
            lesson.draw_step(canvas, self.lesson_step, board, overlay.pointed)
        else:
            text, colour = self._with_directions(status)
            canvas.text(text, LAYOUT.status, theme.HEADLINE, colour, "centre")
        for index, tag in tags.items():  # Over a lesson's arrow, which would hide the words.
            board.tag(canvas, index, *tag)
        for seat in (0, 1):
            self._draw_boards_of(canvas, seat)

    def _draw_flash(self, canvas: Canvas) -> None:
        """After a refusal, draw the eye to where a move is allowed."""
        fading = 1 - self._refused_for / _FLASH_SECONDS
        if self._refusal and fading > 0:
            line = 3 + round(5 * fading) if self.host.animated else 5
            for index in self._position.playable_boards:
                self.board.outline(canvas, index, theme.TEXT, line)

    def _draw_preview(self, canvas: Canvas, move: int) -> dict[int, tuple[str, theme.Colour]]:
        """Where the move would send the other side. Returns the tag that says so."""
        after = self._position.play(move)
        self.board.ghost(canvas, move, self._position.turn, 0.6)
        if after.finished:
            return {move // 9: ("wins the game" if after.winner else "a draw", theme.TEXT)}
        colour = theme.MARK_COLOURS[after.turn]
        for index in after.playable_boards:
            self.board.outline(canvas, index, colour, line=2 if after.target is None else 3)
        where = "anywhere" if after.target is None else "here"
        return {move % 9: (f"sends {after.turn} {where}", colour)}

    def _with_directions(self, status: Status) -> Status:
        position = self._position
        if self._refusal:
            return Status(self._refusal, theme.BAD)
        if not self.match.awaits_human:
            return status
        if self._typed_board is not None:
            where = f": now a square in the {SQUARE_NAMES[self._typed_board]} board"
        elif position.target is not None:
            where = f", in the {SQUARE_NAMES[position.target]} board"
        else:
            where = ": a free move, in any lit board" if position.history else ": start anywhere"
        return status._replace(text=status.text + where)

    def _draw_boards_of(self, canvas: Canvas, seat: int) -> None:
        """How this seat's net rates each board or, failing that, the boards that it has won."""
        mark, boards = self.match.mark_of(seat), self._position.boards
        won = boards.count(mark)
        caption = f"{plural(won, 'board')} won" if won else "No board won yet"
        ratings = {i: 1.0 if mark == "X" else -1.0 for i in SQUARES if boards[i] == mark}
        last = self.match.last_move_of(seat)
        if last and last.reason.scores and self.host.preferences.reasons:
            caption, ratings = "How I rate each board", dict(last.reason.scores)
            # A board that has closed since then is no longer a matter of opinion.
            closed = (i for i in SQUARES if boards[i] != FREE)
            ratings |= {i: {"X": 1.0, "O": -1.0}.get(boards[i], 0.0) for i in closed}
        foot = LAYOUT.cards[seat].inset(16).band(-108, 108)
        draw_ratings(canvas, foot.strip(0, 108), ratings)
        canvas.paragraph(caption, foot.strip(124, 140), theme.BODY, theme.QUIET, middle=True)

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

    @property
    def _board_to_type_in(self) -> int | None:
        target = self._position.target
        return self._typed_board if target is None else target
