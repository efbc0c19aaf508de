"""A tournament's work, shared among processes.

In 3×3 each entrant is asked once for its answers, and every pairing follows from those.

In Ultimate no bot is in two pairings at once, and each takes its pairings in the tournament's
order. So its third time-out falls in the same game with any number of workers, and it can safely
write files.
"""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from game.play.games import NOUGHTS
from game.play.marking.book import Marked, Waiting
from game.play.tournament.event import Pairing, Tournament
from game.play.tournament.exact import Meetings, SolvedGame
from game.play.tournament.pairing import BotFaults, SeatedGame, play_pairing
from game.workers.marks import Examined, examine, marking_news
from game.workers.supervisor import Pool, Reporter

NewResults = list[SeatedGame | SolvedGame | Marked | Waiting]
Withdrawals = Callable[[], Iterable[int]]
_RESULTS_A_TICK = 200


class _Fixture(NamedTuple):
    """A pairing to play. It comes back when it is over, with `faults` brought up to date."""

    pairing: Pairing
    faults: dict[int, BotFaults]


class _Played(NamedTuple):
    pairing: Pairing
    number: int  # Among the pairing's games, from 0.
    game: SeatedGame


_Message = _Played | _Fixture | int  # The last is a bot that is slow.


def run_tournament(
    tournament: Tournament, workers: int, withdrawals: Withdrawals = tuple
) -> Generator[NewResults, None, None]:
    """The news, if any, every few milliseconds. However it ends, its processes do too.

    In 3×3 it includes each bot's mark. `withdrawals` gives any entrants to go on without.
    """
    run = _run_on_answers if tournament.game is NOUGHTS else _run_games
    return run(tournament, workers, withdrawals)


def _run_on_answers(
    tournament: Tournament, workers: int, withdrawals: Withdrawals
) -> Generator[NewResults, None, None]:
    meetings = Meetings(tournament)
    pending: deque[Iterator[SeatedGame | SolvedGame]] = deque()

    def some_results() -> NewResults:
        while pending:
            if results := list(islice(pending[0], _RESULTS_A_TICK)):
                return [*results]
            pending.popleft()
        return []

    players = dict(enumerate(tournament.players))
    with closing(examine(players, tournament.move_seconds, workers, withdrawals)) as ticks:
        for tick in ticks:
            for each in tick:
                if isinstance(each, Examined) and each.answers:
                    pending += meetings.enter(each.entrant, each.answers)
            yield [*marking_news(tick), *some_results()]
    yield from iter(some_results, [])


def _run_games(
    tournament: Tournament, workers: int, withdrawals: Withdrawals
) -> Generator[NewResults, None, None]:
    schedule = _Schedule(tournament)
    pool: Pool[_Fixture, _Message] = Pool(workers, _play, tournament)
    with closing(pool.run(schedule.next_fixture)) as ticks:
        for tick in ticks:
            yield [news for _, message in tick for news in schedule.on_message(message)]
            for entrant in withdrawals():
                pool.drop(partial(_involves, entrant))
                yield schedule.withdraw(entrant)


def _involves(entrant: int, fixture: _Fixture) -> bool:
    return entrant in fixture.pairing


class _Schedule:
    def __init__(self, tournament: Tournament) -> None:
        entrants = range(len(tournament.players))
        self._to_play = dict.fromkeys(tournament.pairings)
        self._faults = dict.fromkeys(entrants, BotFaults())
        self._bots = {each for each in entrants if tournament.players[each].bot}
        self._under_way: set[Pairing] = set()
        self._counted: Counter[Pairing] = Counter()  # Games.
        self._slow: dict[int, None] = {}
        self._stuck = False  # Nothing can start until some pairing has ended.

    def next_fixture(self) -> _Fixture | None:
        blocked = self._bots.intersection(chain(*self._under_way))
        for pairing in () if self._stuck else self._to_play:
            if blocked.isdisjoint(pairing):
                del self._to_play[pairing]
                self._under_way.add(pairing)
                return _Fixture(pairing, {each: self._faults[each] for each in pairing})
            blocked |= self._bots.intersection(pairing)
        self._stuck = True
        return None

    def withdraw(self, entrant: int) -> NewResults:
        self._to_play = {pairing: None for pairing in self._to_play if entrant not in pairing}
        self._under_way = {pairing for pairing in self._under_way if entrant not in pairing}
        self._stuck = False
        return self._waiting()

    def on_message(self, message: _Message) -> NewResults:
        """Take in a worker's message, and return the news that it brings."""
        if isinstance(message, _Played):
            if message.number < self._counted[message.pairing]:  # Its pairing has started again.
                return []
            self._counted[message.pairing] += 1
            return [message.game]
        if isinstance(message, _Fixture):
            self._faults |= message.faults
            self._under_way.remove(message.pairing)
            self._stuck = False
        else:
            self._slow[message] = None
        return self._waiting()

    def _waiting(self) -> NewResults:
        playing = set(chain(*self._under_way, *self._to_play))
        slow = (each for each in self._slow if each in playing and not self._faults[each].out)
        return [Waiting(tuple(slow))] if self._slow else []


def _play(reporter: Reporter, tournament: Tournament, fixture: _Fixture) -> _Message:
    for number, game in enumerate(play_pairing(tournament, *fixture, on_slow=reporter.report)):
        reporter.report(_Played(fixture.pairing, number, game))
    return fixture
