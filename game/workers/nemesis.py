"""Working out a Nemesis's next level in another process, while its last one is being played."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from game.core.errors import FormatError
from game.lab.nemesis import advance, found
from game.lab.report import Report, report
from game.lab.run import Run, step
from game.lab.settings import Settings
from game.play.nemesis import Level, Nemesis
from game.store.runs import RUN
from game.ultimate.mistakes import Mistake
from game.workers.supervisor import Stream


class Evolution(NamedTuple):
    level: Level
    report: Report  # Of its generation, in detail.
    checkpoint: str


class Progress(NamedTuple):
    """What is being done for the next level, and the share of that task which is finished."""

    task: Literal["breeding", "reviewing", "choosing"] = "breeding"
    done: float = 0


class NextLevel:
    """As the seed decides the level, nothing is lost when the work has to start again."""

    def __init__(self, record: Nemesis) -> None:
        self.record = record
        self.result: Evolution | None = None
        self.generations: dict[int, Report] = {}  # Those on the way, by number.
        self.progress = Progress()
        self.mistakes: tuple[Mistake, ...] = ()  # The last level's, worst first, once found.
        self.start()

    @property
    def problem(self) -> str:
        return "" if self.result else self.stream.problem

    def start(self) -> None:
        self.stream: Stream[Report | Evolution] = Stream(work_out, self.record, low_priority=True)

    def follows(self, record: Nemesis) -> bool:
        """Whether it is this record's next level."""
        return (record.seed, len(record.levels)) == (self.record.seed, len(self.record.levels))

    def learn(self, record: Nemesis) -> None:
        """Go on from this record, which it follows, and in which the last level is beaten."""
        self.record = record

    def poll(self) -> None:
        for message in self.stream.take():
            if isinstance(message, Evolution):
                self.result = message
            else:
                self.generations[message.generation] = message

    def stop(self) -> None:
        self.stream.stop()


def work_out(record: Nemesis) -> Iterator[Report | Evolution]:
    """Yields each generation from the last level's on, and in the end the next level."""
    if not record.levels:
        yield _evolution(*found(record.seed))
        return
    run = yield from _resume(record)
    yield report(run)
    for level in advance(run, record.levels):
        yield _evolution(run, level) if level else report(run)


def _resume(record: Nemesis) -> Generator[Report, None, Run]:
    """The run at the last level's generation: from its checkpoint, or else evolved again."""
    wanted = Settings.defaults("ultimate", record.seed), record.levels[-1].generation
    with suppress(FormatError):
        run = RUN.load(record.checkpoint.encode(errors="replace"))
        if (run.settings, run.generation) == wanted:
            return run
    run, _ = found(record.seed)
    while run.generation < record.levels[-1].generation:
        step(run)
        yield report(run)
    return run


def _evolution(run: Run, level: Level) -> Evolution:
    return Evolution(level, report(run, in_detail=True, compare=False), RUN.dump(run).decode())
