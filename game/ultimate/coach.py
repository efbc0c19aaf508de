"""Words during a game of Ultimate: a hint with its reason, and an opponent's talk."""

from game.core.agent import BOT_REASONS, Reason, ShouldStop
from game.core.lines import other
from game.core.phrases import listing
from game.core.verdicts import Hint
from game.ultimate.agents import Outlook
from game.ultimate.causes import merits
from game.ultimate.evidence import advice
from game.ultimate.move_effects import effects_of
from game.ultimate.proofs import Prover
from game.ultimate.rules import UltimatePosition
from game.ultimate.winning_boards import winning_boards

_LEVEL = 0.1  # Scores run from -1 to 1.


def hint(_reverse: bool, position: UltimatePosition, should_stop: ShouldStop) -> Hint:
    """The best move, with a proof or with the merits that some other move lacks."""
    evidence, rival = advice(position, should_stop), other(position.turn)
    move = evidence.best
    if turns := evidence.wins_in:
        boards = winning_boards(position, Prover().winning_line(position, turns, move=move))
        forced = f"It forces a win in {turns} moves. {boards.route}"
        why = "It wins the game." if turns == 1 else forced
    elif turns := evidence.loses_in:
        after = position.play(move)
        boards = winning_boards(after, Prover().winning_line(after, turns))
        why = f"This lasts longest. {rival} can force a win. {boards.route}"
    elif len(position.moves) == 1:
        why = "It is the only move."
    else:
        all_merits = {each: merits(effects_of(position, each), rival) for each in position.moves}
        telling = [
            words
            for cause, words in all_merits[move].items()
            if any(cause not in others for others in all_merits.values())
        ]
        why = f"I'd play here. It {listing(telling[:2])}." if telling else "I'd play here."
    return Hint((move,), why)


def explain(
    before: UltimatePosition, move: int, reason: Reason, discreet: bool = False
) -> tuple[str, str] | None:
    """A title and a sentence, or None if there is nothing to add to the move just seen.

    If `discreet`, what lies ahead is kept back, good or bad, since silence about only one of those
    would give it away.
    """
    if reason.kind == "random":
        return "A guess", "I picked one of my moves at random."
    if not isinstance(reason, Outlook):
        return BOT_REASONS.get(reason.kind, ("No comment", "This player does not say why."))
    effects = effects_of(before, move)
    if discreet or effects.after.finished:
        return None
    return _outlook(reason), f"I have left you {'a' if effects.gives else 'no'} board to take."


def _outlook(outlook: Outlook) -> str:
    if outlook.proven and outlook.score:
        return "I can force a win" if outlook.score > 0 else "You can force a win"
    if abs(outlook.score) < _LEVEL:
        return "It looks level"
    return "I think I lead" if outlook.score > 0 else "I think you lead"
