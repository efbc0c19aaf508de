"""An Ultimate board that a person moves on: the keys, the preview of a move, and refusals."""

from collections.abc import Callable, Collection

import pygame

from game.core.lines import CENTRE, SQUARE_NAMES
from game.ui.kit import Box, Canvas, theme
from game.ui.views.board import KEY_DIGITS, SQUARE_KEYS
from game.ui.views.ultimate_board import UltimateBoardView, draw_pill
from game.ultimate.rules import why_not

Tags = dict[int, tuple[str, theme.Colour]]  # By board: the words on its top edge.

_REFUSAL_SECONDS = 2.5
_FLASH_SECONDS = 0.6


class MovePicker(UltimateBoardView):
    def __init__(self, box: Box, sound: Callable[[str], None]) -> None:
        super().__init__(box)
        self.refusal = ""  # Why the last move that was tried is not allowed, for a while.
        self._sound = sound
        self._refused_for = 0.0
        self._typed_board: int | None = None  # The first of a free move's two digits.
        self._typing = False

    def begin_turn(self) -> None:
        self._typed_board, self.refusal = None, ""

    def update(self, dt: float) -> bool:
        refusing = bool(self.refusal)
        self._refused_for += dt
        if self._refused_for > _REFUSAL_SECONDS:
            self.refusal = ""
        return super().update(dt) or refusing

    def move_for_key(self, key: int) -> int | None:
        """The move that this key completes, if any. It may be illegal."""
        if key == pygame.K_BACKSPACE:
            self.take_back_key()
        if key not in SQUARE_KEYS:
            return None
        place, self._typing = SQUARE_KEYS[key], True
        if (board := self._board_to_type_in) is not None:
            return 9 * board + place
        if place in self.position.playable_boards:
            self._typed_board, self.refusal = place, ""
            self._sound("click")
        else:
            self.refuse(9 * place)
        return None

    def take_back_key(self) -> bool:
        """Forget a move that is half typed. Returns whether there was one."""
        typed, self._typed_board = self._typed_board, None
        return typed is not None

    def focus_after(self, move: int) -> int:
        """Where the keyboard's focus should be now, given the square that it is on."""
        moves = self.position.moves
        if move in moves or not moves:
            return move
        return min(moves, key=lambda each: each % 9 != CENTRE)

    def refuse(self, move: int) -> None:
        self.refusal, self._refused_for = f"Not there: {why_not(self.position, move)}", 0
        self._sound("refusal")

    @property
    def directions(self) -> str:
        """Where to move, as words to follow "Your turn"."""
        position = self.position
        if self._typed_board is not None:
            return f": now a square in the {SQUARE_NAMES[self._typed_board]} board"
        if position.target is not None:
            return f", in the {SQUARE_NAMES[position.target]} board"
        return ": a free move, in any lit board" if position.history else ": start anywhere"

    def draw_turn(
        self,
        canvas: Canvas,
        *,
        asking: bool,
        pointed: int | None,
        by_keyboard: bool,
        animated: bool,
        hinted: Collection[int] = (),
        covered: Collection[int] = (),
        previews: bool = True,
    ) -> Tags:
        """Draw all but the tags, which are returned so that they can go over anything else.

        `asking` is whether a person is to move. The caller draws on the `covered` squares itself.
        Without `previews`, pointing does not say what a move would do, which could be an answer.
        """
        position = self.position
        lit = position.playable_boards if self._typed_board is None else (self._typed_board,)
        numbered = asking and (self._typing or by_keyboard)
        free = [move for move in position.moves if move // 9 in lit]
        free = [move for move in free if move != pointed and move not in covered]
        typing_square = numbered and self._board_to_type_in is not None
        self.draw(canvas, lit, dotted=() if typing_square else free)
        self._draw_flash(canvas, animated)
        for move in hinted:
            self.ring(canvas, move, theme.GOOD, filled=True)
            if move != pointed and not typing_square:
                canvas.text("hint", self.squares[move], theme.SMALL, theme.GOOD, "centre")
        tags: Tags = {}
        colour = theme.MARK_COLOURS[position.turn]
        if typing_square:
            for move in free:
                canvas.text(KEY_DIGITS[move % 9], self.squares[move], theme.BODY, colour, "centre")
        elif numbered:
            tags = {index: (f"key {KEY_DIGITS[index]}", colour) for index in lit}
        if pointed in position.moves and pointed // 9 in lit:
            self.ghost(canvas, pointed, position.turn, 0.6)
            tags |= self._draw_preview(canvas, pointed) if previews else {}
        return tags

    def draw_tags(self, canvas: Canvas, tags: Tags) -> None:
        for index, tag in tags.items():
            draw_pill(canvas, self.boards[index].at(0.5, 0), *tag)

    def _draw_flash(self, canvas: Canvas, animated: bool) -> None:
        """After a refusal, draw the eye to where a move is allowed."""
        fading = 1 - self._refused_for / _FLASH_SECONDS
        if self.refusal and fading > 0:
            line = 3 + round(5 * fading) if animated else 5
            for index in self.position.playable_boards:
                self.outline(canvas, index, theme.TEXT, line)

    def _draw_preview(self, canvas: Canvas, move: int) -> Tags:
        """Where the move would send the other side. Returns the tag that says so."""
        after = self.position.play(move)
        if after.finished:
            return {move // 9: ("wins the game" if after.winner else "a draw", theme.TEXT)}
        colour = theme.MARK_COLOURS[after.turn]
        for index in after.playable_boards:
            self.outline(canvas, index, colour, line=2 if after.target is None else 3)
        where = "anywhere" if after.target is None else "here"
        return {move % 9: (f"sends {after.turn} {where}", colour)}

    @property
    def _board_to_type_in(self) -> int | None:
        target = self.position.target
        return self._typed_board if target is None else target
