"""The positions that are due: first the bare board and one question, then the game's move."""

from contextlib import suppress
from functools import partial

from game.core.errors import NoughtsError
from game.core.state import State
from game.play import practise, puzzle_progress
from game.play.history import Place
from game.ui.kit import Box, Button, Canvas, Widget, draw_symbol, theme
from game.ui.scenes.dialog import Dialog, as_sentence
from game.ui.scenes.match.review import story
from game.ui.scenes.match.review.diagram import Tile
from game.ui.scenes.match.review.moment import Moment
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title
from game.workers.thinking import Question, Thinker

_TILES = story.FOOT.inset(16, 14).row(34, 90)
_QUESTION, _TURN = story.WORDS.row(60, 200), story.WORDS.row(-90, 80)
_QUESTION_STYLE = theme.Style("sentence", 38)
_IN_A_ROW = 12
_IN_VIEW = 2 * _IN_A_ROW
_SET_AHEAD = 3  # Questions that are worked out while the player thinks.
_DOUBLE_PRESS_SECONDS = 0.4


def open_practise(host: Host, places: list[Place]) -> None:
    legal = []
    for place in places:
        with suppress(NoughtsError):  # A save that was edited may hold an illegal move.
            place.past.replay()
            legal.append(place)
    if legal:
        host.push(PractiseScene(host, legal))
    else:
        host.push(Dialog(host, "Nothing to practise", "The moves of these games cannot be played."))


