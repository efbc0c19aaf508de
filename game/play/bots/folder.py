"""Finding the bots in a folder that a class has handed in. Nothing here runs them.

hand-in   a file or a subfolder of the class's folder. It gives a bot, or helps one, or is left out.
helper    what a bot imports, or a file whose name it spells out
"""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from game.core.errors import NoughtsError, describe
from game.play.bots.file import BotFile, is_bot, read_bot
from game.play.games import Game

MAX_FILES = 1000
MAX_DEPTH = 4  # Folders below a hand-in.
_MOST_SEARCHED = 300  # Files and folders in one hand-in, after which no more folders are opened.
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}
_ENVIRONMENTS = {"venv", "env", "site-packages", "node_modules"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")


class LeftOut(NamedTuple):
    path: Path
    reason: str  # A sentence, which says what to do.


class HandedIn(NamedTuple):
    bots: list[BotFile]
    left_out: list[LeftOut]


def find_bots(folder: Path, game: Game) -> HandedIn:
    """This game's bots, and the hand-ins that neither give one nor help one, in order of path."""
    folder = Path(os.path.abspath(folder))
    try:
        hand_ins = {path: _Contents() for path in _listing(folder) if not _is_marked(path)}
    except OSError as error:
        raise NoughtsError(f"cannot read {folder}: {describe(error)}") from None
    files: dict[Path, BotFile] = {}
    for path, contents in hand_ins.items():
        contents.search(path)
        files |= contents.programs
        if len(files) > MAX_FILES:
            raise NoughtsError(f"{folder} has more than {MAX_FILES:,} Python files")
    movers = [file for file in files.values() if _moves(file)]
    needs = {file.path: imported_by([file], files) for file in movers}
    # Of two that import each other, neither is the helper.
    helpers = {
        path for user, paths in needs.items() for path in paths if user not in needs.get(path, ())
    }
    named = {file.path.parent / name for file in movers for name in file.outline.strings}
    found = HandedIn([], [])
    for path, contents in hand_ins.items():
        # In the folder that everyone shares, a classmate's import cannot cost a bot its place.
        is_bot_itself = path in needs
        bots = [each for each in contents.candidates() if is_bot_itself or each.path not in helpers]
        helps = not helpers.isdisjoint(contents.programs) or (path in named and path.is_file())
        if playing := [file for file in bots if game.id in file.games]:
            found.bots.extend(_placed(file, folder) for file in playing)
        elif bots:
            advice = f'add "{game.id}" to its GAMES'
            reason = f"{bots[0].path.name} does not play {game.name}: {advice}."
            found.left_out.append(LeftOut(path, reason))
        elif not helps and path.name.lower() not in _ENVIRONMENTS:
            found.left_out.append(LeftOut(path, contents.why_no_bot()))
    return found


def imported_by(users: Iterable[BotFile], files: Mapping[Path, BotFile]) -> set[Path]:
    """Those of the files that the users import, directly or through one another."""
    found: set[Path] = set()
    for user in users:
        waiting, seen = [user], {user.path}
        while waiting:
            for path in _import_paths(waiting.pop(), user.path.parent):
                if path in files and path not in seen:
                    seen.add(path)
                    waiting.append(files[path])
        found |= seen - {user.path}
    return found


def natural_order(path: Path | str) -> str:
    """A sort key that puts table-2 before table-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), str(path).lower())


@dataclass
class _Contents:
    """What a search of one hand-in has come across."""

    programs: dict[Path, BotFile] = field(default_factory=dict)
    others: list[Path] = field(default_factory=list)
    obstacle: str = ""  # Why some of it was not searched, as a reason.

    def search(self, hand_in: Path) -> None:
        """The nearest folders first, and no deeper where there is a bot."""
        waiting, searched = deque(self._sort([hand_in])), 0
        while waiting:
            folder = waiting.popleft()
            if searched > _MOST_SEARCHED or len(folder.relative_to(hand_in).parts) > MAX_DEPTH:
                self.obstacle = "It has too many folders to search: move its bot to the top."
                return
            try:
                paths = _listing(folder)
            except OSError as error:
                self.obstacle = f"{folder.name} cannot be read ({describe(error)}): copy it again."
                continue
            searched += len(paths)
            below = self._sort(paths)
            if not any(_moves(self.programs[path]) for path in paths if path in self.programs):
                waiting += (path for path in below if not _is_environment(path))

    def candidates(self) -> list[BotFile]:
        """Its files that have a `move`, or failing that, those too broken to tell."""
        files = sorted(self.programs.values(), key=lambda file: natural_order(file.path))
        return list(filter(_moves, files)) or [file for file in files if file.problem]

    def why_no_bot(self) -> str:
        """The reason that is likeliest to be the one."""
        for path in self.others:
            if path.suffix.lower() in _ARCHIVES:
                return f"{path.name} is an archive: unpack it where it is."
            if path.suffix.lower() == ".ipynb":
                return f"{path.name} is a notebook: export it as a .py file."
            if misnamed := re.match(r"(.*\.py)\W", path.name, re.IGNORECASE):
                return f"{path.name} does not end in .py: rename it {misnamed[1]}."
        if self.obstacle:
            return self.obstacle
        for path in self.programs:
            return f"{path.name} has no move function: give it def move(position)."
        for path in self.others:
            return f"{path.name} is not a Python program: ask for the bot as a .py file."
        return "It is empty: ask for the bot as a .py file."

    def _sort(self, paths: Iterable[Path]) -> list[Path]:
        """Take in the files among these, and return the folders."""
        folders = []
        for path in paths:
            if os.path.isdir(path):
                folders.append(path)
            elif os.path.isfile(path) and is_bot(path):
                self.programs[path] = read_bot(path)
            else:
                self.others.append(path)
        return folders


def _listing(folder: Path) -> list[Path]:
    """What is in it, but for what is hidden, or was left by a system or an open editor."""
    paths = (path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    return sorted((path for path in paths if path.name.lower() not in _CLUTTER), key=natural_order)


def _is_environment(folder: Path) -> bool:
    return _is_marked(folder) or folder.name.lower() in _ENVIRONMENTS


def _is_marked(folder: Path) -> bool:
    """As an environment, and not as a pupil's folder that was made into one, with a bot on top."""
    is_marked = any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)
    return is_marked and not any(folder.glob("*.py"))


def _moves(file: BotFile) -> bool:
    return file.outline.has_move and file.path.name != "__init__.py"


def _placed(file: BotFile, folder: Path) -> BotFile:
    return replace(file, within=file.path.relative_to(folder).as_posix())


def _import_paths(file: BotFile, root: Path) -> Iterator[Path]:
    """Each file that its imports could load, in a bot that runs in `root`."""
    for module in file.outline.modules:
        dots = len(module) - len(module.lstrip("."))
        place = Path(os.path.normpath(file.path.joinpath(*[".."] * dots))) if dots else root
        for part in module[dots:].split("."):
            yield place / f"{part}.py"
            yield (place := place / part) / "__init__.py"
