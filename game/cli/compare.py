"""The compare command: an experiment, without the lab."""

import os
import re
import time
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack, closing
from difflib import get_close_matches
from functools import partial
from typing import Any

from game.cli.failures import Failures
from game.cli.flags import FLAGS, add_training_flags, dashed, whole
from game.cli.interruptions import interruptions
from game.cli.paths import check_outputs, make_way, output_path
from game.cli.printing import ProgressLine, print_json, say, table
from game.core.errors import NoughtsError, check_range
from game.core.text import plural
from game.lab.experiment import USUAL_SEEDS, Experiment, Outcome, plan, spread
from game.lab.finding import find
from game.lab.settings import MAX_WORKERS
from game.store.experiments import log_header, results_csv
from game.store.files import write_atomically
from game.workers.experiments import ExperimentRunner
from game.workers.supervisor import all_cores

_NOT_SETTINGS = {
    "seed": "every value is run with the same seeds; --seeds says how many",
    "workers": "it never changes a result",
    **dict.fromkeys(("out", "run", "log"), "it names a file"),
}
_NO_SEPARATORS = "Commas go between values, so leave out any thousands separator: 1000,2000"
_SETTINGS = [name for name in FLAGS if name not in _NOT_SETTINGS]


def add_compare_flags(command: ArgumentParser) -> None:
    flag = command.add_argument
    flag(
        "--vary",
        required=True,
        action="append",
        metavar="SETTING=A,B,...",
        help=f"one of {', '.join(map(dashed, _SETTINGS))}; write layers as 27x9",
    )
    flag(
        "--seeds",
        type=whole,
        default=USUAL_SEEDS,
        metavar="N",
        help=f"runs for each value; default: {USUAL_SEEDS}",
    )
    flag("--csv", type=output_path, metavar="FILE", help="write a CSV row for each run")
    add_training_flags(
        command,
        seed="the first seed; default: 0",
        generations="stop each run here; each recipe has a default",
        seconds="also stop each run after this long",
        workers="runs at a time; default: one for each core",
        log="write a CSV row for each generation of each run",
        out=SUPPRESS,
        run=SUPPRESS,
    )


def compare(options: Namespace) -> None:
    """run the same seeds for each value of a setting"""
    experiment = _plan(options)
    processes = all_cores() if options.workers is None else options.workers
    check_range("workers", processes, 1, MAX_WORKERS)
    check_outputs(options, "csv", "log")
    runner = ExperimentRunner(experiment, processes, logged=bool(options.log))
    total, failures = len(experiment.runs), Failures(options)
    with interruptions() as interrupted, failures.of("log"), ExitStack() as stack:
        path = make_way(options.log) if options.log else os.devnull
        log = stack.enter_context(open(path, "wb"))
        log.write(log_header())
        say(f"{plural(total, 'run')}, {min(processes, total)} at a time. Ctrl-C keeps those done.")
        progress, began = ProgressLine(), time.monotonic()
        try:
            for _ in stack.enter_context(closing(runner.run())):
                with failures.of("log"):
                    log.write(runner.take_log())
                    log.flush()
                progress.show(partial(_progress, runner, began))
                if interrupted:
                    break
        except NoughtsError as error:
            failures["runs"] = f"{error}; the runs that had ended are kept"
        progress.clear()
        if options.csv:
            with failures.of("csv"):
                write_atomically(make_way(options.csv), results_csv(experiment, runner.outcomes))
        log.write(runner.take_log(to_the_end=True))
    if len(runner.outcomes) < total:
        say(f"Stopped after {len(runner.outcomes):,} of {plural(total, 'run')}.")
    with failures.raised_after():
        (_print_json if options.json else _print_table)(experiment, runner.outcomes)


