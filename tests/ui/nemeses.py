"""Nemeses for the window's tests: a whole saved one, and one that is evolved on the spot."""

from dataclasses import replace
from functools import cache

from game.play.nemesis import Nemesis
from game.store.nemesis import NEMESIS
from game.workers.nemesis import Evolver
from tests.support import SAMPLES
from tools.tour.nemesis import SEED

WHOLE = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())


@cache
def with_levels(count):
    if not count:
        return Nemesis(SEED)
    record = replace(with_levels(count - 1), beaten=count - 1)
    level, _, checkpoint = Evolver().work_out(record)
    return record.with_level(SEED, level, checkpoint)


def at_level_1(game):
    game.app.prefer(game="ultimate", knows_ultimate=True, ai_speed="fast")
    game.app.saves.nemesis.change(**vars(with_levels(1)))
    game.wait(0.1)
    return game


def record(game):
    return game.app.saves.nemesis.record
