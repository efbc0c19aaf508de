"""A run's settings, from the values that a program gives for them."""

from numbers import Real
from typing import Any

import numpy as np

from game.core.errors import whole_number, wrong_kind
from game.core.seeds import MAX_SEED
from game.lab.settings import MAX_GENES, MAX_POPULATION, SWITCHES, Settings

_RANGES = {"seed": (0, MAX_SEED), "population": (2, MAX_POPULATION), "clones": (0, MAX_POPULATION)}


def settings_from(recipe: object, **given: object) -> Settings:
    """A setting that is None keeps the recipe's default. Raises NoughtsError for a bad one."""
    if not isinstance(recipe, str):
        raise wrong_kind("recipe", 'a name, such as "swift"', recipe)
    knobs = {name: _read(name, value) for name, value in given.items() if value is not None}
    return Settings.defaults(recipe.strip().lower()).changed(**knobs)


def _read(name: str, value: Any) -> object:
    if name in SWITCHES:
        if not isinstance(value, bool | np.bool_):
            raise wrong_kind(name, "True or False", value)
        return bool(value)
    if name == "hidden":
        layers = value if isinstance(value, list | tuple) else [value]
        return tuple(whole_number(name, size, 1, MAX_GENES) for size in layers)
    if name == "mutation":
        if isinstance(value, bool) or not isinstance(value, Real):
            raise wrong_kind(name, "a number", value)
        return float(value)
    return whole_number(name, value, *_RANGES[name])
