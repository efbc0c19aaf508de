"""What the solver says about a move, and about a whole game."""

from collections.abc import Sequence
from typing import NamedTuple

from game.core.lines import SQUARE_NAMES, Line, other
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
    missed_block: int | None = None  # In a lost game, the block that would have kept it going.

    @property
    def is_mistake(self) -> bool:
        return self.played < self.best

    @property
    def is_sound(self) -> bool:
        """Whether it deserves praise, which no move in a lost game does."""
        return not self.is_mistake and self.played != Result.LOSS


def label(value: Value, reverse: bool = False) -> str:
    """With `reverse`, the mover's aim is not to make a line, and `value` is that game's.

    >>> label(Value(Result.LOSS, 4)), label(Value(Result.LOSS, 5), reverse=True)
    ('loses in 2', 'trapped')
    """
    if reverse:
        return "trapped" if value.result == Result.LOSS else "safe"
    if value.result == Result.DRAW:
        return "draw"
    return f"{'wins' if value.result == Result.WIN else 'loses'} in {value.winner_moves}"


def advice(position: Position, reverse: bool = False) -> tuple[int, ...]:
    """The moves to recommend: the safe ones under `reverse`, or else those that last longest."""
    if not reverse:
        return best_moves(position)
    values, best = analyse(position, reverse), solve(position, reverse)
    safe = tuple(square for square, value in values.items() if value.result != Result.LOSS)
    return safe or tuple(square for square, value in values.items() if value == best)


def judge(before: Position, square: int, reverse: bool = False) -> Verdict:
    """The verdict on one move."""
    best, played = solve(before, reverse).result, analyse(before, reverse)[square].result
    if reverse:  # Keeping clear of a line is the whole aim, so nothing is better than a draw.
        best, played = min(best, Result.DRAW), min(played, Result.DRAW)
    name = f"Playing {SQUARE_NAMES[square]}"
    if best == Result.LOSS and not reverse and (verdict := _missed_block(before, square)):
        return verdict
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


def _missed_block(lost: Position, square: int) -> Verdict | None:
    """If one block would have put off the loss, and this move is not it."""
    rival = other(lost.turn)
    blocks = lost.winning_squares(rival)
    if len(blocks) != 1 or square in blocks:
        return None
    sentence = (
        f"Playing {SQUARE_NAMES[square]} leaves {rival} a win at {SQUARE_NAMES[blocks[0]]}. "
        "A block holds out longer, though the game is lost."
    )
    threat = lost.open_lines(rival, 2, blocks[0])
    return Verdict(Result.LOSS, Result.LOSS, (), "A missed block", sentence, threat, blocks[0])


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
    unblocked = [
        i for i, each in enumerate(verdicts) if each.missed_block is not None and movers[i] in sides
    ]
    findings = (
        (fatal[-1:], "walked into making a line" if reverse else "lost the game"),
        (missed, "let a win go"),
        (mistakes, "was a mistake that went unpunished"),
        (unblocked, "missed a block"),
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
        (Result.DRAW, Result.LOSS): ("Into the trap", "can end in making a line"),
    },
}
