"""What a game's coach makes of each move, and which moves matter most."""

from typing import Literal, NamedTuple

from game.core.lines import Line, Mark

Rating = Literal["good", "slip", "mistake", "lost"]  # "lost": nothing could be done.
OPINION = "opinion"
_KEY_MOMENTS = 3


class Verdict(NamedTuple):
    mover: Mark
    move: int
    grade: Rating
    title: str
    finding: str
    lead: float  # After the move: from -1, a win for O, to 1, a win for X.
    wins: bool = False  # The move is proved to win.
    line: tuple[int, ...] = ()  # Play that bears the finding out, from before the move.
    threat: tuple[Line, ...] = ()  # Lines of three squares that the words are about.
    # Only a slip or a mistake has any of the rest.
    better: tuple[int, ...] = ()
    instead: str = ""  # What the better move does.
    cause: str | None = None  # See docs/commands.md.
    turns: int | None = None  # Within which the cause's win is forced.
    cost: float = 0  # How far the mover's lead fell, from 0 to 2.
    is_turning_point: bool = False  # It is proved to have missed a win, or allowed a loss.
    reply: int | None = None  # The answer that it allows.

    @property
    def sentence(self) -> str:
        return f"{self.finding} {self.instead}".rstrip()


class Review(NamedTuple):
    """A review that is still being worked out has only its progress."""

    verdicts: tuple[Verdict, ...] = ()
    progress: float = 1

    def key_moments(self, side: str) -> list[int]:
        """The indexes of up to three of this side's errors, in game order.

        The last turning point comes first, since it settled the game. Then come the others, then
        errors with a plain cause, then mistakes in the net's opinion, each by their cost.
        """
        errors = {
            index: (each.is_turning_point, each.cause != OPINION, each.cost)
            for index, each in enumerate(self.verdicts)
            if each.mover == side and each.better and (each.grade, each.cause) != ("slip", OPINION)
        }
        last = max((index for index, rank in errors.items() if rank[0]), default=None)
        ranked = sorted(errors, key=lambda index: (index == last, errors[index]), reverse=True)
        return sorted(ranked[:_KEY_MOMENTS])

    def clincher(self, side: str) -> int | None:
        """The index of the move from which all of this side's moves are proved to win."""
        first = None
        for index, verdict in enumerate(self.verdicts):
            if verdict.mover == side:
                first = (index if first is None else first) if verdict.wins else None
        return first


class Hint(NamedTuple):
    moves: tuple[int, ...]
    why: str
