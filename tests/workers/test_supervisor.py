"""Jobs whose processes die. tests/ui/test_refused.py has those that the system will not start."""

import os
import time
from contextlib import closing

import psutil
import pytest

from game.core.errors import NoughtsError
from game.play.games import ULTIMATE
from game.play.players import Player
from game.play.tournament.event import Tournament
from game.workers.supervisor import Stream, Supervisor
from game.workers.tournament import run_tournament
from game.workers.training import TrainerConfig, start_trainer
from tests.support import wait_for


def die_at_first(diary, deaths):
    diary.write_text(diary.read_text(encoding="utf-8") + "began ", encoding="utf-8")
    if diary.read_text(encoding="utf-8").count("began") <= deaths:
        os._exit(1)
    yield "done"


def complain(diary):
    diary.write_text(diary.read_text(encoding="utf-8") + "began ", encoding="utf-8")
    yield "so far"
    raise NoughtsError("it will not do")


class Unreadable:
    def __reduce__(self):
        return int, ("unreadable",)


def go_wrong(reporter, diary, how):
    diary.write_text(diary.read_text(encoding="utf-8") + "began ", encoding="utf-8")
    reporter.report("so far")
    if how == "eof":
        raise EOFError("of its own")
    if how == "report":
        reporter.report(lambda: None)
    return {"result": lambda: None, "unreadable": Unreadable(), "well": "done"}[how]


def answer_when_let(_reporter, folder, name):
    (folder / f"{name} began").touch()
    while not (folder / f"{name} may end").exists():
        time.sleep(0.01)
    return name


def finish(supervisor):
    reports = []
    wait_for(lambda: reports.extend(supervisor.take()) or not supervisor.running)
    return reports


def all_of(stream):
    values, worker = [], stream.worker
    wait_for(lambda: values.extend(stream.take()) or not stream.running)
    wait_for(lambda: not worker.alive)
    return values


@pytest.fixture
def diary(tmp_path):
    (tmp_path / "diary").touch()
    return tmp_path / "diary"


@pytest.mark.long
@pytest.mark.parametrize(
    ("deaths", "values", "problem"),
    [(2, ["done"], ""), (3, [], "the process that was working on it has stopped")],
)
def test_a_job_has_three_attempts(diary, deaths, values, problem):
    stream = Stream(die_at_first, diary, deaths)
    assert (all_of(stream), stream.problem) == (values, problem)
    assert diary.read_text(encoding="utf-8").count("began") == 3


def test_a_jobs_own_error_is_final_and_comes_after_its_reports(diary):
    stream = Stream(complain, diary)
    assert (all_of(stream), stream.problem, stream.gave_up) == (["so far"], "it will not do", False)
    assert diary.read_text(encoding="utf-8") == "began "


@pytest.mark.long
@pytest.mark.parametrize(
    ("how", "logged"),
    [
        ("no such way", "in go_wrong"),
        ("eof", "EOFError: of its own"),
        ("report", "go_wrong.<locals>.<lambda>"),
        ("result", "go_wrong.<locals>.<lambda>"),
        ("unreadable", "'unreadable'"),
    ],
)
def test_an_unexpected_error_is_logged_once_and_ends_only_its_job(diary, home, how, logged):
    supervisor, log = Supervisor(go_wrong, diary), home / "error.log"
    supervisor.start(how)
    assert (finish(supervisor), diary.read_text(encoding="utf-8")) == (["so far"], "began ")
    assert str(log) in supervisor.problem
    assert logged in log.read_text("utf-8")
    supervisor.start("well")
    finish(supervisor)
    supervisor.worker.wait()
    assert (supervisor.result, supervisor.problem) == ("done", "")
    assert log.read_text("utf-8").count("Traceback") == 1


def test_the_trainers_traceback_is_logged_too(home):
    trainer = start_trainer(None, TrainerConfig("swift"))
    wait_for(lambda: not trainer.alive)
    trainer.wait()
    assert "error.log" in trainer.problem
    assert "training.py" in (home / "error.log").read_text("utf-8")


def test_a_job_that_cannot_be_sent_is_logged(diary, home):
    supervisor = Supervisor(go_wrong, diary)
    supervisor.start(lambda: None)
    finish(supervisor)
    assert "error.log" in supervisor.problem
    assert "<lambda>" in (home / "error.log").read_text("utf-8")


def test_a_cancelled_jobs_result_is_never_delivered(tmp_path):
    supervisor = Supervisor(answer_when_let, tmp_path)
    supervisor.start("old")
    wait_for((tmp_path / "old began").exists)
    supervisor.cancel()
    (tmp_path / "old may end").touch()
    wait_for(lambda: supervisor.worker._inbox)  # The old result has arrived, and nothing else can.
    assert (supervisor.take(), supervisor.running, supervisor.result) == ([], False, None)
    supervisor.start("new")
    assert (supervisor.take(), supervisor.running, supervisor.result) == ([], True, None)
    (tmp_path / "new may end").touch()
    assert (finish(supervisor), supervisor.result) == ([], "new")
    supervisor.stop()


@pytest.mark.long
def test_a_tournament_whose_process_is_killed_counts_each_game_once():
    players = tuple(Player.opponent(name, ULTIMATE) for name in ("easy", "rookie"))
    tournament, games = Tournament(ULTIMATE, players, seed=1, games=60), []
    others = set(psutil.Process().children())
    with closing(run_tournament(tournament, 1)) as results:
        while not games:
            games += next(results)
        assert len(games) < 60
        started = set(psutil.Process().children()) - others
        (worker,) = (each for each in started if "spawn_main" in str(each.cmdline()))
        worker.kill()
        games += [game for news in results for game in news]
    assert games == [game for news in run_tournament(tournament, 1) for game in news]
