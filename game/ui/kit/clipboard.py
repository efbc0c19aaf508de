"""The system clipboard, which may hold anything or nothing."""

import pygame

from game.core.errors import NoughtsError
from game.ui.kit.system import HOW_TO_COPY_A_PATH


def read() -> str:
    try:
        text = pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        raise NoughtsError("the clipboard holds something that is not text") from None
    if not text.strip():
        raise NoughtsError(f"the clipboard has no text, or too much.\n{HOW_TO_COPY_A_PATH}")
    return text


def write(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, UnicodeError) as error:
        raise NoughtsError(f"the clipboard is not available: {error}") from None
