"""One owner for a saves folder, and one for a run file. The system frees a dead owner's lock."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

SETTINGS_FILE = "settings.json"


@contextmanager
def claim(path: Path, wait: float = 0) -> Iterator[bool]:
    """Hold the right to write `path`. False if another process kept it for `wait` seconds."""
    lock_file = path.with_name(f".{path.name}.lock")
    lock, is_ours = FileLock(lock_file), True
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        is_ours = False
    except OSError:
        pass  # Where no lock can be made, saving fails too, and says so.
    try:
        yield is_ours
    finally:
        if lock.is_locked:
            with suppress(OSError):  # On Windows, releasing it removes it.
                lock_file.unlink()
            lock.release()


@contextmanager
def folder_for_window(home: Path) -> Iterator[Path]:
    """`home`, or if another window has that, a guest's folder, which goes when it closes."""
    with claim(home / "window") as is_ours:
        if is_ours:
            yield home
            return
    with TemporaryDirectory(prefix="noughts-guest-", ignore_cleanup_errors=True) as guest:
        with suppress(OSError):  # A guest still wants the sound off, or the motion reduced.
            shutil.copyfile(home / SETTINGS_FILE, Path(guest, SETTINGS_FILE))
        yield Path(guest)
