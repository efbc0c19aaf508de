"""The games that find, among some nets, one that is a step above a Nemesis's last level.

entrant   a net that could be the next level: a `Level` that has no results yet
strength  its share of the points against a panel of players who slip more or less often
lead      its share of the points against the last level
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from game.play.nemesis import SPARRING_GAMES, Level
from game.ultimate.agents import rookie_net, shipped_net
from game.ultimate.sparring import Ring, Sparrer

ENTRANTS, _SEMIFINALISTS, _FINALISTS = 48, 10, 3
_FIRST_GAMES, _SEMIFINAL_GAMES = 10, 26  # Against each rival.
_MOST_FINALS = 3
# Nets that beat each other can be alike to a person. Players who slip tell them apart better.
_PANEL = {"easy": 1, "careless": 0.6, "careful": 0.3, "medium": 0}  # The shipped net's slips.
_KEPT = ("easy", "rookie", "medium", "last")  # The results that the player is shown.
_FIRST_STRENGTH, _STRENGTH_STEP, _LEAD = 0.22, 0.03, 0.63  # What is aimed at.
_LEAST_STEP, _LEAST_LEAD, _LEAST_OVER_THIRD = 0.005, 0.56, 0.62  # What makes a step clear.
_MOST_WEAKER, _MOST_STRONGER, MOST_LEAD = 0.05, 0.07, 0.8  # What makes it fair, beside the aim.
_STRENGTH_WEIGHT = 5  # A point of strength off its aim is as bad as so many points of lead.


class Result(NamedTuple):
    entrant: Level
    strength: float
    shares: dict[str, float]  # Of the points, by rival.

    @property
    def level(self) -> Level:
        kept = {rival: share for rival, share in self.shares.items() if rival in _KEPT}
        return replace(self.entrant, strength=self.strength, shares=kept)


class Heats:
    """Three rounds, in which ever fewer nets play ever more games, for the level after `levels`."""

    def __init__(self, levels: Sequence[Level], rng: Generator) -> None:
        self._levels, self._rng = levels, rng

    def finalists(self, entrants: Sequence[Level]) -> list[Result]:
        """The nearest to the aim first."""
        semifinalists = self._ranked(entrants, _FIRST_GAMES)[:_SEMIFINALISTS]
        finalists = self._ranked(semifinalists, _SEMIFINAL_GAMES)[:_FINALISTS]
        return self._play(finalists, SPARRING_GAMES)

    def finalists_that(
        self, qualify: Callable[[Level], object], entrants: Sequence[Level]
    ) -> Iterator[Result]:
        """Runners-up get a final too, if more are wanted. `qualify` is slow, so few are asked."""
        qualified = filter(qualify, self._ranked(entrants, _FIRST_GAMES))
        ranked = iter(self._ranked([*islice(qualified, _SEMIFINALISTS)], _SEMIFINAL_GAMES))
        for _ in range(_MOST_FINALS):
            yield from self._play([*islice(ranked, _FINALISTS)], SPARRING_GAMES)

    def _ranked(self, entrants: Sequence[Level], games: int) -> list[Level]:
        return [result.entrant for result in self._play(entrants, games)]

    def _play(self, entrants: Sequence[Level], games: int) -> list[Result]:
        if not entrants:
            return []
        is_final = games == SPARRING_GAMES
        rivals = self._rivals(is_final)
        sparrers = [Sparrer(entrant.net, rough=not is_final) for entrant in entrants]
        pairs = np.array(list(product(len(rivals) + np.arange(len(entrants)), range(len(rivals)))))
        table = Ring([*rivals.values(), *sparrers], self._rng).shares(pairs, games)
        results = [
            Result(
                entrant,
                float(row[: len(_PANEL)].mean()),
                dict(zip(rivals, row.tolist(), strict=True)),
            )
            for entrant, row in zip(entrants, table.reshape(len(entrants), -1), strict=True)
        ]
        return sorted(results, key=self._misfit)

    def _rivals(self, is_final: bool) -> dict[str, Sparrer]:
        levels = self._levels
        rivals = {name: Sparrer(shipped_net(), slips) for name, slips in _PANEL.items()}
        if levels:
            rivals["last"] = Sparrer(levels[-1].net)
        if is_final:
            rivals["rookie"] = Sparrer(rookie_net())
            if levels:
                rivals["third"] = Sparrer(levels[-3:][0].net)
        return rivals

    def _misfit(self, result: Result) -> float:
        """How far it is from the ideal next level."""
        if not self._levels:
            return abs(result.strength - _FIRST_STRENGTH)
        off_strength = _STRENGTH_WEIGHT * _off_aim(result.strength, self._levels)
        off_lead = result.shares["last"] - _LEAD
        return off_strength * off_strength + off_lead * off_lead


def is_clear(result: Result, levels: Sequence[Level]) -> bool:
    """Whether a finalist is a step above the last level, of whatever size."""
    is_stronger = result.strength >= levels[-1].strength + _LEAST_STEP
    return is_stronger and _is_ahead(result, levels, _LEAST_OVER_THIRD)


def is_fair(result: Result, levels: Sequence[Level], favourite: Level) -> bool:
    """Whether a finalist is a small step above the last level.

    A young run can leap in one generation, and take the favourite far past the aim. Then no net is
    near it, and one may be about as strong as the favourite.
    """
    leap, off_aim = _off_aim(favourite.strength, levels), _off_aim(result.strength, levels)
    most = _MOST_STRONGER + (leap if leap > _MOST_STRONGER else 0)
    is_near = -_MOST_WEAKER <= off_aim <= most
    return is_near and _is_ahead(result, levels, _LEAST_LEAD) and result.shares["last"] <= MOST_LEAD


def _is_ahead(result: Result, levels: Sequence[Level], over_third: float) -> bool:
    is_over_third = len(levels) == 1 or result.shares["third"] >= over_third
    return is_over_third and result.shares["last"] >= _LEAST_LEAD


def _off_aim(strength: float, levels: Sequence[Level]) -> float:
    return strength - levels[-1].strength - _STRENGTH_STEP
