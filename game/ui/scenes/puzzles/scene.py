"""Solving one puzzle. Today's puzzle and More puzzles differ in how it counts, and what follows."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from game.core.lines import CENTRE, FREE, MARKS
from game.play import puzzle_progress
from game.play.puzzle_progress import SHOWN, SOLVED, PuzzleAttempt
from game.play.puzzle_solving import Remark, Solving
from game.ui.kit import TOP_BAR, Action, Box, Button, Canvas, Widget, theme
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.match.review.diagram import draw_tile
from game.ui.scenes.puzzles import strip
from game.ui.scenes.puzzles.rules import RulesScene
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.board import STROKE_SECONDS
from game.ui.views.move_picker import MovePicker
from game.ui.views.sparks import Sparks
from game.ultimate.puzzles import Puzzle
from game.ultimate.rules import UltimatePosition
from game.ultimate.winning_boards import WinningBoards

_BOARD = Box(24, 84, 688, 688)
_PANEL = Box(strip.PANEL.x, _BOARD.y, strip.PANEL.width, strip.PANEL.y - 16 - _BOARD.y)
_INSIDE = _PANEL.inset(28, 24)
_LABEL, _TASK, STAKES = _INSIDE.row(0, 24), _INSIDE.row(26, 56), _INSIDE.row(88, 32)
_REMARK_TITLE, _REMARK = _INSIDE.row(138, 40), _INSIDE.row(180, 150)
_MAIN, _ROW = _INSIDE.row(-110, 54), _INSIDE.row(-44, 44)
_LEFT, _RIGHT = _ROW.grid(2, gap=12)
_RULES = TOP_BAR.column(-168, 116)
# In the heading font, "O wins" would read as "0 wins".
_TASK_STYLE, _TITLE_STYLE = theme.Style("sentence", 42), theme.Style("sentence", 30)
_REPLY_SECONDS = 0.1
_PLAYBACK_SECONDS = 0.9
_DOUBLE_PRESS_SECONDS = 0.4


def open_puzzle(host: Host, make: Callable[[Host], Scene]) -> None:
    """Open a puzzle's scene, after the rules if they have not been taught."""
    if host.preferences.knows_ultimate:
        host.push(make(host))
    else:
        host.push(RulesScene(host, lambda: host.swap(make(host))))


