import json
import os
import subprocess

import pytest

from game.cli import main
from game.play.roster import ROSTER
from tests.support import MAIN, NETTTT, noughts


def test_moves(ask):
    expected = {"board": "X...O...X", "moves": {"1": 0.25, "3": 0.25, "5": 0.25, "7": 0.25}}
    assert ask("moves", "Perfect", "x--/-0-/--x") == expected
    assert ask("moves", "hard", "X..", ".O.", "..X") == expected
    assert ask("moves", "easy", "XOXOXOXOX")["moves"] == {}
    assert ask("moves", NETTTT, ".........")["moves"] == {"4": 1}


@pytest.mark.parametrize(
    "board",
    [
        *(["----X----"], ["---", "-x-", "---"], ["--", "----X----"], ["-,-,-,-,x,-,-,-,-"]),
        *(["---\n-x-\n---"], ["-bb/bxb/bbb"], list("----x----")),
        ["-------\n|.|.|.|\n|.|x|.|\n|.|.|.|\n-------"],
    ],
)
def test_a_board_that_starts_with_a_dash_is_not_a_flag(ask, board):
    assert ask("analyse", *board)["board"] == "....X...."


def test_analyse(ask):
    moves = ask("analyse", ".X..O.OXX")["moves"]
    assert (moves["2"], moves["0"]) == (
        {"result": "win", "plies": 1},
        {"result": "win", "plies": 3},
    )


def test_odds_and_arena(ask):
    assert ask("odds", "perfect", "easy") == {"x": 191 / 192, "draw": 1 / 192, "o": 0}
    pairings = ask("arena")["pairings"]
    assert [(each["x_agent"], each["o_agent"]) for each in pairings] == [
        (x, o) for x in ROSTER for o in ROSTER
    ]
    assert ask("arena", "HARD")["pairings"] == [
        {"x_agent": "hard", "o_agent": "hard", "x": 0, "draw": 1, "o": 0}
    ]


def test_audit(ask):
    assert ask("audit", "net") == {"score": 4298, "age": 8, "can_lose": False, "losing_game": None}
    result = ask("audit", NETTTT)
    assert (result["score"], result["age"], result["can_lose"]) == (1668, 0, True)
    assert len(result["losing_game"]) >= 5


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("moves hard X...O...X", " 25% |  O  | 25%"),
        ("analyse .X..O.OXX", "wins in 1"),
        ("odds perfect easy", "191/192"),
        ("arena easy hard", "58.5% /  28.8%"),
        ("audit medium", "It can lose, as O"),
        ("train --seed 1", "4,298 of 4,298 right (perfect)"),
    ],
)
def test_output_for_people(command, shown, capsys):
    assert main(command.split()) == 0
    assert shown in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_boards_from_standard_input(encoding):
    lines = "X...O...X\r\n\r\nxx- o-- ---\r\n".encode(encoding)
    answers = noughts("moves", "perfect", "-", "--json", input=lines).stdout.splitlines()
    assert [list(json.loads(line)["moves"]) for line in answers] == [["1", "3", "5", "7"], ["2"]]
    assert len(noughts("analyse", "-", input=lines).stdout.splitlines()) == 2


def test_a_printed_grid_can_be_piped_back():
    printed = noughts("analyse", "XXXOO....").stdout + b"\nX........\n"
    answers = noughts("analyse", "-", "--json", input=printed).stdout.splitlines()
    assert [json.loads(line)["board"] for line in answers] == ["XXXOO....", "X........"]


def test_each_piped_board_is_answered_before_the_next_is_read():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*MAIN, "moves", "hard", "-", "--json"], text=True, **pipes) as process:
        print(".........", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["moves"] == {"4": 1}
        _, complaint = process.communicate("nonsense\n")
    assert process.returncode == 2
    assert "line 2" in complaint


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("moves hrad .........", "did you mean hard"),
        ("moves hard XX.......", "impossible"),
        ("moves hard", "BOARD"),
        ("audit missing.json", "no such file"),
        ("audit .", "folder"),
        ("analyze .........", "did you mean analyse"),
        ("arena --fast", "--fast"),
    ],
)
def test_bad_input(refusal, command, cause):
    assert cause in refusal(*command.split())


@pytest.mark.parametrize("command", ["audit net", "train --generations 1"])
def test_commands_never_import_pygame(command):
    result = noughts(*command.split(), env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    assert b"numpy" in result.stderr
    assert b"pygame" not in result.stderr
