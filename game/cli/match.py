"""The command that plays games between two agents."""

from argparse import Namespace
from itertools import islice

from game.cli.interruptions import interruptions
from game.cli.paths import check_outputs, make_way
from game.cli.printing import ProgressLine, print_json, say
from game.cli.reach import check_nodes, say_reach
from game.core.errors import NoughtsError, check_range
from game.core.seeds import MAX_SEED, fresh_seed
from game.core.text import plural
from game.play.games import GAMES
from game.play.players import Player, told_apart
from game.play.series import MAX_GAMES, GameRecord, play_series
from game.play.tally import Tally
from game.store.results import Entry, write_games


def match(options: Namespace) -> None:
    """play games between two agents, with the seats alternating"""
    game, names = GAMES[options.game], (options.first, options.second)
    seed = fresh_seed() if options.seed is None else options.seed
    check_range("--games", options.games, 1, MAX_GAMES)
    check_range("--seed", seed, 0, MAX_SEED)
    check_nodes(options.nodes, game)
    players = told_apart([Player.find(name, game, options.nodes) for name in names])
    agents = [player.agent_within(options.move_seconds) for player in players]
    first, second = (Entry(name, each.name) for name, each in zip(names, players, strict=True))
    check_outputs(options, "csv")
    for name, player in zip(names, players, strict=True):
        say_reach(name, player)
    games: list[tuple[Entry, Entry, GameRecord]] = []
    tally, progress, failure = Tally(), ProgressLine(), None

    def standing() -> str:
        return f"{tally.games:,} of {plural(options.games, 'game')}: {_counts(tally)}"

    with interruptions() as stopped:
        try:
            progress.show(standing)
            series = play_series(game, agents, seed, lambda: bool(stopped))
            for mark, record in islice(series, options.games):
                tally.add(mark, record)
                if options.csv:
                    games.append(
                        (first, second, record) if mark == "X" else (second, first, record)
                    )
                progress.show(standing)
        except NoughtsError as error:
            if not tally.games:
                raise
            failure = error
        finally:
            progress.clear()
        if partial := tally.games < options.games:
            say(f"Stopped after {standing()}.")
        try:
            if options.csv:
                write_games(make_way(options.csv), games, partial)
        finally:
            _report(options, tally, seed)
    if failure:
        raise failure


def _report(options: Namespace, tally: Tally, seed: int) -> None:
    if options.json:
        wins, draws, losses = tally.counts
        counts = {"games": tally.games, "wins": wins, "draws": draws, "losses": losses}
        print_json({**counts, "seed": seed, "share": tally.share, "margin": tally.margin})
    elif tally.games:
        print(f"{options.first} against {options.second}: {_counts(tally)}")
        print(f"{tally.share:.1%} of the points, with seed {seed}")
        pairs = plural(tally.pairs, "different pair")
        print(f"The 95% margin is ±{100 * tally.margin:.1f}, from {pairs} of games")


def _counts(tally: Tally) -> str:
    wins, draws, losses = tally.counts
    return f"{plural(wins, 'win')}, {plural(draws, 'draw')}, {plural(losses, 'loss', 'losses')}"
