"""A net's scores on a scale that is the same for every net, turn and side."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.ultimate.batch import Batch, Moves
from game.ultimate.boards import Floats
from game.ultimate.net import UltimateNet
from game.ultimate.scoring import Tables, score, squash, tabulate
from game.ultimate.selfplay import play_games, random_openings

WIN = 4.0  # Beyond any guess, which lies between -1 and 1.
_TRIAL_GAMES = 128
_OPENING = 4


@dataclass(frozen=True)
class Judge:
    tables: Tables
    level: np.float32  # The score of a level game, for the side that has just moved.
    unit: np.float32  # A typical lead.

    def values(self, batch: Batch, moves: Moves) -> Floats:
        """For the mover: WIN, 0 for a draw, or a guess."""
        scores, wins, draws = score(self.tables, batch, moves)
        values = squash((scores - self.level) / self.unit)
        values[draws] = 0
        values[wins] = WIN
        return values


@lru_cache(maxsize=8)
def judge_of(net: UltimateNet) -> Judge:
    """Evolution only ever compares one turn's moves, so it settles neither a zero nor a unit.

    Both are read from a few games that the net plays against itself.
    """
    tables = tabulate([net])
    openings = random_openings(np.random.default_rng(0), _TRIAL_GAMES, _OPENING)
    games = play_games(tables, np.zeros((_TRIAL_GAMES, 2), np.intp), openings)
    scores = games.values[:, _OPENING:-1][games.moves[:, _OPENING + 1 :] >= 0]
    level = np.median(scores)
    return Judge(tables, level, np.float32(4 * np.median(abs(scores - level)) + 1e-6))
