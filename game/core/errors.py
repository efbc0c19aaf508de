"""The errors that bad input causes. Each message is written for the person who gave it."""

import reprlib
from numbers import Real
from typing import Any, cast


class NoughtsError(Exception):
    """Input that cannot be used. The message names the cause."""


class MalformedBoardError(NoughtsError):
    """Text that does not spell nine squares."""


class ImpossibleBoardError(NoughtsError):
    """Nine squares that no game can reach."""


class IllegalMoveError(NoughtsError):
    """A move on a taken square, off the board, or after the end."""


class FormatError(NoughtsError):
    """A net, run or other file whose content is not what it should be."""


class NewerVersionError(FormatError):
    """A file from a later release, which this one must leave alone."""


class RefusedError(NoughtsError):
    """The system would not start a process. That is no fault of what was to run in it."""

    def __init__(self, cause: object) -> None:
        words = describe(cause) if isinstance(cause, OSError) else cause
        super().__init__(f"a process could not be started: {words}")


def wrong_kind(name: str, expected: str, given: object) -> NoughtsError:
    """The error for an argument that means nothing where it was passed."""
    shown = " ".join(reprlib.repr(given).split())
    return NoughtsError(f"{name} must be {expected}, not {shown}")


def describe(error: OSError) -> str:
    """The system's own words for a failure, to end a sentence with: "no space left on device"."""
    if isinstance(error, FileNotFoundError):
        return "no such file or directory"  # Windows has several wordings.
    return (error.strerror or str(error)).lower().rstrip(".")


def check_range(name: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise NoughtsError(f"{name} must be from {lowest:,} to {highest:,}, not {value}")


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    """An argument as a whole number in this range. It may be written as 1e6."""
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1:
        raise wrong_kind(name, "a whole number", value)
    check_range(name, number := int(cast(float, value)), lowest, highest)
    return number
