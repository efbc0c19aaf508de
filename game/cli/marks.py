"""The command that marks bots, and what `tournament` shares with it."""

from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from game.cli.entrants import Entrants, find_entrants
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
_LONGEST_HAND_IN = 100


def marks(options: Namespace) -> None:
    """mark bots, or a class's folder; in 3×3, out of 100"""
    game, workers = GAMES[options.game], workers_of(options)
    entrants = find_entrants(options.paths, game, [options.csv], to_mark=True)
    if not (entrants.players or entrants.left_out):
        raise NoughtsError(f"there is nothing to mark in {', '.join(options.paths)}")
    options.csv = avoiding_held(options.csv)
    check_outputs(options, "csv")
    book = MarkBook(list(entrants.players.values()), entrants.left_out.values())
    with interruptions() as stopped:
        try:
            follow(run_marking(book.players, options.move_seconds, workers), book, stopped)
        finally:
            try:
                if options.csv:
                    save_marks(options.csv, book, entrants)
                elif book.partial:
                    say(f"Stopped with {book.extent}.")
            finally:
                if options.json:
                    rows = {"marks": mark_records(book, entrants.typed)}
                    print_json({**rows, "partial": True} if book.partial else rows)
                else:
                    _print_table(book, has_marks=game is NOUGHTS)


def workers_of(options: Namespace) -> int:
    workers: int = all_cores() if options.workers is None else options.workers
    check_range("--workers", workers, 1, MAX_WORKERS)
    return workers


def follow(
    run: Generator[Any, None, None],
    record: Scoreboard | MarkBook,
    stopped: list[int],
    on_news: Callable[[Any], object] = lambda _: None,
) -> None:
    """Add the run's news to its record, with a progress bar, until it ends or is stopped."""
    progress = ProgressLine()

    def bar() -> str:
        filled, waiting = "#" * int(record.progress * _BAR), waiting_words(record)
        return f"[{filled:-<{_BAR}}] {record.extent}. {waiting}"

    with closing(run):
        try:
            while not stopped and (news := next(run, None)) is not None:
                record.add(news)
                on_news(news)
                progress.show(bar)
        finally:
            progress.clear()


def avoiding_held(path: Path | None) -> Path | None:
    """The path or, if another program holds that file open, an unused one beside it."""
    if not (path and path.is_file() and (problem := why_unwritable(path))):
        return path
    if why_unwritable(beside := unused_name(path)):
        return path
    say(f"{path} may be open in another program ({problem}), so the marks go in {beside}.")
    return beside


def save_marks(path: Path, book: MarkBook, entrants: Entrants) -> None:
    try:
        free = make_way(path)
    except OSError:
        free = unused_name(path)
    written = write_marks(free, book, entrants.typed)
    held = f"{path} may be open in another program. " * (written != path)
    say(f"{held}The marks are in {written}, with {book.extent}.")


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
