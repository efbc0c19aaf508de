"""The command that marks bots, and what `tournament` shares with it."""

import os
import time
from argparse import Namespace
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from game.cli.entrants import find_entrants
from game.cli.interruptions import interruptions
from game.cli.paths import check_outputs, make_way
from game.cli.printing import ProgressLine, print_json, say
from game.core.errors import NoughtsError, check_range
from game.core.text import clean_name
from game.lab.settings import MAX_WORKERS
from game.play.games import GAMES, NOUGHTS
from game.play.marking.book import MarkBook, MarkRow, waiting_words
from game.play.marking.marks import RIVALS
from game.play.tournament.standings import Scoreboard
from game.store.files import unused_name, why_unwritable
from game.store.results import mark_records, write_marks
from game.workers.marks import run_marking
from game.workers.supervisor import all_cores

_BAR = 24
_NOTICE_SECONDS = 10  # Between words of whom it waits for, where there can be no progress bar.
_LONGEST_HAND_IN = 100


def marks(options: Namespace) -> None:
    """mark bots, or a class's folder; in 3×3, out of 100"""
    game, workers = GAMES[options.game], workers_of(options)
    entrants = find_entrants(options.paths, game, [options.csv], to_mark=True)
    if not (entrants.players or entrants.left_out):
        raise NoughtsError(f"there is nothing to mark in {', '.join(options.paths)}")
    book = MarkBook(list(entrants.players.values()), entrants.left_out.values())
    file = MarksFile(options.csv, book, entrants.typed)
    options.csv = file.path
    check_outputs(options, "csv")
    with interruptions() as stopped, ExitStack() as afterwards:
        # These run last to first, and a failure in one does not stop the other.
        if options.json:
            afterwards.callback(_print_json, book, entrants.typed)
        else:
            afterwards.callback(_print_table, book, has_marks=game is NOUGHTS)
        afterwards.callback(file.finish)
        follow(run_marking(book.players, options.move_seconds, workers), book, file, stopped)


class MarksFile:
    """Where a command writes the marks, if anywhere. If that file is held open, they go beside."""

    def __init__(self, wanted: Path | None, book: MarkBook, typed: dict[Path, str]) -> None:
        self.path = self._wanted = wanted
        if wanted and os.path.isfile(wanted) and why_unwritable(wanted):
            self.path = unused_name(wanted)
        self._book, self._typed = book, typed
        self._marks_written: int | None = None
        self._is_finished = False

    def add(self, news: Iterable[object], before_writing: Callable[[], None]) -> None:
        """Take the news, and write the marks once all are done, or while a slow bot holds them."""
        book = self._book
        book.add(news)
        if not self.path or self._is_finished:
            return
        has_new_rows = book.waiting and len(book.marks) > (self._marks_written or 0)
        if not book.partial:
            before_writing()
            self.finish()
        elif has_new_rows and (self.path.is_file() or not self.path.exists()):  # Not a pipe.
            before_writing()
            self._write(self.path)

    def finish(self) -> None:
        if self.path and not self._is_finished:
            self._is_finished = True
            self._write(self.path)
            if self.path != self._wanted:
                say(f"{self._wanted} is open in another program, or read-only.")
            say(f"The marks are in {self.path}, with {self._book.extent}.")

    def _write(self, path: Path) -> None:
        if self._marks_written is None:
            try:
                make_way(path)
            except PermissionError:
                path = unused_name(path)
        self.path = write_marks(path, self._book, self._typed)
        self._marks_written = len(self._book.marks)


def workers_of(options: Namespace) -> int:
    workers: int = all_cores() if options.workers is None else options.workers
    check_range("--workers", workers, 1, MAX_WORKERS)
    return workers


def follow(
    run: Generator[Any, None, None],
    record: Scoreboard | MarkBook,
    file: MarksFile,
    stopped: list[int],
) -> None:
    """Add the run's news to its record and the file, with a progress bar, until it ends."""
    progress, told, due = ProgressLine(), "", time.monotonic() + _NOTICE_SECONDS

    def bar() -> str:
        filled = "#" * int(record.progress * _BAR)
        return f"[{filled:-<{_BAR}}] {record.extent}. {waiting_words(record)}"

    with closing(run):
        try:
            while not stopped and (news := next(run, None)) is not None:
                record.add(news)
                if news:
                    file.add(news, before_writing=progress.clear)
                if not progress.live and record.waiting and time.monotonic() > due:
                    due = time.monotonic() + _NOTICE_SECONDS
                    if told != waiting_words(record):
                        say(f"{record.extent}. {(told := waiting_words(record))}.")
                progress.show(bar)
        finally:
            progress.clear()


def _print_json(book: MarkBook, typed: dict[Path, str]) -> None:
    rows = {"marks": mark_records(book, typed)}
    print_json({**rows, "partial": True} if book.partial else rows)


def _print_table(book: MarkBook, has_marks: bool) -> None:
    rows = book.rows()
    hand_ins = [row.hand_in for row in rows]
    names = [clean_name(_label(row, hand_ins), _LONGEST_HAND_IN) for row in rows]
    width = max(map(len, ["hand-in", *names]))
    headings = ("mark",) if has_marks else RIVALS
    print("  ".join(["hand-in".ljust(width), *(heading.rjust(6) for heading in headings)]))
    for name, row in zip(names, rows, strict=True):
        figures, notes = [""] * len(headings), ["not finished"]
        if mark := row.mark:
            notes = ["sampled"] * (mark.sampled and has_marks) + [mark.problem] * bool(mark.problem)
            if mark.shares:
                figures = [str(mark.mark)] if has_marks else [f"{s:.0%}" for s in mark.shares]
        cells = [name.ljust(width), *(figure.rjust(6) for figure in figures), "; ".join(notes)]
        print("  ".join(cells).rstrip())


def _label(row: MarkRow, hand_ins: list[str]) -> str:
    """Its hand-in or, if that has other rows too, its path."""
    if hand_ins.count(row.hand_in) == 1:
        return row.hand_in
    within = row.player.bot.file.within if row.player and row.player.bot else ""
    return within or "/".join(row.path.parts[-2:])
