"""The files that the train command writes."""

from argparse import Namespace
from contextlib import ExitStack

from game.cli.failures import Failures
from game.cli.paths import check_outputs
from game.cli.printing import say
from game.core.errors import FormatError, NewerVersionError, NoughtsError, describe
from game.lab.run import Run, named_net
from game.play.nets import dump_net
from game.store.files import write_atomically
from game.store.log import Row, TrainingLog, row_of
from game.store.runs import RUN
from game.store.savefile import Notices, SaveFile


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
        if not file.claim():
            raise NoughtsError(f"{file.path} is in use by another training run")
        self._stack.callback(file.lock.release)
        if not file.path.exists():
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
