"""Words during a game of Ultimate: a hint with its reason, and an opponent's talk."""

from game.core.agent import BOT_REASONS, Reason, ShouldStop
from game.core.phrases import listing
from game.core.verdicts import Hint
from game.ultimate.agents import Outlook
from game.ultimate.causes import merits
from game.ultimate.evidence import HEAVY_EFFORT, Analyst
from game.ultimate.move_effects import did, effects_of, sent
from game.ultimate.rules import UltimatePosition

_HINT_NODES = 500_000
_LEVEL = 0.1  # Scores run from -1 to 1.


def hint(_reverse: bool, position: UltimatePosition, should_stop: ShouldStop) -> Hint:
    """The best move, with a proof or with the merits that some other move lacks."""
    evidence = Analyst(_HINT_NODES, should_stop).examine(position, HEAVY_EFFORT // 5, {})
    if turns := evidence.wins_in:
        why = "It wins the game." if turns == 1 else f"It wins by force in {turns} moves."
    elif evidence.loses_in:
        why = "Every move loses against best play. This one lasts longest."
    elif len(position.moves) == 1:
        why = "It is the only move."
    else:
        rival = position.play(evidence.best).turn
        all_merits = {move: merits(effects_of(position, move), rival) for move in position.moves}
        telling = [
            words
            for cause, words in all_merits[evidence.best].items()
            if any(cause not in others for others in all_merits.values())
        ]
        plain = f"It {listing(telling[:2])}." if telling else "There is no plain reason to see."
        why = f"The net likes this move best. {plain}"
    return Hint((evidence.best,), why)


def explain(
    before: UltimatePosition, move: int, reason: Reason, discreet: bool = False
) -> tuple[str, str]:
    """A title and a sentence. If `discreet`, they keep back what lies ahead, good or bad, since
    silence about only one of those would give it away."""
    if reason.kind == "random":
        return "A guess", "I picked one of my moves at random."
    if not isinstance(reason, Outlook):
        return BOT_REASONS.get(reason.kind, ("No comment", "This player does not say why."))
    effects = effects_of(before, move)
    if effects.after.winner:
        return "A win", "That gives me three boards in a row."
    if effects.after.finished:
        return "A draw", "No board is left, and nobody has three in a row."
    if discreet:
        return "My move", f"I {did(effects)}, and {sent(effects, 'you')}."
    prize = "a board" if effects.gives else "nothing"
    where = f"gave you a free move. You can take {prize}" if effects.frees else ""
    return _outlook(
        reason
    ), f"I {did(effects)}, and {where or f'sent you where you can take {prize}'}."


def _outlook(outlook: Outlook) -> str:
    if outlook.proven and outlook.score:
        return "I can force a win" if outlook.score > 0 else "You can force a win"
    if abs(outlook.score) < _LEVEL:
        return "It looks level"
    return "I think I lead" if outlook.score > 0 else "I think you lead"
