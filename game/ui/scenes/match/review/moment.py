"""One move and its verdict, on the board and in words. A person is asked to find a better one.

The review and Practise both show their moves with this.
"""

from collections.abc import Callable
from functools import partial

from game.core.errors import NoughtsError
from game.core.lines import other
from game.core.state import State
from game.core.verdicts import OPINION, Verdict
from game.play.coaches import COACHES
from game.play.games import Game
from game.ui.kit import Button, Canvas, Widget, theme
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.match.review.diagram import Diagram, Tile
from game.ui.scenes.match.review.story import BOARD, UPPER_ROW, Note, draw_heading, draw_story
from game.ui.scenes.scene import Scene
from game.ui.views.board import SQUARE_KEYS
from game.ui.views.move_picker import MovePicker
from game.workers.thinking import Question, Thinker

_PLAYED, _TRIED = Tile("played", theme.BAD), Tile("tried", theme.BAD)
_SEEN_IN_THE_REPLY = (OPINION, "allows-win", None)  # Causes.


class Moment:
    def __init__(
        self,
        scene: Scene,
        game: Game,
        you: str,
        settled: Callable[[bool], object] = lambda _: None,
    ) -> None:
        """`settled` hears when the asking is over, and whether the first try was right."""
        self.diagram = Diagram(scene.host, game, BOARD)
        self.thinker = Thinker()
        self.verdict: Verdict | None = None
        self.is_open = False  # A better move is still being asked for.
        self.tried: Verdict | None = None  # On the latest answer.
        self.you, self._settled = you, settled
        self._host, self._controls, self._game = scene.host, scene.controls, game
        self._before, self._reverse = game.start, False
        self._misses, self._problem = 0, ""
        self._squares = self.diagram.board.widgets(self._answer)
        board = self.diagram.board
        self._picker = board if isinstance(board, MovePicker) else None

    def pose(self, before: State, verdict: Verdict, asks: bool, reverse: bool) -> None:
        self.clear()
        self._before, self.verdict, self._reverse = before, verdict, reverse
        self.is_open = asks and bool(verdict.better)
        if self.is_open and self._game.slow:
            self.thinker.warm_up()
        self._arrange()

    def clear(self) -> None:
        """Leave the diagram to the scene."""
        self._stop_asking()
        self.verdict = self.tried = None
        self._misses, self._problem = 0, ""

    def take_focus(self) -> None:
        """Put the keyboard on the move that was played, from which the arrows reach the rest."""
        if self.verdict and self.is_open:
            self._controls.focus = self._squares[self.verdict.move].id

    @property
    def has_focus(self) -> bool:
        return self.is_open and any(each.id == self._controls.focus for each in self._squares)

    def widgets(self) -> list[Widget]:
        if not (verdict := self.verdict):
            return []
        left, right = UPPER_ROW.grid(2, gap=10)
        best = verdict.better_line if verdict.better else verdict.line
        cost = self._faulted.line if verdict.better else ()

        def button(name: str, label: str, line: tuple[int, ...]) -> Button:
            is_shown = bool(line) and line == self.diagram.line
            return Button(
                name,
                left if name == "show" else right,
                self._arrange if is_shown else partial(self._play_out, line),
                label="BACK TO THE MOVE" if is_shown else label,
                enabled=bool(line),
                style=theme.ACTION,
            )

        buttons = [button("show", "SHOW ME", best)]
        buttons += [button("cost", "WHAT IT COST", cost)] if verdict.better else []
        return [*(self._squares if self.is_open else ()), *buttons]

    def key(self, key: int) -> None:
        if self.is_open:
            move = self._picker.move_for_key(key) if self._picker else SQUARE_KEYS.get(key)
            if move is not None:
                self._answer(move)

    def take_back_key(self) -> bool:
        return self._picker is not None and self._picker.take_back_key()

    def update(self, dt: float) -> bool:
        try:
            news = self.thinker.poll()
        except NoughtsError as error:
            news, self._problem = True, as_sentence(error)
            self._arrange()
        return self.diagram.update(dt) or news

    def close(self) -> None:
        self.thinker.close()

    def draw_board(self, canvas: Canvas) -> None:
        asking = self.is_open and not (self.diagram.line or self.thinker.busy)
        by_keyboard = self._controls.by_keyboard and self.has_focus
        self.diagram.draw(canvas, asking, self._controls.pointed_in("square"), by_keyboard)

    def draw_words(self, canvas: Canvas, heading: str, aside: Note | None = None) -> None:
        """`aside` is shown if the verdict has nothing more to say."""
        if verdict := self.verdict:
            draw_heading(canvas, heading, verdict.basis)
            draw_story(canvas, verdict.title, verdict.finding, self._note(verdict) or aside)

    @property
    def _faulted(self) -> Verdict:
        """The error that is on the board: the latest wrong answer, or else the move played."""
        assert self.verdict
        return self.tried if self.tried and self.is_open else self.verdict

    def _note(self, verdict: Verdict) -> Note | None:
        line, tried = self.diagram.line, self.tried
        if line and verdict.better and line[0] == self._faulted.move:
            title = "The move played" if line[0] == verdict.move else "The move you tried"
            return Note(title, "This is what can follow it.", theme.BAD, "1")
        if self.is_open:
            return self._prompt()
        if tried and not line:
            is_own = tried.move in verdict.better
            words = verdict.instead if is_own else "That is a good move too. Show me plays mine."
            return Note("You found it!", words, theme.GOOD, "tick")
        better = Note("A better move", verdict.instead, theme.GOOD, "1" if line else "")
        return better if verdict.better else None

    def _prompt(self) -> Note:
        if self._picker and self._picker.refusal:
            return Note("Find a better move", self._picker.refusal, theme.ACCENT)
        if self.thinker.busy:
            return Note("Let me see…", "", theme.ACCENT)
        if self._problem:
            return Note("I could not check that move", self._problem, theme.BAD, "alert")
        if self.tried:
            is_same = self.verdict and self.tried.finding == self.verdict.finding
            words = "It has the same fault." if is_same else self.tried.finding
            return Note("Not that one. Try another", words, theme.BAD, "alert")
        where = self._picker.directions if self._picker else ""
        return Note("Find a better move", f"Your turn as {self._before.turn}{where}.", theme.ACCENT)

    def _arrange(self) -> None:
        """Draw the move, or the question as it now stands."""
        verdict, diagram = self.verdict, self.diagram
        assert verdict
        if not verdict.better:
            diagram.show(self._before.play(verdict.move), ringed=verdict.move)
            diagram.mark_lines(verdict.threat, theme.ACCENT)
            self._light(verdict)
            return
        error = self._faulted
        found = None if self.is_open else self.tried.move if self.tried else verdict.better[0]
        reply = error.reply
        if reply is None and (error is not verdict or error.cause in _SEEN_IN_THE_REPLY):
            reply = next(iter(error.line[1:]), None)
        words = _PLAYED.words if error is verdict else _TRIED.words, "better"
        diagram.compare(self._before, error.move, found, reply, error.threat, words)
        diagram.tiles.setdefault(verdict.move, _PLAYED)
        if found == verdict.better[0]:
            diagram.mark_lines(verdict.chance, theme.GOOD)
        self._light(error)

    def _light(self, verdict: Verdict) -> None:
        is_movers = verdict.wins or verdict.cause == "missed-win"
        owner = verdict.mover if is_movers else other(verdict.mover)
        self.diagram.light(verdict.boards, verdict.board_line, owner)

    def _play_out(self, line: tuple[int, ...]) -> None:
        verdict = self.verdict
        assert verdict
        is_better = line[0] in verdict.better
        subject = self._faulted
        if is_better and self.is_open:
            self.tried = None
            self._settle(at_first_try=False)
        self.diagram.play_out(
            self._before, line, theme.GOOD if is_better else theme.BAD if verdict.better else None
        )
        if is_better:
            subject = verdict
            self.diagram.tiles[verdict.move] = _PLAYED
        if is_better == (subject.cause == "missed-win"):  # Its boards are this line's.
            self._light(subject)

    def _answer(self, move: int) -> None:
        verdict = self.verdict
        if not (verdict and self.is_open):
            return
        if self.diagram.line or move == verdict.move:
            self.thinker.cancel()
            self.tried = self.tried if self.diagram.line else None
            self._arrange()
        elif move not in self._before.moves:
            if self._picker:
                self._picker.refuse(move)
        elif move in verdict.better:
            self._hear(Verdict(verdict.mover, move, "good", "", "", verdict.lead))
        elif not self.thinker.busy:
            self._problem = ""
            self.diagram.show(self._before)
            self.diagram.tiles |= {verdict.move: _PLAYED, move: _TRIED._replace(colour=theme.TEXT)}
            answer = self._game, move, self._reverse, self.you
            self.thinker.start(Question(_judge, answer, self._before, self._game.slow), self._hear)

    def _hear(self, tried: Verdict) -> None:
        self.tried = tried
        if tried.grade == "good":
            self._host.sound("win")
            self._settle(at_first_try=not self._misses)
        else:
            self._host.sound("refusal")
            self._misses += 1
        self._arrange()

    def _settle(self, at_first_try: bool) -> None:
        self._stop_asking()
        self._settled(at_first_try)

    def _stop_asking(self) -> None:
        self.thinker.cancel()
        if self.has_focus:
            self._controls.focus = "next"
        self.is_open = False


def _judge(answer: tuple[Game, int, bool, str], position: State, _should_stop: object) -> Verdict:
    game, move, reverse, you = answer
    return COACHES[game].judge(position, move, reverse, you)
