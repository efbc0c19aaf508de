"""The public Python API. What is listed here keeps working in every later release.

These are thin wrappers. They take whatever plainly means an agent, a board or a net, and raise
NoughtsError for anything else, so that the functions behind them need not check.

>>> odds("perfect", "easy").x
Fraction(191, 192)
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from numbers import Integral, Real
from typing import Any, NamedTuple, cast

import numpy as np

from game.core import agent as _agents
from game.core import seeds as _seeds
from game.core.agent import Agent, Choice
from game.core.errors import FormatError, NoughtsError, check_range, describe, wrong_kind
from game.core.results import Value
from game.core.state import State
from game.lab import own_fitness as _own_fitness
from game.lab import run as _lab
from game.lab import settings as _settings
from game.noughts import odds as _exact
from game.noughts import solver as _solver
from game.noughts.agents.neural import NetAgent as _NoughtsNetAgent
from game.noughts.net.network import Net
from game.noughts.rules import Position
from game.play import games as _games
from game.play import nets as _nets
from game.play import players as _players
from game.play import roster as _roster
from game.play import series as _series
from game.play.bots import SECONDS_VARIABLE
from game.play.bots import agents as _bots
from game.play.nets import load_net
from game.play.tally import Tally
from game.store import files as _files
from game.ultimate.agents import SearchAgent as _SearchAgent
from game.ultimate.rules import UltimatePosition
from game.ultimate.search import MAX_NODES as _MAX_NODES

__all__ = [
    "Agent",
    "Choice",
    "Net",
    "NetAgent",
    "NoughtsError",
    "Position",
    "UltimatePosition",
    "analyse",
    "audit",
    "chances",
    "evenly",
    "evolve",
    "get_agent",
    "load_net",
    "match",
    "move_seconds",
    "odds",
    "save_net",
]

_Path = str | os.PathLike[str]
_AnyAgent = Agent | _nets.AnyNet | _Path


class NetAgent:
    """A net of either game in a seat. An Ultimate net searches its `nodes`, or as Hard does."""

    def __init__(self, net: _nets.AnyNet | _Path) -> None:
        if not isinstance(net, _nets.AnyNet | str | os.PathLike):
            raise wrong_kind("net", "a Net or the path of a net file", net)
        self._net = net if isinstance(net, _nets.AnyNet) else load_net(net)
        self._player = _nets.net_agent(self._net)

    @property
    def net(self) -> _nets.AnyNet:
        return self._net

    def choices(self, position: State | str) -> Sequence[Choice]:
        state: Any = _position_for(self, position)
        return self._player.choices(state)


def get_agent(
    name: _AnyAgent,
    game: str | None = None,
    *,
    move_seconds: float = _bots.MOVE_SECONDS,
    nodes: int | None = None,
) -> Agent:
    """An opponent by its id, in any letter case, a net, or a net's or a bot's file.

    An id or a file is for 3×3, unless `game` is "ultimate". An agent is itself. A bot has
    `move_seconds` for each move. An Ultimate net looks at `nodes` positions for one, if given.
    """
    if nodes is not None:
        nodes = _whole("nodes", nodes, 0, _MAX_NODES)
    _bots.check_move_seconds("move_seconds", move_seconds)
    wanted = None if game is None else _games.find_game(game)
    if not isinstance(name, str | os.PathLike):
        agent = _given_agent(name, wanted)
        return agent if nodes is None else _with_nodes(_unwrapped(agent), nodes)
    player = _players.Player.find(name, wanted or _games.NOUGHTS, nodes)
    if player.bot:
        player.bot.check()
    _check_budget(nodes, wanted or _games.NOUGHTS)
    agent = player.agent_within(move_seconds)
    return NetAgent(agent.net) if isinstance(agent, _NoughtsNetAgent) else agent


def evenly(squares: Iterable[int]) -> tuple[Choice, ...]:
    """The same chance for each distinct square."""
    if isinstance(squares, Mapping):
        raise NoughtsError(
            "evenly gives each square the same chance, so it takes a list and no weights; "
            "for other chances, return Choice(square, chance) values"
        )
    if isinstance(squares, str | bytes) or not np.iterable(squares):
        raise wrong_kind("squares", "a list of whole numbers", squares)
    return _agents.evenly([_agents.whole_square(square) for square in squares])


def chances(agent: _AnyAgent, position: State | str) -> dict[int, Fraction]:
    """The total chance of each square that the agent might play, in square order."""
    game = _games.ULTIMATE.id if isinstance(position, UltimatePosition) else None
    player = get_agent(agent, game)
    return _agents.chances(_agents.Checked(player), _position_for(player, position))


def analyse(position: Position | UltimatePosition | str) -> dict[int, Value]:
    """The value of each legal move, for the side that makes it."""
    if isinstance(position, UltimatePosition):
        raise _games.UnsolvedGameError("analyse")
    return _solver.analyse(Position.parse(position))


def odds(x: _AnyAgent, o: _AnyAgent) -> _exact.Odds:
    """The exact chance of each result, over every game that the two might play."""
    agents = _bots.with_folders([_solved_agent("odds", x), _solved_agent("odds", o)])
    return _exact.odds(*map(_bots.exactly, agents))


def audit(agent: _AnyAgent) -> _exact.Audit:
    """The agent's exam result, and a shortest game that it can lose in either seat."""
    return _exact.audit(_bots.for_audit(_bots.exactly(_solved_agent("audit", agent))))


