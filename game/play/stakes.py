"""What a game is played for. `Saves.end_game` pays it out."""

from enum import Enum, auto
from typing import NamedTuple

# A record knows this many of its latest games by id, so entering one again changes nothing.
GAMES_REMEMBERED = 10


class Prize(Enum):
    NOTHING = auto()
    STAR = auto()  # If the player does not have it yet.
    LEVEL = auto()  # Of the Nemesis, if it is still unbeaten.


class Stakes(NamedTuple):
    prize: Prize
    recorded: bool  # Whether its result is still to enter the player's records.


PRACTICE = Stakes(Prize.NOTHING, recorded=False)
