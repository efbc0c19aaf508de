"""The ladder: a goal for each opponent, and the player's record against it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.core.lines import Mark
from game.core.results import Result
from game.noughts.rules import START
from game.play.match import Match
from game.play.roster import ROSTER


class Goal(NamedTuple):
    wording: str
    results: tuple[Result, ...]
    stars: int  # With 2, there is one for each mark.


_WIN = Goal("Win", (Result.WIN,), 1)
_HOLD = Goal("Draw as X and O", (Result.DRAW, Result.WIN), 2)
GOALS = {
    "easy": _WIN,
    "sabotaged": _WIN,
    "medium": _WIN,
    "hard": _HOLD,
    "minimax": _HOLD,
    "perfect": _HOLD,
    "loser": Goal("Avoid winning", (Result.DRAW, Result.LOSS), 1),
    "net": _HOLD,
}
ALL_STARS = sum(goal.stars for goal in GOALS.values())


@dataclass(frozen=True)
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0  # Games in a row that met the goal unaided.
    best_streak: int = 0
    met_as: str = ""  # The marks with which the goal has been met unaided.


Records = Mapping[str, Record]


class Challenge(NamedTuple):
    """A person against a roster opponent, from the empty board."""

    opponent: str
    mark: Mark
    unaided: bool
    result: Result | None

    @property
    def met(self) -> bool:
        return self.result in GOALS[self.opponent].results


def challenge(match: Match) -> Challenge | None:
    """The match as the ladder sees it, or None if it does not count."""
    if len(match.human_seats) != 1 or match.start != START:
        return None
    seat = match.human_seats[0]
    opponent = match.players[1 - seat].kind
    if opponent not in ROSTER:
        return None
    result = None
    if match.position.finished:
        result = {seat: Result.WIN, None: Result.DRAW}.get(match.winning_seat, Result.LOSS)
    return Challenge(opponent, match.mark_of(seat), not match.assisted, result)


def stars(records: Records, opponent: str) -> int:
    return min(GOALS[opponent].stars, len(records.get(opponent, Record()).met_as))


def total_stars(records: Records) -> int:
    return sum(stars(records, opponent) for opponent in GOALS)


def star_at_stake(records: Records, game: Challenge | None) -> bool:
    """Whether meeting the goal in this game would earn a star."""
    return (
        game is not None
        and game.unaided
        and stars(records, game.opponent) < GOALS[game.opponent].stars
        and game.mark not in records.get(game.opponent, Record()).met_as
    )


def with_game(records: Records, game: Challenge) -> Records:
    """The records after a finished game. Meeting the goal with help leaves a streak as it is."""
    old = records.get(game.opponent, Record())
    earned = game.met and game.unaided
    streak = old.streak + earned if game.met else 0
    new = replace(
        old,
        wins=old.wins + (game.result == Result.WIN),
        draws=old.draws + (game.result == Result.DRAW),
        losses=old.losses + (game.result == Result.LOSS),
        streak=streak,
        best_streak=max(old.best_streak, streak),
        met_as="".join(sorted({*old.met_as, game.mark})) if earned else old.met_as,
    )
    return {**records, game.opponent: new}
