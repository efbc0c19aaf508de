"""The agent that plays with a 3×3 net."""

from game.core.agent import Choice, Reason, evenly
from game.noughts.net.network import Net
from game.noughts.rules import Position


class NetAgent:
    """Tries each free square, and plays evenly among those that tie for the top score."""

    def __init__(self, net: Net) -> None:
        self.net = net
        self._outputs: dict[str, float] = {}

    def scores(self, position: Position) -> dict[int, float]:
        return {square: self._output(position.play(square)) for square in position.moves}

    def choices(self, position: Position) -> tuple[Choice, ...]:
        return top_scoring(self.scores(position))

    def _output(self, after: Position) -> float:
        if after.cells not in self._outputs:
            self._outputs[after.cells] = self.net.think(after).output
        return self._outputs[after.cells]


def top_scoring(scores: dict[int, float]) -> tuple[Choice, ...]:
    """An even choice among the squares with the highest of these scores."""
    top = max(scores.values(), default=0.0)
    tied = tuple(square for square, score in scores.items() if score == top)
    return evenly(dict.fromkeys(tied, Reason("net", tied, scores=tuple(scores.items()))))
