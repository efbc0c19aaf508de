"""Sharing work among processes, where its steps are too short for threads to run side by side."""

import multiprocessing
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from game.core.orphans import leave_with_parent

T = TypeVar("T")

_helpers: list[Any] = []  # Our end of each one's pipe. A helper leaves when that closes.


def in_processes(work: Callable[..., T], jobs: Sequence[tuple[Any, ...]]) -> list[T]:
    """`work` on each job's arguments: the first here, and each other in a helper of its own.

    If a helper has died, every job is done here, and the next call starts new helpers.
    """
    idle = _helpers.copy()
    _helpers.clear()  # So that no error can leave an old answer in a pipe that is used again.
    try:
        helpers = [idle.pop() if idle else _start() for _ in jobs[1:]]
        for helper, job in zip(helpers, jobs[1:], strict=True):
            helper.send((work, job))
        results = [work(*jobs[0]), *(helper.recv() for helper in helpers)]
    except (EOFError, OSError):
        return [work(*job) for job in jobs]
    _helpers.extend(idle + helpers)
    return results


def _start() -> Any:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        context.Process(target=_serve, args=(theirs,), daemon=True).start()
    return ours


def _serve(pipe: Any) -> None:
    leave_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the owner's to handle.
    with suppress(EOFError, OSError):
        while True:
            work, job = pipe.recv()
            pipe.send(work(*job))
