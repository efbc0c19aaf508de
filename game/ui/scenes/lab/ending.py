"""The end of a run: how far the nets came, and the champion that came of it."""

from game.core.text import plural
from game.lab.report import Report
from game.noughts.exam import PERFECT_SCORE
from game.ui.kit import Box, Canvas, draw_symbol, theme
from game.ui.views.creatures import draw_creature, draw_crown

BUTTONS = Box(56, 636, 748, 56)
_HEADLINE, _WORDS = Box(44, 92, 772, 70), Box(84, 528, 692, 100)
_SUBJECT = Box(70, 262, 420, 30)
_MOST_ANCESTORS = 3


def draw_ending(canvas: Canvas, report: Report, seconds: float) -> None:
    """Its ancestors appear one by one, and then the champion."""
    champion, scale = report.champion, report.recipe.scale
    title = "PERFECT!" if champion.standing.perfect else "UNBEATABLE!"
    canvas.text(title, _HEADLINE, theme.LOGO, theme.GOOD, "centre")
    canvas.text("The run's champions, first to last", _SUBJECT, theme.NOTE, theme.QUIET)
    kept = [each for each in report.achievements if each.kind == "generation"]
    kept = [each for each in kept if each.generation < report.generation]
    if len(kept) > _MOST_ANCESTORS:
        kept = [kept[0], kept[len(kept) // 2], kept[-1]]
    line = [(each.generation, each.individual) for each in kept]
    x = _HEADLINE.centre[0] - (170 * len(line) + 220) / 2
    for turn, (generation, individual) in enumerate([*line, (report.generation, champion)]):
        is_last = turn == len(line)
        size = 220 if is_last else 110
        box, x = Box(x, 430 - size, size, size), x + 170
        if seconds < 0.3 * turn:
            break
        hop = 26 * max(0, 1 - abs((seconds - 0.3 * turn) * 5 - 1))
        draw_creature(canvas, individual.look, box.moved(0, -hop), "happy" if is_last else "open")
        if is_last:
            draw_crown(canvas, box.moved(0, -hop))
        else:
            draw_symbol(canvas, "right", Box.around((box.right + 30, 386), 30), theme.QUIET)
        label = Box.around((box.centre[0], 450), max(size, 166), 24)
        canvas.text(f"generation {generation:,}", label, theme.BODY, theme.QUIET, "centre")
        level = scale.figure.format(individual.standing.level)
        canvas.text(level, label.moved(0, 28), theme.HEADING, align="centre")
        canvas.text(scale.caption, label.moved(0, 54), colour=theme.QUIET, align="centre")
    canvas.paragraph(_words(report), _WORDS, theme.CAPTION, align="centre", middle=True)


def _words(report: Report) -> str:
    standing = report.champion.standing
    journey = f"In {plural(report.generation, 'generation')}, random nets became one that"
    if standing.perfect:
        return f"{journey} gets all {PERFECT_SCORE:,} exam questions right. Nobody can beat it."
    return (
        f"{journey} nobody can beat, just by playing each other. It is not perfect: it gets "
        f"{PERFECT_SCORE - standing.score:,.0f} of the exam's {PERFECT_SCORE:,} positions wrong."
    )
