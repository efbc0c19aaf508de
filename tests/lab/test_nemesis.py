from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
import pytest

from game.lab.nemesis import Succession, all_levels, found
from game.play.nemesis import Nemesis, NoLesson, first_look
from game.store.nemesis import NEMESIS
from game.ui.scenes.nemesis.words import feat
from game.workers.nemesis import Evolver
from tests.support import SAMPLES, evolved
from tests.ultimate.games import THROWN_AWAY

WHOLE = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())
SEED = WHOLE.seed


def stored(levels):
    return NEMESIS.dump(Nemesis(SEED, levels=tuple(levels)))


@cache
def first_three():
    return list(islice(all_levels(SEED, {}), 3))


def test_a_seed_alone_gives_the_levels_that_the_last_release_saved():
    assert stored(first_three()) == stored(WHOLE.levels[:3])
    assert first_three()[0].look == first_look(SEED)


def test_a_level_is_compared_with_the_one_before():
    assert "of the points from level 2, in 120 games" in feat(WHOLE.levels[2])


def test_a_late_win_over_an_old_level_takes_no_progress_away():
    assert replace(WHOLE, beaten=3).with_win(SEED, 1).beaten == 3


def test_workers_change_no_level():
    assert stored(islice(all_levels(SEED, {}, workers=2), 2)) == stored(first_three()[:2])


@pytest.mark.long
@pytest.mark.parametrize("checkpoint", ["kept", "lost", "stale"])
def test_a_restart_changes_no_level(checkpoint):
    record, checkpoints = Nemesis(SEED), []
    for number in (1, 2, 3):
        if number == 3 and checkpoint != "kept":
            record = replace(record, checkpoint=checkpoints[0] if checkpoint == "stale" else "?")
        level, report, run = Evolver().work_out(NEMESIS.load(NEMESIS.dump(record)))
        record = record.with_level(SEED, level, run).with_win(SEED, number)
        checkpoints.append(run)
        assert report.creatures.looks[level.rank].tobytes() == level.look
    assert stored(record.levels) == stored(first_three())


def test_a_level_is_a_net_of_the_labs_own_run():
    level = first_three()[-1]
    population, _, ranking = evolved("ultimate", level.generation, SEED).cohort
    assert np.array_equal(population.nets[ranking[level.rank]].outputs, level.net.outputs)


def test_with_no_clear_step_left_later_champions_search_further(monkeypatch):
    monkeypatch.setattr("game.lab.nemesis._TRIES", (2,))
    run, first = found(SEED)
    levels = [replace(first, strength=1)]
    for nodes in (30, 100):
        run, level = Succession(run, levels).choose(THROWN_AWAY)
        assert (level.nodes, level.shares, level.lesson) == (nodes, {}, NoLesson.SEARCHES)
        assert level.generation == run.generation > levels[-1].generation
        assert np.array_equal(
            level.net.outputs, run.champion.genome.net(run.champion.genes).outputs
        )
        levels.append(level)
