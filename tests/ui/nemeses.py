"""Nemeses for the tests: a whole saved one, one with lessons, and one that has just hatched."""

from functools import cache

from game.lab.nemesis import evolve_level
from game.play.nemesis import Nemesis
from game.store.nemesis import NEMESIS
from tests.support import SAMPLES
from tools.tour.nemesis import SEED

WHOLE = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())
TAUGHT = NEMESIS.load((SAMPLES / "v5" / "nemesis.json").read_bytes())


@cache
def hatched():
    return Nemesis(SEED).with_level(SEED, evolve_level(SEED, []).level)


def at_level_1(game):
    game.app.prefer(game="ultimate", knows_ultimate=True, ai_speed="fast")
    game.app.saves.nemesis.change(**vars(hatched()))
    game.wait(0.1)
    return game


def record(game):
    return game.app.saves.nemesis.record
