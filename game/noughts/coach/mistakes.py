"""Why the exam marks a move wrong."""

from collections.abc import Collection

from game.core.lines import SQUARE_NAMES
from game.core.results import Result
from game.core.text import plural
from game.noughts.agents.search import perfect_moves
from game.noughts.coach.verdicts import judge
from game.noughts.rules import Position
from game.noughts.solver import analyse


def why_wrong(position: Position, squares: Collection[int]) -> str:
    """What is wrong with the worst of these moves, or nothing if all are the teacher's."""
    teacher, values = perfect_moves(position), analyse(position)
    wrong = [square for square in squares if square not in teacher]
    if not wrong:
        return ""
    square = min(wrong, key=lambda each: values[each].preference)
    own, best = values[square], values[teacher[0]]
    if own.result != best.result:
        return judge(position, square).sentence
    played, better = f"Playing {SQUARE_NAMES[square]}", SQUARE_NAMES[teacher[0]]
    if own.plies == best.plies:
        return (
            f"{played} is no worse against best play, but {better} gives a careless opponent "
            "more ways to go wrong."
        )
    moves = plural(own.winner_moves, "move")
    if own.result == Result.WIN:
        return f"{played} wins in {moves}, but {better} wins in {best.winner_moves}."
    return f"{played} loses in {moves}, but {better} holds out for {best.winner_moves}."
