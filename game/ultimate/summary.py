"""One sentence on how a game of Ultimate was decided, or how it stands."""

from collections.abc import Sequence

from game.core.lines import LINE_NAMES, MARKS, other
from game.core.text import plural
from game.core.verdicts import OPINION, Review, Summary
from game.core.voice import Voice, capital, pronoun
from game.ultimate.causes import what_it_cost
from game.ultimate.move_effects import effects_of
from game.ultimate.rules import UltimatePosition
from game.ultimate.winning_boards import WinningBoards, name_boards, winning_boards

_AHEAD, _FAR_AHEAD = 0.2, 0.6  # Leads, which run from -1 to 1.


def summarise(
    positions: Sequence[UltimatePosition], review: Review, you: str, resigned: str
) -> Summary:
    """`positions` are those before each move, and the last one."""
    end = positions[-1]
    if not review.verdicts:
        return Summary(
            f"{'You' if resigned == you else resigned} resigned." if resigned else f"{end.state}."
        )
    if end.winner == you:
        return _won(positions, review)
    if end.winner:
        return _lost(positions, review, Voice(end.winner, you))
    if end.finished:
        return _drawn(positions, review, you)
    return _unfinished(end, review, you, resigned)


def _boards_from(positions: Sequence[UltimatePosition], index: int) -> WinningBoards:
    """What the game's winner had still to take, just before the move with this index."""
    return winning_boards(positions[index], positions[-1].history[positions[index].marks :])


def _about(sentence: str, at: int, boards: WinningBoards) -> Summary:
    return Summary(capital(sentence), at, boards.line, boards.winner, boards.needed)


def _won(positions: Sequence[UltimatePosition], review: Review) -> Summary:
    at = review.clincher(review.verdicts[-1].mover)
    assert at is not None
    boards = _boards_from(positions, at)
    if at == len(review.verdicts) - 1:
        return _about(f"You saw your chance at move {at + 1}, and took {boards.words}.", at, boards)
    return _about(f"You forced the win from move {at + 1}, and took {boards.words}.", at, boards)


def _lost(positions: Sequence[UltimatePosition], review: Review, voice: Voice) -> Summary:
    """The move that let the winner force it, unless an earlier error says more."""
    clincher, winner = review.clincher(voice.mark), voice.mover
    assert clincher is not None
    boards, at = _boards_from(positions, clincher), clincher - 1
    if not clincher:
        return _about(f"{winner} forced the win, and took {boards.words}.", 0, boards)
    fatal, line = review.verdicts[at], f"the {LINE_NAMES[boards.line]}"
    effects, it = effects_of(positions[at], fatal.move), pronoun(winner)
    if fatal.cause == "missed-win":
        missed = f"{voice.rival} missed a forced win at move {at + 1}"
        return _about(f"{missed}, and {winner} then took {boards.words}.", at, boards)
    needed = f"{winner} needed only {name_boards(boards.needed)}"
    if boards.needed == (effects.after.target,):
        return _about(f"{needed}, and move {at + 1} sent {it} there.", at, boards)
    if len(boards.needed) == 1 and effects.frees:
        return _about(f"{needed}, and move {at + 1} gave {it} a free move.", at, boards)
    error = _lasting_error(review, voice)
    if error is not None and at not in review.errors(fatal.mover):
        verdict = review.verdicts[error]
        cost = f"the game turned at move {error + 1}"
        if verdict.cause and verdict.cause != OPINION:
            harm = what_it_cost(positions[error], verdict.move, verdict.cause, winner)
            cost = f"{voice.rival} {harm} at move {error + 1}"
        sentence = capital(f"{cost}, and {winner} went on to win with {line}.")
        return Summary(sentence, error, boards.line, voice.mark, verdict.boards)
    forced = f"after move {at + 1} {it} could force a win"
    if len(boards.needed) < len(boards.line):
        return _about(f"{needed} for {line}, and {forced}.", at, boards)
    return _about(f"{winner} took {boards.words}: {forced}.", at, boards)


def _lasting_error(review: Review, winner: Voice) -> int | None:
    """The loser's worst key moment of those that it never recovered from."""
    loser, sign = other(winner.mark), 1 if winner.mark == "X" else -1
    level = [index for index, each in enumerate(review.verdicts) if each.lead * sign <= 0]
    lasting = [index for index in review.key_moments(loser) if index > max(level, default=-1)]
    return next((index for index in review.errors(loser) if index in lasting), None)


def _drawn(positions: Sequence[UltimatePosition], review: Review, you: str) -> Summary:
    missed = [index for index, each in enumerate(review.verdicts) if each.cause == "missed-win"]
    if missed:
        at = max(missed, key=lambda index: (review.verdicts[index].mover == you, index))
        verdict = review.verdicts[at]
        who = Voice(verdict.mover, you).mover
        sentence = f"It was a draw, but {who} missed a forced win at move {at + 1}."
        return Summary(sentence, at, verdict.board_line, verdict.mover, verdict.boards)
    x, o = (positions[-1].boards.count(mark) for mark in MARKS)
    first, second = Voice("X", you).mover, Voice("O", you).mover
    taken = f"{first} took {plural(x, 'board')} and {second} took {o}"
    return Summary(f"It was a draw: {taken}, with no three in a row.", len(review.verdicts) - 1)


def _unfinished(end: UltimatePosition, review: Review, you: str, resigned: str) -> Summary:
    last, at = review.verdicts[-1], len(review.verdicts) - 1
    leader, lead = Voice("X" if last.lead > 0 else "O", you), abs(last.lead)
    gave_up = f"{'you' if resigned == you else resigned} resigned"
    # A verdict's line runs to the end of the game after its move only if the win is proved.
    if last.board_line and last.line and UltimatePosition((*end.history, *last.line[1:])).winner:
        boards = winning_boards(end, last.line[1:])
        winner = Voice(boards.winner, you).mover
        forced = f"{gave_up} when {winner} could" if resigned else f"{winner} can"
        return _about(f"{forced} force a win, which turns on {boards.words}.", at, boards)
    standing = "the game about level"
    if lead >= _AHEAD:
        standing = f"{leader.mover} {'well ahead' if lead >= _FAR_AHEAD else 'ahead'}"
    opening = gave_up if resigned else f"it is {end.turn}'s move"
    return Summary(capital(f"{opening}, with {standing} in the Coach's view."), at)
