"""A game of Ultimate as text: our list of moves, and the ways that other programs write one."""

import re
import unicodedata
from collections.abc import Iterator

from game.core.errors import MalformedBoardError
from game.core.lines import MARKS

_MAX_TEXT = 2000
_SEPARATORS = re.compile(r"[\s,\ufeff\u200b]+")
_MARKED_MOVE = re.compile(r"([xo])(\d\d?)", re.IGNORECASE)
_WHOLE_BOARD = re.compile(r"[-012xo._]{81}", re.IGNORECASE)
_EXPECTED = "We expect the moves so far, each as 9 × board + square, from 0 to 80, such as 40 36"


def read_moves(text: str, squares: int = 81) -> Iterator[int]:
    """The numbers in a list of moves, which may be illegal. A bad word raises once it is reached.

    >>> list(read_moves("40, 36")), list(read_moves("x40o38")), list(read_moves("start"))
    ([40, 36], [40, 38], [])
    """
    if len(text) > _MAX_TEXT:
        raise MalformedBoardError(
            f"a game has at most {squares} moves, but this is {len(text):,} characters"
        )
    text = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text)).strip(" []()")
    if not text:
        raise MalformedBoardError("there are no moves; write start for the empty board")
    if text.lower() == "start":
        return
    words = re.split(r" |(?<=\d)(?=[xoXO]\d)", text)
    for index, word in enumerate(words):
        place, turn = f"move {index + 1} of the list, {word!r:.20},", MARKS[index % 2]
        if marked := _MARKED_MOVE.fullmatch(word):
            if marked[1].upper() != turn:
                raise MalformedBoardError(f"{place} has the wrong mark, as it is {turn}'s turn")
            yield int(marked[2])
        elif word.isdecimal() and len(word) < 81:  # An empty board of 81 zeros is not move 0.
            yield int(word)
        else:
            raise MalformedBoardError(f"{place} is not a number from 0 to {squares - 1}")


def other_notation(text: str) -> str | None:
    """For text that is no legal list of moves: what it looks like instead, and what to write."""
    if len(text) > _MAX_TEXT:
        return None
    text = unicodedata.normalize("NFKC", text)
    numbers = re.findall(r"\d+", text)
    squares = re.sub(r"[^\w.-]", "", text)
    if _WHOLE_BOARD.match(squares) or any(len(number) >= 81 for number in numbers):
        return f"It looks like a whole board, which does not say how the game went. {_EXPECTED}"
    in_pairs = numbers and len(numbers) % 2 == 0 and all(len(number) == 1 for number in numbers)
    if in_pairs and not re.search("[-.xoXO]", text):
        return f"It looks like rows and columns. {_EXPECTED}. The very centre is 40"
    return None
