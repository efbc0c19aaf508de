"""What a net makes of each small board."""

from game.ultimate.batch import Batch
from game.ultimate.boards import catalogue
from game.ultimate.net import UltimateNet
from game.ultimate.rules import UltimatePosition
from game.ultimate.tables import read_boards


def rate_boards(net: UltimateNet, position: UltimatePosition) -> tuple[float, ...]:
    """Whose each small board looks, from -1 for O to 1 for X."""
    boards, claims = catalogue(), read_boards([net])[0, 0]
    shapes = boards.shape[Batch.of([position]).codes[0]]
    leads = claims[shapes] - claims[boards.swapped_shape[shapes]]
    return tuple((leads if position.turn == "X" else -leads).tolist())
