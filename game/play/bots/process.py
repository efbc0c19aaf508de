"""Our end of a bot's process. `runner` is the other, and has the protocol."""

import codecs
import json
import os
import sys
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import Popen, TimeoutExpired
from threading import Thread, current_thread
from typing import Any

from game.core.errors import NoughtsError, describe
from game.core.state import State
from game.play.bots import RUNNER_FLAG, tether
from game.play.bots.dice import Leaning
from game.play.bots.file import BotFile
from game.play.bots.runner import READY, STILL_ASKING
from game.play.games import ULTIMATE, game_of

LOAD_SECONDS = 10.0  # For the file's own imports and tables.
_START_SECONDS = 60.0  # For Python, before any of the bot's code.
_GRACE_SECONDS = 1.0  # The runner keeps the time. This is for when the bot stops it from telling.
_POLL_SECONDS = 0.02
_RUN = (
    "import sys; sys.path.insert(0, sys.argv[1]); from game.play.bots.runner import main; "
    "del sys.path[0]; main()"
)
ShouldStop = Callable[[], object]


class BotError(NoughtsError):
    """A bot has failed to give a move."""

    def __init__(self, message: str, file: BotFile | None = None) -> None:
        super().__init__(message)
        self.file = file


def failure(file: BotFile, position: State, cause: str, line: int | None = None) -> BotError:
    message = f"{file.name} cannot move {where(position)}: {cause} ({file.place(line)})"
    return BotError(message, file)


def where(position: State) -> str:
    if game_of(position) is ULTIMATE and position != ULTIMATE.start:
        return f'after the moves "{position}"'
    return f'on the board "{position}"'


class _NoReplyError(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        self.cause, self.line = cause, line


class BotProcess:
    """It starts at the first question, and again after a failure. It ends when this is dropped.

    If `checked`, its dice can be loaded, and `leaning` loads the first roll as the file loads.
    """

    def __init__(
        self,
        file: BotFile,
        move_seconds: float,
        seed: int | None = None,
        *,
        checked: bool = False,
        leaning: Leaning = None,
        quiet: bool = False,
    ) -> None:
        self._file, self._move_seconds, self._quiet = file, move_seconds, quiet
        self._load_seconds = max(LOAD_SECONDS, move_seconds)
        self._setup = {
            "path": str(file.path),
            "source": file.source,
            "move_seconds": move_seconds,
            "load_seconds": self._load_seconds,
            "seed": seed,
            "checked": checked,
            "leaning": leaning,
        }
        self._child: _Child | None = None

    def ask(
        self, questions: Sequence[tuple[State, int]], should_stop: ShouldStop | None = None
    ) -> list[dict[str, str]]:
        """A reply for each position, which is asked up to so many times.

        It stops short after a reply whose answers differed.
        """
        replies: list[dict[str, str]] = []
        try:
            for reply in self._replies(questions, should_stop):
                replies.append(reply)
                if "other" in reply:
                    break
        except _NoReplyError as error:
            raise failure(self._file, questions[len(replies)][0], error.cause, error.line) from None
        finally:
            if len(replies) < len(questions):
                self.close()
        return replies

    def close(self) -> None:
        if self._child:
            self._child.end()
            self._child = None

    def _replies(
        self, questions: Sequence[tuple[State, int]], should_stop: ShouldStop | None
    ) -> Iterator[dict[str, str]]:
        if self._file.problem:
            raise _NoReplyError(self._file.problem, self._file.line)
        if self._child is None or self._child.owner != os.getpid():  # A fork needs its own.
            self._child = _Child(self._quiet)
            self._child.receive(_START_SECONDS, "to start", should_stop)
            self._child.send(self._setup)
            self._child.receive(self._load_seconds, "to load", should_stop)
        positions = [(str(position), times) for position, times in questions]
        self._child.send({"game": game_of(questions[0][0]).id, "positions": positions})
        for _ in questions:
            yield self._child.receive(self._move_seconds, "over the move", should_stop)


class _Child:
    def __init__(self, quiet: bool) -> None:
        frozen, root = getattr(sys, "frozen", False), Path(__file__).parents[3]
        # With -P, a random.py in the working folder cannot stand in for Python's own.
        arguments = [RUNNER_FLAG] if frozen else ["-P", "-c", _RUN, str(root)]
        # A fixed hash seed gives a set of strings the same order in every run.
        environment = {**os.environ, "PYTHONHASHSEED": "0"}
        try:
            process, kill = tether.start([sys.executable, *arguments], environment)
        except OSError as error:
            raise _NoReplyError(f"its process did not start: {describe(error)}") from None
        self.owner, self._process = os.getpid(), process
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()
        relay = Thread(target=_relay, args=(process.stderr, quiet), daemon=True)
        relay.start()
        Thread(target=_read, args=(process.stdout, self._lines), daemon=True).start()
        self.end = weakref.finalize(self, _end, process, kill, relay, self.owner)

    def send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # A dead process shows in `receive`.
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, seconds: float, task: str, should_stop: ShouldStop | None) -> dict[str, Any]:
        due = time.monotonic() + seconds + _GRACE_SECONDS
        while True:
            late = time.monotonic() > due  # First, so that our own delay is not held against it.
            with suppress(Empty):
                line = self._lines.get(timeout=_POLL_SECONDS)
                break
            if late:
                raise _NoReplyError(f"it took more than {seconds:g} s {task}")
            if should_stop and should_stop():
                raise _NoReplyError("it was interrupted")
        if line == STILL_ASKING:
            return self.receive(seconds, task, should_stop)
        if line is None:
            with suppress(TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
            raise _NoReplyError(f"its process exited, with status {self._process.returncode}")
        try:
            reply = dict(json.loads(line))
        except (TypeError, ValueError):
            raise _NoReplyError("it wrote to a file descriptor that is not its own") from None
        if "problem" in reply:
            raise _NoReplyError(reply["problem"], reply["line"])
        return reply


def _read(replies: BufferedReader, lines: "SimpleQueue[bytes | None]") -> None:
    with replies, suppress(OSError):
        if any(line.endswith(READY) for line in replies):  # Python itself may print as it starts.
            lines.put(b"{}")
        for line in replies:
            lines.put(line)
    lines.put(None)


def _relay(prints: BufferedReader, quiet: bool) -> None:
    """Through sys.stderr, which in IDLE or a notebook is not the process's own."""
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    with prints, suppress(OSError):
        while chunk := prints.read1():
            if not quiet and sys.stderr:
                with suppress(OSError, ValueError):
                    sys.stderr.write(decoder.decode(chunk))
                    sys.stderr.flush()


def _end(process: "Popen[bytes]", kill: Callable[[], None], relay: Thread, owner: int) -> None:
    if os.getpid() != owner:
        return
    kill()
    process.wait()
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    if relay is not current_thread():
        relay.join(_GRACE_SECONDS)  # Its last words come before ours.
