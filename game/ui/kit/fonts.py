"""The two typefaces, and fitting words into a width. Sizes here are in real pixels."""

from functools import cache, lru_cache

import fontpkg_chakra_petch
import fontpkg_inter
import pygame

from game.core.text import clean_name

_FILES = {
    "heading": fontpkg_chakra_petch.ROOT / "files" / "ChakraPetch-Bold.ttf",
    "sentence": fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf",
}
# For names in scripts that Inter lacks.
_SYSTEM_FONTS = (
    *("notosanscjksc", "microsoftyahei", "malgungothic", "pingfangsc", "arialunicodems"),
    *("nirmalaui", "segoeui", "dejavusans", "segoeuiemoji", "symbola"),
)
_LONGEST = 2000


@lru_cache(maxsize=64)
def _font(path: str, pixels: int) -> pygame.Font:
    return pygame.Font(path, pixels)


@cache
def _system_files() -> list[str]:
    return [path for name in _SYSTEM_FONTS if (path := pygame.font.match_font(name))]


@lru_cache(maxsize=1024)
def _file_for(face: str, unusual: str) -> str:
    """The first font that has all these characters, or failing that, Inter with its boxes."""

    def has_all(path: str) -> bool:
        try:
            return None not in _font(path, 16).metrics(unusual)
        except (pygame.error, OSError):
            return False

    own = (str(_FILES[face]), str(_FILES["sentence"]))
    found = next(filter(has_all, own), None)
    return found or next(filter(has_all, _system_files()), own[1])


def font_for(text: str, face: str, pixels: int) -> pygame.Font:
    unusual = "" if text.isascii() else "".join(sorted(c for c in set(text) if not c.isascii()))
    return _font(_file_for(face, unusual), pixels)


@lru_cache(maxsize=4096)
def width_of(text: str, face: str, pixels: int) -> int:
    return font_for(text, face, pixels).size(text)[0]


def drawable(text: str) -> str:
    """Font.render raises on NUL, a lone surrogate or a lone zero-width space."""
    return text if text.isascii() and text.isprintable() else clean_name(text, _LONGEST)


@lru_cache(maxsize=2048)
def fit(text: str, face: str, pixels: int, smallest: int, width: int) -> tuple[str, int]:
    """The text and size that fit one line: smaller type first, then an ellipsis."""
    text = drawable(text)
    while pixels > smallest and width_of(text, face, pixels) > width:
        pixels -= 1
    kept = shown = text
    while kept and width_of(shown, face, pixels) > width:
        kept = kept[:-1].rstrip()
        shown = kept + "…"
    return shown, pixels


@lru_cache(maxsize=512)
def wrap(text: str, face: str, pixels: int, width: int) -> tuple[str, ...]:
    """Lines that fit. A word that is too long alone, such as a path, is broken."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in drawable(paragraph).split():
            if line and width_of(f"{line} {word}", face, pixels) <= width:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and width_of(line, face, pixels) > width:
                cut = 1
                while width_of(line[: cut + 1], face, pixels) <= width:
                    cut += 1
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


def forget() -> None:
    """Fonts die with pygame.quit(), and using one afterwards crashes."""
    _font.cache_clear()
