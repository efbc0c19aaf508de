"""Working out a Nemesis's next level in another process.

Breeding, the heats and most of the Coach's searching are done while the last level is being played.
Only the end of the review, and the choice that follows from it, wait for the win.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from game.core.errors import FormatError
from game.lab.nemesis import News, Progress, Succession, found
from game.lab.report import Report, report
from game.lab.run import Run, step
from game.lab.settings import Settings
from game.play.match import Match
from game.play.nemesis import Level, Moves, Nemesis, position_after
from game.store.runs import RUN
from game.ultimate.mistakes import Mistake
from game.ultimate.review import judge
from game.workers.supervisor import Reporter, Supervisor


class Evolution(NamedTuple):
    level: Level
    report: Report  # Of its generation, in detail.
    checkpoint: str


class NextLevel:
    """As the seed and the lost games decide the level, work that starts again loses nothing."""

    def __init__(self, record: Nemesis) -> None:
        self.record = record
        self.result: Evolution | None = None
        self.generations: dict[int, Report] = {}  # Those on the way, by number.
        self.progress = Progress()
        self.mistakes: tuple[Mistake, ...] = ()  # The last level's, worst first, once found.
        self.stream: Supervisor[Report | Progress | list[Mistake]] = Supervisor(
            _work, Evolver(), low_priority=True
        )
        self._game: Moves = ()
        self.start()

    @property
    def problem(self) -> str:
        return self.stream.problem

    def start(self) -> None:
        self._sent_win, self._sent_game = self.record.evolving, self._game
        self.stream.start(self.record, self._game)

    def watch(self, match: Match) -> None:
        """Keep up with the game against the last level. This saves time, and changes no result."""
        self._game = tuple(move.square for move in match.moves)

    def follows(self, record: Nemesis) -> bool:
        """Whether it is this record's next level."""
        return (record.seed, len(record.levels)) == (self.record.seed, len(self.record.levels))

    def learn(self, record: Nemesis) -> None:
        """Go on to the end, if this is its record and the last level is now beaten."""
        if self.follows(record) and record.evolving:
            self.record = record
            self.poll()

    def poll(self) -> None:
        for message in self.stream.take():
            if isinstance(message, Report):
                self.generations[message.generation] = message
            elif isinstance(message, Progress):
                self.progress = message
            else:
                self.mistakes = tuple(message)
        if self.result or self.stream.running:
            return
        if result := self.stream.result:
            self.result, own = result, result.level.generation
            self.generations = {at: each for at, each in self.generations.items() if at < own}
            self.stop()
        elif self._has_news:
            self.start()

    def stop(self) -> None:
        self.stream.stop()

    @property
    def _has_news(self) -> bool:
        """For the worker. After a problem, only the win is worth another try."""
        if self.record.evolving:
            return not self._sent_win
        return self._game != self._sent_game and not self.problem


class Evolver:
    """Works out one level. It keeps what it did during the game for when the game is won."""

    def __init__(self) -> None:
        self.succession: Succession | None = None
        self._judged: set[Moves] = set()

    def watch(self, moves: Moves) -> None:
        """Judge the game's new moves. The Coach remembers its searches, which a review needs."""
        for played in range(len(moves)):
            if moves[: played + 1] not in self._judged:
                self._judged.add(moves[: played + 1])
                judge(position_after(moves[:played]), moves[played])

    def work_out(
        self, record: Nemesis, tell: Callable[[News], None] = lambda _: None
    ) -> Evolution | None:
        """The next level, or None if that depends on a game that has not been won yet."""
        if not record.levels:
            return _evolution(*found(record.seed))
        if self.succession is None:
            self.succession = Succession(_resume(record, tell), record.levels, tell=tell)
        succession = self.succession
        succession.tell = tell
        if record.evolving or succession.favourite.nodes:
            return _evolution(*succession.choose(record.lost_games.get(len(record.levels), ())))
        return None


def _work(reporter: Reporter, evolver: Evolver, record: Nemesis, game: Moves) -> Evolution | None:
    def tell(news: News) -> None:
        reporter.report(report(news) if isinstance(news, Run) else news)

    if not (evolution := evolver.work_out(record, tell)):
        tell(Progress("reviewing"))
        evolver.watch(game)
    return evolution


def _resume(record: Nemesis, tell: Callable[[Run], None]) -> Run:
    """The run at the last level's generation: from its checkpoint, or else evolved again."""
    wanted = Settings.defaults("ultimate", record.seed), record.levels[-1].generation
    with suppress(FormatError):
        run = RUN.load(record.checkpoint.encode(errors="replace"))
        if (run.settings, run.generation) == wanted:
            tell(run)
            return run
    run, _ = found(record.seed)
    tell(run)
    while run.generation < record.levels[-1].generation:
        step(run)
        tell(run)
    return run


def _evolution(run: Run, level: Level) -> Evolution:
    return Evolution(level, report(run, in_detail=True, compare=False), RUN.dump(run).decode())
