"""Who plays in the final, and what its result means."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from game.play.tournament.standings import Placing, Scoreboard

FINAL_GAMES = 2


class Finalists(NamedTuple):
    placings: list[Placing]  # Two, or else all those who share the title with no final.
    drawn_from: int = 1  # How many were level for the second seat, which then went by lot.


def finalists(board: Scoreboard) -> Finalists:
    """The best two bots, or if there are not two, the best two entrants."""
    ranked = [each for each in board.standings() if each.rivals]
    bots = [each for each in ranked if board.tournament.players[each.entrant].bot]
    first, second, *_ = ranked = bots if len(bots) >= 2 else ranked
    level = [each for each in ranked if each.share == second.share]
    if first.share == second.share:
        return Finalists(level)
    return Finalists([first, Random(board.tournament.seed).choice(level)], len(level))


def champions(placings: Sequence[Placing], winners: Sequence[int | None]) -> list[int]:
    """Their indexes. `winners` has each game's, or None. A level final goes by the standings."""
    ranks = [(winners.count(seat), each.share) for seat, each in enumerate(placings)]
    return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]


def result_words(
    names: Sequence[str], winners: Sequence[int | None] = (), best: Sequence[int] = ()
) -> str:
    """How the title was decided, for the `best` of those with these names.

    >>> result_words(["Ann", "Bo"], [None, 1], [1])
    'Bo won one game against Ann, and drew the other.'
    """
    if len(names) > 2:
        return f"All {len(names)} have the same score, so they share the title."
    champion, rival = names[best[0]], names[1 - best[0]]
    if winners.count(0) != winners.count(1):
        if None in winners:
            return f"{champion} won one game against {rival}, and drew the other."
        return f"{champion} won both games against {rival}."
    games = f"{champion} and {rival} {'drew both games' if None in winners else 'won a game each'}."
    if len(best) == 1:
        return f"{games} {champion} takes the title for finishing higher in the tournament."
    return f"{games} They were level in the tournament too, so they share the title."
