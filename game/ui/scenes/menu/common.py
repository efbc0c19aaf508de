"""What the menu and the Workshop share: the switch between games, and the look of a card."""

from game.play.games import GAMES
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Action, Button, Look, Widget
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


def draw_card_panel(
    canvas: Canvas, card: Box, look: Look, colour: theme.Colour, chosen: bool = False
) -> None:
    edge = theme.ACCENT if chosen else theme.blend(theme.EDGE, colour, look.hover * 0.7)
    fill = theme.blend(theme.PANEL, theme.RAISED, look.hover)
    canvas.panel(card.inset(2) if look.pressed else card, fill, edge, line=2.5 if chosen else 1)
