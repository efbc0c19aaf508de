"""Our end of a bot's process. `runner` is the other, and has the protocol."""

import codecs
import json
import os
import sys
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import Popen, TimeoutExpired
from threading import Thread, current_thread
from typing import Any, NamedTuple

import psutil

from game.core.agent import ShouldStop
from game.core.errors import NoughtsError, RefusedError
from game.core.state import State
from game.play.bots import MORE_TIME_VARIABLE, RUNNER_FLAG, tether
from game.play.bots.causes import TOO_SLOW, Cause, too_slow
from game.play.bots.clock import seconds_for
from game.play.bots.dice import Leaning
from game.play.bots.file import BotFile
from game.play.bots.printout import Printout
from game.play.bots.runner import BUSY, NO_ANSWER, READY
from game.play.games import ULTIMATE, game_of

LOAD_SECONDS = 10.0  # For the file's own imports and tables.
_START_SECONDS = 60.0  # For Python, before any of the bot's code.
_FROZEN_SECONDS = 60.0  # For a process that neither runs nor replies.
_GRACE_SECONDS = 1.0
_POLL_SECONDS = 0.02
_RUN = (
    "import sys; sys.path.insert(0, sys.argv[1]); from game.play.bots.runner import main; "
    "del sys.path[0]; main()"
)
_RESEED = 2**70 + 1_000_003  # Added for each restart, or its dice would fall as they did before.


class BotError(NoughtsError):
    """A bot has failed to give a move."""

    brief = ""  # The cause and the line in a few words, such as "IndexError, line 7".
    reason = ""  # The cause and the line in full, to end a sentence with.
    timed_out = False  # Over a move.
    unloadable = False
    missing_module = False

    def __init__(self, message: str, file: BotFile | None = None) -> None:
        super().__init__(message)
        self.file = file


def failure(file: BotFile, position: State, cause: Cause, loading: bool = False) -> BotError:
    """The error that names the bot, the position, the cause and the line."""
    timed_out = cause.gist == TOO_SLOW and not loading
    more_time = os.environ.get(MORE_TIME_VARIABLE, "use move_seconds in get_agent")
    words = f"{cause.words}. To allow longer, {more_time}" if timed_out else cause.words
    place = f"{cause.helper}, line {cause.line}" if cause.helper else file.place(cause.line)
    message = f"{file.name} cannot move {where(position)}: {words} ({place})"
    if cause.gist == TOO_SLOW and loading:
        message += f". Loading may take as long as a move, so to allow longer, {more_time}"
    error = BotError(message, file)
    line = f"{Path(cause.helper).name} line {cause.line}".strip()
    error.brief = f"{cause.gist}, {line}" if cause.line else cause.gist
    error.reason = f"{cause.words} ({line})" if cause.line else cause.words
    error.timed_out, error.unloadable = timed_out, loading
    error.missing_module = cause.missing_module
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


class Question(NamedTuple):
    position: State
    times: int = 1  # At most: a slow bot is asked fewer.
    times_if_rolled: int = 1  # Above 1, a bot that rolls dice is also asked with loaded ones.
    seed: int | None = None  # For the dice of a `checked` process.
    afresh: int | None = None  # The seed with which to run the file again first, if it is to be.


class Reply(NamedTuple):
    counts: dict[str, int]  # Of each answer, as `shares` spells it, in the order first given.
    error: BotError | None = None  # Why NO_ANSWER is among them.
    fatal: bool = False  # Whether that error was a time-out or a crash, and ended the process.
    rolled: bool = False
    seconds: float = 0  # On the processor.

    @property
    def first(self) -> str:
        return next(iter(self.counts))


