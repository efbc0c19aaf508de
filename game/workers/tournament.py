"""A tournament's pairings, shared among processes.

No bot is in two pairings at once, and each takes its pairings in the tournament's order. So its
third time-out falls in the same game with any number of workers, and it can safely write files.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple, TypeVar

from game.play.games import NOUGHTS
from game.play.tournament.event import Pairing, Tournament
from game.play.tournament.exact import Policy, SolvedGame, solve_pairing, survey
from game.play.tournament.pace import Stopwatch, Thinking
from game.play.tournament.pairing import BotFaults, SeatedGame, play_pairing
from game.workers.supervisor import Pool, Reporter, Stream

T = TypeVar("T")
NewResults = list[SeatedGame | SolvedGame | Thinking]


class _Fixture(NamedTuple):
    """A pairing to play. It comes back when it is over, with `faults` brought up to date."""

    pairing: Pairing
    faults: dict[int, BotFaults]


class _Played(NamedTuple):
    pairing: Pairing
    number: int  # Among the pairing's games, from 0.
    game: SeatedGame


class _Surveyed(NamedTuple):
    entrant: int
    policy: Policy | None


_Task = int | _Fixture  # An entrant to survey, or a pairing to play.
_Message = _Played | _Fixture | _Surveyed | Thinking


def run_tournament(
    tournament: Tournament, workers: int, withdrawals: Callable[[], Iterable[int]] = tuple
) -> Generator[NewResults, None, None]:
    """The new results, if any, every few milliseconds. However it ends, its processes do too.

    `withdrawals` gives any entrants to go on without.
    """
    schedule = _Schedule(tournament)
    pool: Pool[_Task, _Message] = Pool(workers, _perform, tournament)
    with closing(pool.run(schedule.next_task)) as ticks:
        for tick in ticks:
            yield [game for _, message in tick for game in schedule.hear(message)]
            for entrant in withdrawals():
                pool.drop(partial(_involves, entrant))
                schedule.withdraw(entrant)


def for_window(run: Callable[..., Iterator[list[T]]], *arguments: object) -> Stream[list[T]]:
    """`run_tournament` or `run_marking` in another process. Tell it an entrant to withdraw it.

    The whole is not tried again, or games would count twice.
    """
    return Stream(_only_news, run, *arguments, listens=True, low_priority=True, attempts=1)


def _only_news(run: Callable[..., Iterator[list[T]]], *arguments: object) -> Iterator[list[T]]:
    return filter(None, run(*arguments))


def _involves(entrant: int, task: _Task) -> bool:
    return entrant in task.pairing if isinstance(task, _Fixture) else entrant == task


class _Schedule:
    def __init__(self, tournament: Tournament) -> None:
        entrants = range(len(tournament.players))
        self._seed = tournament.seed
        self._unsurveyed = list(entrants) if tournament.game is NOUGHTS else []
        self._unknown = set(self._unsurveyed)  # Those whose surveys have not come back.
        self._policies: dict[int, Policy] = {}
        self._waiting = dict.fromkeys(tournament.pairings)
        self._faults = dict.fromkeys(entrants, BotFaults())
        self._bots = {each for each in entrants if tournament.players[each].bot}
        self._under_way: set[Pairing] = set()
        self._counted: Counter[Pairing] = Counter()  # Games.
        self._stuck = False  # Nothing can start until some task has ended.

    def next_task(self) -> _Task | None:
        if self._unsurveyed:
            return self._unsurveyed.pop(0)
        blocked = self._bots.intersection(chain(*self._under_way)) | self._unknown
        for pairing in () if self._stuck else self._waiting:
            if blocked.isdisjoint(pairing):
                del self._waiting[pairing]
                self._under_way.add(pairing)
                return _Fixture(pairing, {each: self._faults[each] for each in pairing})
            blocked |= self._bots.intersection(pairing)
        self._stuck = True
        return None

    def withdraw(self, entrant: int) -> None:
        self._unsurveyed = [each for each in self._unsurveyed if each != entrant]
        self._unknown.discard(entrant)
        self._policies.pop(entrant, None)
        self._waiting = {pairing: None for pairing in self._waiting if entrant not in pairing}
        self._under_way = {pairing for pairing in self._under_way if entrant not in pairing}
        self._stuck = False

    def hear(self, message: _Message) -> NewResults:
        """Take in a worker's message, and return the results that it brings."""
        if isinstance(message, Thinking):
            return [message]
        if isinstance(message, _Played):
            if message.number < self._counted[message.pairing]:  # Its pairing has started again.
                return []
            self._counted[message.pairing] += 1
            return [message.game]
        self._stuck = False
        if isinstance(message, _Fixture):
            self._faults |= message.faults
            self._under_way.remove(message.pairing)
            return []
        entrant, policy = message
        self._unknown.remove(entrant)
        if policy is None:
            return []
        rivals = list(self._policies)
        self._policies[entrant] = policy
        return [game for rival in rivals for game in self._solve(entrant, rival)]

    def _solve(self, one: int, other: int) -> list[SolvedGame]:
        """Both seatings' exact odds, or neither's, in which case the pairing is left to play."""
        solved = []
        for x, o in ((one, other), (other, one)):
            policies = self._policies[x], self._policies[o]
            if not (game := solve_pairing(x, o, policies, Random(f"{self._seed} {x} {o}"))):
                return []
            solved.append(game)
        del self._waiting[min(one, other), max(one, other)]
        return solved


def _perform(reporter: Reporter, tournament: Tournament, task: _Task) -> _Message:
    entrants = task.pairing if isinstance(task, _Fixture) else [task]
    watches = {each: Stopwatch(each, reporter.report) for each in entrants}
    timers = {each: watch.add for each, watch in watches.items()}
    result: _Message
    if isinstance(task, _Fixture):
        for number, game in enumerate(play_pairing(tournament, *task, timers)):
            reporter.report(_Played(task.pairing, number, game))
        result = task
    else:
        agent = tournament.players[task].agent
        assert agent
        result = _Surveyed(task, survey(agent, tournament.move_seconds, timers[task]))
    for watch in watches.values():
        watch.flush()
    return result
