"""A hundred kills, with saves so frequent that many land in the middle of one."""

import sys

import pytest

from tools.benchmarks.kills import kill_the_game, kill_training

# Only on Linux are victims forked, ready to work. Elsewhere there are fewer, and they live longer.
SLOWNESS = 1 if sys.platform == "linux" else 10


@pytest.mark.long
def test_training_survives_being_killed(tmp_path):
    kill_training(
        tmp_path / "run", times=70 // SLOWNESS, longest=0.15 * SLOWNESS, checkpoint_seconds=0
    )
    assert not list(tmp_path.glob("*.damaged"))
    assert len(list(tmp_path.glob(".*.tmp"))) <= 1


@pytest.mark.long
def test_the_game_loses_no_finished_game(home):
    _, finished = kill_the_game(home, times=30 // SLOWNESS, longest=0.6 * SLOWNESS)
    assert finished > 0
