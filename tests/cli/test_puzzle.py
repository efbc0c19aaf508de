from datetime import date

import pytest

from game.cli import main
from game.ultimate.rules import UltimatePosition, name_move


def test_the_json_is_a_board_that_moves_takes_and_a_line_to_the_end(ask):
    found = ask("puzzle", "--date", "2027-01-10")
    assert list(found) == ["date", "board", "turns", "solution"]
    assert (found["date"], found["turns"], len(found["solution"])) == ("2027-01-10", 4, 7)
    legal = ask("moves", "easy", found["board"], "--game", "ultimate")["moves"]
    assert str(found["solution"][0]) in legal
    position = UltimatePosition.parse(found["board"])
    assert UltimatePosition([*position.history, *found["solution"]]).winner == position.turn


def test_it_is_todays_by_default(ask):
    before = date.today()
    assert before <= date.fromisoformat(ask("puzzle")["date"]) <= date.today()


def test_the_answer_is_kept_back_until_it_is_asked_for(ask, capsys):
    first = name_move(ask("puzzle", "--date", "2027-01-08")["solution"][0])
    for flags in ([], ["--answer"]):
        assert main(["puzzle", "--date", "2027-01-08", *flags]) == 0
        printed = capsys.readouterr().out
        assert "wins in 3 moves" in printed
        assert (first in printed) == bool(flags)
        assert ("wins by taking the " in printed) == bool(flags)


@pytest.mark.parametrize("text", ["01/02/2027", "2027-02-30", "tomorrow", ""])
def test_a_bad_date_is_told_how_to_write_one(refusal, text):
    assert "year, month and day" in refusal("puzzle", "--date", text)
