"""An agent's reason as JSON, so that opening a saved game need not ask the agent again."""

import sys
from dataclasses import asdict
from typing import Any

from game.core.agent import Reason
from game.core.errors import FormatError
from game.core.lines import LINES, SQUARES, Line
from game.core.net_parts import read_numbers
from game.core.results import Result, Value
from game.store.envelope import Fields, require
from game.ultimate.agents import Outlook
from game.ultimate.rules import MOVES


def encode_reason(reason: Reason) -> dict[str, Any]:
    return {key: value for key, value in asdict(reason).items() if value not in (None, ())}


def decode_reason(data: Fields) -> Reason:
    squares = data.each("squares", int) if "squares" in data else []
    lines = data.each("lines", list) if "lines" in data else []
    pairs = data.each("scores", list) if "scores" in data else []
    scores = [_numbers(pair, 2, "scores") for pair in pairs]
    named = (*squares, *(square for square, _ in scores))
    require(all(square in SQUARES for square in named), "a reason names no square")
    common: dict[str, Any] = {
        "kind": data.get("kind", str),
        "squares": tuple(squares),
        "lines": tuple(map(_line, lines)),
        "rule": data.get("rule", int) if "rule" in data else None,
        "value": _value(data.raw("value")) if "value" in data else None,
        "scores": tuple((int(square), score) for square, score in scores),
        "slipped": data.get("slipped", bool) if "slipped" in data else None,
    }
    if "depth" not in data:
        return Reason(**common)
    reply = data.get("reply", int) if "reply" in data else None
    require(reply is None or reply in MOVES, '"reply" is not a move')
    return Outlook(
        **common,
        depth=data.get("depth", int),
        positions=data.get("positions", int),
        reply=reply,
        score=_numbers([data.raw("score")], 1, "score")[0],
        proven=data.get("proven", bool),
    )


def _numbers(value: object, count: int, key: str) -> list[float]:
    """A list of `count` numbers, which may be negative, unlike those that Fields reads."""
    return list(read_numbers(value, count, f'"{key}"', "number", sys.float_info.max).tolist())


def _line(squares: list[Any]) -> Line:
    for line in LINES:
        if list(line) == squares:
            return line
    raise FormatError("a reason names no line")


def _value(pair: object) -> Value:
    result, plies = _numbers(pair, 2, "value")
    require(result in list(Result) and 0 <= plies <= 9, '"value" is out of range')
    return Value(Result(int(result)), int(plies))
