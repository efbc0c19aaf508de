"""A tournament's pairings, shared among processes.

No bot is in two pairings at once, and each takes its pairings in the tournament's order. So its
third time-out falls in the same game with any number of workers, and it can safely write files.
"""

import time
from collections.abc import Generator, Iterator
from random import Random
from typing import NamedTuple

from game.core.errors import NoughtsError
from game.play.games import NOUGHTS
from game.play.tournament.event import Pairing, Tournament
from game.play.tournament.exact import Policy, SolvedGame, solve_pairing, survey
from game.play.tournament.pairing import Conduct, SeatedGame, play_pairing
from game.workers.priority import lower_priority
from game.workers.process import Channel, Worker, recruit

_POLL_SECONDS = 0.004
Bulletin = list[SeatedGame | SolvedGame]


class _Fixture(NamedTuple):
    """A pairing to play. It comes back when it is over, with `conduct` brought up to date."""

    pairing: Pairing
    conduct: dict[int, Conduct]


class _Surveyed(NamedTuple):
    entrant: int
    policy: Policy | None


_Task = int | _Fixture  # An entrant to survey, or a pairing to play.
_Message = SeatedGame | _Fixture | _Surveyed


def run_tournament(tournament: Tournament, workers: int) -> Generator[Bulletin, None, None]:
    """The new results, if any, every few milliseconds. However it ends, its processes do too."""
    schedule = _Schedule(tournament)
    idle: list[Worker[_Task, _Message]] = []
    busy: list[Worker[_Task, _Message]] = []
    try:
        while True:
            while len(busy) < workers and (task := schedule.next_task()) is not None:
                busy.append(idle.pop() if idle else recruit(_serve, tournament))
                busy[-1].send(task)
            if not busy:
                return
            time.sleep(_POLL_SECONDS)
            for worker in list(busy):
                alive = worker.alive  # First, so that its last games are not missed.
                for message in worker.take():
                    yield schedule.hear(message)
                    if not isinstance(message, SeatedGame):
                        busy.remove(worker)
                        idle.append(worker)
                if not alive:
                    raise NoughtsError("a process that was playing the games has stopped")
            yield []
    finally:
        for worker in idle + busy:
            worker.stop()


def watch_tournament(tournament: Tournament, workers: int) -> Iterator[Bulletin]:
    """`run_tournament` for a window's Stream: only real news, and at a low priority."""
    lower_priority()
    return filter(None, run_tournament(tournament, workers))


class _Schedule:
    def __init__(self, tournament: Tournament) -> None:
        entrants = range(len(tournament.players))
        self._seed = tournament.seed
        self._unsurveyed = list(entrants) if tournament.game is NOUGHTS else []
        self._unknown = set(self._unsurveyed)  # Those whose surveys have not come back.
        self._policies: dict[int, Policy] = {}
        self._waiting = dict.fromkeys(tournament.pairings)
        self._conduct = dict.fromkeys(entrants, Conduct())
        self._bots = {each for each in entrants if tournament.players[each].bot}
        self._playing: set[int] = set()
        self._stuck = False  # Nothing can start until some task has ended.

    def next_task(self) -> _Task | None:
        if self._unsurveyed:
            return self._unsurveyed.pop(0)
        blocked = self._playing | self._unknown
        for pairing in () if self._stuck else self._waiting:
            if blocked.isdisjoint(pairing):
                del self._waiting[pairing]
                self._playing |= self._bots.intersection(pairing)
                return _Fixture(pairing, {each: self._conduct[each] for each in pairing})
            blocked |= self._bots.intersection(pairing)
        self._stuck = True
        return None

    def hear(self, message: _Message) -> Bulletin:
        """Take in a worker's message, and return the results that it brings."""
        if isinstance(message, SeatedGame):
            return [message]
        self._stuck = False
        if isinstance(message, _Fixture):
            self._conduct |= message.conduct
            self._playing -= set(message.pairing)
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


def _serve(channel: Channel[_Task, _Message], tournament: Tournament) -> None:
    while True:
        task = channel.receive()
        if isinstance(task, _Fixture):
            for game in play_pairing(tournament, *task):
                channel.put(game)
            channel.put(task)
        else:
            agent = tournament.players[task].agent
            assert agent
            channel.put(_Surveyed(task, survey(agent, tournament.move_seconds)))
