"""The menu's small buttons, each with a picture: Your games, the Nemesis and today's puzzle."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial

from game.core.results import Result
from game.core.text import plural
from game.play import ladder, practise, puzzle_progress
from game.play.games import Game
from game.play.puzzle_progress import COUNTED, LOST, TO_DO
from game.ui.kit import Box, Button, Canvas, Look, Widget, draw_stars, draw_symbol, theme
from game.ui.scenes.nemesis.card import nemesis_label, open_nemesis
from game.ui.scenes.nemesis.words import nemesis_face
from game.ui.scenes.puzzles.card import open_today, today_of
from game.ui.scenes.scene import Host
from game.ui.views.faces import Pose, draw_face

_PICTURE = 38
_STANDINGS = {
    TO_DO: ("disc", theme.ACCENT),
    COUNTED: ("tick", theme.GOOD),
    LOST: ("dash", theme.QUIET),
}


@dataclass
class _PictureButton(Button):
    _: KW_ONLY
    draw_picture: Callable[[Canvas, Box], None]

    def draw(self, canvas: Canvas, look: Look) -> None:
        Button(self.id, self.box).draw(canvas, look)
        inside = self.box.inset(8, 0)
        self.draw_picture(canvas, Box.around(inside.column(0, _PICTURE).centre, _PICTURE))
        words = inside.column(_PICTURE + 6, inside.width - _PICTURE - 6)
        if self.detail:
            canvas.text(self.detail, words.row(-27, 20), theme.SMALL, theme.ACCENT)
            words = words.row(4, words.height - 28)
        canvas.text(self.label, words, self.style)


def your_games_news(host: Host, game: Game) -> str:
    """The most telling thing about the player's record, in a few words."""
    games = host.saves.history.games(game)
    earned, possible = ladder.total_stars(host.saves.records.value, game), ladder.all_stars(game)
    if due := practise.due(games, puzzle_progress.local_time().date()).today:
        return f"{len(due)} due"
    if not earned and (wins := sum(past.result == Result.WIN for past in games)):
        return plural(wins, "win")
    return f"All {possible} stars!" if earned == possible else f"{earned} of {possible} stars"


def your_games_button(host: Host, game: Game, box: Box, news: str) -> Widget:
    def open_games() -> None:
        from game.ui.scenes.your_games.scene import YourGamesScene  # It would delay the menu.

        host.push(YourGamesScene(host))

    earned = ladder.total_stars(host.saves.records.value, game)
    return _PictureButton(
        "your games",
        box,
        open_games,
        label="YOUR GAMES",
        detail=news,
        style=theme.ACTION,
        draw_picture=lambda canvas, box: draw_stars(canvas, box.inset(3), min(earned, 1), 1),
    )


def feature_buttons(host: Host, row: Box) -> list[Widget]:
    record, today = host.saves.nemesis.record, today_of(host)

    def draw_standing(canvas: Canvas, box: Box) -> None:
        symbol, colour = _STANDINGS[today.standing]
        draw_symbol(canvas, symbol, box.inset(9), colour)

    return [
        _PictureButton(
            "to nemesis",
            row.column(0, 326),
            partial(open_nemesis, host),
            label=nemesis_label(record),
            style=theme.BODY,
            tip="An opponent at Ultimate, nine boards in one. Beat it, and it evolves.",
            draw_picture=lambda canvas, box: draw_face(canvas, nemesis_face(record), box, Pose()),
        ),
        _PictureButton(
            "to puzzle",
            row.column(-203, 203),
            partial(open_today, host),
            label="Today's puzzle",
            style=theme.BODY,
            tip=today.words,
            draw_picture=draw_standing,
        ),
    ]
