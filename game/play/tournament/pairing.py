"""Playing one Ultimate pairing's games, and deciding when a bot is out."""

from collections.abc import Callable, Iterator
from functools import reduce
from random import Random
from typing import NamedTuple

from game.core.agent import Agent
from game.core.lines import MARKS, Mark
from game.play.bots.agents import Bot
from game.play.bots.process import BotError
from game.play.games import Game
from game.play.series import Forfeit, GameRecord, play_game
from game.play.tournament.event import Pairing, Tournament

MOST_TIME_OUTS = 3
# Games begin at random, so that two bots without dice do not play one game twenty times.
_OPENING_MOVES = 4
_SLOW_MOVE_SECONDS = 0.1
_EVIDENCE_SECONDS = 3  # Of thinking, so that one slow first move does not make a bot slow.


class SeatedGame(NamedTuple):
    x: int
    o: int
    record: GameRecord


class BotFaults(NamedTuple):
    """A bot's time-outs so far, whether it is out, and whether it has made a legal move yet."""

    time_outs: int = 0
    out: Forfeit | None = None  # Why it forfeits the rest of its games unplayed.
    has_moved: bool = False

    def after(self, forfeit: Forfeit) -> "BotFaults":
        if self.out or forfeit.unloadable:
            return self._replace(out=self.out or forfeit)
        faults = self._replace(time_outs=self.time_outs + forfeit.timed_out)
        if faults.time_outs < MOST_TIME_OUTS:
            return faults
        cause = f"out after {MOST_TIME_OUTS} time-outs, the last of which was: {forfeit.cause}"
        return faults._replace(out=forfeit._replace(cause=cause))


def play_pairing(
    tournament: Tournament,
    pairing: Pairing,
    faults: dict[int, BotFaults],
    on_slow: Callable[[int], object] = lambda _: None,
) -> Iterator[SeatedGame]:
    """Each game as it ends, in pairs that share an opening. Both sides' `faults` are updated.

    Bots get new processes, so they remember nothing of other pairings. One that has yet to make
    a legal move must show that it can, before it wins by its rival's forfeit.
    `on_slow` is told of a bot that is slow, after each game.
    """
    game, rng = tournament.game, Random(f"{tournament.seed} {pairing}")
    agents = {each: _fresh(tournament, each, rng.getrandbits(64)) for each in pairing}
    for entrant, agent in agents.items():
        if isinstance(agent, Bot) and not faults[entrant].out:
            try:
                agent.load()
            except BotError as error:
                faults[entrant] = faults[entrant].after(Forfeit.of("X", error))
    unable: dict[int, BotError | None] = {}  # Of those that have been asked to show it.
    for _ in range(tournament.games // 2):
        opening = _opening(game, rng)
        for x, o in (pairing, pairing[::-1]):
            seats = dict(zip(MARKS, (x, o), strict=True))
            record = _unplayed({mark: faults[entrant] for mark, entrant in seats.items()})
            record = record or play_game(game, agents[x], agents[o], rng, opening)
            for forfeit in record.forfeits:
                faults[seats[forfeit.mark]] = faults[seats[forfeit.mark]].after(forfeit)
            for entrant in (x, o)[: len(record.moves[len(opening) :])]:
                faults[entrant] = faults[entrant]._replace(has_moved=True)
            if record.winner and not faults[winner := seats[record.winner]].has_moved:
                if winner not in unable:
                    unable[winner] = _why_unable(agents[winner], game, opening)
                if failure := unable[winner]:
                    both = sorted((*record.forfeits, Forfeit.of(record.winner, failure)))
                    record = GameRecord(record.moves, None, tuple(reversed(both)))  # X's first.
                faults[winner] = faults[winner]._replace(has_moved=not failure)
            yield SeatedGame(x, o, record)
            for entrant in pairing:
                if _is_slow(agents[entrant]):
                    on_slow(entrant)


def _is_slow(agent: Agent) -> bool:
    if not isinstance(agent, Bot):
        return False
    return agent.seconds > max(_EVIDENCE_SECONDS, _SLOW_MOVE_SECONDS * agent.moves)


def _fresh(tournament: Tournament, entrant: int, seed: int) -> Agent:
    player, seconds = tournament.players[entrant], tournament.move_seconds
    if player.bot:
        return Bot(player.bot.file, tournament.game, seconds, seed, continue_after_error=True)
    assert player.agent
    return player.agent


def _why_unable(agent: Agent, game: Game, opening: list[int]) -> BotError | None:
    """A bot's failure, if it can make a first move neither as X nor as O."""
    start, failure = reduce(lambda position, move: position.play(move), opening, game.start), None
    for position in (start, start.play(start.moves[-1])) if isinstance(agent, Bot) else ():
        try:
            agent.choices(position)
            return None
        except BotError as error:
            failure = error
    return failure


def _opening(game: Game, rng: Random) -> list[int]:
    position, moves = game.start, []
    for _ in range(_OPENING_MOVES):
        moves.append(rng.choice(position.moves))
        position = position.play(moves[-1])
    return moves


def _unplayed(faults: dict[Mark, BotFaults]) -> GameRecord | None:
    """The record of a game in which a side is out. None if neither is."""
    forfeits = tuple(each.out._replace(mark=mark) for mark, each in faults.items() if each.out)
    winner = next((mark for mark, each in faults.items() if not each.out), None)
    return GameRecord((), winner, forfeits) if forfeits else None
