"""Why a bot failed and at which line, in words for its author. This runs in the bot's process."""

import re
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from types import FrameType
from typing import NamedTuple

TOO_SLOW = "too slow"
_LONGEST = 200
_LIBRARIES = (Path(__file__).parents[2], Path(traceback.__file__).parent)  # Ours and Python's.
_MODULE_NAME = re.compile(r"(?:module|from|named) '(\w+)")
_POOL_ADVICE = (
    ", waiting for multiprocessing, whose processes each load the file again: start them inside "
    "move, or do without them"
)

Stack = Iterable[tuple[FrameType, int]]  # Frames and their line numbers, innermost first.


class Cause(NamedTuple):
    words: str  # They complete "it cannot move:".
    gist: str  # The same in a word or two, such as "IndexError".
    line: int | None = None
    helper: str = ""  # The file that has the line, such as "ann/helper.py", if not the bot's own.
    missing_module: bool = False  # Whether it imports one that is not there.


def too_slow(seconds: float, task: str) -> Cause:
    return Cause(f"it took more than {seconds:g} s {task}", TOO_SLOW)


def caught_at(cause: Cause, frame: FrameType, bot: Path) -> Cause:
    """A time-out, with the line at which the bot was when its time ran out."""
    stack = list(traceback.walk_stack(frame))
    modules = (str(each.f_globals.get("__name__")) for each, _ in stack)
    if any(name.startswith(("multiprocessing.", "concurrent.futures.process")) for name in modules):
        cause = cause._replace(words=cause.words + _POOL_ADVICE)
    return _located(cause, _places(stack), bot)


def cause_of(error: BaseException, bot: Path) -> Cause:
    places = _places(reversed(list(traceback.walk_tb(error.__traceback__))))
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.insert(0, (Path(error.filename), error.lineno))
    if isinstance(error, ModuleNotFoundError) and error.name and not _clash(str(error), bot.parent):
        return _located(_missing_module(error.name, bot), places, bot)
    return _located(Cause(*_words(error, bot)), places, bot)


def is_renamed(path: Path, module: str) -> bool:
    """Whether this could be the module's file, with something put in front of its name.

    >>> [is_renamed(Path(f"{stem}.py"), "ai") for stem in ("pupil_7_ai", "pupil_7_ai-1", "bonsai")]
    [True, True, False]
    """
    return bool(re.fullmatch(rf".*[\W_]{re.escape(module)}(-\d+)?\.py", path.name))


def _missing_module(module: str, bot: Path) -> Cause:
    words = f"ModuleNotFoundError: there is no module called {module[:_LONGEST]}"
    renamed = sorted(each.name for each in bot.parent.glob("*.py") if is_renamed(each, module))
    if renamed := [name for name in renamed if name != bot.name]:
        likeliest = max(renamed, key=lambda name: SequenceMatcher(None, name, bot.name).ratio())
        words += f"; the download may have renamed it {likeliest}"
    return Cause(words, f"no module {module[:_LONGEST]}", missing_module=True)


def _words(error: BaseException, bot: Path) -> tuple[str, str]:
    kind = type(error).__name__
    if isinstance(error, SystemExit):
        code = "" if error.code is None else repr(error.code)[:_LONGEST]
        return f"it called exit({code})", "exit()"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "it called input(), but a bot has no keyboard", "input()"
    message = "its message cannot be shown"
    with suppress(Exception):
        message = " ".join(str(error).split())[:_LONGEST]
    if isinstance(error, AttributeError | ImportError) and (clash := _clash(message, bot.parent)):
        advice = f"{clash} clashes with the module {Path(clash).stem}, so rename it"
        return f"{kind}: {message}; {advice}", "name clash"
    return (f"{kind}: {message}" if message else kind), kind


def _clash(message: str, folder: Path) -> str:
    """The file in this folder that has the name of a module which the message mentions."""
    taken = {"game", "numpy", *sys.stdlib_module_names}
    files = (f"{name}.py" for name in _MODULE_NAME.findall(message) if name in taken)
    return next((file for file in files if (folder / file).is_file()), "")


def _places(stack: Stack) -> list[tuple[Path, int]]:
    return [(Path(frame.f_code.co_filename), line) for frame, line in stack]


def is_authors(path: Path, bot: Path) -> bool:
    """Whether this file is in the bot's folder, and is no part of a library."""
    is_library = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
    return path.is_relative_to(bot.parent) and not is_library


def _located(cause: Cause, places: list[tuple[Path, int]], bot: Path) -> Cause:
    """The cause, with the first of these places that is in the author's own code."""
    for path, line in places:
        if path == bot:
            return cause._replace(line=line)
        if is_authors(path, bot):
            return cause._replace(line=line, helper="/".join(path.parts[-2:]))
    return cause
