"""Sharing a generation's scoring among threads or processes, and waiting for all of it."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from game.core.spawning import spawn

T = TypeVar("T")

_helpers: list[Any] = []  # Our end of each one's pipe. A helper leaves when that closes.


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]


def in_threads(work: Callable[[slice], T], count: int, workers: int, at_least: int = 1) -> list[T]:
    """`work` on consecutive parts of range(count), one for each worker, in order.

    NumPy lets go of the interpreter lock while it computes, so threads do run side by side.
    Parts smaller than `at_least` would cost more to hand over than to do.
    """
    first, *rest = slices(count, max(at_least, -(-count // workers)))
    try:
        futures = [_threads(workers - 1).submit(work, part) for part in rest]
    except RuntimeError:  # The system has refused a thread.
        return [work(part) for part in (first, *rest)]
    return [work(first), *(future.result() for future in futures)]


def in_processes(work: Callable[..., T], jobs: Sequence[tuple[Any, ...]]) -> list[T]:
    """`work` on each job's arguments: the first here, and each other in a helper of its own.

    This is for steps too short for threads to run side by side. If a helper has died or cannot
    start, every job is done here, and the next call starts new helpers.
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


@cache
def _threads(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, thread_name_prefix="scoring")


def _start() -> Any:
    ours, theirs = multiprocessing.Pipe()
    with theirs:
        spawn(_serve, theirs, daemon=True)
    return ours


def _serve(pipe: Any) -> None:
    with suppress(OSError):
        while True:
            work, job = pipe.recv()
            pipe.send(work(*job))
