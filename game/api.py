"""The public Python API. What is listed here keeps working in every later release.

These are thin wrappers. They take whatever plainly means an agent, a board or a net, and raise
NoughtsError for anything else, so that the functions behind them need not check.

>>> odds("perfect", "easy").x
Fraction(191, 192)
"""

import inspect
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple, cast

import numpy as np

from game.core import agent as _agents
from game.core import seeds as _seeds
from game.core.agent import Agent, Choice
from game.core.errors import FormatError, NoughtsError, describe, whole_number, wrong_kind
from game.core.results import Value
from game.core.state import State
from game.lab import own_fitness as _own_fitness
from game.lab import run as _lab
from game.lab import settings as _settings
from game.lab.arguments import settings_from as _settings_from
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
from game.play.bots.functions import FunctionAgent, MoveFunction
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
_AnyAgent = Agent | MoveFunction | _nets.AnyNet | _Path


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
    """An opponent by its id, in any letter case, a net, a function like a bot's `move`, or a file.

    An id or a file is for 3×3, unless `game` is "ultimate". An agent is itself. A bot has
    `move_seconds` for each move. An Ultimate net looks at `nodes` positions for one, if given.
    """
    if nodes is not None:
        nodes = whole_number("nodes", nodes, 0, _MAX_NODES)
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
    count = whole_number("games", games, 1, _series.MAX_GAMES)
    seed = _seeds.fresh_seed() if seed is None else whole_number("seed", seed, 0, _seeds.MAX_SEED)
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
    seconds: float | None = None,
    fitness: _own_fitness.FitnessFunction | None = None,
    population: int | None = None,
    clones: int | None = None,
    mutation: float | None = None,
    hidden: int | Sequence[int] | None = None,
    selection: bool = True,
    crossover: bool = True,
    partial_credit: bool = True,
    reweighting: bool = True,
    rematches: bool = True,
    workers: int = 1,
    progress: _own_fitness.ProgressFunction | None = None,
) -> _nets.AnyNet:
    """The champion after so many generations or seconds, or sooner if the run finishes.

    The settings are `train`'s flags, and give the same net.

    With `fitness`, nets are ranked by `fitness(net)`, higher being better, and it returns the best
    of the last generation. That is for Swift, Classic and Ultimate, and needs a limit.

    `progress` is called with each generation's number, from 0, and the figure that the lab charts,
    or else that generation's best `fitness`.
    """
    settings = _settings_from(
        recipe,
        seed=seed,
        population=population,
        clones=clones,
        mutation=mutation,
        hidden=hidden,
        selection=selection,
        crossover=crossover,
        partial_credit=partial_credit,
        reweighting=reweighting,
        rematches=rematches,
    )
    workers = whole_number("workers", workers, 1, _settings.MAX_WORKERS)
    until, time_limit = _limit("generations", generations), _limit("seconds", seconds)
    if progress is None:
        progress = _ignore
    elif not callable(progress):
        raise wrong_kind("progress", "a function that takes a generation and a figure", progress)
    if fitness is not None:
        return _own_fitness.fittest(settings, until, time_limit, fitness, progress)
    if generations is None and seconds is None:
        until = _settings.recipe_called(settings.recipe).generations
    run = _lab.start(settings, workers)
    progress(0, run.point.level)
    for _ in _lab.evolve(run, until, time_limit, workers):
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


def _limit(name: str, value: Any) -> float:
    if value is not None and not (isinstance(value, Real) and cast(float, value) >= 0):
        raise wrong_kind(name, "a number, 0 or more", value)
    return math.inf if value is None else float(value)


def _given_agent(given: Any, wanted: _games.Game | None) -> Agent:
    """A net in a seat, or the caller's own object, once it is seen to be an agent of that game."""
    agent: Agent = NetAgent(given) if isinstance(given, _nets.AnyNet) else given
    if isinstance(given, type) and hasattr(given, "choices"):
        raise NoughtsError(f"{given.__name__} is a class; pass an agent, {given.__name__}()")
    if not callable(getattr(agent, "choices", None)):
        if not callable(given) or isinstance(given, type) or inspect.isbuiltin(given):
            kinds = "an id, a net, its path, a move function or an object with choices()"
            raise wrong_kind("an agent", kinds, given)
        return FunctionAgent(given)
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
    return replace(agent, exact=True) if isinstance(agent, FunctionAgent) else _unwrapped(agent)
