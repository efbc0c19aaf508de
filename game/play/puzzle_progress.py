"""How the player has done at puzzles: each day's, the run of days, and More puzzles' level."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from game.core.text import plural
from game.ultimate.puzzles import LEVELS, daily_puzzle

OPEN, SOLVED, SHOWN = OUTCOMES = ("open", "solved", "shown")
TO_DO, COUNTED, LOST = "to do", "counted", "lost"  # How a day stands for the streak.
LIVES = 3
_MOST_SQUARES = 12  # Of one colour, so that a row stays a row.
_DAY = timedelta(days=1)
_ACROSS_THE_DATE_LINE = timedelta(hours=12)


class PuzzleAttempt(NamedTuple):
    """How one puzzle has gone. Once it is solved, or its answer is shown, nothing changes it."""

    misses: int = 0
    hints: int = 0
    outcome: str = OPEN
    moves: tuple[int, ...] = ()  # The solver's right moves so far, while it is open.
    hints_showing: int = 0  # For the move after those: 0, 1 or 2.
    tried: tuple[int, ...] = ()  # The wrong moves there, each of which has been one miss.

    def then(self, step: "PuzzleAttempt") -> "PuzzleAttempt":
        """This attempt, after a further miss, hint, right move or outcome.

        A step that gets no further than the attempt is already, as a hint that is showing, is free.
        """
        if self.outcome != OPEN:
            return self
        misses = self.misses + step.misses
        if step.outcome != OPEN:
            return PuzzleAttempt(misses, self.hints + step.hints, step.outcome)
        tried = step.tried if len(step.moves) > len(self.moves) else self.tried + step.tried
        if (len(step.moves), step.hints_showing) > (len(self.moves), self.hints_showing):
            return step._replace(misses=misses, hints=self.hints + step.hints, tried=tried)
        return self._replace(misses=misses, tried=tried)

    @property
    def summary(self) -> str:
        """
        >>> PuzzleAttempt(2, 1, SOLVED).summary, PuzzleAttempt(outcome=SOLVED).summary
        ('Solved in 3 tries, with 1 hint', 'Solved at the first try')
        """
        if self.outcome != SOLVED:
            return "Not solved"
        tries = f"in {self.misses + 1:,} tries" if self.misses else "at the first try"
        return f"Solved {tries}" + (f", with {plural(self.hints, 'hint')}" if self.hints else "")

    @property
    def squares(self) -> str:
        """Red for each miss and yellow for each hint, then green for a solve, or else black."""
        misses, hints = min(self.misses, _MOST_SQUARES), min(self.hints, _MOST_SQUARES)
        return "🟥" * misses + "🟨" * hints + ("🟩" if self.outcome == SOLVED else "⬛")


class Day(NamedTuple):
    opened: datetime  # For its last step: in local time, with its offset from UTC.
    attempt: PuzzleAttempt = PuzzleAttempt()
    free_misses: int = 0  # Made before puzzles had lives.


class Practice(NamedTuple):
    """Where the player is in More puzzles."""

    level: int = LEVELS[0]
    finished: tuple[int, ...] = (0,) * len(LEVELS)  # By level, whether solved or not.
    solved: int = 0
    attempt: PuzzleAttempt = PuzzleAttempt()  # At the puzzle that is up now.

    @property
    def place(self) -> tuple[int, int]:
        """The level and the number of the puzzle that is up now."""
        return self.level, self.finished[self.level - 1]


@dataclass(frozen=True)
class PuzzleProgress:
    days: Mapping[date, Day] = field(default_factory=dict)
    practice: Practice = field(default_factory=Practice)

    def attempt_on(self, day: date) -> PuzzleAttempt:
        return self.days[day].attempt if day in self.days else PuzzleAttempt()

    def lives_on(self, day: date) -> int:
        free = self.days[day].free_misses if day in self.days else 0
        return max(0, LIVES - (self.attempt_on(day).misses - free))

    def standing(self, day: date) -> str:
        """A day counts if it is solved with a life left, having been opened on its own date."""
        outcome = self.attempt_on(day).outcome
        if outcome == SHOWN or not self.lives_on(day):
            return LOST
        if outcome == OPEN:
            return TO_DO
        return COUNTED if self.days[day].opened.date() == day else LOST

    def needs_warm_up(self, day: date) -> bool:
        """Whether that day's puzzle would be someone's first, and takes more than one move."""
        return not self.days and not any(self.practice.finished) and daily_puzzle(day).turns > 1


def local_time() -> datetime:
    return datetime.now().astimezone()


def with_daily(
    progress: PuzzleProgress, opened: datetime, step: PuzzleAttempt, day: date | None = None
) -> PuzzleProgress:
    """The progress after a step in a day's puzzle: by default, the day on which it was opened."""
    day = day or opened.date()
    old = progress.days.get(day, Day(opened))
    if old.attempt.outcome != OPEN:
        return progress
    new = old._replace(opened=opened, attempt=old.attempt.then(step))
    return replace(progress, days={**progress.days, day: new})


def with_practice(
    progress: PuzzleProgress, place: tuple[int, int], step: PuzzleAttempt
) -> PuzzleProgress:
    """The progress after a step in one of More puzzles. One that is over counts no further."""
    old = progress.practice
    if place != old.place:
        return progress
    attempt = old.attempt.then(step)
    if attempt.outcome == OPEN:
        return replace(progress, practice=old._replace(attempt=attempt))
    finished = tuple(
        n + (level == old.level) for level, n in zip(LEVELS, old.finished, strict=True)
    )
    solved = old.solved + (attempt.outcome == SOLVED)
    return replace(progress, practice=Practice(level_after(old.level, attempt), finished, solved))


def level_after(level: int, attempt: PuzzleAttempt) -> int:
    """One down after a miss or the answer, the same after a hint, and otherwise one up."""
    if attempt.misses or attempt.outcome == SHOWN:
        return max(level - 1, LEVELS[0])
    return level if attempt.hints else min(level + 1, LEVELS[-1])


def runs_of_days(progress: PuzzleProgress, now: datetime) -> tuple[int, int]:
    """How many days in a row have counted: in the run that is still alive, and in the longest.

    Both are worked out from the dates, so a clock that is wrong for a while costs nothing, and
    days that are still to come are left out. A run is alive unless a whole day has passed since
    its end.
    """
    solved = sorted(
        day
        for day, entry in progress.days.items()
        if progress.standing(day) == COUNTED and (day <= now.date() or entry.opened <= now)
    )
    runs: list[list[datetime]] = []
    for opened in (progress.days[day].opened for day in solved):
        if not runs or _day_missed(runs[-1][-1], opened):
            runs.append([])
        runs[-1].append(opened)
    alive = runs[-1] if runs and not _day_missed(runs[-1][-1], now) else []
    return len(alive), max(map(len, runs), default=0)


def _day_missed(before: datetime, after: datetime) -> bool:
    """Whether a date lies between them. One that a flight over the date line skips is forgiven."""
    gained = (after.utcoffset() or timedelta()) - (before.utcoffset() or timedelta())
    return after.date() - before.date() > (2 if gained >= _ACROSS_THE_DATE_LINE else 1) * _DAY
