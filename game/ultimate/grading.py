"""What is proved about each move of a game, and whether another move was better.

A move is faulted only after the hint has been worked out, and never if it is the hint's. A better
move is the hint's, a proved win, or one that does not look bad itself. The net's searches never see
the rest of the game: hindsight only brings longer proofs within reach. See docs/coach.md.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from game.ultimate.causes import plain_cause
from game.ultimate.evidence import (
    ADVICE_EFFORT,
    ALL_TURNS,
    EXACT_TURNS,
    HEAVY_EFFORT,
    LIGHT_EFFORT,
    PROMISING,
    Analyst,
    Evidence,
    Options,
    advice,
    glance,
    glance_after,
)
from game.ultimate.move_effects import effects_of
from game.ultimate.proofs import Prover, turns_left
from game.ultimate.rules import UltimatePosition

# How far a better move's score must lead: if it has a plain merit that the move lacks, and if not.
SLIP, MISTAKE = 0.06, 0.2
_NEAR = 0.1  # A better move is at most this far behind the best.
DECIDED = 0.8  # A side with this score has all but won.
_ENDGAME_TURNS = 18  # The mover has room for at most this many more marks.
_SLOWER_WIN_EFFORT = 4 * HEAVY_EFFORT  # It is seldom used up, and it spares a move that still wins.
_cached_advice = lru_cache(maxsize=64)(advice)  # Every answer to one question needs the same hint.


class BetterMove(NamedTuple):
    move: int
    lead: float  # In score, over the move played.
    score: float  # After it, by the long search.


@dataclass(frozen=True)
class GradedMove:
    position: UltimatePosition
    move: int
    before: Evidence
    score: float  # After it, for its mover.
    wins_in: int | None  # Its mover's turns, this one included.
    loses_in: int | None  # The other side's turns.
    ruled_out: int = 0  # It does not win in this many turns. Looked into only if another move wins.
    better: BetterMove | None = None

    @property
    def misses_win(self) -> bool:
        return bool(self.before.wins_in and self.before.wins_in <= self.ruled_out)

    @property
    def loses_soon(self) -> bool:
        return bool(self.loses_in and self.loses_in <= EXACT_TURNS)


def examine_end(analyst: Analyst, end: UltimatePosition) -> Evidence | None:
    """The evidence on a game's last position, unless the game is over."""
    return None if end.finished else analyst.examine(end, glance(end), HEAVY_EFFORT, {})


def grade(
    analyst: Analyst, position: UltimatePosition, move: int, after: Evidence | None
) -> GradedMove:
    """`after` is about the position that the move led to, unless it ended the game."""
    loses_in = after.wins_in if after else None
    wins_in = after.loses_in + 1 if after and after.loses_in else None
    losses = {move: loses_in} if loses_in else {}
    before = analyst.examine(position, glance(position), LIGHT_EFFORT, losses)
    # If the move loses, `examine` has already tried its hardest.
    if not (wins_in or loses_in or before.wins_in or before.loses_in):
        before = analyst.with_any_win(position, before, _effort_to_match_hint(position, before))
    graded = GradedMove(position, move, before, -after.score if after else 0, wins_in, loses_in)
    return _with_better_move(analyst, _with_slower_win(analyst, graded))


def _effort_to_match_hint(position: UltimatePosition, before: Evidence) -> int:
    """Enough to find the wins that a hint proves, without its long search at every move.

    A glance can like a move that throws such a win away, so this is spent however the move looks.
    """
    signs = (before.score >= PROMISING) + (turns_left(position) <= _ENDGAME_TURNS)
    return (0, ADVICE_EFFORT, HEAVY_EFFORT)[signs]


