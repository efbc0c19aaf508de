"""One sentence on how a game of Ultimate was decided, or how it stands.

It marks on the board just what the verdict on its move marks, and blames only a slip or a mistake.
"""

from collections.abc import Sequence

from game.core.lines import LINE_NAMES, MARKS, other
from game.core.text import plural
from game.core.verdicts import OPINION, Review, Summary
from game.core.voice import Voice, capital, pronoun
from game.ultimate.causes import what_it_cost
from game.ultimate.move_effects import did, does, effects_of, sent
from game.ultimate.rules import UltimatePosition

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
    if end.winner:
        clincher = review.clincher(end.winner)
        assert clincher is not None
        # A win that the reader only had to take is told by the other side's mistake.
        is_earned = end.winner == you and clincher < len(review.verdicts) - 1
        return (_won if is_earned else _lost)(positions, review, Voice(end.winner, you), clincher)
    if end.finished:
        return _drawn(positions, review, you)
    return _unfinished(end, review, you, resigned)


def _about(sentence: str, review: Review, at: int) -> Summary:
    verdict = review.verdicts[at]
    return Summary(capital(sentence), at, verdict.board_line, verdict.line_owner, verdict.boards)


def _with_line(end: UltimatePosition, review: Review, at: int) -> str:
    """Words for the line that won, unless another is drawn at this move."""
    verdict = review.verdicts[at]
    line = verdict.board_line or end.winning_lines[0]
    is_the_winners = line in end.winning_lines and verdict.cause != "missed-win"
    return f" with the {LINE_NAMES[line]}" if is_the_winners else ""


def _won(positions: Sequence[UltimatePosition], review: Review, winner: Voice, at: int) -> Summary:
    """For the reader's own win: `at` is the move from which it was forced."""
    verdict = review.verdicts[at]
    effects, line = effects_of(positions[at], verdict.move), _with_line(positions[-1], review, at)
    deed = did(effects) if does(effects) else sent(effects, winner.rival)
    return _about(f"you {deed} at move {at + 1}, and from there forced the win{line}.", review, at)


def _lost(
    positions: Sequence[UltimatePosition], review: Review, voice: Voice, clincher: int
) -> Summary:
    """The loser's move that mattered most. `voice` is the winner's."""
    last = len(review.verdicts) - 1
    winner, loser, it = voice.mover, voice.rival, pronoun(voice.mover)
    at = _decisive_error(review, voice, clincher)
    if at is None:
        turns = (last - clincher) // 2 + 1
        how = f"forced the win in its last {turns} moves," if turns > 1 else "won"
        return _about(f"{winner} {how}{_with_line(positions[-1], review, last)}.", review, last)
    verdict, line = review.verdicts[at], _with_line(positions[-1], review, at)
    if at == clincher - 1 and verdict.cause != "missed-win":
        harm = sent(effects_of(positions[at], verdict.move), winner)
        result = f"{it} won at once" if clincher == last else f"from there {it} forced the win"
        return _about(f"{loser} {harm} at move {at + 1}, and {result}{line}.", review, at)
    turn = f"in the Coach's view the game turned at move {at + 1}"
    if verdict.cause and verdict.cause != OPINION:
        harm = what_it_cost(positions[at], verdict.move, verdict.cause, winner)
        turn = f"{loser} {harm} at move {at + 1}"
    return _about(f"{turn}, and {winner} went on to win{line}.", review, at)


def _decisive_error(review: Review, winner: Voice, clincher: int) -> int | None:
    """The move that let the winner force it, if that is a key moment. Otherwise the worst key
    moment that threw a win away or was never recovered from, and failing that the first again."""
    loser, sign, fatal = other(winner.mark), 1 if winner.mark == "X" else -1, clincher - 1
    moments, verdicts = review.key_moments(loser), review.verdicts
    if fatal in moments:
        return fatal
    level = max((index for index, each in enumerate(verdicts) if each.lead * sign <= 0), default=-1)
    for index in review.errors(loser):
        if index in moments and (index > level or verdicts[index].cause == "missed-win"):
            return index
    return fatal if clincher and verdicts[fatal].better else None


def _drawn(positions: Sequence[UltimatePosition], review: Review, you: str) -> Summary:
    if (at := review.missed_win(you)) is not None:
        who = Voice(review.verdicts[at].mover, you).mover
        return _about(f"it was a draw, but {who} missed a forced win at move {at + 1}.", review, at)
    x, o = (positions[-1].boards.count(mark) for mark in MARKS)
    first, second = Voice("X", you).mover, Voice("O", you).mover
    taken = f"{first} took {plural(x, 'board')} and {second} took {o}"
    sentence = f"it was a draw: {taken}, with no three in a row."
    return _about(sentence, review, len(review.verdicts) - 1)


def _unfinished(end: UltimatePosition, review: Review, you: str, resigned: str) -> Summary:
    last, at = review.verdicts[-1], len(review.verdicts) - 1
    leader, lead = Voice("X" if last.lead > 0 else "O", you).mover, abs(last.lead)
    gave_up = f"{'you' if resigned == you else resigned} resigned"
    opening = gave_up if resigned else f"it is {Voice(end.turn, you).movers} move"
    if last.cause == "missed-win":
        missed = f"{Voice(last.mover, you).mover} missed a forced win at move {at + 1}"
        return _about(f"{opening}, after {missed}.", review, at)
    if last.board_line:
        forced = f"{gave_up} when {leader} could" if resigned else f"{leader} can"
        line = LINE_NAMES[last.board_line]
        return _about(f"{forced} force a win. One way runs along the {line}.", review, at)
    standing = "the game about level"
    if lead >= _AHEAD:
        standing = f"{leader} {'well ahead' if lead >= _FAR_AHEAD else 'ahead'}"
    return _about(f"{opening}, with {standing} in the Coach's view.", review, at)
