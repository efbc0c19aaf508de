"""Ultimate's players: a net that searches, a random player, and the nets that are shipped."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from game.core.agent import Choice, Reason, ShouldStop, evenly
from game.core.assets import asset
from game.core.errors import wrong_kind
from game.core.text import parse_json
from game.ultimate.file import net_from_json
from game.ultimate.judge import judge_of
from game.ultimate.net import UltimateNet
from game.ultimate.rules import UltimatePosition
from game.ultimate.search import SearchResult, Variation, search

HARD_NODES = 2_000
MASTER_NODES = 4_000_000
NEAR = 0.01  # Moves whose scores are this near the best share the chances.
OPENING_MARKS, OPENING_CHOICES = 4, 3  # A side's first two moves always have a few to pick from.


@dataclass(frozen=True, slots=True)
class Outlook(Reason):
    """What a search found about one move."""

    kind: str = "search"
    depth: int = 1  # How many moves ahead it looked at the furthest, counting both sides'.
    positions: int = 0  # How many it looked at, for all the moves together.
    reply: int | None = None  # The answer that it expects, if it looked that far.
    score: float = 0.0  # For the mover, from -1 to 1.
    proven: bool = False  # A forced win if the score is 1, and a forced loss if it is -1.


@dataclass(frozen=True)
class RandomAgent:
    def choices(self, position: UltimatePosition) -> tuple[Choice, ...]:
        return evenly(dict.fromkeys(position.moves, Reason("random")))


@dataclass(frozen=True)
class SearchAgent:
    """A net that looks at up to `nodes` positions for a move, and always one move ahead."""

    net: UltimateNet
    nodes: int = HARD_NODES

    def choices(
        self, position: UltimatePosition, should_stop: ShouldStop | None = None
    ) -> tuple[Choice, ...]:
        """Even chances for its best moves. The search ends early once `should_stop()` is true."""
        if not isinstance(position, UltimatePosition):
            raise wrong_kind(
                "position", "an UltimatePosition, as this agent plays Ultimate", position
            )
        found = search(judge_of(self.net), position, self.nodes, should_stop)
        near = [line for line in found.lines if _as_good(line, found.lines[0])]
        if position.marks < OPENING_MARKS:
            near = list(found.lines[: max(len(near), OPENING_CHOICES)])
        return tuple(
            Choice(line.moves[0], Fraction(1, len(near)), _outlook(line, found)) for line in near
        )


def _as_good(line: Variation, best: Variation) -> bool:
    if line.proven or best.proven:
        is_as_quick = len(line.moves) == len(best.moves)
        return line.proven and best.proven and line.score == best.score and is_as_quick
    return line.score >= best.score - NEAR


def _outlook(line: Variation, found: SearchResult) -> Outlook:
    return Outlook(
        depth=found.depth,
        positions=found.positions,
        reply=line.moves[1] if len(line.moves) > 1 else None,
        score=line.score,
        proven=line.proven,
    )


def shipped_net() -> UltimateNet:
    return _load("ultimate.json")


def rookie_net() -> UltimateNet:
    """An early ancestor of the shipped net."""
    return _load("ultimate-rookie.json")


@cache
def _load(file: str) -> UltimateNet:
    return net_from_json(parse_json(asset(file).read_bytes()))
