"""Measuring one Ultimate net against a fixed player. The result is drawn, and decides nothing."""

import numpy as np

from game.lab.genomes.genome import Floats
from game.lab.genomes.ultimate import Blending
from game.lab.individual import Standing
from game.ultimate.net import INPUTS, UltimateNet
from game.ultimate.selfplay import percentage_against


def by_yardstick(genome: Blending, genes: Floats) -> Standing:
    percentage = percentage_against(genome.net(genes), _rule_of_thumb())
    return Standing(percentage, percentage)


def _rule_of_thumb() -> UltimateNet:
    """Likes its own open lines, dislikes theirs, and avoids sending them where they can win."""
    claim = [0, 0.5, 1, -0.5, -1, 1, -1, -0.5, 0]
    attack = [0, 0, 0, 0, 0, 8, 0, -1, 0]
    unused = [0] * len(claim)
    outputs, big_board = np.array([claim, attack, unused, unused]), np.array([1.0] * 7 + [0])
    return UltimateNet(np.zeros((1, len(INPUTS) + 1)), outputs, big_board)