class MatchResult(NamedTuple):
    """The first agent's results. `share` of the points and its 95% `margin` are from 0 to 1."""

    wins: int
    draws: int
    losses: int
    share: float
    margin: float
    games: int


def match(
    a: _AnyAgent, b: _AnyAgent, game: str | None = None, games: int = 100, seed: int | None = None
) -> MatchResult:
    """Play games from the empty board. `a` is X in the first, and then the seats alternate.

    Without `game`, it is 3×3, unless an agent that is given as an object plays only Ultimate.
    """
    count = _whole("games", games, 1, _series.MAX_GAMES)
    seed = _seeds.fresh_seed() if seed is None else _whole("seed", seed, 0, _seeds.MAX_SEED)
    given = [get_agent(each) for each in (a, b) if not isinstance(each, str | os.PathLike)]
    implied = (each.game if isinstance(each, _bots.Bot) else _game_of(each) for each in given)
    played = next(filter(None, implied), _games.NOUGHTS) if game is None else _games.find_game(game)
    agents = [_unwrapped(get_agent(each, played.id)) for each in (a, b)]
    checked = [each if isinstance(each, _bots.Bot) else _agents.Checked(each) for each in agents]
    tally = Tally()
    for mark, record in islice(_series.play_series(played, checked, seed), count):
        tally.add(mark, record)
    return MatchResult(*tally.counts, tally.share, tally.margin, count)


def move_seconds() -> float:
    """In a bot, how long it may take over a move. Anywhere else, the default for that."""
    return float(os.environ.get(SECONDS_VARIABLE, _bots.MOVE_SECONDS))


def evolve(
    recipe: str = "swift",
    *,
    seed: int | None = None,
    generations: int | None = None,
    fitness: _own_fitness.FitnessFunction | None = None,
    population: int | None = None,
    mutation: float | None = None,
    progress: _own_fitness.ProgressFunction | None = None,
) -> _nets.AnyNet:
    """The champion after so many generations, or sooner if the run finishes.

    With `fitness`, nets are ranked by `fitness(net)`, higher being better, and it returns the best
    of the last generation. That is for Swift, Classic and Ultimate, and needs `generations`.

    `population` and `mutation` are as `train`'s flags. `progress` is called with each generation's
    number, from 0, and the figure that the lab charts, or else that generation's best `fitness`.
    """
    if not isinstance(recipe, str):
        raise wrong_kind("recipe", 'a name, such as "swift"', recipe)
    if seed is not None and not isinstance(seed, Integral):
        raise wrong_kind("seed", "a whole number", seed)
    if generations is not None and (not isinstance(generations, Real) or not generations >= 0):
        raise wrong_kind("generations", "a number, 0 or more", generations)
    recipe = recipe.strip().lower()
    settings = _settings.Settings.defaults(recipe, None if seed is None else int(seed))
    if population is not None:
        most = _settings.MAX_POPULATION
        settings = settings.changed(population=_whole("population", population, 2, most))
    if mutation is not None:
        if isinstance(mutation, bool) or not isinstance(mutation, Real):
            raise wrong_kind("mutation", "a number", mutation)
        settings = settings.changed(mutation=float(mutation))
    if progress is None:
        progress = _ignore
    elif not callable(progress):
        raise wrong_kind("progress", "a function that takes a generation and a figure", progress)
    if fitness is not None:
        return _own_fitness.fittest(settings, generations, fitness, progress)
    if generations is None:
        generations = _settings.recipe_called(recipe).generations
    run = _lab.start(settings)
    progress(0, run.point.level)
    for _ in _lab.evolve(run, generations):
        progress(run.generation, run.point.level)
    return _lab.named_net(settings, run.champion)


