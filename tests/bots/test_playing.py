import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import psutil
import pytest

from game.api import NoughtsError, Position, UltimatePosition, chances, evenly, get_agent
from game.cli import main
from game.play.bots import process
from game.play.bots.answers import BadAnswerError, read_answer, shares
from tests.support import MAIN, ROOT, is_gone, noughts, wait_for

BOARD = "X...O...."


@pytest.mark.parametrize(
    ("answer", "meaning"),
    [
        (2, "2:1"),
        (np.int8(2), "2:1"),
        (np.array(2), "2:1"),
        (2.0, "2:1"),
        ([3, 1, 3], "1:1/2 3:1/2"),
        (np.array([1, 3]), "1:1/2 3:1/2"),
        (range(1, 3), "1:1/2 2:1/2"),
        (iter({1, 3}), "1:1/2 3:1/2"),
        (evenly([1, 3]), "1:1/2 3:1/2"),
        ({1: 0.1, 2: 0.3, 0: 0}, "1:1/4 2:3/4"),
        ({np.int64(1): np.float32(0.5), 2: Fraction(3, 2)}, "1:1/4 2:3/4"),
        ({1: 1e308, 2: 1e308}, "1:1/2 2:1/2"),
        ({1: True, 2: np.False_}, "1:1"),
    ],
)
def test_whatever_plainly_means_moves(answer, meaning):
    assert shares(read_answer(answer, Position(BOARD))) == meaning


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "returned None"),
        ([], "no move to play"),
        ({1: 0}, "no move to play"),
        (4, "4, an illegal move: that square is taken"),
        ([1, -1], "-1, an illegal move: squares go from 0 to 8"),
        (True, "True, which is not a move"),
        ("2", "'2', which is not a move"),
        (1.5, "1.5, which is not a move"),
        ([(0, 1)], r"\(0, 1\), which is not a move"),
        ({1: -1}, "the weight -1"),
        ({1: float("nan")}, "the weight nan"),
        ({1: "high"}, "the weight 'high'"),
    ],
)
def test_whatever_does_not(answer, cause):
    with pytest.raises(BadAnswerError, match=cause):
        read_answer(answer, Position(BOARD))


