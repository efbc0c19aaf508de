"""The `puzzle` command. Its function's docstring is its line in --help."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date

from game.cli.printing import draw_ultimate, print_json
from game.core.lines import MARKS, SQUARE_NAMES, SQUARES
from game.core.phrases import name_squares
from game.ultimate.puzzles import Puzzle, daily_puzzle
from game.ultimate.rules import DRAWN, name_move
from game.ultimate.winning_boards import winning_boards


def add_puzzle_flags(command: ArgumentParser) -> None:
    command.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="default: today")
    command.add_argument("--answer", action="store_true", help="also print the solution")


def puzzle(options: Namespace) -> None:
    """a day's Ultimate puzzle"""
    day = options.date or date.today()
    found = daily_puzzle(day)
    if options.json:
        task = {"date": day.isoformat(), "board": str(found.position), "turns": found.turns}
        print_json({**task, "solution": found.solution()})
        return
    print(f"{day:%A} {day}: {found.task}\n")
    print(draw_ultimate(found.position, {}), "", *_situation(found), sep="\n")
    if not options.answer:
        print("\nAdd --answer to see the solution.")
        return
    solution = found.solution()
    boards = winning_boards(found.position, solution)
    print(f"\n{boards.winner} wins by taking {boards.words}.\n")
    for marks, move in enumerate(solution, found.position.marks):
        print(f"{MARKS[marks % 2]} {move:2}  {name_move(move)}")


def _situation(found: Puzzle) -> list[str]:
    """What the grid of marks does not make plain: the closed boards, and where to move."""
    position, lines = found.position, []
    for status, heading in (("X", "X has won"), ("O", "O has won"), (DRAWN, "Full")):
        if boards := [board for board in SQUARES if position.boards[board] == status]:
            lines.append(f"{heading}: {name_squares(boards)}.")
    target = position.target
    where = "any open board" if target is None else f"the {SQUARE_NAMES[target]} board"
    return [*lines, f"{position.turn} plays in {where}."]


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r:.40} is not a date; write the year, month and day, as in 2027-03-09"
        ) from None
