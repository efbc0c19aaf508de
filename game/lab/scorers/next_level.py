"""Fitness for a Nemesis's next level: lose one habit, keep the earlier lessons, and grow a little.

strength  a net's share of the points against a panel of players who slip more or less often
lead      its share of the points against the last level
misfit    how far it is from what is wanted: a sum of squares, each in units of a fair miss
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator

from game.lab.genomes.ultimate import UltimatePopulation
from game.lab.scorers.scorer import Fitness, Scorer, Scores, ScoringContext
from game.play.nemesis import Level
from game.ultimate.agents import shipped_net
from game.ultimate.exam import HABITS, Exam, shipped_exam
from game.ultimate.net import UltimateNet
from game.ultimate.sparring import Ring, Sparrer

# Nets that beat each other can be alike to a person. Players who slip tell them apart better.
_PANEL = {"easy": 1, "careless": 0.6, "careful": 0.3, "medium": 0}  # The shipped net's slips.
_GAMES = 8  # For each child, against each of the panel.
_TRUST = 0.3  # So few games are mostly luck, and count for less than the exam.
# What is aimed at, and a fair miss.
_RATE_LEFT, _RATE_MISS, _OVERSHOOT_MISS = 0.51, 0.07, 0.15  # As shares of the last level's rate.
_STRENGTH_STEP, _STRENGTH_MISS = 0.04, 0.045
_LEAD, _LEAD_MISS = 0.63, 0.06
# A step starts from no lower than a rising floor, so that a family that stalls must catch up.
_FIRST_FLOOR, _LAST_FLOOR = 0.13, 0.5
_RELAPSE_MISS = 0.025  # In the rate of a habit that was taught.
_DRIFT_MISS = 0.12  # In any other rate, either way: those habits are for later lessons.
UNMENDED = 10  # The misfit of a net that repeats every mistake of the lost game.

Shares = Mapping[str, Fitness]  # By rival: each net's share of the points.


@dataclass(frozen=True, eq=False)
class NextLevelScorer(Scorer):
    last: Level
    habit: str
    taught: Mapping[str, float]  # The rates that earlier lessons reached.
    mistakes: Exam | None  # The positions in which the last level showed the habit.

    def score(self, population: UltimatePopulation, context: ScoringContext) -> Scores:
        def fitness(children: UltimatePopulation) -> Fitness:
            """All sit the exam. Games are slow, so only the better half play, and rank first."""
            nets = children.nets
            misfit = self.exam_misfit(nets)
            players, rest = np.array_split(misfit.argsort(kind="stable"), 2)
            sparrers = [Sparrer(nets[place], rough=True) for place in players]
            misfit[players] += _TRUST * self.step_misfit(sparrers, _GAMES, context.rng)
            misfit[rest] += misfit[players].max()
            return -misfit

        return Scores(fitness(population), fitness, lambda _: (), next_scorer=lambda _: self)

    def exam_misfit(self, nets: Sequence[UltimateNet]) -> Fitness:
        rates, row = shipped_exam().rates([self.last.net, *nets]), HABITS.index(self.habit)
        before, after = rates[0], rates[1:]
        relapses = (after - [self.taught.get(habit, 1) for habit in HABITS]).clip(0)
        misfits = np.square(relapses / _RELAPSE_MISS) + np.square((after - before) / _DRIFT_MISS)
        excess = after[:, row] / before[row] - _RATE_LEFT
        misfits[:, row] = np.square(excess / np.where(excess > 0, _RATE_MISS, _OVERSHOOT_MISS))
        unmended = self.mistakes.sit(nets).wrong.all(axis=1) if self.mistakes else False
        return np.asarray(misfits.sum(axis=1) + UNMENDED * unmended)

    def step_misfit(self, sparrers: Sequence[Sparrer], games: int, rng: Generator) -> Fitness:
        """Each plays so many games against each of the panel, and more against the last level."""
        floor = min(_FIRST_FLOOR + _STRENGTH_STEP * (self.last.number - 1), _LAST_FLOOR)
        step = strength(spar(sparrers, panel(), games, rng)) - max(self.last.strength, floor)
        lead = spar(sparrers, {"last": Sparrer(self.last.net)}, 3 * games, rng)["last"]
        misses = (step - _STRENGTH_STEP) / _STRENGTH_MISS, (lead - _LEAD) / _LEAD_MISS
        return np.asarray(np.square(misses).sum(axis=0))


def panel() -> dict[str, Sparrer]:
    return {name: Sparrer(shipped_net(), slips) for name, slips in _PANEL.items()}


def spar(
    sparrers: Sequence[Sparrer], rivals: Mapping[str, Sparrer], games: int, rng: Generator
) -> Shares:
    """Each sparrer plays so many games against each rival."""
    pairs = np.array(list(product(len(rivals) + np.arange(len(sparrers)), range(len(rivals)))))
    shares = Ring([*rivals.values(), *sparrers], rng).shares(pairs, games)
    return dict(zip(rivals, shares.reshape(len(sparrers), -1).T, strict=True))


def strength(shares: Shares) -> Fitness:
    return np.asarray(np.mean([shares[name] for name in _PANEL], axis=0))
