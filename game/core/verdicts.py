"""What a game's coach makes of each move, and which moves matter most."""

from typing import Literal, NamedTuple

from game.core.lines import Line, Mark, other

Rating = Literal["good", "slip", "mistake", "lost"]  # "lost": nothing could be done.
OPINION = "opinion"
_KEY_MOMENTS = 3


class Verdict(NamedTuple):
    """Its `title` names no square and no board. The rest may give a better move away."""

    mover: Mark
    move: int
    grade: Rating
    title: str
    finding: str  # What the move did, or what it cost.
    lead: float  # After the move: from -1, a win for O, to 1, a win for X.
    wins: bool = False  # The move is proved to win.
    is_proved: bool = False  # The grade is, and is not only the Coach's view.
    line: tuple[int, ...] = ()  # The move, and the play that follows it.
    reply: int | None = None  # The answer that it allows.
    threat: tuple[Line, ...] = ()  # Lines of three squares that the other side gains by it.
    boards: tuple[int, ...] = ()  # In Ultimate, the boards to pick out.
    board_line: Line | None = None  # One line of boards that its forced win can make.
    # Only a slip or a mistake has any of the rest.
    better: tuple[int, ...] = ()
    instead: str = ""  # What the better move does.
    better_line: tuple[int, ...] = ()  # The first better move, and the play that follows it.
    chance: tuple[Line, ...] = ()  # Lines of three squares that it takes, blocks or builds.
    cause: str | None = None  # See docs/coach.md.
    turns: int | None = None  # Within which the cause's win is forced.
    cost: float = 0  # How far it falls short of the better move, from 0 to 2.
    is_hopeless: bool = False  # The game would be all but lost after the better move too.

    @property
    def sentence(self) -> str:
        return f"{self.finding} {self.instead}".rstrip()

    @property
    def line_owner(self) -> Mark:
        """Whose `board_line` is."""
        return self.mover if self.wins or self.cause == "missed-win" else other(self.mover)

    @property
    def basis(self) -> str:
        """The one label that says how far to trust it."""
        return "Proved" if self.is_proved else "The Coach's view"


class Summary(NamedTuple):
    """How a game was decided, or how it stands."""

    sentence: str = ""
    at: int | None = None  # The index of the move that it is about. It is drawn after that move.
    line: Line | None = None  # To draw: three boards in Ultimate, and three squares in 3×3.
    mark: Mark | None = None  # Whose line that is.
    boards: tuple[int, ...] = ()  # In Ultimate, the boards to pick out.


class Review(NamedTuple):
    """A review that is still being worked out has only its progress."""

    verdicts: tuple[Verdict, ...] = ()
    progress: float = 1
    summary: Summary = Summary()

    def errors(self, side: str) -> list[int]:
        """The indexes of this side's errors that mattered, worst first.

        Missed wins come first, then other errors with a cause, then mistakes with none.
        """
        ranks = {
            index: (each.cause == "missed-win", each.cause != OPINION, each.cost, index)
            for index, each in enumerate(self.verdicts)
            if each.mover == side and each.better and not each.is_hopeless
            if (each.grade, each.cause) != ("slip", OPINION)
        }
        return sorted(ranks, key=ranks.__getitem__, reverse=True)

    def key_moments(self, side: str) -> list[int]:
        """Up to three of `errors`, in game order. The last that is proved is always one."""
        errors = self.errors(side)
        last = max((index for index in errors if self.verdicts[index].is_proved), default=None)
        return sorted(sorted(errors, key=lambda index: index != last)[:_KEY_MOMENTS])

    def missed_win(self, side: str) -> int | None:
        """The index of this side's last missed win, or else of the other side's."""
        missed = [index for index, each in enumerate(self.verdicts) if each.cause == "missed-win"]
        return max(missed, key=lambda at: (self.verdicts[at].mover == side, at), default=None)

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
