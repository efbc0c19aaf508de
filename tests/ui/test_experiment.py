import csv
from dataclasses import replace

import pygame
import pytest

from game.lab.finding import Finding
from game.lab.recipes import RECIPES
from game.ui.scenes.lab.experiment.questions import choices, questions
from game.ui.scenes.lab.experiment.session import how_it_fared
from game.ui.scenes.lab.experiment.setup import MOST_VALUES
from game.ui.scenes.menu.scene import MenuScene
from tests.support import evolved, fill_the_disk, wait_for
from tools.tour.steps import open_lab, report_of, run_experiment


@pytest.fixture
def lab(game):
    lab = open_lab(game)
    game.click("experiment")
    return lab


def workers_of(runner):
    return wait_for(lambda: [each.worker for each in list(runner.pool.busy) if each.worker])


def limit_runs(monkeypatch, recipe, generations):
    monkeypatch.setitem(RECIPES, recipe, replace(RECIPES[recipe], trial_generations=generations))


@pytest.mark.long
def test_a_question_by_keyboard_ends_with_a_sentence_and_two_new_files(
    game, lab, home, monkeypatch
):
    limit_runs(monkeypatch, "swift", 25)
    (folder := home / "experiments").mkdir()
    (folder / "swift-selection.png").write_text("precious", encoding="utf-8")
    lab.controls.focus = "ask selection"
    game.press(pygame.K_RETURN, pygame.K_RIGHT, pygame.K_RETURN)
    game.until(lambda: not lab.experiment.running)
    words = game.words()
    assert "Selection on did better than selection off" in words
    assert "You predicted selection off, but it was beaten." in words
    assert "experiments/swift-selection-2.csv" in words
    with (folder / "swift-selection-2.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 20
    assert (
        int(rows[-1]["score"]) == evolved("swift", 25, 9, selection=False).champion.standing.score
    )
    assert pygame.image.load(folder / "swift-selection-2.png").width > 1200
    assert (folder / "swift-selection.png").read_text(encoding="utf-8") == "precious"
    game.press(pygame.K_RETURN)
    assert "What would you like to find out" in game.words()


@pytest.mark.long
def test_a_killed_process_and_a_full_disk_lose_nothing(game, lab, home, monkeypatch):
    limit_runs(monkeypatch, "swift", 2)
    game.click("ask crossover", "seeds 5", "guess none")
    runner = lab.experiment.session.runner
    workers_of(runner)[0].process.kill()
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        game.until(lambda: not lab.experiment.running)
    assert len(runner.outcomes) == 10
    assert "not saved: no space left on device" in game.words()
    assert not list((home / "experiments").iterdir())
    game.click("save", "files")
    assert sorted(path.suffix for path in (home / "experiments").iterdir()) == [".csv", ".png"]


def test_escape_goes_back_a_step_at_a_time_and_leaves_no_process(game, lab, monkeypatch):
    limit_runs(monkeypatch, "tiny", 10**9)
    game.click("tiny", "ask own", "setting clones", "value 50")
    assert "Clones must be from 0 to 31, not 50." in game.words()
    assert not game.widget("predict").enabled
    game.click("value 50", "value 0", "predict")
    for leave in (lambda: game.press(pygame.K_ESCAPE), lambda: game.click("back")):
        run_experiment(game, lab, "guess 0", runs=0)
        workers = workers_of(lab.experiment.session.runner)
        leave()
        wait_for(lambda workers=workers: not any(worker.alive for worker in workers))
        game.until(lambda: game.scene is not lab or not lab.experiment.running)
    assert isinstance(game.scene, MenuScene)


@pytest.mark.long
def test_the_labs_own_run_waits_meanwhile(game, lab):
    game.click("population")
    lab.show.paused, lab.show.chosen_gear = False, 5
    game.until(lambda: not lab.session.config.paused)
    game.click("experiment", "ask crossover")
    game.wait(1)
    assert lab.session.config.paused
    game.press(pygame.K_ESCAPE)
    game.click("duel", "population")
    assert report_of(game, lab).settings.recipe == "duel"
    game.until(lambda: not lab.session.config.paused)


def test_every_question_of_every_recipe_can_be_asked_and_fits(game, lab):
    game.resize((960, 600))
    for recipe in RECIPES:
        game.click(recipe)
        writings = game.writings()
        for question in questions(recipe):
            assert 2 <= len(question.values) <= max(MOST_VALUES, len(RECIPES) - 1)
            game.click(f"ask {question.setting}")
            writings += game.writings()
            game.click("step back")
        game.click("ask own")
        for setting, values in choices(recipe).items():
            game.click(f"setting {setting}")
            writings += game.writings()
            assert sum(each.id.startswith("value") for each in lab.controls.widgets) == len(values)
        assert [writing.text for writing in writings if writing.cut] == []


@pytest.mark.parametrize(
    ("guess", "wins", "was_right"),
    [
        (None, [], True),
        (None, [(0, 1)], False),
        (0, [], None),
        (0, [(0, 1)], None),
        (0, [(0, 1), (0, 2)], True),
        (0, [(0, 1), (2, 0), (2, 1)], False),
    ],
)
def test_a_prediction_is_judged_only_by_what_was_shown(guess, wins, was_right):
    finding = Finding("", frozenset(wins), tested=True)
    assert how_it_fared(guess, "abc", finding)[1] is was_right
    assert how_it_fared(guess, "abc", Finding(""))[1] is None
