"""The dated folder that each tournament, or marking, of the window's has to itself."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from game.core.errors import NoughtsError, describe
from game.play.marking.book import MarkBook
from game.store.files import unused_name
from game.store.results import Entry, write_marks, write_results
from game.store.savefile import Notices, SaveFile
from game.store.tournament import TOURNAMENT, Results

MARKS, STANDINGS, GAMES = "marks.csv", "standings.csv", "games.csv"
_SAVE = "tournament.json"


@dataclass
class ResultsFolder:
    """It is made when there is first something to write."""

    path: Path
    exists: bool = False
    # Where each table was last written, which is under another name if it was held open.
    written: dict[str, Path] = field(default_factory=dict)
    problem: str = ""  # Why the last write failed, to end a sentence with.
    marks_written: int = 0

    @classmethod
    def dated(cls, parent: Path, when: float | None = None) -> "ResultsFolder":
        return cls(parent / time.strftime("%Y-%m-%d_%H%M", time.localtime(when)))

    def table(self, name: str) -> Path:
        return self.written.get(name, self.path / name)

    def write(self, results: Results | None, book: MarkBook | None) -> None:
        """Bring its files up to date. A failure is left in `problem`, and stops no other file."""
        self.problem = ""
        if book and len(book.marks) > self.marks_written:  # If not, a spreadsheet may keep it.
            with self._noting_failure():
                self._make()
                self.written[MARKS] = write_marks(self.table(MARKS), book)
                self.marks_written = len(book.marks)
        if results and results.board.progress:
            board, notices = results.board, Notices()
            entries = [Entry.of(player) for player in board.tournament.players]
            with self._noting_failure():
                self._make()
                paths = write_results(self.table(GAMES), self.table(STANDINGS), board, entries)
                self.written[GAMES], self.written[STANDINGS] = paths
            if self.exists and not SaveFile(self.path / _SAVE, TOURNAMENT, notices).save(results):
                self.problem = f"cannot write in {self.path}: {notices.unsaved[TOURNAMENT.noun]}"

    def _make(self) -> None:
        if not self.exists:
            self.path = unused_name(self.path)
        self.path.mkdir(parents=True, exist_ok=True)
        self.exists = True

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.problem = f"cannot write in {self.path}: {describe(error)}"
        except NoughtsError as error:
            self.problem = str(error)


def saved_tournaments(saves: Path) -> list[Path]:
    """Their files, the latest first. Earlier releases kept just one, in the saves folder itself."""
    dated: list[Path] = []
    with suppress(OSError):
        paths = (saves / "tournaments").glob(f"*/{_SAVE}")
        dated = sorted(paths, key=lambda path: (path.stat().st_mtime, path.parent), reverse=True)
    return [*dated, *saves.glob(_SAVE)]


def open_latest(saves: Path, notices: Notices) -> tuple[Results, ResultsFolder] | None:
    """The latest that can be read. One from an earlier release is copied to a dated folder."""
    for path in saved_tournaments(saves):
        if results := SaveFile(path, TOURNAMENT, notices).load():
            if path.parent != saves:
                return results, ResultsFolder(path.parent, exists=True)
            folder = ResultsFolder.dated(saves / "tournaments", path.stat().st_mtime)
            folder.write(results, None)
            return results, folder
    return None
