import shutil
from pathlib import Path

import pytest

from game.ui.scenes.workshop.bots.card import CardScene
from tests.support import read_csv
from tests.ui.test_tournament import FIRST, STUCK, finished, folder_of

CASES = Path(__file__).parents[1] / "bots" / "cases"


def marks_in(home):
    (path,) = home.glob("marks/*/marks.csv")
    return {row["hand_in"]: row["mark"] for row in read_csv(path)}


def test_a_class_is_marked_with_no_tournament_and_a_row_opens_its_card(game, tmp_path, home):
    for pupil, case in (("Ann", "good_order"), ("Bo", "minimax_cached")):
        (own := tmp_path / "download" / "task" / pupil).mkdir(parents=True)
        shutil.copy(CASES / f"{case}.py", own / "bot.py")
    (own.parent / "Cy.zip").touch()
    game.resize((1280, 800))
    game.click("workshop", "tournament", "marks")
    assert not game.widget("main").enabled
    game.drop(tmp_path / "download")
    game.click("run", "main")
    assert finished(game) is None
    assert marks_in(home) == {"Ann": "79", "Bo": "100", "Cy.zip": ""}
    written = {each.text: each.pixels for each in game.writings()}
    assert min(written[text] for text in ("Ann", "79", "Bo", "100", "Cy.zip", "Unbeatable")) >= 22
    assert "Cy.zip is an archive" in game.words()
    assert "Saved as marks.csv in" in game.words()
    (own / "bot.py").write_text("def move(position): ...", encoding="utf-8")
    game.click(f"mark {own / 'bot.py'}")
    assert isinstance(game.scene, CardScene)
    assert "100" in game.words()  # The card that gave the mark, and not the edited file's.


@pytest.mark.long
def test_rows_fill_in_past_a_slow_bot_and_stopping_keeps_them(game, tmp_path, home):
    game.app.prefer(move_seconds=60.0)
    game.drop(folder_of(tmp_path / "class", ann=STUCK, bo=FIRST))
    game.click("run", "marks", "main")
    game.until(lambda: "1 of 2 bots done. Waiting for ann." in game.words())
    game.click("stop")
    finished(game)
    assert "Stopped, with 1 of 2 bots done." in game.words()
    marks = marks_in(home)
    assert (marks["ann.py"], marks["bo.py"] in game.words().split()) == ("", True)


def test_a_late_hand_in_is_marked_by_itself(game, tmp_path, home):
    (tmp_path / "late").mkdir()
    game.drop(folder_of(tmp_path / "late" / "Di", bot=FIRST).parent)
    game.click("run", "marks", "main")
    finished(game)
    assert list(marks_in(home)) == ["Di/bot.py"]


def test_it_says_when_the_marks_went_under_another_name(game, tmp_path):
    game.drop(folder_of(tmp_path / "class", ann=FIRST))
    game.click("run", "marks", "main")
    finished(game)
    game.scene.marked.folder.written["marks.csv"] = Path("marks-2.csv")
    assert "marks.csv was held open, so this is saved as marks-2.csv" in game.words()


@pytest.mark.long
def test_a_tournament_fills_the_marks_in_too(game, tmp_path):
    game.drop(folder_of(tmp_path / "class", ann=FIRST, bo=FIRST))
    game.click("run", "main")
    finished(game)
    game.click("marks")
    assert "2 of 2 bots done" in game.words()
