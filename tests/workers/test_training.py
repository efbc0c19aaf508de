import os
import signal
import struct
import subprocess
import sys
from dataclasses import replace

import numpy as np
import psutil
import pytest

from game.lab.recipes import Settings
from game.store.runs import RUN
from game.workers.training import Orders, Step, Tune, Worker
from tests.support import ROOT, evolved, is_gone, posix_only, wait_for

PAUSED = Orders("classic", paused=True)


@pytest.fixture
def hire(home):
    workers = []

    def start(orders=PAUSED):
        workers.append(Worker(home, orders))
        return workers[-1]

    yield start
    for worker in workers:
        worker.stop()


def heard(worker):
    wait_for(lambda: worker.latest and worker.latest.obeyed == worker.sent)
    return worker.latest


def saved(home, name="classic"):
    return RUN.load((home / "lab" / f"{name}.json").read_bytes())


def test_the_worker_runs_the_same_step_and_continues_after_a_restart(hire, home):
    worker = hire()
    for command in (Tune(Settings.defaults("classic", 1), fresh=True), Step(), Step()):
        worker.send(command)
    assert heard(worker).report.generation == 2
    worker.stop()
    assert (worker.process.exitcode, worker.reader.is_alive()) == (0, False)
    again = hire()
    again.send(Step())
    again.send(replace(PAUSED, recipe="tiny"))
    assert heard(again).charts["classic"][-1, 0] == 3
    direct = evolved("classic", 3)
    assert np.array_equal(saved(home).population.genes, direct.population.genes[direct.ranking])


def test_two_labs_do_not_share_a_run(hire, home):
    first = hire()
    heard(first)
    second = hire()
    second.send(Step())
    assert "classic-2.json" in heard(second).notices.messages[0]
    second.stop()
    first.stop()
    assert (saved(home).generation, saved(home, "classic-2").generation) == (0, 1)


def test_a_damaged_run_is_reported_and_its_spare_loads(hire, home):
    (home / "lab").mkdir(parents=True)
    (home / "lab" / "classic.json.bak").write_bytes(RUN.dump(evolved("classic", 4)))
    (home / "lab" / "classic.json").write_text("{")
    snapshot = heard(hire())
    assert snapshot.report.generation == 4
    assert "last good copy" in snapshot.notices.messages[0]


@pytest.mark.parametrize("paused", [False, True])
def test_a_killed_worker_is_noticed_and_nothing_hangs(hire, paused):
    worker = hire(replace(PAUSED, paused=paused))
    heard(worker)
    worker.process.kill()
    wait_for(lambda: not worker.alive and not worker.reader.is_alive())
    worker.send(Step())
    worker.stop()
    assert worker.latest.report.settings.recipe == "classic"


@pytest.mark.skipif(sys.platform != "linux", reason="reaches the pipe through /proc")
def test_a_worker_killed_mid_message_ends_its_reader(hire):
    worker = hire()
    heard(worker)
    os.kill(worker.process.pid, signal.SIGSTOP)
    reader = worker.reader._args[0]._reader.fileno()
    with open(f"/proc/self/fd/{reader}", "wb") as pipe:
        pipe.write(struct.pack("!i", 10**6) + b"half a message")
    worker.stop()  # It cannot answer, so this has to kill it.
    assert worker.process.exitcode == -signal.SIGKILL
    wait_for(lambda: not worker.reader.is_alive())


@posix_only
def test_the_worker_ignores_ctrl_c(hire):
    worker = hire()
    heard(worker)
    os.kill(worker.process.pid, signal.SIGINT)
    worker.send(Step())
    assert heard(worker).report.generation == 1


WINDOW = """
import sys, time
from pathlib import Path
from game.workers.training import Orders
from game.workers.training import Worker
worker = Worker(Path(sys.argv[1]), Orders("classic"))
while not worker.latest or worker.latest.report.generation < 5:
    time.sleep(0.01)
print(worker.latest.report.generation, flush=True)
time.sleep(600)
"""


def test_the_worker_saves_and_exits_when_the_window_is_killed(home):
    with subprocess.Popen(
        [sys.executable, "-c", WINDOW, home], cwd=ROOT, stdout=subprocess.PIPE
    ) as window:
        reached = int(window.stdout.readline())
        children = psutil.Process(window.pid).children(recursive=True)
        window.kill()
    assert children
    wait_for(lambda: all(map(is_gone, children)))
    assert saved(home).generation >= reached
