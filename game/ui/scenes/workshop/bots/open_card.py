"""Opening a bot's report card, for whichever game it is playing."""

from collections.abc import Callable

from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.marking.marks import BotMark
from game.play.players import Player
from game.ui.scenes.consent import with_consent
from game.ui.scenes.scene import Host, Scene
from game.ui.scenes.workshop.bots.noughts_card import NoughtsCardScene
from game.ui.scenes.workshop.bots.ultimate_card import UltimateCardScene

_SCENES: dict[Game, Callable[[Host, Player, BotMark | None], Scene]] = {
    NOUGHTS: NoughtsCardScene,
    ULTIMATE: UltimateCardScene,
}


def open_card(host: Host, player: Player, mark: BotMark | None = None) -> None:
    """Show the card that came with this mark. Without one, run the bot as its file is now."""
    assert player.bot
    scene = _SCENES[player.bot.game]
    if mark and mark.card:
        host.push(scene(host, player, mark))
    else:
        player = player.reloaded()
        with_consent(host, [player], lambda: host.push(scene(host, player, None)))