class PractiseScene(Scene):
    def __init__(self, host: Host, places: list[Place]) -> None:
        super().__init__(host)
        self.places, self._game = places, places[0].past.game
        self.questions: dict[int, practise.Question] = {}  # By number, once they are set.
        self.results: dict[int, bool] = {}  # By number: whether the answer was right.
        self.moment = Moment(self, self._game, "")
        self._board = self.moment.diagram.board
        self._squares = self._board.widgets(self._click)
        self._setter, self._problem = Thinker(), ""
        self._ask(0)

    @property
    def question(self) -> practise.Question | None:
        """The one that is waiting for an answer."""
        return None if self.number in self.results else self.questions.get(self.number)

    def widgets(self) -> list[Widget]:
        button = partial(Button, style=theme.ACTION)
        back = self.back_button()
        back.action = self.host.pop  # Esc first takes back a half-typed move.
        if self.number in self.results:
            label = "FINISH" if self.number == len(self.places) - 1 else "NEXT"
            onward = button("next", story.LOWER_ROW, self._go_on, label=label, lit=True)
            return [*self.moment.widgets(), onward, back]
        show = button(
            "give up",
            story.UPPER_ROW,
            partial(self._answer, None),
            label="SHOW ME",
            enabled=bool(self.question),
            tip="It counts as a miss.",
        )
        skip = button("skip", story.LOWER_ROW, self._go_on, label="SKIP")
        return [*self._squares, show, skip, back]

    def key(self, key: int) -> None:
        if self.question and (move := self._board.move_for_key(key)) is not None:
            self._answer(move)

    def back(self) -> None:
        if not self._board.take_back_key():
            super().back()

    def update(self, dt: float) -> bool:
        try:
            news = self._setter.poll()
        except NoughtsError as error:
            news, self._problem = True, as_sentence(error)
        self._set_next()
        return self.moment.update(dt) or news

    def close(self) -> None:
        self._setter.close()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "PRACTISE")
        if self.number in self.results:
            past, mistake = self.places[self.number]
            self.moment.draw_board(canvas)
            self.moment.draw_words(canvas, f"Move {mistake.at + 1} against {past.rival.name}")
        else:
            self._draw_question(canvas)
        draw_panel(canvas, story.FOOT, "RIGHT AT THE FIRST TRY")
        first = self.number - self.number % _IN_VIEW
        tiles = _TILES.grid(_IN_A_ROW, 2, gap=6)
        for number, tile in zip(range(first, len(self.places)), tiles, strict=False):
            self._draw_tile(canvas, number, tile)

    def _draw_question(self, canvas: Canvas) -> None:
        diagram, question = self.moment.diagram, self.question
        pointed = self.controls.pointed_in("square")
        diagram.draw(canvas, True, pointed if question else None, self.controls.by_keyboard)
        story.draw_heading(canvas, f"Position {self.number + 1} of {len(self.places)}")
        if question:
            canvas.paragraph(question.words, _QUESTION, _QUESTION_STYLE, middle=True)
        else:
            waiting = self._problem or "Setting the question…"
            canvas.paragraph(waiting, _QUESTION, theme.CAPTION, theme.QUIET, middle=True)
        mark, refusal = diagram.position.turn, self._board.refusal
        turn = refusal or f"Your turn as {mark}{self._board.directions}."
        if self.places[self.number].past.reverse:
            turn += " Against Loser, try not to make a line."
        colour = theme.BAD if refusal else theme.MARK_COLOURS[mark]
        canvas.paragraph(turn, _TURN, theme.NOTE, colour, middle=True)

    def _draw_tile(self, canvas: Canvas, number: int, tile: Box) -> None:
        is_up, result = number == self.number, self.results.get(number)
        fill = theme.blend(theme.GROUND, theme.GOOD, 0.18 * bool(result))
        canvas.panel(tile, fill, theme.ACCENT if is_up else theme.EDGE, 8, 2.5 if is_up else 1)
        if result is not None:
            symbol, colour = ("tick", theme.GOOD) if result else ("dash", theme.BAD)
            draw_symbol(canvas, symbol, Box.around(tile.centre, 22), colour)
        else:
            ink = theme.TEXT if is_up else theme.FAINT
            canvas.text(str(number + 1), tile, theme.SMALL, ink, "centre")

    def _ask(self, number: int) -> None:
        self.number, self._asked_at, self._problem = number, self.host.clock, ""
        place = self.places[number]
        self.moment.clear()
        self.moment.diagram.show(practise.position_of(place)[0])
        self.controls.focus = self._squares[self._board.first_focus].id
        self._set_next()
        if not practise.has_been_asked(place):
            self.host.saves.history.change(self._game, partial(practise.with_asked, place=place))

    def _set_next(self) -> None:
        ahead = range(self.number, min(self.number + _SET_AHEAD, len(self.places)))
        number = next((each for each in ahead if each not in self.questions), None)
        if number is not None and not (self._setter.busy or self._problem):
            work = Question(_set, self.places[number], self._game.start, self._game.slow)
            self._setter.start(work, partial(self.questions.__setitem__, number))

    def _click(self, move: int) -> None:
        """A second Enter on Next must not answer the next question."""
        is_hasty = self.host.clock - self._asked_at < _DOUBLE_PRESS_SECONDS
        if not (self.controls.by_keyboard and is_hasty):
            self._answer(move)

    def _answer(self, move: int | None) -> None:
        """None is for Show me."""
        question, place = self.question, self.places[self.number]
        if not question:
            return
        if move is not None and move not in question.verdicts:
            self._board.refuse(move)
            return
        self.results[self.number] = is_right = move in question.right
        today = puzzle_progress.local_time().date()
        self.host.saves.history.change(
            self._game, partial(practise.with_answer, place=place, is_right=is_right, today=today)
        )
        self.moment.you, self.controls.focus = place.past.mark, "next"
        verdict = question.verdicts[question.played]
        self.moment.pose(question.position, verdict, asks=False, reverse=place.past.reverse)
        if move is not None:
            self.host.sound("win" if is_right else "refusal")
            self.moment.add_answer(move, *_marked(question, move, practise.is_turned(place)))

    def _go_on(self) -> None:
        if self.number + 1 < len(self.places):
            self._ask(self.number + 1)
            return
        self.host.pop()
        right = [self.places[number] for number, is_right in self.results.items() if is_right]
        mended = sum(map(practise.is_turned, right))
        if self.results:
            score = f"{len(right)} of {len(self.results)} right"
            self.host.toast(f"{score}, and {mended} mended." if mended else f"{score}.")


def _set(place: Place, _position: State, _should_stop: object) -> practise.Question:
    return practise.set_question(place)


def _marked(question: practise.Question, move: int, mends: bool) -> tuple[Tile, story.Note]:
    """An answer's tile, and what is said of it."""
    is_right, verdict = move in question.right, question.verdicts[move]
    old = question.verdicts[question.played]
    if move == question.played:
        words = "That is the move that you played."
    elif question.asks_for_fault:
        wanted = f"You wanted a move that would {question.fault}, like the one marked “played”."
        words = f"That would {question.fault} too." if is_right else wanted
    elif is_right:
        words = old.instead if move in old.better else "That works too."
    else:
        words = verdict.finding
    # A bad move that is a right answer would mislead in either colour.
    colour = theme.TEXT if question.asks_for_fault else theme.GOOD if is_right else theme.BAD
    tile = Tile("played", theme.BAD) if move == question.played else Tile("yours", colour)
    if not is_right:
        return tile, story.Note("Not that one", words, theme.BAD, "alert")
    title = "Right! That one is mended" if mends else "Right! Once more tomorrow"
    return tile, story.Note(title, words, theme.GOOD, "tick")
