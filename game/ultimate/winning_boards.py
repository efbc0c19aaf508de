"""The boards that a forced win runs through, and the words for them."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from game.core.lines import LINE_NAMES, Line, Mark
from game.core.phrases import name_squares
from game.ultimate.rules import UltimatePosition


class WinningBoards(NamedTuple):
    winner: Mark
    line: Line  # Of boards.
    needed: tuple[int, ...]  # Those of them that the winner has yet to take.

    @property
    def words(self) -> str:
        """To follow "by taking"."""
        if len(self.needed) == len(self.line):
            return f"the three boards of the {LINE_NAMES[self.line]}"
        return f"{name_boards(self.needed)}, for the {LINE_NAMES[self.line]}"

    @property
    def route(self) -> str:
        """A sentence on where the win runs. Another defence may send it along another line."""
        return f"One way runs through {self.words}."


def winning_boards(position: UltimatePosition, play: Sequence[int]) -> WinningBoards:
    """`play` is both sides' moves from `position` to a win, as `Prover.winning_line` gives them.

    >>> from game.ultimate.proofs import Prover
    >>> position = UltimatePosition.parse(
    ...     "36 8 79 64 10 11 19 15 55 9 1 12 32 52 68 53 75 33 61 65 21 27 7 63 4 38 23 51 58 44 "
    ...     "80 74 22"
    ... )
    >>> winning_boards(position, Prover().winning_line(position, 1)).words
    'the centre board, for the middle column'
    """
    end = reduce(UltimatePosition.play, play, position)
    assert end.winner
    options = (
        WinningBoards(end.winner, line, tuple(b for b in line if position.boards[b] != end.winner))
        for line in end.winning_lines
    )
    return min(options, key=lambda each: len(each.needed))


def name_boards(boards: Sequence[int]) -> str:
    return f"the {name_squares(boards)} board{'s' if len(boards) > 1 else ''}"
