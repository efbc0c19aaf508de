"""error.log, where the traceback of anything unexpected is kept."""

import platform
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from game import __version__
from game.store.home import saves_folder


def log_error(details: str) -> Path | None:
    """Returns the file that it went to, or None if none could be written."""
    heading = (
        f"== {time.strftime('%Y-%m-%d %H:%M:%S')}, version {__version__}, "
        f"Python {platform.python_version()}, {platform.platform()}"
    )
    for path in (saves_folder() / "error.log", Path(tempfile.gettempdir(), "noughts-error.log")):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(f"{heading}\n{details}\n")
            return path
    return None
