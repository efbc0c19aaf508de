"""A net's sums in whole numbers, so that they can be checked by hand.

An evolved net's numbers are whole 64ths, and are shown exactly. Any other net's are rounded, and
its totals are those of the rounded numbers. What fires, and what is played, is never rounded.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.noughts.net.network import Net

_GRID = 64
_LONGEST_EXACT = 9999  # In 64ths. Evolution stays under this.
_DIGITS = 3  # Of a rounded layer's largest weight.


class WholeNet:
    """A net's numbers, in whole units. Layers count from 0, the inputs, to `last`, the score."""

    def __init__(self, net: Net) -> None:
        self.net, self.last = net, len(net.weights)
        self.exact = all(map(_is_in_64ths, (*net.weights, *net.thresholds[1:])))
        self._units = [1 / _GRID if self.exact else _unit(layer) for layer in net.weights]
        self._weights = [
            np.rint(layer / unit) for layer, unit in zip(net.weights, self._units, strict=True)
        ]

    def weights(self, layer: int, neuron: int) -> NDArray[np.float64]:
        """(neurons of the layer before,): what each adds to this neuron's total, if it fires."""
        return self._weights[layer - 1][:, neuron]

    def threshold(self, layer: int, neuron: int) -> float:
        return float(np.rint(float(self.net.thresholds[layer][neuron]) / self._units[layer - 1]))

    def total(self, fired: Sequence[NDArray[np.bool_]], layer: int, neuron: int) -> float:
        """`fired` is a `Thought`'s. The last layer's one neuron gives the score."""
        return float(self.weights(layer, neuron)[fired[layer - 1]].sum())

    def units(self, layer: int) -> str:
        """What the numbers of this layer's sums, and of the score's, stand for."""
        if self.exact:
            return "Numbers are counted in 64ths, to keep them whole."
        own, score = self._units[layer - 1], self._units[-1]
        scores = "" if own == score else f", and scores in {score:g}"
        return f"Numbers are rounded, in units of {own:g}{scores}."


def whole(number: float, signed: bool = False) -> str:
    """
    >>> whole(-12.0), whole(7.0, signed=True), whole(-0.0, signed=True)
    ('−12', '+7', '0')
    """
    sign = "−" if number < 0 else "+" if number and signed else ""
    return sign + (f"{abs(number):.0f}" if abs(number) < 1e8 else f"{abs(number):.0e}")


def written_sum(terms: Sequence[float]) -> str:
    """
    >>> written_sum([-3, 10, 0, -2])
    '−3 + 10 + 0 − 2'
    """
    rest = (f"{'−' if term < 0 else '+'} {whole(abs(term))}" for term in terms[1:])
    return " ".join([*map(whole, terms[:1]), *rest])


def _is_in_64ths(numbers: NDArray[np.float64]) -> bool:
    units = numbers * _GRID
    return bool((units == np.rint(units)).all() and np.abs(units).max() <= _LONGEST_EXACT)


def _unit(weights: NDArray[np.float64]) -> float:
    largest = max(float(np.abs(weights).max()) or 1, 1e-100)
    return 10.0 ** (math.floor(math.log10(largest)) + 1 - _DIGITS)
