import json
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from functools import partial

from hypothesis import given, strategies

from game.core.errors import FormatError
from game.play.puzzle_progress import (
    COUNTED,
    LOST,
    SHOWN,
    SOLVED,
    TO_DO,
    Practice,
    PuzzleAttempt,
    PuzzleProgress,
    runs_of_days,
    with_daily,
)
from game.play.puzzle_solving import Solving
from game.store.puzzles import PUZZLES
from game.store.saves import Saves
from game.ultimate.puzzles import daily_puzzle
from tests.support import SAMPLES, corrupt

SAMPLE = (SAMPLES / "v3" / "puzzles.json").read_bytes()
VERSION_2 = (SAMPLES / "v4" / "puzzles.json").read_bytes()
LATEST = (SAMPLES / "v5" / "puzzles.json").read_bytes()


def noon(day):
    return datetime(2027, 1, day, 12, tzinfo=UTC)


def solve(saves, day):
    saves.puzzles.update(partial(with_daily, opened=noon(day), step=PuzzleAttempt(outcome=SOLVED)))


def test_version_1_opens_whole():
    progress = PUZZLES.load(SAMPLE)
    assert {day: entry.attempt for day, entry in progress.days.items()} == {
        date(2027, 1, 4): PuzzleAttempt(0, 0, SHOWN),
        date(2027, 1, 5): PuzzleAttempt(2, 1, SOLVED),
    }
    assert progress.practice == Practice(3, (2, 1, 0, 0, 0, 0, 0), 2, PuzzleAttempt(1, 0))
    assert PUZZLES.load(PUZZLES.dump(progress)) == progress


def test_misses_under_version_1_cost_no_life_and_its_hints_are_showing():
    old = PUZZLES.load((SAMPLES / "v3" / "puzzles-many-misses.json").read_bytes())
    progress, today = PUZZLES.load(PUZZLES.dump(old)), noon(15)
    assert runs_of_days(progress, today) == (2, 2)
    assert progress.attempt_on(today.date()) == PuzzleAttempt(4, 1, hints_showing=1)
    assert progress.lives_on(today.date()) == 3
    for misses, run in ((2, 3), (3, 2)):
        solved = with_daily(progress, today, PuzzleAttempt(misses, 0, SOLVED))
        assert runs_of_days(solved, today) == (run, run)


def test_version_2_opens_whole():
    progress = PUZZLES.load(VERSION_2)
    assert {day.day: (progress.standing(day), progress.lives_on(day)) for day in progress.days} == {
        12: (LOST, 2),
        13: (COUNTED, 3),
        14: (COUNTED, 3),
        15: (TO_DO, 3),
        16: (TO_DO, 1),
    }
    assert PUZZLES.load(PUZZLES.dump(progress)) == progress


def test_version_3_opens_whole():
    progress = PUZZLES.load(LATEST)
    assert progress.attempt_on(date(2027, 1, 15)).tried == (18,)
    assert PUZZLES.dump(progress) == LATEST


@given(strategies.data())
def test_any_damage_loads_or_is_our_error(data):
    document = json.loads(data.draw(strategies.sampled_from([SAMPLE, VERSION_2, LATEST])))
    del document["checksum"]
    corrupt(document["data"], data)
    with suppress(FormatError):
        progress = PUZZLES.load(json.dumps(document).encode())
        assert runs_of_days(progress, noon(16)) <= (2, 2)
        assert progress.practice.place
        for day, entry in list(progress.days.items())[-1:]:
            Solving(daily_puzzle(day)).resume(entry.attempt)


def test_damage_loses_no_day(home):
    with closing(Saves(home)) as saves:
        for day in (1, 2, 3):
            solve(saves, day)
    (home / "puzzles.json").write_text("{", encoding="utf-8")
    with closing(Saves(home)) as saves:
        assert runs_of_days(saves.puzzles.value, noon(3)) == (3, 3)
        assert "puzzle progress" in saves.notices.messages[0]


def test_reset_clears_it_and_keeps_a_copy(home):
    with closing(Saves(home)) as saves:
        solve(saves, 1)
        copy = saves.reset_progress() / "puzzles.json"
        assert list(PUZZLES.load(copy.read_bytes()).days) == [date(2027, 1, 1)]
    with closing(Saves(home)) as saves:
        assert saves.puzzles.value == PuzzleProgress()
