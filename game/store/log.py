"""The training log: a CSV row for each generation. See docs/formats.md."""

import csv
import json
import math
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NamedTuple, TextIO

from game.core.errors import FormatError, NewerVersionError
from game.lab.run import Run
from game.store.files import backup_name, move_to_backup, write_atomically
from game.store.tables import csv_text

VERSION = 1
_TITLE_LINES = 10  # How far down a spreadsheet's user may have pushed the header.
_LONGEST_HEADER = 10_000
_DECIMAL_COMMA = re.compile(r",\d+$")


class Row(NamedTuple):
    """None is written as a blank."""

    generation: int
    high: float | None = None
    average: float | None = None
    score: float | None = None
    age: int | None = None
    hidden: int | None = None
    seconds: float | None = None

    def cells(self) -> dict[str, str]:
        """The text under each column."""
        cells = {"version": str(VERSION)}
        for column, value in self._asdict().items():
            if value is None or isinstance(value, int):
                cells[column] = "" if value is None else str(value)
            else:
                cells[column] = f"{value:.{2 if column == 'average' else 3}f}"
        return cells


COLUMNS = (*Row._fields, "version")


def row_of(run: Run) -> Row:
    right = run.latest.scores.right if run.latest else None
    standing = run.champion.standing
    return Row(
        run.generation,
        None if right is None else int(right.max()),
        run.point.average,
        standing.score,
        standing.age,
        run.champion.genome.hidden,
        run.seconds,
    )


@dataclass
class _LogText:
    """A log so far, and how it is spelled: as we wrote it, or as a spreadsheet saved it again."""

    lines: list[str] = field(default_factory=list)
    columns: tuple[str, ...] = COLUMNS
    delimiter: str = ","
    decimal_mark: str = "."
    line_end: str = "\n"
    encoding: str = "utf-8"
    runs_ahead: bool = False  # The file has rows past the checkpoint, which `lines` leaves out.


class TrainingLog:
    """Continues this run's log from `generation`. Any other file there moves to a .bak name.

    `known` is whatever the run remembers of its rows; a log that disagrees is another run's.
    FormatError means that the file is a log that cannot be continued, and it is left untouched.
    """

    def __init__(self, path: Path, generation: int, known: Iterable[Row] = ()) -> None:
        self.notice = ""  # What became of the old file, if the user should be told.
        found = None
        if path.is_file() and path.stat().st_size:
            found = _read(path, generation, known) if generation else None
            if found is None:
                backup = move_to_backup(path)
                self.notice = f"{path} was not this run's log, so it is now {backup.name}."
            elif found.runs_ahead:
                backup = shutil.copyfile(path, backup_name(path))
                self.notice = f"{path} went past the checkpoint, so a copy is in {backup.name}."
        self._sheet = sheet = found or _LogText()
        if found:
            write_atomically(path, "".join(sheet.lines).encode(sheet.encoding, "surrogateescape"))
            sheet.lines.clear()
        self._file = path.open("a", newline="", encoding=sheet.encoding)
        if not found:
            self._append(COLUMNS)

    def write(self, row: Row) -> None:
        cells, sheet = row.cells(), self._sheet
        self._append(cells.get(name, "").replace(".", sheet.decimal_mark) for name in sheet.columns)

    def flush(self) -> None:
        self._file.flush()

    def close(self) -> None:
        self._file.close()

    def _append(self, cells: Iterable[str]) -> None:
        self._file.write(csv_text([cells], self._sheet.delimiter, self._sheet.line_end))


def _read(path: Path, generation: int, known: Iterable[Row]) -> _LogText | None:
    """The log up to the checkpoint, or None if the file is not this run's log."""
    with path.open("rb") as start:
        encoding = json.detect_encoding(start.read(4))
    remembered: dict[int, list[Row]] = {}
    for row in known:
        remembered.setdefault(row.generation, []).append(row)
    sheet = None
    try:
        with path.open(newline="", encoding=encoding, errors="surrogateescape") as file:
            if (sheet := _find_header(file)) is None:
                return None
            for number, cells in _rows_up_to(generation, file, sheet):
                if not all(_agrees(cells, row) for row in remembered.get(number, ())):
                    return None
    except (csv.Error, UnicodeError) as error:
        if sheet is None:
            return None
        raise FormatError(f"it cannot be read as CSV: {error}") from None
    sheet.encoding = encoding
    if not sheet.lines[-1].endswith(("\n", "\r")):
        sheet.lines.append(sheet.line_end)
    return sheet


def _find_header(file: TextIO) -> _LogText | None:
    lines = []
    for _ in range(_TITLE_LINES):
        lines.append(line := file.readline(_LONGEST_HEADER))
        for delimiter in ",;\t|":
            names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            columns = tuple(name.strip().lower() for name in names)
            missing = [column for column in COLUMNS if column not in columns]
            if len(missing) > len(COLUMNS) // 2:
                continue
            if missing:
                raise FormatError(f'it has no "{missing[0]}" column')
            line_end = line[len(line.rstrip("\r\n")) :] or "\n"
            return _LogText(lines, columns, delimiter, line_end=line_end)
    return None


def _rows_up_to(
    generation: int, file: TextIO, sheet: _LogText
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's generation and cells. The lines that they came from are added to the sheet."""
    pending: list[str] = []

    def lines() -> Iterator[str]:
        for line in file:
            pending.append(line)
            yield line

    previous, header_line = -1, len(sheet.lines)
    reader = csv.reader(lines(), delimiter=sheet.delimiter, skipinitialspace=True)
    for values in reader:
        cells = dict(zip(sheet.columns, map(str.strip, values), strict=False))
        place = f"line {header_line + reader.line_num}"
        if not cells.get("version") and not pending[-1].endswith(("\n", "\r")):
            sheet.runs_ahead = True  # A kill cut the last line short.
            return
        if any(cells.values()):
            text = cells.get("generation", "")
            if (number := _number(_ungrouped(text))) is None:
                raise FormatError(f"{place} has {text!r:.30} where a generation belongs")
            if number <= previous:
                raise FormatError(f"{place} is out of order; sort the rows by generation")
            if (_number(cells.get("version", "")) or 0) > VERSION:
                raise NewerVersionError("it comes from a newer version of the game")
            sheet.runs_ahead = number > generation
            if not sheet.runs_ahead:
                yield int(number), cells
            if any(_DECIMAL_COMMA.search(cells.get(name, "")) for name in ("average", "seconds")):
                sheet.decimal_mark = ","
            previous = int(number)
        if not sheet.runs_ahead:
            sheet.lines += pending
        pending.clear()


def _agrees(cells: dict[str, str], row: Row) -> bool:
    """Whether each figure that both have is the same, to as many digits as the log shows."""
    for column, value in row._replace(seconds=None)._asdict().items():
        text = cells.get(column, "")
        written = _number(text)
        if value is not None and written is not None and _number(_ungrouped(text)) != value:
            last_digit = 10.0 ** min(int(written.as_tuple().exponent), 0)
            if abs(float(written) - value) > 0.51 * last_digit:
                return False
    return True


def _ungrouped(text: str) -> str:
    """A whole number without the marks that a spreadsheet may put between its thousands."""
    return re.sub(r"\D", "", text) if re.fullmatch(r"\d{1,3}([,.\s]\d{3})+", text) else text


def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text.replace(",", "."))
        return number if math.isfinite(number) else None
    except (InvalidOperation, ValueError):
        return None
