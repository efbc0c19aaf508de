"""What tests in several folders share."""

import csv
import errno
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from hypothesis import strategies

from game.lab import run
from game.lab.recipes import RECIPES
from game.lab.settings import Settings
from game.noughts.rules import all_positions
from game.play.games import NOUGHTS
from game.play.nets import net_agent
from game.play.players import Player
from game.store.files import unused_name
from game.store.runs import RUN

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "samples"
NETTTT = SAMPLES / "netttt-evolved.json"
MAIN = [sys.executable, str(ROOT / "main.py")]
UNFINISHED = [position for position in all_positions() if not position.finished]
NOUGHTS_RECIPES = [key for key, recipe in RECIPES.items() if recipe.game == "noughts"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and paths")

json_values = strategies.recursive(
    strategies.none()
    | strategies.booleans()
    | strategies.integers()
    | strategies.integers(0, 9)
    | strategies.floats()
    | strategies.text(max_size=8),
    lambda inner: (
        strategies.lists(inner, max_size=4)
        | strategies.dictionaries(strategies.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)


def corrupt(document, data):
    """Replace or remove one part of a JSON document, chosen by Hypothesis."""
    node = document
    while True:
        key = data.draw(
            strategies.sampled_from(list(node if isinstance(node, dict) else range(len(node))))
        )
        if (
            not isinstance(node[key], dict | list)
            or not node[key]
            or not data.draw(strategies.integers(0, 5))
        ):
            break
        node = node[key]
    if data.draw(strategies.integers(0, 5)):
        node[key] = data.draw(json_values)
    else:
        del node[key]


def evolved(recipe, generations, seed=1, workers=1, **knobs):
    return run.evolved(Settings.defaults(recipe, seed).changed(**knobs), generations, workers)


def agent_of(individual):
    return net_agent(individual.genome.net(individual.genes))


def agent_named(name, game=NOUGHTS, nodes=None):
    """As the game itself holds it: the API wraps a 3×3 net."""
    return Player.find(name, game, nodes).agent


def saved_state(run):
    """All that a run saves, but for how long it took."""
    return {**json.loads(RUN.dump(run))["data"], "seconds": None}


def noughts(*arguments, **options):
    return subprocess.run(
        [*MAIN, *map(str, arguments)], capture_output=True, timeout=300, **options
    )


def wait_for(condition, seconds=90):
    """The deadline only catches a hang."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def fill_the_disk(monkeypatch):
    """Root ignores read-only modes, so the failure is injected."""

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


def killed(saves):
    """The folder as a kill would leave it."""
    folder = unused_name(saves.folder.with_name("killed"))
    return shutil.copytree(saves.folder, folder, ignore=shutil.ignore_patterns(".*"))


def hold(monkeypatch, name):
    """Another program has this file open, so it cannot be replaced."""
    real = os.replace

    def replace(source, target):
        if Path(target).name == name:
            raise PermissionError(errno.EACCES, "busy")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
