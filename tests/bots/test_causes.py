"""A bot's author is told the real cause."""

import json
import subprocess
import sys

import numpy as np
import pytest

from game.api import NoughtsError, Position, UltimatePosition, chances, get_agent, odds
from game.cli import main
from game.play.bots.answers import BadAnswerError, doubt_about, read_answer
from tests.support import noughts

BOARD = Position("X...O....")


@pytest.mark.parametrize(
    ("answer", "position", "advice"),
    [
        ((0, 2), BOARD, r"return 3 \* row \+ column"),
        ([2, 0], BOARD, r"return 3 \* row \+ column"),
        ((4, 0), UltimatePosition.parse("40"), r"return 9 \* board \+ square"),
        ((0, 7), BOARD, "return the move alone"),
        ((0.5, 7), BOARD, "return the move alone"),
        ([-1, 7], BOARD, "return the move alone"),
        ([0, 0, 1, 0, 0, 0, 0, 0, 0], BOARD, "squares with a 1"),
        (np.eye(9)[2], BOARD, "squares with a 1"),
        ([square == 2 for square in range(9)], BOARD, "squares with a 1"),
        (np.linspace(0.1, 0.9, 9), BOARD, "best free square"),
    ],
)
def test_an_answer_that_was_not_meant_as_moves(answer, position, advice):
    with pytest.raises(BadAnswerError, match=f"read as moves to pick from.*{advice}"):
        read_answer(answer, position)


@pytest.mark.parametrize("answer", [4, [4, 5], [3, 4, 5], list(range(9))])
def test_a_plain_illegal_move_gets_no_guesses(answer):
    with pytest.raises(BadAnswerError, match=r"taken$"):
        read_answer(answer, BOARD)


@pytest.mark.parametrize("answer", [4, (0, 2), [1], (4, 4), Position().moves, {0: 1, 1: 1}])
def test_ordinary_answers_raise_no_doubt(answer):
    assert not doubt_about(answer, Position())


@pytest.mark.parametrize(
    ("answer", "moves"), [("1, 1", ["1"]), ("0.0, 4", ["0", "4"]), ("[0] * 8 + [1]", ["0", "1"])]
)
def test_one_that_is_legal_by_luck_is_read_as_ever_with_one_warning(write, answer, moves):
    done = noughts("moves", write(f"return {answer}"), "-", "--json", input=b".........\n" * 3)
    assert [list(json.loads(line)["moves"]) for line in done.stdout.splitlines()] == [moves] * 3
    assert done.stderr.count(b"Warning for mine.py") == 1


@pytest.mark.parametrize(
    "helper", ["def pick():\n    x = 0\n    return 1 / x", "def f():\n\n    ("]
)
def test_the_line_that_raised_is_named_with_its_folder(write, tmp_path, helper):
    (tmp_path / "ann").mkdir()
    write(helper, "ann/helper.py")
    with pytest.raises(NoughtsError, match=r"\(ann/helper.py, line 3\)"):
        chances(write("import helper\nreturn helper.pick()", "ann/bot.py"), BOARD)


def test_bots_with_one_file_name_are_told_apart(write, tmp_path, capsys):
    (tmp_path / "ann").mkdir()
    (tmp_path / "bob").mkdir()
    ann, bob = write("return position.moves", "ann/bot.py"), write("return 1 / 0", "bob/bot.py")
    assert main(["match", str(ann), str(bob)]) == 2
    assert "(bob/bot.py, line 2)" in capsys.readouterr().err
    with pytest.raises(NoughtsError, match=r"\(bob/bot.py, line 2\)"):
        odds(ann, bob)


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("game", "import game\nreturn game.best()"),
        ("game", "from game import best"),
        ("numpy", "import numpy\nreturn numpy.argmax([1])"),
        ("numpy", "import game.api"),
        ("random", "import random\nreturn random.best()"),
    ],
)
def test_a_neighbour_with_a_modules_name_is_named(write, name, use):
    write("def best():\n    return 1", f"{name}.py")
    with pytest.raises(NoughtsError, match=f"{name}.py clashes with the module {name}"):
        chances(write(use), BOARD)


def test_a_learner_loads_what_it_saved_as_a_script(write, tmp_path):
    path = write(
        """
        import pickle
        class Table:
            best = 0
        def move(position):
            with open("table.pickle", "rb") as file:
                return pickle.load(file).best
        if __name__ == "__main__":
            table = Table()
            table.best = 7
            with open("table.pickle", "xb") as file:
                pickle.dump(table, file)
        """
    )
    subprocess.run([sys.executable, path], cwd=tmp_path, check=True)
    assert chances(path, BOARD) == {7: 1}


def test_a_spawned_pool_works(write):
    path = write(
        """
        import multiprocessing
        def last(position):
            return position.moves[-1]
        def move(position):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                return pool.map(last, [position])
        if __name__ == "__main__":
            raise SystemExit
        """
    )
    assert chances(get_agent(path, move_seconds=60), BOARD) == {8: 1}


def test_a_time_out_says_how_to_raise_the_limit_where_it_is_read(write, capsys):
    path = write("while True: pass")
    with pytest.raises(NoughtsError, match=r"longer, use move_seconds in get_agent \("):
        chances(get_agent(path, move_seconds=0.1), BOARD)
    assert main(["moves", str(path), str(BOARD), "--move-seconds", "0.1"]) == 2
    assert "longer, use --move-seconds (" in capsys.readouterr().err


def test_a_failure_in_a_match_keeps_the_games_before_it(write, capsys):
    path = write(
        """
        games = []
        def move(position):
            games.extend([1] * (position.marks < 2))
            assert len(games) < 40
            return position.moves
        """
    )
    assert main(["match", str(path), "easy", "--json"]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)["games"] == 39
    assert "AssertionError (mine.py, line 4)" in err
