"""Ultimate's four rules on an example game, since a puzzle is too short to teach them."""

from game.ui.kit import Action, Box, Button, Canvas, Widget, theme
from game.ui.scenes.match.playfields import lesson
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.move_picker import MovePicker
from game.ultimate.rules import START, UltimatePosition

_BOARD = Box(340, 112, 600, 600)
_NEXT = Box.around((_BOARD.centre[0], 747), 300, 46)
_GAME = (36, 4, 37, 13, 38, 22)  # X wins the centre board, and is then sent to it.
_MARKS_AT = {lesson.POINTING: 0, lesson.SENDING: 1, lesson.WINNING: 6, lesson.CLOSING: 6}


class RulesScene(Scene):
    first_focus = "next"

    def __init__(self, host: Host, then: Action) -> None:
        super().__init__(host)
        self.step, self._then = lesson.POINTING, then
        self.board = MovePicker(_BOARD, host.sound)

    def widgets(self) -> list[Widget]:
        squares = self.board.widgets(self._play) if self.step == lesson.POINTING else []
        label = "TO THE PUZZLE" if self.step == lesson.STEPS[-1] else "NEXT RULE"
        onward = Button("next", _NEXT, self._next, label=label, lit=True, style=theme.ACTION)
        return [*squares, onward, lesson.skip_button(self._finish), self.back_button()]

    def update(self, dt: float) -> bool:
        return self.board.update(dt)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "THE RULES OF ULTIMATE")
        pointed = self.controls.pointed_in("square")
        if self.step == lesson.POINTING and pointed is None:
            pointed = _GAME[0]
        tags = self.board.draw_turn(
            canvas, asking=False, pointed=pointed, by_keyboard=False, animated=self.host.animated
        )
        lesson.draw_step(canvas, self.step, self.board, pointed)
        self.board.draw_tags(canvas, tags)

    def _play(self, move: int) -> None:
        self.host.sound(START.turn)
        self._show(lesson.SENDING, START.play(move))

    def _next(self) -> None:
        if (step := self.step + 1) in lesson.STEPS:
            self._show(step, UltimatePosition(_GAME[: _MARKS_AT[step]]))
        else:
            self._finish()

    def _show(self, step: int, position: UltimatePosition) -> None:
        self.step, self.controls.focus = step, "next"
        self.board.show(position, self.host.animated)

    def _finish(self) -> None:
        self.host.prefer(knows_ultimate=True)
        self._then()
