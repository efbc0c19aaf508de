"""An experiment: the same seeds run for each value of one setting, and what the runs came to.

An *arm* is one value, with all the settings that go with it. An *outcome* is one run of an arm.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import NoughtsError, check_range
from game.core.seeds import MAX_SEED
from game.lab.recipe import Scale
from game.lab.recipes import EXAM_SCALE, RECIPES
from game.lab.run import Run, evolve, start
from game.lab.settings import Settings, check_limits, recipe_called, shown, titled

MAX_RUNS = 1000
USUAL_SEEDS = 10
_CURVE_SPACING = 1.03  # Each point is 3% further on: about 400 for a million generations.

Curve = list[tuple[int, float]]  # Generations and levels.


class Arm(NamedTuple):
    value: str  # As it was typed.
    label: str  # As it reads in a sentence.
    settings: Settings
    generations: int
    seconds: float


class Outcome(NamedTuple):
    arm: int
    seed: int
    generation: int
    finished: bool
    score: float
    level: float  # On the experiment's scale.
    reached: int | None  # The generation in which it reached that scale's goal.
    neurons: int
    seconds: float
    curve: NDArray[np.float64]  # (points, 2)


@dataclass(frozen=True)
class Experiment:
    setting: str
    arms: tuple[Arm, ...]
    seeds: range

    @property
    def runs(self) -> list[tuple[int, int]]:
        """Each run's arm and seed. Going seed by seed keeps the arms level if it is stopped."""
        return [(arm, seed) for seed in self.seeds for arm in range(len(self.arms))]

    @property
    def by_exam(self) -> bool:
        """Whether arms are compared by exam score, as recipes are, since their scales differ."""
        return self.setting == "recipe"

    @property
    def scale(self) -> Scale:
        return EXAM_SCALE if self.by_exam else RECIPES[self.arms[0].settings.recipe].scale

    def by_arm(self, outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
        groups: list[list[Outcome]] = [[] for _ in self.arms]
        for outcome in sorted(outcomes, key=lambda outcome: outcome.seed):
            groups[outcome.arm].append(outcome)
        return groups


class Spread(NamedTuple):
    """The middle half of some figures lies from `lower` to `upper`."""

    lower: float
    median: float
    upper: float


def comparable() -> tuple[str, ...]:
    """The recipes that can be compared with each other, since one exam marks them all."""
    return tuple(key for key, recipe in RECIPES.items() if recipe.game == "noughts")


def plan(
    setting: str, values: Sequence[tuple[str, Any]], seeds: range, fixed: Mapping[str, Any]
) -> Experiment:
    """`values` are as typed and as meant. `fixed` has the recipe, and any other knob or limit."""
    if (count := len(values) * (seeds.stop - seeds.start)) > MAX_RUNS:
        raise NoughtsError(
            f"{count:,} runs are too many; the limit is {MAX_RUNS:,}. Use fewer seeds or values"
        )
    for seed in (seeds[0], seeds[-1]):
        check_range("seed", seed, 0, MAX_SEED)
    spellings: dict[Any, str] = {}
    for typed, value in values:
        if value in spellings:
            raise NoughtsError(
                f"{spellings[value]} and {typed} are the same value, and would give the same runs"
            )
        spellings[value] = typed
        if setting == "recipe" and recipe_called(value) and value not in comparable():
            raise NoughtsError(
                f"{value} plays another game, so it cannot be compared with other recipes; "
                f"choose from {', '.join(comparable())}"
            )
    arms = (_arm(typed, setting, {**fixed, setting: value}) for typed, value in values)
    return Experiment(setting, tuple(arms), seeds)


def perform(
    experiment: Experiment,
    arm: int,
    seed: int,
    watch: Callable[[Run, Curve], object] = lambda _run, _curve: None,
) -> Outcome:
    """The run that `train` makes. `watch` sees it after each step."""
    _, _, settings, generations, seconds = experiment.arms[arm]
    run, by_exam = start(replace(settings, seed=seed)), experiment.by_exam

    def level() -> float:
        return run.champion.standing.score if by_exam else run.champion.standing.level

    def is_at_goal() -> bool:
        return run.champion.standing.perfect or (run.finished and not by_exam)

    curve, reached = [(0, level())], 0 if is_at_goal() else None
    for _ in evolve(run, generations, seconds):
        if reached is None and is_at_goal():
            reached = run.generation
        if run.generation > curve[-1][0] * _CURVE_SPACING:
            curve.append((run.generation, level()))
        watch(run, curve)
    return Outcome(
        arm,
        seed,
        run.generation,
        run.finished,
        run.champion.standing.score,
        level(),
        reached,
        run.champion.genome.hidden,
        run.seconds,
        np.array([*curve, (run.generation, level())], dtype=np.float64),
    )


def spread(figures: Iterable[float]) -> Spread:
    """
    >>> spread([5, 1, 2, 3, 100])
    Spread(lower=2.0, median=3.0, upper=5.0)
    """
    return Spread(*np.percentile(list(figures), (25, 50, 75)).tolist())


def band(outcomes: Sequence[Outcome], points: int) -> NDArray[np.float64]:
    """(4, points): generations, then the lower quartile, median and upper quartile of the levels.

    A run that has ended stays at its last level, so that the best runs do not drop out.
    """
    # Closer together at first, where curves bend most.
    generations = np.linspace(0, 1, points) ** 2 * max(each.generation for each in outcomes)
    levels = [np.interp(generations, *each.curve.T) for each in outcomes]
    return np.vstack([generations, np.percentile(levels, (25, 50, 75), axis=0)])


def spelled(value: object) -> str:
    """A setting's value, as `compare` takes it.

    >>> [spelled(value) for value in (True, 0.5, 2.0, (27, 9))]
    ['on', '0.5', '2', '27x9']
    """
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return "x".join(map(str, value))
    return str(value).removesuffix(".0")


def _arm(typed: str, setting: str, knobs: dict[str, Any]) -> Arm:
    value, recipe = knobs[setting], knobs.pop("recipe")
    generations = knobs.pop("generations", recipe_called(recipe).trial_generations)
    seconds = knobs.pop("seconds", math.inf)
    check_limits(generations=generations, seconds=seconds)
    words = (titled(setting), shown(setting, value))
    label = " ".join(words[::-1] if setting == "hidden" else words)
    label = RECIPES[recipe].name if setting == "recipe" else label
    return Arm(typed, label, Settings.defaults(recipe, 0).changed(**knobs), generations, seconds)
