"""The command that plays games between two agents."""

from argparse import Namespace
from collections import Counter
from itertools import islice
from random import Random

from game.cli.interruptions import interruptions
from game.cli.printing import ProgressLine, print_json, say
from game.cli.reach import say_reach
from game.core.errors import NoughtsError, check_range
from game.core.results import Result
from game.core.text import plural
from game.lab.settings import fresh_seed
from game.play.bots.agents import with_folders
from game.play.games import GAMES
from game.play.roster import find_agent
from game.play.series import play_series

MAX_GAMES = 1_000_000


def match(options: Namespace) -> None:
    """play games between two agents, with the seats alternating"""
    game = GAMES[options.game]
    seed = fresh_seed() if options.seed is None else options.seed
    check_range("--games", options.games, 1, MAX_GAMES)
    check_range("--seed", seed, 0, 2**64 - 1)
    agents = [
        # A seed for each, or a bot against itself would roll the same dice on both sides.
        find_agent(name, game, options.nodes, options.move_seconds, 2 * seed + seat)
        for seat, name in enumerate((options.first, options.second))
    ]
    first, second = with_folders(agents)
    say_reach(options.first, first)
    say_reach(options.second, second)
    failure = None
    results: Counter[Result] = Counter()
    progress = ProgressLine()

    def standing() -> str:
        return f"{results.total():,} of {plural(options.games, 'game')}: {_tally(results)}"

    with interruptions() as stopped:
        series = play_series(game, first, second, Random(seed), lambda: stopped)
        try:
            progress.show(standing)
            for mark, record in islice(series, options.games):
                results[record.result_for(mark)] += 1
                progress.show(standing)
        except NoughtsError as error:
            if not results:
                raise
            failure = error
        finally:
            progress.clear()
        if results.total() < options.games:
            say(f"Stopped after {standing()}.")
        _report(options, results, seed)
    if failure:
        raise failure


def _report(options: Namespace, results: Counter[Result], seed: int) -> None:
    wins, draws, losses = (results[result] for result in sorted(Result, reverse=True))
    games = results.total()
    if options.json:
        print_json({"games": games, "wins": wins, "draws": draws, "losses": losses, "seed": seed})
    elif games:
        print(f"{options.first} against {options.second}: {_tally(results)}")
        print(f"{(wins + draws / 2) / games:.1%} of the points, with seed {seed}")


def _tally(results: Counter[Result]) -> str:
    wins, draws = plural(results[Result.WIN], "win"), plural(results[Result.DRAW], "draw")
    return f"{wins}, {draws}, {plural(results[Result.LOSS], 'loss', 'losses')}"
