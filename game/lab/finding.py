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
from statistics import median, median_high
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.phrases import listing
from game.core.text import plural
from game.lab.experiment import Experiment, Outcome
from game.lab.recipe import Scale

FALSE_ALARMS = 0.05
_EXACT_UP_TO = 120  # Runs in a pair of arms. The work of counting grows as their fourth power.
_SHUFFLES = 20_000  # Past that. The normal curve is no substitute: ties make it far too bold.

Merit = tuple[float, ...]  # Higher is better.
RankSums = tuple[NDArray[np.intp], NDArray[Any]]  # Sums of ranks, and how often each comes up.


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
            f"With only {plural(seeds, 'run')} of each to compare, a difference cannot be told "
            f"from luck. Each needs at least {needed} runs."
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
    leads, weights = (_count if total <= _EXACT_UP_TO else _sample)(pooled, len(first))
    as_wide = weights[abs(leads) >= abs(lead)].sum()
    if total > _EXACT_UP_TO:  # Three standard errors more, so that sampling errs towards doubt.
        as_wide += 1 + 3 * math.sqrt(as_wide)
    return lead, min(1, float(as_wide / weights.sum()))


@lru_cache(maxsize=64)
def _count(ranks: tuple[int, ...], picks: int) -> RankSums:
    """Each sum that `picks` of these sorted ranks can have, and how many choices give it."""
    steps = [rank - ranks[0] for rank in ranks]
    ways = np.zeros((picks + 1, sum(steps[-picks:]) + 1))  # By ranks picked, and sum of steps.
    ways[0, 0] = 1
    for seen, step in enumerate(steps):
        # Only the counts that can still reach `picks`, and the sums that can have come up.
        fewest, most = max(0, picks - len(steps) + seen), min(seen + 1, picks)
        width = sum(steps[seen + 1 - most : seen]) + 1
        ways[fewest + 1 : most + 1, step : step + width] += ways[fewest:most, :width].copy()
    return np.arange(ways.shape[1]) + picks * ranks[0], ways[picks].copy()


@lru_cache(maxsize=64)
def _sample(ranks: tuple[int, ...], picks: int) -> RankSums:
    """`_count`, estimated from seeded random choices, where there are too many to count."""
    rng, rows = np.random.default_rng(0), np.tile(ranks, (1000, 1))
    sums = [rng.permuted(rows, axis=1)[:, :picks].sum(axis=1) for _ in range(_SHUFFLES // 1000)]
    return np.unique(np.concatenate(sums), return_counts=True)


def _on_shared_seeds(groups: list[list[Outcome]]) -> list[list[Outcome]]:
    """Keep the seeds that every arm has completed, or a stop would favour the quick runs."""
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
