"""A person's finished games against the computer, and the mistakes that they keep making.

habit   one kind of mistake, with its places in the latest games that were played without help
"""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from game.core.lines import Mark
from game.core.results import Result
from game.play.games import NOUGHTS, Game
from game.play.match import Match
from game.play.players import Missing, Player

KEPT_REVIEWS = 200  # Of each game. An older one is made again when it is opened.
RECENT_GAMES = 10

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


class Slip(NamedTuple):
    """One of the person's costly mistakes."""

    at: int  # The move's index.
    cause: str
    turns: int  # Of a forced win, or else 0.


class Findings(NamedTuple):
    """What the list and the habits need from a review, which is only unpacked to be opened."""

    summary: str
    slips: tuple[Slip, ...]
    packed: str  # Empty once the game is old.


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
    mended: tuple[int, ...] = ()  # The moves that practice has put right at the first try.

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

    def replay(self, opponent: Player | None = None) -> Match:
        """The game on a board again. Raises a NoughtsError if its moves are not legal."""
        kind, name, face = self.rival
        opponent = opponent or Player(kind, name, Missing(name, {}), face)
        match = Match((Player.human(), opponent), self.game.start, int(self.mark != "X"))
        for move in self.moves:
            match.play(move)
        match.game_id, match.resigned = self.id, self.resigned
        return match


PastGames = tuple[PastGame, ...]  # Of one game, the latest first.


class Place(NamedTuple):
    """Where a mistake was made."""

    past: PastGame
    at: int

    @property
    def board(self) -> object:
        """Equal for the same position. In 3×3, the order of its moves does not matter."""
        before = self.past.moves[: self.at]
        if self.past.game is NOUGHTS:
            return frozenset(before[::2]), frozenset(before[1::2])
        return before


class Habit(NamedTuple):
    name: str
    places: tuple[Place, ...]  # In the recent games, the latest first.
    games: int  # How many those are.
    earlier: int | None  # Its count in as many games before them, if there are so many.

    @property
    def to_practise(self) -> list[Place]:
        """Each position once, unless practice has mended it."""
        waiting: dict[object, Place] = {}
        for place in self.places:
            if place.at not in place.past.mended:
                waiting.setdefault(place.board, place)
        return list(waiting.values())


def counted(games: PastGames) -> list[PastGame]:
    return [past for past in games if past.findings and not past.assisted]


def habits(games: PastGames) -> list[Habit]:
    """The commonest first. Of two that are as common, the one that is graver."""
    latest = counted(games)[: 2 * RECENT_GAMES]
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


def with_game(games: PastGames, past: PastGame) -> PastGames:
    """Entering a game twice is the same as entering it once."""
    if any(each.id == past.id for each in games):
        return games
    games = (past, *games)
    return (*games[:KEPT_REVIEWS], *map(_without_review, games[KEPT_REVIEWS:]))


def with_findings(games: PastGames, game_id: str, findings: Findings) -> PastGames:
    return tuple(replace(each, findings=findings) if each.id == game_id else each for each in games)


def with_mended(games: PastGames, place: Place) -> PastGames:
    """The position is not asked again, whichever games it came in, until it is missed anew."""

    def mend(past: PastGame) -> PastGame:
        is_same = place.at not in past.mended and Place(past, place.at).board == place.board
        return replace(past, mended=(*past.mended, place.at)) if is_same else past

    return tuple(map(mend, games))


def _without_review(past: PastGame) -> PastGame:
    if past.findings and past.findings.packed:
        return replace(past, findings=past.findings._replace(packed=""))
    return past


def _mistakes(games: list[PastGame]) -> list[tuple[str, Place]]:
    return [
        (name, Place(past, slip.at))
        for past in games
        for slip in (past.findings.slips if past.findings else ())
        if (name := _habit_name(past.game, slip))
    ]


def _habit_name(game: Game, slip: Slip) -> str | None:
    own = _NOUGHTS_HABITS.get((slip.cause, slip.turns)) if game is NOUGHTS else None
    return own or _HABITS.get(slip.cause)
