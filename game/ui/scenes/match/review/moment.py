"""One move and its verdict, on the board and in words. A person is asked to find a better one.

The review shows its moves with this, and Practise the move from the game, once it is answered.
"""

from functools import partial

from game.core.errors import NoughtsError
from game.core.lines import other
from game.core.state import State
from game.core.text import plural
from game.core.verdicts import OPINION, Verdict
from game.core.voice import Voice, capital
from game.play.coaches import COACHES
from game.play.games import Game
from game.play.history import LONGEST_WIN
from game.play.practise import FAULTS
from game.ui.kit import Button, Canvas, Widget, theme
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.match.review.diagram import Diagram, Tile
from game.ui.scenes.match.review.story import BOARD, UPPER_ROW, Note, draw_heading, draw_story
from game.ui.scenes.scene import Scene
from game.workers.thinking import Question, Thinker

_PLAYED, _TRIED = Tile("played", theme.BAD), Tile("tried", theme.BAD)
# Causes.
_SEEN_IN_THE_REPLY = (OPINION, "allows-win", None)
_SEEN_IN_THE_ANSWER = ("missed-win", "passes-board", "misses-block", "misses-two")


class Moment:
    def __init__(self, scene: Scene, game: Game, you: str) -> None:
        self.diagram = Diagram(scene.host, game, BOARD)
        self.thinker = Thinker()
        self.verdict: Verdict | None = None
        self.is_open = False  # A better move is still being asked for.
        self.tried: Verdict | None = None  # On the latest answer.
        self.you = you
        self._host, self._controls, self._game = scene.host, scene.controls, game
        self._before, self._reverse, self._problem = game.start, False, ""
        self._board = self.diagram.board
        self._squares = self._board.widgets(self._answer)
        self._own_tiles: dict[int, Tile] = {}
        self._own_note: Note | None = None

    def pose(self, before: State, verdict: Verdict, asks: bool, reverse: bool) -> None:
        self.clear()
        self._before, self.verdict, self._reverse = before, verdict, reverse
        self.is_open = asks and bool(verdict.better) and (verdict.turns or 0) <= LONGEST_WIN
        if self.is_open and self._game.slow:
            self.thinker.warm_up()
        self._arrange()

    def add_answer(self, move: int, tile: Tile, note: Note) -> None:
        """Show the answer to a question that the scene has asked itself."""
        self._own_tiles, self._own_note = {move: tile}, note
        self._arrange()

    def clear(self) -> None:
        """Leave the diagram to the scene."""
        self._stop_asking()
        self.verdict = self.tried = self._own_note = None
        self._own_tiles, self._problem = {}, ""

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
        cost = () if self.is_open else verdict.line  # It may run through the answer.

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
        if self.is_open and (move := self._board.move_for_key(key)) is not None:
            self._answer(move)

    def take_back_key(self) -> bool:
        return self._board.take_back_key()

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
        asking = self.is_open and not self.thinker.busy
        by_keyboard = self._controls.by_keyboard and self.has_focus
        self.diagram.draw(canvas, asking, self._controls.pointed_in("square"), by_keyboard)

    def draw_words(self, canvas: Canvas, heading: str, aside: Note | None = None) -> None:
        """`aside` is the mover's own reason. The reader's opponent has its say even on an error."""
        if verdict := self.verdict:
            draw_heading(canvas, heading, verdict.basis)
            finding = self._outline(verdict) if self._holds_back(verdict) else verdict.finding
            note = self._note(verdict) or aside
            if aside and self.you == other(verdict.mover) and not self.diagram.line:
                note = aside
            draw_story(canvas, verdict.title, finding, note)

    def _holds_back(self, error: Verdict) -> bool:
        """Whether to keep back what is wrong with a move, as that points at where to play."""
        if not self.is_open:
            return False
        squares = {_reply_to(error), *(square for line in error.threat for square in line)}
        points = any(move in squares or move // 9 in error.boards for move in self._before.moves)
        return points or error.cause in _SEEN_IN_THE_ANSWER

    def _outline(self, error: Verdict) -> str:
        """What can be said of an error without a square or a board."""
        if not error.turns:
            return ""
        voice = Voice(error.mover, self.you)
        win = "win at once" if error.turns == 1 else f"force a win in {plural(error.turns, 'move')}"
        if error.cause == "missed-win":
            return f"{capital(voice.mover)} had a chance to {win}."
        return f"It let {voice.rival} {win}."

    def _note(self, verdict: Verdict) -> Note | None:
        line, tried = self.diagram.line, self.tried
        if self.is_open:
            return self._prompt(verdict)
        if not verdict.better or line[:1] == (verdict.move,):
            return None if line else self._own_note
        if tried and not line:
            words = verdict.instead if tried.move in verdict.better else "That works too."
            return Note("You found it!", words, theme.GOOD, "tick")
        if self._own_note and not line:
            return self._own_note
        return Note("A better move", verdict.instead, theme.GOOD, "1" if line else "")

    def _prompt(self, verdict: Verdict) -> Note:
        if self._board.refusal:
            return Note("Find a better move", self._board.refusal, theme.ACCENT)
        if self.thinker.busy:
            return Note("Let me see…", "", theme.ACCENT)
        if self._problem:
            return Note("I could not check that move", self._problem, theme.BAD, "alert")
        if tried := self.tried:
            is_same, words = tried.cause == verdict.cause, tried.finding
            if (is_same or self._holds_back(tried)) and (fault := FAULTS.get(tried.cause or "")):
                fault = fault.format(rival=other(tried.mover))
                words = f"That would {fault}{' too' if is_same else ''}." if tried.better else ""
            elif self._holds_back(tried):
                words = ""
            return Note("Not that one. Try another", words, theme.BAD, "alert")
        turn = f"Your turn as {self._before.turn}{self._board.directions}."
        return Note("Find a better move", turn, theme.ACCENT)

    def _arrange(self) -> None:
        """Draw the move, or the question as it now stands."""
        verdict, diagram = self.verdict, self.diagram
        assert verdict
        if not verdict.better:
            diagram.show(self._before.play(verdict.move), ringed=verdict.move)
            diagram.mark_lines(verdict.threat, theme.ACCENT)
            self._light(verdict)
            return
        error = self.tried if self.tried and self.is_open else verdict
        found = None if self.is_open else self.tried.move if self.tried else verdict.better[0]
        words = _PLAYED.words if error is verdict else _TRIED.words, "better"
        if self._holds_back(error):
            diagram.compare(self._before, error.move, labels=words)
        else:
            diagram.compare(self._before, error.move, found, _reply_to(error), error.threat, words)
            self._light(error)
        diagram.tiles.setdefault(verdict.move, _PLAYED)
        diagram.tiles |= self._own_tiles
        if found == verdict.better[0]:
            diagram.mark_lines(verdict.chance, theme.GOOD)

    def _light(self, verdict: Verdict) -> None:
        is_movers = verdict.wins or verdict.cause == "missed-win"
        owner = verdict.mover if is_movers else other(verdict.mover)
        self.diagram.light(verdict.boards, verdict.board_line, owner)

    def _play_out(self, line: tuple[int, ...]) -> None:
        verdict = self.verdict
        assert verdict
        is_better = line[0] in verdict.better
        if self.is_open:
            self.tried = None
            self._stop_asking()
        self.diagram.play_out(
            self._before, line, theme.GOOD if is_better else theme.BAD if verdict.better else None
        )
        if is_better:
            self.diagram.tiles[verdict.move] = _PLAYED
        if is_better == (verdict.cause == "missed-win"):  # Its boards are this line's.
            self._light(verdict)

    def _answer(self, move: int) -> None:
        verdict = self.verdict
        if not (verdict and self.is_open):
            return
        if move == verdict.move:
            self.thinker.cancel()
            self.tried = None
            self._arrange()
        elif move not in self._before.moves:
            self._board.refuse(move)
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
        self._host.sound("win" if tried.grade == "good" else "refusal")
        if tried.grade == "good":
            self._stop_asking()
        self._arrange()

    def _stop_asking(self) -> None:
        self.thinker.cancel()
        if self.has_focus:
            self._controls.focus = "next"
        self.is_open = False


def _reply_to(error: Verdict) -> int | None:
    if error.reply is None and error.cause in _SEEN_IN_THE_REPLY:
        return next(iter(error.line[1:]), None)
    return error.reply


def _judge(answer: tuple[Game, int, bool, str], position: State, _should_stop: object) -> Verdict:
    game, move, reverse, you = answer
    return COACHES[game].judge(position, move, reverse, you)
