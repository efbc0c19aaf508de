"""The train command: the lab's generation step, without the lab."""

import math
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from game.cli.outputs import Outputs
from game.cli.printing import print_json, say
from game.core.errors import NoughtsError
from game.lab.recipes import MAX_WORKERS, Settings, check_range
from game.lab.run import Run, start, step
from game.noughts.exam import PERFECT_SCORE
from game.workers.training import CHECKPOINT_SECONDS

_KNOBS = ("seed", "population", "clones", "mutation", "hidden")


def train(options: Namespace) -> None:
    """evolve a net"""
    _check_limits(options)
    with ExitStack() as stack:
        interrupted = stack.enter_context(_interruptions())
        outputs = Outputs(options, stack)
        run = _prepare(options, outputs.resume())
        outputs.open_log(run)
        say(f"{run.recipe.name}, seed {run.settings.seed}, from generation {run.generation:,}.")
        seconds = _evolve(run, options, outputs, interrupted)
        outputs.finish(run)
    _print_result(run, seconds, options)
    if outputs.failures:
        raise NoughtsError("; ".join(outputs.failures.values()))


def _check_limits(options: Namespace) -> None:
    check_range("workers", options.workers, 1, MAX_WORKERS)
    for name in ("generations", "seconds"):
        limit = getattr(options, name)
        if limit is not None and not limit >= 0:
            raise NoughtsError(f"{name} must be 0 or more, not {limit}")


def _prepare(options: Namespace, resumed: Run | None) -> Run:
    knobs = {knob: value for knob in _KNOBS if (value := getattr(options, knob)) is not None}
    if resumed is None:
        return start(Settings.defaults(options.recipe or "swift").changed(**knobs), options.workers)
    asked = {"recipe": options.recipe or resumed.settings.recipe, **knobs}
    for knob in Settings.FIXED:
        saved = getattr(resumed.settings, knob)
        if asked.get(knob, saved) != saved:
            shown = ",".join(map(str, saved)) if knob == "hidden" else saved
            raise NoughtsError(
                f"{options.run} is a run with --{knob} {shown}, and a run cannot change that.\n"
                f"Leave out --{knob} to resume it, or name another --run file."
            )
    resumed.settings = resumed.settings.changed(**knobs)
    return resumed


def _evolve(run: Run, options: Namespace, outputs: Outputs, interrupted: list[int]) -> float:
    """Step until told to stop, and return the seconds that it took."""
    last = math.inf if options.generations is None else options.generations
    limit = math.inf if options.seconds is None else options.seconds
    live = sys.stderr.isatty()
    began = time.perf_counter()
    elapsed = next_checkpoint = next_line = 0.0
    while not (run.finished or interrupted or run.generation >= last or elapsed >= limit):
        if elapsed >= next_checkpoint:
            outputs.checkpoint(run)
            next_checkpoint = elapsed + CHECKPOINT_SECONDS
        step(run, options.workers)
        outputs.log(run)
        elapsed = time.perf_counter() - began
        if live and elapsed >= next_line:
            print(
                f"\r{_progress(run)}  {elapsed:.0f} s".ljust(78),
                end="",
                file=sys.stderr,
                flush=True,
            )
            next_line = elapsed + 0.1
    if live:
        print("\r" + " " * 78, end="\r", file=sys.stderr)
    return elapsed


@contextmanager
def _interruptions() -> Iterator[list[int]]:
    """Ctrl-C and polite kills are noted, so that training stops between two generations."""
    received: list[int] = []
    usual = {
        number: signal.signal(number, lambda number, _frame: received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield received
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def _progress(run: Run) -> str:
    best = run.attempt.best
    line = f"generation {run.generation:,}  best {best.grade.score:,}  age {best.grade.age}"
    if run.settings.recipe == "tiny" and run.champion.grade.perfect:
        line += f"  record {run.champion.body.hidden}, trying {best.body.hidden}"
    return line


def _print_result(run: Run, seconds: float, options: Namespace) -> None:
    champion = run.champion
    if options.json:
        print_json(
            {
                "recipe": run.settings.recipe,
                "seed": run.settings.seed,
                "generation": run.generation,
                "score": champion.grade.score,
                "age": champion.grade.age,
                "hidden": champion.body.hidden,
                "seconds": round(seconds, 3),
            }
        )
        return
    print(
        f"{run.recipe.name}, seed {run.settings.seed}: "
        f"generation {run.generation:,} after {seconds:.2f} s.\n"
        f"Champion: {champion.grade.score:,} of {PERFECT_SCORE:,} right"
        f"{' (perfect)' * champion.grade.perfect}, age {champion.grade.age}, "
        f"{champion.body.hidden} hidden neurons."
    )
