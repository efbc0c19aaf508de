"""Which font file can draw each part of a text."""

import unicodedata
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import fontpkg_chakra_petch
import fontpkg_inter
import pygame
import pygame.freetype

FILES = {
    "heading": str(fontpkg_chakra_petch.ROOT / "files" / "ChakraPetch-Bold.ttf"),
    "sentence": str(fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"),
}
# Asked before the system's other fonts, as these look most like ours.
_FAVOURITES = (
    *("segoeui", "microsoftyahei", "malgungothic", "nirmalaui", "segoeuiemoji"),
    *("pingfang", "arialunicode", "notosanscjksc", "dejavusans"),
)
# Letters join and move only if the font is told their script. Most tags are the first four letters.
_SCRIPT_TAGS = {
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "ORIYA": "Orya",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TIBETAN": "Tibt",
}


class Source(NamedTuple):
    """A font file, and how to set text in it."""

    path: str
    script: str = ""
    right_to_left: bool = False


@lru_cache(maxsize=1024)
def runs(text: str, face: str) -> tuple[tuple[str, Source], ...]:
    """The text in pieces, from left to right. What no font has is left to Inter's boxes."""
    for path in (FILES[face], FILES["sentence"]):
        if all(character.isascii() or _has(path, character) for character in text):
            return ((text, Source(path)),)
    sources: list[Source] = []
    for character in text:
        previous = sources[-1] if sources else None
        sources.append(_source(character, previous, face))
    for place in range(1, len(text) - 1):
        if text[place] == " " and sources[place - 1] == sources[place + 1]:
            sources[place] = sources[place - 1]  # Or right-to-left words would swap places.
    pieces = groupby(zip(text, sources, strict=True), lambda pair: pair[1])
    return tuple(("".join(character for character, _ in run), source) for source, run in pieces)


def _source(character: str, previous: Source | None, face: str) -> Source:
    is_accent = unicodedata.category(character).startswith("M")
    if previous and is_accent and _has(previous.path, character):
        return previous
    for path in (FILES[face], FILES["sentence"]):
        if _has(path, character):
            return Source(path)
    stays = previous and _has(previous.path, character)
    found = previous.path if previous and stays else _system_font(character)
    if found is None:
        return Source(FILES["sentence"])
    script = unicodedata.name(character, "").partition(" ")[0]
    return Source(
        found,
        _SCRIPT_TAGS.get(script, script[:4].title().ljust(4)),
        unicodedata.bidirectional(character) in ("R", "AL"),
    )


@lru_cache(maxsize=1024)
def _system_font(character: str) -> str | None:
    return next((path for path in _system_files() if _has(path, character)), None)


@cache
def _system_files() -> tuple[str, ...]:
    others = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name))
    # Apple's Last Resort has a box of its own for every character.
    names = (name for name in chain(_FAVOURITES, others) if "lastresort" not in name)
    return tuple(dict.fromkeys(path for name in names if (path := pygame.font.match_font(name))))


@lru_cache(maxsize=8192)
def _has(path: str, character: str) -> bool:
    """Whether the font has this character. pygame.Font cannot tell, so this asks freetype."""
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(path, 16, ucs4=True)
        return font.scalable and font.get_metrics(character) != [None]
    except (pygame.error, OSError, RuntimeError):
        return False
