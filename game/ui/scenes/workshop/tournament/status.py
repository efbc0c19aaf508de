"""The lines above and below a table: how far it has got, and where it is saved."""

from functools import partial
from math import comb
from typing import NamedTuple

from game.core.text import plural
from game.play.marking.book import MarkBook, waiting_words
from game.play.tournament.standings import Scoreboard
from game.store.results_folder import ResultsFolder
from game.ui.kit import Button, Canvas, Widget, theme
from game.ui.scenes.dialog import as_sentence, copy
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.tournament.layout import BUTTONS, HEADER
from game.workers.results import Tables

_WORDS, _BUTTON = BUTTONS.column(460, 560), BUTTONS.column(292, 152)
_PROGRESS = HEADER.row(HEADER.height - 2, 4)


class Status(NamedTuple):
    words: str
    ink: theme.Colour
    verdict: str = ""
    progress: float | None = None  # While there is more to come.

    @classmethod
    def of_marks(cls, book: MarkBook, running: bool) -> "Status":
        if book.partial:
            return cls._unfinished(book, book.extent, running)
        return cls(book.extent, theme.QUIET)

    @classmethod
    def of_tournament(cls, board: Scoreboard, running: bool) -> "Status":
        entrants, game = len(board.entrants), board.tournament.game
        if board.partial:
            done = f"{board.pairings_done:,} of {plural(comb(entrants, 2), 'pairing')} done"
            return cls._unfinished(board, done, running)
        facts = f"{game.name} · {plural(entrants, 'entrant')} · {board.extent}"
        return cls(facts, theme.QUIET, board.verdict())

    @classmethod
    def _unfinished(cls, record: MarkBook | Scoreboard, done: str, running: bool) -> "Status":
        if not running:
            return cls(f"Stopped, with {done}.", theme.ACCENT)
        words = " ".join(f"{each}." for each in (done, waiting_words(record)) if each)
        return cls(words, theme.TEXT, progress=record.progress)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(
            self.words, HEADER.column(0, 660 if self.verdict else 860), theme.NOTE, self.ink
        )
        canvas.text(self.verdict, HEADER.column(-520, 520), theme.NOTE, align="right")
        if self.progress is not None:
            canvas.bar(_PROGRESS, theme.EDGE)
            done = max(_PROGRESS.height, round(_PROGRESS.width * self.progress))
            canvas.bar(_PROGRESS.column(0, done), theme.ACCENT)


def saved_buttons(host: Host, tables: Tables, running: bool) -> list[Widget]:
    folder, button = tables.folder, partial(Button, box=_BUTTON, style=theme.ACTION)
    if folder.problem:
        return [] if running else [button("save", action=tables.save, label="TRY AGAIN", lit=True)]
    action, tip = partial(copy, host, str(folder.path)), str(folder.path)
    return [button("copy", action=action, label="COPY PATH", tip=tip)] if folder.exists else []


def draw_saved(canvas: Canvas, folder: ResultsFolder, table: str) -> None:
    """Of this table, which is the one on the screen."""
    if folder.problem:
        words = f"Not saved. {as_sentence(folder.problem)}"
        canvas.paragraph(words, _WORDS, colour=theme.BAD, middle=True)
    elif folder.exists:
        upper, lower = _WORDS.grid(1, 2)
        if (name := folder.table(table).name) != table:
            words = f"{table} was held open, so this is saved as {name} in"
            canvas.text(words, upper, theme.BODY, theme.ACCENT)
        else:
            words = f"Saved as {table} in" if table in folder.written else "Saved in"
            canvas.text(words, upper, theme.BODY)
        path = str(folder.path)
        while canvas.text_width(path, theme.SMALL) > lower.width:
            path = f"…{path[2:]}"  # Its end tells most.
        canvas.text(path, lower, colour=theme.QUIET)
