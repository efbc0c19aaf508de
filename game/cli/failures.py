"""Output files that could not be written. One stops neither the work nor the other files."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from game.core.errors import NoughtsError, describe


class Failures(dict[str, str]):
    """A message for each flag whose file was not saved."""

    def __init__(self, options: Namespace) -> None:
        self._options = options

    def add(self, flag: str, problem: str) -> None:
        self[flag] = f"--{flag} {getattr(self._options, flag)} not saved: {problem}"

    @contextmanager
    def of(self, flag: str) -> Iterator[None]:
        """Note an OSError in the block as this flag's failure, and go on after the block."""
        try:
            yield
        except OSError as error:
            self.add(flag, describe(error))

    @contextmanager
    def raised_after(self) -> Iterator[None]:
        """Let the block print the result, and then raise any failures, even into a closed pipe."""
        with suppress(OSError) if self else nullcontext():
            yield
        if self:
            raise NoughtsError("; ".join(self.values()))
