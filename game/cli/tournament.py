"""The command in which everyone meets everyone."""

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from game.cli.entrants import find_entrants, identity_of
from game.cli.interruptions import interruptions
from game.cli.marks import MarksFile, follow, workers_of
from game.cli.paths import check_outputs, make_way
from game.cli.printing import print_json, say, table
from game.core.errors import NoughtsError
from game.core.seeds import fresh_seed
from game.play.bots.folder import LeftOut
from game.play.games import GAMES, NOUGHTS
from game.play.marking.book import MarkBook
from game.play.tournament.event import Tournament
from game.play.tournament.standings import Scoreboard
from game.store.files import why_unwritable
from game.store.results import Entry, write_results
from game.workers.marks import run_marking
from game.workers.tournament import run_tournament


def tournament(options: Namespace) -> None:
    """everyone meets everyone, in both seats; a folder stands for its bots"""
    game, workers = GAMES[options.game], workers_of(options)
    outputs = [options.marks, options.csv, options.csv and _beside(options.csv)]
    entrants = find_entrants(options.agents, game, outputs)
    for path, each in entrants.left_out.items():
        say(f"Left out {path}: {each.reason}")
    players = tuple(entrants.players.values())
    seed = fresh_seed() if options.seed is None else options.seed
    board = Scoreboard(Tournament(game, players, seed, options.games, options.move_seconds))
    entries = [Entry(agent, player.name) for agent, player in entrants.players.items()]
    book = MarkBook(players, entrants.left_out.values())
    marks = MarksFile(options.marks, book, entrants.typed)
    options.marks = marks.path
    _check_outputs(options)
    with interruptions() as stopped, ExitStack() as afterwards:
        # These run last to first, and a failure in one stops none of the others.
        if options.json:
            afterwards.callback(_print_json, board, entries, entrants.left_out)
        else:
            afterwards.callback(_print_table, board, entries)
        afterwards.callback(_write_results, options.csv, board, entries)
        afterwards.callback(marks.finish)
        if options.marks and game is not NOUGHTS:  # In 3×3 they come from the same answers.
            follow(run_marking(players, options.move_seconds, workers), book, marks, stopped)
        follow(run_tournament(board.tournament, workers), board, marks, stopped)


def _check_outputs(options: Namespace) -> None:
    check_outputs(options, "csv", "marks")
    if options.csv:
        path = _beside(options.csv)
        is_taken = options.marks and identity_of(options.marks) == identity_of(path)
        if problem := "--marks is the same file" if is_taken else why_unwritable(path):
            raise NoughtsError(f"cannot write the standings to {path}: {problem}")


def _write_results(path: Path | None, board: Scoreboard, entries: list[Entry]) -> None:
    if board.partial:
        say(f"Stopped after {board.extent}, so these results are partial.")
    if not path:
        return
    games, standings = write_results(make_way(path), make_way(_beside(path)), board, entries)
    if board.played:
        say(f"The games are in {games}, and the standings in {standings}.")
    else:
        why = "No game was finished" if board.partial else "Every pairing was worked out exactly"
        say(f"The standings are in {standings}. {why}, so {games} has no rows.")


def _beside(games: Path) -> Path:
    return games.with_name(f"{games.stem}-standings{games.suffix}")


def _print_json(board: Scoreboard, entries: list[Entry], left_out: dict[str, LeftOut]) -> None:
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
    results["left_out"] = [{"path": path, "reason": left_out[path].reason} for path in left_out]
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
