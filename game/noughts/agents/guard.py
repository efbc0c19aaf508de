"""The check that a 3×3 agent was given a 3×3 position."""

from game.core.errors import NoughtsError
from game.noughts.rules import Position


def require_3x3(position: object) -> None:
    """Raise NoughtsError unless `position` is a 3×3 `Position`.

    The mistake is easy to make, since both games have an opponent called "hard", and the solver
    would search an Ultimate position until memory ran out.
    """
    if not isinstance(position, Position):
        raise NoughtsError(
            f"this agent plays 3×3, so it needs a Position, not {type(position).__name__}; "
            'for an Ultimate opponent, pass game="ultimate" to get_agent'
        )
