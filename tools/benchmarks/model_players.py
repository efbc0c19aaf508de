"""Three stand-ins for people, which play Ultimate by plain minimax and share nothing with a net.

A position is worth, to one side and less the same for the other: 1,000 for the game, 10 for each
board won, 12 for each line of boards with two won and the third open, and 2 for each line in an
open board with two marks and the third square free. Giving a free move costs 3.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from game.core.agent import Choice
from game.core.lines import FREE, LINES, MARKS, SQUARES, Mark, other
from game.play.games import ULTIMATE
from game.play.nemesis import Level, Moves
from game.play.nets import net_agent
from game.play.series import play_game
from game.ultimate.rules import DRAWN, UltimatePosition, lines_in

_GAME, _BOARD, _TWO_BOARDS, _TWO_MARKS, _FREE_MOVE = 1000, 10, 12, 2, 3
_CARELESS = Fraction(15, 100)
DEPTHS = (1, 2, 3)
_GAMES_A_DEPTH = 4


@dataclass(frozen=True)
class ModelPlayer:
    """Picks evenly among its best moves, looking `depth` moves ahead and counting both sides'.

    On 15% of turns it looks only one move ahead, or at depth 1 plays at random.
    """

    depth: int

    def choices(self, position: UltimatePosition) -> tuple[Choice, ...]:
        if position.finished:
            return ()
        careful = best_moves(position, self.depth)
        careless = best_moves(position, 1) if self.depth > 1 else position.moves
        return tuple(
            Choice(move, share / len(moves))
            for moves, share in ((careful, 1 - _CARELESS), (careless, _CARELESS))
            for move in moves
        )


def game_that_beats(level: Level, rng: Random) -> Moves:
    """The models' first win over a Nemesis's level. After a few games, a deeper one takes over."""
    net, played = net_agent(level.net), 0
    while True:
        model = ModelPlayer(DEPTHS[min(played // _GAMES_A_DEPTH, len(DEPTHS) - 1)])
        mark, played = MARKS[(level.number + played) % 2], played + 1
        x, o = (model, net) if mark == "X" else (net, model)
        if (game := play_game(ULTIMATE, x, o, rng)).winner == mark:
            return tuple(game.moves)


class _Option(NamedTuple):
    """A move in one small board."""

    square: int
    cells: str  # Afterwards.
    status: str  # Afterwards, as in `UltimatePosition.boards`.
    gain: int  # To the mover, in lines of two marks.


def best_moves(position: UltimatePosition, depth: int) -> tuple[int, ...]:
    """Every move that has the best minimax value."""
    smalls, mark = [position.small_board(board) for board in SQUARES], position.turn
    lead = sum(
        _TWO_MARKS * _twos(smalls[board], mark)
        for board in SQUARES
        if position.boards[board] == FREE
    )
    best, values = -math.inf, {}
    for board in position.playable_boards:
        for option in _options(smalls[board], mark):
            # Values are whole, so a move that can still tie is above best - 1.
            value = _value(smalls, position.boards, lead, mark, board, option, depth, best - 1)
            values[9 * board + option.square], best = value, max(best, value)
    return tuple(move for move, value in values.items() if value == best)


def _value(
    smalls: list[str],
    boards: str,
    lead: int,
    mark: Mark,
    board: int,
    option: _Option,
    depth: int,
    floor: float,
    ceiling: float = math.inf,
) -> float:
    """What a move is worth to its mover, by alpha-beta: exact between `floor` and `ceiling`.

    `lead` is the mover's, in lines of two marks, before the move.
    """
    square, cells, status, gain = option
    if status != FREE:
        boards = boards[:board] + status + boards[board + 1 :]
    worth, open_boards = _big_board(boards, mark)
    lead += gain
    if not open_boards:
        return worth + lead
    is_free = boards[square] != FREE
    if depth == 1:
        return worth + lead - _FREE_MOVE * is_free
    smalls, rival, worst = [*smalls[:board], cells, *smalls[board + 1 :]], other(mark), math.inf
    for there in open_boards if is_free else (square,):
        for reply in _options(smalls[there], rival):
            value = -_value(smalls, boards, -lead, rival, there, reply, depth - 1, -ceiling, -floor)
            if value < worst:
                if value <= floor:
                    return value
                worst, ceiling = value, min(ceiling, value)
    return worst


@cache
def _options(cells: str, mark: Mark) -> tuple[_Option, ...]:
    options = []
    for square in SQUARES:
        if cells[square] == FREE:
            after = cells[:square] + mark + cells[square + 1 :]
            status = mark if lines_in(after) else FREE if FREE in after else DRAWN
            twos = _twos(after, mark) if status == FREE else 0
            options.append(_Option(square, after, status, _TWO_MARKS * (twos - _twos(cells, mark))))
    return tuple(options)


@cache
def _big_board(boards: str, mark: Mark) -> tuple[int, tuple[int, ...]]:
    """What the boards are worth to the side that just moved, and the open ones if play goes on."""
    worth = _BOARD * (boards.count(mark) - boards.count(other(mark)))
    worth += _TWO_BOARDS * _twos(boards, mark)
    if lines_in(boards):
        return worth + _GAME, ()
    return worth, tuple(board for board in SQUARES if boards[board] == FREE)


@cache
def _twos(nine: str, mark: Mark) -> int:
    """This side's lines of two with the third place free, less the other side's."""
    lines = [nine[a] + nine[b] + nine[c] for a, b, c in LINES]
    return sum(
        (line.count(mark) == 2) - (line.count(other(mark)) == 2) for line in lines if FREE in line
    )
