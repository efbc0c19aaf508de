"""Which moves are at fault, and what is proved about each move of a game.

A move is blamed only after `advice` is asked, and never if it is the move that a hint gives. A
better move is that one, a proved win, or one that is above suspicion. The searches that blame a
move never see the rest of the game. Hindsight only brings longer proofs within reach.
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
    Analyst,
    Evidence,
    Options,
    advice,
    glance,
    glance_after,
)
from game.ultimate.move_effects import effects_of
from game.ultimate.proofs import Prover
from game.ultimate.rules import UltimatePosition

# How far a better move's score must lead: if it has a plain merit that the move lacks, and if not.
SLIP, MISTAKE = 0.06, 0.2
_NEAR = 0.1  # A better move is at most this far behind the best.
DECIDED = 0.8  # A side with this score has all but won.
_advice = lru_cache(maxsize=64)(advice)  # So that what `judge` found out is not sought again.


class Fault(NamedTuple):
    better: int
    cost: float
    score: float  # After the better move, by the long search.


@dataclass(frozen=True)
class Case:
    """One move, with what is known of it."""

    position: UltimatePosition
    move: int
    before: Evidence
    score: float  # After it, for its mover.
    wins_in: int | None  # Its mover's turns, this one included.
    loses_in: int | None  # The other side's turns.
    ruled_out: int = 0  # It does not win in this many turns. Looked into only if another move wins.
    fault: Fault | None = None

    @property
    def misses_win(self) -> bool:
        return bool(self.before.wins_in and self.before.wins_in <= self.ruled_out)

    @property
    def loses_soon(self) -> bool:
        return bool(self.loses_in and self.loses_in <= EXACT_TURNS)


def examine_end(analyst: Analyst, end: UltimatePosition) -> Evidence | None:
    """The evidence on a game's last position, unless the game is over."""
    return None if end.finished else analyst.examine(end, glance(end), HEAVY_EFFORT, {})


def prove(analyst: Analyst, position: UltimatePosition, move: int, after: Evidence | None) -> Case:
    """`after` is about the position that the move led to, unless it ended the game."""
    loses_in = after.wins_in if after else None
    losses = {move: loses_in} if loses_in else {}
    before = analyst.examine(position, glance(position), LIGHT_EFFORT, losses)
    wins_in = after.loses_in + 1 if after and after.loses_in else None
    score = -after.score if after else 0
    return _with_slower_win(analyst, Case(position, move, before, score, wins_in, loses_in))


def blame(analyst: Analyst, case: Case) -> Case:
    """The case with its `fault`, if the move has one."""
    position, move, prover = case.position, case.move, analyst.prover
    if case.wins_in or case.before.loses_in:
        return case
    if not (case.misses_win or _is_suspect(prover, position, move)):
        return case
    advised = _advice(position)
    if advised.loses_in:
        return replace(case, before=advised)
    if advised.wins_in:
        wins_in = advised.wins_in if move == advised.best else None
        case = _with_slower_win(analyst, replace(case, before=advised, wins_in=wins_in))
    if case.wins_in or move == advised.best:
        return case
    if case.misses_win:
        return replace(case, fault=Fault(case.before.best, 1 - case.score, 1))
    if case.loses_soon:
        return replace(case, fault=Fault(advised.best, advised.score - case.score, advised.score))
    # The long search must agree, since a glance can overlook what it sees.
    score = advised.option(move).score
    floor = max(score + SLIP / 2, advised.score - _NEAR, -DECIDED)
    near = (each for each in advised.options if each.score >= floor and not advised.wins_in)
    options = (advised.option(advised.best), *near) if advised.score >= floor else ()
    for fault in _faults(position, move, options):
        if fault.better == advised.best or not _is_suspect(prover, position, fault.better):
            cost = min(fault.cost, fault.score - min(score, case.score))
            return _with_any_loss(analyst, replace(case, fault=fault._replace(cost=cost)))
    return case


def _with_any_loss(analyst: Analyst, case: Case) -> Case:
    """A fault that leaves its mover well behind may prove to lose, which says more."""
    if case.loses_in or case.score > -DECIDED / 2:
        return case
    turns = analyst.fastest_win(case.position.play(case.move), ADVICE_EFFORT).turns
    return replace(case, loses_in=turns, score=-1) if turns else case


def _with_slower_win(analyst: Analyst, case: Case) -> Case:
    """A slower win is no mistake, so wherever some move wins, look hard for a win by this one."""
    if case.loses_in:
        return replace(case, ruled_out=ALL_TURNS)
    if case.before.wins_in and not case.ruled_out:
        turns, ruled_out = analyst.fastest_win(case.position, HEAVY_EFFORT, case.move)
        case = replace(case, wins_in=turns or case.wins_in, ruled_out=ruled_out)
    if not case.wins_in:
        return case
    before = case.before
    if not before.wins_in:
        before = replace(before, best=case.move, wins_in=case.wins_in)
    return replace(case, before=before, score=1)


def _is_suspect(prover: Prover, position: UltimatePosition, move: int) -> bool:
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
    return any(_faults(position, move, tuple(each for each in options if each.score >= floor)))


def _faults(position: UltimatePosition, move: int, options: Options) -> Iterator[Fault]:
    """Those of these options that are clearly ahead of the move when each gets the same search:
    any that has a plain merit over it, and then the first."""
    played, score = effects_of(position, move), glance_after(position, move).score
    plain = [each for each in options if plain_cause(played, effects_of(position, each.moves[0]))]
    for margin, candidates in ((SLIP, plain), (MISTAKE, options[:1])):
        for (better, *_), outlook, _ in candidates:
            if (lead := glance_after(position, better).score - score) >= margin:
                yield Fault(better, lead, outlook)
