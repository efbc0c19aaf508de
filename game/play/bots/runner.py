"""The program in a bot's process. It runs the file, and answers lines of JSON with others.

    to it       the set-up, once; then lists of steps, each of which gets a reply
    from it     READY and {"pid"}; then the replies, or {"refused"}; BUSY while a step takes long
    a step      ["load", seed] runs the file afresh. Its reply is {"rolled"}.
                ["ask", game, position, times, times if it rolls dice, seed] has the reply
                {"counts", "rolled", "seconds"}, with "doubt" if an answer seemed meant otherwise.
    a failure   adds "cause" to the reply, and "fatal" if the process has ended

The pipes are moved off the standard streams first, so that the bot cannot touch them by accident.
"""

import json
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache, cached_property, partial
from importlib import import_module
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn

from game.core.state import State
from game.play.bots import SECONDS_VARIABLE, tether
from game.play.bots.answers import BadAnswerError, doubt_about, read_answer, shares
from game.play.bots.causes import Cause, caught_at, cause_of, is_authors, too_slow
from game.play.bots.clock import Clock, seconds_for
from game.play.bots.dice import Dice, Leaning
from game.play.games import GAMES

READY = b"ready for a bot\n"
BUSY = b"busy\n"
NO_ANSWER = ""  # In "counts", for a failure.
# The name that multiprocessing gives a script, so that a pool's processes find its functions.
_MODULE = "__mp_main__"
# A pickle names its classes' module: "__main__" if a script saved it, the other if a bot did.
_ALIASES = ("__main__", "noughts_bot")
_SECONDS_AN_ASK = 0.001  # What a repeated question may cost, so that a slow bot gets fewer.
_SLOW_SECONDS = 0.05  # An answer that takes longer is repeated only if dice were rolled for it.
_TRIES_FOR_A_LINE = 30  # A bot with dice may not give a bad answer twice running.


def main() -> NoReturn:
    tether.hold_on()
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        prints = open(2, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False)  # noqa: SIM115
        sys.stdout = sys.stderr = prints
        sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115
        # On Windows, the process that was started may only be a launcher for this one.
        replies.write(READY + b'{"pid": %d}\n' % os.getpid())
        replies.flush()
        if setup := requests.readline():
            _Runner(json.loads(setup), replies).serve(requests)
    os._exit(0)


