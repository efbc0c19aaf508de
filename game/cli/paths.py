"""Output files that a command names: find out now, not after an hour, that one will not do."""

import os
from argparse import ArgumentTypeError, Namespace
from itertools import combinations
from pathlib import Path

from game.cli.printing import say
from game.core.errors import NoughtsError
from game.store.files import move_to_backup, why_unwritable


def output_path(text: str) -> Path:
    """The argparse type of a flag that names a file to write."""
    if not text.strip():
        raise ArgumentTypeError("the file name is empty")
    if text == "-":
        raise ArgumentTypeError("it needs a file name, and - does not mean standard output")
    if os.path.basename(text) in ("", ".", ".."):
        raise ArgumentTypeError(f"cannot write {text}: it is a folder; add a file name")
    return Path(os.path.expanduser(text))


def check_outputs(options: Namespace, *flags: str) -> None:
    """Refuse these flags' files if two are the same, or if one cannot be written."""
    paths = {f"--{flag}": path for flag in flags if (path := getattr(options, flag))}
    places = {flag: os.path.normcase(os.path.realpath(path)) for flag, path in paths.items()}
    if "--run" in places:
        places["the spare copy of --run"] = places["--run"] + ".bak"
    for first, second in combinations(places, 2):
        if places[first] == places[second]:
            raise NoughtsError(f"{first} and {second} are the same file, {paths[first]}")
    for flag, path in paths.items():
        if problem := why_unwritable(path):
            raise NoughtsError(f"cannot write {flag} {path}: {problem}")


def make_way(path: Path) -> Path:
    """Move a file that is already at this path to an unused .bak name. Returns `path`."""
    if path.is_file() and path.stat().st_size:
        say(f"{path} was there already, so it is now {move_to_backup(path).name}.")
    return path
