import pytest

from game.cli import main
from game.play.notation import write_game
from tests.ultimate.games import THROWN_AWAY


def test_the_json_of_a_3x3_game(ask):
    answer = ask("review", "0 1 2 3 4 8 6")
    assert answer["key_moments"] == {"X": [2], "O": [1, 3]}
    assert (
        answer["summary"]
        == "Move 4 let X make two threats at once, and it completed the rising diagonal."
    )
    grades = [entry["verdict"] for entry in answer["moves"]]
    assert grades == ["good", "mistake", "mistake", "mistake", "good", "lost", "good"]
    assert answer["moves"][2] == {
        "move": 2,
        "verdict": "mistake",
        "better": 3,
        "cause": "missed-win",
        "turns": 3,
        "text": "Playing top right only draws. "
        "Playing middle left, centre or bottom left wins by force.",
    }
    assert [answer["moves"][5][key] for key in ("better", "cause", "turns")] == [None] * 3


@pytest.mark.parametrize("moves", [("0", "1", "2"), ("0,1,2",), ("[0, 1, 2]\r\n",), ("x0o1x2",)])
def test_an_unfinished_game_however_it_is_written(capsys, moves):
    assert main(["review", *moves]) == 0
    assert "Move 3: 2, where 3 was better." in capsys.readouterr().out


def test_no_moves_yet(ask):
    answer = ask("review", "start", "--game", "ultimate")
    assert answer == {"moves": [], "key_moments": {"X": [], "O": []}, "summary": "X to move."}


@pytest.mark.long
def test_a_game_of_ultimate(ask):
    answer = ask("review", write_game(THROWN_AWAY), "--game", "ultimate")
    assert [entry["move"] for entry in answer["moves"]] == list(THROWN_AWAY)
    assert answer["key_moments"]["X"][-1] == 36
    assert answer["moves"][38]["verdict"] == "lost"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("0 3 1 4 2 5", "move 6 of the list, 5, is illegal: the game is over"),
        ("4 9", "move 2 of the list, 9, is illegal: squares go from 0 to 8"),
        ("X...O...X", "is not a number from 0 to 8\n"),
        ("40 36", "use --game ultimate"),
    ],
)
def test_the_first_bad_move_is_named(refusal, moves, cause):
    assert cause in refusal("review", moves)
