"""Boards as people type and print them. docs/commands.md lists the spellings.

Text is tidied, cut into rows and then into nine squares, and only then are its digits judged.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from game.core.errors import MalformedBoardError
from game.core.lines import FREE

MAX_LENGTH = 2000

_ALIKE = {
    "x": "×✕✖✗✘❌\u0445\u03c7",  # The last two are Cyrillic and Greek.
    "o": "○◯⭕\u043e\u03bf",
    ".": "·•□⬜⬛",
    "-": "−\u2013",
    "|": "│┃║¦",
    "'": '"\u2018\u2019“”',
    "": "\ufeff\u200b\ufe0f\u20e3`",
}
_PLAIN = str.maketrans({alike: plain for plain, alikes in _ALIKE.items() for alike in alikes})
_CAPTION = re.compile(r"^ *([xo] to move|[xo] has won|a draw) *$", re.MULTILINE)
_WRAPPING = re.compile(r"(np\.)?array|tensor|, *dtype=[\w.<']+|,(positive|negative)")
_FREE_WORD = re.compile(r"(wins|loses) in \d|draw|[\d.]+%|none|null|nan|\[ *\]")
_NUMBERED_MARK = re.compile(r"(?<= )([xo])\d(?= *(\||$))", re.MULTILINE)  # As `audit` prints.
_RULE = re.compile(r"[ |:+]*([-_=—\u2500-\u257f][ |:+]*){3,}")
_ROW_END = re.compile(r"[/;]|[\])] *,? *[\[(](?![^\])]?[\])])")
_SEPARATORS = re.compile(r"[\s/|,]")
_SQUARE = re.compile(r"[^\s|,]")
_NUMBER = re.compile(r"[-+]?\d(?:\.0*(?![^\s,]))?|[^\s|,]")
_KNOWN = re.compile(r"[xob._-]|[-+]?\d(\.0*)?")


def read_cells(text: str) -> str:
    """Nine characters of `X`, `O` and `.` from any spelling, whether possible or not.

    >>> read_cells("[[1, 0, -1], [0, 1, 0], [0, 0, 0]]"), read_cells("x|2|o / 4|x|6 / 7|8|9")
    ('X.O.X....', 'X.O.X....')
    """
    if len(text) > MAX_LENGTH:
        raise MalformedBoardError(f"a board has 9 squares, but this is {len(text):,} characters")
    lines = _tidy(text).splitlines()
    grid = _between_rules([line for line in lines if line.strip()])
    if grid is None and (plain := _plain(lines)):
        return plain
    return _judge(_nine_squares(_rows(grid or lines)))


def split_boards(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Cut a file's lines into boards, and give each one's first line number and its text.

    A board is one line, or a grid of several that ends at an empty line.
    """
    grid: list[str] = []
    number, previous = 0, ""
    for number, line in enumerate(lines, 1):
        if grid and line.strip("\r\n"):
            grid.append(line)
        if grid and (not line.strip("\r\n") or len(grid) > MAX_LENGTH):
            yield number - len(grid), "".join(grid)
            grid = []
        elif not grid and _tidy(line).strip():
            if not _starts_grid(line):
                yield number, line
            elif previous.strip() == "-" * 9:
                raise MalformedBoardError(
                    f"line {number - 1} could be an empty board or the top of a box; leave it out"
                )
            else:
                grid = [line]
        previous = line
    if grid:
        yield number + 1 - len(grid), "".join(grid)


def _starts_grid(line: str) -> bool:
    line = _tidy(line).rstrip("\r\n")
    if _RULE.fullmatch(line):
        return not _plain([line])
    squares = _NUMBER.findall(rows[0]) if len(rows := _rows([line])) == 1 else ["?"]
    is_short = len(squares) <= 3 and len(re.findall("[|,]", line)) <= 4
    return is_short and all(map(_KNOWN.fullmatch, squares))


def _tidy(text: str) -> str:
    """The text in lower case, with look-alike characters made plain and known words removed."""
    # NFKC undoes an editor's "..." to ellipsis, and full-width letters.
    text = unicodedata.normalize("NFKC", text).lower().translate(_PLAIN).replace("\r\n", "\n")
    text = _FREE_WORD.sub(FREE, _WRAPPING.sub("", _CAPTION.sub("", text)))
    if "-+-" in text:
        text = _NUMBERED_MARK.sub(r"\1", text)
    # In a list, quotes hold one square or one row, so a space there is a square.
    return re.sub(
        r"'([^'\n]*)'",
        lambda quoted: quoted[1] if len(quoted[1]) > 3 else quoted[1].replace(" ", FREE) or FREE,
        text,
    )


def _between_rules(lines: list[str]) -> list[str] | None:
    """The three rows of a ruled or boxed grid. Anywhere else, dashes are free squares."""
    ruled = [bool(_RULE.fullmatch(line)) for line in lines]
    # Going by place lets a row of the grid be all dashes, as in -|-|-.
    if len(lines) == 5 and all(re.fullmatch(r"\s*[-+=]{5,}\s*", edge) for edge in lines[::4]):
        return lines[1:4]
    first = {5: 0, 7: 1}.get(len(lines))
    if first is not None and all(ruled[1 - first :: 2]):
        return lines[first::2]
    bands = [list(band) for is_rule, band in groupby(lines, _RULE.fullmatch) if not is_rule]
    rows = [line for band in bands for line in band]
    if len(rows) > 3 and len(bands) == 3:  # Tall squares have bare bars above and below.
        rows = [row for band in bands for row in [r for r in band if r.strip(" |")] or band[:1]]
    return rows if any(ruled) and len(rows) == 3 else None


