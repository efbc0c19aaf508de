"""The format of the player's progress at puzzles."""

from datetime import datetime
from typing import Any

from game.core.errors import FormatError
from game.play.puzzle_progress import OPEN, OUTCOMES, Day, Practice, PuzzleAttempt, PuzzleProgress
from game.store.envelope import Fields, enveloped, require
from game.ultimate.puzzles import LEVELS


def _encode(progress: PuzzleProgress) -> dict[str, Any]:
    level, finished, solved, attempt = progress.practice
    return {
        "days": [
            {"opened": day.opened.isoformat(timespec="seconds"), **day.attempt._asdict()}
            for day in progress.days.values()
        ],
        "practice": {"level": level, "finished": finished, "solved": solved, **attempt._asdict()},
    }


def _decode(data: Fields) -> PuzzleProgress:
    days = [Day(_decode_time(day), _decode_attempt(day)) for day in data.children("days")]
    practice = data.child("practice")
    level, finished = practice.get("level", int), tuple(practice.each("finished", int))
    require(level in LEVELS, '"level" is out of range')
    require(len(finished) == len(LEVELS), '"finished" is not a count for each level')
    return PuzzleProgress(
        {day.opened.date(): day for day in days},
        Practice(level, finished, practice.get("solved", int), _decode_attempt(practice)),
    )


def _decode_time(day: Fields) -> datetime:
    try:
        opened = datetime.fromisoformat(day.get("opened", str))
    except ValueError:
        raise FormatError('"opened" is not a date and time') from None
    require(opened.tzinfo, '"opened" has no offset from UTC')
    return opened


def _decode_attempt(data: Fields) -> PuzzleAttempt:
    misses, hints = data.get("misses", int), data.get("hints", int)
    outcome = data.get("outcome", str)
    require(outcome in OUTCOMES, '"outcome" is unknown')
    if "moves" not in data:  # Version 1 always began again at the first move.
        return PuzzleAttempt(misses, hints, outcome, (), min(hints, 2) if outcome == OPEN else 0)
    showing = data.get("hints_showing", int)
    require(showing <= 2, '"hints_showing" is out of range')
    return PuzzleAttempt(misses, hints, outcome, tuple(data.each("moves", int)), showing)


PUZZLES = enveloped("puzzle progress", "noughts-puzzles", 2, _encode, _decode)
