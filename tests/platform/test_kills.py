"""A hundred kills, with saves so frequent that many land in the middle of one."""

from tools.benchmarks.kills import kill_the_game, kill_training


def test_training_survives_being_killed(tmp_path):
    kill_training(tmp_path / "run", times=70, longest=0.15, checkpoint_seconds=0)
    assert not list(tmp_path.glob("*.damaged"))
    assert len(list(tmp_path.glob(".*.tmp"))) <= 1


def test_the_game_loses_no_finished_game(home):
    _, finished = kill_the_game(home, times=30, longest=0.6)
    assert finished > 0
