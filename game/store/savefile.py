"""A save that is never lost: damage is set aside, and a failure to write is only a notice."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from game.core.errors import FormatError, NewerVersionError, describe
from game.core.text import read_file
from game.store.envelope import Codec
from game.store.files import Replacement, remove_half_written, unused_name, write_atomically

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
        self.spare = spare_of(path)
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

    def leave_alone(self, reason: str) -> None:
        """Until it is next loaded, `save` gives this reason in place of writing."""
        self._off_limits = reason

    def tidy(self) -> None:
        remove_half_written(self.path)
        remove_half_written(self.spare)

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


class Save(Generic[T]):
    """A value and the file that follows it. A change that cannot be written waits for `flush`."""

    def __init__(self, path: Path, codec: Codec[T], notices: Notices, default: T) -> None:
        self._file = SaveFile(path, codec, notices)
        self._codec, self._default = codec, default
        self._file.tidy()
        loaded = self._file.load()
        self.value = default if loaded is None else loaded
        self.is_saved = True

    def set(self, value: T) -> None:
        self.value, self.is_saved = value, False
        self.flush()

    def update(self, change: Callable[[T], T]) -> None:
        self.set(change(self.value))

    def discard(self) -> None:
        """Go back to the default, with no file."""
        self.value, self.is_saved = self._default, True
        self._file.discard()

    def copies(self) -> dict[str, bytes]:
        return {self._file.path.name: self._codec.dump(self.value)}

    def reset(self) -> None:
        self.set(self._default)

    def flush(self, wait: bool = False) -> None:
        if not self.is_saved or self._file.is_held_up:
            self.is_saved = self._file.save(self.value, wait)


def spare_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")
