"""An experiment's CSV files: its results, and its log. See docs/formats.md."""

import csv
import io
import math
import os
import tempfile
from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path

from game.lab.experiment import Experiment, Outcome, spelled
from game.lab.settings import SWITCHES
from game.store.files import write_atomically
from game.store.log import Row

VERSION = 1
_KNOBS = ("population", "clones", "mutation", "hidden")
_RESULT_COLUMNS = (
    *("setting", "value", "seed", "generation", "finished", "score", "level", "reached"),
    *("neurons", "seconds", "recipe", *_KNOBS, *SWITCHES, "max_generations", "max_seconds"),
    "version",
)
_LOG_COLUMNS = ("setting", "value", "seed", *Row._fields, "version")


def results_csv(experiment: Experiment, outcomes: Iterable[Outcome]) -> bytes:
    rows: list[Iterable[object]] = [_RESULT_COLUMNS]
    for arm, group in zip(experiment.arms, experiment.by_arm(outcomes), strict=True):
        settings = arm.settings
        setup = (
            settings.recipe,
            *(spelled(getattr(settings, knob)) for knob in _KNOBS),
            *(spelled(getattr(settings, s)) if s in settings.switches else "" for s in SWITCHES),
            arm.generations,
            spelled(arm.seconds) if arm.seconds < math.inf else "",
        )
        rows += (
            (
                *_name(experiment, run.arm, run.seed),
                *(run.generation, str(run.finished).lower(), run.score, round(run.level, 6)),
                *(run.reached, run.neurons, f"{run.seconds:.3f}", *setup, VERSION),
            )
            for run in group
        )
    return _encoded(rows)


def save_experiment(
    saves: Path, experiment: Experiment, outcomes: Iterable[Outcome], png: bytes
) -> Path:
    """Write its results and picture under one unused name, both or neither. Returns the first."""
    folder = saves / "experiments"
    folder.mkdir(parents=True, exist_ok=True)
    name = f"{experiment.arms[0].settings.recipe}-{experiment.setting.replace('_', '-')}"
    name = "recipes" if experiment.by_exam else name
    for stem in chain([name], (f"{name}-{number}" for number in count(2))):
        results, picture = folder / f"{stem}.csv", folder / f"{stem}.png"
        if not (os.path.lexists(results) or os.path.lexists(picture)):
            break
    write_atomically(picture, png)
    try:
        write_atomically(results, results_csv(experiment, outcomes))
    except OSError:
        picture.unlink()
        raise
    return results


def log_lines(experiment: Experiment, arm: int, seed: int, rows: Iterable[Row]) -> bytes:
    name = _name(experiment, arm, seed)
    return _encoded((*name, *map(row.cells().get, Row._fields), VERSION) for row in rows)


class ExperimentLog:
    """Whole runs, in the experiment's order however they were shared out.

    Lines wait their turn in a temporary file, so a long run takes no more memory than a short one.
    """

    def __init__(self, path: Path, experiment: Experiment) -> None:
        with ExitStack() as files:
            self._spool = files.enter_context(tempfile.TemporaryFile())
            self._file = files.enter_context(path.open("wb"))
            self._file.write(_encoded([_LOG_COLUMNS]))
            self._files = files.pop_all()
        self._due = deque(experiment.runs)
        self._ended: set[tuple[int, int]] = set()
        self._parts: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)

    def add(self, run: tuple[int, int], lines: bytes, first: bool, last: bool) -> None:
        """A run that begins again replaces what it had written."""
        if first:
            self._parts[run].clear()
        self._parts[run].append((self._spool.seek(0, io.SEEK_END), self._spool.write(lines)))
        if last:
            self._ended.add(run)
        while self._due and self._due[0] in self._ended:
            self._copy(self._due.popleft())

    def close(self) -> None:
        """Runs that did not end are left out."""
        with self._files:
            for run in self._due:
                if run in self._ended:
                    self._copy(run)

    def _copy(self, run: tuple[int, int]) -> None:
        for offset, length in self._parts.pop(run):
            self._spool.seek(offset)
            self._file.write(self._spool.read(length))
        self._file.flush()


def _name(experiment: Experiment, arm: int, seed: int) -> tuple[str, str, int]:
    value = experiment.arms[arm].value
    if value.startswith(("=", "+", "-", "@")):  # A spreadsheet would take it for a formula.
        value = f"'{value}"
    return experiment.setting, value, seed


def _encoded(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
