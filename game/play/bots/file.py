"""What a bot's file says about itself. Nothing here runs it."""

import ast
import codecs
import json
import os
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.util import decode_source
from pathlib import Path

from game.core.errors import FormatError, NoughtsError
from game.core.text import clean_name, read_file
from game.play.bots.outline import Outline, outline_of
from game.play.games import GAMES

MAX_BYTES = 2 * 2**20
_SUFFIXES = (".py", ".pyw")
# The lines that are tried one by one, in a file that does not parse as a whole.
_TELLING_LINE = re.compile(r"^(?:NAME|GAMES|import|from|move)\b.*", re.MULTILINE)
_BROKEN_MOVE = re.compile(r"^\s*def +move\b(?! *\( *self\b) *(\(.*\))?", re.MULTILINE)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_GAMES_ADVICE = 'GAMES must be written out, as ["noughts"], ["ultimate"] or both'


@dataclass(frozen=True)
class BotFile:
    """The file as it was when it was read."""

    path: Path
    name: str
    games: tuple[str, ...] = tuple(GAMES)
    source: str = ""
    problem: str = ""  # Why it cannot run, where that shows without trying.
    line: int | None = None  # Of the problem.
    outline: Outline = field(default=Outline(), compare=False)
    has_namesake: bool = field(default=False, compare=False)  # In another folder.
    within: str = field(default="", compare=False)  # Its path from a class's folder, if in one.
    hand_in: str = field(default="", compare=False)  # The pupil's file or folder there, by name.

    @property
    def label(self) -> str:
        """The file's name in messages, with its folder if that could be confused."""
        if not self.has_namesake:
            return self.path.name
        return self.within if "/" in self.within else "/".join(self.path.parts[-2:])

    def read_again(self) -> "BotFile":
        file = replace(read_bot(self.path), has_namesake=self.has_namesake)
        return replace(file, within=self.within, hand_in=self.hand_in)

    def check_readable(self) -> None:
        if self.problem and not self.source:
            raise NoughtsError(f"cannot use {self.path.name} as a bot: {self.problem}")

    def place(self, line: int | None) -> str:
        return f"{self.label}, line {line}" if line else self.label


_read: dict[Path, tuple[bytes, BotFile]] = {}  # Each file's latest bytes, as parsing is slow.


def is_bot(path: Path) -> bool:
    """Whether its name ends in .py or .pyw, unless it holds JSON, as a misnamed net does."""
    if path.suffix.lower() not in _SUFFIXES:
        return False
    with suppress(OSError, ValueError), path.open("rb") as file:
        start = file.read(4096)
        text = start.decode(json.detect_encoding(start), errors="replace")
        return not text.replace("\ufeff", "").lstrip().startswith("{")
    return True


def read_bot(path: Path) -> BotFile:
    """Read a bot without running it. One that is broken or gone has a name and a `problem`."""
    path = Path(os.path.abspath(path))
    try:
        content = read_file(path, MAX_BYTES)
    except FormatError as error:
        is_gone = isinstance(error.__cause__, FileNotFoundError)
        problem = f"there is no such file in {path.parent}" if is_gone else str(error)
        return replace(_blank(path), problem=problem)
    if path not in _read or _read[path][0] != content:
        _read[path] = content, _describe(_blank(path), content)
    return _read[path][1]


def with_namesakes(files: Sequence[BotFile]) -> list[BotFile]:
    """The files, each marked if one in another folder has the same file name."""
    names = Counter(path.name for path in {file.path for file in files})
    return [
        replace(file, has_namesake=True) if names[file.path.name] > 1 else file for file in files
    ]


def _blank(path: Path) -> BotFile:
    return BotFile(path, clean_name(path.stem).strip() or "Bot", hand_in=path.name)


def _describe(bot: BotFile, content: bytes) -> BotFile:
    try:
        # Python refuses UTF-16, but that is what PowerShell writes.
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        source = decode_source(content.decode("utf-16").encode() if is_utf16 else content)
    except (SyntaxError, UnicodeError, LookupError):
        cause = "it holds null bytes" if b"\0" in content else "its text cannot be read"
        return replace(bot, problem=f"{cause}; save it as UTF-8")
    bot = replace(bot, source=source)
    try:
        statements = _statements(source)
        return _with_settings(replace(bot, outline=outline_of(statements)), statements)
    except _UNPARSABLE as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        line = getattr(error, "lineno", None)
    statements = []  # So that a typo costs it neither its name nor its helpers.
    for text in _TELLING_LINE.findall(source):
        with suppress(*_UNPARSABLE):
            statements += _statements(text)
    for parameters in _BROKEN_MOVE.findall(source):
        try:
            statements += _statements(f"def move{parameters}: ...")
        except _UNPARSABLE:
            statements += _statements("def move(position): ...")
    outline = outline_of(statements)
    return replace(_with_settings(bot, statements), problem=cause, line=line, outline=outline)


def _statements(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):  # Its own process will give them.
        return ast.parse(source).body


def _with_settings(bot: BotFile, statements: list[ast.stmt]) -> BotFile:
    values = {name: value for statement in statements for name, value in _assigned(statement)}
    if isinstance(name := _literal(values.get("NAME")), str):
        bot = replace(bot, name=clean_name(name.strip()).strip() or bot.name)
    if "GAMES" not in values:
        return bot
    listed = _literal(values["GAMES"])
    words = listed if isinstance(listed, list | tuple | set) else [listed]
    wanted = {str(word).strip().lower() for word in words}
    if not wanted or not wanted <= set(GAMES):
        return replace(bot, problem=_GAMES_ADVICE, line=values["GAMES"].lineno)
    return replace(bot, games=tuple(game for game in GAMES if game in wanted))


def _assigned(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    pairs: list[tuple[ast.expr, ast.expr]] = []
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            pairs += zip(targets, values, strict=False)
        case ast.Assign(targets=targets, value=value):
            pairs += [(target, value) for target in targets]
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            pairs += [(target, value)]
    return [(target.id, value) for target, value in pairs if isinstance(target, ast.Name)]


def _literal(value: ast.expr | None) -> object:
    with suppress(TypeError, *_UNPARSABLE):
        return value and ast.literal_eval(value)
    return None
