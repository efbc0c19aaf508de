"""Text that people supply: JSON in any encoding, and names in any script."""

import json
import stat
import unicodedata
from pathlib import Path

from game.core.errors import FormatError, describe

MAX_NAME_LENGTH = 24
_MAX_ACCENTS = 2  # More than this, stacked on one letter, climb out of the line.
_INVISIBLE_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(text: str, limit: int = MAX_NAME_LENGTH) -> str:
    """One line of visible characters, safe to draw and to print. Outer spaces are kept."""
    kept: list[str] = []
    accents = _MAX_ACCENTS
    for character in unicodedata.normalize("NFC", text[: limit * 50]):
        category = unicodedata.category(character)
        if character.isspace():
            character = " "
        elif category in ("Cc", "Cf", "Cs", "Co") or character in _INVISIBLE_LETTERS:
            continue
        accents = accents + 1 if category.startswith("M") else 0
        if accents <= _MAX_ACCENTS and not "\ufe00" <= character <= "\ufe0f":
            kept.append(character)
    return "".join(kept[:limit])


def plural(count: int, noun: str, nouns: str = "") -> str:
    """
    >>> plural(1, "win"), plural(1200, "loss", "losses")
    ('1 win', '1,200 losses')
    """
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def read_file(path: Path, max_bytes: int) -> bytes:
    """A file's bytes, or a FormatError that says why not. A pipe is read like a file."""
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise FormatError("it is a folder, not a file")
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise FormatError(f"it cannot be read: {describe(error)}") from error
    except ValueError as error:
        raise FormatError("it is not a possible file name") from error
    if len(content) > max_bytes:
        raise FormatError(f"it is larger than the limit of {max_bytes // 2**20} MB")
    return content


def parse_json(content: bytes | str) -> object:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if isinstance(content, bytes):
        # Bytes that do not decode can only matter inside a string, where they are a name.
        content = content.decode(json.detect_encoding(content), errors="replace")
    text = content.replace("\ufeff", "").replace("\xa0", " ").rstrip()
    if not text:
        raise FormatError("it is empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        left_open = text.count("{") + text.count("[") > text.count("}") + text.count("]")
        at_the_end = len(text) - error.pos < 6 or error.msg.startswith("Unterminated")
        if left_open and at_the_end:
            raise FormatError(f"it is cut short: the JSON stops at {place}") from None
        raise FormatError(f"it is not JSON: {error.msg.lower()} at {place}") from None
    except RecursionError:
        raise FormatError("its JSON is nested too deeply") from None
    except ValueError:
        raise FormatError("it holds a number with too many digits") from None
