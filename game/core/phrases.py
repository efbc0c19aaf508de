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


def format_score(number: float, signed: bool = False) -> str:
    """A 3×3 net's score, weight or threshold, as every screen writes it.

    That is times 64, which makes an evolved net's numbers whole, and rounded if it is not.

    >>> format_score(79.1875), format_score(-0.01), format_score(0.5, signed=True)
    ('5068', '−0.64', '+32')
    """
    size = abs(number) * 64
    digits = f"{size:.0f}" if 9.5 < size < 1e7 else f"{size:.2g}" if 0.01 <= size < 10 else ""
    digits = digits or (f"{size:.0e}".replace("+0", "").replace("+", "") if size else "0")
    return ("−" if number < 0 else "+" if number and signed else "") + digits