class _Runner:
    def __init__(self, setup: dict[str, Any], replies: BinaryIO) -> None:
        self._setup, self._replies = setup, replies
        self._path = Path(setup["path"])
        self._move: Callable[[State], object]
        self._clock = Clock()
        self._dice = Dice() if setup["checked"] else None
        self._reply: dict[str, Any] = {}  # To the step that is under way.
        self._reported_seconds = self._clock.processor_time()
        self._libraries = {*sys.modules, _MODULE, *_ALIASES}  # Modules that a fresh start keeps.
        self._last: tuple[str, State] | None = None  # The position last asked, and its text.
        self._sending = threading.RLock()
        self._prints = sys.stdout
        self._nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115

    def serve(self, requests: Iterable[bytes]) -> None:
        watch = partial(self._clock.watch, partial(self._write, BUSY), self._stop_the_bot)
        try:
            threading.Thread(target=watch, daemon=True).start()
        except RuntimeError as error:
            self._send({"refused": str(error)})
            return
        try:
            self._prepare()
            for steps in map(json.loads, requests):
                for kind, *details in steps:
                    self._reply = {}
                    (self._load if kind == "load" else self._answer)(*details)
                    self._send(self._reply)
        except BaseException as error:
            self._clock.stop()
            self._give_up(cause_of(error, self._path))

    def _prepare(self) -> None:
        """Make this process look as it would if the file were run as a script."""
        setup = self._setup
        if "numpy" in setup["source"] and "random" in setup["source"]:
            import_module("numpy.random")  # Now, so that it is seeded wherever the bot imports it.
        with suppress(OSError):
            os.chdir(self._path.parent)
        # The last is where a pool's processes find `game`.
        sys.path[:] = [str(self._path.parent), *sys.path, str(Path(__file__).parents[3])]
        sys.argv = [str(self._path)]
        sys.dont_write_bytecode = True  # A cached helper could hide an edit made within a second.
        os.environ[SECONDS_VARIABLE] = repr(setup["move_seconds"])

    @cached_property
    def _code(self) -> CodeType:
        return compile(self._setup["source"], str(self._path), "exec", dont_inherit=True)

    def _load(self, seed: int | None) -> None:
        self._forget_helpers()
        if self._dice:
            self._dice.seed(seed)
            self._dice.lean(self._setup["leaning"], rolls=1)
        else:
            random.seed(seed)
            _seed_numpy(seed)
        module = ModuleType(_MODULE)
        module.__file__ = str(self._path)
        sys.modules.update(dict.fromkeys((_MODULE, *_ALIASES), module))
        was_seeded, seconds = "numpy.random" in sys.modules, self._setup["load_seconds"]
        self._clock.start(seconds, too_slow(seconds, "to load"))
        exec(self._code, vars(module))
        self._clock.stop()
        if not was_seeded and "numpy" in sys.modules:
            import_module("numpy.random")
            _seed_numpy(seed)
        if not callable(vars(module).get("move")):
            self._give_up(Cause("it has no function move(position)", "no move()"))
        self._move = module.move
        self._reply["rolled"] = bool(self._dice and self._dice.rolled)

    def _forget_helpers(self) -> None:
        """So that the bot's own modules run again too, and keep nothing from the last game."""
        for name in sys.modules.keys() - self._libraries:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if file.suffix == ".py" and is_authors(file, self._path):
                del sys.modules[name]
            else:
                self._libraries.add(name)

    def _parse(self, game: str, text: str) -> State:
        """Read a position. For speed, one that extends the last is played on from there."""
        if self._last and text.startswith(start := f"{self._last[0]} "):
            position = self._last[1]
            for move in text.removeprefix(start).split():
                position = position.play(int(move))
        else:
            position = GAMES[game].parse(text)
        self._last = text, position
        return position

    def _answer(
        self, game: str, text: str, times: int, times_if_rolled: int, seed: int | None
    ) -> None:
        position, reply, clock = self._parse(game, text), self._reply, self._clock
        reply["counts"] = {}
        if self._dice:
            self._dice.seed(seed)
        began = clock.processor_time()
        fastest = self._ask(position)
        is_slow = clock.processor_time() - began > _SLOW_SECONDS
        reply["rolled"] = bool(self._dice and self._dice.rolled)
        if (times := times_if_rolled if reply["rolled"] else times) > 1:
            with redirect_stdout(self._nowhere), redirect_stderr(self._nowhere):
                for asked in range(1, 1 if is_slow and not reply["rolled"] else times):
                    # By the fastest: a busy computer may hold one up, and a cache may be filling.
                    fastest = min(fastest, self._ask(position))
                    if asked * fastest > times * _SECONDS_AN_ASK:
                        break
                if reply["rolled"]:
                    self._ask(position, "low")
                    self._ask(position, "high")
        reply["seconds"] = clock.processor_time() - self._reported_seconds
        self._reported_seconds += reply["seconds"]

    def _ask(self, position: State, leaning: Leaning = None) -> float:
        """Add an answer to the reply's counts, as 0 if the dice are loaded. Returns its seconds."""
        reply, began = self._reply, time.perf_counter()
        if self._dice:
            self._dice.lean(leaning)
        seconds = seconds_for(position, self._setup["move_seconds"])
        lateness = _late_move(seconds)
        self._clock.start(seconds, lateness)
        answer, meaning = None, NO_ANSWER
        try:
            answer = self._move(position)
            is_plain = type(answer) is int and answer in position.moves  # The usual, made quick.
            meaning = f"{answer}:1" if is_plain else shares(read_answer(answer, position))
        except BadAnswerError as error:
            if "cause" not in reply:
                cause = Cause(str(error), "returned nothing" if answer is None else "illegal move")
                self._clock.start(seconds, cause)
                reply["cause"] = cause._replace(line=self._line_of_return(position, seconds / 2))
        except (Exception, SystemExit) as error:
            reply["cause"] = reply.get("cause") or cause_of(error, self._path)
        if self._clock.stop() and meaning:
            self._give_up(lateness)
        if meaning and not reply["counts"] and (doubt := doubt_about(answer, position)):
            reply["doubt"] = doubt
        reply["counts"][meaning] = reply["counts"].get(meaning, 0) + (leaning is None)
        return time.perf_counter() - began

    def _line_of_return(self, position: State, seconds: float) -> int | None:
        """Where a bad answer came from. Tracing is slow, so this asks again to find out."""
        lines: list[int] = []
        path = str(self._path)

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == path:
                lines[:] = [frame.f_lineno]

        enough = time.monotonic() + seconds
        with redirect_stdout(self._nowhere), redirect_stderr(self._nowhere), suppress(Exception):
            sys.setprofile(note)
            try:
                for _ in range(_TRIES_FOR_A_LINE):
                    read_answer(self._move(position), position)
                    if time.monotonic() > enough:
                        break
            except BadAnswerError:
                return lines[0] if lines else None
            finally:
                sys.setprofile(None)
        return None

    def _stop_the_bot(self, lateness: Cause) -> None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self._give_up(caught_at(lateness, frame, self._path))

    def _send(self, reply: dict[str, Any]) -> None:
        if threading.current_thread() is threading.main_thread():
            with suppress(OSError, ValueError):
                self._prints.flush()
        self._write(json.dumps(reply).encode() + b"\n")

    def _write(self, line: bytes) -> None:
        with self._sending:
            self._replies.write(line)
            self._replies.flush()

    def _give_up(self, cause: Cause) -> NoReturn:
        with self._sending:
            with suppress(OSError, ValueError):
                self._send({**self._reply, "cause": cause, "fatal": True})
            os._exit(1)


@cache
def _late_move(seconds: float) -> Cause:
    return too_slow(seconds, "over the move")


def _seed_numpy(seed: int | None) -> None:
    if seed is not None and (generator := sys.modules.get("numpy.random")):
        generator.seed(seed % 2**32)
