"""One sentence on how a 3×3 game was decided, or how it stands."""

from collections.abc import Sequence

from game.core.lines import LINE_NAMES, other
from game.core.results import Result
from game.core.verdicts import Review, Summary
from game.core.voice import Voice, capital, pronoun
from game.noughts.rules import Position
from game.noughts.solver import solve


def summarise(
    positions: Sequence[Position], review: Review, you: str, reverse: bool, resigned: str
) -> Summary:
    """`positions` are those before each move, and the last one."""
    end, last = positions[-1], len(review.verdicts) - 1 if review.verdicts else None
    if end.winner:
        tell = _trapped if reverse else _won
        sentence, at = tell(positions, review, Voice(end.winner, you))
        # The verdict on that move may mark a win that the winner did not go for.
        line, marked = end.winning_lines[0], () if at is None else review.verdicts[at].threat
        return Summary(
            capital(sentence), at, None if marked and line not in marked else line, end.winner
        )
    if not end.finished:
        return Summary(capital(_standing(end, you, reverse, resigned)), last)
    if reverse:
        return Summary("Both sides kept clear of making a line, so it was a draw.", last)
    if (at := review.missed_win(you)) is None:
        return Summary("Neither side made a mistake, so it was a draw.", last)
    who = Voice(review.verdicts[at].mover, you).mover
    return Summary(f"It was a draw, but {who} missed a forced win at move {at + 1}.", at)


def _won(positions: Sequence[Position], review: Review, voice: Voice) -> tuple[str, int | None]:
    winner, it, at = voice.mover, pronoun(voice.mover), review.clincher(voice.mark)
    line = f"the {LINE_NAMES[positions[-1].winning_lines[0]]}"
    is_last = at == len(review.verdicts) - 1
    was_let = bool(at and review.verdicts[at - 1].better)  # False if it began from a won position.
    if at is None or (is_last and not was_let):
        return f"{winner} completed {line}.", at
    is_fork = not is_last and len(positions[at + 1].winning_squares(voice.mark)) > 1
    if not was_let or (voice.mark == voice.you and not is_last):
        deed = "made two threats at once at" if is_fork else "forced the win from"
        return f"{winner} {deed} move {at + 1}, and completed {line}.", at
    if is_last:
        return f"{winner} had two in {line}, and move {at} did not block it.", at - 1
    harm = "make two threats at once" if is_fork else "force a win"
    return f"move {at} let {winner} {harm}, and {it} completed {line}.", at - 1


def _trapped(positions: Sequence[Position], review: Review, voice: Voice) -> tuple[str, int | None]:
    """For a game in which making a line loses. `voice` is that of the side that made one."""
    maker, line = voice.mover, f"the {LINE_NAMES[positions[-1].winning_lines[0]]}"
    last = len(review.verdicts) - 1 if review.verdicts else None
    at = max(review.errors(voice.mark), default=None)
    if voice.rival == "you":
        return f"you kept clear of making a line, and {maker} made {line}.", last
    if at is None:
        return f"{maker} made {line}.", last
    if at == last:
        return f"{maker} made {line} at move {at + 1}, when another move kept clear.", at
    forced = f"after move {at + 1}, {maker} could be forced to make a line"
    return f"{forced}, and {pronoun(maker)} made {line}.", at


def _standing(end: Position, you: str, reverse: bool, resigned: str) -> str:
    result = solve(end, reverse).result
    ahead = end.turn if result == Result.WIN else other(end.turn)
    voice, can = Voice(ahead, you), "could" if resigned else "can"
    if result == Result.DRAW:
        state = f"best play {'led' if resigned else 'leads'} to a draw"
    elif reverse:
        state = f"{voice.rival} {can} be forced to make a line"
    else:
        state = f"{voice.mover} {can} force a win"
    if resigned:
        return f"{'you' if resigned == you else resigned} resigned when {state}."
    return f"it is {end.turn}'s move, and {state}."