class PuzzleScene(Scene, ABC):
    label: str  # Above the task.
    hint_tip: str  # What a hint costs.

    def __init__(self, host: Host, puzzle: Puzzle, attempt: PuzzleAttempt) -> None:
        super().__init__(host)
        self.solving, self.attempt = Solving(puzzle), attempt
        self.solving.resume(attempt)
        self.board = MovePicker(_BOARD, host.sound)
        self.today = puzzle_progress.local_time().date()
        self._squares = self.board.widgets(self._click)
        self.sparks = Sparks()
        self._pace = self._wait = 0.0  # The board catches up with the puzzle a move at a time.
        self._focused_at = 0.0
        self._jump_to(self.solving.position)

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def cost_of_answer(self) -> str:
        """What seeing the answer would lose, as a sentence. Empty if nothing is at stake."""

    @abstractmethod
    def save(self, step: PuzzleAttempt) -> None:
        """Enter a step in the player's progress."""

    @abstractmethod
    def onward(self) -> Answer:
        """Where the main button leads once the puzzle is over."""

    @abstractmethod
    def draw_stakes(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def draw_progress(self, canvas: Canvas) -> None: ...

    def words_after(self) -> str:
        """A sentence about what comes next."""
        return ""

    def share_button(self, box: Box) -> Button | None:
        return None

    def leave(self, go: Action) -> None:
        """Go elsewhere, after asking if that would cost something."""
        go()

    def resume(self) -> None:
        self._notice_midnight()

    def widgets(self) -> list[Widget]:
        host, solving = self.host, self.solving
        rules = Button(
            "rules", _RULES, lambda: host.push(RulesScene(host, host.pop)), label="RULES"
        )
        back = self.back_button()
        back.action = partial(self.leave, host.pop)  # Esc first takes back a half-typed move.
        name = "hint" if solving.hinted_line is None else "another hint"
        has_more = not solving.is_over and solving.hinted_move is None
        tip = self.hint_tip if has_more else ""
        hint = Button(name, _LEFT, self._hint, label=name.upper(), enabled=has_more, tip=tip)
        main = partial(Button, box=_MAIN, lit=True, style=theme.ACTION)
        if solving.is_over:
            _, label, action = self.onward()
            replay = Button("replay", _RIGHT, self._replay, label="WATCH AGAIN")
            left = self.share_button(_LEFT) or hint
            return [main("onward", action=action, label=label), left, replay, back, rules]
        answer = Button("answer", _RIGHT, self._ask_for_answer, label="SEE THE ANSWER")
        if solving.miss:  # With no squares, a double-click that takes it back plays no move.
            retry = main("retry", action=self._try_again, label="TRY AGAIN")
            return [Widget("board", _BOARD, self._try_again), retry, hint, answer, back, rules]
        return [*self._squares, hint, answer, back, rules]

    def key(self, key: int) -> None:
        if self._asking and (move := self.board.move_for_key(key)) is not None:
            self._try(move)

    def back(self) -> None:
        if not self.board.take_back_key():
            self.leave(self.host.pop)

    def update(self, dt: float) -> bool:
        news = int(self.host.clock - dt) != int(self.host.clock) and self._notice_midnight()
        self._wait -= dt
        if stepping := self._wait <= 0 and self.board.position != self.solving.shown:
            self._step()
        moving = self.board.update(dt) or bool(self.sparks)
        self.sparks.update(dt)
        return moving or stepping or news

    def draw(self, canvas: Canvas) -> None:
        solving, puzzle = self.solving, self.solving.puzzle
        draw_title(canvas, self.title)
        self._draw_board(canvas)
        canvas.panel(_PANEL)
        canvas.text(self.label.upper(), _LABEL, theme.LABEL, theme.ACCENT)
        canvas.text(puzzle.task, _TASK, _TASK_STYLE)
        self.draw_stakes(canvas)
        if self.board.refusal:
            canvas.paragraph(self.board.refusal, _MAIN, theme.LEAD, theme.BAD, middle=True)
        elif self._asking:
            colour = theme.MARK_COLOURS[puzzle.position.turn]
            turn = f"Your turn{self.board.directions}"
            canvas.paragraph(turn, _MAIN, theme.LEAD, colour, middle=True)
        title, sentence = self._last_remark() if solving.is_over else solving.remark
        canvas.text(title, _REMARK_TITLE, _TITLE_STYLE, self._remark_colour())
        canvas.paragraph(sentence, _REMARK, theme.NOTE)
        canvas.panel(strip.PANEL)
        self.draw_progress(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        self.sparks.draw(canvas)

    @property
    def _asking(self) -> bool:
        return not self.solving.is_over and self.board.position == self.solving.position

    def _last_remark(self) -> Remark:
        if self.attempt.outcome == SOLVED:
            return Remark("Well done!", f"{self.attempt.summary}. {self.words_after()}")
        boards = self.solving.won_with
        idea = f"{boards.winner} wins by taking {boards.words}."
        return Remark("The answer", f"{idea} {self.words_after()}")

    def _remark_colour(self) -> theme.Colour:
        solving = self.solving
        if solving.miss:
            return theme.BAD
        is_right = solving.position != solving.puzzle.position and self.attempt.outcome != SHOWN
        return theme.GOOD if is_right or solving.hinted_line else theme.TEXT

    def _draw_board(self, canvas: Canvas) -> None:
        board, solving = self.board, self.solving
        if not self._asking:
            board.draw(canvas, lit=() if solving.miss else None, dotted=())
            if solving.miss:
                self._draw_line(canvas, solving.miss.boards)
            elif solving.is_over and not board.position.finished:
                self._draw_line(canvas, solving.won_with)
            since = solving.puzzle.position if solving.is_over else solving.position
            _draw_numbers(canvas, board, since.marks)
            return
        pointed = self.controls.pointed_in("square")
        tags = board.draw_turn(
            canvas,
            asking=True,
            pointed=None if pointed in solving.tried else pointed,
            by_keyboard=self.controls.by_keyboard,
            animated=self.host.animated,
            hinted=() if solving.hinted_move is None else (solving.hinted_move,),
            covered=solving.tried,
            previews=solving.puzzle.turns_left(solving.position) > 1,
        )
        for move in solving.tried:
            draw_tile(canvas, board.squares[move], "tried", theme.BAD)
        if solving.hinted_line and solving.hinted_move is None:
            for index in solving.hinted_line:
                board.outline(canvas, index, theme.GOOD)
                if solving.position.boards[index] == FREE:
                    tags.setdefault(index, ("aim for this", theme.GOOD))
        board.draw_tags(canvas, tags)

    def _draw_line(self, canvas: Canvas, boards: WinningBoards) -> None:
        """Outline a line of boards, boldly where they are still to be taken."""
        colour = theme.GOOD if boards.winner == self.solving.puzzle.position.turn else theme.BAD
        for index in boards.line:
            self.board.outline(canvas, index, colour, line=5 if index in boards.needed else 1.5)

    def _click(self, move: int) -> None:
        has_just_moved = self.host.clock - self._focused_at < _DOUBLE_PRESS_SECONDS
        if self._asking and not (self.controls.by_keyboard and has_just_moved):
            self._try(move)

    def _try(self, move: int) -> None:
        if move not in self.solving.position.moves:
            self.board.refuse(move)
            return
        step = self.solving.play(move)
        self.board.begin_turn()
        self._pace = _REPLY_SECONDS
        self._step()
        self._refocus()
        self._count(step)
        if self.solving.miss:
            self.host.sound("refusal")
        elif step.outcome == self.attempt.outcome == SOLVED:
            self._celebrate()

    def _try_again(self) -> None:
        self.solving.try_again()
        self._jump_to(self.solving.position)

    def _hint(self) -> None:
        self._count(self.solving.take_hint())
        self._jump_to(self.solving.position)

    def _ask_for_answer(self) -> None:
        if cost := self.cost_of_answer:
            answers = Answer("keep trying", "KEEP TRYING"), Answer("show", "SEE IT", self._answer)
            self.host.push(Dialog(self.host, "See the answer?", cost, answers))
        else:
            self._answer()

    def _answer(self) -> None:
        start = self.solving.position
        step = self.solving.play_answer()
        self._play_back(start)
        self._refocus()
        self._count(step)

    def _replay(self) -> None:
        self._play_back(self.solving.puzzle.position)

    def _count(self, step: PuzzleAttempt) -> None:
        self.attempt = self.attempt.then(step)
        self.save(step)

    def _notice_midnight(self) -> bool:
        before, self.today = self.today, puzzle_progress.local_time().date()
        return before != self.today

    def _play_back(self, start: UltimatePosition) -> None:
        self.board.show(start, animate=False)
        self.board.begin_turn()
        self._pace, self._wait = _PLAYBACK_SECONDS, _PLAYBACK_SECONDS / 2

    def _jump_to(self, position: UltimatePosition) -> None:
        self.board.show(position, animate=False)
        self.board.begin_turn()
        self._refocus()

    def _step(self) -> None:
        before = self.board.position
        self.board.show(before.play(self.solving.shown.history[before.marks]), self.host.animated)
        self.host.sound(before.turn)
        self._wait = self._pace
        if self._asking:
            self._refocus()

    def _refocus(self) -> None:
        """On the next thing to do: a square that can be played, or the main button."""
        self._focused_at = self.host.clock  # So that a second Enter does not play that square.
        if self.solving.is_over or self.solving.miss:
            self.controls.focus = "retry" if self.solving.miss else "onward"
        else:
            self.controls.focus = self._squares[self.board.focus_after(9 * CENTRE + CENTRE)].id

    def _celebrate(self) -> None:
        self.host.sound("win")
        colour = theme.MARK_COLOURS[self.solving.puzzle.position.turn]
        for index in self.solving.position.winning_lines[0] if self.host.animated else ():
            self.sparks.burst(self.board.boards[index].centre, colour, delay=STROKE_SECONDS)


def _draw_numbers(canvas: Canvas, board: MovePicker, since: int) -> None:
    """Ring and number each move on the board after the first `since` marks."""
    moves = board.position.history[since:]
    for number, move in enumerate(moves):
        board.ring(canvas, move, theme.MARK_COLOURS[MARKS[(since + number) % 2]])
    for number, move in enumerate(moves):
        corner = board.squares[move].at(0.88, 0.12)
        canvas.dot(corner, 13, theme.MARK_COLOURS[MARKS[(since + number) % 2]])
        canvas.text(str(number + 1), Box.around(corner, 26), theme.LABEL, theme.GROUND, "centre")
