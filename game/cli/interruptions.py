"""Ctrl-C, a polite kill and a closed terminal all ask long work to stop, and keep its results."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_CONSOLE_CLOSED = 2  # Windows's CTRL_CLOSE_EVENT.


@contextmanager
def interruptions() -> Iterator[list[int]]:
    """Gives a list that is empty until a stop is asked for. Save results inside the block."""
    received: list[int] = []
    numbers = [signal.SIGINT, signal.SIGTERM]
    with ExitStack() as stack:
        if sys.platform == "win32":
            numbers.append(signal.SIGBREAK)
        elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup, carry on.
            numbers.append(signal.SIGHUP)
        for number in numbers:
            usual = signal.signal(number, lambda number, _frame: received.append(number))
            stack.callback(signal.signal, number, usual)
        if sys.platform == "win32":  # Last, so that it is asked first.
            stack.enter_context(_console_closing(received))
        yield received


if sys.platform == "win32":
    import ctypes

    @contextmanager
    def _console_closing(received: list[int]) -> Iterator[None]:
        """If the console is closed, ask for a stop, and keep Windows waiting for the block."""
        written = threading.Event()

        def wait_for_results(event: int) -> bool:
            if event == _CONSOLE_CLOSED:
                received.append(event)
                written.wait()
            return event == _CONSOLE_CLOSED

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(wait_for_results)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            written.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
