"""Save results: the standings and the games at once, and the marks when they are worked out."""

from functools import partial

from game.core.errors import NoughtsError
from game.store.results import Entry, save_results, write_marks
from game.store.tournament import Results
from game.ui.scenes.dialog import Answer, Dialog, as_sentence, copy
from game.ui.scenes.scene import Host
from game.workers.marks import MarkBook, run_marking
from game.workers.tournament import for_window


class Saving:
    """The caller has asked for consent to run the bots."""

    def __init__(self, host: Host, results: Results, workers: int) -> None:
        self._host, self._results, board = host, results, results.board
        self._folder = save_results(host.saves.folder, board)
        self.book = MarkBook(board.tournament)
        bots = sorted(self.book.bots, key=board.withdrawn.__contains__)  # The slow ones last.
        self.stream = for_window(run_marking, board.tournament, bots, workers)

    def take_news(self) -> bool:
        for news in (taken := self.stream.take()):
            self.book.add(news)
        return bool(taken)

    def finish(self) -> Dialog:
        """Write the marks as far as they have come. The dialog tells what is where."""
        self.take_news()
        self.stream.stop()
        host, book, board = self._host, self.book, self._results.board
        left_out = {str(path): reason for path, reason, _ in self._results.left_out}
        marks = [
            (Entry.of(board.tournament.players[bot]), book.marks.get(bot)) for bot in book.bots
        ]
        lines = ["standings.csv has the standings" + ", which are partial" * board.partial + "."]
        if board.played:
            lines.append("games.csv has the games.")
        try:
            if marks or left_out:
                write_marks(self._folder / "marks.csv", marks, left_out)
                lines.insert(0, f"marks.csv has {book.extent}.")
        except NoughtsError as error:
            lines.append(as_sentence(error))
        if self.stream.problem:
            lines.append(f"The marking stopped, as {self.stream.problem}.")
        answers = [
            Answer("ok", "OK"),
            Answer("copy", "COPY PATH", partial(copy, host, str(self._folder))),
        ]
        return Dialog(host, "Results saved", "\n".join([*lines, "", str(self._folder)]), answers)
