"""The mistakes in a game that a Nemesis lost, and which nets would not make them.

A net *mends* a mistake if none of its choices in that position has the mistake's cause.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.random import default_rng

from game.play.nemesis import Lesson, Level, Moves, position_after
from game.ultimate.agents import SearchAgent
from game.ultimate.batch import Batch
from game.ultimate.evidence import EXACT_TURNS
from game.ultimate.mistakes import Mistake, costliest_mistakes, has_cause
from game.ultimate.rules import UltimatePosition
from game.ultimate.sparring import Ring, Sparrer

_MOST_MISTAKES = 3


def mistakes_of(level: Level, game: Moves, on_progress: Callable[[float], None]) -> list[Mistake]:
    """The loser's costliest plain mistakes that this level can make, worst first."""
    mistakes = costliest_mistakes(game, position_after(game).turn, on_progress)
    own = [each for each in mistakes if each.verdict.move in _choices(level, each.position)]
    return own[:_MOST_MISTAKES]


class Mending:
    """Tries nets on one mistake. It judges each move once, as that may take a proof."""

    def __init__(self, mistake: Mistake, is_worst: bool) -> None:
        position, verdict = mistake
        assert verdict.cause
        cause, turns = verdict.cause, verdict.turns
        self._position = position
        self._lesson = Lesson(position.history, verdict.move, verdict.move, cause, turns, is_worst)
        if cause == "allows-win":  # To lose a move or two later mends nothing.
            turns = max(turns or 0, EXACT_TURNS)
        self._has_cause = cache(
            lambda move: move == verdict.move or has_cause(position, move, cause, turns)
        )

    def lesson_of(self, level: Level) -> Lesson | None:
        """None unless it mends the mistake."""
        choices = _choices(level, self._position)
        return None if any(map(self._has_cause, choices)) else self._lesson._replace(now=choices[0])

    def likely_menders(self, entrants: Sequence[Level]) -> list[Level]:
        """Those whose best move avoids the cause, which is far quicker to find than all choices."""
        ring = Ring([Sparrer(each.net, rough=True) for each in entrants], default_rng(0))
        batch, movers = Batch.of([self._position] * len(entrants)), np.arange(len(entrants))
        moves = ring.choose(batch, movers, self._position.marks)[0].tolist()
        pairs = zip(entrants, moves, strict=True)
        return [entrant for entrant, move in pairs if not self._has_cause(move)]


def _choices(level: Level, position: UltimatePosition) -> list[int]:
    """The moves that it plays there, with even chances. The one that it rates highest is first."""
    return [choice.square for choice in SearchAgent(level.net, level.nodes).choices(position)]
