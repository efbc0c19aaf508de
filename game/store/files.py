"""Writing a file whole or not at all."""

import glob
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.core.errors import NoughtsError, describe

_PATIENCE_SECONDS = 3  # On Windows, a virus scanner can hold a new file for two.
_NAME_IN_TEMPORARY = 60  # Characters, of up to 4 bytes each; a file name holds 255 bytes.


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash or a full disk, the file is either the old one or the new one."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # A device or a pipe must be written to, not replaced.
    else:
        Replacement(path, content).finish(wait=True)


class Replacement:
    """New content, safely written beside a file, that is yet to take its place."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.content = content
        self._target = Path(os.path.realpath(path))
        self._temporary = _temporary_beside(self._target)
        self._deadline = time.monotonic() + _PATIENCE_SECONDS
        with self._dropped_on_failure(), self._temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())

    def finish(self, wait: bool) -> bool:
        """False if another program holds the file, and it is worth asking again."""
        with self._dropped_on_failure():
            while True:
                try:
                    os.replace(self._temporary, self._target)
                    return True
                except PermissionError:
                    if time.monotonic() > self._deadline:
                        raise
                if not wait:
                    return False
                time.sleep(0.02)

    def drop(self) -> None:
        with suppress(OSError):
            self._temporary.unlink()

    @contextmanager
    def _dropped_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.drop()
            raise


def why_unwritable(path: Path) -> str:
    """Why no file can be written here, or "" if one can. Nothing is left behind."""
    try:
        if path.is_dir():
            return "it is a folder"
        if path.exists() and not path.is_file():
            return "" if os.access(path, os.W_OK) else "it is read-only"
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            return f"there is no folder {target.parent if path.is_symlink() else path.parent}"
        if target.exists():
            if not os.access(target, os.W_OK):
                return "it is read-only"
            target.open("ab").close()  # On Windows, a spreadsheet may be holding it.
        # Not tempfile, which retries for hours in a forbidden folder on Windows.
        probe = _temporary_beside(target) if target.exists() else target
        probe.open("xb").close()
        probe.unlink()
    except OSError as error:
        return describe(error)
    except ValueError:
        return "it is not a possible file name"
    return ""


def _temporary_beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:_NAME_IN_TEMPORARY]}.{secrets.token_hex(4)}.tmp")


def remove_half_written(path: Path) -> None:
    """Remove what a killed writer of this file left beside it. Only its owner may ask."""
    pattern = f".{glob.escape(path.name[:_NAME_IN_TEMPORARY])}.{'[0-9a-f]' * 8}.tmp"
    with suppress(OSError):
        for leftover in path.parent.glob(pattern):
            leftover.unlink()


def unused_name(path: Path) -> Path:
    """The path itself if it is free, or else with -2, -3 and so on before its suffix."""
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


def backup_name(path: Path) -> Path:
    """An unused name beside the file: log.csv.bak, then log.csv-2.bak, and so on."""
    return unused_name(path.with_name(path.name + ".bak"))


def move_to_backup(path: Path) -> Path:
    """Make way for a new file, and return where the old one went. A link stays a link."""
    path = Path(os.path.realpath(path))
    return path.rename(backup_name(path))


def move_to_removed(path: Path) -> None:
    """Move a file to the `removed` folder beside it, or raise NoughtsError."""
    try:
        (removed := path.parent / "removed").mkdir(exist_ok=True)
        path.rename(unused_name(removed / path.name))
    except OSError as error:
        raise NoughtsError(f"{path.name} cannot be moved: {describe(error)}") from None
