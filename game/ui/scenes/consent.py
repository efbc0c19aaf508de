"""The question that comes before the window first runs a bot."""

from collections.abc import Iterable

from game.core.phrases import listing
from game.play.players import Player
from game.ui.kit.widgets import Action
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.scene import Host

NOT_RUN = "This bot has not been run here yet. Click to run it."


def needs_consent(host: Host, player: Player) -> bool:
    """A file that is gone needs none, as there is nothing to run. Ask again after reloading."""
    bot = player.bot
    return bot is not None and bool(bot.file.source) and not host.saves.bots.is_allowed(bot.file)


def with_consent(host: Host, players: Iterable[Player], action: Action) -> None:
    """Act at once if these players' bots may be run, or else when the person has said so."""
    files = {p.bot.file.path: p.bot.file for p in players if p.bot and needs_consent(host, p)}
    if not files:
        action()
        return

    def allow() -> None:
        host.saves.bots.allow(*files.values())
        action()

    title = f"Run {listing(file.name for file in files.values())}?"
    message = (
        "A bot is a program, and nothing fences it in: it can do whatever you can do on this "
        "computer, such as read or delete your files. It can also run the files beside it. Run "
        "only one that you wrote, have read or trust. You are asked once for each file.\n\n"
        + "\n".join(map(str, files))
    )
    answers = [Answer("cancel", "NOT NOW"), Answer("run", "RUN IT", allow)]
    host.push(Dialog(host, title, message, answers))
