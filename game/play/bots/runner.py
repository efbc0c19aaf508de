"""The program in a bot's process. It loads the file, and answers a line of JSON with another.

    to it       the set-up, once; then {"game", "positions": [[text, times to ask], ...]}
    from it     READY; {} once the file has loaded, or {"refused"}; then a reply for each position
    a reply     {"shares"}, with "other" if its answers differed, and "doubt" once an answer has
                seemed meant otherwise; or {"cause", "fatal"}
    meanwhile   STILL_ASKING, between slow repeats of one question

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
from importlib import import_module
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn

from game.core.state import State
from game.play.bots import SECONDS_VARIABLE, tether
from game.play.bots.answers import BadAnswerError, MoveWeights, doubt_about, read_answer, shares
from game.play.bots.causes import Cause, caught_at, cause_of, too_slow
from game.play.bots.dice import Dice, Leaning
from game.play.games import GAMES

READY = b"ready for a bot\n"
STILL_ASKING = b"still asking\n"
# The name that multiprocessing gives a script, so that a pool's processes find its functions.
_MODULE = "__mp_main__"
# A pickle names its classes' module: "__main__" if a script saved it, the other if a bot did.
_ALIASES = ("__main__", "noughts_bot")
_WATCH_SECONDS = 0.05
_SECONDS_AN_ASK = 0.002  # What a repeated question may cost, so that a slow bot gets fewer.
_LEANINGS: dict[int, Leaning] = {1: "low", 2: "high"}  # By the number of the ask, from 0.
_TRIES_FOR_A_LINE = 30  # A bot with dice may not give a bad answer twice running.


def main() -> NoReturn:
    tether.hold_on()
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        prints = open(2, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False)  # noqa: SIM115
        sys.stdout = sys.stderr = prints
        sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115
        replies.write(READY)
        replies.flush()
        if setup := requests.readline():
            _Runner(json.loads(setup), replies).serve(requests)
    os._exit(0)


class _FailedMoveError(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class _Runner:
    def __init__(self, setup: dict[str, Any], replies: BinaryIO) -> None:
        self._setup, self._replies = setup, replies
        self._path = Path(setup["path"])
        self._move: Callable[[State], object]
        self._dice: Dice | None = None
        self._due: tuple[float, Cause] | None = None  # When it will be too late, and for what.
        self._lateness = too_slow(setup["move_seconds"], "over the move")
        self._doubt = ""
        self._last: tuple[str, State] | None = None  # The position last asked, and its text.
        self._sending = threading.RLock()
        self._prints = sys.stdout
        self._nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115

    def serve(self, requests: Iterable[bytes]) -> None:
        try:
            threading.Thread(target=self._watch_the_clock, daemon=True).start()
        except RuntimeError as error:
            self._send({"refused": str(error)})
            return
        try:
            self._load()
            self._send({})
            for request in map(json.loads, requests):
                for text, times in request["positions"]:
                    self._send(self._reply(self._parse(request["game"], text), times))
        except BaseException as error:
            self._due = None
            self._give_up(cause_of(error, self._path))

    def _load(self) -> None:
        setup, path = self._setup, str(self._path)
        seconds, source = setup["load_seconds"], setup["source"]
        self._due = time.monotonic() + seconds, too_slow(seconds, "to load")
        if with_numpy := "numpy" in source and "random" in source:
            import_module("numpy.random")  # Now, so that it is seeded wherever the bot imports it.
        random.seed(setup["seed"])
        self._seed_numpy()
        if setup["checked"]:
            self._dice = Dice(with_numpy)
            self._dice.lean(setup["leaning"], rolls=1)
        with suppress(OSError):
            os.chdir(self._path.parent)
        # The last is where a pool's processes find `game`.
        sys.path[:] = [str(self._path.parent), *sys.path, str(Path(__file__).parents[3])]
        sys.argv = [path]
        sys.dont_write_bytecode = True  # A cached helper could hide an edit made within a second.
        os.environ[SECONDS_VARIABLE] = repr(setup["move_seconds"])
        module = ModuleType(_MODULE)
        module.__file__ = path
        sys.modules.update(dict.fromkeys((_MODULE, *_ALIASES), module))
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        if not with_numpy and "numpy" in sys.modules:
            self._seed_numpy(import_module("numpy.random"))
        self._due = None
        if not callable(vars(module).get("move")):
            self._give_up(Cause("it has no function move(position)", "no move()"))
        self._move = module.move

    def _seed_numpy(self, generator: ModuleType | None = None) -> None:
        generator = generator or sys.modules.get("numpy.random")
        if generator and self._setup["seed"] is not None:
            generator.seed(self._setup["seed"] % 2**32)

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

    def _reply(self, position: State, times: int) -> dict[str, Any]:
        try:
            return self._answer(position, times)
        except _FailedMoveError as error:
            cause = error.cause
        except (Exception, SystemExit) as error:
            self._due = None
            cause = cause_of(error, self._path)
        return {"cause": cause, "fatal": False}

    def _answer(self, position: State, times: int) -> dict[str, str]:
        enough = time.monotonic() + times * _SECONDS_AN_ASK
        weights = self._ask(position)
        reply = {"shares": shares(weights)}
        if self._doubt:
            reply["doubt"] = self._doubt
        if self._dice is None or times == 1:
            return reply
        rolled = self._dice.rolled
        with redirect_stdout(self._nowhere), redirect_stderr(self._nowhere):
            for number in range(1, 2 * times if rolled else times):
                if time.monotonic() > enough and not (rolled and number in _LEANINGS):
                    break
                if time.monotonic() > enough:
                    self._write(STILL_ASKING)
                again = self._ask(position, _LEANINGS.get(number))
                if again != weights and shares(again) != reply["shares"]:
                    return {**reply, "other": shares(again)}
        return reply

    def _ask(self, position: State, leaning: Leaning = None) -> MoveWeights:
        if self._dice:
            self._dice.lean(leaning)
        due = time.monotonic() + self._setup["move_seconds"]
        self._due = due, self._lateness
        answer = self._move(position)
        try:
            weights = read_answer(answer, position)
        except BadAnswerError as error:
            cause = Cause(str(error), "returned nothing" if answer is None else "illegal move")
            self._due = due, cause
            cause = cause._replace(line=self._line_of_return(position, due))
            self._due = None
            raise _FailedMoveError(cause) from None
        self._due = None
        if time.monotonic() > due:
            self._give_up(self._lateness)
        self._doubt = self._doubt or doubt_about(answer, position)
        return weights

    def _line_of_return(self, position: State, due: float) -> int | None:
        """Where a bad answer came from. Tracing is slow, so this asks again to find out."""
        lines: list[int] = []
        path = str(self._path)

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == path:
                lines[:] = [frame.f_lineno]

        enough = (time.monotonic() + due) / 2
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

    def _watch_the_clock(self) -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            if (due := self._due) and time.monotonic() > due[0]:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                self._give_up(caught_at(due[1], frame, self._path))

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
        with self._sending, suppress(OSError, ValueError):
            self._send({"cause": cause, "fatal": True})
        os._exit(1)
