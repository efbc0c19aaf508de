#!/usr/bin/python3
"""Build a standalone folder, dist/noughts, for people without Python. It suits this system only."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# main.py would look for a checkout to set up; a bundle has all that it needs.
_ENTRY = "import sys\n\nfrom game.cli import main\n\nsys.exit(main())\n"
# A bot can import only what is in the bundle, and the game itself has no use for these.
_FOR_BOTS = ("game.api", "array", "bisect", "heapq", "secrets", "statistics", "string", "uuid")


def main() -> None:
    import PyInstaller.__main__

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist")
    out = parser.parse_args().out.resolve()
    with tempfile.TemporaryDirectory() as work:
        entry = Path(work, "noughts.py")
        entry.write_text(_ENTRY)
        PyInstaller.__main__.run(
            [
                str(entry),
                *("--onedir", "--windowed", "--noconfirm", "--log-level=WARN"),
                *(f"--distpath={out}", f"--workpath={work}", f"--specpath={work}"),
                f"--paths={ROOT}",
                f"--icon={ROOT / 'assets' / 'icon.png'}",
                f"--add-data={ROOT / 'assets'}{os.pathsep}game/_assets",
                *("--collect-data=fontpkg_chakra_petch", "--collect-data=fontpkg_inter"),
                *(f"--hidden-import={module}" for module in _FOR_BOTS),
                "--python-option=hash_seed=0",  # A bundle ignores PYTHONHASHSEED, which bots need.
                *("--exclude-module=tkinter", "--exclude-module=PIL"),
            ]
        )
    print(f"Built {out / 'noughts'}")


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies("bundle")
    main()
