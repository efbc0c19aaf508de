"""Some opponents share an id with Ultimate's, so it is easy to ask the wrong one."""

from game.core.errors import NoughtsError
from game.noughts.rules import Position


def require_3x3(position: object) -> None:
    """The solver would otherwise search an Ultimate position until memory ran out."""
    if not isinstance(position, Position):
        raise NoughtsError(
            f"this agent plays 3×3, so it needs a Position, not {type(position).__name__}; "
            'for an Ultimate opponent, pass game="ultimate" to get_agent'
        )
