"""A script that is run in order to be killed, and what it printed until then."""

import io
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from unittest.mock import patch

import psutil


class Victim:
    def __init__(self, script: str, *arguments: object) -> None:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        if sys.platform == "linux":  # Starting Python afresh takes far longer than a victim lives.
            context = multiprocessing.get_context("forkserver")
            context.set_forkserver_preload(["tools.benchmarks.warm"])
        else:
            context = multiprocessing.get_context("spawn")
        self._printed, sender = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_run, args=(script, list(map(str, arguments)), sender.send)
        )
        self._process.start()
        sender.close()

    def __enter__(self) -> "Victim":
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()
        self._printed.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def read_line(self) -> str:
        """The next line, or "" once it is dead and all has been read."""
        with suppress(EOFError, OSError):
            return str(self._printed.recv())
        return ""

    def kill(self) -> None:
        """Kills it and its workers at once."""
        if self.alive:
            workers = psutil.Process(self._process.pid).children(recursive=True)
            for each in (*workers, self._process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        self._process.join()


class _Lines(io.TextIOBase):
    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send

    def write(self, text: str) -> int:
        for line in filter(None, text.splitlines()):
            self._send(line)
        return len(text)


def _run(script: str, arguments: list[str], send: Callable[[str], None]) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    sys.argv[1:], sys.stdout = arguments, _Lines(send)
    if sys.platform == "linux":  # Its workers start warm too. They are killed, never stopped.
        forking = multiprocessing.get_context("fork")
        patch("multiprocessing.get_context", return_value=forking).start()
    exec(script, {})
