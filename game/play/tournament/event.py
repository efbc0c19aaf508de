"""Who is in a tournament, and the order in which they meet."""

from dataclasses import dataclass
from itertools import combinations

from game.core.errors import NoughtsError, check_range
from game.core.seeds import MAX_SEED
from game.play.bots.agents import MOVE_SECONDS
from game.play.games import Game
from game.play.players import Player
from game.play.series import MAX_GAMES

MAX_ENTRANTS = 64
GAMES_A_PAIRING = 20
Pairing = tuple[int, int]  # The lower entrant first. It is X in the first game.


@dataclass(frozen=True)
class Tournament:
    game: Game
    players: tuple[Player, ...]
    seed: int
    games: int = GAMES_A_PAIRING
    move_seconds: float = MOVE_SECONDS

    def __post_init__(self) -> None:
        check_entrants(len(self.players))
        check_range("--seed", self.seed, 0, MAX_SEED)
        if self.games < 2 or self.games % 2:
            raise NoughtsError(
                "--games must be even and at least 2, so that each side has both seats alike, "
                f"not {self.games}"
            )
        if (total := self.games * len(self.pairings)) > MAX_GAMES:
            raise NoughtsError(f"that is {total:,} games in all, and the limit is {MAX_GAMES:,}")

    @property
    def pairings(self) -> list[Pairing]:
        """Every pairing, in rounds in which nobody plays twice."""
        count = len(self.players)
        return sorted(combinations(range(count), 2), key=lambda pairing: sum(pairing) % count)


def check_entrants(count: int) -> None:
    if not 2 <= count <= MAX_ENTRANTS:
        raise NoughtsError(f"a tournament needs from 2 to {MAX_ENTRANTS} entrants, not {count:,}")
