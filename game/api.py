"""The public Python API. What is listed here keeps working in every later release.

>>> odds(get_agent("perfect"), get_agent("easy")).x
Fraction(191, 192)
"""

from os import PathLike
from pathlib import Path

from game.core.agent import Agent, Choice, chances, evenly
from game.core.errors import NoughtsError
from game.lab import run as _lab
from game.lab.recipes import Settings as _Settings
from game.lab.report import named_net as _named_net
from game.noughts.agents.neural import NetAgent
from game.noughts.net.file import dump_net as _dump_net
from game.noughts.net.file import load_net
from game.noughts.net.network import Net
from game.noughts.odds import audit, odds
from game.noughts.rules import Position
from game.noughts.solver import analyse
from game.play.roster import get_agent
from game.store.files import write_atomically as _write_atomically

__all__ = [
    "Agent",
    "Choice",
    "Net",
    "NetAgent",
    "NoughtsError",
    "Position",
    "analyse",
    "audit",
    "chances",
    "evenly",
    "evolve",
    "get_agent",
    "load_net",
    "odds",
    "save_net",
]


def evolve(recipe: str = "swift", *, seed: int | None = None, generations: int = 5000) -> Net:
    """The champion after so many generations, or sooner if Swift or Classic is perfect."""
    run = _lab.start(_Settings.defaults(recipe, seed))
    while run.generation < generations and not run.finished:
        _lab.step(run)
    return _named_net(run.settings, run.champion)


def save_net(net: Net, path: str | PathLike[str]) -> None:
    """Write a net file, whole or not at all."""
    _write_atomically(Path(path), _dump_net(net).encode())
