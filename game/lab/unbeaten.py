"""A quick test of whether a genome's net can lose, for use between generations."""

from functools import cache
from typing import NamedTuple

from game.lab.boards import Boards
from game.lab.population import Specimen
from game.noughts.rules import all_positions, folding


class _Tree(NamedTuple):
    """Positions by number, the empty board first."""

    children: list[list[int]]
    won: list[bool]  # By the side that just moved.
    boards: Boards


def can_lose(specimen: Specimen) -> bool:
    children, won, boards = _tree(specimen.body.folded)
    scores = specimen.body.outputs(specimen.genome, boards).tolist()
    pending, seen = [0, *children[0]], set()  # Positions in which the net is to move.
    while pending:
        moves = children[pending.pop()]
        top = max((scores[move] for move in moves), default=0)
        for move in moves:
            if scores[move] == top and move not in seen:
                seen.add(move)
                if any(won[reply] for reply in children[move]):
                    return True
                pending += children[move]
    return False


@cache
def _tree(folded: bool) -> _Tree:
    fold = folding(folded)
    positions = list(dict.fromkeys(map(fold, all_positions())))
    number = {position: index for index, position in enumerate(positions)}
    return _Tree(
        [[number[fold(position.play(move))] for move in position.moves] for position in positions],
        [position.winner is not None for position in positions],
        Boards(positions, turned=folded),
    )
