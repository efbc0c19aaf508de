"""The two games, each as the little that a match, a save or a command must know about it."""

from collections.abc import Callable
from dataclasses import dataclass

from game.core.errors import NoughtsError
from game.core.state import State
from game.noughts import rules as noughts
from game.ultimate import rules as ultimate


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: str
    start: State
    parse: Callable[[str], State]
    slow: bool  # Whether its agents take long enough over a move to stall a window.

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str]]:
        return find_game, (self.id,)  # So that `is` still works in another process.


NOUGHTS = Game("noughts", "3×3", noughts.START, noughts.Position.parse, slow=False)
ULTIMATE = Game("ultimate", "Ultimate", ultimate.START, ultimate.UltimatePosition.parse, slow=True)
GAMES = {game.id: game for game in (NOUGHTS, ULTIMATE)}


class WrongGameError(NoughtsError):
    def __init__(self, name: str, plays: Game, wanted: Game) -> None:
        super().__init__(
            f"{name} plays {plays.name}, not {wanted.name}; use it with --game {plays.id}, or "
            f'from Python with game="{plays.id}"'
        )
        self.name = name


class UnsolvedGameError(NoughtsError):
    """Ultimate was asked for something that takes every possible game."""

    def __init__(self, command: str, agent: str = "") -> None:
        whose = f"{agent} plays Ultimate, but " if agent else ""
        super().__init__(
            f"{whose}{command} is exact, and Ultimate "
            "has too many games to go through; use moves or match, with --game ultimate"
        )


def game_of(position: State) -> Game:
    return next(game for game in GAMES.values() if isinstance(position, type(game.start)))


def find_game(name: object) -> Game:
    """The game with this id, in any letter case."""
    if game := GAMES.get(str(name).strip().lower()):
        return game
    raise NoughtsError(f"there is no game {name!r:.40}; choose {' or '.join(GAMES)}")
