"""Symmetric nets: one pattern of weights, used in each distinct orientation of the board."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.noughts.net.network import INPUT_SYMMETRIES, INPUT_THRESHOLD, INPUTS, Net

N = TypeVar("N", bound=np.generic)


class Pattern(NamedTuple):
    weights: NDArray[np.float64]  # (18,)
    threshold: float
    vote: float  # The output weight of each copy.
    copies: range  # Its neurons' places in the hidden layer.


def distinct_rows(rows: NDArray[N]) -> NDArray[N]:
    """(rows, columns) to (distinct rows, columns), in the order of first appearance."""
    return np.array(list(dict.fromkeys(map(tuple, rows.tolist()))))


def symmetric_net(neurons: Iterable[tuple[NDArray[np.float64], float, float]]) -> Net:
    """A net with one hidden layer, from a (weights, threshold, vote) triple for each pattern.

    weights: (copies, 18), a row for each neuron of the pattern. They share the other two.
    """
    columns, thresholds, votes = [], [], []
    for copies, threshold, vote in neurons:
        columns.append(copies)
        thresholds += [threshold] * len(copies)
        votes += [[vote]] * len(copies)
    return Net(
        (np.full(INPUTS, INPUT_THRESHOLD), np.array(thresholds)),
        (np.concatenate(columns).T.copy(), np.array(votes)),
    )


@lru_cache(maxsize=16)
def is_exactly_symmetric(net: Net) -> bool:
    """Whether all orientations of a board are sure to get the same score, to the last bit.

    Each orientation adds the same numbers in another order, so the sums must not round.
    """
    units = np.concatenate([layer.ravel() for layer in net.weights]) * 1024
    exact = (units == np.rint(units)).all() and np.abs(units).max() < 2**32
    return bool(exact and find_patterns(net))


@lru_cache(maxsize=16)
def find_patterns(net: Net) -> list[Pattern] | None:
    """The patterns that `symmetric_net` built this net from, or None for any other net."""
    if len(net.weights) != 2 or (net.thresholds[0] != INPUT_THRESHOLD).any():
        return None
    neurons, thresholds, votes = net.weights[0].T, net.thresholds[1], net.weights[1][:, 0]
    patterns = []
    first = 0
    while first < len(neurons):
        copies = neurons[first][INPUT_SYMMETRIES]
        if not np.array_equal(neurons[first : first + len(copies)], copies):
            copies = distinct_rows(copies)
        end = first + len(copies)
        if (
            not np.array_equal(neurons[first:end], copies)
            or (thresholds[first:end] != thresholds[first]).any()
            or (votes[first:end] != votes[first]).any()
        ):
            return None
        patterns.append(
            Pattern(copies[0], float(thresholds[first]), float(votes[first]), range(first, end))
        )
        first = end
    return patterns
