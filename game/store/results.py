"""The CSV files of results and marks. See docs/formats.md."""

import csv
import io
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from game.core.errors import NoughtsError, describe
from game.play.bots.folder import natural_order
from game.play.marks import RIVALS, BotMark
from game.play.notation import write_game
from game.play.players import Player
from game.play.series import GameRecord
from game.play.tournament.standings import Scoreboard
from game.store.files import unused_name, write_atomically

VERSION = 1
_GAME_COLUMNS = ("number", "x", "o", "x_name", "o_name", "moves", "winner", "forfeit")
_STANDING_COLUMNS = ("place", "agent", "name", "share", "margin", "forfeits")
_MARK_COLUMNS = ("path", "name", "score", "can_lose", *RIVALS, "problem")
# The words that a spreadsheet reads as part of a date, a time or a number.
_NUMBER_WORDS = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember|t)?|oct(ober)?|"
    r"(nov|dec)(ember)?|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?|"
    r"(?<=\d)(\s*[ap]\.?m|\s+[ap]|st|nd|rd|th|[et](?=[-+]?\d)|z)"
)


class Entry(NamedTuple):
    """Who played: an id or a path, and a name."""

    agent: str
    name: str

    @classmethod
    def of(cls, player: Player) -> "Entry":
        return cls(str(player.bot.file.path) if player.bot else player.kind, player.name)


def write_games(
    path: Path, games: Iterable[tuple[Entry, Entry, GameRecord]], partial: bool
) -> None:
    """Write a row for each game of X against O."""
    rows = (
        (
            *(number, *map(_as_text, (x.agent, o.agent, x.name, o.name))),
            *(write_game(record.moves), record.winner, _as_text(record.forfeit or "")),
        )
        for number, (x, o, record) in enumerate(games, 1)
    )
    _write_results(path, _GAME_COLUMNS, rows, partial)


def write_results(
    games: Path, standings: Path, board: Scoreboard, entries: Sequence[Entry]
) -> None:
    rows = (
        (
            *(each.place, *map(_as_text, entries[each.entrant])),
            *(round(each.share, 6), each.margin, each.forfeits),
        )
        for each in board.standings()
    )
    _write_results(standings, _STANDING_COLUMNS, rows, board.partial)
    played = ((entries[x], entries[o], record) for x, o, record in board.games())
    write_games(games, played, board.partial)


def write_marks(
    path: Path, bots: Iterable[tuple[Entry, BotMark | None]], left_out: Mapping[str, str]
) -> None:
    """A row for each bot, marked or not, and for each path left out, with its reason."""
    unmarked = BotMark(problem="Not marked: the marking was stopped.")
    marks = [(entry, mark or unmarked) for entry, mark in bots]
    marks += [(Entry(each, Path(each).name), BotMark(problem=left_out[each])) for each in left_out]
    rows = (
        (
            *(*map(_as_text, entry), mark.score),
            None if mark.can_lose is None else str(mark.can_lose).lower(),
            *(
                round(mark.shares[rival], 6) if mark.shares else None
                for rival in range(len(RIVALS))
            ),
            _as_text(mark.problem),
        )
        for entry, mark in sorted(marks, key=lambda each: natural_order(each[0].agent))
    )
    _write(path, _MARK_COLUMNS, rows)


def save_results(saves: Path, board: Scoreboard) -> Path:
    """Write a tournament's two files in a new folder among the saves, and return the folder."""
    try:
        folder = unused_name(saves / "tournaments" / time.strftime("%Y-%m-%d_%H%M"))
        folder.mkdir(parents=True)
    except OSError as error:
        raise NoughtsError(f"cannot write in {saves}: {describe(error)}") from None
    entries = [Entry.of(player) for player in board.tournament.players]
    write_results(folder / "games.csv", folder / "standings.csv", board, entries)
    return folder


def _as_text(cell: str) -> str:
    """The cell, behind a ' if a spreadsheet would run it, or take it for anything but text."""
    text = cell.strip().lower()
    is_value = re.fullmatch(r"\W*\d[\W\d]*", _NUMBER_WORDS.sub("", text))
    is_special = text in ("true", "false") or re.fullmatch(r"#(n/a|[a-z/0]+[!?])", text)
    return f"'{cell}" if is_value or is_special or text.startswith(tuple("=+-@")) else cell


def _write_results(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], partial: bool
) -> None:
    _write(path, (*columns, "partial"), ((*row, str(partial).lower()) for row in rows))


def _write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(text := io.StringIO())
    writer.writerow((*columns, "version"))
    writer.writerows((*row, VERSION) for row in rows)
    try:
        # Without the byte order mark, Excel garbles names that are not in English.
        write_atomically(path, text.getvalue().encode("utf-8-sig", "backslashreplace"))
    except OSError as error:
        raise NoughtsError(f"cannot write {path}: {describe(error)}") from None
