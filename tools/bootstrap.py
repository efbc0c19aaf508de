"""Sets up a checkout: a private .venv with the dependencies, if this Python lacks them.

Only the standard library is used, in syntax that an old Python can parse far enough to be
told that it is too old.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
VENV = os.path.join(ROOT, ".venv")
_VENV_PYTHON = os.path.join(
    VENV, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"])
)
_STAMP = os.path.join(VENV, "installed.txt")  # Empty while .venv is half-built.
_HANDED_OVER = "NOUGHTS_IN_VENV"
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_OLDEST_PYTHON = (3, 11)
_FIND_PACKAGES = (
    "import sys; from importlib.util import find_spec; sys.exit(not all(map(find_spec, "
    "['appdirs', 'filelock', 'fontpkg_chakra_petch', 'fontpkg_inter', 'numpy', 'psutil', "
    "'pygame'])))"
)


class SetupError(Exception):
    """The reason, and then the remedy."""


def ensure_dependencies(*extras: str) -> None:
    """Return if this Python has all that is needed; otherwise rerun the script in .venv."""
    try:
        if sys.version_info < _OLDEST_PYTHON:
            raise SetupError(
                "This is Python {}.{}, and the game needs 3.11 or later.\n"
                "Get it from https://www.python.org/downloads/".format(*sys.version_info)
            )
        requirements = _requirements(extras)
        if os.environ.pop(_HANDED_OVER, None) or all(map(_is_met, requirements)):
            return
        _prepare_venv(requirements)
    except SetupError as error:
        _show_failure("Noughts & Neurons could not be set up.\n{}".format(error))
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    _hand_over()


def _requirements(extras: "tuple[str, ...]") -> "list[str]":
    import tomllib

    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        project = tomllib.load(file)["project"]
    optional = project["optional-dependencies"]
    return sorted(set(project["dependencies"]).union(*(optional[extra] for extra in extras)))


def _is_met(requirement: str) -> bool:
    """Understands the forms that pyproject.toml uses: ==, >= and <."""
    from importlib import metadata

    def numbers(version: str) -> "list[int]":
        return [int(number) for number in re.findall(r"\d+", version)]

    try:
        installed = numbers(metadata.version(re.split("[<>=]", requirement)[0]))
    except metadata.PackageNotFoundError:
        return False
    return all(
        {"==": installed == limit, ">=": installed >= limit, "<": installed < limit}[operator]
        for operator, version in re.findall("(==|>=|<)([^,]+)", requirement)
        for limit in [numbers(version)]
    )


def _prepare_venv(requirements: "list[str]") -> None:
    if _is_ready(requirements):
        return
    try:
        with open(VENV + ".lock", "ab") as lock:
            if not _take_lock(lock.fileno()):  # A double double-click.
                _say("Waiting for another copy to finish setting up...")
                while not _take_lock(lock.fileno()):
                    time.sleep(0.2)
            if not _is_ready(requirements):
                _install(requirements)
    except OSError as error:
        raise SetupError(
            "{} cannot be written: {}.\n"
            "Move the game to a folder of your own, with 300 MB free.".format(VENV, error.strerror)
        ) from None


def _take_lock(descriptor: int) -> bool:
    """False while another process has it. This runs before filelock is installed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # Any other error means a file system without locks.
        return not isinstance(error, (BlockingIOError, PermissionError))
    return True


def _is_ready(requirements: "list[str]") -> bool:
    return set(_stamped() or ()) >= set(requirements) and _venv_runs(_FIND_PACKAGES)


def _stamped() -> "list[str] | None":
    """What we installed: nothing if we were cut short, None if the .venv is someone else's."""
    try:
        with open(_STAMP, encoding="utf-8", errors="replace") as file:
            return file.read().split()
    except OSError:
        return None


def _stamp(requirements: "list[str]") -> None:
    with open(_STAMP, "w", encoding="utf-8") as file:
        file.write("\n".join(requirements))


def _venv_runs(code: str) -> bool:
    return not _run([_VENV_PYTHON, "-I", "-c", code])


def _install(requirements: "list[str]") -> None:
    _say("Some dependencies are missing. Installing them privately in {} ...".format(VENV))
    had = _stamped()
    running_in_it = os.path.realpath(sys.prefix) == os.path.realpath(VENV)
    # A working .venv that uv or a person made is added to, not thrown away.
    sound = _venv_runs("") if had is None else bool(had) and _venv_runs(_FIND_PACKAGES)
    if sound or running_in_it:
        _run([_VENV_PYTHON, "-I", "-m", "ensurepip"])
    else:
        had = None
        shutil.rmtree(VENV, ignore_errors=True)
        os.makedirs(VENV, exist_ok=True)
        _stamp([])
        complaint = _run([sys.executable, "-m", "venv", VENV])
        if complaint:
            raise SetupError(
                "Python could not make a virtual environment:\n{}\n"
                "On Debian or Ubuntu, run: sudo apt install python3-venv".format(complaint)
            )
    pip = [_VENV_PYTHON, "-I", "-m", "pip", "install", "--no-user", "--no-input", "--retries=2"]
    complaint = _run([*pip, "--disable-pip-version-check", *requirements])
    if complaint:
        raise SetupError(
            "The dependencies could not be installed:\n{}\n"
            "Check that this computer is online, then start the game again.".format(complaint)
        )
    _stamp(sorted(set(requirements).union(had or ())))
    _say("Done.")


def _run(command: "list[str]") -> str:
    """Nothing if the command worked, or else its last words."""
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            creationflags=_NO_CONSOLE,
        )
    except OSError as error:
        return "  {}".format(error)
    if result.returncode == 0:
        return ""
    lines = [line for line in result.stdout.decode(errors="replace").splitlines() if line.strip()]
    return "\n".join("  " + line[:200] for line in lines[-3:] or ["(it gave no reason)"])


def _hand_over() -> None:
    os.environ[_HANDED_OVER] = "1"
    command = [_VENV_PYTHON, os.path.abspath(sys.argv[0]), *sys.argv[1:]]
    if sys.stdout not in (None, sys.__stdout__):
        sys.exit(_run_for_editor(command))
    if os.name != "nt":
        os.execv(_VENV_PYTHON, command)
    if sys.stdout is None:
        command[0] = os.path.join(os.path.dirname(_VENV_PYTHON), "pythonw.exe")
    child = subprocess.Popen(command)  # Windows has no true exec.
    while child.poll() is None:
        try:
            child.wait()
        except KeyboardInterrupt:
            time.sleep(0.1)  # The child got the same Ctrl-C, and is finishing cleanly.
    sys.exit(child.returncode)


def _run_for_editor(command: "list[str]") -> int:
    """IDLE talks to this very process, so it must stay, and pass on what the game prints."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=dict(os.environ, PYTHONIOENCODING="utf-8"),
        encoding="utf-8",
        errors="replace",
        creationflags=_NO_CONSOLE,
    ) as child:
        try:
            for line in child.stdout or ():
                print(line, end="")
        except KeyboardInterrupt:
            child.terminate()
    return child.returncode


def _say(message: str) -> None:
    if sys.stderr is not None:
        print(message, file=sys.stderr, flush=True)


def _show_failure(message: str) -> None:
    """Keep the message on screen, even after a double-click whose console is about to close."""
    _say(message)
    if len(sys.argv) > 1 or os.path.basename(sys.argv[0]) != "main.py":
        return
    if sys.stdin is not None and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close. ")
        return
    with suppress(Exception):  # No Tk, or no display: the console was the only place.
        from tkinter import Tk, messagebox

        Tk().withdraw()
        messagebox.showerror("Noughts & Neurons", message)
