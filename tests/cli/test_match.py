import json
import signal

import pytest

from game.cli import main
from game.core.agent import evenly
from game.noughts.odds import odds
from game.ultimate.rules import UltimatePosition
from tests.support import NETTTT, ROOT, agent_named, noughts

ULTIMATE = ("--game", "ultimate")
ULTIMATE_NET = ROOT / "assets" / "ultimate.json"


def test_seats_alternate_and_the_counts_are_the_first_agents(ask):
    result = ask("match", "medium", "easy", "--games", 4000, "--seed", 1)
    medium, easy = agent_named("medium"), agent_named("easy")
    expected = (odds(medium, easy).x + odds(easy, medium).o) / 2
    assert result["wins"] / 4000 == pytest.approx(expected, abs=0.02)
    assert result["wins"] + result["draws"] + result["losses"] == result["games"] == 4000


@pytest.mark.parametrize("game", ["noughts", "ultimate"])
def test_a_seed_repeats_its_result_and_a_fresh_one_is_reported(ask, game):
    command = ("match", "easy", "easy", "--game", game, "--games", 40)
    first = ask(*command)
    assert ask(*command, "--seed", first["seed"]) == first
    assert len({ask(*command, "--seed", seed)["wins"] for seed in range(4)}) > 1


def test_ctrl_c_keeps_the_games_that_have_finished(ask, monkeypatch):
    games = []

    def choices(self, position):
        if not position.marks:
            games.append(position)
            if len(games) == 4:
                signal.raise_signal(signal.SIGINT)
        return evenly(position.moves)

    monkeypatch.setattr(type(agent_named("easy")), "choices", choices)
    assert ask("match", "easy", "easy")["games"] == 3


def test_ultimate_moves(ask):
    assert ask("moves", "easy", "START", *ULTIMATE) == {
        "board": "start",
        "moves": {str(move): 1 / 81 for move in range(81)},
    }
    hard = ask("moves", "hard", "40,", "36", *ULTIMATE)
    assert hard["board"] == "40 36"
    assert set(map(int, hard["moves"])) <= set(UltimatePosition((40, 36)).moves)
    assert ask("moves", *ULTIMATE, ULTIMATE_NET, "40 36") == hard


def test_nodes_replaces_the_budget(ask):
    boards = ["40", "40 36", "40 36 0", "40 36 0 8", "4 40 36"]

    def answers(agent, *flags):
        return [ask("moves", agent, board, *ULTIMATE, *flags) for board in boards]

    assert answers("master", "--nodes", 0) == answers("medium") != answers("hard")
    assert answers(ULTIMATE_NET, "--nodes", 500) == answers("medium", "--nodes", 500)


def test_an_ultimate_board_is_drawn_with_its_moves(capsys):
    assert main(["moves", "easy", "40 38", *ULTIMATE]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == [".", ".", ".", "|", ".", ".", ".", "|", "18", "19", "20"]
    assert lines[4].split() == [".", ".", ".", "|", ".", ".", "O", "|", ".", ".", "."]
    assert lines[12].split() == ["18", "11.1%", "top", "left", "of", "the", "top", "right", "board"]


def test_ultimate_positions_from_standard_input():
    done = noughts("moves", "easy", "-", "--json", *ULTIMATE, input=b"start\r\n\n40\n40 40\n")
    assert [json.loads(line)["board"] for line in done.stdout.splitlines()] == ["start", "40"]
    assert done.returncode == 2
    assert b"line 4: move 2 of the list, 40, is illegal: that square is taken" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("moves", "hard", "40 0", *ULTIMATE), "move 2 of the list, 0, is illegal: O was sent"),
        (("moves", "hard", "start"), "--game ultimate"),
        (("moves", "hard", "X...O....", *ULTIMATE), "--game noughts"),
        (("moves", "master", "........."), "master plays Ultimate, not 3×3"),
        (("moves", ULTIMATE_NET, "........."), "--game ultimate"),
        (("match", NETTTT, "easy", *ULTIMATE), "plays 3×3, not Ultimate"),
        (("match", "mastr", "easy", *ULTIMATE), "did you mean master"),
        (("moves", "hard", ".........", "--nodes", 5), "--nodes"),
        (("match", "hard", "easy", "--nodes", 0), "--nodes"),
        (("match", "hard", "easy", *ULTIMATE, "--nodes", -1), "--nodes must be from 0"),
        (("audit", "hard", "--nodes", 5), "that is for moves and match"),
        (("train", *ULTIMATE), "use --recipe ultimate"),
        (("compare", "--vary", "clones=1,2", "--game=ultimate"), "use --recipe ultimate"),
        (("match", "hard", "easy", "--gaems", 2), "See: noughts match --help"),
        (("match", "hard", "easy", "--games", 0), "--games must be from 1"),
        (("match", "hard", "easy", "--seed", -1), "--seed must be from 0"),
        (("match", "hard", "easy", "--game", "chess"), "ultimate"),
        (("analyse", "start", *ULTIMATE), "use moves or match"),
        (("odds", "hard", "easy", *ULTIMATE), "use moves or match"),
        (("arena", *ULTIMATE), "use moves or match"),
        (("audit", ULTIMATE_NET), "too many games"),
    ],
)
def test_refusals(refusal, arguments, cause):
    assert cause in refusal(*arguments)
