"""The panel beside the stage, which shows one thing from the beat up close."""

import numpy as np

from game.lab.ancestry import Looks
from game.lab.report import Breeding, Contest, Report
from game.lab.scorers.scorer import Bout, ExamAnswer
from game.noughts.rules import Position
from game.play.games import game_of
from game.ui.kit import Box, Canvas, between, draw_symbol, theme
from game.ui.scenes.lab.captions import about_child
from game.ui.scenes.lab.show import Beat
from game.ui.scenes.lab.stage import FIRST_BORN, phase
from game.ui.scenes.scene import draw_panel
from game.ui.views.board import BoardView
from game.ui.views.boards import board_view
from game.ui.views.creatures import (
    Eyes,
    colour_of,
    draw_creature,
    draw_spark,
    patch_box,
)

BOX = Box(848, 68, 408, 292)
_INSIDE = BOX.inset(14, 0)
_THREE = [Box.around((BOX.centre[0] + 140 * side, BOX.y + 112), 108) for side in (-1, 0, 1)]
_TWO = [Box.around((BOX.centre[0] + 96 * side, BOX.y + 112), 124) for side in (-1, 1)]
_NOTE = _INSIDE.row(218, 62)


def has_subject(report: Report, beat: Beat | None) -> bool:
    """A run that has just been opened from its save has no record of its last generation."""
    if beat is Beat.COMPETE:
        return bool(report.contest and report.contest.examples)
    return bool(beat and report.breeding)


def draw_spotlight(canvas: Canvas, report: Report, beat: Beat | None, progress: float) -> None:
    """For a beat of which `has_subject` is true."""
    breeding = report.breeding
    if beat is Beat.COMPETE and report.contest:
        _draw_contest(canvas, report.contest, progress)
    elif beat is Beat.SELECTION and breeding:
        _draw_fates(canvas, breeding)
    elif beat is Beat.CROSSOVER and breeding:
        draw_panel(canvas, BOX, "A TYPICAL CHILD")
        _draw_family(canvas, report, breeding.typical, breeding.crossed, "child", progress)
        _note(canvas, about_child(report))
    elif beat is Beat.MUTATION and breeding:
        _draw_mutation(canvas, report, breeding, progress)


def draw_pointed_at(canvas: Canvas, report: Report, row: int) -> None:
    creatures = report.creatures
    rank = f"ranked {creatures.ranks[row] + 1:,}"
    draw_panel(canvas, BOX, f"THIS NET, {rank.upper()} OF {creatures.total:,}")
    if creatures.parents is None:
        _portrait(canvas, creatures.looks[row], _THREE[1], rank)
        origin = "It was born at random." if report.at_random else "A save keeps no family tree."
    elif creatures.is_clone[row]:
        _portrait(canvas, creatures.looks[row], _THREE[1], rank)
        origin = f"A copy of last time's number {creatures.parents[row, 0] + 1:,}."
    else:
        _draw_family(canvas, report, row, creatures.looks, rank, 1)
        origin = "Its parents are on its left."
        if len(set(creatures.parents[row])) == 1:
            twice = report.settings.crossover
            origin = "The same parent was picked twice." if twice else "Its parent is on its left."
    _note(canvas, f"{origin}\nClick to try it.")


def _note(canvas: Canvas, text: str) -> None:
    canvas.paragraph(text, _NOTE, theme.NOTE, align="centre", middle=True)


def _portrait(canvas: Canvas, look: Looks, box: Box, label: str, eyes: Eyes = "open") -> None:
    draw_creature(canvas, look, box, eyes)
    _label(canvas, box, label)


def _label(canvas: Canvas, box: Box, label: str) -> None:
    canvas.text(
        label, Box.around((box.centre[0], box.bottom + 22), 136, 26), theme.LEAD, align="centre"
    )


def _draw_family(
    canvas: Canvas, report: Report, row: int, looks: Looks, label: str, progress: float
) -> None:
    """Until `progress` is far enough on, the child's patches fly in from its parents."""
    creatures, child = report.creatures, _THREE[2]
    assert creatures.parents is not None
    assert creatures.parent_looks is not None
    ranks, parents = creatures.parents[row], creatures.parent_looks[row]
    sides = (0, 1) if ranks[0] != ranks[1] else (1,)
    for side in sides:
        _portrait(canvas, parents[side], _THREE[side], f"was no. {ranks[side] + 1:,}")
    if ranks[0] != ranks[1]:
        plus = Box.around(between(_THREE[0].centre, _THREE[1].centre, 0.5), 30)
        canvas.text("+", plus, theme.HEADLINE, theme.QUIET, "centre")
    arrow = Box.around(between(_THREE[1].centre, child.centre, 0.5), 28)
    draw_symbol(canvas, "right", arrow, theme.QUIET)
    _label(canvas, child, label)
    if progress >= FIRST_BORN:
        draw_creature(canvas, looks[row], child)
        return
    count = len(looks[row])
    for patch in range(count):
        start = FIRST_BORN * 0.7 * patch / count
        if flown := theme.ease(phase(progress, start, start + FIRST_BORN * 0.3)):
            # A patch that neither parent has is a mean, and both halves of it fly in and merge.
            givers = [side for side in sides if (parents[side, patch] == looks[row, patch]).all()]
            for side in givers[:1] or sides:
                source, target = (patch_box(box, patch, count) for box in (_THREE[side], child))
                box = Box.around(between(source.centre, target.centre, flown), *target[2:])
                colour = colour_of(looks[row] if flown > 0.99 else parents[side], patch)
                canvas.panel(box, colour, theme.GROUND, radius=3)


