"""A game as text: our list of moves, and the ways that people and other programs write one."""

import re
import unicodedata
from collections.abc import Iterator

from game.core.errors import MalformedBoardError
from game.core.lines import MARKS

_MAX_TEXT = 2000
_SEPARATORS = re.compile(r"[\s,;'\"`\u2018\u2019“”\ufeff\u200b]+")
_LABEL = re.compile(r"^[ \[(]*(moves?|game) ?[:=]?", re.IGNORECASE)
_MOVE_NUMBER = re.compile(r"(?<!\S)(\d+)[.)] ")
_MARK_APART = re.compile(r"\b([xo])[: ]+(?=\d)", re.IGNORECASE)
_PAIR_AFTER_PAIR = re.compile(r"\d\s*,\s*\d\s*[)\]][\s,;]*[(\[]\s*\d")
PAIRS = "It looks like pairs, which could be board and square or row and column"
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
    text = _tidy(text)
    if not text:
        raise MalformedBoardError("there are no moves; write start for the empty board")
    if text.lower() == "start":
        return
    words = re.split(r" |(?<=\d)(?=[xoXO]\d)", text)
    if squares < 10 and text.isdecimal() and int(text) >= squares:  # Such as 048, but not 04.
        words = list(text)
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


def looks_like_moves(text: str) -> bool:
    """Whether it is meant as a list of moves, legal or not, and not as a net or a path."""
    return bool(re.match(r"[-xo]?\d", _tidy(text[:_MAX_TEXT]), re.IGNORECASE))


def is_in_pairs(text: str) -> bool:
    return bool(_PAIR_AFTER_PAIR.search(text[:_MAX_TEXT]))


def _tidy(text: str) -> str:
    """The moves alone, split by spaces.

    >>> _tidy('Moves: "1. X 40; O 36 2. 4 37."')
    'X40 O36 4 37'
    """
    text = _LABEL.sub("", _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text)))
    text = text.strip(" []()").removesuffix(".").strip(" []()")
    numbers = [int(number) for number in _MOVE_NUMBER.findall(text)]
    if _MOVE_NUMBER.match(text) and numbers == list(range(1, len(numbers) + 1)):
        text = _MOVE_NUMBER.sub("", text)
    return _MARK_APART.sub(r"\1", text)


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
        return f"{PAIRS}. {_EXPECTED}. The very centre is 40"
    return None
