"""Names for squares and lines, as they read in a sentence."""

from collections.abc import Iterable

from game.rules import LINE_NAMES, SQUARE_NAMES, Line


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    """
    >>> listing(["top", "left", "centre"], "or")
    'top, left or centre'
    """
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def name_squares(squares: Iterable[int], conjunction: str = "and") -> str:
    return listing((SQUARE_NAMES[square] for square in squares), conjunction)


def name_lines(lines: Iterable[Line]) -> str:
    return "the " + listing(LINE_NAMES[line] for line in lines)


def format_score(score: float) -> str:
    """A net's output in at most six characters."""
    size = abs(score)
    text = f"{score:.2f}" if size < 9.99 else f"{score:.1f}" if size < 99.9 else f"{score:.0f}"
    return text if size < 99_999 else f"{score:.0e}".replace("+0", "").replace("+", "")
