"""What the solver says about a move, and about a whole game."""

from collections.abc import Sequence
from typing import NamedTuple

from game.coach.phrases import name_squares
from game.rules import SQUARE_NAMES, Position
from game.solver import Result, Value, analyse, best_moves, solve


class Verdict(NamedTuple):
    """A move's result beside the best that was on offer."""

    best: Result
    played: Result
    better: tuple[int, ...]  # Empty unless the move made the result worse.
    title: str
    sentence: str

    @property
    def is_mistake(self) -> bool:
        return self.played < self.best


def label(value: Value) -> str:
    """
    >>> label(Value(Result.LOSS, 4))
    'loses in 2'
    """
    if value.result == Result.DRAW:
        return "draw"
    return f"{'wins' if value.result == Result.WIN else 'loses'} in {value.winner_moves}"


def judge(before: Position, square: int, reverse: bool = False) -> Verdict:
    """The verdict on one move. With `reverse`, the mover's aim is not to make a line."""
    values = analyse(before, reverse)
    best, played = solve(before, reverse).result, values[square].result
    name = SQUARE_NAMES[square].capitalize()
    if played == best:
        title, said = _SOUND[reverse][best]
        if before.play(square).winner and not reverse:
            title, said = "The winning move", "completes the line"
        return Verdict(best, played, (), title, f"{name} {said}.")
    if reverse:
        better = tuple(move for move, value in values.items() if value.result == best)
    else:
        better = best_moves(before)
    title, said = _MISTAKES[reverse][best, played]
    instead = name_squares(better, "or").capitalize()
    return Verdict(
        best, played, better, title, f"{name} {said}. {instead} {_SOUND[reverse][best][1]}."
    )


def turning_point(verdicts: Sequence[Verdict], movers: Sequence[bool]) -> int | None:
    """The move to show first: among those marked in `movers`, the last one that lost the
    game, or else the first that let a win go.
    """
    mistakes = [i for i, verdict in enumerate(verdicts) if verdict.is_mistake and movers[i]]
    if mistakes and verdicts[mistakes[-1]].played == Result.LOSS:
        last_own = max(i for i in range(len(verdicts)) if movers[i])
        if verdicts[last_own].played == Result.LOSS:
            return mistakes[-1]
    return next(
        (i for i in mistakes if verdicts[i].best == Result.WIN), mistakes[0] if mistakes else None
    )


# Both tables are indexed by `reverse` first.
_SOUND = {
    False: {
        Result.WIN: ("A winning move", "wins by force"),
        Result.DRAW: ("A sound move", "holds the draw"),
        Result.LOSS: ("Already lost", "loses, but so does every move"),
    },
    True: {
        Result.WIN: ("A sound move", "forces a line on the other side"),
        Result.DRAW: ("A sound move", "keeps clear of making a line"),
        Result.LOSS: ("Already stuck", "can't avoid making a line, but no move can"),
    },
}
_MISTAKES = {
    False: {
        (Result.WIN, Result.DRAW): ("This let a win go", "only draws"),
        (Result.WIN, Result.LOSS): ("From a win to a loss", "loses against best play"),
        (Result.DRAW, Result.LOSS): ("A losing move", "loses against best play"),
    },
    True: {
        (Result.WIN, Result.DRAW): ("A chance missed", "lets the other side avoid a line"),
        (Result.WIN, Result.LOSS): ("Into the trap", "can end in making a line"),
        (Result.DRAW, Result.LOSS): ("Into the trap", "can end in making a line"),
    },
}
