"""The command that writes a Nemesis's levels as net files."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from game.cli.flags import FLAGS, whole
from game.cli.interruptions import interruptions
from game.cli.printing import ProgressLine, print_json, say, table
from game.core.errors import NoughtsError, check_range, describe
from game.core.seeds import MAX_SEED, fresh_seed
from game.core.text import plural
from game.lab.nemesis import all_levels
from game.lab.settings import MAX_WORKERS
from game.play.nemesis import Level
from game.play.nets import dump_net
from game.store.files import move_to_backup, why_unwritable, write_atomically


def add_nemesis_flags(command: ArgumentParser) -> None:
    flag = command.add_argument
    flag("--seed", type=whole, metavar="N", help=FLAGS["seed"].about)
    flag("--levels", type=whole, metavar="K", help="stop after so many; default: all")
    flag("--out", type=_folder, required=True, metavar="FOLDER", help="made if it is missing")
    flag("--workers", type=whole, default=1, metavar="N", help=FLAGS["workers"].about)


def nemesis(options: Namespace) -> None:
    """evolve a ladder of Ultimate nets, each a step above the last"""
    seed = fresh_seed() if options.seed is None else options.seed
    check_range("--seed", seed, 0, MAX_SEED)
    check_range("--workers", options.workers, 1, MAX_WORKERS)
    if options.levels is not None and options.levels < 1:
        raise NoughtsError(f"--levels must be 1 or more, not {options.levels}")
    _prepare(options.out)
    written: dict[Path, Level] = {}
    progress = ProgressLine()
    with interruptions() as stopped:
        try:
            for level in all_levels(seed, options.workers):
                written[_write(options.out, level)] = level
                progress.show(lambda: f"{plural(len(written), 'level')} so far")
                if stopped or level.number == options.levels:
                    break
        finally:
            progress.clear()
        if stopped:
            say(f"Stopped after {plural(len(written), 'level')}.")
        _report(seed, written, options.json)


def _folder(text: str) -> Path:
    if not text.strip():
        raise ArgumentTypeError("the folder's name is empty")
    return Path(os.path.expanduser(text))


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        problem = why_unwritable(_file(folder, 1))
    except FileExistsError:
        problem = "it is a file, not a folder"
    except OSError as error:
        problem = describe(error)
    if problem:
        raise NoughtsError(f"cannot write in --out {folder}: {problem}")


def _file(folder: Path, level: int) -> Path:
    return folder / f"level-{level:02}.json"


def _write(folder: Path, level: Level) -> Path:
    """A different file of that name is kept, under another."""
    path, content = _file(folder, level.number), dump_net(level.net).encode()
    try:
        if path.is_file() and path.read_bytes() != content:
            say(f"The earlier {path.name} is kept as {move_to_backup(path).name}.")
        write_atomically(path, content)
    except OSError as error:
        raise NoughtsError(f"cannot write {path}: {describe(error)}") from None
    return path


def _report(seed: int, written: dict[Path, Level], as_json: bool) -> None:
    rows = [
        {
            "level": each.number,
            "generation": each.generation,
            "nodes": each.nodes,
            "file": str(path),
        }
        for path, each in written.items()
    ]
    if as_json:
        print_json({"seed": seed, "levels": rows})
    else:
        print(f"Nemesis, seed {seed}. Nodes are the positions that a level searches for a move.\n")
        print(table([list(rows[0]), *([str(value) for value in row.values()] for row in rows)]))
