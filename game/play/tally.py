"""One side's share of the points, and its 95% margin.

The unit of evidence is a pair of games, one in each seat. A pair that repeats an earlier one, move
for move, counts toward the share but tells us nothing new, so the margin ignores it.
"""

import math
from collections import Counter
from collections.abc import Sequence

from game.core.lines import Mark
from game.core.results import Result
from game.play.series import GameRecord

_MOST_VARIANCE = 0.25  # Of anything between 0 and 1.


class Tally:
    """One side's games against one rival, added in the order in which they were played."""

    def __init__(self) -> None:
        self.results: Counter[Result] = Counter()
        self.played = False  # Whether any game was more than a forfeit before both had moved.
        self._half: tuple[tuple[int, ...], float] | None = None  # The first game of a pair.
        self._seen: set[int] = set()
        self._sum = self._squares = 0.0  # Of the distinct pairs' shares.

    def add(self, mark: Mark, record: GameRecord) -> None:
        result = record.result_for(mark)
        self.results[result] += 1
        self.played |= not record.forfeits or len(record.moves) >= 2
        points = (result + 1) / 2
        if self._half is None:
            self._half = record.moves, points
            return
        (moves, earlier), self._half = self._half, None
        if (moves or record.moves) and (pair := hash((moves, record.moves))) not in self._seen:
            self._seen.add(pair)
            self._sum += (earlier + points) / 2
            self._squares += ((earlier + points) / 2) ** 2

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def counts(self) -> tuple[int, int, int]:
        """Wins, draws and losses."""
        return self.results[Result.WIN], self.results[Result.DRAW], self.results[Result.LOSS]

    @property
    def share(self) -> float:
        """A win is 1 and a draw is a half."""
        return (self.results[Result.WIN] + self.results[Result.DRAW] / 2) / max(1, self.games)

    @property
    def margin(self) -> float:
        return margin_of([self], rivals=1) if self.games else 1.0

    @property
    def pairs(self) -> int:
        """How many distinct pairs of games there are, counting a lone game as one."""
        return max(1, len(self._seen))

    @property
    def mean(self) -> float:
        """The share in the distinct pairs alone."""
        return self._sum / len(self._seen) if self._seen else self.share

    @property
    def scatter(self) -> float:
        """The sum of the distinct pairs' squared distances from `mean`."""
        return max(0, self._squares - self._sum * self.mean)


def margin_of(tallies: Sequence[Tally], rivals: int) -> float:
    """The 95% margin of a mean share over so many rivals, of whom these were played.

    It is Student's t interval, with Welch's degrees of freedom. That would be 0 for a clean sweep,
    so it is at least the effect of a result that is just rare enough not to have been seen yet.
    """
    played = [tally for tally in tallies if tally.played]
    if not played:
        return 0.0
    varied = [tally for tally in played if tally.pairs > 1]
    # Each term is the variance of some rivals' means, and the degrees of freedom behind it.
    terms = [(each.scatter / (each.pairs - 1) / each.pairs, each.pairs - 1.0) for each in varied]
    # A lone pair shows no variance, so it borrows the others', or else has the most that can be.
    lone, freedom = len(played) - len(varied), sum(each.pairs - 1 for each in varied)
    pooled = sum(each.scatter for each in varied) / freedom if varied else _MOST_VARIANCE
    terms.append((lone * pooled, freedom or math.inf))
    variance = sum(part for part, _ in terms)
    inverse_freedom = sum(part**2 / degrees for part, degrees in terms) / (variance**2 or 1)
    t = 1.96 + 2.4 * inverse_freedom + 3 * inverse_freedom**2  # Within 3% from 3 degrees up.
    furthest = sum(max(tally.mean, 1 - tally.mean) for tally in played)
    unseen = 1 - 0.05 ** (1 / sum(tally.pairs for tally in played))
    return round(min(max(t * math.sqrt(variance), unseen * furthest), furthest) / rivals, 6)
