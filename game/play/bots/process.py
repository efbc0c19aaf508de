"""Our end of a bot's process. `runner` is the other, and has the protocol."""

import codecs
import json
import os
import sys
import time
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import Popen, TimeoutExpired
from threading import Thread, current_thread
from typing import Any

from game.core.agent import ShouldStop
from game.core.errors import NoughtsError, RefusedError
from game.core.state import State
from game.play.bots import RUNNER_FLAG, tether
from game.play.bots.causes import TOO_SLOW, Cause, too_slow
from game.play.bots.dice import Leaning
from game.play.bots.file import BotFile
from game.play.bots.printout import Printout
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
_MORE_TIME = (
    "raise Seconds a move in Settings, or use --move-seconds in a command or move_seconds in "
    "get_agent"
)
_RESEED = 2**70 + 1_000_003  # Added for each restart, or its dice would fall as they did before.
Timer = Callable[[float], None]  # Is told the seconds that each move took.


class BotError(NoughtsError):
    """A bot has failed to give a move."""

    brief = ""  # The cause and the line in a few words, such as "IndexError, line 7".
    timed_out = False  # Over a move.
    unloadable = False
    survivable = False  # An exception or a bad answer, after which its process could go on.

    def __init__(self, message: str, file: BotFile | None = None) -> None:
        super().__init__(message)
        self.file = file


def failure(file: BotFile, position: State, cause: Cause, loading: bool = False) -> BotError:
    """The error that names the bot, the position, the cause and the line."""
    timed_out = cause.gist == TOO_SLOW and not loading
    words = f"{cause.words}. To allow longer, {_MORE_TIME}" if timed_out else cause.words
    place = f"{cause.helper}, line {cause.line}" if cause.helper else file.place(cause.line)
    message = f"{file.name} cannot move {where(position)}: {words} ({place})"
    if cause.gist == TOO_SLOW and loading:
        message += f". Loading may take as long as a move, so to allow longer, {_MORE_TIME}"
    error = BotError(message, file)
    line = f"{Path(cause.helper).name} line {cause.line}".strip()
    error.brief = f"{cause.gist}, {line}" if cause.line else cause.gist
    error.timed_out, error.unloadable = timed_out, loading
    return error


def check_file(file: BotFile, position: State) -> None:
    """Raise BotError if reading the file showed a fault, such as a syntax error."""
    if file.problem:
        kind, colon, _ = file.problem.partition("Error:")
        gist = f"{kind}Error" if colon else "cannot load"
        raise failure(file, position, Cause(file.problem, gist, file.line), loading=True)


def where(position: State) -> str:
    if game_of(position) is ULTIMATE and position != ULTIMATE.start:
        return f'after the moves "{position}"'
    return f'on the board "{position}"'


class _NoReplyError(Exception):
    def __init__(self, cause: Cause, fatal: bool = True) -> None:
        self.cause, self.fatal = cause, fatal


class BotProcess:
    """A bot's process. It starts when first needed and after a failure, and ends with this object.

    If `checked`, it looks for random answers (see `dice`), and `leaning` fixes the first random
    number that the file draws as it loads.
    If `hardy`, it runs on after an exception or a bad answer, which saves starting Python again.
    """

    def __init__(
        self,
        file: BotFile,
        move_seconds: float,
        printout: Printout,
        seed: int | None = None,
        *,
        checked: bool = False,
        leaning: Leaning = None,
        hardy: bool = False,
        timer: Timer | None = None,
    ) -> None:
        self._file, self._move_seconds, self._seed = file, move_seconds, seed
        self._printout, self._hardy, self._timer = printout, hardy, timer
        self._load_seconds = max(LOAD_SECONDS, move_seconds)
        self._setup = {
            "path": str(file.path),
            "source": file.source,
            "move_seconds": move_seconds,
            "load_seconds": self._load_seconds,
            "checked": checked,
            "leaning": leaning,
        }
        self._child: _Child | None = None

    def load(self, position: State, should_stop: ShouldStop | None = None) -> "_Child":
        """Start the process and load the file, unless that is done. An error names `position`."""
        check_file(self._file, position)
        if self._child and self._child.owner == os.getpid():  # A fork needs its own.
            return self._child
        child, seed = None, self._seed
        self._seed = None if seed is None else seed + _RESEED
        try:
            child = _Child(self._printout)
            child.await_start(should_stop)
            child.send({**self._setup, "seed": seed})
            child.receive(self._load_seconds, "to load", should_stop)
            self._child = child
        except _NoReplyError as error:
            raise failure(self._file, position, error.cause, loading=True) from None
        finally:
            if child and child is not self._child:
                child.end()
        return child

    def ask(
        self, questions: Sequence[tuple[State, int]], should_stop: ShouldStop | None = None
    ) -> list[dict[str, str]]:
        """The runner's reply to each (position, most times to ask), or else a BotError.

        The list ends early, after any reply in which the bot gave two different answers.
        """
        child, runs_on = self.load(questions[0][0], should_stop), False
        replies: list[dict[str, str]] = []
        try:
            positions = [(str(position), times) for position, times in questions]
            child.send({"game": game_of(questions[0][0]).id, "positions": positions})
            for _ in questions:
                asked = time.monotonic()
                replies.append(child.receive(self._move_seconds, "over the move", should_stop))
                if self._timer:
                    self._timer(time.monotonic() - asked)
                if "doubt" in replies[-1]:
                    self._printout.warn(self._file.label, replies[-1]["doubt"])
                if "other" in replies[-1]:
                    break
        except _NoReplyError as error:
            runs_on = self._hardy and not error.fatal and len(questions) == 1
            failed = failure(self._file, questions[len(replies)][0], error.cause)
            failed.survivable = not error.fatal
            raise failed from None
        finally:
            if len(replies) < len(questions) and not runs_on:
                self.close()
        return replies

    def close(self) -> None:
        if self._child:
            self._child.end()
            self._child = None


