"""Where saves live."""

import os
from pathlib import Path

import appdirs

from game.core.assets import checkout

_APP = "noughts-and-neurons"


def saves_folder() -> Path:
    """NOUGHTS_HOME if set; else saves/ in a checkout; else the user's data folder."""
    if chosen := os.environ.get("NOUGHTS_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()
    if root := checkout():
        return root / "saves"
    folder = Path(appdirs.user_data_dir(_APP, appauthor=False))
    # appdirs gives a relative path when XDG_DATA_HOME is set but empty.
    return folder if folder.is_absolute() else Path.home() / ".local" / "share" / _APP