def _plan(options: Namespace) -> Experiment:
    for flag in ("out", "run"):
        if getattr(options, flag):
            raise NoughtsError(
                f"compare has no --{flag}, since it makes many runs.\n"
                f"To keep one, give train its settings and --seed, with --{flag}."
            )
    if len(options.vary) > 1:
        raise NoughtsError("give --vary once: an experiment changes one setting at a time")
    if options.seeds < 1:
        raise NoughtsError(f"seeds must be 1 or more, not {options.seeds}")
    setting, values = _read_vary(options.vary[0])
    fixed = {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}
    is_among = setting == "recipe" and options.recipe in dict(values).values()
    if setting in fixed and not is_among:
        raise NoughtsError(f"--{dashed(setting)} fixes what --vary varies; leave one of them out")
    first = options.seed or 0
    seeds = range(first, first + options.seeds)
    try:
        return plan(setting, values, seeds, {"recipe": "swift", **fixed})
    except NoughtsError as error:
        # 1,500 may well be two values, so its comma is named only if they will not do.
        if re.search(r"[=,][1-9],\d{3}\b", options.vary[0]):
            raise NoughtsError(f"{error}.\n{_NO_SEPARATORS}.") from None
        raise


def _read_vary(text: str) -> tuple[str, list[tuple[str, Any]]]:
    name, _, listed = text.partition("=")
    setting = name.strip().lower().lstrip("-").replace("-", "_")
    if setting in _NOT_SETTINGS:
        raise NoughtsError(f"cannot vary {setting}: {_NOT_SETTINGS[setting]}")
    if setting not in _SETTINGS:
        names = list(map(dashed, _SETTINGS))
        nearest = get_close_matches(setting[:60], names, n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else f"choose {', '.join(names)}"
        raise NoughtsError(f"there is no setting {name!r:.60}; {hint}")
    typed = [value.strip() for value in listed.split(",")]
    if not all(typed):
        raise NoughtsError(f"--vary {dashed(setting)} lacks a value; write {dashed(setting)}=A,B")
    if grouped := re.search(r"\b\d+,0\d\d\b", listed):
        raise NoughtsError(f"--vary {dashed(setting)} has {grouped[0]}. {_NO_SEPARATORS}")
    try:
        return setting, [(value, FLAGS[setting].read(value)) for value in typed]
    except ArgumentTypeError as error:
        raise NoughtsError(f"--vary {dashed(setting)}: {error}") from None


def _progress(runner: ExperimentRunner, began: float) -> str:
    line = f"{len(runner.outcomes):,} of {len(runner.experiment.runs):,} runs done"
    line += f"  {time.monotonic() - began:.0f} s"
    for (arm, seed), curve in runner.under_way.items():
        label = runner.experiment.arms[arm].label
        return f"{line}  {label}, seed {seed}: generation {curve[-1][0]:,}"
    return line


def _print_json(experiment: Experiment, outcomes: list[Outcome]) -> None:
    runs, values = [], []
    for arm, group in zip(experiment.arms, experiment.by_arm(outcomes), strict=True):
        runs += [
            {
                "value": arm.value,
                "seed": run.seed,
                "generation": run.generation,
                "score": run.score,
                "finished": run.finished,
            }
            for run in group
        ]
        values.append(
            {
                "value": arm.value,
                "runs": len(group),
                "finished": sum(run.finished for run in group),
                "generation": spread(run.generation for run in group)._asdict() if group else None,
                "score": spread(run.score for run in group)._asdict() if group else None,
            }
        )
    conclusion = find(experiment, outcomes).sentence
    print_json(
        {"setting": experiment.setting, "runs": runs, "values": values, "conclusion": conclusion}
    )


def _print_table(experiment: Experiment, outcomes: list[Outcome]) -> None:
    columns = {"generation": "generations", "score": "final score"}
    if any(run.level != run.score for run in outcomes):
        columns["level"] = f"{experiment.scale.unit} {experiment.scale.caption}".strip()
    rows = [[dashed(experiment.setting), "finished"]]
    for heading in columns.values():
        rows[0] += [heading, "quartiles"]
    for arm, group in zip(experiment.arms, experiment.by_arm(outcomes), strict=True):
        rows.append([arm.value, f"{sum(run.finished for run in group):,} of {len(group):,}"])
        for field in columns:
            rows[-1] += _cells([getattr(run, field) for run in group])
    print(table(rows), f"Figures are medians. {find(experiment, outcomes).sentence}", sep="\n")


def _cells(figures: list[float]) -> list[str]:
    if not figures:
        return ["", ""]
    lower, median, upper = (f"{each:,.2f}".rstrip("0").rstrip(".") for each in spread(figures))
    return [median, f"{lower} to {upper}"]
