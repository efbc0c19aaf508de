"""Ending a spawned process whose parent has gone, even in the middle of a long job."""

import multiprocessing
import os
import time
from threading import Thread


def leave_with_parent(seconds: float = 0) -> None:
    """Exit this long after the parent does. Call it in a process that multiprocessing began."""
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        time.sleep(seconds)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
