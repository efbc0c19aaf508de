#!/usr/bin/python3
"""Build a standalone folder, dist/noughts, for people without Python. It suits this system only."""

import argparse
import re
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules

ROOT = Path(__file__).resolve().parent.parent
# Tk and what is built on it, Python's own tests, and the tools that install or convert packages.
LEFT_OUT = (
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib"),
    *("test", "ctypes.test", "unittest.test"),
    *("distutils", "ensurepip", "lib2to3"),
)
# main.py would look for a checkout to set up; a bundle has all that it needs.
ENTRY = """\
import site
import sys

from game.cli import main

site.setquit()  # Bots may call exit(), quit() and help(), which a bundle starts without.
site.sethelper()
sys.exit(main())
"""
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|lgpl", re.IGNORECASE)
_ABOUT_PYGAME = """\
pygame-ce is included unchanged, as separate files that you may replace. Its source, and in
docs/licenses the licences of SDL and the other libraries that come with it, are at
https://github.com/pygame-community/pygame-ce"""


def standard_library() -> list[str]:
    """Every module of it that this Python has, but for LEFT_OUT. A bot may import any."""

    def with_submodules(name: str) -> Iterator[str]:
        if name in LEFT_OUT or not (spec := find_spec(name)):
            return
        yield name
        for module in iter_modules(spec.submodule_search_locations or [], f"{name}."):
            yield from with_submodules(module.name) if module.ispkg else [module.name]

    found = (each for name in sorted(sys.stdlib_module_names) for each in with_submodules(name))
    return [name for name in found if not name.endswith(".__main__")]


def other_packages() -> list[str]:
    """What else is installed here. An optional import would bring it in, without its licence."""
    wanted = {*_dependencies(), "noughts-and-neurons", "pyinstaller"}
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if wanted.isdisjoint(owner.lower().replace("_", "-") for owner in owners)
        and module not in sys.stdlib_module_names
    ]


def licences() -> str:
    """The game's licence, then Python's and each dependency's, as they were installed."""
    sections = {
        "Noughts & Neurons": _read(ROOT / "LICENSE"),
        f"Python {sysconfig.get_python_version()}": _read(_python_licence()),
    }
    for name in _dependencies():
        package = metadata.distribution(name)
        files = [file for file in package.files or () if _LICENCE_FILE.search(file.name)]
        texts = [*dict.fromkeys(_read(Path(file.locate())) for file in files)]
        if name == "pygame-ce":
            texts.insert(0, _ABOUT_PYGAME)
        sections[f"{name} {package.version}"] = (
            "\n\n".join(texts) or f"Licence: {package.metadata['License-Expression']}"
        )
    return "\n\n".join(f"==== {title} ====\n\n{text}" for title, text in sections.items()) + "\n"


def _dependencies() -> list[str]:
    project = tomllib.loads(_read(ROOT / "pyproject.toml"))["project"]
    return [re.split("[<>=]", requirement)[0] for requirement in project["dependencies"]]


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in sorted(Path(folder).glob("LICENSE*")):
            return path
    sys.exit("This Python has no LICENSE file for the bundle to carry. Use one from python.org.")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def main() -> None:
    import PyInstaller.__main__

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist")
    out = parser.parse_args().out.resolve()
    with tempfile.TemporaryDirectory() as work:
        PyInstaller.__main__.run(
            [
                str(ROOT / "tools" / "bundle.spec"),
                *("--noconfirm", "--log-level=WARN", f"--distpath={out}", f"--workpath={work}"),
            ]
        )
    # Standard error escapes what the code page lacks, where standard output would raise.
    print(f"Built {out / 'noughts'}", file=sys.stderr)


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies("bundle")
    main()
