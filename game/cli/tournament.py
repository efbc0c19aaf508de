"""The command in which everyone meets everyone."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from game.cli.interruptions import interruptions
from game.cli.paths import check_outputs, make_way
from game.cli.printing import ProgressLine, print_json, say, table
from game.cli.reach import say_reach
from game.core.errors import NoughtsError, check_range
from game.core.seeds import fresh_seed
from game.lab.settings import MAX_WORKERS
from game.play.bots.folder import find_bots
from game.play.games import GAMES, Game
from game.play.nets import as_path
from game.play.players import Player, told_apart
from game.play.roster import ROSTERS, opponent_id
from game.play.tournament.event import Tournament
from game.play.tournament.standings import Scoreboard
from game.store.files import why_unwritable
from game.store.results import Entry, write_results
from game.workers.supervisor import all_cores
from game.workers.tournament import run_tournament

_BAR = 24


def tournament(options: Namespace) -> None:
    """everyone meets everyone, in both seats; a folder stands for its bots"""
    game, workers = GAMES[options.game], all_cores() if options.workers is None else options.workers
    check_range("--workers", workers, 1, MAX_WORKERS)
    entrants = _entrants(options.agents, game)
    players = tuple(told_apart(list(entrants.values())))
    seed = fresh_seed() if options.seed is None else options.seed
    board = Scoreboard(Tournament(game, players, seed, options.games, options.move_seconds))
    entries = [Entry(agent, each.name) for agent, each in zip(entrants, players, strict=True)]
    check_outputs(options, "csv")
    if options.csv and (problem := why_unwritable(path := _beside(options.csv))):
        raise NoughtsError(f"cannot write the standings to {path}: {problem}")
    progress, failure = ProgressLine(), None

    def bar() -> str:
        filled = "#" * int(board.progress * _BAR)
        return f"[{filled:-<{_BAR}}] {int(board.progress * 100)}%, {board.extent}"

    with interruptions() as stopped:
        try:
            with closing(run_tournament(board.tournament, workers)) as results:
                while not stopped and (news := next(results, None)) is not None:
                    board.add(news)
                    progress.show(bar)
        except NoughtsError as error:
            failure = error
        finally:
            progress.clear()
        if board.partial:
            say(f"Stopped after {board.extent}, so these results are partial.")
        try:
            if options.csv:
                games, standings = make_way(options.csv), make_way(_beside(options.csv))
                write_results(games, standings, board, entries)
                say(f"The games are in {games}, and the standings in {standings}.")
        finally:
            (_print_json if options.json else _print_table)(board, entries)
    if failure:
        raise failure


def _beside(games: Path) -> Path:
    return games.with_name(f"{games.stem}-standings{games.suffix}")


def _entrants(names: list[str], game: Game) -> dict[str, Player]:
    """The players, by id or path. One that is named twice enters once."""
    entrants: dict[str, Player] = {}
    seen: set[str] = set()
    for name in names:
        for agent, player in _players(name, game):
            is_id = agent in ROSTERS[game]
            identity = agent if is_id else os.path.normcase(os.path.abspath(as_path(agent)))
            if identity in seen:
                say(f"{agent} is named twice, and enters once.")
            else:
                seen.add(identity)
                entrants[agent] = player
    return entrants


def _players(name: str, game: Game) -> Iterator[tuple[str, Player]]:
    if kind := opponent_id(name, game):
        yield kind, Player.opponent(kind, game)
    elif name and os.path.isdir(folder := as_path(name)):
        bots, left_out = find_bots(folder, game)
        for reason in left_out:
            say(f"Left out: {reason}.")
        if not bots:
            raise NoughtsError(f"there is no {game.name} bot in {name}, or one folder down")
        for file in bots:
            yield os.path.join(name, os.path.relpath(file.path, folder)), Player.of_bot(file, game)
    else:
        player = Player.find(name, game)
        say_reach(name, player)
        yield name, player


def _print_json(board: Scoreboard, entries: list[Entry]) -> None:
    standings = [
        entries[each.entrant]._asdict()
        | {"share": each.share, "margin": each.margin, "forfeits": each.forfeits}
        for each in board.standings()
    ]
    games = [
        {"x": entries[x].agent, "o": entries[o].agent}
        | {"moves": record.moves, "winner": record.winner, "forfeit": record.forfeit}
        for x, o, record in board.games()
    ]
    results = {"seed": board.tournament.seed, "standings": standings, "games": games}
    print_json({**results, "partial": True} if board.partial else results)


def _print_table(board: Scoreboard, entries: list[Entry]) -> None:
    standings = board.standings()
    rows = [
        (
            f"{each.place:2}  {entries[each.entrant].name}",
            *((f"{each.share:.1%}", f"±{100 * each.margin:.1f}") if each.rivals else ("", "")),
            f"{each.forfeits:,}" if each.forfeits else "",
        )
        for each in standings
    ]
    print(table([("", "share", "margin", "forfeits"), *rows]))
    extent = f"{'Partial: ' * board.partial}{board.extent}"
    print(f"{extent}, with seed {board.tournament.seed}. {board.verdict()}")
    if calls := board.close_calls():
        spans = (f"{span[0].place} to {standings.index(span[-1]) + 1}" for span in calls)
        print(f"Places too close to call: {', '.join(spans)}.")
    for each in standings:
        if each.usual_forfeit:
            print(f"\n{entries[each.entrant].name} forfeited: {each.usual_forfeit.cause}")
