"""Where the files that ship with the game are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def checkout() -> Path | None:
    """The source checkout that this code runs from, or None when installed or bundled."""
    root = _PACKAGE.parent
    is_checkout = (root / "main.py").is_file() and (root / "assets" / "champion.json").is_file()
    return root if is_checkout else None


def asset(name: str) -> Path:
    root = checkout()
    return (root / "assets" if root else _PACKAGE / "_assets") / name
