"""The verdict on each move of a game. A proof is stated as a fact, and the rest as a net's view."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from game.core.text import plural
from game.core.verdicts import OPINION, Review, Verdict
from game.ultimate.causes import Voice, capital, with_plain_cause
from game.ultimate.evidence import ALL_TURNS, HEAVY_EFFORT, LIGHT_EFFORT, Analyst, Evidence
from game.ultimate.move_effects import did, effects_of, sent
from game.ultimate.rules import UltimatePosition
from game.ultimate.summary import summarise

_NODES = 20_000  # For each of some fifty positions.
_SLIP, _MISTAKE = 0.06, 0.15  # Costs, where scores run from -1 to 1.
_HOPELESS = -0.85
_GUESSED_MOVES = 4  # Of a line that is only the net's view.


class _Case(NamedTuple):
    """One move, with what is known of it."""

    before: Evidence
    move: int
    score: float  # After it, for its mover.
    wins_in: int | None  # Its mover's turns, this one included.
    loses_in: int | None  # The other side's turns.
    ruled_out: int  # It does not win in this many turns. Looked into only if another move wins.


def review(
    start: UltimatePosition,
    moves: Sequence[int],
    you: str = "",
    _reverse: bool = False,
    resigned: str = "",
) -> Iterator[Review]:
    """The progress so far, and last of all the verdicts. The side with the mark `you` is called so.

    It works back from the end, where proofs are short, and tries hardest where the result turns.
    """
    analyst = Analyst(_NODES)
    *positions, end = accumulate(moves, UltimatePosition.play, initial=start)
    after = None if end.finished else analyst.examine(end, HEAVY_EFFORT, {})
    cases: list[_Case] = []
    for position, move in zip(reversed(positions), reversed(moves), strict=True):
        cases.append(_weigh(analyst, position, move, after))
        after = cases[-1].before
        yield Review(progress=len(cases) / (len(moves) + 1))
    verdicts: list[Verdict] = []
    for case in reversed(cases):
        is_lost = bool(case.before.loses_in or (verdicts and verdicts[-1].wins))
        verdicts.append(_judge(analyst, case, is_lost, Voice(case.before.position.turn, you)))
    result = Review(tuple(verdicts))
    yield result._replace(summary=summarise([*positions, end], result, you, resigned))


def judge(position: UltimatePosition, move: int, _reverse: bool = False, you: str = "") -> Verdict:
    """The verdict on one move."""
    *_, result = review(position, [move], you)
    return result.verdicts[0]


def _weigh(
    analyst: Analyst, position: UltimatePosition, move: int, after: Evidence | None
) -> _Case:
    """`after` is about the position that the move led to, unless it ended the game."""
    loses_in = after.wins_in if after else None
    before = analyst.examine(position, LIGHT_EFFORT, {move: loses_in} if loses_in else {})
    wins_in = after.loses_in + 1 if after and after.loses_in else None
    ruled_out = ALL_TURNS if loses_in else 0
    if before.wins_in and not loses_in:  # A slower win is no mistake, so look hard for one.
        turns, ruled_out = analyst.fastest_win(position, HEAVY_EFFORT, move)
        wins_in = turns or wins_in
    if wins_in and not before.wins_in:
        before.best, before.wins_in = move, wins_in
    score = 1 if wins_in else -after.score if after else 0
    return _Case(before, move, score, wins_in, loses_in, ruled_out)


def _judge(analyst: Analyst, case: _Case, is_lost: bool, voice: Voice) -> Verdict:
    before, move, position = case.before, case.move, case.before.position
    lead = (-1 if is_lost else case.score) * (1 if position.turn == "X" else -1)
    verdict = Verdict(position.turn, move, "good", "A fair move", _story(case, voice), lead)
    if case.wins_in:
        return _as_win(analyst, verdict, position, case.wins_in, voice)
    if is_lost:
        finding = "Every move here loses by force, so this one was no mistake."
        return verdict._replace(grade="lost", title="Already lost", finding=finding)
    if move == before.best:
        title = "The only move" if len(position.moves) == 1 else "The net's own choice"
        return verdict._replace(title=title)
    # Two estimates, from the search before the move and the one after it. Each alone is noisy.
    gap, fall = before.score - before.options[move].score, before.score - case.score
    is_turning_point = bool(before.wins_in or case.loses_in)
    if not is_turning_point and (gap <= 0 or min((gap + fall) / 2, fall) < _SLIP):
        return verdict._replace(instead="The net sees nothing clearly better.")
    cost = fall if is_turning_point else (gap + fall) / 2
    is_mistake = is_turning_point or cost >= _MISTAKE
    verdict = verdict._replace(
        grade="mistake" if is_mistake else "slip",
        title=f"A {'mistake' if is_mistake else 'slip'}, the net thinks",
        better=(before.best,),
        instead="The net rates another move higher. That is only its opinion.",
        cause=OPINION,
        cost=cost,
        is_proved=is_turning_point,
        line=before.options[move].moves[:_GUESSED_MOVES],
        better_line=before.options[before.best].moves[:_GUESSED_MOVES],
    )
    verdict = with_plain_cause(verdict, position, voice)
    return _with_proof(analyst, verdict, case, voice) if is_turning_point else verdict


def _story(case: _Case, voice: Voice) -> str:
    effects = effects_of(case.before.position, case.move)
    ending = "the game was drawn" if effects.after.finished else sent(effects, voice.rival)
    return f"{capital(voice.mover)} {did(effects)}, and {ending}."


def _as_win(
    analyst: Analyst, verdict: Verdict, position: UltimatePosition, turns: int, voice: Voice
) -> Verdict:
    if turns == 1:
        finding = f"{capital(voice.mover)} completed three boards in a row."
        return verdict._replace(title="The winning move", finding=finding, wins=True)
    finding = f"After it, {_could_win(voice.mover, voice.rival, turns - 1)}."
    line = analyst.prover.winning_line(position, turns, move=verdict.move)
    return verdict._replace(title="A winning move", finding=finding, wins=True, line=line)


def _with_proof(analyst: Analyst, verdict: Verdict, case: _Case, voice: Voice) -> Verdict:
    """For a move that missed a forced win, or allowed one. That is its cause only if the better
    move is proved to differ in as many turns; a plain cause otherwise stands."""
    before, prover, position = case.before, analyst.prover, case.before.position
    allowed = ""
    if case.loses_in:
        allowed = f"After this move, {_could_win(voice.rival, voice.mover, case.loses_in)}."
    if turns := before.wins_in:
        soon = "at once" if turns == 1 else f"by force in {turns} moves"
        instead = f"With another move, {voice.mover} could have won {soon}."
        if case.ruled_out < turns:
            return verdict._replace(title="This may have let a win go", instead=instead)
        missed = "This move does not." if turns == 1 else "This move cannot win so soon."
        return verdict._replace(
            title="From a win to a loss" if allowed else f"This missed a win in {turns}",
            finding=instead,
            instead=allowed or missed,
            cause="missed-win",
            turns=turns,
            better_line=prover.winning_line(position, turns, move=before.best),
            threat=(),
            reply=None,
        )
    assert case.loses_in
    line = (case.move, *prover.winning_line(position.play(case.move), case.loses_in))
    if before.safe_for < case.loses_in:
        title = "From here it was lost" if verdict.cause == OPINION else verdict.title
        return verdict._replace(title=title, finding=f"{verdict.finding} {allowed}", line=line)
    instead = f"After another move, {voice.rival} could not have won so soon."
    if before.score < _HOPELESS:
        instead += " But the net thinks the game was as good as lost already."
    return verdict._replace(
        title="This allowed a forced win",
        finding=allowed,
        instead=instead,
        cause="allows-win",
        turns=case.loses_in,
        line=line,
        threat=effects_of(position, case.move).gives.get(line[1], ()),
        reply=line[1],
    )


def _could_win(winner: str, loser: str, turns: int) -> str:
    if turns == 1:
        return f"{winner} could win with the next move"
    return f"{winner} could force a win in {plural(turns, 'move')}, whatever {loser} did"
