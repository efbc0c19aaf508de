"""What the solver says about a move, and about a whole game."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.lines import SQUARE_NAMES, Line
from game.core.phrases import name_squares
from game.core.results import Result, Value
from game.noughts.rules import Position
from game.noughts.solver import analyse, best_moves, solve


class Verdict(NamedTuple):
    """A move's result beside the best that was on offer."""

    best: Result
    played: Result
    better: tuple[int, ...]  # Empty unless the move made the result worse.
    title: str
    sentence: str
    threat: tuple[Line, ...] = ()  # The lines on which the other side can now win or fork.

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


def advice(position: Position, reverse: bool = False) -> tuple[int, ...]:
    """The moves to recommend. With `reverse`, the mover's aim is not to make a line."""
    if not reverse:
        return best_moves(position)
    values, best = analyse(position, reverse), solve(position, reverse).result
    return tuple(square for square, value in values.items() if value.result == best)


def judge(before: Position, square: int, reverse: bool = False) -> Verdict:
    """The verdict on one move."""
    values = analyse(before, reverse)
    best, played = solve(before, reverse).result, values[square].result
    name = f"Playing {SQUARE_NAMES[square]}"
    if played == best:
        title, said = _SOUND[reverse][best]
        if before.play(square).winner and not reverse:
            title, said = "The winning move", "completes the line"
        return Verdict(best, played, (), title, f"{name} {said}.")
    better = advice(before, reverse)
    title, said = _MISTAKES[reverse][best, played]
    threat: tuple[Line, ...] = ()
    if played == Result.LOSS and not reverse:
        said, threat = _punishment(before.play(square)) or (said, threat)
    instead = f"Playing {name_squares(better, 'or')} {_SOUND[reverse][best][1]}"
    return Verdict(best, played, better, title, f"{name} {said}. {instead}.", threat)


def _punishment(lost: Position) -> tuple[str, tuple[Line, ...]] | None:
    """The win or the fork that the side to move now has, if it is as near as that."""
    reply = best_moves(lost)[0]
    for verb, held, needed in (("win", 2, 1), ("fork", 1, 2)):
        lines = lost.open_lines(lost.turn, held, reply)
        if len(lines) >= needed:
            return f"lets {lost.turn} {verb} at {SQUARE_NAMES[reply]}", lines
    return None


class Review(NamedTuple):
    verdicts: list[Verdict]
    key_move: int | None  # The mistake that mattered most, by its place in the game.
    summary: str


def review(
    start: Position, squares: Sequence[int], sides: str = "XO", reverse: bool = False
) -> Review:
    """A finished game as it went for `sides`: the move that lost it, or else let a win go."""
    verdicts, movers, position = [], [], start
    for square in squares:
        verdicts.append(judge(position, square, reverse))
        movers.append(position.turn)
        position = position.play(square)
    loser = position.winner if reverse or not position.winner else position.turn
    mistakes = [
        i for i, verdict in enumerate(verdicts) if verdict.is_mistake and movers[i] in sides
    ]
    fatal = [i for i in mistakes if movers[i] == loser and verdicts[i].played == Result.LOSS]
    missed = [i for i in mistakes if verdicts[i].best == Result.WIN]
    findings = (
        (fatal[-1:], "walked into making a line" if reverse else "lost the game"),
        (missed, "missed a chance" if reverse else "let a win go"),
        (mistakes, "was a mistake that went unpunished"),
    )
    for found, finding in findings:
        if found:
            key = found[0]
            move = f"Move {start.marks + key + 1}, {movers[key]} at {SQUARE_NAMES[squares[key]]}"
            return Review(verdicts, key, f"{move}, {finding}.")
    who = f"{sides} made no" if len(sides) == 1 else "Neither side made a"
    return Review(verdicts, None, f"{who} mistake.")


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
