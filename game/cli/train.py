"""The train command: the lab's generation step, without the lab."""

import math
import time
from argparse import Namespace
from contextlib import ExitStack
from functools import partial

from game.cli.failures import Failures
from game.cli.interruptions import interruptions
from game.cli.paths import check_outputs
from game.cli.printing import ProgressLine, print_json, say
from game.core.errors import FormatError, NewerVersionError, NoughtsError, check_range, describe
from game.lab.run import Run, evolve, named_net, retune, start
from game.lab.settings import MAX_WORKERS, SWITCHES, Settings, check_limits
from game.play.nets import dump_net
from game.store.files import move_to_backup, write_atomically
from game.store.locks import claim
from game.store.log import Row, TrainingLog, row_of
from game.store.runs import RUN
from game.store.savefile import Notices, SaveFile
from game.workers.training import CHECKPOINT_SECONDS

KNOBS = ("seed", "population", "clones", "mutation", "hidden", *SWITCHES)


class _ToldAtOnce(Failures):
    def add(self, flag: str, problem: str) -> None:
        is_news = flag not in self and flag != "out"  # --out is written after the training.
        super().add(flag, problem)
        if is_news:
            say(f"{self[flag]}. Training goes on.")


class Outputs:
    """--run, --log and --out. One that fails does not stop the others, or the training."""

    def __init__(self, options: Namespace, stack: ExitStack) -> None:
        check_outputs(options, "out", "run", "log")
        self.failures = _ToldAtOnce(options)
        self._options, self._stack = options, stack
        self._notices = Notices()
        self._file = SaveFile(options.run, RUN, self._notices) if options.run else None
        self._log: TrainingLog | None = None

    def resume(self) -> Run | None:
        file = self._file
        if file is None:
            return None
        if not self._stack.enter_context(claim(file.path)):
            raise NoughtsError(f"{file.path} is in use by another training run")
        file.tidy()
        if not file.path.exists():
            if file.read_spare():  # Deleting the file asks for a new run, but may be a slip.
                with self.failures.of("run"):
                    kept = move_to_backup(file.spare).name
                    say(f"{file.path} is missing, so this is a new run. Its spare is now {kept}.")
            return None
        try:
            return file.read()
        except FormatError as error:
            # Only a good spare copy shows that this was a run, and not some other file.
            if (
                isinstance(error, NewerVersionError)
                or not file.read_spare()
                or not (run := file.load())
            ):
                raise NoughtsError(f"cannot resume {file.path} as a run: {error}") from None
        say(*self._notices.messages)
        return run

    def open_log(self, run: Run) -> None:
        if not (path := self._options.log):
            return
        known = [*(Row(each.generation, average=each.average) for each in run.history), row_of(run)]
        try:
            self._log = TrainingLog(path, run.generation, known)
        except FormatError as error:
            raise NoughtsError(
                f"cannot continue --log {path}: {error}.\n"
                "It is left as it was. Mend it, or name another --log file."
            ) from None
        except OSError as error:
            raise NoughtsError(f"cannot write --log {path}: {describe(error)}") from None
        if self._log.notice:
            say(self._log.notice)

    def log(self, run: Run) -> None:
        if self._log and "log" not in self.failures:
            with self.failures.of("log"):
                self._log.write(row_of(run))

    def checkpoint(self, run: Run) -> None:
        if self._log:
            with self.failures.of("log"):
                self._log.flush()
        if self._file and self._file.save(run):
            self.failures.pop("run", None)
        elif self._file:
            self.failures.add("run", self._notices.unsaved[RUN.noun])

    def finish(self, run: Run) -> None:
        self.checkpoint(run)
        if self._log:
            with self.failures.of("log"):
                self._log.close()
        if self._options.out:
            text = dump_net(named_net(run.settings, run.champion))
            with self.failures.of("out"):
                write_atomically(self._options.out, text.encode())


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
