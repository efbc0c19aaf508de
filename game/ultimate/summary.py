"""One sentence on how a game of Ultimate was decided, or how it stands."""

from collections.abc import Sequence

from game.core.lines import LINE_NAMES
from game.core.verdicts import Review, Summary
from game.ultimate.rules import UltimatePosition


def summarise(
    positions: Sequence[UltimatePosition], review: Review, you: str, resigned: str
) -> Summary:
    """`positions` are those before each move, and the last one."""
    end, last = positions[-1], len(review.verdicts) - 1 if review.verdicts else None
    if end.winner:
        line, who = end.winning_lines[0], "You" if end.winner == you else end.winner
        return Summary(f"{who} made the {LINE_NAMES[line]}.", last, line, end.winner)
    return Summary(f"{resigned} resigned." if resigned else f"{end.state}.", last)
