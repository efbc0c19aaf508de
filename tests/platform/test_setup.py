"""Setting up a checkout, installing and bundling."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from tests.support import MAIN, ROOT, posix_only, wait_for

BARE_PYTHON = [sys._base_executable, "-S"]  # -S hides whatever is installed.


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "Zoë's games" / "noughts ünd neurons"
    for name in ("game", "assets", "tools"):
        shutil.copytree(ROOT / name, folder / name, copy_function=shutil.copy)
    for name in ("main.py", "pyproject.toml", "README.md", "LICENSE", "play-on-mac.command"):
        shutil.copy(ROOT / name, folder)
    return folder


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, errors="replace", **options)


def succeed(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def check_commands(*command, cwd):
    assert json.loads(succeed(*command, "audit", "net", "--json", cwd=cwd).stdout)["score"] == 4298
    assert json.loads(succeed(*command, "train", "--json", cwd=cwd).stdout)["score"] == 4298
    (cwd / "bot.py").write_text(
        "from game.api import chances\n\n"
        "def move(position):\n    print('Thinking')\n    return chances('perfect', position)\n",
        encoding="utf-8",
    )
    audit = succeed(*command, "audit", "bot.py", "--json", "--move-seconds", "30", cwd=cwd)
    assert json.loads(audit.stdout)["score"] == 4298
    assert "Thinking" in audit.stderr


def after(prelude, checkout, *flags):
    arguments = f"sys.argv = {[str(checkout / 'main.py'), *flags]!r}"
    launch = "runpy.run_path(sys.argv[0], run_name='__main__')"
    return [*BARE_PYTHON, "-c", f"import runpy, sys; {prelude}; {arguments}; {launch}"]


@posix_only
def test_an_old_python_is_told_so_and_the_message_stays_on_screen(checkout):
    terminal, keyboard = os.openpty()
    command = after("sys.version_info = (3, 8, 0)", checkout)
    with subprocess.Popen(
        command, cwd=checkout, stdin=keyboard, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        shown = b""
        while b"Press Enter" not in shown:
            shown += process.stdout.read1() or pytest.fail(shown.decode())
        assert process.poll() is None
        os.write(terminal, b"\n")
    assert process.returncode == 1
    assert b"This is Python 3.8, and the game needs 3.11" in shown
    assert b"python.org" in shown


def test_with_no_console_a_failure_opens_a_dialog(checkout, desktop):
    pytest.importorskip("tkinter")
    prelude = "sys.version_info = (3, 8, 0); sys.stdin = sys.stdout = sys.stderr = None"
    process = desktop.start(after(prelude, checkout), cwd=checkout)
    wait_for(desktop.windows)
    assert process.poll() is None


def test_main_py_alone_asks_for_the_whole_folder(tmp_path):
    result = run(*BARE_PYTHON, shutil.copy(ROOT / "main.py", tmp_path), stdin=subprocess.PIPE)
    assert result.returncode == 1
    assert "unpack the whole folder first" in result.stderr
    assert "Traceback" not in result.stderr


def test_no_shebang_sends_windows_to_the_store():
    for script in (ROOT / "main.py", *ROOT.glob("tools/*.py")):
        first = script.read_text(encoding="utf-8").partition("\n")[0]
        assert first == "#!/usr/bin/python3" or not first.startswith("#!")


@posix_only
def test_the_mac_launcher_runs_from_any_folder(checkout, tmp_path):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.defpath])
    options = {"cwd": tmp_path, "env": {**os.environ, "PATH": path}}
    assert "noughts" in succeed(checkout / "play-on-mac.command", "--version", **options).stdout


@pytest.fixture
def ready_checkout(checkout):
    """With a .venv that borrows the tests' own packages, so that nothing is downloaded."""
    folder = checkout / ".venv"
    venv.create(folder, symlinks=os.name == "posix")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (folder / "installed.txt").write_text("\n".join(project["dependencies"]), encoding="utf-8")
    return checkout


