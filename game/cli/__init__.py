"""The command line: arguments and printing. It imports the ui only to open the window."""

import errno
import multiprocessing
import os
import sys
from collections.abc import Sequence

from game.cli.printing import say, silence
from game.core.errors import NoughtsError, describe
from game.play.bots import MORE_TIME_VARIABLE, RUNNER_FLAG

_BLAS_THREADS = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, or the game if there is none, and return the exit status."""
    # BLAS threads would take the render loop's core. This must come before NumPy loads.
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    arguments = sys.argv[1:] if arguments is None else arguments
    if list(arguments) == [RUNNER_FLAG]:
        from game.play.bots import runner

        runner.main()
    _mend_streams()
    multiprocessing.freeze_support()
    os.environ[MORE_TIME_VARIABLE] = (
        "use --move-seconds" if arguments else "raise Seconds a move in Settings"
    )
    try:
        if not arguments:
            from game.ui.launch import launch

            return launch()
        _run_command(arguments)
    except NoughtsError as error:
        say(f"noughts: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _run_command(arguments: Sequence[str]) -> None:
    from game.cli.arguments import parse

    try:
        options = parse(arguments)
        options.command(options)
        sys.stdout.flush()
    except OSError as error:
        if error.filename:
            raise NoughtsError(f"cannot use {error.filename}: {describe(error)}") from None
        silence(sys.stdout)
        # A reader may leave early, as in `noughts arena | head -1`. Windows calls that EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise NoughtsError(f"cannot write to standard output: {describe(error)}") from None
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # After --help, or behind an error that matters more.
            silence(sys.stdout)


def _mend_streams() -> None:
    """Make printing safe where there is no console, or one that lacks our characters."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
