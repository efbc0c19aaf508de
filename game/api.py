"""The public Python API. What is listed here keeps working in every later release.

These are thin wrappers. They take whatever plainly means an agent, a board or a net, and raise
NoughtsError for anything else, so that the functions behind them need not check.

>>> odds("perfect", "easy").x
Fraction(191, 192)
"""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Integral, Number, Real

import numpy as np

from game.core import agent as _agents
from game.core.agent import Agent, Choice
from game.core.errors import FormatError, NoughtsError, UnwritableError, describe, wrong_kind
from game.core.results import Value
from game.lab import run as _lab
from game.lab import settings as _settings
from game.noughts import odds as _exact
from game.noughts import solver as _solver
from game.noughts.agents.neural import NetAgent
from game.noughts.net import file as _net_file
from game.noughts.net.file import load_net
from game.noughts.net.network import Net
from game.noughts.rules import Position
from game.play import nets as _nets
from game.play import roster as _roster
from game.store import files as _files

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

_Path = str | os.PathLike[str]
_AnyAgent = Agent | Net | _Path


def get_agent(name: _AnyAgent) -> Agent:
    """An opponent by its id, in any letter case, or a net or its file. An agent is itself."""
    if isinstance(name, str | os.PathLike):
        return _roster.get_agent(name)
    if isinstance(name, Net):
        return NetAgent(name)
    given: object = name
    if isinstance(given, type) and hasattr(given, "choices"):
        raise NoughtsError(f"{given.__name__} is a class; pass an agent, {given.__name__}()")
    if not callable(getattr(name, "choices", None)):
        raise wrong_kind("an agent", "an id, a net, its path or an object with choices()", name)
    return name


def evenly(squares: Iterable[int] | Mapping[int, object] | int) -> tuple[Choice, ...]:
    """The same chance for each distinct square. Pass a mapping to give reasons."""
    if isinstance(squares, int | np.integer):
        squares = [squares]
    if isinstance(squares, str | bytes) or not np.iterable(squares):
        raise wrong_kind("squares", "a list of whole numbers", squares)
    if not isinstance(squares, Mapping):
        return _agents.evenly([_agents.whole_square(square) for square in squares])
    if any(isinstance(reason, Number | np.bool_) for reason in squares.values()):
        raise NoughtsError(
            "evenly gives each square the same chance, so it takes no weights; "
            "for other chances, return Choice(square, chance) values"
        )
    return _agents.evenly({_agents.whole_square(square): squares[square] for square in squares})


def chances(agent: _AnyAgent, position: Position | str) -> dict[int, Fraction]:
    """The total chance of each square that the agent might play, in square order."""
    return _agents.chances(_agents.Checked(get_agent(agent)), Position.parse(position))


def analyse(position: Position | str, reverse: bool = False) -> dict[int, Value]:
    """The value of each legal move, for the side that makes it. With `reverse`, a line loses."""
    if not isinstance(reverse, Integral | np.bool_ | None):
        raise wrong_kind("reverse", "True or False", reverse)
    return _solver.analyse(Position.parse(position), bool(reverse))


def odds(x: _AnyAgent, o: _AnyAgent) -> _exact.Odds:
    """The exact chance of each result, over every game that the two might play."""
    return _exact.odds(get_agent(x), get_agent(o))


def audit(agent: _AnyAgent) -> _exact.Audit:
    """The agent's exam result, and a shortest game that it can lose in either seat."""
    return _exact.audit(get_agent(agent))


def evolve(
    recipe: str = "swift", *, seed: int | None = None, generations: int | None = None
) -> _nets.AnyNet:
    """The champion after so many generations, or sooner if the run finishes."""
    if not isinstance(recipe, str):
        raise wrong_kind("recipe", 'a name, such as "swift"', recipe)
    if seed is not None and not isinstance(seed, Integral):
        raise wrong_kind("seed", "a whole number", seed)
    recipe = recipe.strip().lower()
    if generations is None:
        generations = _settings.recipe_called(recipe).generations
    if not isinstance(generations, Real) or not generations >= 0:
        raise wrong_kind("generations", "a number, 0 or more", generations)
    settings = _settings.Settings.defaults(recipe, None if seed is None else int(seed))
    return _lab.named_net(settings, _lab.evolved(settings, generations).champion)


def save_net(net: Net | NetAgent | _Path, path: _Path) -> None:
    """Write a net file, whole or not at all."""
    agent = get_agent(net) if isinstance(net, str | os.PathLike | Net) else net
    if not isinstance(agent, NetAgent):
        raise wrong_kind("net", "a Net, a NetAgent or the path of a net file", net)
    target = _net_file.as_path(path)
    if not os.path.basename(path):
        raise UnwritableError(f"cannot write {os.fspath(path)!r}: it needs a file name")
    try:
        text = _net_file.dump_net(agent.net)
        _net_file.parse_net(text)
    except (FormatError, TypeError, ValueError) as error:
        raise FormatError(f"this net would not load again: {error}") from None
    try:
        _files.write_atomically(target, text.encode())
    except (OSError, ValueError) as error:
        problem = _files.why_unwritable(target)
        if not problem and isinstance(error, OSError):
            problem = describe(error)
        raise UnwritableError(f"cannot write {target}: {problem}") from None
