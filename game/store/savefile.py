"""A save that is never lost: damage is set aside, and a failure to write is only a notice."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from game.core.errors import FormatError, NewerVersionError, describe
from game.core.text import read_file
from game.store.envelope import Codec
from game.store.files import Lock, Replacement, unused_name, write_atomically

T = TypeVar("T")
MAX_BYTES = 64 * 2**20


@dataclass
class Notices:
    """What the player should be told about saves."""

    messages: list[str] = field(default_factory=list)
    unsaved: dict[str, str] = field(default_factory=dict)  # What is not being saved, and why.

    def tell(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)


class SaveFile(Generic[T]):
    """A file and its spare copy, `.bak`, which is written straight after it."""

    def __init__(self, path: Path, codec: Codec[T], notices: Notices) -> None:
        self.path = path
        self.spare = path.with_name(path.name + ".bak")
        self.lock = Lock(path)
        self._codec, self._notices = codec, notices
        self._off_limits = ""  # Why the file on disk must not be replaced.
        self._held_up: dict[Path, Replacement] = {}

    def read(self, path: Path | None = None) -> T:
        """The content as it is, or FormatError. Nothing is repaired."""
        return self._codec.load(read_file(path or self.path, MAX_BYTES))

    def read_spare(self) -> T | None:
        try:
            return self.read(self.spare)
        except FormatError:
            return None

    def load(self) -> T | None:
        """The last good content, or None if there is none."""
        self._off_limits = ""
        try:
            return self.read()
        except FormatError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return self._restore()
            if isinstance(error, NewerVersionError) or isinstance(error.__cause__, OSError):
                self._off_limits = f"{self.path.name} is left alone, as {error}"
                self._notices.tell(f"The saved {self._codec.noun} in {self._off_limits}.")
                return None
            return self._recover(error)

    def save(self, value: T, wait: bool = True) -> bool:
        """Whether it is saved. Without `wait`, a file that is held up needs another call."""
        problem = self._off_limits
        if not problem:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                content = self._codec.dump(value)
                if not self._write(self.path, content, wait):
                    return False
                with suppress(OSError):  # The save itself is safe; an older spare still serves.
                    self._write(self.spare, content, wait)
            except OSError as error:
                problem = describe(error)
        self.report(problem)
        return not problem

    @property
    def is_held_up(self) -> bool:
        """Whether a virus scanner, say, keeps the file or its spare from being replaced."""
        return bool(self._held_up)

    def report(self, problem: str) -> None:
        if problem:
            self._notices.unsaved[self._codec.noun] = problem
        else:
            self._notices.unsaved.pop(self._codec.noun, None)

    def discard(self) -> None:
        if not self._off_limits:
            while self._held_up:
                self._held_up.popitem()[1].drop()
            with suppress(OSError):
                self.spare.unlink(missing_ok=True)  # First, or a kill would bring it back.
                self.path.unlink(missing_ok=True)
            self.report("")

    def claim(self, wait: float = 0) -> bool:
        """False if another copy of the game has this file."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            return self.lock.acquire(wait)
        except OSError:
            return True  # Where no lock can be made, `save` fails too, and says so.

    def _write(self, path: Path, content: bytes, wait: bool) -> bool:
        """A replacement that is held up is kept, since a new one would be scanned afresh."""
        replacement = self._held_up.pop(path, None)
        if wait and not replacement:
            write_atomically(path, content)
            return True
        if replacement and replacement.content != content:
            replacement.drop()
            replacement = None
        replacement = replacement or Replacement(path, content)
        if not (is_done := replacement.finish(wait)):
            self._held_up[path] = replacement
        return is_done

    def _restore(self) -> T | None:
        """For a file that is missing. The game's own removals take the spare too."""
        good = None if self.is_held_up else self.read_spare()
        if good is not None:
            self._notices.tell(
                f"The saved {self._codec.noun} was missing, so the last good copy was loaded."
            )
            self.save(good)
        return good

    def _recover(self, damage: FormatError) -> T | None:
        good = self.read_spare()
        aside = unused_name(self.path.with_name(self.path.name + ".damaged"))
        try:
            if good is None or not self.path.is_file():
                self.path.rename(aside)
                if self.spare.exists() and good is None:
                    self.spare.rename(unused_name(aside))
            else:
                shutil.copyfile(self.path, aside)  # So that a kill cannot leave no save at all.
            fate = f"It is kept as {aside.name}"
        except OSError as error:
            self._off_limits = f"{self.path.name} cannot be set aside: {describe(error)}"
            fate = "It is left where it is"
        outcome = "there was no good copy" if good is None else "the last good copy was loaded"
        self._notices.tell(
            f"The saved {self._codec.noun} could not be used, as {damage}. {fate}, and {outcome}."
        )
        if good is not None:
            self.save(good)
        return good


def claim_slot(path: Path, codec: Codec[T], notices: Notices) -> SaveFile[T]:
    """A save for this copy of the game alone: `path`, or name-2, name-3... while that is in use.

    A free slot with something in it comes first, so that no copy's progress is stranded.
    """

    def slot(number: int) -> SaveFile[T]:
        name = path.name if number == 1 else f"{path.stem}-{number}{path.suffix}"
        return SaveFile(path.with_name(name), codec, notices)

    for save in map(slot, range(1, 10)):
        with suppress(OSError):
            if (save.path.exists() or save.spare.exists()) and save.claim():
                return save
    return next(save for save in map(slot, count(1)) if save.claim())


class SharedSave(Generic[T]):
    """A save that several copies change. Each change is applied to what is on disk by then."""

    def __init__(self, path: Path, codec: Codec[T], notices: Notices, default: T) -> None:
        self._file = SaveFile(path, codec, notices)
        self._codec, self._default = codec, default
        loaded = self._file.load()
        self._stored = default if loaded is None else loaded
        self._pending: list[Callable[[T], T]] = []
        self.value = self._stored

    @property
    def is_saved(self) -> bool:
        return not self._pending

    def update(self, change: Callable[[T], T]) -> None:
        self._pending.append(change)
        self.value = change(self.value)
        self.flush()

    def refresh(self) -> None:
        """Take in what another copy of the game has done."""
        self.flush()
        if not self._pending:
            with suppress(FormatError):
                self.value = self._stored = self._file.read()

    def copies(self) -> dict[str, bytes]:
        self.refresh()
        return {self._file.path.name: self._codec.dump(self.value)}

    def reset(self) -> None:
        self.update(lambda _: self._default)

    def close(self) -> None:
        self.flush(wait=True)

    def flush(self, wait: bool = False) -> None:
        """Write the changes that have not reached the disk yet."""
        if not (self._pending or self._file.is_held_up):
            return
        if not self._file.claim(wait=1):
            self._file.report("another copy of the game is holding the file")
            return
        try:
            loaded = self._file.load()
            self.value = self._stored = self._stored if loaded is None else loaded
            for change in self._pending:
                self.value = change(self.value)
            if self._file.save(self.value, wait):
                self._stored = self.value
                self._pending.clear()
        finally:
            if not self._file.is_held_up:
                self._file.lock.release()
