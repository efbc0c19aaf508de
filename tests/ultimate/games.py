"""Seeded games of Ultimate, and nets to play them."""

from functools import cache
from random import Random

import numpy as np

from game.ultimate.net import UltimateNet
from game.ultimate.rules import START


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
