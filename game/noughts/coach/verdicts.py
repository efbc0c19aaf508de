"""What the solver says about a move, a whole game, and a wrong answer in the exam."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import accumulate

from game.core.lines import SQUARE_NAMES, Line, other
from game.core.phrases import name_lines, name_squares
from game.core.results import Result, Value
from game.core.text import plural
from game.core.verdicts import Hint, Review, Verdict
from game.core.voice import Voice
from game.noughts.agents.search import perfect_moves
from game.noughts.coach.summary import summarise
from game.noughts.rules import Position
from game.noughts.solver import analyse, best_moves, solve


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


def judge(before: Position, square: int, reverse: bool = False, you: str = "") -> Verdict:
    """The verdict on one move. The side with the mark `you` is called so."""
    best, played = solve(before, reverse).result, analyse(before, reverse)[square].result
    lead = played if before.turn == "X" else -played
    if reverse:  # Keeping clear of a line is the whole aim, so nothing is better than a draw.
        best, played = min(best, Result.DRAW), min(played, Result.DRAW)
    name, after = f"Playing {SQUARE_NAMES[square]}", before.play(square)
    (title, said), rival = _SOUND[reverse][best], Voice(before.turn, you).rival
    finding = _playing(before, (square,), said, reverse or best == Result.LOSS)
    verdict = Verdict(before.turn, square, "good", title, finding, lead, is_proved=True)
    if reverse and after.winner:
        verdict = verdict._replace(finding=f"{name} makes a line, but no move was safe.")
    if best == Result.LOSS:
        verdict = verdict._replace(grade="lost")
        return verdict if reverse else _with_missed_block(verdict, before, rival)
    if after.winner and not reverse:
        finding = f"{name} completes {name_lines(after.winning_lines)}."
        return verdict._replace(title="The winning move", finding=finding, wins=True)
    line = (square, *_best_play(after, reverse))
    if played == best:
        return verdict._replace(wins=True, line=line) if played == Result.WIN else verdict
    better = advice(before, reverse)
    instead = _playing(before, better, said, reverse)
    title, said = _MISTAKES[reverse][best, played]
    said = said.format(rival=rival, turns=plural(solve(after).winner_moves, "move"))
    said = "makes a line" if after.winner else said
    verdict = verdict._replace(grade="mistake", title=title, finding=f"{name} {said}.", line=line)
    verdict = verdict._replace(better=better, instead=instead, cost=best - played)
    verdict = verdict._replace(
        better_line=(better[0], *_best_play(before.play(better[0]), reverse))
    )
    if reverse:
        return verdict
    if played == Result.LOSS and (punishment := _punishment(after, rival)):
        said, threat = punishment
        verdict = verdict._replace(finding=f"{name} {said}.", threat=threat, reply=line[1])
    if best == Result.WIN:
        turns = solve(before).winner_moves
        return verdict._replace(cause="missed-win", turns=turns)
    return verdict._replace(cause="allows-win", turns=solve(after).winner_moves)


def review(
    start: Position,
    squares: Sequence[int],
    you: str = "",
    reverse: bool = False,
    resigned: str = "",
) -> Iterator[Review]:
    positions = list(accumulate(squares, Position.play, initial=start))
    result = Review(tuple(map(partial(judge, reverse=reverse, you=you), positions, squares)))
    yield result._replace(summary=summarise(positions, result, you, reverse, resigned))


def hint(reverse: bool, position: Position, _should_stop: object = None) -> Hint:
    squares = advice(position, reverse)
    best = min(solve(position, reverse).result, Result.DRAW if reverse else Result.WIN)
    which = "It" if len(squares) == 1 else "Each of these"
    return Hint(squares, f"{which} {_SOUND[reverse][best][1]}.")


def _playing(before: Position, squares: Sequence[int], result: str, is_bare: bool) -> str:
    """A sentence on the result of these moves and, unless `is_bare`, on what they do."""
    name, mark = f"Playing {name_squares(squares, 'or')}", before.turn
    if is_bare:
        return f"{name} {result}."
    if all(before.play(square).winner for square in squares):
        return f"{name} wins at once."
    deeds = []
    if len(squares) == 1 and (blocked := before.open_lines(other(mark), 2, squares[0])):
        deeds.append(f"blocks {name_lines(blocked)}")
    if all(len(before.play(square).winning_squares(mark)) > 1 for square in squares):
        deeds.append("makes two threats at once")
    return f"{name} {', '.join([*deeds, f'and {result}']) if deeds else result}."


def _best_play(position: Position, reverse: bool = False) -> tuple[int, ...]:
    """Both sides' moves to the end: the fastest win, against the longest defence."""
    if position.finished:
        return ()
    best = solve(position, reverse)
    square = next(move for move, value in analyse(position, reverse).items() if value == best)
    return (square, *_best_play(position.play(square), reverse))


def _with_missed_block(verdict: Verdict, lost: Position, name: str) -> Verdict:
    """Say so if one block would have put off the loss, and this move is not it.

    `name` is what to call the other side.
    """
    rival = other(lost.turn)
    blocks = lost.winning_squares(rival)
    if len(blocks) != 1 or verdict.move in blocks:
        return verdict
    finding = (
        f"Playing {SQUARE_NAMES[verdict.move]} leaves {name} a win at {SQUARE_NAMES[blocks[0]]}. "
        "A block holds out longer, though the game is lost."
    )
    threat = lost.open_lines(rival, 2, blocks[0])
    return verdict._replace(title="A missed block", finding=finding, threat=threat)


def _punishment(lost: Position, name: str) -> tuple[str, tuple[Line, ...]] | None:
    """The win or the fork that the side to move now has, if it is as near as that."""
    reply = best_moves(lost)[0]
    for verb, held, needed in (("win", 2, 1), ("fork", 1, 2)):
        lines = lost.open_lines(lost.turn, held, reply)
        if len(lines) >= needed:
            return f"lets {name} {verb} at {SQUARE_NAMES[reply]}", lines
    return None


# Both tables are indexed by `reverse` first.
_SOUND = {
    False: {
        Result.WIN: ("A winning move", "wins by force"),
        Result.DRAW: ("A sound move", "holds the draw"),
        Result.LOSS: ("Already lost", "loses, but so does every move"),
    },
    True: {
        Result.DRAW: ("A sound move", "keeps clear of making a line"),
        Result.LOSS: ("Already stuck", "can end in making a line, but so can every move"),
    },
}
_MISTAKES = {
    False: {
        (Result.WIN, Result.DRAW): ("This let a win go", "only draws"),
        (Result.WIN, Result.LOSS): ("From a win to a loss", "lets {rival} force a win in {turns}"),
        (Result.DRAW, Result.LOSS): ("A losing move", "lets {rival} force a win in {turns}"),
    },
    True: {
        (Result.DRAW, Result.LOSS): ("Into the trap", "can end in making a line"),
    },
}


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