def _draw_fates(canvas: Canvas, breeding: Breeding) -> None:
    elders = breeding.elders
    draw_panel(canvas, BOX, "THE FIRST AND THE LAST")
    for row, box in zip((0, -1), _TWO, strict=True):
        eyes: Eyes = "happy" if breeding.bred[row] else "out"
        _portrait(canvas, elders.looks[row], box, f"ranked {elders.ranks[row] + 1:,}", eyes)
        fate = ("has children", theme.GOOD) if breeding.bred[row] else ("dies out", theme.BAD)
        place = Box.around((box.centre[0], box.bottom + 60), 180, 30)
        canvas.text(fate[0], place, theme.HEADING, fate[1], "centre")


def _draw_mutation(canvas: Canvas, report: Report, breeding: Breeding, progress: float) -> None:
    row, (before, after) = breeding.typical, _TWO
    struck, patches = phase(progress, 0.15, 0.4), np.flatnonzero(breeding.mutated[row]).tolist()
    draw_panel(canvas, BOX, "THE SAME CHILD")
    _portrait(canvas, breeding.crossed[row], before, "before")
    _portrait(
        canvas, (report.creatures.looks if struck > 0.3 else breeding.crossed)[row], after, "after"
    )
    draw_symbol(canvas, "right", Box.around((BOX.centre[0], before.centre[1]), 36), theme.QUIET)
    for patch in patches if struck else ():
        cell = patch_box(after, patch, breeding.mutated.shape[1])
        if struck < 1:
            draw_spark(canvas, cell.centre, 24 + 50 * min(struck, 1 - struck) * 2)
        elif not breeding.mutated[row].all():
            canvas.panel(cell.inset(-2), None, theme.TEXT, radius=4, line=3)
    if breeding.blended and patches:
        _note(canvas, "Its shades shift a little. Its children can inherit that.")
    elif patches:
        _note(canvas, "The new colour marks the change. Its children can inherit it.")
    else:
        _note(canvas, "Chance left this child as it was.")


def _draw_contest(canvas: Canvas, contest: Contest, progress: float) -> None:
    first, last = contest.examples[0], contest.examples[-1]
    if isinstance(first, Bout) and len(contest.examples) == 1:
        draw_panel(canvas, BOX, "A GAME FROM THIS GENERATION")
        board = Box(BOX.x + 14, BOX.y + 44, 236, 236)
        _draw_bout(
            canvas, first, contest, Box(board.right + 8, BOX.y + 100, 140, 0), board, progress, 96
        )
        note = "Some moves are random."
        aside = Box(board.right + 8, board.bottom - 48, 140, 48)
        canvas.paragraph(note, aside, colour=theme.QUIET, align="centre")
        return
    heading = "GAMES FROM THIS GENERATION"
    if isinstance(first, ExamAnswer) and isinstance(last, ExamAnswer):
        # The question is picked as one that splits them, if there is one, so the heading says so.
        lead = "THEY DISAGREE" if first.right and not last.right else "EXAM QUESTION"
        heading = f"{lead}: WHERE SHOULD {first.position.turn} GO?"
    draw_panel(canvas, BOX, heading)
    if isinstance(first, Bout):
        note = "One side is made to play some random moves."
        canvas.text(note, _INSIDE.row(264, 22), colour=theme.QUIET, align="centre")
    examples = contest.examples
    for example, column in zip(examples, _INSIDE.row(44, 240).grid(len(examples)), strict=True):
        board = Box.around((column.centre[0], column.y + 138), 108)
        canvas.panel(board.inset(-3), theme.GROUND, None, radius=8)
        if isinstance(example, ExamAnswer):
            _draw_answer(canvas, example, contest, column, board, progress)
        else:
            _draw_bout(canvas, example, contest, column, board, progress)


def _draw_answer(
    canvas: Canvas, answer: ExamAnswer, contest: Contest, column: Box, box: Box, progress: float
) -> None:
    position, look = answer.position, contest.looks[answer.place]
    assert isinstance(position, Position)
    draw_creature(canvas, look, Box.around((column.centre[0], column.y + 26), 52))
    canvas.text(f"ranked {answer.place + 1:,}", column.row(56, 22), theme.BODY, align="centre")
    board = BoardView(box, ground=theme.PANEL)
    board.show(position, animate=False)
    word, colour = ("right", theme.GOOD) if answer.right else ("wrong", theme.BAD)
    if progress > 0.1:
        board.tint(canvas, [answer.square], colour if progress > 0.2 else theme.QUIET, ring=True)
        board.ghost(canvas, answer.square, position.turn, 0.8)
    board.draw(canvas)
    if progress > 0.2:
        canvas.text(word, column.row(202, 30), theme.HEADING, colour, "centre")


def _draw_bout(
    canvas: Canvas,
    bout: Bout,
    contest: Contest,
    column: Box,
    box: Box,
    progress: float,
    result_at: float = 198,
) -> None:
    """The two players head the column, and the result stands `result_at` below its top."""
    position, played = bout.start, round(len(bout.moves) * phase(progress, 0, 0.7))
    for move in bout.moves[:played]:
        position = position.play(move)
    for mark, rank, half in zip(
        theme.MARK_COLOURS, bout[:2], column.inset(6, 0).grid(2), strict=True
    ):
        eyes: Eyes = (
            "open" if not position.winner else "happy" if position.winner == mark else "out"
        )
        draw_creature(
            canvas, contest.looks[rank], Box.around((half.centre[0], half.y + 28), 46), eyes
        )
        canvas.text(mark, half.row(56, 22), theme.ACTION, theme.MARK_COLOURS[mark], "centre")
    board = board_view(game_of(position), box)
    board.show(position, animate=False)
    board.draw(canvas)
    if position.finished:
        result = f"{position.winner} won" if position.winner else "a draw"
        canvas.text(result, column.row(result_at, 22), theme.ACTION, align="centre")
