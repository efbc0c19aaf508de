"""An opponent's card on the menu: its face, its goal, and the player's record against it."""

from game.core.text import plural
from game.play import ladder
from game.play.roster import Opponent
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.marks import draw_stars
from game.ui.views.faces import Pose, draw_face

_LINE = 23


def draw_opponent(
    canvas: Canvas, card: Box, opponent: Opponent, pose: Pose, record: ladder.Record
) -> None:
    inside = card.inset(10, 8)
    motto = min(2 * _LINE, canvas.paragraph_height(opponent.motto, theme.SMALL, inside.width) + 2)
    words = inside.band(-(34 + motto + 2 * _LINE), 34)
    size = words.y - card.y
    draw_face(canvas, opponent.face, Box.around(card.band(4, size).centre, size), pose)
    canvas.text(opponent.name, words, theme.HEADING, align="centre")
    canvas.paragraph(
        opponent.motto, words.band(32, motto), colour=theme.QUIET, align="centre", middle=True
    )
    goal, tally = inside.band(-2 * _LINE, 2 * _LINE).grid(1, 2)
    _draw_goal(canvas, goal, opponent, record)
    if record.games:
        wordings = (
            f"{record.wins} won · {record.draws} drawn · {record.losses} lost",
            f"{record.wins} won of {record.games}",
            plural(record.games, "game"),
        )
        fitting = (each for each in wordings if canvas.text_width(each, theme.SMALL) <= tally.width)
        canvas.text(next(fitting, ""), tally, colour=theme.QUIET, align="centre")


def _draw_goal(canvas: Canvas, line: Box, opponent: Opponent, record: ladder.Record) -> None:
    goal = opponent.goal
    stars, indent = min(goal.stars, len(record.met_as)), _LINE * goal.stars + 6
    row = Box.around(line.centre, canvas.text_width(goal.wording, theme.SMALL) + indent, _LINE)
    draw_stars(canvas, row, stars, goal.stars)
    colour = theme.ACCENT if 0 < stars == goal.stars else theme.TEXT
    canvas.text(goal.wording, row.moved(indent, 0), colour=colour)
