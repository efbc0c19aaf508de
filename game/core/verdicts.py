"""What a game's coach makes of each move, and which moves matter most."""

from typing import Literal, NamedTuple

from game.core.lines import Line, Mark

Grade = Literal["good", "slip", "mistake", "lost"]  # "lost": nothing could be done.


class Verdict(NamedTuple):
    mover: Mark
    move: int
    grade: Grade
    title: str
    finding: str
    lead: float  # After the move: from -1, a win for O, to 1, a win for X.
    better: tuple[int, ...] = ()  # Only a slip or a mistake has any.
    instead: str = ""  # What the better move does.
    cost: float = 0  # How far the mover's lead fell, from 0 to 2.
    threat: tuple[Line, ...] = ()  # Lines of three squares that the words are about.

    @property
    def sentence(self) -> str:
        return f"{self.finding} {self.instead}".rstrip()


class Review(NamedTuple):
    """A review that is still being worked out has only its progress."""

    verdicts: tuple[Verdict, ...] = ()
    progress: float = 1

    def costliest(self, sides: str) -> int | None:
        """The index of these sides' costliest move. Of equal ones, it is the last."""
        costs = {i: each.cost for i, each in enumerate(self.verdicts) if each.mover in sides}
        return max(filter(costs.get, reversed(costs)), key=costs.__getitem__, default=None)