def test_under_an_editor_the_process_stays_and_passes_the_output_on(ready_checkout):
    """IDLE swaps the streams for its own, and kills a program that drops its connection."""
    editor = (
        "import atexit, io; shell = sys.stdout = sys.stderr = io.StringIO(); "
        "atexit.register(lambda: print('Shell:', shell.getvalue(), file=sys.__stdout__))"
    )
    shown = succeed(*after(editor, ready_checkout, "--version"), cwd=ready_checkout).stdout
    assert shown.startswith("Shell: noughts")


def test_no_venv_module(checkout, tmp_path):
    (tmp_path / "venv.py").write_text(
        "raise SystemExit('ensurepip is not available')", encoding="utf-8"
    )
    result = run(
        *BARE_PYTHON,
        checkout / "main.py",
        "--version",
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
    )
    assert result.returncode == 1
    assert "ensurepip is not available" in result.stderr
    assert "apt install python3-venv" in result.stderr


@pytest.mark.long
def test_no_network(checkout):
    offline = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(checkout)}
    result = run(*BARE_PYTHON, checkout / "main.py", "--version", env=offline)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Check that this computer is online" in result.stderr


@posix_only
@pytest.mark.packaging
def test_a_checkout_sets_itself_up_and_rebuilds_a_half_built_venv(checkout, desktop, tmp_path):
    (checkout / ".venv" / "bin").mkdir(parents=True)
    (checkout / ".venv" / "junk").touch()
    command = [*BARE_PYTHON, checkout / "main.py"]
    desktop.play_and_train(command)
    assert not (checkout / ".venv" / "junk").exists()
    assert succeed(*command, "--version").stderr == ""
    shutil.rmtree(next(checkout.glob(".venv/lib/*/site-packages/numpy")))
    assert "Installing them privately" in succeed(*command, "--version").stderr
    check_commands(*command, cwd=tmp_path)


@posix_only
@pytest.mark.packaging
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_outside_the_checkout(checkout, desktop, tmp_path, route):
    scripts = tmp_path / "installed" / "bin"
    succeed(sys.executable, "-m", "venv", scripts.parent)
    if route == "wheel":
        succeed(scripts / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout)
        (source,) = tmp_path.glob("*.whl")
    else:
        repository = checkout.rename(tmp_path / "repository")
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
            succeed("git", *command, cwd=repository)
        source, checkout = f"git+{repository.as_uri()}", repository
    succeed(scripts / "pip", "install", source)
    shutil.rmtree(checkout)
    check_commands(scripts / "noughts", cwd=tmp_path)
    if sys.platform == "linux":  # Installed, it saves in the user's data folder.
        del desktop.environment["NOUGHTS_HOME"]
        desktop.environment["XDG_DATA_HOME"] = str(tmp_path)
        desktop.home = tmp_path / "noughts-and-neurons"
    desktop.play_and_train([scripts / "noughts-gui"])


@posix_only
@pytest.mark.packaging
def test_the_bundle_opens_one_window_and_its_lab_trains(checkout, desktop, tmp_path):
    succeed(*BARE_PYTHON, checkout / "tools" / "bundle.py", "--out", tmp_path / "dist")
    shutil.rmtree(checkout)
    program = tmp_path / "dist" / "noughts" / "noughts"
    check_commands(program, cwd=tmp_path)
    (tmp_path / "quitter.py").write_text(
        "import cProfile, graphlib, sqlite3, timeit, xml.dom.minidom\n\n"
        "def move(position):\n    exit('Enough')\n",
        encoding="utf-8",
    )
    in_checkout = run(*MAIN, "moves", "quitter.py", ".........", cwd=tmp_path)
    assert "exit" in in_checkout.stderr
    assert (
        run(program, "moves", "quitter.py", ".........", cwd=tmp_path).stderr == in_checkout.stderr
    )
    assert "==== numpy" in program.with_name("LICENCES.txt").read_text(encoding="utf-8")
    desktop.play_and_train([program])
