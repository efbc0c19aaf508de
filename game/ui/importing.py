"""Whatever is pasted or dropped on the window. If no scene wants it, it is a net, a bot or a
folder of bots.
"""

import os
from contextlib import suppress
from pathlib import Path

from game.core.errors import FormatError
from game.play.bots.file import is_bot
from game.play.nets import AnyNet, load_net, parse_net
from game.ui.kit import clipboard, system
from game.ui.scenes.dialog import attempt
from game.ui.scenes.scene import Host, Scene
from game.ui.scenes.workshop.shelf import ShelfScene


def drop(host: Host, path: Path) -> None:
    attempt(host, "Not imported", lambda: _import_file(host, path))


def paste(host: Host) -> None:
    attempt(host, "Nothing was pasted", lambda: _paste(host, clipboard.read()))


def _paste(host: Host, text: str) -> None:
    scene = host.stack[-1]
    path = _as_path(text)
    if not (path and os.path.lexists(path)) and scene.paste(text):  # A board may begin with /.
        return
    if field := scene.controls.typing_in:
        field.type(text.strip())
    elif path:
        _import_file(host, path)
    elif "{" in text:
        try:
            _shelve(host, parse_net(text).named("Pasted net"))
        except FormatError as error:
            raise FormatError(f"cannot use the clipboard as a net: {error}") from None
    else:
        raise FormatError(f"this screen takes {scene.takes}.\n{system.HOW_TO_COPY_A_PATH}")


def _as_path(text: str) -> Path | None:
    """The path of a file, as a file manager copies it."""
    path = text.strip().strip('"')
    if path.startswith("'"):  # As macOS quotes it.
        path = path[1:].removesuffix("'").replace("'\\''", "'")
    if path.startswith("file:///") and len(path) < 4096:
        from urllib.request import url2pathname  # Slow to import, and seldom needed.

        with suppress(OSError, ValueError):
            path = url2pathname(path.removeprefix("file:"))
    if path.startswith("~/"):
        path = os.path.join(os.path.expanduser("~"), path[2:])
    return Path(path) if os.path.isabs(path) and "\n" not in path else None


def _import_file(host: Host, path: Path) -> None:
    # These are large enough to delay the menu.
    from game.ui.scenes.workshop.bots.scene import BotsScene
    from game.ui.scenes.workshop.tournament.dropping import enter_folder
    from game.ui.scenes.workshop.tournament.scene import TournamentScene

    if os.path.isdir(path):
        enter_folder(host, path)
    elif is_bot(path) and isinstance(scene := host.stack[-1], TournamentScene):
        scene.offer_bot(host.saves.bots.link(path))
    elif is_bot(path):
        file = host.saves.bots.link(path)
        _show(host, BotsScene(host, file.path), f"{file.name} is one of your bots.")
    else:
        _shelve(host, load_net(path))


def _shelve(host: Host, net: AnyNet) -> None:
    host.saves.shelf.add(net)
    _show(host, ShelfScene(host), f"{net.name} is one of your nets.")


def _show(host: Host, scene: Scene, news: str) -> None:
    while host.stack[-1].is_dialog:
        host.pop()
    show = host.swap if isinstance(host.stack[-1], type(scene)) else host.push
    show(scene)
    host.toast(news)
