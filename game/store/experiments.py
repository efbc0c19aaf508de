"""An experiment's CSV files: its results, and its log. See docs/formats.md."""

import math
import os
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path

from game.lab.experiment import Experiment, Outcome, spelled
from game.lab.settings import SWITCHES
from game.store.files import write_atomically
from game.store.log import Row
from game.store.tables import csv_text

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
                *(run.generation, run.finished, run.score, round(run.level, 6)),
                *(run.reached, run.neurons, f"{run.seconds:.3f}", *setup, VERSION),
            )
            for run in group
        )
    return csv_text(rows).encode()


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
    return csv_text([("setting", "value", "seed", *Row._fields, "version")]).encode()


def log_line(experiment: Experiment, arm: int, seed: int, row: Row) -> bytes:
    return csv_text(
        [(*_name(experiment, arm, seed), *map(row.cells().get, Row._fields), VERSION)]
    ).encode()


def _name(experiment: Experiment, arm: int, seed: int) -> tuple[str, str, int]:
    return experiment.setting, experiment.arms[arm].value, seed
