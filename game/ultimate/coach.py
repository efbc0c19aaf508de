"""Words about Ultimate's moves: what a search saw, and what a move cost in a net's view."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.agent import BOT_REASONS, Reason
from game.core.lines import SQUARE_NAMES
from game.core.text import plural
from game.ultimate.advice import Assessment
from game.ultimate.agents import Outlook
from game.ultimate.rules import UltimatePosition, name_move

# Scores run from -1 to 1.
_LEVEL = 0.1
_CLEAR = 0.35
_SLIGHT_COST = 0.03
_HEAVY_COST = 0.15


def explain(
    before: UltimatePosition, move: int, reason: Reason, discreet: bool = False
) -> tuple[str, str]:
    """A title and a sentence. If `discreet`, it keeps the reply that it expects: that is a hint."""
    if reason.kind == "random":
        return "A guess", "I picked one of my moves at random."
    if not isinstance(reason, Outlook):
        return BOT_REASONS.get(reason.kind, ("No comment", "This player does not say why."))
    after = before.play(move)
    if after.finished:
        if after.winner:
            return "A win", "That gives me three boards in a row."
        return "A draw", "No board is left, and nobody has three in a row."
    furthest = f"up to {reason.depth} moves" if reason.depth > 1 else "1 move"
    sentence = f"I looked {furthest} ahead, at {plural(reason.positions, 'position')}."
    if reason.reply is not None and not discreet:
        forced = after.target is not None
        reply = SQUARE_NAMES[reason.reply % 9] if forced else name_move(reason.reply)
        return _expectation(reason), f"{sentence} I expect you to play {reply}."
    return _expectation(reason), f"{sentence} {_prospect(reason)}"


def _expectation(outlook: Outlook) -> str:
    if outlook.proven:
        return "A sure win" if outlook.score > 0 else "A lost game" if outlook.score else "A draw"
    if abs(outlook.score) < _LEVEL:
        return "It looks level"
    return "I think I lead" if outlook.score > 0 else "I think you lead"


def _prospect(outlook: Outlook) -> str:
    if outlook.proven and outlook.score:
        return "I can force a win." if outlook.score > 0 else "You can force a win."
    if abs(outlook.score) < _LEVEL:
        return "I expect a close game."
    if abs(outlook.score) < _CLEAR:
        return "It is only a small lead."
    return "I expect to win." if outlook.score > 0 else "I expect a hard fight."


def describe_lead(assessment: Assessment) -> str:
    leader, lead = "X" if assessment.score > 0 else "O", abs(assessment.score)
    if assessment.best is None:
        return f"{leader} has won" if lead else "the game is drawn"
    if assessment.lines[0].proven and lead:
        return f"{leader} can force a win"
    if lead < _LEVEL:
        return "the game looks level"
    return f"{leader} looks {'well' if lead >= _CLEAR else 'a little'} ahead"


class Verdict(NamedTuple):
    cost: float  # How much lower the mover's score is than after the net's choice.
    better: int | None
    title: str
    sentence: str

    @property
    def is_costly(self) -> bool:
        return self.cost >= _HEAVY_COST


def judge(position: UltimatePosition, move: int, before: Assessment, after: Assessment) -> Verdict:
    """The verdict on a move, from the net's view of the positions before and after it."""
    fall = (before.score - after.score) * (1 if position.turn == "X" else -1)
    then, now = describe_lead(before), describe_lead(after)
    story = f"Before it, {then}. After it, {now}." if then != now else f"Before and after, {now}."
    if len(position.moves) == 1:
        return Verdict(0, None, "The only move", story)
    if before.lines[0].proven and before.lines[0].score < 0:
        return Verdict(0, None, "Already lost", "Every move here loses against best play.")
    if move == before.best:
        return Verdict(0, None, "The net's own choice", story)
    # Two estimates, from the search before the move and the one after it. Each alone is noisy.
    cost = (before.cost(move) + fall) / 2
    if min(cost, fall) < _SLIGHT_COST or not before.cost(move):
        return Verdict(0, None, "About as good as the net's", story)
    assert before.best is not None
    title = "A costly move" if cost >= _HEAVY_COST else "A small slip"
    return Verdict(cost, before.best, title, f"{story} The net prefers {name_move(before.best)}.")


def costliest(verdicts: Sequence[Verdict], movers: Sequence[str], sides: str) -> int | None:
    """Which of these sides' moves cost most, by its place in the game."""
    costly = [i for i, verdict in enumerate(verdicts) if verdict.cost and movers[i] in sides]
    return max(costly, key=lambda i: verdicts[i].cost, default=None)
