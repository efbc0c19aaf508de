"""What this operating system calls things."""

import sys

PASTE_KEYS = "Cmd+V" if sys.platform == "darwin" else "Ctrl+V"
FULL_SCREEN_KEYS = {"darwin": "Ctrl+Cmd+F", "win32": "Alt+Enter"}.get(sys.platform, "F11")
HOW_TO_COPY_A_PATH = {
    "darwin": "To copy a path, select the file or folder in Finder, and press Option+Cmd+C",
    "win32": "To copy a path, Shift+right-click the file or folder, and choose Copy as path",
}.get(sys.platform, "To copy a path, select the file or folder in its window, and press Ctrl+C")
