"""What a bot prints: passed on to our standard error, with the last lines kept to be shown."""

import sys
from contextlib import suppress

from game.core.text import clean_name

_KEPT_CHARACTERS = 4000
_LONGEST_LINE = 200


class Printout:
    """One bot's printing, through all its processes. Without `echo` it is only kept."""

    def __init__(self, echo: bool = True) -> None:
        self.warning = ""  # About the first answer that was legal, but seemed meant otherwise.
        self._echo, self._tail = echo, ""

    def write(self, text: str) -> None:
        self._tail = (self._tail + text)[-_KEPT_CHARACTERS:]
        self._pass_on(text)

    def warn(self, label: str, warning: str) -> None:
        if not self.warning:
            self.warning = warning
            self._pass_on(f"Warning for {label}: {warning}.\n")

    def last_lines(self, count: int) -> tuple[str, ...]:
        """The last lines that are not blank, each safe to draw."""
        lines = [line for line in self._tail.splitlines() if line.strip()][-count:]
        return tuple(clean_name(line, _LONGEST_LINE) for line in lines)

    def _pass_on(self, text: str) -> None:
        # Through sys.stderr, which in IDLE or a notebook is not the process's own.
        if self._echo and sys.stderr:
            with suppress(OSError, ValueError):
                sys.stderr.write(text)
                sys.stderr.flush()
