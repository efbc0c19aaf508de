"""Looks: a colour for each patch of each individual, inherited just as its genes are.

A look has shape (patches, 2): a hue that wraps round at 256, and a shade. Looks decide nothing,
and use none of the run's random numbers.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.lab.genomes.genome import Floats, Heredity, Indices, Parents

Looks = NDArray[np.uint8]

_GOLDEN = 0.6180339887  # Its multiples spread evenly round a circle.
_MIDDLE_SHADE = 128
_HUE_SPREAD = 100


def founders(ranking: Indices, patches: int) -> Looks:
    """Looks for a fresh population: one hue each, far apart among the best, who will breed."""
    looks = np.full((len(ranking), patches, 2), _MIDDLE_SHADE, dtype=np.uint8)
    looks[ranking, :, 0] = ((0.53 + np.arange(len(ranking)) * _GOLDEN) % 1 * 256)[:, None]
    return looks


def crossed(looks: Looks, parents: Parents, heredity: Heredity) -> Looks:
    """The children's looks after crossover, before they mutate."""
    return _blend(looks[parents.mothers], looks[parents.fathers], heredity.from_father)


def mutated(looks: Looks, heredity: Heredity, generation: int) -> Looks:
    """A mutation gives its patch a new look.

    Those of one period share a range of hues, which turns slowly. So a creature is not confetti,
    and a lucky mutation is seen as a new colour that spreads.
    """
    serial = np.arange(len(looks)) + 61 * generation
    period = 100 * math.log1p(generation / 12)
    hues = period + (serial * _GOLDEN % 1 - 0.5) * _HUE_SPREAD
    fresh = np.stack([hues % 256, serial * 89 % 256], axis=1).astype(np.uint8)
    return _blend(looks, fresh[:, None], heredity.mutated)


def average(looks: Looks) -> Looks:
    mean: Looks = looks[0].copy()
    for count, look in enumerate(looks[1:], 2):
        mean = _blend(mean, look, np.full(len(look), 1 / count, dtype=np.float32))
    return mean


def _blend(first: Looks, second: Looks, shares: NDArray[np.bool_] | Floats) -> Looks:
    if shares.dtype == np.bool_:
        return np.where(shares[..., None], second, first)
    gaps = second.astype(np.int16) - first
    gaps[..., 0] = (gaps[..., 0] + 128) % 256 - 128  # The short way round.
    blended: Looks = (first + np.rint(gaps * shares[..., None]).astype(np.int16)).astype(np.uint8)
    return blended
