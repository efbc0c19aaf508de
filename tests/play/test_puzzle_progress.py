from datetime import UTC, datetime, timedelta, timezone

import pytest

from game.play.puzzle_progress import (
    SHOWN,
    SOLVED,
    PuzzleAttempt,
    PuzzleProgress,
    runs_of_days,
    with_daily,
    with_practice,
)

MISS, HINT = PuzzleAttempt(misses=1), PuzzleAttempt(hints=1, hints_showing=1)
SOLVE, SHOW = PuzzleAttempt(outcome=SOLVED), PuzzleAttempt(outcome=SHOWN)


def noon(day, zone=0):
    return datetime(2027, 1, 1, 12, tzinfo=timezone(timedelta(hours=zone))) + timedelta(day)


def solved_on(*times):
    progress = PuzzleProgress()
    for time in times:
        progress = with_daily(progress, time, SOLVE)
    return progress


@pytest.mark.parametrize(("today", "run"), [(6, 2), (7, 2), (8, 0)])
def test_a_run_lasts_until_a_whole_day_is_missed(today, run):
    assert runs_of_days(solved_on(*map(noon, [1, 2, 3, 5, 6])), noon(today)) == (run, 3)


def test_a_day_counts_once_and_not_after_its_answer_was_shown():
    progress = with_daily(solved_on(noon(1), noon(1)), noon(2), SHOW)
    progress = with_daily(with_daily(progress, noon(2), SOLVE), noon(1), MISS)
    assert runs_of_days(progress, noon(2)) == (1, 1)
    assert [day.attempt for day in progress.days.values()] == [SOLVE, SHOW]


@pytest.mark.parametrize("error", [-4000, -30, 30, 4000])
def test_a_wrong_clock_loses_nothing(error):
    progress = solved_on(noon(1), noon(2), noon(2 + error), noon(3))
    assert runs_of_days(progress, noon(3)) == (3, 3)


@pytest.mark.parametrize("error", [1, 365])
def test_a_solve_under_a_clock_that_was_ahead_is_no_streak_once_it_is_right(error):
    assert runs_of_days(solved_on(noon(5 + error)), noon(5)) == (0, 0)
    assert runs_of_days(solved_on(noon(1), noon(2), noon(5 + error)), noon(5)) == (0, 2)


def test_a_hint_that_is_taken_again_counts_once():
    later = HINT._replace(moves=(40,))
    assert PuzzleAttempt().then(HINT).then(HINT) == HINT
    assert PuzzleAttempt().then(later).then(HINT).then(MISS) == later._replace(misses=1)


@pytest.mark.parametrize(("misses", "run"), [(0, 2), (2, 2), (3, 1), (4, 1)])
def test_a_day_counts_until_the_third_miss(misses, run):
    progress = solved_on(noon(1))
    for step in [*[MISS] * misses, HINT, SOLVE]:
        progress = with_daily(progress, noon(2), step)
    assert progress.attempt_on(noon(2).date()).squares == "🟥" * misses + "🟨🟩"
    assert runs_of_days(progress, noon(2)) == (run, run)


def test_a_day_finished_late_joins_no_runs_even_if_it_was_begun_on_time():
    progress = with_daily(solved_on(noon(1), noon(3)), noon(2), MISS)
    for day in (0, 1, 2):
        progress = with_daily(progress, noon(3), SOLVE, noon(day).date())
    assert runs_of_days(progress, noon(3)) == (1, 1)
    assert progress.days[noon(1).date()].opened == noon(1)


def test_only_a_first_puzzle_of_more_than_one_move_has_a_warm_up():
    monday, tuesday = noon(3).date(), noon(4).date()
    assert [PuzzleProgress().needs_warm_up(day) for day in (monday, tuesday)] == [False, True]
    assert not solved_on(noon(3)).needs_warm_up(tuesday)
    assert not after(PuzzleProgress(), SHOW).needs_warm_up(tuesday)


def test_flying_either_way_keeps_the_run():
    progress = solved_on(noon(1, -8), noon(2, -8))
    assert runs_of_days(solved_on(noon(1, 13), noon(2, 13)), noon(1, -11)) == (2, 2)
    assert runs_of_days(progress, noon(4, 11)) == (2, 2)  # Day 3 passed over the Pacific.
    assert runs_of_days(with_daily(progress, noon(4, 11), SOLVE), noon(5, 11)) == (3, 3)
    assert runs_of_days(progress, noon(4).astimezone(UTC)) == (0, 2)


def after(progress, *steps):
    place = progress.practice.place
    for step in steps:
        progress = with_practice(progress, place, step)
    return progress


def test_more_puzzles_get_harder_with_a_solve_and_easier_with_a_miss():
    progress, levels, places = PuzzleProgress(), [], set()
    for steps in [[SHOW], *[[SOLVE]] * 7, [HINT, SOLVE], [MISS, MISS, SOLVE], [SHOW]]:
        places.add(progress.practice.place)
        progress = after(progress, *steps)
        levels.append(progress.practice.level)
    assert levels == [1, 2, 3, 4, 5, 6, 7, 7, 7, 6, 5]
    assert (len(places), progress.practice.solved) == (11, 9)


def test_a_puzzle_that_is_over_counts_no_further():
    assert after(PuzzleProgress(), SOLVE, MISS, SOLVE) == after(PuzzleProgress(), SOLVE)
