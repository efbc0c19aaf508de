"""Writing CSV, the one way. See docs/formats.md."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA_SIGNS = tuple("=+-@")
# The words that a spreadsheet reads as part of a date, a time or a number.
_NUMBER_WORDS = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember|t)?|oct(ober)?|"
    r"(nov|dec)(ember)?|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?|"
    r"(?<=\d)(\s*[ap]\.?m|\s+[ap]|st|nd|rd|th|[et](?=[-+]?\d)|z)"
)


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",", line_end: str = "\n") -> str:
    """None is a blank, a bool is true or false, and no text can be run as a formula.

    >>> csv_text([("a,b", None, True, -1, "=1+1")])
    '"a,b",,true,-1,\\'=1+1\\n'
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end)
    writer.writerows(map(_spelled, row) for row in rows)
    return text.getvalue()


def as_text(cell: str) -> str:
    """The cell, behind a ' if a spreadsheet would take it for a number, a date or the like."""
    text = cell.strip().lower()
    is_value = re.fullmatch(r"\W*\d[\W\d]*", _NUMBER_WORDS.sub("", text))
    is_special = text in ("true", "false") or re.fullmatch(r"#(n/a|[a-z/0]+[!?])", text)
    return f"'{cell}" if is_value or is_special else cell


def _spelled(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).lower()
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{cell}" if is_formula else cell
