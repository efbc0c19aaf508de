"""The switch between the two games, for every screen that shows one of them."""

from game.play.games import GAMES
from game.ui.kit import Action, Box, Button, Widget, theme
from game.ui.scenes.scene import Host


def game_switch(host: Host, box: Box, switched: Action = lambda: None) -> list[Widget]:
    def switch(game: str) -> None:
        host.prefer(game=game)
        switched()

    def button(game: str, cell: Box) -> Button:
        return Button(
            game,
            cell,
            lambda: switch(game),
            label=GAMES[game].name.upper(),
            lit=game == host.preferences.game,
            style=theme.ACTION,
        )

    return list(map(button, GAMES, box.grid(len(GAMES), gap=8)))
