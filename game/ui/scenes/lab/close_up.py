"""The panel beside the wall, which shows one question's board with the champion's move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.core.lines import Mark
from game.play.games import game_of
from game.ui.kit import Box, Canvas, blend, clamp, draw_mark, theme
from game.ui.scenes.lab.learning import Learned, Learning
from game.ui.scenes.scene import heading_of
from game.ui.views.boards import board_view
from game.ui.views.creatures import Eyes, draw_creature, draw_crown

BOX = Box(848, 276, 408, 440)
_BOARD = Box(BOX.x + 16, BOX.y + 42, 260, 260)
_SIDE = Box(_BOARD.right + 10, _BOARD.y, 110, _BOARD.height)
CHAMPION = Box.around((_SIDE.centre[0], _SIDE.y + 76), 92)
_CAPTION = BOX.inset(12, 0).row(304, 70)
_ROOM_FOR_A_WORD = 70  # In a smaller square, the words go in a key.
REVEAL_SECONDS = 0.9  # For the old move to be seen, and the new one to be drawn.


class _Move(NamedTuple):
    square: int
    word: str
    is_right: bool
    drawn: float  # How much of the champion's mark stands in it, from 0 to 1.


class CloseUp(NamedTuple):
    question: int
    heading: str
    is_right: bool
    moves: Sequence[_Move]
    caption: str
    aside: str = ""
    hop: float = 0  # Of the champion, from 0 to 1.


def of_tile(learning: Learning, tile: int) -> CloseUp:
    """Where only some of a tile's turns and mirrors are wrong, it shows one of those."""
    exam, answers = learning.exam, learning.report.answers
    questions = np.flatnonzero(exam.tile_of == tile)
    question = int(questions[answers.right[questions].argmin()])
    move, is_right = int(answers.moves[question]), bool(answers.right[question])
    moves = [_Move(each, "right", True, 0) for each in exam.right_moves(question) if each != move]
    moves.append(_Move(move, "its move", is_right, 1))
    right = int(answers.right[questions].sum())
    verdict = "RIGHT" if is_right else "PARTLY RIGHT" if right else "WRONG"
    return CloseUp(
        question,
        f"{exam.skill(question).doing.upper()}: {verdict}",
        is_right,
        moves,
        "It gets this one right." if is_right else exam.why_wrong(question, move),
        f"Right in {right} of its {len(questions)} turns and mirrors" * (len(questions) > 1),
    )


def of_learned(learning: Learning, learned: Learned, seconds: float) -> CloseUp:
    """`seconds` after it came on show."""
    exam, (question, before, after, _) = learning.exam, learned
    when = "JUST LEARNED" if learning.is_example_recent else "LEARNED EARLIER"
    caption = "Point at any tile to see its board."
    drawn = clamp(seconds / REVEAL_SECONDS * 3 - 1.5)
    moves = [_Move(before, "before", False, 1)]
    moves += [_Move(after, "after", True, drawn)] if drawn else []
    return CloseUp(
        question,
        f"{when}: {exam.skill(question).doing.upper()}",
        True,
        moves,
        exam.why_wrong(question, before) if exam.is_subtle(question, before) else caption,
        hop=max(0, 1 - abs(seconds / REVEAL_SECONDS * 4 - 3)),
    )


def draw_close_up(canvas: Canvas, learning: Learning, close_up: CloseUp) -> None:
    position = learning.exam.position(close_up.question)
    board = board_view(game_of(position), _BOARD)
    board.show(position, animate=False)
    canvas.panel(BOX)
    colour = theme.GOOD if close_up.is_right else theme.BAD
    canvas.text(close_up.heading, heading_of(BOX), theme.ACTION, colour)
    canvas.still(position, _BOARD, lambda: board.draw(canvas))
    for move in close_up.moves:
        _draw_move(canvas, move, position.turn, board.squares[move.square])
    if board.squares[0].width < _ROOM_FOR_A_WORD:
        for row, move in enumerate({move.word: move for move in close_up.moves}.values()):
            line = _SIDE.row(186 + 34 * row, 26)
            _draw_move(canvas, move, position.turn, line.column(2, 26))
            canvas.text(move.word, line.column(34, 78), theme.BODY, _colour_of(move))
    eyes: Eyes = "left" if not close_up.is_right else "happy"
    champion = CHAMPION.moved(0, -12 * close_up.hop)
    draw_creature(canvas, learning.report.attempt.best.look, champion, eyes)
    if not learning.report.chasing:
        draw_crown(canvas, champion)
    turn = theme.MARK_COLOURS[position.turn]
    canvas.text(f"{position.turn} to move", _SIDE.row(136, 28), theme.LEAD, turn, "centre")
    canvas.paragraph(close_up.aside, _SIDE.row(176, 96), theme.BODY, theme.QUIET, "centre")
    ink = theme.QUIET if close_up.is_right else theme.TEXT
    canvas.paragraph(close_up.caption, _CAPTION, theme.BODY, ink, "centre", middle=True)


def _colour_of(move: _Move) -> theme.Colour:
    return theme.GOOD if move.is_right else theme.BAD


def _draw_move(canvas: Canvas, move: _Move, mark: Mark, square: Box) -> None:
    """Like a tile: solid if it is right, and hollow if it is wrong."""
    colour, box = _colour_of(move), square.inset(square.width * 0.05)
    is_large = square.width >= _ROOM_FOR_A_WORD
    fill = blend(theme.GROUND, colour, 0.3 if is_large else 0.5) if move.is_right else theme.GROUND
    canvas.panel(box, fill, colour, box.width * 0.16, line=3 if move.drawn else 1)
    if is_large:
        word = Box.around(box.at(0.5, 0.8 if move.drawn else 0.5), box.width - 12, 20)
        canvas.text(move.word, word, theme.BODY, theme.TEXT if move.is_right else colour, "centre")
        box = Box.around(box.at(0.5, 0.38), box.width * 0.7)
    draw_mark(canvas, mark, box, move.drawn, 1 if move.is_right else 0.6, glow=False)
