"""What the Coach can find out about a position: proofs, and the shipped net's view of each move.

turns     a number of the winner's own moves. Every one here is a proved upper bound.
score     the net's view, from -1 for a loss to 1 for a win
glance    a short search
advice    the move of a hint, from a long search and proofs

A glance and advice depend on the position alone, so a hint and a review get the same answers.
"""

from dataclasses import dataclass
from functools import lru_cache, partial

from game.core.agent import ShouldStop
from game.ultimate.agents import shipped_net
from game.ultimate.judge import judge_of
from game.ultimate.proofs import Proof, Prover
from game.ultimate.rules import UltimatePosition
from game.ultimate.search import Variation, search

EXACT_TURNS = 5  # No forced win this short is ever overlooked.
LIGHT_EFFORT, ADVICE_EFFORT, HEAVY_EFFORT = 500, 5_000, 25_000  # Positions for a longer proof.
ALL_TURNS = 41
_GLANCE_NODES, _ADVICE_NODES = 20_000, 500_000
PROMISING = 0.3  # A longer proof is sought only for a side with this score.

Options = tuple[Variation, ...]  # One for each move, the net's favourite first.


@dataclass(frozen=True)
class Evidence:
    """About one position, for the side to move."""

    options: Options
    best: int  # A proved win if there is one, and else the favourite that is not proved to lose.
    wins_in: int | None = None  # By playing `best`.
    loses_in: int | None = None  # Whatever it plays. `best` then lasts longest.

    @property
    def score(self) -> float:
        return 1 if self.wins_in else -1 if self.loses_in else self.option(self.best).score

    def option(self, move: int) -> Variation:
        return next(option for option in self.options if option.moves[0] == move)


class Analyst:
    """Remembers what it has proved, which lets it reach longer proofs earlier in the same game."""

    def __init__(self) -> None:
        self.prover = Prover()

    def examine(
        self, position: UltimatePosition, options: Options, effort: int, losses: dict[int, int]
    ) -> Evidence:
        """The evidence on an unfinished position, given the turns in which some moves lose.

        `effort` is for each proof beyond EXACT_TURNS, for a side that looks promising. Where the
        result may turn it is raised, and spent however things look: that is if a move is known to
        lose, or the net's search sees the end of the game.
        """

        def effort_at(score: float) -> int:
            return HEAVY_EFFORT if may_turn else effort if score >= PROMISING else 0

        may_turn, losses = bool(losses) or options[0].proven, dict(losses)
        for (move, *_), score, _ in options:
            if move not in losses:
                turns = self.fastest_win(position.play(move), effort_at(-score)).turns
                if turns is None:
                    return self.with_any_win(position, Evidence(options, move), effort_at(score))
                losses[move] = turns
        longest = max(losses, key=losses.__getitem__)
        return Evidence(options, longest, loses_in=losses[longest])

    def fastest_win(
        self, position: UltimatePosition, effort: int, move: int | None = None
    ) -> Proof:
        """For the side to move: exact up to EXACT_TURNS, and beyond them while the effort lasts."""
        proof = self.prover.fastest_win(position, EXACT_TURNS, move=move)
        if proof.turns:
            return proof
        further = self.prover.fastest_win(position, ALL_TURNS, move=move, effort=effort)
        return further._replace(ruled_out=max(further.ruled_out, EXACT_TURNS))

    def with_any_win(self, position: UltimatePosition, found: Evidence, effort: int) -> Evidence:
        """The evidence with the fastest win that this effort finds, if it finds one."""
        turns = self.fastest_win(position, effort).turns
        if turns is None:
            return found
        # The prover remembers the move that it found, so that one takes almost no effort.
        wins = partial(self.prover.wins_within, position, turns, effort=LIGHT_EFFORT)
        best = next(moves[0] for moves, _, _ in found.options if wins(move=moves[0]))
        return Evidence(found.options, best, wins_in=turns)


@lru_cache(maxsize=256)
def glance(position: UltimatePosition) -> Options:
    return search(judge_of(shipped_net()), position, _GLANCE_NODES, haste=3).lines


def glance_after(position: UltimatePosition, move: int) -> Variation:
    """The move by a search of its own, so that any two moves can be given the same one."""
    after = position.play(move)
    if after.finished:
        return Variation((move,), 1 if after.winner else 0, proven=True)
    reply = glance(after)[0]
    return Variation((move, *reply.moves), -reply.score, reply.proven)


def advice(position: UltimatePosition, should_stop: ShouldStop | None = None) -> Evidence:
    options = search(judge_of(shipped_net()), position, _ADVICE_NODES, should_stop).lines
    return Analyst().examine(position, options, ADVICE_EFFORT, {})
