"""Starting a process that cannot outlive this one, even if this one is killed.

A thread in the child could not promise that: a bot deep in one C call never lets it run. On
Windows the child is in a job that ends with our handle to it. Elsewhere it forks a guard, which
waits for a pipe from us to close, and then kills their process group.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

_LIFELINE = "NOUGHTS_LIFELINE"
Tethered = tuple["subprocess.Popen[bytes]", Callable[[], None]]


def _popen(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **options)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
    _LIMITS_WORDS, _FLAGS_WORD = (36 if sys.maxsize > 2**32 else 28), 4

    def start(command: Sequence[str], environment: Mapping[str, str]) -> Tethered:
        """The process, and a function that kills it and all that it has started."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = wintypes.HANDLE
        process = _popen(command, env=environment, creationflags=subprocess.CREATE_NO_WINDOW)
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = (wintypes.DWORD * _LIMITS_WORDS)()
        limits[_FLAGS_WORD] = _KILL_ON_CLOSE
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, wintypes.HANDLE(vars(process)["_handle"]))

        def kill() -> None:
            process.kill()
            kernel.CloseHandle(job)

        return process, kill

    def hold_on() -> None:
        """The child calls this first. On Windows the job does all the work."""

else:
    import fcntl

    def start(command: Sequence[str], environment: Mapping[str, str]) -> Tethered:
        """The process, and a function that kills it and all that it has started."""
        unsafe, ours = os.pipe()
        # With a standard stream closed, a pipe gets its number, which the child's own would take.
        theirs = fcntl.fcntl(unsafe, fcntl.F_DUPFD_CLOEXEC, 3)
        os.close(unsafe)
        try:
            # In a group of its own, Ctrl-C is ours alone to handle. Not a session: Linux shares
            # the cores evenly between those, so the bot's low priority would count for nothing.
            process = _popen(
                command,
                env={**environment, _LIFELINE: str(theirs)},
                pass_fds=[theirs],
                process_group=0,
            )
        except OSError:
            os.close(ours)
            raise
        finally:
            os.close(theirs)

        def kill() -> None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(ours)

        return process, kill

    def hold_on() -> None:
        """Fork the guard. The child calls this first, since forking is unsafe with threads."""
        lifeline = int(os.environ.pop(_LIFELINE))
        if os.fork() == 0:
            os.closerange(0, 3)  # Or the child's own end would not close its pipes.
            os.read(lifeline, 1)
            os.killpg(0, signal.SIGKILL)
        os.close(lifeline)
