"""What version 2 of the game could leave in a saves folder, beside its ordinary files."""

import re
from base64 import b32decode
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.store.savefile import spare_of

_WIN = re.compile("nemesis-([0-9]{1,19})-level-([0-9]{1,2})-beaten(?:-([A-Z2-7=]+))?")


class NamedWin(NamedTuple):
    """A win over the Nemesis, kept in the name of an empty file because the disk was full."""

    path: Path
    seed: int
    level: int
    moves: tuple[int, ...]


def named_wins(folder: Path) -> list[NamedWin]:
    wins = []
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if name := _WIN.fullmatch(path.name):
                moves: tuple[int, ...] = ()
                with suppress(ValueError):
                    moves = tuple(b32decode(name[3] or ""))
                wins.append(NamedWin(path, int(name[1]), int(name[2]), moves))
    return wins


def promote_numbered(path: Path) -> list[Path]:
    """If `path` is free, a second window's file, such as game-2.json, takes its place.

    Returns those that are still waiting.
    """
    waiting = []
    with suppress(OSError):
        waiting = sorted(path.parent.glob(f"{path.stem}-[2-9]{path.suffix}"))
        if waiting and not (path.exists() or spare_of(path).exists()):
            waiting[0].rename(path)
            spare_of(waiting.pop(0)).rename(spare_of(path))
    return waiting
