"""Starting a process of the game's own, which leaves Ctrl-C to its parent and ends with it."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from threading import Thread


def spawn(
    serve: Callable[..., None], *pipes: object, daemon: bool = False, grace: float = 0
) -> BaseProcess:
    """Run `serve(*pipes)` until a pipe ends, or until `grace` seconds after the parent has gone.

    Raises OSError if the system refuses. A `daemon` cannot start processes of its own.
    """
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_main, args=(serve, pipes, grace), daemon=daemon)
    process.start()
    return process


def _main(serve: Callable[..., None], pipes: tuple[object, ...], grace: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_parent, args=(grace,), daemon=True).start()
    with suppress(EOFError):
        serve(*pipes)


def _leave_with_parent(grace: float) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    time.sleep(grace)
    os._exit(1)
