"""Drawing a line of text, and fitting words into a width. Sizes here are in real pixels."""

from functools import lru_cache

import pygame

from game.core.text import clean_name
from game.ui.kit.glyphs import FILES, Source, runs

_LONGEST = 2000


@lru_cache(maxsize=64)
def _font(source: Source, face: str, pixels: int) -> pygame.Font:
    font = pygame.Font(source.path, pixels)
    font.bold = face == "heading" and source.path == FILES["sentence"]  # Others would clog.
    if source.script:
        font.set_script(source.script)
    if source.right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache(maxsize=4096)
def width_of(text: str, face: str, pixels: int) -> int:
    return sum(_font(source, face, pixels).size(run)[0] for run, source in runs(text, face))


def ascent_of(text: str, face: str, pixels: int) -> int:
    """How far below the top of its picture a line's baseline is."""
    return max(_font(source, face, pixels).get_ascent() for _, source in runs(text, face))


def render(text: str, face: str, pixels: int, colour: tuple[int, ...]) -> pygame.Surface:
    """One line, each part of it in a font that has its letters."""
    ascent, pieces, left = ascent_of(text, face, pixels), [], 0
    for run, source in runs(text, face):
        font = _font(source, face, pixels)
        picture = font.render(run if font.size(run)[0] else "", True, colour)  # Or it raises.
        pieces.append((picture, picture.get_rect(left=left, top=ascent - font.get_ascent())))
        left += picture.width
    if len(pieces) == 1:
        return pieces[0][0]
    line = pygame.Surface((left, max(place.bottom for _, place in pieces)), pygame.SRCALPHA)
    line.blits(pieces)
    return line


def drawable(text: str) -> str:
    """The text without what Font.render raises on: NUL, surrogates and zero-width spaces."""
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
    """Drop the cached fonts, since using one after pygame.quit() crashes."""
    _font.cache_clear()
