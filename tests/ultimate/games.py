"""Seeded games of Ultimate, and nets to play them."""

from functools import cache
from random import Random

import numpy as np

from game.ultimate.net import UltimateNet
from game.ultimate.rules import START, UltimatePosition


@cache
def random_game(seed):
    """Every position of it, from the start to the end."""
    rng, positions = Random(seed), [START]
    while not positions[-1].finished:
        positions.append(positions[-1].play(rng.choice(positions[-1].moves)))
    return tuple(positions)


def random_net(seed, hidden=3):
    weights = np.random.default_rng(seed).normal(0, 0.7, UltimateNet.size(hidden))
    return UltimateNet.of(hidden, np.rint(weights * 64) / 64)


# X's 37th move misses a forced win and allows a forced loss, both of them 7 turns long.
THROWN_AWAY = UltimatePosition.parse(
    "20 18 7 66 30 35 80 77 50 46 10 16 64 15 60 58 40 36 8 75 32 47 23 45 6 55 11 26 76 37 12 28 "
    "17 73 14 22 39 31 41 78 57 33 61 69 59 72"
).history
