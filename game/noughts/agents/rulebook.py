"""Opponents that follow a list of rules: Easy, Medium, Hard, and the mix that is Sabotaged."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from game.core.agent import Agent, Choice, Reason, evenly
from game.core.lines import CENTRE, CORNERS, SIDES, Mark, other
from game.noughts.agents.guard import require_3x3
from game.noughts.rules import Position

Named = dict[int, Reason]  # The squares that a rule would play, each with its reason.
Rule = Callable[[Position], Named]  # It names no square where it does not apply.


def _on_lines(position: Position, kind: str, mark: Mark, held: int, at_least: int = 1) -> Named:
    """The free squares on `at_least` lines that hold `held` of `mark` and nothing else."""
    lines = {square: position.open_lines(mark, held, square) for square in position.moves}
    return {
        square: Reason(kind, lines=found)
        for square, found in lines.items()
        if len(found) >= at_least
    }


def _among(position: Position, kind: str, squares: Iterable[int]) -> Named:
    return {square: Reason(kind) for square in squares if square in position.moves}


def win(position: Position) -> Named:
    return _on_lines(position, "win", position.turn, held=2)


def block(position: Position) -> Named:
    return _on_lines(position, "block", other(position.turn), held=2)


def build(position: Position) -> Named:
    return _on_lines(position, "build", position.turn, held=1)


def start_line(position: Position) -> Named:
    return _on_lines(position, "start", position.turn, held=0)


def fork(position: Position) -> Named:
    return _on_lines(position, "fork", position.turn, held=1, at_least=2)


def block_fork(position: Position) -> Named:
    """If the other side could fork, make two in a line, so that it must block instead.

    The block must not itself be a fork. If there is no such move, take a square where it forks.
    """
    forks = position.fork_squares(other(position.turn))
    if not forks:
        return {}
    forcing = {
        square: Reason("force", squares=forks, lines=reason.lines)
        for square, reason in build(position).items()
        if not set(position.play(square).winning_squares(position.turn)) & set(forks)
    }
    return forcing or _on_lines(position, "take fork", other(position.turn), held=1, at_least=2)


def centre(position: Position) -> Named:
    return _among(position, "centre", [CENTRE])


def opposite_corner(position: Position) -> Named:
    return {
        corner: Reason("opposite", squares=(8 - corner,))
        for corner in CORNERS
        if corner in position.moves and position.cells[8 - corner] == other(position.turn)
    }


def corner(position: Position) -> Named:
    return _among(position, "corner", CORNERS)


def side(position: Position) -> Named:
    return _among(position, "side", SIDES)


def anywhere(position: Position) -> Named:
    return _among(position, "anywhere", position.moves)


class Guesser:
    """Any free square."""

    def choices(self, position: Position) -> tuple[Choice, ...]:
        return evenly(dict.fromkeys(position.moves, Reason("random")))


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Plays evenly among the squares of the first rule that names any."""

    rules: tuple[Rule, ...]
    _known: dict[Position, tuple[Choice, ...]] = field(default_factory=dict, repr=False)

    def choices(self, position: Position) -> tuple[Choice, ...]:
        require_3x3(position)
        if position not in self._known:
            self._known[position] = self._consult(position)
        return self._known[position]

    def _consult(self, position: Position) -> tuple[Choice, ...]:
        for number, rule in enumerate(self.rules, 1):
            if named := rule(position):
                return evenly({square: replace(named[square], rule=number) for square in named})
        return ()


@dataclass(frozen=True)
class Unreliable:
    """Plays as `skilled`, except when it slips and plays as `clumsy`."""

    skilled: Agent
    clumsy: Agent
    slip_chance: Fraction

    def choices(self, position: Position) -> tuple[Choice, ...]:
        moods = ((self.skilled, 1 - self.slip_chance, False), (self.clumsy, self.slip_chance, True))
        return tuple(
            Choice(square, share * chance, replace(reason, slipped=slipped))
            for agent, share, slipped in moods
            for square, chance, reason in agent.choices(position)
        )


EASY = Guesser()
MEDIUM = Rulebook((win, block, build, start_line, anywhere))
# It never loses from the start, but its rules throw away 36 of the 4,520 unfinished positions, such
# as X....O.X. So the Coach asks the solver, never Hard.
HARD = Rulebook((win, block, fork, block_fork, centre, opposite_corner, corner, side))
SABOTAGED = Unreliable(HARD, EASY, slip_chance=Fraction(2, 5))
