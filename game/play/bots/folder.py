"""Finding the bots in a folder that a class has handed in. Nothing here runs them."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.core.errors import NoughtsError, describe
from game.play.bots.file import BotFile, is_bot, read_bot
from game.play.games import Game

MAX_FILES = 1000
_DEFINES_MOVE = re.compile(
    r"^(?:[ \t]*def +move *\((?! *self\b)|def +move\b|move *[=:])", re.MULTILINE
)
_IMPORTS_MOVE = re.compile(r"^from .* import (?:.*|\([^)]*)\bmove\b", re.MULTILINE)
_CALLS_MOVE = re.compile(r"\bmove\(")


class HandedIn(NamedTuple):
    bots: list[BotFile]
    left_out: list[str]  # For each file that is neither such a bot nor a helper, why.


def find_bots(folder: Path, game: Game) -> HandedIn:
    """This game's bots in the folder and one folder down, in order of path.

    A file that a bot beside it imports is a helper. In the top folder, which everyone shares, that
    is so only if it has no `move` of its own.
    """
    folder = Path(os.path.abspath(folder))
    try:
        paths = list(islice(_python_files(folder), MAX_FILES + 1))
    except OSError as error:
        raise NoughtsError(f"cannot read {folder}: {describe(error)}") from None
    if len(paths) > MAX_FILES:
        raise NoughtsError(f"{folder} has more than {MAX_FILES:,} Python files")
    files = [read_bot(path) for path in sorted(paths, key=_natural_order)]
    movers = [file for file in files if has_move(file)]
    found = HandedIn([], [])
    for file in files:
        name, moves = file.path.relative_to(folder).as_posix(), has_move(file)
        shared = file.path.parent == folder
        if not (moves and shared) and is_imported(file, movers if moves else files):
            continue
        if not moves and not file.problem:
            found.left_out.append(f"{name} has no move function")
        elif game.id not in file.games:
            found.left_out.append(f"{name} does not play {game.name}")
        else:
            found.bots.append(file)
    return found


def has_move(file: BotFile) -> bool:
    """Whether it defines `move`, or imports one to pass on. A script that calls one does not."""
    text = file.source
    return bool(
        _DEFINES_MOVE.search(text) or (_IMPORTS_MOVE.search(text) and not _CALLS_MOVE.search(text))
    )


def is_imported(file: BotFile, others: Sequence[BotFile]) -> bool:
    """Whether one of the others imports it, from beside it or as part of a package."""
    stem, folder = re.escape(file.path.stem), file.path.parent
    beside = re.compile(rf"\b(?:from +|import +(?:[\w ]+, *)*){stem}\b")
    package = re.compile(rf"\b(?:from|import) +{re.escape(folder.name)}\b")
    patterns = {folder: beside, folder.parent: package}
    return any(
        patterns[other.path.parent].search(other.source)
        for other in others
        if other is not file and other.path.parent in patterns
    )


def _python_files(folder: Path, depth: int = 1) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "__")):  # Such as .git, __pycache__ and __MACOSX.
            continue
        with suppress(OSError):
            if path.is_file() and is_bot(path):
                yield path
            elif depth and path.is_dir():
                yield from _python_files(path, depth - 1)


def _natural_order(path: Path) -> str:
    """A sort key that puts table-2 before table-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), str(path).lower())
