"""The command that writes a Nemesis's levels as net files."""

import json
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from game.cli.flags import FLAGS, whole
from game.cli.interruptions import interruptions
from game.cli.printing import ProgressLine, print_json, say, table
from game.core.errors import NoughtsError, check_range, describe
from game.core.seeds import MAX_SEED, fresh_seed
from game.core.text import plural, read_file
from game.lab.nemesis import all_levels
from game.lab.settings import MAX_WORKERS
from game.play.nemesis import Lesson, Level, Moves, NoLesson
from game.play.nets import dump_net
from game.store.files import move_to_backup, why_unwritable, write_atomically
from game.ultimate.rules import UltimatePosition

_MAX_LOST_BYTES = 2**20


def add_nemesis_flags(command: ArgumentParser) -> None:
    flag = command.add_argument
    flag("--seed", type=whole, metavar="N", help=FLAGS["seed"].about)
    flag("--levels", type=whole, metavar="K", help="stop after so many; default: all")
    flag("--out", type=_path, required=True, metavar="FOLDER", help="made if it is missing")
    flag("--lost", type=_path, metavar="FILE", help="line K: the game that beat level K")
    flag("--workers", type=whole, default=1, metavar="N", help=FLAGS["workers"].about)


def nemesis(options: Namespace) -> None:
    """evolve a ladder of Ultimate nets, each a step above the last"""
    seed = fresh_seed() if options.seed is None else options.seed
    check_range("--seed", seed, 0, MAX_SEED)
    check_range("--workers", options.workers, 1, MAX_WORKERS)
    if options.levels is not None and options.levels < 1:
        raise NoughtsError(f"--levels must be 1 or more, not {options.levels}")
    lost_games = _read_lost_games(options.lost) if options.lost else {}
    _prepare(options.out)
    written: dict[Path, Level] = {}
    progress = ProgressLine()
    with interruptions() as stopped:
        try:
            for level in all_levels(seed, lost_games, options.workers):
                written[_write(options.out, level)] = level
                progress.show(lambda: f"{plural(len(written), 'level')} so far")
                if stopped or level.number == options.levels:
                    break
        finally:
            progress.clear()
        if stopped:
            say(f"Stopped after {plural(len(written), 'level')}.")
        _report(seed, written, options)


def _path(text: str) -> Path:
    if not text.strip():
        raise ArgumentTypeError("the name is empty")
    return Path(os.path.expanduser(text))


def _read_lost_games(path: Path) -> dict[int, Moves]:
    """By the number of its line, which is that of the level that lost it."""
    try:
        content = read_file(path, _MAX_LOST_BYTES)
    except NoughtsError as error:
        raise NoughtsError(f"cannot use --lost {path}: {error}") from None
    lines = content.decode(json.detect_encoding(content), errors="replace").splitlines()
    games = {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                games[number] = _lost_game(line)
        except NoughtsError as error:
            raise NoughtsError(f"cannot use line {number} of --lost {path}: {error}") from None
    return games


def _lost_game(line: str) -> Moves:
    end = UltimatePosition.parse(line)
    if not end.finished:
        raise NoughtsError(f"the game is unfinished after {plural(end.marks, 'move')}")
    if not end.winner:
        raise NoughtsError("the game is drawn, so nobody lost it")
    return end.history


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


def _report(seed: int, written: dict[Path, Level], options: Namespace) -> None:
    rows = [
        {
            "level": each.number,
            "generation": each.generation,
            "nodes": each.nodes,
            "file": str(path),
        }
        for path, each in written.items()
    ]
    if options.json or options.lost:
        for row, level in zip(rows, written.values(), strict=True):
            row["lesson"] = (_as_json if options.json else _in_words)(level.lesson)
    if options.json:
        print_json({"seed": seed, "levels": rows})
    else:
        print(f"Nemesis, seed {seed}. Nodes are the positions that a level searches for a move.\n")
        print(table([list(rows[0]), *([str(value) for value in row.values()] for row in rows)]))


def _as_json(lesson: Lesson | NoLesson) -> dict[str, object] | None:
    if isinstance(lesson, NoLesson):
        return None
    board = str(lesson.position)
    return {"board": board, "played": lesson.played, "now": lesson.now, "cause": lesson.cause}


def _in_words(lesson: Lesson | NoLesson) -> str:
    if isinstance(lesson, NoLesson):
        return lesson.value.replace("-", " ")
    return f"move {len(lesson.board) + 1}: {lesson.now}, not {lesson.played} ({lesson.cause})"
