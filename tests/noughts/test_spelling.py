import json
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from hypothesis import given, strategies

from game.cli import main
from game.cli.printing import draw_board
from game.core.errors import MalformedBoardError
from game.noughts.coach.verdicts import label
from game.noughts.rules import START, all_positions
from game.noughts.solver import analyse
from game.noughts.spelling import read_cells, split_boards
from tests.support import SAMPLES

CASES = json.loads((SAMPLES / "boards.json").read_bytes())


def layout(row, rule=None, border=None, free=" "):
    def spell(cells):
        squares = [cell.replace(".", free) for cell in cells]
        rows = [row.format(*squares[first : first + 3]) for first in (0, 3, 6)]
        grid = ("\n" if rule is None else f"\n{rule}\n").join(rows)
        return grid if border is None else f"{border}\n{grid}\n{border}"

    return spell


def array(cells, o, kind):
    return np.array([{"X": 1, "O": o, ".": 0}[cell] for cell in cells], kind).reshape(3, 3)


LAYOUTS = {
    "bars": layout("{}|{}|{}"),
    "short rules": layout("{}|{}|{}", "---"),
    "dashes in rules": layout("{}|{}|{}", "---", free="-"),
    "dashes alone": layout("{}{}{}", free="-"),
    "nine dashes": layout("{} | {} | {}", "-" * 9),
    "box": layout("| {} | {} | {} |", "+---+---+---+", "+---+---+---+"),
    "frame": layout("| {} {} {} |", border="-" * 9, free="_"),
    "drawn box": layout("│ {} │ {} │ {} │", "├───┼───┼───┤", "└───┴───┴───┘"),
    "tall": layout("   |   |\n {} | {} | {}\n   |   |", "-" * 11),
    "underlined": layout("_{}_|_{}_|_{}_", free="_"),
    "brackets": layout("[{}][{}][{}]"),
    "tabs": layout("{}\t{}\t{}", free=""),
    "commas": layout("{},{},{}", free=""),
    "semicolons": layout("{};{};{}", free=""),
    "packed": layout("{}{}{}"),
    "spaced": layout("{} {} {}"),
    "list": lambda cells: str([None if cell == "." else cell for cell in cells]),
    "rows": lambda cells: json.dumps([cells[i : i + 3].replace(".", " ") for i in (0, 3, 6)]),
    "from 0": lambda cells: str([i if cell == "." else cell for i, cell in enumerate(cells)]),
    "from 1": lambda cells: "".join(str(i) if c == "." else c for i, c in enumerate(cells, 1)),
    "floats": lambda cells: repr(array(cells, -1, np.float32)),
    "ones and twos": lambda cells: json.dumps(array(cells, 2, int).tolist(), indent=1),
}


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_boards_as_people_print_them(case, capsys):
    status = main(["analyse", case["text"], "--json"])
    if case["board"] is None:
        assert (status, "7 is out of place" in capsys.readouterr().err) == (2, True)
        return
    assert json.loads(capsys.readouterr().out)["board"] == case["board"]
    for text in (case["text"] + "\n", "\ufeff" + case["text"].replace("\n", "\r\n")):
        assert read_cells(text) == case["board"]
        ((_, piped),) = split_boards(text.splitlines(keepends=True))
        assert read_cells(piped) == case["board"]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_row_in_every_place_in_every_layout(name):
    """Rows are read one by one, so the other two need only be empty, mixed or full."""
    for row, others in product(product("XO.", repeat=3), product(("...", ".X.", "XOX"), repeat=2)):
        for place in range(3):
            cells = "".join((*others[:place], *row, *others[place:]))
            assert read_cells(LAYOUTS[name](cells)) == cells


@pytest.mark.long
def test_every_grid_that_we_print_reads_back():
    for position in all_positions():
        verdicts = {square: label(value) for square, value in analyse(position).items()}
        for notes in ({}, verdicts, dict.fromkeys(position.moves[::2], "33.3%")):
            assert read_cells(f"{draw_board(position, notes)}\n\n{position.state}") == str(position)
    assert read_cells(draw_board(START, {0: "X1", 4: "O2", 8: "X3"})) == "X...O...X"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X O\n  X\nO", "which column"),
        ("X.\n.O.\n..X", "row 1 has 2"),
        ("[[1,0],[0,0,-1,0],[0,0,0]]", "row 1 has 2"),
        ("X O X    ", "has 3"),
        ("X O X/O X O/", "has 6"),
        ("XOX\nOXO\n\n", "has 6"),
        ("[1,-1,2,1,0,0,0,0,0]", "both -1 and 2"),
        ("['X',0,'O',0,0,0,0,0,0]", "0 could be"),
        ("[1,2,None,None,None,None,None,None,None]", "could be marks or free squares"),
        ("7|8|9/4|X|6/1|2|3", "out of place"),
        (" |X| --- O| | --- | |X", "free squares or a rule"),
        ("X|O|X\n-----\n |O| ", "free squares or a rule"),
    ],
)
def test_what_is_ambiguous_is_never_guessed(text, cause):
    with pytest.raises(MalformedBoardError, match=cause):
        read_cells(text)


def test_a_stream_mixes_lines_and_grids():
    lines = ["X........\n", "X..\n", ".O.\n", "...\n", "\n", "---------\n"]
    boards = [(number, read_cells(text)) for number, text in split_boards(lines)]
    assert boards == [(1, "X........"), (2, "X...O...."), (6, ".........")]
    with pytest.raises(MalformedBoardError, match="line 1 could be an empty board"):
        list(split_boards(LAYOUTS["frame"]("X........").splitlines(keepends=True)))


@given(strategies.text("xo012-+._ |,/[]'\n\t", max_size=30))
def test_any_text_is_nine_squares_or_our_error(text):
    with suppress(MalformedBoardError):
        cells = read_cells(text)
        assert (len(cells), cells.strip("XO.")) == (9, "")
