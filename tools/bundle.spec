"""PyInstaller's recipe, which tools/bundle.py runs. PyInstaller supplies the undefined names."""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from game import __version__
from tools.bundle import ENTRY, LEFT_OUT, ROOT, licences, other_packages, standard_library

entry, notices = Path(workpath, "noughts.py"), Path(workpath, "LICENCES.txt")
entry.write_text(ENTRY, encoding="utf-8")
notices.write_text(licences(), encoding="utf-8")
icon = str(ROOT / "assets" / "icon.png")

analysis = Analysis(
    [str(entry)],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "assets"), "game/_assets"),
        (str(notices), "."),
        *collect_data_files("fontpkg_chakra_petch"),
        *collect_data_files("fontpkg_inter"),
    ],
    hiddenimports=[
        *("game.api", *standard_library()),  # For bots.
        *collect_submodules("filelock"),  # It imports some of its parts by name.
    ],
    excludes=[*LEFT_OUT, *other_packages()],
)
modules = PYZ(analysis.pure)


def program(name, **options):
    hash_seed = ("hash_seed=0", None, "OPTION")  # A bundle ignores PYTHONHASHSEED, which bots need.
    return EXE(modules, analysis.scripts, [hash_seed], exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    # There a program either prints or opens without a console, so it takes two.
    programs = [program("noughts"), program("noughts-gui", console=False, icon=icon)]
else:
    programs = [program("noughts", console=False)]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="noughts")
shutil.copy(notices, Path(DISTPATH, "noughts"))
if sys.platform == "darwin":
    BUNDLE(folder, name="noughts.app", icon=icon, version=__version__)
