"""A whole game as text: its moves as numbers, in either game."""

from collections.abc import Sequence

from game.core.errors import IllegalMoveError, NoughtsError
from game.core.lines import SQUARES
from game.noughts.rules import START
from game.play.games import ULTIMATE, Game
from game.ultimate.rules import UltimatePosition
from game.ultimate.spelling import PAIRS, is_in_pairs, read_moves


def write_game(moves: Sequence[int]) -> str:
    return " ".join(map(str, moves))


def read_game(game: Game, text: str, switch: str) -> tuple[int, ...]:
    """The moves from the empty board, or an error that names the first bad one.

    If the text is a game of Ultimate and `game` is not, the error ends with the advice `switch`.

    >>> from game.play.games import NOUGHTS
    >>> read_game(NOUGHTS, "4, 0, 8", ""), read_game(ULTIMATE, "x40o38", "")
    ((4, 0, 8), (40, 38))
    """
    if game is ULTIMATE:
        return UltimatePosition.parse(text).history
    try:
        return _read_noughts(text)
    except NoughtsError as error:
        if is_in_pairs(text):
            raise type(error)(f"{PAIRS}. We expect the squares so far, such as 4 0 8") from None
        try:
            ULTIMATE.parse(text)
        except NoughtsError:
            raise error from None
        raise type(error)(f"{error}. It is a legal game of Ultimate: {switch}") from None


def _read_noughts(text: str) -> tuple[int, ...]:
    position, moves = START, list[int]()
    for move in read_moves(text, len(SQUARES)):
        if move not in position.moves:
            cause = "that square is taken" if move in SQUARES else "squares go from 0 to 8"
            cause = "the game is over" if position.finished else cause
            raise IllegalMoveError(
                f"move {len(moves) + 1} of the list, {move}, is illegal: {cause}"
            )
        position = position.play(move)
        moves.append(move)
    return tuple(moves)
