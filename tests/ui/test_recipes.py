"""Adding a recipe: one record, in a copy of the game, serves the window and the commands."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

# Workers import the game afresh, so the record must be in the file, as its author would put it.
RECORD = """
from dataclasses import replace
RECIPES["crowd"] = replace(RECIPES["swift"], name="Crowd", population=12, trial_generations=2)
"""
IN_THE_WINDOW = """
import sys
from itertools import combinations
from pathlib import Path
from tools.driver import Driver
from tools.tour.steps import next_beat, open_lab, run_experiment

def words():
    game.app.scene.controls.move(None)
    game.app.display.canvas().writings = written = []
    game.picture()
    assert not [each.text for each in written if each.cut]
    assert not any(a.ink.colliderect(b.ink) for a, b in combinations(written, 2))
    return " ".join(each.text for each in written)

game = Driver(Path(sys.argv[1]), (960, 600))
lab = open_lab(game, "crowd")
for _ in range(4):
    next_beat(game, lab)
assert "Of 9 children" in words()
game.click("experiment", "ask recipe", "seeds 5")
assert "Crowd" in words()
run_experiment(game, lab, "guess 4")
assert "You predicted Crowd" in words()
game.app.close()
"""


@pytest.mark.long
def test_a_fifth_3x3_recipe_is_one_record(tmp_path):
    for folder in ("game", "tools", "assets"):
        shutil.copytree(ROOT / folder, tmp_path / folder, copy_function=shutil.copy)
    for marker in ("main.py", "pyproject.toml"):
        shutil.copy(ROOT / marker, tmp_path)
    with (tmp_path / "game" / "lab" / "recipes.py").open("a", encoding="utf-8") as recipes:
        recipes.write(RECORD)

    def python(code, *arguments):
        command, env = [sys.executable, "-c", code, *arguments], {**os.environ, "PYTHONPATH": "."}
        return subprocess.check_output(command, cwd=tmp_path, env=env)

    def ask(command):
        return json.loads(python("from game.cli import main; main()", *command.split(), "--json"))

    python(IN_THE_WINDOW, "saves")
    resumed = ask("train --run saves/lab/crowd.json --generations 3 --out net.json")
    assert (resumed["recipe"], resumed["seed"]) == ("crowd", 3)
    assert ask("audit net.json")["score"] == resumed["score"]
    compared = ask("compare --vary recipe=crowd,duel --generations 3 --seed 3 --seeds 1")
    assert compared["runs"][0]["score"] == resumed["score"]
