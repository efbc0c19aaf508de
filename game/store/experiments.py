"""An experiment's CSV files: its results, and its log. See docs/formats.md."""

import csv
import io
import math
import os
from collections.abc import Iterable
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


def log_header() -> bytes:
    return _encoded([("setting", "value", "seed", *Row._fields, "version")])


def log_line(experiment: Experiment, arm: int, seed: int, row: Row) -> bytes:
    return _encoded([(*_name(experiment, arm, seed), *map(row.cells().get, Row._fields), VERSION)])


def _name(experiment: Experiment, arm: int, seed: int) -> tuple[str, str, int]:
    value = experiment.arms[arm].value
    if value.startswith(("=", "+", "-", "@")):  # A spreadsheet would take it for a formula.
        value = f"'{value}"
    return experiment.setting, value, seed


def _encoded(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
