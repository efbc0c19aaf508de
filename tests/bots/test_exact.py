import json

import pytest

from game.api import NoughtsError, audit, evenly, odds
from game.cli import main


class First:
    def choices(self, position):
        return evenly(position.moves[:2])


@pytest.mark.long
def test_a_bot_gets_the_figures_of_the_same_agent(write):
    path = write("return position.moves[:2]")
    assert audit(path) == audit(First())
    assert odds("hard", path) == odds("hard", First())


def test_odds_ask_only_about_what_can_arise(write):
    only_x = write("assert position.turn == 'X'\nreturn position.moves[:2]")
    assert odds(only_x, "hard") == odds(First(), "hard")


STRAY = "def move(position):\n    return position.moves[-1 if {} else 0]"
DICE = {
    "choice": "import random\ndef move(position): return random.choice(position.moves)",
    "rare": "from random import random\n" + STRAY.format("random() < 1e-9"),
    "rare, high": "import random\n" + STRAY.format("random.randint(1, 10**6) == 10**6"),
    "own generator": "import random\n" + STRAY.format("random.Random().random() > 1 - 1e-9"),
    "seeded once": "import random\nr = random.Random(1)\n" + STRAY.format("r.random() < 1e-9"),
    "secrets": "import secrets\n" + STRAY.format("not secrets.randbelow(10**6)"),
    "as it loads": "import random\nR = random.random() < 1e-9\n" + STRAY.format("R"),
    "numpy, rare": "import numpy\n" + STRAY.format("numpy.random.rand() > 1 - 1e-9"),
    "in the opening": "import os\n" + STRAY.format("not position.marks and os.urandom(1)[0] % 2"),
    "counter": "import itertools\nc = itertools.count()\n" + STRAY.format("next(c) > 40"),
    "slow": "import random, time\n" + STRAY.format("time.sleep(0.1) or random.random() > 0.999"),
    "weights": "import random\ndef move(p): return {m: random.random() for m in p.moves}",
}


@pytest.mark.parametrize("kind", DICE)
def test_dice_are_noticed(write, kind):
    with pytest.raises(NoughtsError, match=r"(?s)mine rolls its own dice.*return a list"):
        odds(write(DICE[kind]), "hard")


@pytest.mark.parametrize(
    "source",
    [
        "import random\ndef move(p): return random.sample(p.moves[:2], len(p.moves[:2]))",
        "import random\ndef move(p): return random.Random(p.cells).choice(p.moves)",
        "import random\ndef move(p): random.seed(p.cells); return random.choice(p.moves)",
        "import random\nrandom.seed(1)\nW = [random.random() for _ in range(9)]\n"
        "def move(p): return max(p.moves, key=W.__getitem__)",
    ],
    ids=["shuffled list", "own seed", "global seed", "fixed table"],
)
def test_dice_that_change_no_answer_are_allowed(write, source):
    assert sum(odds(write(source), "hard")) == 1


def test_a_bot_with_dice_is_refused_exact_figures_but_plays(write, capsys):
    path = str(write(DICE["choice"]))
    for command in (["odds", "easy", path], ["arena", path], ["audit", path]):
        assert main([*command, "--json"]) == 2
        out, err = capsys.readouterr()
        assert not out
        assert "return a list" in err
    assert main(["match", path, path, "--games", "5", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 5
    assert main(["moves", path, "X........", "--json"]) == 0
    out, err = capsys.readouterr()
    assert list(json.loads(out)["moves"].values()) == [1]
    assert "rolls its own dice" in err
