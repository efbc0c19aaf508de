"""A net's scores on a scale that is the same for every net, turn and side."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.ultimate.batch import Batch, Moves
from game.ultimate.boards import Floats
from game.ultimate.net import UltimateNet
from game.ultimate.scoring import score
from game.ultimate.selfplay import OPENING, play_games, random_openings
from game.ultimate.tables import Tables, squash, tabulate

WIN = 4.0  # Beyond any guess, which lies between -1 and 1.
_TRIAL_GAMES = 128


@dataclass(frozen=True)
class Judge:
    tables: Tables
    level: np.float32  # The score of a level game, for the side that has just moved.
    unit: np.float32  # A typical lead.

    def values(self, batch: Batch, moves: Moves) -> Floats:
        """(moves,) For the mover: WIN if the move wins, 0 if it draws, or else a guess."""
        scores, wins, draws = score(self.tables, batch, moves)
        scores[wins] = 0
        values = np.asarray(squash((scores - self.level) / self.unit), np.float32)
        values[draws] = 0
        values[wins] = WIN
        return values


@lru_cache(maxsize=8)
def judge_of(net: UltimateNet) -> Judge:
    """Calibrate a net's scores to −1..1, from 128 games against itself.

    Raw scores have no fixed zero or scale, because evolution only rewards their order.
    """
    tables = tabulate([net])
    openings = random_openings(np.random.default_rng(0), _TRIAL_GAMES)
    games = play_games(tables, np.zeros((_TRIAL_GAMES, 2), np.intp), openings)
    scores = games.values[:, OPENING:-1][games.moves[:, OPENING + 1 :] >= 0]
    level = np.median(scores)
    return Judge(tables, level, np.float32(4 * np.median(abs(scores - level)) + 1e-6))