class _Child:
    def __init__(self, printout: Printout) -> None:
        frozen, root = getattr(sys, "frozen", False), Path(__file__).parents[3]
        # With -P, a random.py in the working folder cannot stand in for Python's own.
        arguments = [RUNNER_FLAG] if frozen else ["-P", "-c", _RUN, str(root)]
        # A fixed hash seed gives a set of strings the same order in every run.
        environment = {**os.environ, "PYTHONHASHSEED": "0"}
        try:
            process, kill = tether.start([sys.executable, *arguments], environment)
        except OSError as error:
            raise RefusedError(error) from None
        self.owner, self._process = os.getpid(), process
        self._lines: SimpleQueue[bytes | None] = SimpleQueue()
        relay = Thread(target=_relay, args=(process.stderr, printout), daemon=True)
        self.end = weakref.finalize(self, _end, process, kill, relay, self.owner)
        try:
            relay.start()
            Thread(target=_read, args=(process.stdout, self._lines), daemon=True).start()
        except RuntimeError as error:  # A limit on processes counts threads too.
            self.end()
            raise RefusedError(error) from None

    def await_start(self, should_stop: ShouldStop | None) -> None:
        """None of the bot's code has run yet, so a failure here is not the bot's."""
        try:
            self.receive(_START_SECONDS, "to start", should_stop)
        except _NoReplyError as error:
            if should_stop and should_stop():
                raise
            raise RefusedError(error.cause.words) from None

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
                raise _NoReplyError(too_slow(seconds, task))
            if should_stop and should_stop():
                raise _lost("it was interrupted")
        if line == STILL_ASKING:
            return self.receive(seconds, task, should_stop)
        if line is None:
            with suppress(TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
            raise _lost(f"its process exited, with status {self._process.returncode}")
        try:
            reply = dict(json.loads(line))
        except (TypeError, ValueError):
            raise _lost("it wrote to a file descriptor that is not its own") from None
        if "refused" in reply:
            raise RefusedError(reply["refused"])
        if "cause" in reply:
            raise _NoReplyError(Cause(*reply["cause"]), reply["fatal"])
        return reply


def _lost(words: str) -> _NoReplyError:
    return _NoReplyError(Cause(words, "crashed"))


def _read(replies: BufferedReader, lines: "SimpleQueue[bytes | None]") -> None:
    with replies, suppress(OSError):
        if any(line.endswith(READY) for line in replies):  # Python itself may print as it starts.
            lines.put(b"{}")
        for line in replies:
            lines.put(line)
    lines.put(None)


def _relay(prints: BufferedReader, printout: Printout) -> None:
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    with prints, suppress(OSError):
        while chunk := prints.read1():
            printout.write(decoder.decode(chunk))


def _end(process: "Popen[bytes]", kill: Callable[[], None], relay: Thread, owner: int) -> None:
    if os.getpid() != owner:
        return
    kill()
    process.wait()
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    if relay.is_alive() and relay is not current_thread():
        relay.join(_GRACE_SECONDS)  # Its last words come before ours.
