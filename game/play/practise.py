"""Practise: which positions from the player's games are due, and the question that each is asked.

A position is mended by a right first try on two different days, the second time with the board
turned. Of its two possible questions it gets the one with fewer right answers, so that guessing
seldom mends it.
"""

from dataclasses import replace
from datetime import date
from functools import reduce
from typing import NamedTuple

from game.core.lines import SQUARES, SYMMETRIES, other
from game.core.state import State
from game.core.verdicts import Verdict
from game.play.coaches import COACHES
from game.play.games import NOUGHTS, ULTIMATE
from game.play.history import Asked, PastGame, PastGames, Place, habits
from game.ultimate.causes import lacks
from game.ultimate.move_effects import effects_of
from game.ultimate.rules import UltimatePosition

HABITS_SHOWN = 3

# Where each move goes. A quarter turn moves every square but the centre, which no mirror does.
_TURN = SYMMETRIES[1]
_TURNED = {
    NOUGHTS: _TURN,
    ULTIMATE: tuple(9 * _TURN[board] + _TURN[square] for board in SQUARES for square in SQUARES),
}
# By cause: words to follow "would".
FAULTS = {
    "missed-win": "throw away the win",
    "allows-win": "let {rival} force a win",
    "gives-board": "give away a board",
    "passes-board": "pass up a board",
    "free-move": "give {rival} a free move",
    "misses-block": "miss the block",
    "misses-two": "fail to make two in a row",
    "": "let {rival} make you win",
}


class Due(NamedTuple):
    """The positions that are not mended yet."""

    today: list[Place]  # The latest game's first.
    tomorrow: list[Place]  # These have had today's try.


class Question(NamedTuple):
    position: State
    played: int  # In the game.
    cause: str
    asks_for_fault: bool  # Or else for a good move.
    right: frozenset[int]
    verdicts: dict[int, Verdict]  # On every legal move.

    @property
    def fault(self) -> str:
        return FAULTS[self.cause].format(rival=other(self.position.turn))

    @property
    def words(self) -> str:
        return f"Which move would {self.fault}?" if self.asks_for_fault else "Find a good move."


def due(games: PastGames, today: date) -> Due:
    """Those that have ever been asked, and those of the commonest habits. Each comes once."""
    asked = [Place(past, each.mistake) for past in games for each in past.asked]
    recent = [place for habit in habits(games)[:HABITS_SHOWN] for place in habit.places]
    places: dict[object, Place] = {}
    for place in (*asked, *recent):
        if place.habit and place.mistake.at not in place.past.mended:
            places.setdefault(place.key, place)
    order = {past.id: number for number, past in enumerate(games)}
    found = Due([], [])
    for place in sorted(places.values(), key=lambda each: (order[each.past.id], each.mistake.at)):
        (found.tomorrow if _progress(place).day == today else found.today).append(place)
    return found


def has_been_asked(place: Place) -> bool:
    return _progress(place) in place.past.asked


def is_turned(place: Place) -> bool:
    """Whether it has been right once, so that the next right answer mends it."""
    return _progress(place).was_right


def position_of(place: Place) -> tuple[State, int]:
    """The position as it is to be asked, and the move that was played."""
    game, moves = place.past.game, place.past.moves[: place.mistake.at + 1]
    *before, played = (_TURNED[game][move] for move in moves) if is_turned(place) else moves
    return reduce(lambda position, move: position.play(move), before, game.start), played


def set_question(place: Place) -> Question:
    """This has the Coach judge every move, which in Ultimate takes about a second."""
    (position, played), past, cause = position_of(place), place.past, place.mistake.cause
    judge = COACHES[past.game].judge
    verdicts = {move: judge(position, move, past.reverse, past.mark) for move in position.moves}
    good = frozenset(move for move, verdict in verdicts.items() if verdict.grade == "good")
    faulty = frozenset(move for move in verdicts if _has_fault(position, verdicts[move], cause))
    if faulty and not 0 < len(good) <= len(faulty):
        return Question(position, played, cause, True, faulty, verdicts)
    # If every move is now proved to lose, none is worse than another.
    return Question(position, played, cause, False, good or frozenset(verdicts), verdicts)


def with_asked(games: PastGames, place: Place) -> PastGames:
    """From now on it is due until it is mended, however old its game gets."""
    return _with_progress(games, place, _progress(place))


def with_answer(games: PastGames, place: Place, is_right: bool, today: date) -> PastGames:
    """After a try, or Show me, which is a miss. Only a day's first counts."""
    at, past = place.mistake.at, next(each for each in games if each.id == place.past.id)
    asked = _progress(place._replace(past=past))
    if asked.day == today or at in past.mended:
        return games
    if not (is_right and asked.was_right):
        return _with_progress(games, place, Asked(place.mistake, today, is_right))

    def mend(each: PastGame) -> PastGame:
        """The same position may have come in other games too."""
        if at in each.mended or place._replace(past=each).key != place.key:
            return each
        return replace(each, mended=(*each.mended, at), asked=_others(each, at))

    return tuple(map(mend, games))


def _has_fault(position: State, verdict: Verdict, cause: str) -> bool:
    if isinstance(position, UltimatePosition) and cause not in ("missed-win", "allows-win"):
        return lacks(effects_of(position, verdict.move), cause)
    return bool(verdict.better) and (verdict.cause or "") == cause


def _progress(place: Place) -> Asked:
    at = place.mistake.at
    return next((each for each in place.past.asked if each.mistake.at == at), Asked(place.mistake))


def _others(past: PastGame, at: int) -> tuple[Asked, ...]:
    return tuple(each for each in past.asked if each.mistake.at != at)


def _with_progress(games: PastGames, place: Place, asked: Asked) -> PastGames:
    return tuple(
        replace(past, asked=(*_others(past, place.mistake.at), asked))
        if past.id == place.past.id
        else past
        for past in games
    )
