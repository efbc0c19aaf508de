"""The three recipes, and the knobs that a person can turn."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from game.core.errors import NoughtsError
from game.lab.layered import Layered
from game.lab.symmetric import GROUP_GENES

MAX_SEED = 2**64 - 1
MAX_POPULATION = 5000
MAX_MUTATION = 100
MAX_WORKERS = 64
MAX_CLASSIC_LAYERS = 4
MAX_CLASSIC_NEURONS = 256
MAX_SYMMETRIC_NEURONS = 1024
MAX_GENES = 5_000_000  # In a whole population.


@dataclass(frozen=True)
class Recipe:
    name: str
    lesson: str
    population: int
    clones: int
    hidden: tuple[int, ...]
    pool: float  # The share of the population, from the top, that can be a parent.
    reweighting: float = 0  # Added each generation to the importance of what the leader misses.
    near_miss: float = 0  # A margin up to this counts as a miss there.
    levelling: float = 0  # Added to every importance, so that no question is forgotten.


RECIPES = {
    "classic": Recipe(
        "Classic",
        "Classic is the textbook genetic algorithm: mix two parents, mutate, count right "
        "answers. Watch it climb a little and then get stuck.",
        population=100,
        clones=3,
        hidden=(27, 9),
        pool=1,
    ),
    "swift": Recipe(
        "Swift",
        "Swift breeds random nets into a perfect one. It knows that a turned board is the same "
        "board, and it gives credit for nearly right answers.",
        population=100,
        clones=3,
        hidden=(128,),
        pool=0.08,
        reweighting=0.09,
        near_miss=0.2,
    ),
    "tiny": Recipe(
        "Tiny",
        "Tiny asks how small a perfect net can be. Each time it evolves one, it starts again "
        "with fewer neurons.",
        population=32,
        clones=1,
        hidden=(128,),
        pool=0.2,
        reweighting=0.1,
        levelling=0.001,
    ),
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

    FIXED: ClassVar = ("recipe", "seed", "hidden")  # These cannot change in the middle of a run.

    @classmethod
    def defaults(cls, recipe: str, seed: int | None = None) -> "Settings":
        usual = _recipe(recipe)
        seed = fresh_seed() if seed is None else seed
        return cls(recipe, seed, usual.population, usual.clones, 1.0, usual.hidden)

    def __post_init__(self) -> None:
        _recipe(self.recipe)
        check_range("seed", self.seed, 0, MAX_SEED)
        check_range("population", self.population, 2, MAX_POPULATION)
        check_range("clones", self.clones, 0, self.population - 1)
        check_range("mutation", self.mutation, 0, MAX_MUTATION)
        if self.recipe == "classic":
            self._check_layers()
        elif len(self.hidden) != 1 or self.hidden[0] % 8:
            sizes = ",".join(map(str, self.hidden))
            below = max(8, min(sum(self.hidden), MAX_SYMMETRIC_NEURONS - 8) // 8 * 8)
            raise NoughtsError(
                f"hidden must be one multiple of 8 for {self.recipe}, not {sizes}; "
                f"try {below} or {below + 8}"
            )
        else:
            check_range("hidden", self.hidden[0], 8, MAX_SYMMETRIC_NEURONS)
        if (genes := self._genes_each() * self.population) > MAX_GENES:
            raise NoughtsError(
                f"a population of {self.population:,} nets of this size has "
                f"{genes:,} genes; the limit is {MAX_GENES:,}"
            )

    def changed(self, **knobs: Any) -> "Settings":
        """A copy with other knobs. Clones that were not named give way to a small population."""
        if "population" in knobs and "clones" not in knobs:
            knobs["clones"] = min(self.clones, knobs["population"] - 1)
        return replace(self, **knobs)

    def needs_fresh_run(self, other: "Settings") -> bool:
        return any(getattr(self, knob) != getattr(other, knob) for knob in self.FIXED)

    def _check_layers(self) -> None:
        check_range("the number of hidden layers", len(self.hidden), 1, MAX_CLASSIC_LAYERS)
        for size in self.hidden:
            check_range("each hidden layer", size, 1, MAX_CLASSIC_NEURONS)

    def _genes_each(self) -> int:
        if self.recipe == "classic":
            return Layered(self.hidden).genome_shape[0]
        return self.hidden[0] // 8 * GROUP_GENES


def fresh_seed() -> int:
    """Six digits at most: short enough to read off a projector."""
    return secrets.randbelow(1_000_000)


def check_range(knob: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise NoughtsError(f"{knob} must be from {lowest:,} to {highest:,}, not {value}")


def _recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise NoughtsError(f"there is no recipe {name!r:.40}; choose {', '.join(RECIPES)}")
    return RECIPES[name]
