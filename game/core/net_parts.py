"""What both games' net files hold, checked as they are read."""

import json
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.errors import FormatError
from game.core.text import plural

_MAX_PROVENANCE_PARTS = 200


def read_numbers(
    value: object, count: int, place: str, noun: str, limit: float
) -> NDArray[np.float64]:
    numbers = read_list(value, place)
    if len(numbers) != count:
        raise FormatError(f"{place} has {plural(len(numbers), noun)}, expected {count}")
    for index, number in enumerate(numbers):
        if type(number) not in (int, float) or not abs(number) <= limit:
            what = _what(number, limit)
            raise FormatError(f"{place}, {noun} {index} is {what}, expected a number")
    return np.array(numbers, dtype=np.float64)


def read_list(value: object, place: str) -> list[Any]:
    if not isinstance(value, list):
        raise FormatError(f"{place} is {_what(value)}, expected a list")
    return value


def read_provenance(value: object) -> dict[str, Any] | None:
    """Any object that is sure to be written back as JSON: no NaN, and no deep nesting."""
    try:
        text = json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError):
        return None
    shallow = text.count("[") + text.count("{") <= _MAX_PROVENANCE_PARTS
    return value if isinstance(value, dict) and shallow else None


def _what(value: object, limit: float = math.inf) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, float) and math.isinf(value):
        return "infinity"
    if isinstance(value, int | float) and abs(value) > limit:
        return f"beyond {limit:g}"
    return json.dumps(value)[:30]
