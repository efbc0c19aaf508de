"""Finding the bots in a folder that a class has handed in. Nothing here runs them.

A hand-in is a file or a subfolder of the class's folder. It has one or more bots, or is a helper
that some bot imports or opens, or else is left out with a reason.
"""

import os
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from game.core.errors import NoughtsError, describe
from game.play.bots.causes import is_renamed
from game.play.bots.file import BotFile, is_bot, read_bot
from game.play.games import Game

MAX_FILES = 1000
MAX_DEPTH = 4  # Folders below a hand-in.
_MAX_SEARCHED = 300  # Files and folders in one hand-in, after which no more folders are opened.
_MOST_REASONS = 3
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}
_ENVIRONMENT_NAMES = {"venv", "env", "site-packages", "node_modules"}
_ENVIRONMENT_FILES = ("pyvenv.cfg", "conda-meta")
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_OUR_RESULTS = (".csv", ".bak")
_DOCUMENTS = (".md", ".txt", ".pdf", ".docx", ".png", ".jpg", *_OUR_RESULTS)


class LeftOut(NamedTuple):
    path: Path
    reason: str  # A sentence, which says what to do.
    hand_in: str  # Its name, as in BotFile.


class HandedIn(NamedTuple):
    bots: list[BotFile]
    left_out: list[LeftOut]


def find_bots(folder: Path, game: Game, one_of_several: bool = False) -> HandedIn:
    """This game's bots, and the hand-ins that neither have one nor help one, in order of path.

    A hand-in that is alone is named by its whole path from the folder, as the pupil's name may be
    anywhere in that. If the folder is `one_of_several`, the path begins with the folder's own name.
    """
    given = Path(os.path.abspath(folder))
    folder, hand_ins = _read_class(given)
    files = {path: file for each in hand_ins for path, file in each.programs.items()}
    helpers = _helpers(files)
    opened = {
        file.path.parent / name
        for file in filter(_has_move, files.values())
        for name in file.outline.strings
    }
    # What comes with one pupil's bot is no sign of a second pupil.
    scripts = {
        path for path, file in files.items() if not _has_move(file) and imported_by([file], files)
    }
    paths = {each.path for each in hand_ins if each.path.suffix.lower() not in _DOCUMENTS}
    is_class = len(paths - helpers - opened - scripts) > 1
    top = folder if is_class else given.parent if one_of_several else given
    found = HandedIn([], [])
    for each in hand_ins:
        name = each.path.relative_to(top).as_posix()
        # In the folder that everyone shares, a classmate's import cannot cost a bot its place.
        bots = [file for file in each.bots() if file.path == each.path or file.path not in helpers]
        is_opened = each.path in opened and each.path.is_file()
        if playing := [file for file in bots if game.id in file.games]:
            found.bots.extend(
                replace(file, within=file.path.relative_to(top).as_posix(), hand_in=name)
                for file in playing
            )
        elif bots:
            reason = f'{bots[0].path.name} does not play {game.name}: add "{game.id}" to its GAMES.'
            found.left_out.append(LeftOut(each.path, reason, name))
        elif helpers.isdisjoint(each.programs) and not is_opened:
            reason = _why_renamed(each.path, files) or each.why_no_bot()
            found.left_out.append(LeftOut(each.path, reason, name))
    return found


def why_other_homework(file: BotFile) -> str:
    """Why this file is plainly not meant as a bot, as a sentence, or "" if it may be one."""
    if unfit := file.outline.unfit_move:
        return f"{file.path.name} has {unfit}: it needs def move(position)."
    if file.problem and not _has_move(file):
        place = file.place(file.line)
        if not file.source:
            return f"{place} cannot be used: {file.problem}."
        return f"{file.path.name} has no move function, and cannot run: {file.problem} ({place})."
    return ""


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
class _HandIn:
    path: Path
    programs: dict[Path, BotFile] = field(default_factory=dict)
    other_files: list[Path] = field(default_factory=list)
    why_unsearched: str = ""  # A sentence, if some of it was not searched.

    def search(self) -> None:
        """The nearest folders first, and no deeper where there is a bot."""
        waiting, searched = deque(self._add_files([self.path])), 0
        while waiting:
            folder = waiting.popleft()
            if searched > _MAX_SEARCHED or len(folder.relative_to(self.path).parts) > MAX_DEPTH:
                self.why_unsearched = "It has too many folders to search: move its bot to the top."
                return
            try:
                paths = _listing(folder)
            except OSError as error:
                cause = describe(error)
                self.why_unsearched = f"{folder.name} cannot be read ({cause}): copy it again."
                continue
            searched += len(paths)
            subfolders = self._add_files(paths)
            if not any(_has_move(self.programs[path]) for path in paths if path in self.programs):
                waiting += (path for path in subfolders if not _is_environment(path))

    def bots(self) -> list[BotFile]:
        files = filter(_has_move, self.programs.values())
        return sorted(files, key=lambda file: natural_order(file.path))

    def why_no_bot(self) -> str:
        """The likeliest reasons. There can be several, where it has other homework too."""
        unfit = (file for file in self.programs.values() if file.outline.unfit_move)
        reasons = [*map(why_other_homework, unfit), *map(_why_unopened, self.other_files)]
        if reasons := list(dict.fromkeys(filter(None, [*reasons, self.why_unsearched]))):
            return " ".join(reasons[:_MOST_REASONS])
        for path, file in self.programs.items():
            no_move = f"{path.name} has no move function: give it def move(position)."
            return why_other_homework(file) or no_move
        for path in self.other_files:
            return f"{path.name} is not a Python program: ask for the bot as a .py file."
        return "It is empty: ask for the bot as a .py file."

    def _add_files(self, paths: Iterable[Path]) -> list[Path]:
        """Add the files among these, and return the folders."""
        folders = []
        for path in paths:
            if os.path.isdir(path):
                folders.append(path)
            elif os.path.isfile(path) and is_bot(path):
                self.programs[path] = read_bot(path)
            else:
                self.other_files.append(path)
        return folders


