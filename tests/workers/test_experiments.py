import subprocess
import sys
import tracemalloc
from contextlib import closing

import psutil
import pytest

from game.core.errors import NoughtsError
from game.lab.experiment import perform, plan
from game.store.experiments import ExperimentLog
from game.workers.experiments import ExperimentRunner, Manner
from tests.support import ROOT, is_gone, wait_for

_RUN_FOR_EVER = """
from game.lab.experiment import plan
from game.workers.experiments import Manner, ExperimentRunner
endless = plan("generations", [("many", 10**9)], range(1), {"recipe": "tiny"})
runner = ExperimentRunner(endless, 1, Manner())
for news in runner.run():
    if news:
        print(next(iter(runner.busy)).process.pid, flush=True)
"""


def tiny(generations, seeds=1):
    fixed = {"recipe": "tiny", "generations": generations}
    return plan("mutation", [("1", 1)], range(seeds), fixed)


def test_a_killed_run_is_made_again_and_logged_once(tmp_path):
    experiment, killed = tiny(600), False
    runner = ExperimentRunner(experiment, 1, Manner(logged=True, watched=True))
    with closing(ExperimentLog(tmp_path / "log", experiment)) as log:
        for news in runner.run():
            for each in news:
                log.add(each.job, each.lines, each.first, last=bool(each.outcome))
            if news and not killed:
                killed = True
                next(iter(runner.busy)).process.kill()
    assert [each[:8] for each in runner.outcomes] == [perform(experiment, 0, 0)[:8]]
    rows = (tmp_path / "log").read_text().splitlines()[1:]
    assert [int(row.split(",")[3]) for row in rows] == list(range(1, 601))


def test_a_run_that_dies_twice_ends_the_experiment():
    runner = ExperimentRunner(tiny(10**9), 1, Manner())

    def kill_them_all():
        for _ in runner.run():
            for worker in runner.busy:
                worker.process.kill()

    with pytest.raises(NoughtsError, match="mutation ×1 with seed 0 died twice"):
        kill_them_all()


def test_a_run_does_not_outlive_a_killed_owner():
    command = [sys.executable, "-c", _RUN_FOR_EVER]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as owner:
        worker = psutil.Process(int(owner.stdout.readline()))
        owner.kill()
    wait_for(lambda: is_gone(worker))


def test_the_log_keeps_whole_runs_in_order_without_holding_them(tmp_path):
    line = b"x" * 99_999 + b"\n"
    tracemalloc.start()
    with closing(ExperimentLog(tmp_path / "log", tiny(1, seeds=4))) as log:
        for number in range(100):
            log.add((0, 1), line, first=number == 0, last=number == 99)
        log.add((0, 2), b"unfinished\n", first=True, last=False)
        log.add((0, 3), b"last\n", first=True, last=True)
        log.add((0, 0), b"first\n", first=True, last=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
    assert (tmp_path / "log").read_bytes().partition(b"\n")[
        2
    ] == b"first\n" + line * 100 + b"last\n"