class BotProcess:
    """A bot's process. It starts when needed, again after it has died, and ends with this object.

    If `checked`, its dice are taken over (see `dice`), and `leaning` fixes the first random number
    that the file draws as it loads.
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
    ) -> None:
        self.rolled_loading = False  # Whether a `checked` file rolled dice when it was last run.
        self._file, self._move_seconds, self._seed = file, move_seconds, seed
        self._printout, self._checked = printout, checked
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

    def load(self, position: State, should_stop: ShouldStop | None = None) -> None:
        """Start the process and run the file, unless that is done. An error names `position`."""
        check_file(self._file, position)
        if self._is_running:
            return
        seed, self._child = self._seed, None
        if seed is not None and not self._checked:
            self._seed = seed + _RESEED
        child = _Child(self._printout)
        try:
            child.await_start(should_stop)
            child.send(self._setup)
            child.send([("load", seed)])
            if cause := self._await_load(child, should_stop):
                raise failure(self._file, position, cause, loading=True)
            self._child = child
        finally:
            if child is not self._child:
                child.end()

    def ask(
        self, questions: Sequence[Question], should_stop: ShouldStop | None = None
    ) -> list[Reply]:
        """The replies, up to the first that is fatal. Raises BotError if the file cannot load."""
        replies: list[Reply] = []
        while len(replies) < len(questions) and not (replies and replies[-1].fatal):
            first, *rest = questions[len(replies) :]
            if not self._is_running:
                self._seed = self._seed if first.afresh is None else first.afresh
                self.load(first.position, should_stop)
                first = first._replace(afresh=None)
            try:
                replies += self._converse([first, *rest], should_stop)
            except BaseException:
                self.close()
                raise
        return replies

    def close(self) -> None:
        if self._child:
            self._child.end()
            self._child = None

    @property
    def _is_running(self) -> bool:
        return self._child is not None and self._child.owner == os.getpid()  # A fork needs its own.

    def _converse(
        self, questions: Sequence[Question], should_stop: ShouldStop | None
    ) -> Iterator[Reply]:
        """Ends early after a fatal reply, or at a file that will not run twice in one process."""
        child, game = self._child, game_of(questions[0].position).id
        assert child
        steps: list[tuple[object, ...]] = []
        for position, times, times_if_rolled, seed, afresh in questions:
            if afresh is not None:
                steps.append(("load", afresh))
            steps.append(("ask", game, str(position), times, times_if_rolled, seed))
        child.send(steps)
        for question in questions:
            if question.afresh is not None:
                self._seed = question.afresh
                if self._await_load(child, should_stop):
                    self.close()
                    return
            seconds = seconds_for(question.position, self._move_seconds)
            reply = self._read(question, child.receive(seconds, "over the move", should_stop))
            yield reply
            if reply.fatal:
                self.close()
                return

    def _await_load(self, child: "_Child", should_stop: ShouldStop | None) -> Cause | None:
        sent = child.receive(self._load_seconds, "to load", should_stop)
        self.rolled_loading = sent.get("rolled", False)
        return Cause(*sent["cause"]) if "cause" in sent else None

    def _read(self, question: Question, sent: dict[str, Any]) -> Reply:
        counts, fatal, error = sent.get("counts", {}), "fatal" in sent, None
        if "doubt" in sent:
            self._printout.warn(self._file.label, sent["doubt"])
        if "cause" in sent:
            error = failure(self._file, question.position, Cause(*sent["cause"]))
        if fatal:
            counts[NO_ANSWER] = counts.get(NO_ANSWER, 0) + 1
        return Reply(counts, error, fatal, sent.get("rolled", False), sent.get("seconds", 0))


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
        self.owner, self._process, self._pid = os.getpid(), process, process.pid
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
        sent = self.receive(_START_SECONDS, "to start", should_stop)
        if "cause" in sent and not (should_stop and should_stop()):
            raise RefusedError(sent["cause"][0])
        self._pid = sent.get("pid", self._pid)

    def send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # A dead process shows in `receive`.
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, seconds: float, task: str, should_stop: ShouldStop | None) -> dict[str, Any]:
        """The next reply, or a fatal one in its place."""
        line: bytes | Cause | None = BUSY
        while line == BUSY:
            line = self._next_line(seconds, task, should_stop)
        if isinstance(line, Cause):
            return _fatal(line)
        if line is None:
            with suppress(TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
            return _fatal(_crash(f"its process exited, with status {self._process.returncode}"))
        try:
            reply = dict(json.loads(line))
        except (TypeError, ValueError):
            return _fatal(_crash("it wrote to a file descriptor that is not its own"))
        if "refused" in reply:
            raise RefusedError(reply["refused"])
        return reply

    def _next_line(
        self, seconds: float, task: str, should_stop: ShouldStop | None
    ) -> bytes | Cause | None:
        """The runner keeps the time, but a bot that is deep in one C call stops it from telling.

        So its silence is timed here, by the same rule, and in polls: a sleeping laptop has none.
        """
        began = used = silent = frozen = 0.0
        while True:
            with suppress(Empty):
                return self._lines.get(timeout=_POLL_SECONDS)
            if should_stop and should_stop():
                return _crash("it was interrupted")
            before, used = used, self._processor_time()
            began = began if silent else used
            silent += _POLL_SECONDS
            frozen = frozen + _POLL_SECONDS if used == before else 0
            if min(silent, used - began) > seconds + _GRACE_SECONDS or frozen > _FROZEN_SECONDS:
                return too_slow(seconds, task)

    def _processor_time(self) -> float:
        with suppress(psutil.Error):  # A dead process shows in `receive`.
            return float(sum(psutil.Process(self._pid).cpu_times()[:2]))
        return 0


def _crash(words: str) -> Cause:
    return Cause(words, "crashed")


def _fatal(cause: Cause) -> dict[str, Any]:
    return {"cause": cause, "fatal": True}


def _read(replies: BufferedReader, lines: "SimpleQueue[bytes | None]") -> None:
    with replies, suppress(OSError):
        if any(line.endswith(READY) for line in replies):  # Python itself may print as it starts.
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