def _with_better_move(analyst: Analyst, graded: GradedMove) -> GradedMove:
    """With `better` if there is one, and with whatever the hint proves on the way."""
    position, move, prover = graded.position, graded.move, analyst.prover
    if graded.wins_in or graded.before.loses_in:
        return graded
    if not (graded.misses_win or graded.loses_in or _looks_bad(prover, position, move)):
        return graded
    hint = _cached_advice(position)
    if hint.loses_in:
        return replace(graded, before=hint)
    if hint.wins_in:
        wins_in = hint.wins_in if move == hint.best else None
        graded = _with_slower_win(analyst, replace(graded, before=hint, wins_in=wins_in))
    if graded.wins_in or move == hint.best:
        return graded
    if graded.misses_win:
        return replace(graded, better=BetterMove(graded.before.best, 1 - graded.score, 1))
    if graded.loses_in and _cannot_lose(prover, position, hint.best):
        score = max(hint.score, 0)
        return replace(graded, better=BetterMove(hint.best, score - graded.score, score))
    if graded.loses_soon:
        return replace(graded, better=BetterMove(hint.best, hint.score - graded.score, hint.score))
    if _looks_bad(prover, position, move) and (better := _better_by_score(prover, graded, hint)):
        return _with_any_loss(analyst, replace(graded, better=better))
    return graded


def _cannot_lose(prover: Prover, position: UltimatePosition, move: int) -> bool:
    return prover.wins_within(position.play(move), ALL_TURNS, effort=HEAVY_EFFORT) is False


def _better_by_score(prover: Prover, graded: GradedMove, hint: Evidence) -> BetterMove | None:
    """The hint's long search must agree, since a glance can overlook what it sees."""
    score = hint.option(graded.move).score
    floor = max(score + SLIP / 2, hint.score - _NEAR, -DECIDED)
    if hint.score < floor:
        return None
    near = (each for each in hint.options if each.score >= floor and not hint.wins_in)
    for better in _clearly_ahead(graded.position, graded.move, (hint.option(hint.best), *near)):
        if better.move == hint.best or not _looks_bad(prover, graded.position, better.move):
            return better._replace(lead=min(better.lead, better.score - min(score, graded.score)))
    return None


def _with_any_loss(analyst: Analyst, graded: GradedMove) -> GradedMove:
    """A fault that leaves its mover well behind may prove to lose, which says more."""
    if graded.loses_in or graded.score > -DECIDED / 2:
        return graded
    turns = analyst.fastest_win(graded.position.play(graded.move), ADVICE_EFFORT).turns
    return replace(graded, loses_in=turns, score=-1) if turns else graded


def _with_slower_win(analyst: Analyst, graded: GradedMove) -> GradedMove:
    """A slower win is no mistake, so wherever some move wins, look hard for a win by this one."""
    if graded.loses_in:
        return replace(graded, ruled_out=ALL_TURNS)
    if graded.before.wins_in and not graded.ruled_out:
        turns, ruled_out = analyst.fastest_win(graded.position, _SLOWER_WIN_EFFORT, graded.move)
        graded = replace(graded, wins_in=turns or graded.wins_in, ruled_out=ruled_out)
    if not graded.wins_in:
        return graded
    before = graded.before
    if not before.wins_in:
        before = replace(before, best=graded.move, wins_in=graded.wins_in)
    return replace(graded, before=before, score=1)


def _looks_bad(prover: Prover, position: UltimatePosition, move: int) -> bool:
    """Whether the move looks bad enough at a glance to be worth the long search."""
    options = glance(position)
    top = options[0]
    if (top.proven and top.score > 0) or prover.wins_within(position, EXACT_TURNS):
        return True
    if prover.wins_within(position.play(move), EXACT_TURNS):
        return True
    score = glance_after(position, move).score
    if move == top.moves[0] or top.score < -DECIDED or score > DECIDED:
        return False
    floor = max(score + SLIP / 2, top.score - _NEAR)
    near = tuple(each for each in options if each.score >= floor)
    return any(_clearly_ahead(position, move, near))


def _clearly_ahead(position: UltimatePosition, move: int, options: Options) -> Iterator[BetterMove]:
    """Those of these options that are clearly ahead of the move when each gets the same search:
    any that has a plain merit over it, and then the first."""
    played, score = effects_of(position, move), glance_after(position, move).score
    plain = [each for each in options if plain_cause(played, effects_of(position, each.moves[0]))]
    for margin, candidates in ((SLIP, plain), (MISTAKE, options[:1])):
        for (better, *_), long_score, _ in candidates:
            if (lead := glance_after(position, better).score - score) >= margin:
                yield BetterMove(better, lead, long_score)
