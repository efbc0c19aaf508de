"""Opening the window, and what to say when that or anything after it goes wrong."""

import os
import sys
import traceback
from contextlib import closing, suppress
from pathlib import Path

from game.core.errors import NoughtsError
from game.store.error_log import log_error
from game.store.home import saves_folder
from game.store.locks import folder_for_window

_WRONG_PYGAME = (
    "this game needs pygame-ce 2.5.6 or later, and plain pygame installed over it breaks it.\n"
    "Repair it with: {python} -m pip uninstall -y pygame pygame-ce\n"
    "and then:       {python} -m pip install pygame-ce"
)
_NO_DISPLAY = (
    "there is no display to open the game on.\n"
    "The commands, such as moves, match and train, need none. See --help."
)


def launch() -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    _check_pygame()
    _check_display()
    try:
        _play(saves_folder())
    except Exception:
        _report_crash(traceback.format_exc())
        return 1
    return 0


def _play(home: Path) -> None:
    from game.ui.app import App
    from game.ui.scenes.guest import GuestDialog

    with folder_for_window(home) as folder, closing(App(folder)) as app:
        if folder != home:
            app.display.window.title += " (guest)"
            app.push(GuestDialog(app))
        app.run()


def _check_pygame() -> None:
    try:
        import pygame

        usable = getattr(pygame, "IS_CE", False) and tuple(pygame.vernum) >= (2, 5, 6)
    except (ImportError, AttributeError):
        usable = False
    if not usable:
        raise NoughtsError(_WRONG_PYGAME.format(python=Path(sys.executable).name))


def _check_display() -> None:
    import pygame

    try:
        pygame.display.init()
    except pygame.error:
        raise NoughtsError(_NO_DISPLAY) from None
    # Left to itself, SDL falls back to a driver that shows nothing.
    unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoughtsError(_NO_DISPLAY)


def _report_crash(details: str) -> None:
    import pygame

    log = log_error(details)
    where = f"The details are in\n{log}" if log else details
    message = f"Something went wrong, and the game has to close.\n{where}"
    print(message, file=sys.stderr)
    with suppress(pygame.error, UnicodeError):
        pygame.display.message_box("Noughts & Neurons", message, message_type="error")
