"""The Coach's verdict on each move of a game, in words."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from game.core.text import plural
from game.core.verdicts import OPINION, Review, Verdict
from game.core.voice import Voice, capital, pronoun
from game.ultimate.causes import better_move_does, with_cause
from game.ultimate.evidence import HEAVY_EFFORT, Analyst, glance_after
from game.ultimate.grading import DECIDED, MISTAKE, SLIP, GradedMove, examine_end, grade
from game.ultimate.move_effects import did, effects_of, sent
from game.ultimate.proofs import Prover
from game.ultimate.rules import UltimatePosition
from game.ultimate.summary import summarise
from game.ultimate.winning_boards import WinningBoards, winning_boards

_GUESSED_MOVES = 6  # Of a line that is only the Coach's view.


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
    analyst, positions = Analyst(), list(accumulate(moves, UltimatePosition.play, initial=start))
    after = examine_end(analyst, positions[-1])
    graded_moves: list[GradedMove] = []
    for position, move in zip(reversed(positions[:-1]), reversed(moves), strict=True):
        graded_moves.append(grade(analyst, position, move, after))
        after = graded_moves[-1].before
        yield Review(progress=len(graded_moves) / (len(moves) + 1))
    verdicts: list[Verdict] = []
    for graded in reversed(graded_moves):
        is_lost = bool(graded.before.loses_in or (verdicts and verdicts[-1].wins))
        verdicts.append(_verdict(analyst.prover, graded, is_lost, Voice(graded.position.turn, you)))
    result = Review(tuple(verdicts))
    yield result._replace(summary=summarise(positions, result, you, resigned))


def judge(position: UltimatePosition, move: int, _reverse: bool = False, you: str = "") -> Verdict:
    """The verdict on one move."""
    *_, result = review(position, [move], you)
    return result.verdicts[0]


def _verdict(prover: Prover, graded: GradedMove, is_lost: bool, voice: Voice) -> Verdict:
    position, move = graded.position, graded.move
    lead = (-1 if is_lost else graded.score) * (1 if position.turn == "X" else -1)
    verdict = Verdict(position.turn, move, "good", _praise(graded), _story(graded, voice), lead)
    if graded.wins_in:
        return _as_win(prover, verdict, graded, voice)
    if is_lost:
        finding = f"{capital(voice.rival)} could force a win whatever {voice.mover} played."
        verdict = verdict._replace(grade="lost", title="Already lost", finding=finding)
        return _with_loss(prover, verdict, graded, voice)._replace(is_proved=True)
    if graded.better:
        return _as_error(prover, verdict, graded, voice)
    if graded.loses_in:
        verdict = verdict._replace(title="From here it was lost", is_proved=True)
    return _with_loss(prover, verdict, graded, voice)


def _praise(graded: GradedMove) -> str:
    if len(graded.position.moves) == 1:
        return "The only move"
    is_near = graded.before.score - graded.before.option(graded.move).score < SLIP / 2
    return "A good move" if is_near and graded.score > -DECIDED else "A fair move"


def _story(graded: GradedMove, voice: Voice) -> str:
    effects = effects_of(graded.position, graded.move)
    ending = "the game was drawn" if effects.after.finished else sent(effects, voice.rival)
    return f"{capital(voice.mover)} {did(effects)}, and {ending}."


def _as_win(prover: Prover, verdict: Verdict, graded: GradedMove, voice: Voice) -> Verdict:
    assert graded.wins_in
    line = prover.winning_line(graded.position, graded.wins_in, move=graded.move)
    boards = winning_boards(graded.position, line)
    verdict = verdict._replace(wins=True, is_proved=True)
    verdict = verdict._replace(boards=boards.needed, board_line=boards.line)
    if len(line) == 1:
        finding = f"{capital(voice.mover)} took {boards.words}."
        return verdict._replace(title="The winning move", finding=finding)
    finding = f"With this move, {voice.mover} could {_win_through(line, boards)}"
    return verdict._replace(title="A winning move", finding=finding, line=line)


def _with_loss(prover: Prover, verdict: Verdict, graded: GradedMove, voice: Voice) -> Verdict:
    """The verdict with the forced win that follows its move, if one is known."""
    if not graded.loses_in:
        return verdict
    after = graded.position.play(graded.move)
    line = prover.winning_line(after, graded.loses_in)
    boards = winning_boards(after, line)
    finding = f"After this move, {voice.rival} could {_win_through(line, boards)}"
    return verdict._replace(
        finding=finding, line=(graded.move, *line), boards=boards.needed, board_line=boards.line
    )


def _as_error(prover: Prover, verdict: Verdict, graded: GradedMove, voice: Voice) -> Verdict:
    """With the first cause that is known to hold: see docs/coach.md."""
    assert graded.better
    position, (better, cost, better_score) = graded.position, graded.better
    is_mistake = cost >= MISTAKE
    verdict = verdict._replace(
        grade="mistake" if is_mistake else "slip",
        title="A mistake" if is_mistake else "A slip",
        line=glance_after(position, graded.move).moves[:_GUESSED_MOVES],
        better=(better,),
        better_line=glance_after(position, better).moves[:_GUESSED_MOVES],
        cause=OPINION,
        cost=cost,
        is_hopeless=better_score < -DECIDED,
    )
    if graded.misses_win:
        return _as_missed_win(prover, _with_loss(prover, verdict, graded, voice), graded, voice)
    if turns := graded.loses_in or 0:
        effort = None if graded.loses_soon else HEAVY_EFFORT
        if prover.wins_within(position.play(better), turns, effort=effort) is False:
            return _as_allowed_win(_with_loss(prover, verdict, graded, voice), graded, voice)
    verdict = with_cause(verdict, position, voice)
    if not graded.loses_in:
        return verdict
    lost = _with_loss(prover, verdict, graded, voice)
    plain = "" if verdict.cause == OPINION else f"{verdict.finding} "
    return lost._replace(finding=plain + lost.finding, reply=None, threat=())


def _as_missed_win(prover: Prover, verdict: Verdict, graded: GradedMove, voice: Voice) -> Verdict:
    position, better, turns = graded.position, verdict.better[0], graded.before.wins_in
    assert turns
    line = prover.winning_line(position, turns, move=better)
    boards, turns = winning_boards(position, line), len(line) // 2 + 1
    finding = f"{capital(voice.mover)} had a chance to {_win_through(line, boards)}"
    if graded.loses_in:
        finding += f" Instead, {voice.rival} could {_win(verdict.line[1:])}."
    return verdict._replace(
        grade="mistake",
        title="From a win to a loss" if graded.loses_in else f"This missed a win in {turns}",
        finding=finding,
        is_proved=True,
        boards=boards.needed,
        board_line=boards.line,
        instead=better_move_does(effects_of(position, better), voice)
        + (" That forces the win." if turns > 1 else ""),
        better_line=line,
        chance=effects_of(position, better).takes,
        cause="missed-win",
        turns=turns,
    )


def _as_allowed_win(verdict: Verdict, graded: GradedMove, voice: Voice) -> Verdict:
    played, line = effects_of(graded.position, graded.move), verdict.line[1:]
    better = effects_of(graded.position, verdict.better[0])
    boards = winning_boards(played.after, line)
    return verdict._replace(
        grade="mistake",
        title="This allowed a forced win",
        finding=f"{capital(voice.mover)} {sent(played, voice.rival)}, and "
        f"{pronoun(voice.rival)} could {_win_through(line, boards)}",
        is_proved=True,
        reply=line[0],
        threat=played.gives.get(line[0], ()),
        instead=f"{better_move_does(better, voice)} That stops this win.",
        chance=better.takes or better.blocks,
        cause="allows-win",
        turns=len(line) // 2 + 1,
    )


def _win(line: Sequence[int]) -> str:
    """Words for a winning line that starts with the winner's move."""
    turns = len(line) // 2 + 1
    return "win at once" if turns == 1 else f"force a win in {plural(turns, 'move')}"


def _win_through(line: Sequence[int], boards: WinningBoards) -> str:
    """The same, to the end of the sentence, and with its boards."""
    if len(line) == 1:
        return f"{_win(line)} by taking {boards.words}."
    return f"{_win(line)}. {boards.route}"
