"""Exact answers to "can this side force a win within so many moves?". No net takes part.

attacker  the side whose win is in question; the other side is the defender
turns     a number of the attacker's own moves, the winning one included
effort    a limit on the positions that one question may look at; without it, there is none
small     a small board as 18 bits: the attacker's squares, then the defender's
cells     nine of those in one number. Boards that closed in the same way are stored alike.
needs     nine numbers of 3 bits: how many marks the attacker still needs to win each board

The search is depth first. It drops a line of play as soon as the attacker has fewer turns left
than the marks that its nearest line of boards needs, which can never overlook a win.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from game.core.lines import FREE, LINES, SQUARES, Mark
from game.ultimate.rules import UltimatePosition

# A board's need is 0 once the attacker has won it, from 1 to 3 while it can, or one of these.
_BLOCKED, _LOST, _FULL = 4, 5, 6
_NEVER = 99  # More turns than any game has.
_ANYWHERE = 9  # In place of the board to play in.
_ALL = 2**9 - 1
_SMALL = 2**18 - 1
_CLOSED_SMALLS = {0: _ALL, _LOST: _ALL << 9, _FULL: _SMALL}
_LINE_BITS = tuple(sum(1 << square for square in line) for line in LINES)


class Proof(NamedTuple):
    """What a search for the fastest win found."""

    turns: int | None  # The fewest that force a win, or None if no win was found.
    ruled_out: int  # There is no forced win in this many turns or fewer.


class _OutOfEffortError(Exception):
    pass


class Prover:
    """Remembers what it has proved, for both sides, so use one for all of a game's questions.

    >>> position = UltimatePosition.parse(
    ...     "20 18 7 66 30 35 80 77 50 46 10 16 64 15 60 58 40 36 8 75 32 47 23 45 6 55 11 26 76 "
    ...     "37 12 28 17 73 14 22 39 31 41 78 57 33 61"
    ... )
    >>> prover = Prover()
    >>> prover.fastest_win(position, 5), prover.winning_line(position, 5)
    (Proof(turns=2, ruled_out=1), (69, 54, 72))
    """

    def __init__(self) -> None:
        self.positions = 0  # How many it has looked at, for all its questions together.
        self._limit = math.inf
        # By cells and target, with the attacker to move: the most turns known to be too few, and
        # the fewest known to be enough.
        self._too_few: dict[int, int] = {}
        self._enough: dict[int, int] = {}

    def wins_within(
        self,
        position: UltimatePosition,
        turns: int,
        *,
        move: int | None = None,
        effort: int | None = None,
    ) -> bool | None:
        """Whether the side to move can force a win in `turns`, starting with `move` if given.

        The answer is None, for unknown, only if the effort runs out.
        """
        attacker, turns = position.turn, min(turns, turns_left(position))
        if position.finished or turns < 1:
            return False
        self._limit = math.inf if effort is None else self.positions + effort
        try:
            if move is None:
                return self._attack(*_encode(position, attacker), turns)
            after = position.play(move)
            if after.finished:
                return after.winner is not None
            return self._defend(*_encode(after, attacker), turns - 1)
        except _OutOfEffortError:
            return None

    def fastest_win(
        self,
        position: UltimatePosition,
        turns: int,
        *,
        move: int | None = None,
        effort: int | None = None,
    ) -> Proof:
        """The fewest turns, up to `turns`, in which the side to move can force a win.

        If none is found, `ruled_out` is `turns`, or less if the effort ran out.
        """
        start = self.positions
        for count in range(1, min(turns, turns_left(position)) + 1):
            left = None if effort is None else start + effort - self.positions
            wins = self.wins_within(position, count, move=move, effort=left)
            if wins is not False:
                return Proof(count if wins else None, count - 1)
        return Proof(None, turns)

    def winning_moves(self, position: UltimatePosition, turns: int) -> tuple[int, ...]:
        """Every move that forces a win in `turns`."""
        return tuple(
            move for move in position.moves if self.wins_within(position, turns, move=move)
        )

    def longest_defence(self, position: UltimatePosition, turns: int) -> int:
        """The move that puts off the end longest, for a side to move that loses in `turns`."""

        def lasts(move: int) -> int:
            return self.fastest_win(position.play(move), turns - 1).turns or turns

        return max(position.moves, key=lasts)

    def winning_line(
        self, position: UltimatePosition, turns: int, *, move: int | None = None
    ) -> tuple[int, ...]:
        """Both sides' moves to the end: the fastest win, against the longest defence.

        It starts with `move` if that is given, and is empty if there is no win in `turns`.
        """
        fewest = self.fastest_win(position, turns, move=move).turns
        if fewest is None:
            return ()
        if move is None:
            move = next(m for m in position.moves if self.wins_within(position, fewest, move=m))
        after = position.play(move)
        if after.finished:
            return (move,)
        reply = self.longest_defence(after, fewest - 1)
        return (move, reply, *self.winning_line(after.play(reply), fewest - 1))

    def _attack(self, cells: int, needs: int, target: int, turns: int) -> bool:
        """Whether some move of the attacker's wins in `turns`."""
        key = cells << 4 | target
        if turns <= self._too_few.get(key, 0):
            return False
        if turns >= self._enough.get(key, _NEVER):
            return True
        self._count_position()
        prospect, tries = _prospect(needs), []
        for board in prospect.open_boards if target == _ANYWHERE else (target,):
            if prospect.fewest_from[board] > turns:
                continue
            for square, marked, changed in _moves(cells >> 18 * board & _SMALL, 0):
                needs_after = needs ^ changed << 3 * board
                after = _prospect(needs_after) if changed else prospect
                if not after.fewest:
                    return True
                if after.fewest < turns:
                    cells_after, sent_to = cells ^ marked << 18 * board, after.targets[square]
                    rank = 4 * after.fewest + _freedom(cells_after, sent_to)
                    tries.append((rank, cells_after, needs_after, sent_to))
        tries.sort()
        for _, cells_after, needs_after, sent_to in tries:
            if self._defend(cells_after, needs_after, sent_to, turns - 1):
                self._enough[key] = turns
                return True
        self._too_few[key] = turns
        return False

    def _defend(self, cells: int, needs: int, target: int, turns: int) -> bool:
        """Whether the attacker wins in `turns` after every move of the defender's."""
        self._count_position()
        prospect, tries = _prospect(needs), []
        for board in prospect.open_boards if target == _ANYWHERE else (target,):
            for square, marked, changed in _moves(cells >> 18 * board & _SMALL, 9):
                needs_after = needs ^ changed << 3 * board
                after = _prospect(needs_after) if changed else prospect
                sent_to = after.targets[square]
                if after.fewest_from[sent_to] > turns:
                    return False
                cells_after = cells ^ marked << 18 * board
                rank = _freedom(cells_after, sent_to) - 4 * after.fewest_from[sent_to]
                tries.append((rank, cells_after, needs_after, sent_to))
        tries.sort()
        for _, cells_after, needs_after, sent_to in tries:
            if not self._attack(cells_after, needs_after, sent_to, turns):
                return False
        return True

    def _count_position(self) -> None:
        if self.positions >= self._limit:
            raise _OutOfEffortError
        self.positions += 1


