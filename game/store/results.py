"""The CSV files of results and marks. See docs/formats.md.

Each writer returns where its file went: if another program holds that open, it goes beside it.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from game.core.errors import NoughtsError, describe
from game.play.marking.book import MarkBook
from game.play.marking.marks import RIVALS, BotMark
from game.play.notation import write_game
from game.play.players import Player
from game.play.series import GameRecord
from game.play.tournament.standings import Scoreboard
from game.store.files import unused_name, write_atomically
from game.store.tables import as_text, csv_text

RESULTS_VERSION, MARKS_VERSION = 1, 2
_GAME_COLUMNS = ("number", "x", "o", "x_name", "o_name", "moves", "winner", "forfeit", "partial")
_STANDING_COLUMNS = ("place", "agent", "name", "share", "margin", "forfeits", "partial")
_MARK_COLUMNS = (
    *("hand_in", "path", "name", "mark", "can_lose", *RIVALS),
    *("problem", "sampled", "advice"),
)
_UNFINISHED = BotMark(problem="Not marked: the marking had not finished.")


class Entry(NamedTuple):
    """Who played: an id or a path, and a name."""

    agent: str
    name: str

    @classmethod
    def of(cls, player: Player) -> "Entry":
        return cls(str(player.bot.file.path) if player.bot else player.kind, player.name)


def write_games(
    path: Path, games: Iterable[tuple[Entry, Entry, GameRecord]], partial: bool
) -> Path:
    """Write a row for each game of X against O."""
    rows = (
        (
            *(number, *map(as_text, (x.agent, o.agent, x.name, o.name))),
            *(write_game(record.moves), record.winner, as_text(record.forfeit or ""), partial),
        )
        for number, (x, o, record) in enumerate(games, 1)
    )
    return _write(path, _GAME_COLUMNS, rows, RESULTS_VERSION)


def write_results(
    games: Path, standings: Path, board: Scoreboard, entries: Sequence[Entry]
) -> tuple[Path, Path]:
    rows = (
        (
            *(each.place, *map(as_text, entries[each.entrant])),
            *(round(each.share, 6), each.margin, each.forfeits, board.partial),
        )
        for each in board.standings()
    )
    standings = _write(standings, _STANDING_COLUMNS, rows, RESULTS_VERSION)
    played = ((entries[x], entries[o], record) for x, o, record in board.games())
    return write_games(games, played, board.partial), standings


def mark_records(book: MarkBook, typed: Mapping[Path, str] = {}) -> list[dict[str, object]]:
    """Each row's values by column. `typed` has any paths to show as they were typed."""
    records = []
    for hand_in, path, name, result, _ in book.rows():
        mark, can_lose, sampled, shares, problem, advice, _ = result or _UNFINISHED
        figures = [round(share, 6) for share in shares] if shares else [None] * len(RIVALS)
        names = hand_in, typed.get(path, str(path)), name
        values = *names, mark, can_lose, *figures, problem, sampled, advice
        records.append(dict[str, object](zip(_MARK_COLUMNS, values, strict=True)))
    return records


def write_marks(path: Path, book: MarkBook, typed: Mapping[Path, str] = {}) -> Path:
    """Write a row for each bot, marked or not, and for each hand-in that has none."""
    rows = (
        [as_text(value) if isinstance(value, str) else value for value in record.values()]
        for record in mark_records(book, typed)
    )
    return _write(path, _MARK_COLUMNS, rows, MARKS_VERSION)


def _write(
    path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]], version: int
) -> Path:
    text = csv_text([(*columns, "version"), *((*row, version) for row in rows)], line_end="\r\n")
    # Without the byte order mark, Excel garbles names that are not in English.
    content = text.encode("utf-8-sig", "backslashreplace")
    try:
        try:
            write_atomically(path, content)
        except PermissionError:
            write_atomically(path := unused_name(path), content)
    except OSError as error:
        raise NoughtsError(f"cannot write {path}: {describe(error)}") from None
    return path
