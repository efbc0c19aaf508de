import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from game.workers.process import Worker
from tests.support import ROOT, is_gone, posix_only, wait_for
from tests.workers import jobs


def test_messages_come_back_in_order_and_a_stopped_worker_leaves_by_itself():
    worker, heard = Worker(jobs.echo, "!", grace=60), []
    for word in "abc":
        worker.send(word)
    wait_for(lambda: heard.extend(worker.take()) or len(heard) == 3)
    worker.wait()
    assert (heard, worker.process.exitcode) == (["a!", "b!", "c!"], 0)
    wait_for(lambda: not worker.alive)


def test_stopping_does_not_wait_and_a_successor_does(tmp_path):
    first = Worker(jobs.linger, tmp_path, "first", grace=60)
    wait_for(first.take)
    first.stop()
    second = Worker(jobs.linger, tmp_path, "second", grace=60)
    wait_for((tmp_path / "first is leaving").exists)
    time.sleep(0.5)
    assert first.alive
    assert not second.take()
    (tmp_path / "go").touch()
    wait_for(second.take)
    assert first.process.exitcode == 0
    second.wait()


@posix_only
@pytest.mark.parametrize("frozen", [False, True])
def test_a_worker_killed_mid_message_leaves_no_thread_behind(frozen):
    threads = set(threading.enumerate())
    worker = Worker(jobs.flood, keep=1)
    wait_for(worker.take)
    os.kill(worker.process.pid, signal.SIGSTOP if frozen else signal.SIGKILL)
    worker.wait()
    assert worker.process.exitcode == -signal.SIGKILL
    wait_for(lambda: set(threading.enumerate()) <= threads)
    assert not worker.alive


@pytest.mark.parametrize("grace", [0, 999])
def test_a_busy_worker_does_not_outlive_an_owner_that_is_killed(grace):
    program = (
        "from game.workers.process import Worker; from tests.workers import jobs; import time\n"
        f"worker = Worker(jobs.toil, grace={grace})\n"
        "while not worker.take(): time.sleep(0.01)\n"
        "print(flush=True); time.sleep(999)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=ROOT, stdout=subprocess.PIPE
    ) as owner:
        owner.stdout.readline()
        family = psutil.Process(owner.pid).children(recursive=True)
        owner.kill()
    assert family
    wait_for(lambda: all(map(is_gone, family)))
