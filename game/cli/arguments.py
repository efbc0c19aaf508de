"""The commands and their flags. Scripts depend on these names: add to them, never change them."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn

from game import __version__
from game.cli import questions
from game.cli.compare import add_compare_flags, compare
from game.cli.flags import add_training_flags, number, whole
from game.cli.marks import marks
from game.cli.match import match
from game.cli.nemesis import add_nemesis_flags, nemesis
from game.cli.paths import output_path
from game.cli.puzzle import add_puzzle_flags, puzzle
from game.cli.review import review
from game.cli.tournament import tournament
from game.cli.train import train
from game.core.errors import NoughtsError
from game.play.bots.agents import MOVE_SECONDS, check_move_seconds
from game.play.games import GAMES, NOUGHTS
from game.play.roster import ROSTER, ULTIMATE_ROSTER
from game.play.tournament.event import GAMES_A_PAIRING

_AGENT = f"{', '.join(ROSTER)}, or the path of a net file or a bot"
_BOARD = "nine squares, such as X...O...X or x--/-o-/--x; - reads a board a line from stdin"
_EITHER_AGENT = f"{_AGENT}. For Ultimate: {', '.join(ULTIMATE_ROSTER)}, or a path"
_MOVE_LIST = "For Ultimate: the moves so far, each from 0 to 80, or the word start"
_NODES = "positions that an Ultimate net may look at for a move; 0 looks one move ahead"
_MISPLACED_FLAGS = {
    "--game": "no --game, as the recipe decides that; for Ultimate, use --recipe ultimate",
    "--nodes": "no --nodes; that is for moves and match, with --game ultimate",
}
_FLAG = re.compile(r"--?(?![-_xob]*$)[a-z][-a-z]*(=.*)?|--?", re.IGNORECASE)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NoughtsError(f"{message}\nSee: {self.prog} --help")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog=_program(), description="Noughts & Neurons. With no command, it opens the game."
    )
    parser.add_argument("--version", action="version", version=f"noughts {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(action: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        summary = action.__doc__
        command = commands.add_parser(
            action.__name__, help=summary, description=summary, allow_abbrev=False
        )
        command.add_argument("--json", action="store_true", help="print JSON alone")
        command.set_defaults(command=action)
        return command

    moves, analyse = add(questions.moves), add(questions.analyse)
    moves.add_argument("agent", metavar="AGENT", help=_EITHER_AGENT)
    moves.add_argument("board", metavar="BOARD", nargs="+", help=f"{_BOARD}. {_MOVE_LIST}")
    analyse.add_argument("board", metavar="BOARD", nargs="+", help=_BOARD)
    odds, arena, audit = add(questions.odds), add(questions.arena), add(questions.audit)
    odds.add_argument("x", metavar="X_AGENT", help=_AGENT)
    odds.add_argument("o", metavar="O_AGENT", help="the same, playing O")
    arena.add_argument("agents", metavar="AGENT", nargs="*", help=_AGENT)
    audit.add_argument("agent", metavar="AGENT", help=_AGENT)
    for command in (analyse, odds, arena, audit):  # So that they can say why not Ultimate.
        _add_game_flag(command, argparse.SUPPRESS)
    series = _with_match_flags(add(match))
    for command in (moves, series):
        _add_game_flag(command, f"default: {NOUGHTS.id}")
        command.add_argument("--nodes", type=whole, metavar="N", help=_NODES)
    league = _with_tournament_flags(add(tournament))
    marking = _with_marks_flags(add(marks))
    for command in (moves, series, league, marking, odds, arena, audit):
        command.add_argument(
            "--move-seconds",
            type=_move_seconds,
            default=MOVE_SECONDS,
            metavar="S",
            help=f"how long a bot may take over a move; default: {MOVE_SECONDS:g}",
        )
    reviewing = add(review)
    reviewing.add_argument("moves", metavar="MOVES", nargs="+", help="the moves so far, as numbers")
    _add_game_flag(reviewing, f"default: {NOUGHTS.id}")
    add_training_flags(training := add(train))
    training.set_defaults(workers=1)
    add_compare_flags(add(compare))
    add_puzzle_flags(add(puzzle))
    add_nemesis_flags(add(nemesis))

    name, *rest = arguments
    if name == "help":
        name, *rest = *rest[:1], "--help"
    if not name.startswith("-") and name not in commands.choices:
        nearest = get_close_matches(name.lower(), commands.choices, n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else f"try {', '.join(commands.choices)}"
        parser.error(f"there is no command {name!r:.60}; {hint}")
    if name in ("moves", "analyse"):
        rest = [_shield(argument) for argument in rest]
    rest.sort(key=lambda argument: argument != "--json")  # So that it may stand between others.
    if name == "moves" and len(rest) > 1 and rest[-1].lower() in ROSTER:
        parser.error(f"the agent comes before the board, as in: moves {rest[-1]} X...O...X")
    options, unknown = parser.parse_known_args([name, *rest])
    if unknown:
        advice = _MISPLACED_FLAGS.get(unknown[0].partition("=")[0])
        problem = (
            f"{name} has {advice}" if advice else f"unrecognized arguments: {' '.join(unknown)}"
        )
        commands.choices.get(name, parser).error(problem)
    return options


def _program() -> str:
    python = "py" if sys.platform == "win32" else "python3"
    return f"{python} main.py" if Path(sys.argv[0]).name == "main.py" else "noughts"


def _shield(argument: str) -> str:
    """Put a space before a board such as ----X----, so that argparse sees no flag in it."""
    return (
        f" {argument}" if argument.startswith("-") and not _FLAG.fullmatch(argument) else argument
    )


def _move_seconds(text: str) -> float:
    check_move_seconds("--move-seconds", seconds := number(text))
    return seconds


def _add_game_flag(command: argparse.ArgumentParser, about: str) -> None:
    flag = command.add_argument
    flag("--game", type=str.lower, choices=list(GAMES), default=NOUGHTS.id, help=about)


def _with_match_flags(command: argparse.ArgumentParser) -> argparse.ArgumentParser:
    flag = command.add_argument
    flag("first", metavar="AGENT", help=_EITHER_AGENT)
    flag("second", metavar="RIVAL", help="the same; it plays O in the first game")
    flag("--games", type=whole, default=100, metavar="N", help="default: 100")
    flag("--seed", type=whole, metavar="N", help="default: a fresh one, which is reported")
    flag("--csv", type=output_path, metavar="FILE", help="write a row for each game")
    return command


def _with_marks_flags(command: argparse.ArgumentParser) -> argparse.ArgumentParser:
    flag = command.add_argument
    flag("paths", metavar="PATH", nargs="+", help="a bot, or a class's folder")
    _add_game_flag(command, f"default: {NOUGHTS.id}")
    flag("--csv", type=output_path, metavar="FILE", help="write a row for each bot")
    flag("--workers", type=whole, metavar="N", help="bots at a time; default: one a core")
    return command


def _with_tournament_flags(command: argparse.ArgumentParser) -> argparse.ArgumentParser:
    flag = command.add_argument
    flag("agents", metavar="AGENT", nargs="+", help=f"{_EITHER_AGENT}. Or a folder of bots")
    _add_game_flag(command, f"default: {NOUGHTS.id}")
    about = f"for each pair: an even number, by default {GAMES_A_PAIRING}"
    flag("--games", type=whole, default=GAMES_A_PAIRING, metavar="N", help=about)
    flag("--seed", type=whole, metavar="N", help="default: a fresh one, which is reported")
    flag("--workers", type=whole, metavar="N", help="pairings at a time; default: one a core")
    about = "write the games here, and the standings beside them"
    flag("--csv", type=output_path, metavar="FILE", help=about)
    about = "first write each bot's mark here, as the marks command does"
    flag("--marks", type=output_path, metavar="FILE", help=about)
    return command
