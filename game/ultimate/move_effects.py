"""What a move does that anyone can see on the board, and the words for it."""

from typing import NamedTuple

from game.core.lines import FREE, LINES, SQUARE_NAMES, Line, Mark, other
from game.ultimate.rules import UltimatePosition


class MoveEffects(NamedTuple):
    """A line here is three moves in one small board."""

    move: int
    after: UltimatePosition
    takes: tuple[Line, ...]  # The lines that it completes.
    blocks: tuple[Line, ...]  # The other side's twos in that board, if it leaves none of them.
    builds: tuple[Line, ...]  # The twos that it makes, with the third square free.
    gives: dict[int, tuple[Line, ...]]  # By each reply that takes a board at once.

    @property
    def board(self) -> str:
        return name_board(self.move // 9)

    @property
    def frees(self) -> bool:
        """Whether the other side gets a free move."""
        return self.after.target is None and not self.after.finished


def effects_of(position: UltimatePosition, move: int) -> MoveEffects:
    after, mark, board = position.play(move), position.turn, move // 9
    takes = tuple(line for line in _twos(position, board, mark) if move in line)
    is_open = after.boards[board] == FREE
    threats = _twos(position, board, other(mark))
    blocks = threats if is_open and all(move in line for line in threats) else ()
    builds = tuple(line for line in _twos(after, board, mark) if is_open and move in line)
    open_to_rival = [line for to in after.playable_boards for line in _twos(after, to, other(mark))]
    gives = {
        reply: lines
        for reply in after.moves
        if (lines := tuple(line for line in open_to_rival if reply in line))
    }
    return MoveEffects(move, after, takes, blocks, builds, gives)


def _twos(position: UltimatePosition, board: int, mark: Mark) -> tuple[Line, ...]:
    """The lines of this board in which this side has two marks, and the third square is free."""
    cells, first, wanted = position.small_board(board), 9 * board, sorted(2 * mark + FREE)
    return tuple(
        (first + a, first + b, first + c)
        for a, b, c in LINES
        if sorted(cells[a] + cells[b] + cells[c]) == wanted
    )


def name_board(board: int) -> str:
    return f"the {SQUARE_NAMES[board]} board"


def did(effects: MoveEffects) -> str:
    """What the move did in its own board, as words to follow its mover's name."""
    if effects.takes:
        return f"took {effects.board}"
    if effects.blocks:
        return f"blocked a line in {effects.board}"
    return f"{'made two in a row' if effects.builds else 'played'} in {effects.board}"


def does(effects: MoveEffects) -> str:
    """The same of a move that is yet to be played, or nothing if it only puts a mark down."""
    if effects.takes:
        return f"takes {effects.board}"
    if effects.blocks:
        return "blocks a line"
    return "makes two in a row" if effects.builds else ""


def sent(effects: MoveEffects, rival: str, now: bool = False) -> str:
    """Where the move sent the other side, or `now` sends it, in a game that goes on."""
    if effects.frees:
        return f"{'gives' if now else 'gave'} {rival} a free move"
    back = "back " if effects.move % 9 == effects.move // 9 else ""
    return f"{'sends' if now else 'sent'} {rival} {back}to {name_board(effects.move % 9)}"
