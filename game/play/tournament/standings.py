"""A tournament's results so far, and the standings that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

from game.core.lines import MARKS
from game.core.text import plural
from game.play.marking.book import Waiting
from game.play.players import Player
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
        self.entrants = list(range(len(tournament.players)))  # Those that are not withdrawn.
        self.waiting: tuple[int, ...] = ()  # The slow bots that are holding it up.
        self._clear()

    @property
    def players(self) -> Sequence[Player]:
        return self.tournament.players

    def add(self, news: Iterable[object]) -> None:
        """Any other news, such as marks, is ignored."""
        for each in news:
            if isinstance(each, Waiting):
                self.waiting = tuple(slow for slow in each.entrants if slow in self.entrants)
            if not isinstance(each, SeatedGame | SolvedGame):
                continue
            x, o = each.x, each.o
            if x not in self.entrants or o not in self.entrants:
                continue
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

    def withdraw(self, entrant: int) -> None:
        """Go on as if it had never entered, so that nobody gains or loses by having met it."""
        results: list[SeatedGame | SolvedGame] = [*self.games(), *self.solved.values()]
        self.entrants.remove(entrant)
        self._clear()
        self.add([*results, Waiting(self.waiting)])

    @property
    def withdrawn(self) -> list[int]:
        return [each for each in range(len(self.tournament.players)) if each not in self.entrants]

    @property
    def progress(self) -> float:
        """From 0 to 1, and exactly 1 once every pairing is complete."""
        games = self.tournament.games
        return (self.played + len(self.solved) * games // 2) / (comb(len(self.entrants), 2) * games)

    @property
    def pairings_done(self) -> int:
        played = sum(len(games) == self.tournament.games for games in self._games.values())
        return played + len(self.solved) // 2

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
        for entrant in self.entrants:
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
        if not ranked[0].rivals:
            return "There are no results yet."
        close, name = self._close_runs()[0], self.tournament.players[ranked[0].entrant].name
        if len(close) == 1:
            return f"{name} {'leads' if self.partial else 'wins'}."
        if not self.partial and not any(each.margin for each in close):
            return f"The top {'two' if len(close) == 2 else len(close)} are exactly level."
        return f"The top {'two' if len(close) == 2 else len(close)} are too close to call."

    def close_calls(self) -> list[list[Placing]]:
        """The runs of places whose order the games have not settled."""
        runs = self._close_runs()
        return [run for run in runs if len(run) > 1 and any(each.margin for each in run)]

    def _close_runs(self) -> list[list[Placing]]:
        """The standings, cut from the top into runs in which every margin overlaps every other."""
        runs: list[list[Placing]] = []
        for placing in (each for each in self.standings() if each.rivals):
            if runs and all(map(placing.is_close_to, runs[-1])):
                runs[-1].append(placing)
            else:
                runs.append([placing])
        return runs

    def _clear(self) -> None:
        players = self.tournament.players
        self.solved: dict[tuple[int, int], SolvedGame] = {}  # By X and O.
        self.played = 0  # Games, with those that were forfeited unplayed.
        self._games: dict[Pairing, list[SeatedGame]] = defaultdict(list)
        # All by entrant: a tally or an exact share for each rival, and forfeits by their `brief`.
        self._tallies: list[dict[int, Tally]] = [defaultdict(Tally) for _ in players]
        self._exact: list[dict[int, float]] = [defaultdict(float) for _ in players]
        self._forfeits: list[Counter[str]] = [Counter() for _ in players]
        self._examples: dict[tuple[int, str], Forfeit] = {}
        self._standings: dict[int, Placing] = {}  # Those that no news has outdated.

    def _standing(self, entrant: int) -> Placing:
        tallies = [tally for _, tally in sorted(self._tallies[entrant].items())]
        shares = [*sorted(self._exact[entrant].values()), *(tally.share for tally in tallies)]
        if not shares:
            return Placing(entrant, 0, 0.0, 1.0, 0, None)
        forfeits = self._forfeits[entrant]
        usual = self._examples[entrant, forfeits.most_common(1)[0][0]] if forfeits else None
        share, margin = round(sum(shares) / len(shares), _DIGITS), margin_of(tallies, len(shares))
        return Placing(entrant, len(shares), share, margin, forfeits.total(), usual)
