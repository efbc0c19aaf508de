"""The review's words: how the game ended, and the panel that tells of one move."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.results import Result
from game.core.verdicts import Verdict
from game.noughts.coach.reasons import Explanation
from game.play.match import Match
from game.play.players import Player
from game.ui.kit import Box, Canvas, theme
from game.ui.views.faces import character

WORDS = Box(766, 100, 464, 340)
_GAP = 8
_VERBS = {Result.WIN: "beat", Result.DRAW: "drew with", Result.LOSS: "lost to"}


class Passage(NamedTuple):
    text: str
    style: theme.Style
    colour: theme.Colour


def outcome(match: Match) -> str:
    """From the side of the match's person, or else of its first seat."""
    seat = (match.human_seats or [0])[0]
    first, second = (f"{match.players[s].name} ({match.mark_of(s)})" for s in (seat, 1 - seat))
    result = match.result_for(seat)
    if result is None:
        return f"{first} against {second}, unfinished"
    return f"{first} {'resigned to' if match.resigned else _VERBS[result]} {second}"


def tell_verdict(place: str, verdict: Verdict) -> list[Passage]:
    return [
        Passage(place.upper(), theme.LABEL, theme.ACCENT),
        Passage(verdict.title, theme.HEADLINE, theme.TEXT),
        Passage(verdict.finding, theme.CAPTION, theme.TEXT),
        Passage(verdict.instead, theme.LEAD, theme.QUIET),
    ]


def tell_reason(player: Player, why: Explanation) -> list[Passage]:
    return [
        Passage(why.title.upper(), theme.LABEL, character(player.face).colour),
        Passage(f"“{why.sentence}”", theme.BODY, theme.QUIET),
    ]


def draw_story(canvas: Canvas, story: Sequence[Passage], aside: Sequence[Passage] = ()) -> None:
    """The story from the top of the panel, and the aside at its foot if there is room."""

    def height(passage: Passage) -> float:
        return canvas.paragraph_height(passage.text, passage.style, WORDS.width) + _GAP

    def draw(passages: Sequence[Passage], top: float) -> float:
        for passage in passages:
            if passage.text:
                box = WORDS.row(top, WORDS.height - top)
                canvas.paragraph(passage.text, box, passage.style, passage.colour)
                top += height(passage)
        return top

    foot = WORDS.height - sum(map(height, aside))
    if draw(story, 0) <= foot:
        draw(aside, foot)
