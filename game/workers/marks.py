"""A class's marks, shared among processes."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.text import plural
from game.play.marks import MOVES_A_MARK, BotMark, mark_of
from game.play.tournament.event import Tournament
from game.play.tournament.pace import Pace, Stopwatch, Thinking, Wait
from game.workers.supervisor import Pool, Reporter


class Marked(NamedTuple):
    entrant: int
    mark: BotMark


MarkingNews = list[Marked | Thinking]


@dataclass
class MarkBook:
    """The marks of a tournament's bots, as they come in."""

    tournament: Tournament
    marks: dict[int, BotMark] = field(default_factory=dict)
    pace: Pace = field(default_factory=Pace)

    @property
    def bots(self) -> list[int]:
        return [index for index, player in enumerate(self.tournament.players) if player.bot]

    @property
    def progress(self) -> float:
        return len(self.marks) / max(1, len(self.bots))

    @property
    def extent(self) -> str:
        marked = sum(bool(mark.shares) for mark in self.marks.values())
        return f"{marked} of {plural(len(self.bots), 'bot')} marked"

    def add(self, news: MarkingNews) -> None:
        for each in news:
            if isinstance(each, Thinking):
                self.pace.add(each)
            else:
                self.marks[each.entrant] = each.mark

    def withdraw(self, entrant: int) -> None:
        self.marks.setdefault(entrant, BotMark(problem="Not marked: it was too slow to wait for."))

    def wait(self, workers: int) -> Wait | None:
        total, done = MOVES_A_MARK[self.tournament.game], self.pace.moves
        return self.pace.wait(lambda bot: 0 if bot in self.marks else total - done[bot], workers)


def run_marking(
    tournament: Tournament,
    bots: Sequence[int],
    workers: int,
    withdrawals: Callable[[], Iterable[int]] = tuple,
) -> Generator[MarkingNews, None, None]:
    """The news, if any, every few milliseconds. `withdrawals` gives any bots to stop marking."""
    waiting = iter(bots)
    pool: Pool[int, Marked | Thinking] = Pool(workers, _mark, tournament)
    with closing(pool.run(lambda: next(waiting, None))) as ticks:
        for tick in ticks:
            yield [message for _, message in tick]
            for entrant in withdrawals():
                pool.drop(entrant.__eq__)


def _mark(reporter: Reporter, tournament: Tournament, entrant: int) -> Marked:
    bot = tournament.players[entrant].bot
    assert bot
    timer = Stopwatch(entrant, reporter.report).add
    return Marked(entrant, mark_of(bot.file, tournament.game, tournament.move_seconds, timer))
