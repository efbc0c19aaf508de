"""A game that a bot lost, and the sentence that tells its author why."""

from itertools import accumulate
from typing import NamedTuple

from game.core.lines import MARKS, Mark, other
from game.core.phrases import listing
from game.core.results import Result
from game.noughts.rules import START, Position
from game.noughts.solver import analyse, solve
from game.play.marking.answer_set import AnswerSet, Moves
from game.play.series import GameRecord

UNBEATABLE = "Nobody can beat it, as X or as O."


class PlayedGame(NamedTuple):
    mark: Mark  # The bot's.
    record: GameRecord
    rival: str = ""  # A roster id.
    advice: str = ""  # If it lost.
    mistake: int | None = None  # The index of the move that the advice is about.
    unblocked: int | None = None  # The square of the block that this move missed.

    @property
    def result(self) -> Result:
        return self.record.result_for(self.mark)


def shortest_loss(answers: AnswerSet) -> PlayedGame | None:
    if not (loss := answers.shortest_loss()):
        return None
    mark, moves = loss
    *_, end = accumulate(moves, Position.play, initial=START)
    if end.finished:
        return beaten(mark, moves)
    reason = answers.errors[answers.key(end, moves)].reason
    record = GameRecord(moves, other(mark), (answers.forfeit(end, moves),))
    return PlayedGame(mark, record, advice=f'As {mark} on "{end}", it could not move: {reason}.')


def beaten(mark: Mark, moves: Moves) -> PlayedGame:
    """The advice is about the last block that it missed, or else the move that lost it."""
    positions, enemy = list(accumulate(moves, Position.play, initial=START)), other(mark)
    turns = range(MARKS.index(mark), len(moves), 2)
    turn = max(turn for turn in turns if solve(positions[turn]).result != Result.LOSS)
    threats = {each: positions[each].winning_squares(enemy) for each in turns if each >= turn}
    missed = [each for each, at in threats.items() if len(at) == 1 and moves[each] not in at]
    unblocked = None
    if missed:
        turn, (unblocked,) = missed[-1], threats[missed[-1]]
        cost = f"and missed the block at square {unblocked}"
    elif wins := positions[turn].winning_squares(mark):
        cost = f"and missed its own win at square {wins[0]}"
    else:
        best = solve(positions[turn]).result
        values = analyse(positions[turn])
        better = listing((str(each) for each in values if values[each].result == best), "or")
        cost = f"and {enemy} could then force two threats at once; square {better} was safe"
    advice = f'As {mark} on "{positions[turn]}", it played square {moves[turn]}, {cost}.'
    return PlayedGame(mark, GameRecord(moves, enemy), "", advice, turn, unblocked)