def _plain(lines: list[str]) -> str | None:
    """Nine of X, O, 0, `.`, `-` and `_`, with separators anywhere."""
    text = "\n".join(lines)
    squares = _SEPARATORS.sub("", text)
    if not re.fullmatch("[xo0._-]{9}", squares) or squares == "0" * 9:
        return None
    rules = [line for line in lines if _RULE.fullmatch(line) and line.strip() != text.strip()]
    if any(len(_SQUARE.findall(rule)) != 3 for rule in rules) or (
        "---" in text and re.search(r"\| +\|", text)
    ):
        raise MalformedBoardError(
            "the dashes could be free squares or a rule; give three rows, each on its own line"
        )
    return squares.upper().translate(str.maketrans("0-_", "O.."))


def _rows(lines: list[str]) -> list[str]:
    lines = _ROW_END.split(lines[0]) if len(lines) == 1 else lines
    rows = [re.sub(r"[\[\](){}]", "", line).replace(";", ",") for line in lines]
    # A row may be all blanks, but an empty line is not a row.
    drawn = [row for row in rows if row.strip(" ") or len(row) >= 3]
    return drawn if len(drawn) == 3 else [row for row in rows if row.strip()]


def _nine_squares(rows: list[str]) -> list[str]:
    """Each square's text. A blank is a square only where the layout shows which one."""
    token = _SQUARE if re.search("[xo]", "".join(rows)) else _NUMBER
    if len(rows) == 3 and all(row.count("|") in (2, 4) for row in rows):
        # Underscores may draw the rule: _X_|___|_O_.
        rows = [re.sub(r"(?<![^|\s])_([^|])_(?=\||\s*$)", r"\1", row) for row in rows]
    written = [token.findall(row) for row in rows]
    squares = [square for row in written for square in row]
    for place, square in enumerate(squares, 1):
        if not _KNOWN.fullmatch(square):
            raise MalformedBoardError(
                f"character {place} of the board is {square!r}; use X, O, or . for a free square"
            )
    if len(squares) == 9 and (len(rows) != 3 or all(len(row) == 3 for row in written)):
        return squares
    if len(rows) == 1 and (fields := _fields(rows[0], 9, token)):
        return fields
    if len(rows) != 3:
        raise MalformedBoardError(
            f"a board has 9 squares, but this has {len(squares)}; write . for a free square"
        )
    if re.fullmatch("[xo0 ]*", "".join(rows)) and max(map(len, rows)) >= 3:
        return _by_column(rows)
    squares = []
    for number, (row, tokens) in enumerate(zip(rows, written, strict=True), 1):
        squares += tokens if len(tokens) == 3 else _fields(row, 3, token)
        if len(squares) != 3 * number:
            raise MalformedBoardError(
                f"a row has 3 squares, but row {number} has {len(tokens)}; "
                "write . for a free square"
            )
    return squares


def _fields(row: str, count: int, token: re.Pattern[str]) -> list[str]:
    """The `count` squares between a row's bars, commas or tabs, or [] if it is not such a row."""
    fields = [token.findall(field) for field in re.split(r"[|,]" if "|" in row else r"[,\t]", row)]
    if len(fields) == count + 2 and "|" in row and not fields[0] and not fields[-1]:
        fields = fields[1:-1]  # The sides of a box.
    if len(fields) != count or any(len(field) > 1 for field in fields):
        return []
    return [field[0] if field else FREE for field in fields]


def _by_column(rows: list[str]) -> list[str]:
    """Nine squares from three rows of marks and spaces, whose columns are 1 or 2 wide."""
    widths = {len(row) for row in rows}
    readings = set()
    if max(widths) == 3:
        readings.add("".join(row.ljust(3) for row in rows))
    if widths != {3} and max(widths) <= 6 and not any(row[1::2].strip() for row in rows):
        readings.add("".join(row[::2].ljust(3) for row in rows))
    if len(readings) != 1:
        raise MalformedBoardError(
            "the spaces do not show which column each mark is in; write . for a free square"
        )
    return list(readings.pop().replace(" ", FREE))


def _judge(squares: list[str]) -> str:
    """Nine cells from nine squares' text, once it is settled what any digits mean.

    They are tried as the numbers of the free squares, then as an array's values, then as 0 for O.
    """
    cells = [square.upper() if square in ("x", "o") else FREE for square in squares]
    numbers = {
        place: int(float(text)) for place, text in enumerate(squares) if text.strip("xob._-")
    }
    values, blanks = set(numbers.values()), cells.count(FREE) - len(numbers)
    numbered = {number - place for place, number in numbers.items()} in ({0}, {1})
    if numbered and not blanks and (values != {0} or "O" in cells):
        return "".join(cells)
    if len(numbers) == 9 and (values <= {0, 1, -1} or values <= {0, 1, 2}):
        return "".join(".XO"[number] for number in numbers.values())
    if values <= {0} and (blanks or not values or "O" not in cells):
        return "".join("O" if place in numbers else cell for place, cell in enumerate(cells))
    raise MalformedBoardError(f"{_confusion(numbers)}; use X, O, or . for a free square")


def _confusion(numbers: dict[int, int]) -> str:
    values = set(numbers.values())
    if values == {0}:
        return "0 could be an O or a free square here"
    if len(numbers) == 9 and values <= {-1, 0, 1, 2}:
        return "both -1 and 2 could be O here"
    offsets = [number - place for place, number in numbers.items()]
    first = max((0, 1), key=offsets.count)
    for place, number in numbers.items():
        if number != place + first:
            return f"the digit {number} is out of place, on square {place + first}"
    return "the digits could be marks or free squares, as other squares are blank"
