"""Fitness from games of Ultimate between the population's own nets, and nothing else.

fixture   two nets and a random opening, played twice with the seats swapped
round     the nets stand in a random ring, and each has a fixture with both of its neighbours
"""

import numpy as np
from numpy.typing import NDArray

from game.lab.genomes.genome import Indices
from game.lab.genomes.ultimate import UltimatePopulation
from game.lab.parallel import in_processes
from game.lab.scorers.scorer import Bout, Fitness, Scorer, Scores, ScoringContext
from game.ultimate.net import UltimateNet
from game.ultimate.rules import START
from game.ultimate.selfplay import OPENING, play_games, random_openings
from game.ultimate.tables import tabulate

# Nets that never look at a reply come to overrate the next move, which misleads a search.
CHECKS = 2
_FIRST_ROUNDS, _MOST_ROUNDS = 8, 32
_GENERATIONS_A_ROUND = 20  # As the nets grow alike, it takes more games to tell them apart.
_MOST_FIXTURES = 2048  # A crowd plays fewer rounds, so that a generation stays short.
_MOST_WORKERS = 4  # Each has a NumPy of its own, and a smaller share of the games gains little.


class League(Scorer):
    def score(self, population: UltimatePopulation, context: ScoringContext) -> Scores:
        nets, count = population.nets, len(population.genes)
        rounds = min(_FIRST_ROUNDS + context.generation // _GENERATIONS_A_ROUND, _MOST_ROUNDS)
        rounds = max(1, min(rounds, _MOST_FIXTURES // count))
        rings = np.array([context.rng.permutation(count) for _ in range(rounds)])
        pairs = np.stack([rings.ravel(), np.roll(rings, 1, axis=1).ravel()], axis=1)
        seats = np.concatenate([pairs, pairs[:, ::-1]])
        openings = np.tile(random_openings(context.rng, len(pairs)), (2, 1))
        results = _results(nets, seats, openings, context.workers)

        def tally(as_x: NDArray[np.int8], as_o: NDArray[np.int8]) -> Fitness:
            """Wins less losses."""
            leads = np.bincount(seats[:, 0], as_x, count) - np.bincount(seats[:, 1], as_o, count)
            return leads.astype(np.float64)

        def stand_in(others: UltimatePopulation) -> Fitness:
            as_x, as_o = (
                _results(nets + others.nets, seats + seat, openings, context.workers)
                for seat in np.array([[count, 0], [0, count]])
            )
            return tally(as_x, as_o)

        def examples(ranking: Indices) -> list[Bout]:
            """A game of the first net, played over again. More would be too small to follow."""
            game = [(seats[:, 0] == ranking[0]).argmax()]
            (moves,) = play_games(tabulate(nets), seats[game], openings[game], CHECKS).moves
            x, o = seats[game[0]].tolist()
            return [Bout(x, o, START, tuple(moves[moves >= 0].tolist()), frozenset(range(OPENING)))]

        return Scores(
            tally(results, results),
            stand_in,
            examples,
            next_scorer=lambda _ranking: self,
            remark=lambda _ranking: f"Each net played {4 * rounds} games in this generation.",
        )


def _results(
    nets: list[UltimateNet], seats: Indices, openings: Indices, workers: int
) -> NDArray[np.int8]:
    tables = tabulate(nets)
    parts = np.array_split(np.arange(len(seats)), min(workers, _MOST_WORKERS))
    played = in_processes(
        play_games, [(tables, seats[part], openings[part], CHECKS) for part in parts]
    )
    return np.concatenate([games.results for games in played])
