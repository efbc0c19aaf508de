"""What an experiment shows, in a sentence that claims no more than its seeds do.

Runs are ranked: those that reached the goal by how soon, and then the rest by their last level.
Each pair of arms gets a two-sided rank-sum test, and the pairs share one allowance for false
alarms (Bonferroni's rule). So where no value matters, at most 1 experiment in 20 says that one did.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from statistics import NormalDist, median, median_high
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.phrases import listing
from game.core.text import plural
from game.lab.experiment import Experiment, Outcome
from game.lab.recipe import Scale

FALSE_ALARMS = 0.05
_EXACT_UP_TO = 60  # Runs in a pair of arms. Past this, the normal curve is close enough.

Merit = tuple[float, ...]  # Higher is better.


class Finding(NamedTuple):
    sentence: str
    wins: frozenset[tuple[int, int]] = frozenset()  # Pairs of arms, the clearly better one first.
    tested: bool = False  # Whether there were enough runs to show anything.


def find(experiment: Experiment, outcomes: Iterable[Outcome]) -> Finding:
    groups, scale = _on_shared_seeds(experiment.by_arm(outcomes)), experiment.scale
    if len(groups) == 1:
        return Finding("With one value, there is nothing to compare.")
    allowance = FALSE_ALARMS / math.comb(len(groups), 2)
    needed = next(n for n in range(1, 100) if 2 / math.comb(2 * n, n) <= allowance)
    if (seeds := len(groups[0])) < needed:
        return Finding(
            f"With {plural(seeds, 'seed')} for each value, a difference cannot be told from luck. "
            f"That takes at least {needed}."
        )
    merits = [[_merit(outcome, scale) for outcome in group] for group in groups]
    wins = set()
    for first, second in combinations(range(len(groups)), 2):
        lead, chance = rank_sum(merits[first], merits[second])
        if chance <= allowance:
            wins.add((first, second) if lead > 0 else (second, first))
    if wins:
        sentence = _difference(experiment, groups, merits, wins)
    else:
        sentence = (
            f"These {seeds:,} seeds do not show a difference. "
            "There may be none, or it may take more seeds to see it."
        )
    return Finding(
        " ".join([sentence, *_caveats(experiment, groups)]), frozenset(wins), tested=True
    )


def rank_sum(first: Sequence[Merit], second: Sequence[Merit]) -> tuple[int, float]:
    """Which leads (above 0, the first), and the chance of so wide a lead if labels meant nothing.

    >>> rank_sum([(4,), (5,), (6,)], [(1,), (2,), (3,)])
    (9, 0.1)
    """
    # Twice the rank less the middle one, so that ties, which share their ranks, stay whole.
    counts, total = Counter([*first, *second]), len(first) + len(second)
    ranks, below = {}, 0
    for merit in sorted(counts):
        ranks[merit] = 2 * below + counts[merit] - total
        below += counts[merit]
    lead = sum(ranks[merit] for merit in first)
    pooled = tuple(sorted(ranks[merit] for merit in counts.elements()))
    if not lead:
        return 0, 1
    if total <= _EXACT_UP_TO:
        ways = _ways(pooled, len(first))
        leads = np.arange(len(ways)) + len(first) * pooled[0]
        return lead, float(ways[abs(leads) >= abs(lead)].sum() / ways.sum())
    variance = len(first) * len(second) * sum(rank**2 for rank in pooled) / (total * (total - 1))
    return lead, 2 * NormalDist().cdf(-(abs(lead) - 1) / math.sqrt(variance))


@lru_cache(maxsize=64)
def _ways(ranks: tuple[int, ...], picks: int) -> NDArray[np.float64]:
    """How many ways of picking so many of these give each sum, counting each from the lowest."""
    width = picks * (ranks[-1] - ranks[0]) + 1
    ways = np.zeros((picks + 1, width))
    ways[0, 0] = 1
    for step in (rank - ranks[0] for rank in ranks):
        ways[1:, step:] += ways[:-1, : width - step].copy()
    return np.array(ways[picks])


def _on_shared_seeds(groups: list[list[Outcome]]) -> list[list[Outcome]]:
    """After a stop, the runs that were quick to end must not count for more."""
    shared = set.intersection(*({outcome.seed for outcome in group} for group in groups))
    return [[outcome for outcome in group if outcome.seed in shared] for group in groups]


def _merit(outcome: Outcome, scale: Scale) -> Merit:
    if outcome.reached is not None:
        return 1, -outcome.reached
    return 0, scale.direction * outcome.level


def _difference(
    experiment: Experiment,
    groups: list[list[Outcome]],
    merits: list[list[Merit]],
    wins: set[tuple[int, int]],
) -> str:
    labels, tally = [arm.label for arm in experiment.arms], Counter(arm for arm, _ in wins)
    order = sorted(range(len(groups)), key=lambda arm: median_high(merits[arm]), reverse=True)
    leader = max(order, key=lambda arm: tally[arm])
    beaten = [arm for arm in order if (leader, arm) in wins]
    sentence = f"{labels[leader]} did better than {listing(labels[arm] for arm in beaten)}"
    if evidence := _evidence(experiment.scale, groups[leader], [groups[arm] for arm in beaten]):
        sentence += f": {evidence}"
    sentence = f"{sentence[0].upper()}{sentence[1:]}."
    level = [arm for arm in order if arm not in (leader, *beaten) and (arm, leader) not in wins]
    if level:
        others = listing((labels[arm] for arm in level), "or")
        sentence += f" These seeds do not show a difference between it and {others}."
    return sentence


def _evidence(scale: Scale, leader: list[Outcome], beaten: list[list[Outcome]]) -> str:
    """The plainest figure on which the leader is ahead of them all, if there is one."""
    groups, goal = [leader, *beaten], scale.goal
    ours, *theirs = (median_time(group) for group in groups)
    if ours < min(theirs) and max(theirs) < math.inf:
        rest = listing(f"{time:,.0f}" for time in theirs)
        return f"a typical run was {goal} by generation {ours:,.0f}, against {rest}"
    most, *fewer = (sum(each.reached is not None for each in group) for group in groups)
    if most > max(fewer):
        rest = listing(f"{count:,}" for count in fewer) if any(fewer) else "none"
        return f"{most:,} of its {len(leader):,} runs became {goal}, against {rest}"
    ours, *theirs = (median(each.level for each in group) for group in groups)
    if all(scale.direction * (ours - level) > 0 for level in theirs):
        rest = listing(map(scale.figure.format, theirs))
        return f"a typical run ended at {scale.in_words(ours)}, against {rest}"
    return ""


def median_time(outcomes: Sequence[Outcome]) -> float:
    """The median generation of reaching the goal: infinite unless most runs did."""
    return median(math.inf if each.reached is None else each.reached for each in outcomes)


def _caveats(experiment: Experiment, groups: list[list[Outcome]]) -> list[str]:
    caveats = [
        f"{arm.label} stops at a goal of its own, short of {experiment.scale.goal}."
        for arm, group in zip(experiment.arms, groups, strict=True)
        if any(outcome.finished and outcome.reached is None for outcome in group)
    ]
    if experiment.by_exam and len({arm.generations for arm in experiment.arms}) > 1:
        caveats.append("The recipes were allowed different numbers of generations.")
    return caveats
