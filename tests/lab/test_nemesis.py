"""Each level of a Nemesis descends from the one before."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from game.lab.lessons import rates_of
from game.lab.nemesis import all_levels, evolve_level, has_habit_to_lose
from game.play.nemesis import BUDGETS, Nemesis, NoLesson, first_look
from game.store.nemesis import NEMESIS
from game.ui.scenes.nemesis.words import feat
from game.ultimate.agents import shipped_net
from game.workers.nemesis import NextLevel
from tests.support import SAMPLES, wait_for
from tests.ui.nemeses import TAUGHT, WHOLE
from tests.ultimate.games import THROWN_AWAY

SEED, FIRST = TAUGHT.seed, TAUGHT.levels[0]


def stored(*levels):
    return NEMESIS.dump(Nemesis(SEED, levels=levels))


def weights(level):
    return np.concatenate([level.net.neurons, level.net.outputs, level.net.big_board], axis=None)


@pytest.mark.long
def test_the_seed_and_the_lost_games_give_the_levels_that_were_saved():
    assert stored(*islice(all_levels(SEED, TAUGHT.lost_games), 3)) == stored(*TAUGHT.levels[:3])
    assert FIRST.look == first_look(SEED)


def test_a_level_is_compared_with_the_one_before():
    assert feat(WHOLE.levels[2]).startswith(
        f"Against level 2: {WHOLE.levels[2].shares['last']:.0%}"
    )


def test_a_late_win_over_an_old_level_takes_no_progress_away():
    assert replace(WHOLE, beaten=3).with_win(WHOLE.seed, 1).beaten == 3


@pytest.mark.long
def test_a_level_takes_after_its_parent_and_not_after_its_seed():
    level = evolve_level(SEED + 1, [FIRST]).level
    stranger = evolve_level(SEED + 1, []).level
    likeness = np.corrcoef([weights(each) for each in (level, FIRST, stranger)])[0]
    assert likeness[1] > 0.5 > likeness[2]
    assert level.lesson is NoLesson.NO_GAME
    assert level.generation > FIRST.generation


@pytest.mark.long
@pytest.mark.parametrize("sample", ["v3", "v4"])
def test_a_nemesis_from_an_earlier_release_breeds_on_from_its_latest_level(sample):
    record = NEMESIS.load((SAMPLES / sample / "nemesis.json").read_bytes())
    levels = record.levels[:2]
    level = evolve_level(record.seed, levels, record.lost_games.get(2, ())).level
    before, after = rates_of(levels[-1]), rates_of(level)
    assert level.number == 3
    assert min(after[habit] / rate for habit, rate in before.items() if rate > 0.1) < 0.7
    assert np.corrcoef(weights(level), weights(levels[-1]))[0, 1] > 0.5


def test_with_no_habit_left_levels_evolve_by_games_and_search_further(monkeypatch):
    monkeypatch.setattr("game.lab.nemesis._GENERATIONS_A_BUDGET", 1)
    monkeypatch.setattr("game.lab.nemesis._HABIT_LEFT", 0.2)
    levels = [replace(FIRST, net=shipped_net())]
    assert (has_habit_to_lose(FIRST), has_habit_to_lose(levels[0])) == (True, False)
    for nodes in BUDGETS[:2]:
        level = evolve_level(SEED, levels, THROWN_AWAY).level
        assert (level.nodes, level.shares, level.lesson) == (nodes, {}, NoLesson.SEARCHES)
        assert 0 < abs(weights(level) - weights(levels[-1])).max() < 1
        levels.append(level)
    assert stored(evolve_level(SEED, levels[:2], workers=2).level) == stored(levels[2])


def test_lessons_end_with_a_game_that_shows_no_habit_only_if_its_habits_are_rare(monkeypatch):
    monkeypatch.setattr("game.lab.nemesis.mistakes_in", lambda *_: [])
    monkeypatch.setattr("game.lab.nemesis._MOST_GENERATIONS", 1)
    grown = replace(FIRST, net=shipped_net())
    assert evolve_level(SEED, [grown], THROWN_AWAY).level.nodes == BUDGETS[0]
    assert evolve_level(SEED, [grown]).level.nodes == 0
    assert evolve_level(SEED, [FIRST], THROWN_AWAY).level.nodes == 0


def test_a_habit_that_will_not_go_does_not_hold_it_back_for_ever():
    assert not has_habit_to_lose(replace(FIRST, number=20))


@pytest.mark.long
def test_the_worker_waits_for_the_win_and_gives_the_level_that_the_command_does():
    record = Nemesis(SEED).with_level(SEED, FIRST)
    coming = NextLevel(record)
    try:
        coming.learn(record)
        wait_for(lambda: coming.poll() or not coming.stream.running)
        assert (coming.result, coming.problem) == (None, "")
        coming.learn(record.with_win(SEED, 1, TAUGHT.lost_games[1]))
        wait_for(lambda: coming.poll() or coming.result)
    finally:
        coming.stop()
    assert stored(coming.result.level) == stored(TAUGHT.levels[1])
