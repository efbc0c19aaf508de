"""The panel beside the review's board, and its words."""

from typing import NamedTuple

from game.core.results import Result
from game.play.match import Match
from game.ui.kit import TOP_BAR, Box, Canvas, Colour, draw_symbol, theme

BOARD = Box(24, 80, 692, 692)
PANEL, FOOT = Box(740, 80, 516, 528), Box(740, 620, 516, 152)
WORDS = PANEL.inset(26, 20).row(0, 372)
UPPER_ROW, LOWER_ROW = PANEL.inset(26, 20).row(-102, 102).grid(1, 2, gap=10)

_OUTCOME = TOP_BAR.column(230, 620).inset(0, -2)
_SUMMARY, _FINDING, _NOTE = WORDS.row(40, 372), WORDS.row(82, 134), WORDS.row(-148, 148)
_TITLE = theme.Style("sentence", 30)  # In the heading font, "O wins" would read as "0 wins".
_VERBS = {Result.WIN: "beat", Result.DRAW: "drew with", Result.LOSS: "lost to"}


class Note(NamedTuple):
    """What stands in the box under a verdict: the question, an answer, or a player's reason."""

    title: str
    sentence: str
    colour: Colour
    symbol: str = ""  # Or the number that its move has on the board.


def draw_outcome(canvas: Canvas, match: Match) -> None:
    """From the side of the match's person, or else of its first seat."""
    seat = (match.human_seats or [0])[0]
    first, second = (f"{match.players[s].name} ({match.mark_of(s)})" for s in (seat, 1 - seat))
    result = match.result_for(seat)
    words = f"{first} against {second}, unfinished"
    if result is not None:
        words = f"{first} {'resigned to' if match.resigned else _VERBS[result]} {second}"
    style = _fitting(canvas, words, _OUTCOME, (20, 16))
    canvas.paragraph(words, _OUTCOME, style, theme.QUIET, middle=True)


def draw_heading(canvas: Canvas, heading: str, tag: str = "") -> None:
    """The panel and its heading. A verdict's tag is all that says how far to trust it."""
    canvas.panel(PANEL)
    row, width = WORDS.row(0, 26), canvas.text_width(tag, theme.SMALL) + 22 if tag else 0
    canvas.text(heading.upper(), row.column(0, row.width - width - 6), theme.LABEL, theme.ACCENT)
    if tag:
        canvas.panel(row.column(-width, width), theme.RAISED, theme.EDGE, radius=13)
        canvas.text(tag, row.column(-width, width), theme.SMALL, theme.QUIET, "centre")


def draw_summary(canvas: Canvas, sentence: str) -> None:
    canvas.paragraph(
        sentence, _SUMMARY, _fitting(canvas, sentence, _SUMMARY, (36, 28)), middle=True
    )


def draw_story(canvas: Canvas, title: str, finding: str, note: Note | None = None) -> None:
    canvas.text(title, WORDS.row(34, 42), _TITLE)
    canvas.paragraph(finding, _FINDING, _fitting(canvas, finding, _FINDING, (24, 22, 20, 18)))
    if note is None:
        return
    edge = theme.blend(theme.GROUND, note.colour, 0.6)
    canvas.panel(_NOTE, theme.blend(theme.GROUND, note.colour, 0.06), edge, radius=12)
    inside = _NOTE.inset(16, 10)
    top = inside.row(0, 32)
    if note.symbol.isdigit():
        canvas.dot(top.column(0, 26).centre, 12, note.colour)
        canvas.text(note.symbol, top.column(0, 26), theme.LABEL, theme.GROUND, "centre")
    elif note.symbol:
        draw_symbol(canvas, note.symbol, top.column(0, 26), note.colour)
    if note.symbol:
        top = top.column(34, top.width - 34)
    canvas.text(note.title, top, theme.CAPTION, note.colour)
    box = inside.row(36, 96)
    canvas.paragraph(note.sentence, box, _fitting(canvas, note.sentence, box, (22, 20, 18, 16)))


def _fitting(canvas: Canvas, text: str, box: Box, sizes: tuple[int, ...]) -> theme.Style:
    """The first of these sizes in which the text fits, or else the last."""
    styles = [theme.Style("sentence", size) for size in sizes]
    fitting = (one for one in styles if canvas.paragraph_height(text, one, box.width) <= box.height)
    return next(fitting, styles[-1])
