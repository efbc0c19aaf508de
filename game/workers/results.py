"""The window's tournaments and markings. Each is run, and saved as it goes, by another process.

So the files keep up whatever the window is showing, and writing or reading them stalls no frame.
"""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.play.marking.book import MarkBook
from game.play.tournament.standings import Scoreboard
from game.store.results_folder import ResultsFolder, open_latest
from game.store.savefile import Notices
from game.store.tournament import Results
from game.workers.marks import run_marking
from game.workers.supervisor import Stream, all_cores
from game.workers.tournament import run_tournament

_MOST_WORKERS = 8  # Each takes about 100 MB with its bots.
_SAVE_SECONDS = 1
_WORK_A_SAVE = 20  # A large tournament works for this many times as long as it takes to save.
_GRACE_SECONDS = 30  # For the last save, once the window has let go.
_GAMES_A_MESSAGE, _SECONDS_A_MESSAGE = 200, 0.008  # Any faster, and reading them slows the window.
_SECONDS_A_FRAME = 0.005
_STOP = "stop"


@dataclass
class Tables:
    """A tournament's results, a class's marks or both, and the folder that they are saved in."""

    results: Results | None
    book: MarkBook | None
    folder: ResultsFolder

    def add(self, news: list[Any]) -> None:
        if self.results:
            self.results.board.add(news)
        if self.book:
            self.book.add(news)

    def withdraw(self, entrant: int) -> None:
        if self.results:
            self.results.board.withdraw(entrant)
        if self.book:
            self.book.withdraw(entrant)

    def save(self) -> ResultsFolder:
        self.folder.write(self.results, self.book)
        return self.folder


_Message = list[Any] | ResultsFolder | Tables | Notices


class TablesJob:
    """The window's end. Its `tables` follow those of the other process."""

    def __init__(self, stream: Stream[_Message], tables: Tables | None) -> None:
        self.tables = tables
        self.stopping = False
        self.notices = Notices()
        self._stream = stream
        self._unread: deque[_Message] = deque()

    @classmethod
    def run(cls, tables: Tables, move_seconds: float) -> "TablesJob":
        """Play the tournament, or if there is none, mark the bots."""
        # It is not tried again, or games would count twice.
        options: dict[str, Any] = {"low_priority": True, "attempts": 1, "grace": _GRACE_SECONDS}
        return cls(Stream(_run, tables, move_seconds, listens=True, **options), tables)

    @classmethod
    def reopen(cls, saves: Path) -> "TablesJob":
        """Read the latest tournament. Its `tables` come first, and then fill with its games."""
        return cls(Stream(_reopen, saves), None)

    @property
    def running(self) -> bool:
        return self._stream.running or bool(self._unread)

    @property
    def problem(self) -> str:
        return self._stream.problem

    def update(self) -> bool:
        """Take in as much news as a frame has time for. Returns whether there was any."""
        was_running = self.running
        self._unread += self._stream.take()
        has_news, deadline = bool(self._unread), time.perf_counter() + _SECONDS_A_FRAME
        while self._unread and time.perf_counter() < deadline:
            match self._unread.popleft():
                case Notices() as notices:
                    self.notices = notices
                case Tables() as tables:
                    self.tables = tables
                case ResultsFolder() as folder if self.tables:
                    self.tables.folder = folder
                case list(news) if self.tables:
                    self.tables.add(news)
        return has_news or was_running != self.running

    def withdraw(self, entrant: int) -> None:
        assert self.tables
        self.tables.withdraw(entrant)
        self._stream.tell(entrant)
        self._unread.append([])  # So that the next update has news.

    def stop(self) -> None:
        """It goes on `running` until it has saved."""
        self.stopping = True
        self._stream.tell(_STOP)

    def close(self) -> None:
        """It still saves, but nothing more is heard of it."""
        self._stream.stop()
        self._unread.clear()


def _run(
    tables: Tables, move_seconds: float, notes: Callable[[], Iterable[int | str]]
) -> Iterator[_Message]:
    workers, withdrawn = min(all_cores(), _MOST_WORKERS), deque[int]()

    def withdrawals() -> Iterator[int]:
        while withdrawn:
            yield withdrawn.popleft()

    run: Generator[list[Any], None, None]
    if tables.results:
        run = run_tournament(tables.results.board.tournament, workers, withdrawals)
    else:
        assert tables.book
        run = run_marking(tables.book.players, move_seconds, workers)
    is_saved, next_save = True, 0.0
    try:
        with closing(run):
            for news in run:
                if news:
                    tables.add(news)
                    is_saved = False
                    yield news
                for note in notes():  # This raises once the window has gone.
                    if isinstance(note, str):
                        return
                    tables.withdraw(note)
                    withdrawn.append(note)
                if not is_saved and (began := time.monotonic()) > next_save:
                    yield tables.save()
                    is_saved, took = True, time.monotonic() - began
                    next_save = began + max(_SAVE_SECONDS, _WORK_A_SAVE * took)
    finally:
        yield tables.save()


def _reopen(saves: Path) -> Iterator[_Message]:
    latest = open_latest(saves, notices := Notices())
    yield notices
    if latest:
        results, folder = latest
        board, empty = results.board, Scoreboard(results.board.tournament)
        for entrant in board.withdrawn:
            empty.withdraw(entrant)
        yield Tables(results._replace(board=empty), None, folder)
        games = [*board.solved.values(), *board.games()]
        for start in range(0, len(games), _GAMES_A_MESSAGE):
            yield games[start : start + _GAMES_A_MESSAGE]
            time.sleep(_SECONDS_A_MESSAGE)
