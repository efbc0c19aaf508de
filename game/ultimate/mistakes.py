"""A side's mistakes that have a plain cause, for a player that is to learn from them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.core.lines import Mark
from game.core.verdicts import OPINION, Verdict
from game.ultimate.causes import lacks, merits, what_it_cost
from game.ultimate.evidence import EXACT_TURNS, HEAVY_EFFORT
from game.ultimate.move_effects import effects_of
from game.ultimate.proofs import Prover
from game.ultimate.review import review
from game.ultimate.rules import START, UltimatePosition

__all__ = ["Mistake", "costliest_mistakes", "has_cause", "what_it_cost", "what_it_gains"]


class Mistake(NamedTuple):
    position: UltimatePosition  # Before the move.
    verdict: Verdict


def costliest_mistakes(
    history: Sequence[int], side: Mark, on_progress: Callable[[float], object] = lambda _: None
) -> list[Mistake]:
    """The review's errors of this side that have a cause other than `opinion`, costliest first."""
    for result in review(START, history):
        on_progress(result.progress)
    mistakes = [
        Mistake(UltimatePosition(tuple(history[:index])), result.verdicts[index])
        for index in result.errors(side)
        if result.verdicts[index].cause != OPINION
    ]
    return sorted(mistakes, key=lambda each: each.verdict.cost, reverse=True)


def has_cause(position: UltimatePosition, move: int, cause: str, turns: int | None = None) -> bool:
    """Whether a move has this fault, where some other move is known not to.

    It is False only if that is proved: a long proof that is out of reach counts as the fault.
    """
    if turns:
        effort = None if turns <= EXACT_TURNS else 4 * HEAVY_EFFORT
        if cause == "missed-win":
            return not Prover().wins_within(position, turns, move=move, effort=effort)
        return Prover().wins_within(position.play(move), turns, effort=effort) is not False
    return lacks(effects_of(position, move), cause)


def what_it_gains(position: UltimatePosition, move: int, cause: str, rival: str = "you") -> str:
    """For a move that avoids this cause: words to follow "It plays here, and"."""
    if cause == "missed-win":
        return "wins" if position.play(move).winner else "forces a win"
    if cause == "allows-win":
        return "stops that win"
    good = merits(effects_of(position, move), rival)
    return good.get(cause) or good["passes-board"]