def save_net(net: _AnyAgent, path: _Path) -> None:
    """Write a net file, whole or not at all."""
    agent: object = net
    if isinstance(net, str) and _roster.opponent_id(net, _games.NOUGHTS):
        agent = get_agent(net)
    elif isinstance(net, str | os.PathLike | _nets.AnyNet):
        agent = NetAgent(net)
    if not isinstance(agent, NetAgent | _SearchAgent):
        raise wrong_kind("net", "a Net, a NetAgent or the path of a net file", net)
    target = _nets.as_path(path)
    if not os.path.basename(path):
        raise NoughtsError(f"cannot write {os.fspath(path)!r}: it needs a file name")
    try:
        text = _nets.dump_net(agent.net)
        _nets.parse_net(text)
    except (FormatError, TypeError, ValueError) as error:
        raise FormatError(f"this net would not load again: {error}") from None
    try:
        _files.write_atomically(target, text.encode())
    except (OSError, ValueError) as error:
        problem = _files.why_unwritable(target)
        if not problem and isinstance(error, OSError):
            problem = describe(error)
        raise NoughtsError(f"cannot write {target}: {problem}") from None


def _ignore(_generation: int, _figure: float) -> None:
    pass


def _whole(name: str, value: Any, lowest: int, highest: int) -> int:
    """A whole number in this range, which may be written as 1e6."""
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1:
        raise wrong_kind(name, "a whole number", value)
    check_range(name, number := int(cast(float, value)), lowest, highest)
    return number


def _given_agent(given: Agent | _nets.AnyNet, wanted: _games.Game | None) -> Agent:
    """A net in a seat, or the caller's own object, once it is seen to be an agent of that game."""
    agent = NetAgent(given) if isinstance(given, _nets.AnyNet) else given
    unchecked: object = agent
    if isinstance(unchecked, type) and hasattr(unchecked, "choices"):
        name = unchecked.__name__
        raise NoughtsError(f"{name} is a class; pass an agent, {name}()")
    if not callable(getattr(agent, "choices", None)):
        raise wrong_kind("an agent", "an id, a net, its path or an object with choices()", given)
    if wanted and (plays := _game_of(agent)) and plays is not wanted:
        raise NoughtsError(f"this agent plays {plays.name}, not {wanted.name}")
    return agent


def _check_budget(nodes: int | None, game: _games.Game | None) -> None:
    if nodes is not None and game is _games.NOUGHTS:
        raise NoughtsError(
            "nodes sets how far an Ultimate net searches, and no 3×3 agent has such a budget; "
            'leave it out, or add game="ultimate"'
        )


def _with_nodes(agent: Agent, nodes: int) -> Agent:
    _check_budget(nodes, _game_of(agent))
    return replace(agent, nodes=nodes) if isinstance(agent, _SearchAgent) else agent


def _unwrapped(agent: Agent) -> Agent:
    """The player inside a NetAgent, whose symmetry exact odds can make use of."""
    return agent._player if type(agent) is NetAgent else agent


def _game_of(agent: Agent) -> _games.Game | None:
    if isinstance(agent, NetAgent):
        return _nets.game_of_net(agent.net)
    return _players.game_of_agent(agent)


def _position_for(agent: Agent, position: Any) -> State:
    """Text is read as a position of the agent's game."""
    game = _game_of(agent)
    if not isinstance(position, Position | UltimatePosition):
        usual = agent.game if isinstance(agent, _bots.Bot) else _games.NOUGHTS
        return (game or usual).parse(position)
    if game and (given := _games.game_of(position)) is not game:
        raise NoughtsError(f"this agent plays {game.name}, but the position is one of {given.name}")
    return position


def _solved_agent(function: str, name: _AnyAgent) -> Agent:
    try:
        agent = get_agent(name)
    except _games.WrongGameError as error:
        raise _games.UnsolvedGameError(function, error.name) from None
    if _game_of(agent) is _games.ULTIMATE:
        raise _games.UnsolvedGameError(function, "this agent")
    return _unwrapped(agent)