def test_a_bot_is_written_like_any_program(write, tmp_path, monkeypatch):
    write("def last(moves):\n    return moves[-1]", "tools.py")
    write("def fail():\n    pass\nraise SystemExit", "random.py")
    (tmp_path / "data.txt").write_text("2", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    write(
        """
        from __future__ import annotations
        import random
        from dataclasses import dataclass
        from game.api import Position, UltimatePosition
        from tools import last

        def move(position):
            assert isinstance(position, (Position, UltimatePosition))
            return {last(position.moves): Weight(int(open("data.txt").read())).size, first(position): 1}

        def first(position):
            return position.moves[0]

        @dataclass
        class Weight:
            size: int

        if __name__ == "__main__":
            raise SystemExit
        """  # noqa: E501
    )
    bot = get_agent("mine.py", "ultimate")
    assert chances(bot, Position(BOARD)) == {1: Fraction(1, 3), 8: Fraction(2, 3)}
    assert list(chances(bot, "40")) == list(chances(bot, UltimatePosition.parse("40"))) == [36, 44]
    assert not (tmp_path / "__pycache__").exists()


FAILURES = {
    "exception": ("x = 1\nreturn x / 0", "ZeroDivisionError: division by zero", 3),
    "in a library": ("import json\njson.loads('')", "JSONDecodeError", 3),
    "syntax": ("return (", "SyntaxError", 2),
    "syntax, found late": ("x = 1\nbreak", "SyntaxError: 'break' outside loop", 3),
    "illegal": ("if position.marks:\n    return 4\nreturn 0", "4, an illegal move", 3),
    "missing": ("position.moves[0]", "returned None", 2),
    "no move": ("def mvoe(position):\n    pass", "no function move", None),
    "import": ("import nothing_here\ndef move(p): pass", "ModuleNotFoundError", 1),
    "exit": ("import sys\nsys.exit(0)", "called exit(0)", 3),
    "hard exit": ("import os\nos._exit(3)", "exited, with status 3", None),
    "input": ("return int(input('Move? '))", "called input()", 2),
    "recursion": ("return move(position)", "RecursionError", 2),
    "endless": ("x = 1\nwhile x: x += 1", "more than 0.3 s", 3),
    "endless, in C": ("return sum(range(10**14))", "more than 0.3 s", None),
}


@pytest.mark.parametrize("kind", FAILURES)
def test_a_failure_names_the_bot_the_position_the_cause_and_the_line(write, capsys, kind):
    body, cause, line = FAILURES[kind]
    path = write(body)
    path.write_text(path.read_text(encoding="utf-8") + 'NAME = "Wobbly"\n', encoding="utf-8")
    before = set(psutil.Process().children(recursive=True))
    seconds = "0.3" if "endless" in kind else "30"
    assert main(["moves", str(path), BOARD, "--json", "--move-seconds", seconds]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert f'Wobbly cannot move on the board "{BOARD}": ' in err
    assert cause in err
    assert err.endswith(f"(mine.py, line {line})\n" if line else "(mine.py)\n")
    wait_for(lambda: all(map(is_gone, set(psutil.Process().children(recursive=True)) - before)))


def test_an_ultimate_failure_gives_the_moves_and_the_rule(write):
    with pytest.raises(NoughtsError, match=r'after the moves "40".*sent to the centre board'):
        chances(write("return 0"), UltimatePosition.parse("40"))


def test_loading_has_a_clock_of_its_own(write, monkeypatch):
    busy = "end = time.process_time() + 0.5\nwhile time.process_time() < end: pass"
    slow = write(f"import time\n{busy}\ndef move(position): return 1")
    assert chances(get_agent(slow, move_seconds=0.3), BOARD) == {1: 1}
    monkeypatch.setattr(process, "LOAD_SECONDS", 0.1)
    with pytest.raises(NoughtsError, match=r"more than 0.2 s to load \(mine.py, line 3\)"):
        chances(get_agent(slow, move_seconds=0.2), BOARD)


def test_an_agent_goes_on_after_a_failure(write):
    bot = get_agent(write("return 8 // position.marks"))
    with pytest.raises(NoughtsError, match="ZeroDivisionError"):
        chances(bot, Position())
    assert chances(bot, "X........") == {8: 1}


def test_nothing_that_it_prints_spoils_json(write):
    path = write(
        """
        import os, subprocess, sys
        print("loading")
        def move(position):
            print('{"shares": "0:1"} ü', end="")
            os.write(1, b"raw \\xff" * 20_000)
            sys.__stdout__.write("original")
            assert sys.stdin.read() == "" and os.read(0, 9) == b""
            return position.moves[0]
        """
    )
    result = noughts("moves", path, "-", "--json", input=f"{BOARD}\nX........\n".encode())
    assert [json.loads(line)["moves"] for line in result.stdout.splitlines()] == [{"1": 1}] * 2
    assert result.stderr.startswith(b"loading")
    assert result.stderr.count(b'{"shares"') == 2


def test_the_caller_needs_no_main_guard(write, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"import sys\nsys.path.insert(0, {str(ROOT)!r})\nfrom game.api import *\nprint('once')\n"
        f"bot = get_agent({str(write('return position.moves[0]'))!r})\n"
        "print(list(chances(bot, Position())), odds(bot, bot).x)\n",
        encoding="utf-8",
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (result.stdout.split(), result.stderr) == (["once", "[0]", "1"], "")


def test_a_stuck_bot_dies_with_a_command_that_is_killed(write, tmp_path):
    path = write("open('stuck', 'w').close()\nreturn sum(range(10**14))")
    with subprocess.Popen([*MAIN, "match", path, "easy", "--move-seconds", "999"]) as command:
        wait_for((tmp_path / "stuck").exists)
        family = psutil.Process(command.pid).children(recursive=True)
        command.kill()
    assert family
    wait_for(lambda: all(map(is_gone, family)))


@pytest.mark.parametrize("game", ["noughts", "ultimate"])
def test_the_seed_of_a_match_is_its_bots_seed_too(write, capsys, game):
    path = write(
        """
        import random
        print(random.random())
        def move(position):
            import numpy
            print(numpy.random.rand(), list({"a", "b", "c", "d"}))
            return random.choice(position.moves)
        """
    )

    def play(seed):
        flags = f"--game {game} --games 4 --seed {seed} --json".split()
        assert main(["match", str(path), "easy", *flags]) == 0
        return capsys.readouterr()

    first = play(1)
    assert play(1) == first
    assert play(2).err.split()[0] != first.err.split()[0]


@pytest.mark.parametrize("command", ["moves {} .........", "match easy {}", "audit {}", "arena {}"])
def test_a_bot_for_the_other_game_is_refused_by_name(write, capsys, command):
    path = write('NAME = "Big"\nGAMES = ["ultimate"]\ndef move(position): return 40')
    assert main([word.format(path) for word in command.split()]) == 2
    assert "Big (mine.py) plays Ultimate" in capsys.readouterr().err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_time_limit_must_be_one(capsys, seconds):
    assert main(["odds", "easy", "easy", f"--move-seconds={seconds}"]) == 2
    assert "--move-seconds" in capsys.readouterr().err
