"""The ladder: the player's record against each opponent, and the stars that it earns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.core.lines import Mark, other
from game.core.results import Result
from game.play.bots.agents import Bot
from game.play.games import NOUGHTS, Game
from game.play.goals import FRIENDLY
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTERS, Opponent
from game.play.stakes import GAMES_REMEMBERED


@dataclass(frozen=True)
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0  # Games in a row that met the goal unaided.
    best_streak: int = 0
    met_as: str = ""  # The marks with which the goal has been met unaided.
    counted: tuple[str, ...] = field(default=(), compare=False)  # The ids of its latest games.

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


Records = Mapping[str, Record]  # It may hold opponents that no roster has.


class Challenge(NamedTuple):
    """A person against a roster opponent, from the empty board."""

    game: Game
    opponent: Opponent
    mark: Mark
    unaided: bool
    result: Result | None
    resigned: bool = False
    game_id: str = ""

    @property
    def met(self) -> bool:
        return self.result in self.opponent.goal.results and not self.resigned


def challenge(match: Match, with_bots: bool = False) -> Challenge | None:
    """The match as the ladder sees it, or None if it does not count. A bot has only a record."""
    game = match.game
    if len(match.human_seats) != 1 or match.start != game.start:
        return None
    seat = match.human_seats[0]
    rival = match.players[1 - seat]
    opponent = bot_opponent(rival) if with_bots and rival.bot else ROSTERS[game].get(rival.kind)
    if opponent:
        mark, result = match.mark_of(seat), match.result_for(seat)
        unaided = not match.assisted
        return Challenge(game, opponent, mark, unaided, result, match.resigned, match.game_id)
    return None


def bot_opponent(player: Player) -> Opponent:
    bot = player.bot
    assert bot
    return Opponent(
        player.kind, player.name, bot.file.path.name, lambda: bot, player.face, FRIENDLY
    )


def record_key(game: Game, opponent: Opponent) -> str:
    return opponent.id if game is NOUGHTS else f"{game.id}/{opponent.id}"


def record_of(records: Records, game: Game, opponent: Opponent) -> Record:
    return records.get(record_key(game, opponent), Record())


def stars(records: Records, game: Game, opponent: Opponent) -> int:
    return min(opponent.goal.stars, len(record_of(records, game, opponent).met_as))


def total_stars(records: Records, game: Game) -> int:
    return sum(stars(records, game, opponent) for opponent in ROSTERS[game].values())


def all_stars(game: Game) -> int:
    return sum(opponent.goal.stars for opponent in ROSTERS[game].values())


def star_is_missing(records: Records, attempt: Challenge) -> bool:
    """Whether this opponent still has a star to give for this mark."""
    met_as = record_of(records, attempt.game, attempt.opponent).met_as
    return len(met_as) < attempt.opponent.goal.stars and attempt.mark not in met_as


def match_against(records: Records, game: Game, opponent: Opponent, human: Player) -> Match:
    """A new match. Someone with one star of two starts with the mark that they still need."""
    if opponent.goal is FRIENDLY and isinstance(bot := opponent.agent(), Bot):
        return Match((human, Player.of_bot(bot.file, game)), game.start)
    needs_o = opponent.goal.stars == 2 and record_of(records, game, opponent).met_as == "X"
    return Match((human, Player.opponent(opponent.id, game)), game.start, x_seat=int(needs_o))


def rematch_swaps(records: Records, attempt: Challenge | None) -> bool:
    """Whether a rematch should swap the marks: not while only this mark's star is missing."""
    if attempt is None or attempt.opponent.goal.stars < 2:
        return True
    return record_of(records, attempt.game, attempt.opponent).met_as != other(attempt.mark)


def next_opponent(records: Records, attempt: Challenge) -> Opponent:
    """The next one up with a star left to win, going round to the bottom; or just the next."""
    game, rungs = attempt.game, list(ROSTERS[attempt.game].values())
    place = rungs.index(attempt.opponent)
    others = rungs[place + 1 :] + rungs[:place]
    return next((o for o in others if stars(records, game, o) < o.goal.stars), others[0])


def with_game(records: Records, attempt: Challenge) -> Records:
    """The records after a finished game. Meeting the goal with help leaves a streak as it is.

    Entering the same game twice is the same as entering it once.
    """
    old = record_of(records, attempt.game, attempt.opponent)
    if attempt.game_id in old.counted:
        return records
    earned = attempt.met and attempt.unaided
    streak = old.streak + earned if attempt.met else 0
    new = replace(
        old,
        wins=old.wins + (attempt.result == Result.WIN),
        draws=old.draws + (attempt.result == Result.DRAW),
        losses=old.losses + (attempt.result == Result.LOSS),
        streak=streak,
        best_streak=max(old.best_streak, streak),
        met_as="".join(sorted({*old.met_as, attempt.mark})) if earned else old.met_as,
        counted=(*old.counted, attempt.game_id)[-GAMES_REMEMBERED:],
    )
    return {**records, record_key(attempt.game, attempt.opponent): new}
