from fractions import Fraction

import pytest

from game.api import get_agent
from game.noughts.exam import PERFECT_SCORE, grade
from game.play.bots.agents import Bot
from game.play.bots.file import read_bot
from game.play.games import NOUGHTS, ULTIMATE
from game.play.marks import RIVALS, mark_of
from game.play.report_card import SEED, noughts_card, ultimate_card
from tests.support import read_csv

FIRST = "return position.moves[0]"
DICE = "import random\nreturn random.choice(position.moves)"
PERFECT = """
from game.api import get_agent
def move(position):
    {}
    return get_agent("perfect").choices(position)
"""
GREEDY_DICE = """
import random
gains = [move for move in position.moves if position.play(move).boards != position.boards]
return random.choice(gains or position.moves)
"""


@pytest.mark.parametrize("body", ["return position.moves[::2]", DICE], ids=["exact", "sampled"])
def test_a_3x3_mark_is_the_report_cards(write, body):
    file = read_bot(write(body))
    *_, card = noughts_card(Bot(file, NOUGHTS, 30, SEED))
    shares = [
        float((as_x.x + as_o.o + Fraction(as_x.draw + as_o.draw, 2)) / 2)
        for as_x, as_o in map(card.odds.get, RIVALS)
    ]
    assert mark_of(file, NOUGHTS, 30) == (card.score, True, pytest.approx(shares), "")


def test_an_ultimate_mark_is_the_report_cards_and_goes_on_to_hard(write):
    file = read_bot(write(GREEDY_DICE))
    *_, card = ultimate_card(Bot(file, ULTIMATE, 30, SEED))
    mark = mark_of(file, ULTIMATE, 30)
    assert (mark.score, mark.can_lose, len(mark.shares)) == (None, None, 3)
    assert not card.against("hard")
    for rival, share in zip(RIVALS, mark.shares, strict=True):
        if games := card.against(rival):
            assert share == pytest.approx(sum(game.result + 1 for game in games) / 20)


def test_a_perfect_bot_cannot_lose(write):
    mark = mark_of(read_bot(write(PERFECT.format("pass"))), NOUGHTS, 30)
    assert (mark.score, mark.can_lose, mark.shares[2]) == (PERFECT_SCORE, False, 0.5)


def test_a_failed_move_is_a_wrong_answer_and_a_lost_game(write):
    mark = mark_of(read_bot(write(PERFECT.format("position.marks or exit()"))), NOUGHTS, 30)
    # It fails on the empty board alone: so it loses every game as X, and draws with Hard as O.
    assert (mark.score, mark.can_lose, mark.shares[2]) == (PERFECT_SCORE - 1, True, 0.25)
    assert mark.problem == "exit(), line 3"


def test_a_bot_that_fails_by_chance_is_sampled_and_not_given_nothing(write):
    mark = mark_of(
        read_bot(write(f"import random\nassert random.random() > 0.1\n{FIRST}")), NOUGHTS, 30
    )
    assert 0.85 < mark.score / 1754 < 0.95
    assert mark.problem == "AssertionError, line 3"


def test_a_bot_that_crashes_on_many_boards_is_marked_on_the_rest(write):
    file = read_bot(write(f"import os\nposition.marks != 2 or os._exit(1)\n{FIRST}"))
    sound = grade(get_agent(write(FIRST, "sound.py")))
    mark = mark_of(file, NOUGHTS, 30)
    assert mark.score == sound.score - sound.blocks[2]
    assert mark.problem.startswith("crashed; some boards were not asked")


@pytest.mark.long
def test_a_row_for_everyone_and_the_same_figures_whoever_else_entered(run, write, tmp_path):
    write(f"NAME = 'May 2'\ndef move(position):\n    {FIRST}", "ann.py")
    write("def move(position)", "cy.py")
    write("print(4)", "di.py")
    (tmp_path / "bo.zip").touch()
    path = tmp_path / "marks.csv"
    run(tmp_path / "ann.py", "hard", "--marks", path)
    (alone,) = read_csv(path)
    results = run(tmp_path, "easy", "--marks", path, "--games", 2)
    ann, bo, cy, di = read_csv(path)
    assert ann == alone
    assert list(ann) == [
        "path",
        "name",
        "score",
        "can_lose",
        "easy",
        "medium",
        "hard",
        "problem",
        "version",
    ]
    assert ann["path"] == results["by name"]["May 2"]["agent"]
    assert [ann[key] for key in ("name", "score", "can_lose", "problem")] == [
        "'May 2",
        "1754",
        "true",
        "",
    ]
    (left_out,) = results["left_out"]
    assert list(bo.values()) == [left_out["path"], "bo.zip", *[""] * 5, left_out["reason"], "1"]
    assert list(cy.values())[2:] == ["0", "true", "0.0", "0.0", "0.0", "SyntaxError, line 1", "1"]
    assert (di["score"], di["easy"], di["problem"]) == ("0", "0.0", "returned nothing, line 2")


def test_a_file_that_has_gone_gets_no_mark(tmp_path):
    mark = mark_of(read_bot(tmp_path / "gone.py"), NOUGHTS, 2)
    assert (mark.score, mark.shares) == (None, ())
    assert mark.problem.startswith("Not marked: there is no such file")
