"""Playing one pairing's games, and deciding when a bot is out."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.core.agent import Agent
from game.core.lines import MARKS, Mark
from game.play.bots.agents import Bot
from game.play.bots.process import BotError
from game.play.games import ULTIMATE, Game
from game.play.series import Forfeit, GameRecord, play_game
from game.play.tournament.event import Pairing, Tournament

MOST_TIME_OUTS = 3
# Ultimate's games begin at random, so that two bots without dice do not play one game twenty times.
_OPENING_MOVES = {ULTIMATE: 4}


class SeatedGame(NamedTuple):
    x: int
    o: int
    record: GameRecord


class BotFaults(NamedTuple):
    """A bot's time-outs so far, and whether it is out."""

    time_outs: int = 0
    out: Forfeit | None = None  # Why it forfeits the rest of its games unplayed.

    def after(self, forfeit: Forfeit) -> "BotFaults":
        if self.out or forfeit.unloadable:
            return self._replace(out=self.out or forfeit)
        time_outs = self.time_outs + forfeit.timed_out
        if time_outs < MOST_TIME_OUTS:
            return BotFaults(time_outs)
        cause = f"out after {MOST_TIME_OUTS} time-outs, the last of which was: {forfeit.cause}"
        return BotFaults(time_outs, forfeit._replace(cause=cause))


def play_pairing(
    tournament: Tournament, pairing: Pairing, faults: dict[int, BotFaults]
) -> Iterator[SeatedGame]:
    """Each game as it ends, in pairs that share an opening. Both sides' `faults` are updated.

    Bots get new processes, so they remember nothing of other pairings.
    """
    game, rng = tournament.game, Random(f"{tournament.seed} {pairing}")
    agents = {each: _fresh(tournament, each, rng.getrandbits(64)) for each in pairing}
    for entrant, agent in agents.items():
        if isinstance(agent, Bot) and not faults[entrant].out:
            try:
                agent.load()
            except BotError as error:
                faults[entrant] = faults[entrant].after(Forfeit.of("X", error))
    for _ in range(tournament.games // 2):
        opening = _opening(game, rng)
        for x, o in (pairing, pairing[::-1]):
            seats = dict(zip(MARKS, (x, o), strict=True))
            record = _unplayed({mark: faults[entrant] for mark, entrant in seats.items()})
            record = record or play_game(game, agents[x], agents[o], rng, opening)
            for forfeit in record.forfeits:
                faults[seats[forfeit.mark]] = faults[seats[forfeit.mark]].after(forfeit)
            yield SeatedGame(x, o, record)


def _fresh(tournament: Tournament, entrant: int, seed: int) -> Agent:
    player = tournament.players[entrant]
    if player.bot:
        return Bot(player.bot.file, tournament.game, tournament.move_seconds, seed, hardy=True)
    assert player.agent
    return player.agent


def _opening(game: Game, rng: Random) -> list[int]:
    position, moves = game.start, []
    for _ in range(_OPENING_MOVES.get(game, 0)):
        moves.append(rng.choice(position.moves))
        position = position.play(moves[-1])
    return moves


def _unplayed(faults: dict[Mark, BotFaults]) -> GameRecord | None:
    """The record of a game in which a side is out. None if neither is."""
    forfeits = tuple(each.out._replace(mark=mark) for mark, each in faults.items() if each.out)
    winner = next((mark for mark, each in faults.items() if not each.out), None)
    return GameRecord((), winner, forfeits) if forfeits else None
