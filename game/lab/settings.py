"""The knobs and switches that a person can turn."""

import math
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from game.core.errors import NoughtsError, check_range
from game.core.seeds import MAX_SEED, fresh_seed
from game.lab.recipe import Recipe
from game.lab.recipes import RECIPES

MAX_POPULATION = 5000
MAX_MUTATION = 100
MAX_WORKERS = 64
MAX_GENES = 5_000_000  # In a whole population.

# The values that the lab offers.
STOPS: dict[str, tuple[float, ...]] = {
    "population": (4, 8, 16, 32, 48, 64, 100, 200, 500, 1000),
    "clones": (0, 1, 2, 3, 5, 10, 20, 50),
    "mutation": (0, 0.1, 0.25, 0.5, 1, 2, 4, 10),
}
# What turning each one off does.
SWITCHES = {
    "selection": "parents are picked by luck, however well they did",
    "crossover": "each child has one parent",
    "partial_credit": "a nearly right answer counts as wrong",
    "reweighting": "hard questions do not count extra",
    "rematches": "lost games are never played again",
}


@dataclass(frozen=True)
class Settings:
    """All that decides how a run turns out. The number of workers is not part of it."""

    recipe: str
    seed: int
    population: int
    clones: int
    mutation: float
    hidden: tuple[int, ...]
    selection: bool = True
    crossover: bool = True
    partial_credit: bool = True
    reweighting: bool = True
    rematches: bool = True

    FIXED: ClassVar = ("recipe", "seed", "hidden")  # These cannot change in the middle of a run.

    @classmethod
    def defaults(cls, recipe: str, seed: int | None = None) -> "Settings":
        usual = recipe_called(recipe)
        seed = fresh_seed() if seed is None else seed
        return cls(recipe, seed, usual.population, usual.clones, 1.0, usual.hidden)

    def __post_init__(self) -> None:
        recipe = recipe_called(self.recipe)
        check_range("seed", self.seed, 0, MAX_SEED)
        check_range("population", self.population, 2, MAX_POPULATION)
        check_range("clones", self.clones, 0, self.population - 1)
        check_range("mutation", self.mutation, 0, MAX_MUTATION)
        for switch in self.off - set(self.switches):
            owners = " and ".join(key for key, each in RECIPES.items() if switch in each.switches)
            raise NoughtsError(
                f"{self.recipe} has no {switch.replace('_', '-')} to turn off; that is for {owners}"
            )
        if (genes := math.prod(recipe.genome(self.hidden).shape) * self.population) > MAX_GENES:
            raise NoughtsError(
                f"a population of {self.population:,} nets of this size has "
                f"{genes:,} genes; the limit is {MAX_GENES:,}"
            )

    @property
    def switches(self) -> tuple[str, ...]:
        """Those that this recipe has."""
        return ("selection", "crossover", *RECIPES[self.recipe].switches)

    @property
    def off(self) -> frozenset[str]:
        return frozenset(switch for switch in SWITCHES if not getattr(self, switch))

    @cached_property
    def unusual(self) -> str:
        """How these differ from the recipe's defaults, in words, or "" if they do not."""
        return self.changes_from(Settings.defaults(self.recipe, self.seed))

    def as_json(self) -> dict[str, Any]:
        """A switch is listed only where it is off."""
        return {knob: value for knob, value in asdict(self).items() if value is not True}

    def changed(self, **knobs: Any) -> "Settings":
        """A copy with other knobs. Clones that were not named give way to a small population."""
        if "population" in knobs and "clones" not in knobs:
            knobs["clones"] = min(self.clones, knobs["population"] - 1)
        return replace(self, **knobs)

    def changes_from(self, old: "Settings") -> str:
        """
        >>> usual = Settings.defaults("swift", 1)
        >>> usual.changed(mutation=2, partial_credit=False).changes_from(usual)
        'mutation ×2, partial credit off'
        """
        return ", ".join(
            f"{titled(knob)} {shown(knob, value)}"
            for knob, value in asdict(self).items()
            if value != getattr(old, knob)
        )


def titled(knob: str) -> str:
    """A setting's name, as a person reads it."""
    return "neurons" if knob == "hidden" else knob.replace("_", " ")


def shown(knob: str, value: Any) -> str:
    """A setting's value, as a person reads it."""
    if knob in SWITCHES:
        return "on" if value else "off"
    if knob == "hidden":
        return "+".join(map(str, value))
    return f"×{value:g}" if knob == "mutation" else str(value).removesuffix(".0")


def check_limits(**limits: float | None) -> None:
    """Refuse a negative or NaN number of generations or seconds. None is no limit."""
    for name, limit in limits.items():
        if limit is not None and not limit >= 0:
            raise NoughtsError(f"{name} must be 0 or more, not {limit}")


def recipe_called(name: str) -> Recipe:
    if name not in RECIPES:
        raise NoughtsError(f"there is no recipe {name!r:.40}; choose {', '.join(RECIPES)}")
    return RECIPES[name]
