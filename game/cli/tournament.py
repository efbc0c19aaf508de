"""The command in which everyone meets everyone."""

import os
import re
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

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
from game.play.tournament.pace import Wait
from game.play.tournament.standings import Scoreboard
from game.store.files import why_unwritable
from game.store.results import Entry, write_marks, write_results
from game.workers.marks import MarkBook, run_marking
from game.workers.supervisor import all_cores
from game.workers.tournament import run_tournament

_BAR = 24


def tournament(options: Namespace) -> None:
    """everyone meets everyone, in both seats; a folder stands for its bots"""
    game, workers = GAMES[options.game], all_cores() if options.workers is None else options.workers
    check_range("--workers", workers, 1, MAX_WORKERS)
    entrants, left_out = _entrants(options, game)
    players = tuple(told_apart(list(entrants.values())))
    seed = fresh_seed() if options.seed is None else options.seed
    board = Scoreboard(Tournament(game, players, seed, options.games, options.move_seconds))
    entries = [Entry(agent, each.name) for agent, each in zip(entrants, players, strict=True)]
    book = MarkBook(board.tournament)
    _check_outputs(options)
    with interruptions() as stopped, ExitStack() as afterwards:
        # These run last to first, and a failure in one stops none of the others.
        if options.json:
            afterwards.callback(_print_json, board, entries, left_out)
        else:
            afterwards.callback(_print_table, board, entries)
        if options.marks:
            afterwards.callback(_write_marks, options.marks, book, entries, left_out)
        try:
            _follow(run_tournament(board.tournament, workers), board, workers, stopped)
        finally:
            if board.partial:
                say(f"Stopped after {board.extent}, so these results are partial.")
            if options.csv:
                _write_results(options.csv, board, entries)
        if options.marks:
            _follow(run_marking(board.tournament, book.bots, workers), book, workers, stopped)


def _follow(
    run: Generator[Any, None, None], record: Scoreboard | MarkBook, workers: int, stopped: list[int]
) -> None:
    """Add the run's news to its record, with a progress bar, until it ends or is stopped."""
    progress, named = ProgressLine(), set[int]()

    def waiting(wait: Wait) -> str:
        return wait.words(record.tournament.players[wait.entrant].name)

    def bar() -> str:
        filled, wait = "#" * int(record.progress * _BAR), record.wait(workers)
        words = waiting(wait) if wait else record.extent
        return f"[{filled:-<{_BAR}}] {int(record.progress * 100)}%, {words}"

    with closing(run):
        try:
            while not stopped and (news := next(run, None)) is not None:
                record.add(news)
                if news and (wait := record.wait(workers)) and wait.entrant not in named:
                    named.add(wait.entrant)
                    progress.clear()
                    say(f"{waiting(wait)}. To go on without it, press Ctrl-C and leave it out.")
                progress.show(bar)
        finally:
            progress.clear()


def _check_outputs(options: Namespace) -> None:
    check_outputs(options, "csv", "marks")
    if options.csv:
        path = _beside(options.csv)
        is_taken = options.marks and _identity(options.marks) == _identity(path)
        if problem := "--marks is the same file" if is_taken else why_unwritable(path):
            raise NoughtsError(f"cannot write the standings to {path}: {problem}")


def _write_results(path: Path, board: Scoreboard, entries: list[Entry]) -> None:
    games, standings = make_way(path), make_way(_beside(path))
    write_results(games, standings, board, entries)
    if board.played:
        say(f"The games are in {games}, and the standings in {standings}.")
    else:
        why = "No game was finished" if board.partial else "Every pairing was worked out exactly"
        say(f"The standings are in {standings}. {why}, so {games} has no rows.")


def _write_marks(
    path: Path, book: MarkBook, entries: list[Entry], left_out: dict[str, str]
) -> None:
    write_marks(
        make_way(path), ((entries[bot], book.marks.get(bot)) for bot in book.bots), left_out
    )
    say(f"The marks are in {path}, with {book.extent}.")


def _beside(games: Path) -> Path:
    return games.with_name(f"{games.stem}-standings{games.suffix}")


def _identity(path: str | Path) -> str:
    return os.path.normcase(os.path.abspath(as_path(path)))


def _entrants(options: Namespace, game: Game) -> tuple[dict[str, Player], dict[str, str]]:
    """The players by id or path, and why any path is left out. One named twice enters once."""
    entrants: dict[str, Player] = {}
    left_out: dict[str, str] = {}
    seen: set[str] = set()
    outputs = [options.marks, options.csv, options.csv and _beside(options.csv)]
    # Nobody handed in this command's own files, or the copies that it keeps of them.
    ours = {_identity(path) for path in outputs if path}
    for name in options.agents:
        for agent, found in _players(name, game):
            identity = agent if agent in ROSTERS[game] else _identity(agent)
            if isinstance(found, str):
                if re.sub(r"(-\d+)?\.bak$", "", identity) not in ours and agent not in left_out:
                    say(f"Left out {agent}: {found}")
                    left_out[agent] = found
            elif identity in seen:
                say(f"{agent} is named twice, and enters once.")
            else:
                seen.add(identity)
                entrants[agent] = found
    return entrants, left_out


def _players(name: str, game: Game) -> Iterator[tuple[str, Player | str]]:
    """Each id or path that the name stands for, with its player, or else why it is left out."""
    if kind := opponent_id(name, game):
        yield kind, Player.opponent(kind, game)
    elif name and os.path.isdir(folder := as_path(name)):
        bots, left_out = find_bots(folder, game)
        for path, reason, _ in left_out:
            yield os.path.join(name, os.path.relpath(path, folder)), reason
        if not bots:
            raise NoughtsError(f"there is no {game.name} bot in {name}, or in its folders")
        for file in bots:
            yield os.path.join(name, os.path.relpath(file.path, folder)), Player.of_bot(file, game)
    else:
        player = Player.find(name, game)
        say_reach(name, player)
        yield name, player


def _print_json(board: Scoreboard, entries: list[Entry], left_out: dict[str, str]) -> None:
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
    results["left_out"] = [{"path": path, "reason": reason} for path, reason in left_out.items()]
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
