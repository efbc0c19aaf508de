"""A tournament's results so far, and the standings that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from game.core.lines import MARKS
from game.core.text import plural
from game.play.series import Forfeit
from game.play.tally import Tally, margin_of
from game.play.tournament.event import Pairing, Tournament
from game.play.tournament.exact import SolvedGame
from game.play.tournament.pairing import SeatedGame

_DIGITS = 12  # Shares that differ only by rounding are equal.


class Placing(NamedTuple):
    entrant: int
    rivals: int  # How many it has met so far.
    share: float  # Of the points: the mean over those rivals.
    margin: float
    forfeits: int
    usual_forfeit: Forfeit | None  # The first of its commonest kind.
    place: int = 0  # From 1. Equal shares share a place.

    def is_close_to(self, other: "Placing") -> bool:
        """Whether their margins overlap, or their exact shares are equal."""
        return abs(self.share - other.share) <= self.margin + other.margin


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.solved: dict[tuple[int, int], SolvedGame] = {}  # By X and O.
        self.played = 0  # Games, with those that were forfeited unplayed.
        self._games: dict[Pairing, list[SeatedGame]] = defaultdict(list)
        # All by entrant: a tally or an exact share for each rival, and forfeits by their `brief`.
        self._tallies: list[dict[int, Tally]] = [defaultdict(Tally) for _ in tournament.players]
        self._exact: list[dict[int, float]] = [defaultdict(float) for _ in tournament.players]
        self._forfeits: list[Counter[str]] = [Counter() for _ in tournament.players]
        self._examples: dict[tuple[int, str], Forfeit] = {}
        self._standings: dict[int, Placing] = {}  # Those that no news has outdated.
        self._total = len(tournament.pairings) * tournament.games

    def add(self, news: Iterable[SeatedGame | SolvedGame]) -> None:
        for each in news:
            x, o = each.x, each.o
            self._standings.pop(x, None)
            self._standings.pop(o, None)
            if isinstance(each, SolvedGame):
                self.solved[x, o], (x_wins, draw, o_wins) = each, each.odds
                self._exact[x][o] += (x_wins + draw / 2) / 2
                self._exact[o][x] += (o_wins + draw / 2) / 2
                continue
            self.played += 1
            self._games[min(x, o), max(x, o)].append(each)
            self._tallies[x][o].add("X", each.record)
            self._tallies[o][x].add("O", each.record)
            for forfeit in each.record.forfeits:
                entrant = (x, o)[MARKS.index(forfeit.mark)]
                self._forfeits[entrant][forfeit.brief] += 1
                self._examples.setdefault((entrant, forfeit.brief), forfeit)

    @property
    def progress(self) -> float:
        """From 0 to 1, and exactly 1 once every pairing is complete."""
        return (self.played + len(self.solved) * self.tournament.games // 2) / self._total

    @property
    def partial(self) -> bool:
        return self.progress < 1

    @property
    def extent(self) -> str:
        """Such as "120 games and 9 exact pairings"."""
        parts = [(self.played, "game"), (len(self.solved) // 2, "exact pairing")]
        return " and ".join(plural(*part) for part in parts if part[0]) or "no games"

    def games(self) -> list[SeatedGame]:
        """All that were played, in an order that does not depend on when they ended."""
        return [game for pairing in sorted(self._games) for game in self._games[pairing]]

    def games_between(self, one: int, other: int) -> list[SeatedGame]:
        return self._games.get((min(one, other), max(one, other)), [])

    def odds(self, x: int, o: int) -> tuple[float, ...] | None:
        """The shares of X's wins, draws and O's wins in these seats: exact, or as played."""
        if solved := self.solved.get((x, o)):
            return solved.odds
        records = [game.record for game in self.games_between(x, o) if game.x == x]
        if not records:
            return None
        winners = Counter(each.winner for each in records if each.winner or not each.forfeits)
        return tuple(winners[winner] / len(records) for winner in ("X", None, "O"))

    def standings(self) -> list[Placing]:
        """Best first. Equal shares are in the order of entry."""
        for entrant in range(len(self.tournament.players)):
            if entrant not in self._standings:
                self._standings[entrant] = self._standing(entrant)
        ranked = sorted(
            self._standings.values(), key=lambda each: (-each.share, not each.rivals, each.entrant)
        )
        shares = [each.share for each in ranked]
        return [each._replace(place=shares.index(each.share) + 1) for each in ranked]

    def verdict(self) -> str:
        """A sentence on who is first, or on why that cannot be said."""
        ranked = self.standings()
        first, name = ranked[0], self.tournament.players[ranked[0].entrant].name
        close = list(takewhile(lambda each: each.rivals and first.is_close_to(each), ranked))
        if not first.rivals:
            return "There are no results yet."
        if len(close) == 1:
            return f"{name} {'leads' if self.partial else 'wins'}."
        if not self.partial and not any(each.margin for each in close):
            return f"The top {'two' if len(close) == 2 else len(close)} are exactly level."
        return f"The top {'two' if len(close) == 2 else len(close)} are too close to call."

    def close_calls(self) -> list[list[Placing]]:
        """The runs of places in which the games have not settled each one's order with the next."""
        runs: list[list[Placing]] = []
        for upper, lower in pairwise(self.standings()):
            if lower.rivals and upper.margin + lower.margin and upper.is_close_to(lower):
                if not runs or runs[-1][-1] != upper:
                    runs.append([upper])
                runs[-1].append(lower)
        return runs

    def _standing(self, entrant: int) -> Placing:
        tallies = [tally for _, tally in sorted(self._tallies[entrant].items())]
        shares = [*sorted(self._exact[entrant].values()), *(tally.share for tally in tallies)]
        if not shares:
            return Placing(entrant, 0, 0.0, 1.0, 0, None)
        forfeits = self._forfeits[entrant]
        usual = self._examples[entrant, forfeits.most_common(1)[0][0]] if forfeits else None
        share, margin = round(sum(shares) / len(shares), _DIGITS), margin_of(tallies, len(shares))
        return Placing(entrant, len(shares), share, margin, forfeits.total(), usual)
