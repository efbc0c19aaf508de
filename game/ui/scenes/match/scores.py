"""How a match stands: its tally of rounds, and a person's goal and stars."""

from game.core.text import plural
from game.play import ladder
from game.play.match import Match
from game.store.saves import Saves
from game.ui.kit import Box, Canvas, draw_stars, theme
from game.ui.scenes.scene import draw_note


def tally(match: Match) -> str:
    *wins, draws = match.tally
    if len(match.human_seats) == 1:
        seat = match.human_seats[0]
        counts: tuple[str, ...] = (
            plural(wins[seat], "win"),
            plural(draws, "draw"),
            plural(wins[1 - seat], "loss", "losses"),
        )
    else:
        counts = (f"{wins[0]:,} : {wins[1]:,}", plural(draws, "draw"))
    return "   ·   ".join((f"Round {match.round:,}", *counts))


def draw_goal(canvas: Canvas, box: Box, saves: Saves, match: Match, new_star: bool) -> None:
    records, attempt = saves.records.value, ladder.challenge(match)
    assert attempt
    goal = attempt.opponent.goal
    stars = ladder.stars(records, attempt.game, attempt.opponent)
    record = ladder.record_of(records, attempt.game, attempt.opponent)
    if new_star:
        sentence = "You earned a star!"
    elif attempt.result is not None and not attempt.met:
        sentence = "Not this time. The review shows how it went."
    elif attempt.result is None and saves.prize_at_stake(match):
        sentence = "Do it with no help and no undo to earn a star."
    elif stars == goal.stars:
        sentence = "Done. How long can you keep it up?"
    elif attempt.mark in record.met_as:
        sentence = "Half done. A rematch swaps the marks."
    else:
        sentence = "A game with help earns no star."
    draw_note(canvas, box, f"Goal: {goal.wording}", sentence, theme.ACCENT)
    row = box.inset(14, 12).row(-32, 32)
    draw_stars(canvas, row, stars, goal.stars)
    streak = f"streak {record.streak:,} · best {record.best_streak:,}"
    canvas.text(streak, row.column(68, row.width - 68), colour=theme.QUIET, align="right")
