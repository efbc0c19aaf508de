"""What a net makes of a position, for hints, reviews and table talk."""

from collections.abc import Callable
from typing import NamedTuple

from game.ultimate.batch import Batch
from game.ultimate.boards import catalogue
from game.ultimate.judge import judge_of
from game.ultimate.net import UltimateNet
from game.ultimate.rules import UltimatePosition
from game.ultimate.search import Line, search
from game.ultimate.tables import read_boards


class Assessment(NamedTuple):
    best: int | None  # None once the game is over.
    score: float  # From -1, a win for O, to 1, a win for X.
    lines: tuple[Line, ...]  # One for each legal move, best first, scored for the mover.

    def cost(self, move: int) -> float:
        """How much worse than the best move this legal one is for the mover, from 0 to 2."""
        scores = {line.moves[0]: line.score for line in self.lines}
        return self.lines[0].score - scores[move]


def assess(
    net: UltimateNet,
    position: UltimatePosition,
    nodes: int,
    should_stop: Callable[[], bool] | None = None,
) -> Assessment:
    if position.finished:
        return Assessment(None, {"X": 1.0, "O": -1.0, None: 0.0}[position.winner], ())
    lines = search(judge_of(net), position, nodes, should_stop).lines
    best = lines[0]
    return Assessment(best.moves[0], best.score if position.turn == "X" else -best.score, lines)


def rate_boards(net: UltimateNet, position: UltimatePosition) -> tuple[float, ...]:
    """Whose each small board looks, from -1 for O to 1 for X."""
    boards, claims = catalogue(), read_boards([net])[0, 0]
    shapes = boards.shape[Batch.of([position]).codes[0]]
    leads = claims[shapes] - claims[boards.swapped_shape[shapes]]
    return tuple((leads if position.turn == "X" else -leads).tolist())