class _Prospect(NamedTuple):
    """What follows from the nine boards' needs."""

    fewest: int  # The marks that the attacker's nearest line needs: 0 if won, _NEVER if hopeless.
    fewest_from: tuple[int, ...]  # By target: the same, counting a first mark that must go there.
    open_boards: tuple[int, ...]
    targets: tuple[int, ...]  # By square: where a mark on it sends the other side.


@lru_cache(maxsize=50_000)
def _prospect(needs: int) -> _Prospect:
    """How near the attacker is to a line of boards, and where moves may be played."""
    need = [needs >> 3 * board & 7 for board in SQUARES]
    costs = [count if count < _BLOCKED else _NEVER for count in need]
    totals = [costs[a] + costs[b] + costs[c] for a, b, c in LINES]
    is_lost = _LOST in need and any(need[a] == need[b] == need[c] == _LOST for a, b, c in LINES)
    fewest = _NEVER if is_lost else min(*totals, _NEVER)
    fewest_from = [fewest + 1] * 9 + [fewest]
    for line, total in zip(LINES, totals, strict=True):
        if total == fewest:
            for board in line:
                fewest_from[board] = fewest
    targets = tuple([board if 0 < need[board] <= _BLOCKED else _ANYWHERE for board in SQUARES])
    open_boards = tuple([board for board in targets if board != _ANYWHERE])
    return _Prospect(fewest, tuple(fewest_from), open_boards, targets)


@cache
def _moves(small: int, shift: int) -> tuple[tuple[int, int, int], ...]:
    """For each free square: its number, and the bits that a mark there flips in `small` and in
    its need. `shift` is 0 for the attacker's mark, and 9 for the defender's."""
    moves = []
    for square in SQUARES:
        if not (small | small >> 9) >> square & 1:
            after, need = _settle(small | 1 << square + shift)
            moves.append((square, small ^ after, _settle(small)[1] ^ need))
    return tuple(moves)


@cache
def _settle(small: int) -> tuple[int, int]:
    """A small board as it is stored, and its need."""
    ours, theirs = small & _ALL, small >> 9
    need = min(
        ((line & ~ours).bit_count() for line in _LINE_BITS if not line & theirs), default=_BLOCKED
    )
    if any(line & theirs == line for line in _LINE_BITS):
        need = _LOST
    elif need and ours | theirs == _ALL:
        need = _FULL
    return _CLOSED_SMALLS.get(need, small), need


def _freedom(cells: int, target: int) -> int:
    """Roughly how many moves there are to choose from. Trying the fewest first is quickest."""
    return 16 if target == _ANYWHERE else 9 - (cells >> 18 * target & _SMALL).bit_count()


def _encode(position: UltimatePosition, attacker: Mark) -> tuple[int, int, int]:
    """An unfinished position's cells, needs and target."""
    cells = needs = 0
    for board in SQUARES:
        small, need = _encode_small(position.small_board(board), attacker)
        cells |= small << 18 * board
        needs |= need << 3 * board
    return cells, needs, _ANYWHERE if position.target is None else position.target


@cache
def _encode_small(nine: str, attacker: Mark) -> tuple[int, int]:
    shifts = (i if cell == attacker else i + 9 for i, cell in enumerate(nine) if cell != FREE)
    return _settle(sum(1 << shift for shift in shifts))


def turns_left(position: UltimatePosition) -> int:
    """The most moves that the side to move can still make."""
    open_boards = (board for board in SQUARES if position.boards[board] == FREE)
    return (sum(position.small_board(board).count(FREE) for board in open_boards) + 1) // 2
