"""Letting the window go first, when work would otherwise take every core."""

import ctypes
import os
import sys

_NICENESS = 5
_THIS_PROCESS, _BELOW_NORMAL = ctypes.c_void_p(-1), 0x4000  # Windows' handle, and priority class.


def lower_priority() -> None:
    """Of this process, and so of any that it starts."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(_THIS_PROCESS, _BELOW_NORMAL)
    else:
        os.nice(_NICENESS)
