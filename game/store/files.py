"""Writing a file whole or not at all, and keeping two programs from writing the same one."""

import glob
import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

_REPLACE_TRIES = 10


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash or a full disk, the file is either the old one or the new one."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # A device or a pipe must be written to, not replaced.
        return
    path = Path(os.path.realpath(path))
    temporary = path.with_name(f".{path.name[:80]}.{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _replace(source: Path, target: Path) -> None:
    for tries_left in reversed(range(_REPLACE_TRIES)):
        try:
            os.replace(source, target)
            return
        except PermissionError:  # On Windows, antivirus holds new files for a moment.
            if not tries_left:
                raise
            time.sleep(0.02)


def unused_name(path: Path) -> Path:
    """The path itself if it is free, or else with -2, -3 and so on before its suffix."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


class Lock:
    """The right to write one file. The system takes it back when its process dies."""

    def __init__(self, guarded: Path) -> None:
        self._guarded = guarded
        self._path = guarded.with_name(f".{guarded.name}.lock")
        self._descriptor: int | None = None

    def acquire(self, wait: float = 0) -> bool:
        """False if another holder kept it for `wait` seconds. OSError if it cannot be made."""
        deadline = time.monotonic() + wait
        while self._descriptor is None:
            descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            if _try_lock(descriptor) and self._is_current(descriptor):
                self._descriptor = descriptor
                self._sweep()
                break
            os.close(descriptor)
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.005)
        return True

    def release(self) -> None:
        if self._descriptor is not None:
            with suppress(OSError):  # Windows will not remove an open file; it does no harm.
                self._path.unlink()
            os.close(self._descriptor)
            self._descriptor = None

    def _is_current(self, descriptor: int) -> bool:
        """The last holder may have removed the file between our opening and our locking it."""
        try:
            return os.path.samestat(os.fstat(descriptor), self._path.stat())
        except FileNotFoundError:
            return False

    def _sweep(self) -> None:
        """Remove half-written copies left by a holder that was killed."""
        for suffix in ("", ".bak"):
            pattern = f".{glob.escape(self._guarded.name)}{suffix}.{'[0-9a-f]' * 8}.tmp"
            for leftover in self._guarded.parent.glob(pattern):
                with suppress(OSError):
                    leftover.unlink()


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        return True  # A file system without locks: saving matters more.
    return True
