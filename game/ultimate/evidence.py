"""What can be found out about each move of a game: proofs, and a net's ranking of the options.

turns     a number of the winner's own moves. Every one here is a proved upper bound.
"""

from dataclasses import dataclass
from functools import partial

from game.core.agent import ShouldStop
from game.ultimate.agents import shipped_net
from game.ultimate.judge import judge_of
from game.ultimate.proofs import Proof, Prover
from game.ultimate.rules import UltimatePosition
from game.ultimate.search import Variation, search

EXACT_TURNS = 5  # No forced win this short is ever overlooked.
LIGHT_EFFORT, HEAVY_EFFORT = 500, 25_000  # Positions for a longer proof.
ALL_TURNS = 41


@dataclass
class Evidence:
    """About one position, for the side to move."""

    position: UltimatePosition
    options: dict[int, Variation]  # By move, the net's favourite first.
    best: int  # A proved win if there is one, and else the favourite that is not proved to lose.
    safe_for: int = 0  # After `best`, the other side has no forced win in this many turns.
    wins_in: int | None = None  # By playing `best`.
    loses_in: int | None = None  # Whatever it plays. `best` then lasts longest.

    @property
    def score(self) -> float:
        """From -1 to 1."""
        return 1 if self.wins_in else -1 if self.loses_in else self.options[self.best].score


class Analyst:
    """Use one for all the positions of a game, since it remembers what it has proved."""

    def __init__(self, nodes: int, should_stop: ShouldStop | None = None) -> None:
        self.prover = Prover()
        self._nodes, self._should_stop = nodes, should_stop

    def examine(self, position: UltimatePosition, effort: int, losses: dict[int, int]) -> Evidence:
        """The evidence on an unfinished position, given the turns in which some moves lose.

        `effort` is for each proof beyond EXACT_TURNS. It is raised where the result may turn: if
        a move is known to lose, or the net's search sees the end of the game.
        """
        lines = search(judge_of(shipped_net()), position, self._nodes, self._should_stop).lines
        options, losses = {line.moves[0]: line for line in lines}, dict(losses)
        effort = HEAVY_EFFORT if losses or lines[0].proven else effort
        for move in options:
            if move not in losses:
                turns, ruled_out = self.fastest_win(position.play(move), effort)
                if turns is None:
                    return self._with_any_win(Evidence(position, options, move, ruled_out), effort)
                losses[move] = turns
        longest = max(losses, key=losses.__getitem__)
        return Evidence(position, options, longest, loses_in=losses[longest])

    def fastest_win(
        self, position: UltimatePosition, effort: int, move: int | None = None
    ) -> Proof:
        """For the side to move: exact up to EXACT_TURNS, and beyond them while the effort lasts."""
        proof = self.prover.fastest_win(position, EXACT_TURNS, move=move)
        if proof.turns:
            return proof
        further = self.prover.fastest_win(position, ALL_TURNS, move=move, effort=effort)
        return further._replace(ruled_out=max(further.ruled_out, EXACT_TURNS))

    def _with_any_win(self, evidence: Evidence, effort: int) -> Evidence:
        position = evidence.position
        if turns := self.fastest_win(position, effort).turns:
            # The prover remembers the move that it found, so that one takes almost no effort.
            wins = partial(self.prover.wins_within, position, turns, effort=LIGHT_EFFORT)
            evidence.best = next(move for move in evidence.options if wins(move=move))
            evidence.wins_in = turns
        return evidence