def _read_class(folder: Path) -> tuple[Path, list[_HandIn]]:
    """The class's own folder, inside any that hold only one folder, and its hand-ins."""
    try:
        while True:
            paths = [path for path in _listing(folder) if not _is_bare_environment(path)]
            # Last time's marks.csv must not change how the class is read.
            handed_in = [path for path in paths if path.suffix.lower() not in _OUR_RESULTS]
            if len(handed_in) != 1 or not os.path.isdir(handed_in[0]):
                break
            folder = handed_in[0]
    except OSError as error:
        raise NoughtsError(f"cannot read {folder}: {describe(error)}") from None
    hand_ins, programs = [], 0
    for hand_in in map(_HandIn, paths):
        hand_in.search()
        if (programs := programs + len(hand_in.programs)) > MAX_FILES:
            raise NoughtsError(f"{folder} has more than {MAX_FILES:,} Python files")
        if hand_in.bots() or hand_in.path.name.lower() not in _ENVIRONMENT_NAMES:
            hand_ins.append(hand_in)
    return folder, hand_ins


def _helpers(files: Mapping[Path, BotFile]) -> set[Path]:
    """The files that some bot imports. Of two that import each other, neither is the helper."""
    imports = {file.path: imported_by([file], files) for file in files.values() if _has_move(file)}
    return {
        path for bot, paths in imports.items() for path in paths if bot not in imports.get(path, ())
    }


def _why_unopened(path: Path) -> str:
    """The reason for a file that may hold a bot, in a form that cannot be run."""
    if path.suffix.lower() in _ARCHIVES:
        return f"{path.name} is an archive: unpack it where it is."
    if path.suffix.lower() == ".ipynb":
        return f"{path.name} is a notebook: export it as a .py file."
    if misnamed := re.match(r"(.*\.py)\W", path.name, re.IGNORECASE):
        return f"{path.name} does not end in .py: rename it {misnamed[1]}."
    return ""


def _why_renamed(path: Path, files: Mapping[Path, BotFile]) -> str:
    """The reason for a file that looks like a helper which a bot beside it cannot find."""
    for bot in (each for each in files.values() if each.path.parent == path.parent):
        for module in sorted({name.partition(".")[0] for name in bot.outline.modules}):
            is_missing = module not in ("", "game", "numpy", *sys.stdlib_module_names)
            is_missing = is_missing and path.parent / f"{module}.py" not in files
            if is_missing and bot.path != path and is_renamed(path, module):
                advice = f"put it in a folder with its bot, and rename it {module}.py"
                return f"{path.name} may be a helper that the download renamed: {advice}."
    return ""


def _listing(folder: Path) -> list[Path]:
    """What is in it, but for what is hidden, a system's clutter, or an archive already unpacked."""
    paths = [
        path
        for path in folder.iterdir()
        if not (path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER)
        and not (path.suffix.lower() in _ARCHIVES and os.path.isdir(path.with_suffix("")))
    ]
    return sorted(paths, key=natural_order)


def _is_environment(folder: Path) -> bool:
    return _is_bare_environment(folder) or folder.name.lower() in _ENVIRONMENT_NAMES


def _is_bare_environment(folder: Path) -> bool:
    """A Python environment, unless it is a pupil's folder made into one, with a bot on top."""
    has_its_files = any(os.path.exists(folder / name) for name in _ENVIRONMENT_FILES)
    return has_its_files and not any(folder.glob("*.py"))


def _has_move(file: BotFile) -> bool:
    """Its own, or one that it may get by `import *`. If that module is missing, a run says so."""
    if file.path.name == "__init__.py":
        return False
    paths = (file.path.parent / f"{name.replace('.', '/')}.py" for name in file.outline.starred)
    outlines = (read_bot(path).outline if os.path.isfile(path) else None for path in paths)
    return file.outline.has_move or any(
        not outline or outline.has_move or outline.starred for outline in outlines
    )


def _import_paths(file: BotFile, root: Path) -> Iterator[Path]:
    """Each file that its imports could load, in a bot that runs in `root`."""
    for module in file.outline.modules:
        dots = len(module) - len(module.lstrip("."))
        place = Path(os.path.normpath(file.path.joinpath(*[".."] * dots))) if dots else root
        for part in module[dots:].split("."):
            yield place / f"{part}.py"
            yield (place := place / part) / "__init__.py"
