"""Names for squares and lines, as they read in a sentence."""

from collections.abc import Iterable
from fractions import Fraction

from game.core.lines import LINE_NAMES, SQUARE_NAMES, Line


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


def percent(chance: Fraction, decimals: int = 0) -> str:
    """A percentage without its sign, which says 0 or 100 only when that is exactly so.

    >>> percent(Fraction(191, 192)), percent(Fraction(999, 1000)), percent(Fraction(1, 500))
    ('99', '>99', '<1')
    """
    value, unit = float(chance) * 100, 10**-decimals
    if chance in (0, 1):
        return f"{value:.0f}"
    if round(value, decimals) in (0, 100):
        return f"<{unit:g}" if value < 50 else f">{100 - unit:g}"
    return f"{value:.{decimals}f}"


def format_score(score: float) -> str:
    """A net's output in at most six characters."""
    size = abs(score)
    text = f"{score:.2f}" if size < 9.99 else f"{score:.1f}" if size < 99.9 else f"{score:.0f}"
    return text if size < 99_999 else f"{score:.0e}".replace("+0", "").replace("+", "")
