"""Measuring one Ultimate net against a fixed player. The result is drawn, and decides nothing."""

from functools import cache

import numpy as np

from game.lab.genomes.genome import Floats, Indices
from game.lab.genomes.ultimate import Blending
from game.lab.individual import Standing
from game.ultimate.net import INPUTS, UltimateNet
from game.ultimate.selfplay import play_games, random_openings
from game.ultimate.tables import tabulate

GAMES = 200


def by_yardstick(genome: Blending, genes: Floats) -> Standing:
    """Its percentage of the points, from the same openings every time, looking one move ahead."""
    seats, openings = _fixtures()
    results = play_games(tabulate([genome.net(genes), _rule_of_thumb()]), seats, openings).results
    lead = int(np.where(seats[:, 0] == 0, results, -results).sum())
    percentage = 50 * (GAMES + lead) / GAMES
    return Standing(percentage, percentage)


def _rule_of_thumb() -> UltimateNet:
    """Likes its own open lines, dislikes theirs, and avoids sending them where they can win."""
    claim = [0, 0.5, 1, -0.5, -1, 1, -1, -0.5, 0]
    attack = [0, 0, 0, 0, 0, 8, 0, -1, 0]
    unused = [0] * len(claim)
    outputs, big_board = np.array([claim, attack, unused, unused]), np.array([1.0] * 7 + [0])
    return UltimateNet(np.zeros((1, len(INPUTS) + 1)), outputs, big_board)


@cache
def _fixtures() -> tuple[Indices, Indices]:
    openings = random_openings(np.random.default_rng(0), GAMES // 2)
    return np.tile([[0, 1], [1, 0]], (GAMES // 2, 1)), openings.repeat(2, axis=0)
