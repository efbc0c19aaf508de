"""The player's bots: the files in bots/, links to files elsewhere, and which may be run."""

import os
from dataclasses import asdict, dataclass, replace
from functools import reduce
from pathlib import Path

from game.core.assets import asset
from game.core.errors import NoughtsError, describe
from game.play.bots.file import BotFile, is_bot, read_bot, with_namesakes
from game.play.bots.folder import imported_by
from game.play.games import Game
from game.play.players import Player, told_apart
from game.store.envelope import Fields, enveloped
from game.store.files import move_to_removed, unused_name, write_atomically
from game.store.savefile import Notices, Save

_STARTER_NAME = "My bot"


@dataclass(frozen=True)
class Links:
    """Absolute paths. A link is kept while no file is there, but permission to run is not."""

    linked: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()


def _decode(data: Fields) -> Links:
    return Links(tuple(data.each("linked", str)), tuple(data.each("allowed", str)))


LINKS = enveloped("list of bots", "noughts-bots", 1, asdict, _decode)


class Bots:
    def __init__(self, saves_folder: Path, notices: Notices) -> None:
        self.folder = Path(os.path.abspath(saves_folder / "bots"))
        self.links = Save(saves_folder / "bots.json", LINKS, notices, Links())
        self._withdraw_from_missing()

    def files(self) -> list[BotFile]:
        """Every bot as its file is now, in order of path. None is run."""
        self._withdraw_from_missing()
        try:
            paths = [path for path in self.folder.iterdir() if not path.name.startswith(".")]
            own = [read_bot(path) for path in paths if path.is_file() and is_bot(path)]
        except OSError:
            own = []
        imported = imported_by(own, {file.path: file for file in own})
        found = {
            each.path: each for each in own if each.outline.has_move or each.path not in imported
        }
        found |= {file.path: file for file in map(read_bot, map(Path, self.links.value.linked))}
        order = sorted(found, key=lambda path: (path.stem.lower(), path))
        return with_namesakes([found[path] for path in order])

    def players(self, game: Game) -> list[Player]:
        files = (file for file in self.files() if game.id in file.games)
        return told_apart([Player.of_bot(file, game) for file in files])

    def link(self, path: Path) -> BotFile:
        file = read_bot(path)
        file.check_readable()
        if file.path.parent != self.folder:
            self.links.update(lambda links: replace(links, linked=_with(links.linked, file)))
        return file

    def is_linked(self, file: BotFile) -> bool:
        return str(file.path) in self.links.value.linked

    def remove(self, file: BotFile) -> None:
        """Forget a link, or move a file in bots/ to its `removed` folder. Nothing is deleted."""
        if not self.is_linked(file):
            move_to_removed(file.path)
        self.links.update(
            lambda links: Links(_without(links.linked, file), _without(links.allowed, file))
        )

    def is_allowed(self, file: BotFile) -> bool:
        return str(file.path) in self.links.value.allowed

    def allow(self, *files: BotFile) -> None:
        """Let the window run these files, however they are edited, for as long as they exist."""
        self.links.update(lambda links: replace(links, allowed=reduce(_with, files, links.allowed)))

    def write_starter(self) -> BotFile:
        path = unused_name(self.folder / "my_bot.py")
        name = _STARTER_NAME + path.stem.removeprefix("my_bot").replace("-", " ")
        text = asset("starter_bot.py").read_text(encoding="utf-8").replace(_STARTER_NAME, name)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text.encode())
        except OSError as error:
            raise NoughtsError(f"{path} cannot be written: {describe(error)}") from None
        return read_bot(path)

    def _withdraw_from_missing(self) -> None:
        """Withdraw permission from missing files, or a later namesake would run unasked."""

        def withdraw(links: Links) -> Links:
            return replace(links, allowed=tuple(path for path in links.allowed if path not in gone))

        if gone := {path for path in self.links.value.allowed if not os.path.exists(path)}:
            self.links.update(withdraw)


def _with(paths: tuple[str, ...], file: BotFile) -> tuple[str, ...]:
    return (*_without(paths, file), str(file.path))


def _without(paths: tuple[str, ...], file: BotFile) -> tuple[str, ...]:
    return tuple(path for path in paths if path != str(file.path))
