"""A person's finished games against the computer, and the mistakes that they keep making.

habit   one kind of mistake, with its places in the latest games that were played without help
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import chain, islice, repeat
from typing import NamedTuple

from game.core.agent import Choice, Reason
from game.core.lines import Mark
from game.core.results import Result
from game.play.games import NOUGHTS, Game
from game.play.match import Match
from game.play.players import Missing, Player

KEPT_REVIEWS = 50  # Of each game. An older one is made again when it is opened.
RECENT_GAMES = 10
LONGEST_WIN = 4  # Moves. As in the hardest puzzle: a longer one is neither a question nor a habit.

_HABITS = {
    "missed-win": "Missing a forced win",
    "allows-win": "Allowing a forced win",
    "gives-board": "Giving away a board",
    "passes-board": "Passing up a board",
    "free-move": "Giving a free move",
    "misses-block": "Missing a block",
    "misses-two": "Missing two in a row",
    "": "Being made to win",  # Against Loser, whose games have no other cause.
}
# 3×3 has only two causes, but the nearest wins have names of their own.
_NOUGHTS_HABITS = {
    ("missed-win", 1): "Missing a winning move",
    ("missed-win", 2): "Missing a fork",
    ("allows-win", 1): "Missing a block",
    ("allows-win", 2): "Allowing a fork",
}


class Rival(NamedTuple):
    """Enough to list an opponent after its net or its bot is gone."""

    kind: str
    name: str
    face: str


class Mistake(NamedTuple):
    """One of the person's costly mistakes."""

    at: int  # The move's index.
    cause: str
    turns: int  # Of a forced win, or else 0.


class Asked(NamedTuple):
    """A position that Practise has asked, and that is not mended yet."""

    mistake: Mistake
    day: date | None = None  # Of its last try.
    was_right: bool = False


class Findings(NamedTuple):
    """What the list and the habits need from a review, which is only unpacked to be opened."""

    summary: str
    mistakes: tuple[Mistake, ...]
    packed: str  # Empty once the game is old, or if an earlier Coach made it.


@dataclass(frozen=True)
class PastGame:
    game: Game
    id: str
    day: date
    rival: Rival
    mark: Mark  # The person's.
    moves: tuple[int, ...]
    result: Result  # For the person.
    resigned: bool = False
    assisted: bool = False
    reverse: bool = False  # Both sides were trying not to win.
    findings: Findings | None = None  # Until it has been reviewed.
    mended: tuple[int, ...] = ()  # The indexes of the moves that Practise has put right.
    asked: tuple[Asked, ...] = ()
    reasons: str = ""  # The opponent's, packed until the game is opened.

    @classmethod
    def of(cls, match: Match, opponent: Player, day: date) -> "PastGame":
        seat = match.human_seats[0]
        result = match.result_for(seat)
        assert result is not None
        return cls(
            match.game,
            match.game_id,
            day,
            Rival(opponent.kind, opponent.name, opponent.face),
            match.mark_of(seat),
            tuple(move.square for move in match.moves),
            result,
            match.resigned,
            match.assisted,
            match.avoids_lines(seat),
        )

    def replay(self, opponent: Player | None = None, reasons: Sequence[Reason] = ()) -> Match:
        """The game on a board again. Raises a NoughtsError if its moves are not legal."""
        kind, name, face = self.rival
        opponent = opponent or Player(kind, name, Missing(name, {}), face)
        match = Match((Player.human(), opponent), self.game.start, int(self.mark != "X"))
        for move, reason in zip(self.moves, chain(reasons, repeat(Reason())), strict=False):
            match.play(Choice(move, Fraction(1), reason))
        match.game_id, match.resigned = self.id, self.resigned
        return match


PastGames = tuple[PastGame, ...]  # Of one game, the latest first.


class Place(NamedTuple):
    """Where a mistake was made."""

    past: PastGame
    mistake: Mistake

    @property
    def key(self) -> object:
        """Equal for the same position with the same aim. In 3×3, the moves' order is no matter."""
        before = self.past.moves[: self.mistake.at]
        if self.past.game is NOUGHTS:
            return self.past.reverse, frozenset(before[::2]), frozenset(before[1::2])
        return before

    @property
    def habit(self) -> str | None:
        _, cause, turns = self.mistake
        own = _NOUGHTS_HABITS.get((cause, turns)) if self.past.game is NOUGHTS else None
        return own or _HABITS.get(cause) if turns <= LONGEST_WIN else None


class Habit(NamedTuple):
    name: str
    places: tuple[Place, ...]  # In the recent games, the latest first.
    games: int  # How many those are.
    earlier: int | None  # Its count in as many games before them, if there are so many.


def counted(games: PastGames) -> list[PastGame]:
    """The recent games that habits are found in, and as many before them."""
    unaided = (past for past in games if past.findings and not past.assisted)
    return list(islice(unaided, 2 * RECENT_GAMES))


def habits(games: PastGames) -> list[Habit]:
    """The commonest first. Of two that are as common, the one that is graver."""
    latest = counted(games)
    recent, before = latest[:RECENT_GAMES], latest[RECENT_GAMES:]
    earlier = Counter(name for name, _ in _mistakes(before))
    places: dict[str, list[Place]] = {name: [] for name in _HABITS.values()}
    for name, place in _mistakes(recent):
        places.setdefault(name, []).append(place)
    compares = len(before) == RECENT_GAMES
    found = [
        Habit(name, tuple(each), len(recent), earlier[name] if compares else None)
        for name, each in places.items()
        if each
    ]
    return sorted(found, key=lambda habit: -len(habit.places))


def awaiting_review(games: PastGames) -> Iterator[PastGame]:
    for number, past in enumerate(games):
        if not past.findings or (number < KEPT_REVIEWS and not past.findings.packed):
            yield past


def with_game(games: PastGames, past: PastGame) -> PastGames:
    """Entering a game twice is the same as entering it once."""
    if any(each.id == past.id for each in games):
        return games
    games = (past, *games)
    needed = {each.id for each in (*games[:KEPT_REVIEWS], *counted(games))}
    return tuple(each if each.id in needed else _without_review(each) for each in games)


def with_findings(games: PastGames, game_id: str, findings: Findings) -> PastGames:
    return tuple(replace(each, findings=findings) if each.id == game_id else each for each in games)


def _without_review(past: PastGame) -> PastGame:
    """An old game keeps only its summary, so that the whole list is quick to write."""
    if past.findings and (past.findings.packed or past.findings.mistakes):
        return replace(past, findings=Findings(past.findings.summary, (), ""))
    return past


def _mistakes(games: list[PastGame]) -> list[tuple[str, Place]]:
    places = (
        Place(past, each) for past in games if past.findings for each in past.findings.mistakes
    )
    return [(name, place) for place in places if (name := place.habit)]
