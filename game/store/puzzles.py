"""The format of the player's progress at puzzles."""

from datetime import datetime
from typing import Any

from game.core.errors import FormatError
from game.play.puzzle_progress import OUTCOMES, Day, Practice, PuzzleAttempt, PuzzleProgress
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
        return datetime.fromisoformat(day.get("opened", str))
    except ValueError:
        raise FormatError('"opened" is not a date and time') from None


def _decode_attempt(data: Fields) -> PuzzleAttempt:
    require(data.get("outcome", str) in OUTCOMES, '"outcome" is unknown')
    return PuzzleAttempt(data.get("misses", int), data.get("hints", int), data.get("outcome", str))


PUZZLES = enveloped("puzzle progress", "noughts-puzzles", 1, _encode, _decode)
