import os
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

from game.lab.settings import Settings
from game.store.locks import claim
from game.store.runs import RUN
from game.store.savefile import Notices, SaveFile
from game.ui.scenes.lab.session import Session
from game.workers.training import Step, Tune
from tests.support import ROOT, evolved, is_gone, posix_only, wait_for


@pytest.fixture
def hire(home):
    sessions = []

    def start():
        sessions.append(Session(home, "classic"))
        return sessions[-1]

    yield start
    for session in sessions:
        session.worker.wait()


def heard(session):
    wait_for(lambda: session.poll() or session.caught_up)
    return session.snapshot


def saved(home, name="classic"):
    return RUN.load((home / "lab" / f"{name}.json").read_bytes())


def test_the_worker_runs_the_same_step_and_continues_after_a_restart(hire, home):
    session = hire()
    for command in (Tune(Settings.defaults("classic", 1), fresh=True), Step(), Step()):
        session.send(command)
    assert heard(session).report.generation == 2
    session.worker.stop()
    again = hire()  # At once, while the first may still be saving.
    again.send(Step())
    assert (heard(again).report.generation, again.snapshot.notices.messages) == (3, [])
    assert session.worker.process.exitcode == 0
    again.configure(recipe="tiny")
    heard(again)
    population, _, ranking = evolved("classic", 3).cohort
    assert np.array_equal(saved(home).cohort.population.genes, population.genes[ranking])


@pytest.mark.long
def test_a_run_that_another_trainer_has_is_not_written(hire, home):
    path = home / "lab" / "classic.json"
    SaveFile(path, RUN, Notices()).save(evolved("classic", 4))
    with claim(path):
        session = hire()
        session.send(Tune(Settings.defaults("classic", 1), fresh=True))
        wait_for(lambda: session.poll() or (session.snapshot and session.snapshot.notices.unsaved))
    assert "in use by another training run" in session.snapshot.notices.unsaved["lab run"]
    session.worker.wait()
    assert saved(home).generation == 4


@pytest.mark.long
def test_a_second_windows_run_from_a_release_is_named_and_opens_once_the_first_is_gone(hire, home):
    for name, generation in (("classic", 1), ("classic-2", 4)):
        SaveFile(home / "lab" / f"{name}.json", RUN, Notices()).save(evolved("classic", generation))
    snapshot = heard(session := hire())
    assert (snapshot.report.generation, "classic-2.json" in snapshot.notices.messages[0]) == (
        1,
        True,
    )
    session.worker.wait()
    for path in home.glob("lab/classic.json*"):
        path.unlink()
    assert heard(hire()).report.generation == 4


def test_a_damaged_run_is_reported_and_its_spare_loads(hire, home):
    (home / "lab").mkdir(parents=True)
    (home / "lab" / "classic.json.bak").write_bytes(RUN.dump(evolved("classic", 4)))
    (home / "lab" / "classic.json").write_text("{", encoding="utf-8")
    snapshot = heard(hire())
    assert snapshot.report.generation == 4
    assert "last good copy" in snapshot.notices.messages[0]


@pytest.mark.parametrize("paused", [False, True])
def test_a_killed_worker_is_noticed_and_nothing_hangs(hire, paused):
    session = hire()
    session.configure(paused=paused)
    heard(session)
    session.worker.process.kill()
    wait_for(lambda: session.poll() or session.crashed)
    session.send(Step())
    session.worker.wait()
    assert session.report.settings.recipe == "classic"


@posix_only
def test_the_worker_ignores_ctrl_c(hire):
    session = hire()
    heard(session)
    os.kill(session.worker.process.pid, signal.SIGINT)
    session.send(Step())
    assert heard(session).report.generation == 1


WINDOW = """
import sys, time
from pathlib import Path
from game.workers.training import TrainerConfig, start_trainer
worker = start_trainer(Path(sys.argv[1]), TrainerConfig("classic"))
while not (news := worker.take()) or news[-1].report.generation < 5:
    time.sleep(0.01)
print(news[-1].report.generation, flush=True)
time.sleep(600)
"""


@pytest.mark.long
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
