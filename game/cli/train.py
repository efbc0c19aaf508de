"""The train command: the lab's generation step, without the lab."""

import math
import time
from argparse import Namespace
from contextlib import ExitStack
from functools import partial

from game.cli.interruptions import interruptions
from game.cli.outputs import Outputs
from game.cli.printing import ProgressLine, print_json, say
from game.core.errors import NoughtsError, check_range
from game.lab.run import Run, evolve, retune, start
from game.lab.settings import MAX_WORKERS, SWITCHES, Settings, check_limits
from game.workers.training import CHECKPOINT_SECONDS

KNOBS = ("seed", "population", "clones", "mutation", "hidden", *SWITCHES)


def train(options: Namespace) -> None:
    """evolve a net"""
    check_range("workers", options.workers, 1, MAX_WORKERS)
    check_limits(generations=options.generations, seconds=options.seconds)
    with ExitStack() as stack:
        interrupted = stack.enter_context(interruptions())
        outputs = Outputs(options, stack)
        run = _prepare(options, outputs.resume())
        outputs.open_log(run)
        say(f"{run.recipe.name}, seed {run.settings.seed}, from generation {run.generation:,}.")
        unlimited = options.generations is None and options.seconds is None
        if unlimited and (run.recipe.endless or run.settings.off) and not run.finished:
            say("It may never finish by itself. Ctrl-C stops it, and still writes everything.")
        seconds = _evolve(run, options, outputs, interrupted)
        outputs.finish(run)
    with outputs.failures.raised_after():
        _print_result(run, seconds, options)


def _prepare(options: Namespace, resumed: Run | None) -> Run:
    knobs = {knob: value for knob in KNOBS if (value := getattr(options, knob)) is not None}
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
    retune(resumed, resumed.settings.changed(**knobs))
    return resumed


def _evolve(run: Run, options: Namespace, outputs: Outputs, interrupted: list[int]) -> float:
    """Step until told to stop, and return the seconds that it took."""
    last = math.inf if options.generations is None else options.generations
    limit = math.inf if options.seconds is None else options.seconds
    progress = ProgressLine()
    began = time.perf_counter()
    next_checkpoint: float = CHECKPOINT_SECONDS
    outputs.checkpoint(run)
    for _ in evolve(run, last, limit, options.workers):
        outputs.log(run)
        elapsed = time.perf_counter() - began
        progress.show(partial(_progress, run, elapsed))
        if interrupted:
            break
        if elapsed >= next_checkpoint:
            outputs.checkpoint(run)
            next_checkpoint = elapsed + CHECKPOINT_SECONDS
    progress.clear()
    return time.perf_counter() - began


def _progress(run: Run, seconds: float) -> str:
    best = run.attempt.best
    line = f"generation {run.generation:,}  {run.recipe.scale.in_words(best.standing.level)}"
    if run.chasing:
        line += f"  record {run.champion.genome.hidden}, trying {best.genome.hidden}"
    return f"{line}  {seconds:.0f} s"


def _print_result(run: Run, seconds: float, options: Namespace) -> None:
    champion = run.champion
    if options.json:
        print_json(
            {
                "recipe": run.settings.recipe,
                "seed": run.settings.seed,
                "generation": run.generation,
                "score": champion.standing.score,
                "age": champion.standing.age,
                "hidden": champion.genome.hidden,
                "seconds": round(seconds, 3),
            }
        )
        return
    standing = champion.standing
    facts = [run.recipe.scale.in_words(standing.level), f"{champion.genome.hidden} hidden neurons"]
    if standing.perfect or standing.unbeatable:
        facts[0] += " (perfect)" if standing.perfect else " (unbeatable)"
    if standing.grade and standing.level != standing.score:
        facts.insert(1, f"{standing.score:,} right on the exam")
    elif standing.grade:
        facts.insert(1, f"age {standing.age}")
    print(
        f"{run.recipe.name}, seed {run.settings.seed}: "
        f"generation {run.generation:,} after {seconds:.2f} s.\nChampion: {', '.join(facts)}.",
        flush=True,
    )
