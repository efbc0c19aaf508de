"""The format of the player's progress at puzzles."""

from datetime import date, datetime
from typing import Any

from game.core.errors import FormatError
from game.play.puzzle_progress import OPEN, OUTCOMES, Day, Practice, PuzzleAttempt, PuzzleProgress
from game.store.envelope import Fields, enveloped, require
from game.ultimate.puzzles import LEVELS


def _encode(progress: PuzzleProgress) -> dict[str, Any]:
    level, finished, solved, attempt = progress.practice
    return {
        "days": [
            {
                "date": day.isoformat(),
                "opened": opened.isoformat(timespec="seconds"),
                "free_misses": free_misses,
                **tried._asdict(),
            }
            for day, (opened, tried, free_misses) in progress.days.items()
        ],
        "practice": {"level": level, "finished": finished, "solved": solved, **attempt._asdict()},
    }


def _decode(data: Fields) -> PuzzleProgress:
    practice = data.child("practice")
    level, finished = practice.get("level", int), tuple(practice.each("finished", int))
    require(level in LEVELS, '"level" is out of range')
    require(len(finished) == len(LEVELS), '"finished" is not a count for each level')
    return PuzzleProgress(
        dict(map(_decode_day, data.children("days"))),
        Practice(level, finished, practice.get("solved", int), _decode_attempt(practice)),
    )


def _decode_day(data: Fields) -> tuple[date, Day]:
    try:
        opened = datetime.fromisoformat(data.get("opened", str))
        day = date.fromisoformat(data.get("date", str)) if data.version > 1 else opened.date()
    except ValueError:
        raise FormatError('"date" or "opened" is not a date') from None
    require(opened.tzinfo, '"opened" has no offset from UTC')
    attempt = _decode_attempt(data)
    # Version 1 had no lives, so its misses cost none.
    free_misses = data.get("free_misses", int) if data.version > 1 else attempt.misses
    require(free_misses <= attempt.misses, '"free_misses" is out of range')
    return day, Day(opened, attempt, free_misses)


def _decode_attempt(data: Fields) -> PuzzleAttempt:
    misses, hints = data.get("misses", int), data.get("hints", int)
    outcome = data.get("outcome", str)
    require(outcome in OUTCOMES, '"outcome" is unknown')
    if data.version == 1:  # It always began again at the first move.
        return PuzzleAttempt(misses, hints, outcome, (), min(hints, 2) if outcome == OPEN else 0)
    showing = data.get("hints_showing", int)
    require(showing <= 2, '"hints_showing" is out of range')
    moves, tried = data.each("moves", int), data.each("tried", int) if data.version > 2 else ()
    return PuzzleAttempt(misses, hints, outcome, tuple(moves), showing, tuple(tried))


PUZZLES = enveloped("puzzle progress", "noughts-puzzles", 3, _encode, _decode)
