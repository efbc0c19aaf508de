import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from game.core.errors import NoughtsError
from game.lab.experiment import perform, plan
from game.workers.experiments import ExperimentRunner
from tests.support import ROOT, is_gone, wait_for

_RUN_FOR_EVER = """
from game.lab.experiment import plan
from game.workers.experiments import ExperimentRunner
endless = plan("generations", [("many", 10**9)], range(1), {"recipe": "tiny"})
runner = ExperimentRunner(endless, 1)
for _ in runner.run():
    if runner.under_way:
        print(next(iter(runner.pool.busy)).worker.process.pid, flush=True)
"""


def tiny(generations, seeds=1):
    fixed = {"recipe": "tiny", "generations": generations}
    return plan("mutation", [("1", 1)], range(seeds), fixed)


@pytest.mark.long
def test_a_killed_run_is_made_again_and_logged_once():
    experiment, killed = tiny(600), False
    runner = ExperimentRunner(experiment, 1, logged=True, watched=True)
    for _ in runner.run():
        if runner.under_way and not killed:
            killed = True
            next(iter(runner.pool.busy)).worker.process.kill()
    assert killed
    assert [each[:8] for each in runner.outcomes] == [perform(experiment, 0, 0)[:8]]
    rows = runner.take_log().decode().splitlines()
    assert [int(row.split(",")[3]) for row in rows] == list(range(1, 601))


def test_a_run_that_keeps_dying_ends_the_experiment():
    runner = ExperimentRunner(tiny(10**9), 1)

    def kill_them_all():
        for _ in runner.run():
            for supervisor in runner.pool.busy:
                if supervisor.worker:
                    supervisor.worker.process.kill()

    with pytest.raises(NoughtsError, match="the process that was working on it has stopped"):
        kill_them_all()


@pytest.mark.parametrize("watched", [False, True])
def test_runs_give_way_to_a_window_that_is_watching_them(watched):
    runner, usual = (
        ExperimentRunner(tiny(10**9), 1, watched=watched),
        psutil.Process().nice(),
    )
    lower = psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else min(19, usual + 5)
    with closing(runner.run()) as ticks:
        while not runner.under_way:
            next(ticks)
        (supervisor,) = runner.pool.busy
        assert psutil.Process(supervisor.worker.process.pid).nice() == (lower if watched else usual)


@pytest.mark.long
def test_a_run_does_not_outlive_a_killed_owner():
    command = [sys.executable, "-c", _RUN_FOR_EVER]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as owner:
        worker = psutil.Process(int(owner.stdout.readline()))
        owner.kill()
    wait_for(lambda: is_gone(worker))


def test_the_log_gives_whole_runs_in_order_and_each_only_once():
    values = [(str(count), count) for count in (300, 2, 10**9, 1)]
    experiment = plan("generations", values, range(1), {"recipe": "tiny"})
    runner, log = ExperimentRunner(experiment, 2, logged=True), b""
    with closing(runner.run()) as ticks:
        while len(runner.outcomes) < 3:
            next(ticks)
            log += runner.take_log()
    assert [line.split(b",")[1] for line in log.splitlines()] == [b"300"] * 300 + [b"2"] * 2
    assert [line.split(b",")[1] for line in runner.take_log(True).splitlines()] == [b"1"]
    assert not runner.take_log(True)
