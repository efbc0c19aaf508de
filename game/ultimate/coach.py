"""Words about Ultimate's moves: what a search saw."""

from game.core.agent import BOT_REASONS, Reason
from game.core.lines import SQUARE_NAMES
from game.ultimate.agents import Outlook
from game.ultimate.rules import UltimatePosition, name_move

# Scores run from -1 to 1.
_LEVEL = 0.1
_CLEAR = 0.35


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
    if reason.reply is not None and not discreet:
        forced = after.target is not None
        reply = SQUARE_NAMES[reason.reply % 9] if forced else name_move(reason.reply)
        return _expectation(reason), f"I expect you to play {reply}."
    return _expectation(reason), _prospect(reason)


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
