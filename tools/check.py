#!/usr/bin/python3
"""Run ruff, mypy, import-linter and pytest, on every core.

Other arguments go to pytest, such as --long for the long tests and --packaging for the installs.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--all-systems", action="store_true", help="check the types for Linux, Windows and macOS"
    )
    options, for_pytest = parser.parse_known_args()
    systems = ("linux", "win32", "darwin") if options.all_systems else (sys.platform,)
    checks = {
        "ruff": ["-m", "ruff", "check", "."],
        "ruff format": ["-m", "ruff", "format", "--check", "."],
        **{f"mypy for {system}": ["-m", "mypy", f"--platform={system}"] for system in systems},
        "import-linter": ["-c", _LINT_IMPORTS],
        "pytest": ["-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *for_pytest],
    }
    # Without kept bytecode, every process that the tests start would compile the game again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failed = []
    for name, arguments in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.run([sys.executable, *arguments], cwd=ROOT).returncode:
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies("check")
    sys.exit(main())
