"""The training log: a CSV row for each generation."""

import csv
from pathlib import Path

from game.lab.run import Run

VERSION = 1
COLUMNS = ("generation", "high", "average", "score", "age", "hidden", "seconds", "version")


class TrainingLog:
    """A resumed run adds to its log; a new one starts it afresh."""

    def __init__(self, path: Path, generation: int) -> None:
        kept = _bytes_up_to(path, generation) if generation and path.is_file() else 0
        self._file = path.open("r+" if kept else "w", newline="", encoding="utf-8")
        self._rows = csv.writer(self._file, lineterminator="\n")
        if kept:
            self._file.truncate(kept)
            self._file.seek(kept)
        else:
            self._rows.writerow(COLUMNS)

    def write(self, run: Run) -> None:
        latest, champion = run.latest, run.champion
        scores = (latest.high, f"{latest.average:.2f}") if latest else ("", "")
        best = (champion.grade.score, champion.grade.age, champion.body.hidden)
        self._rows.writerow((run.generation, *scores, *best, f"{run.seconds:.3f}", VERSION))

    def flush(self) -> None:
        self._file.flush()

    def close(self) -> None:
        self._file.close()


def _bytes_up_to(path: Path, generation: int) -> int:
    """How much of the log to keep. Rows past the checkpoint are about to be written again."""
    with path.open("rb") as file:
        if not file.readline().lstrip(b"\xef\xbb\xbf").startswith(b"generation,"):
            return 0
        length = file.tell()
        for line in file:
            number = line.partition(b",")[0]
            if not line.endswith(b"\n") or (number.isdigit() and int(number) > generation):
                break
            length += len(line)
    return length
