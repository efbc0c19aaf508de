"""Jobs whose processes die. tests/ui/test_refused.py has those that the system will not start."""

import os
from contextlib import closing

import psutil
import pytest

from game.core.errors import NoughtsError
from game.play.games import ULTIMATE
from game.play.players import Player
from game.play.tournament.event import Tournament
from game.workers.supervisor import Stream
from game.workers.tournament import run_tournament
from tests.support import wait_for


def die_at_first(diary, deaths):
    diary.write_text(diary.read_text() + "began ")
    if diary.read_text().count("began") <= deaths:
        os._exit(1)
    yield "done"


def complain(diary):
    diary.write_text(diary.read_text() + "began ")
    yield "so far"
    raise NoughtsError("it will not do")


def all_of(stream):
    values, worker = [], stream.worker
    wait_for(lambda: values.extend(stream.take()) or not stream.running)
    wait_for(lambda: not worker.alive)
    return values


@pytest.fixture
def diary(tmp_path):
    (tmp_path / "diary").touch()
    return tmp_path / "diary"


@pytest.mark.parametrize(
    ("deaths", "values", "problem"),
    [(2, ["done"], ""), (3, [], "the process that was working on it has stopped")],
)
def test_a_job_has_three_attempts(diary, deaths, values, problem):
    stream = Stream(die_at_first, diary, deaths)
    assert (all_of(stream), stream.problem) == (values, problem)
    assert diary.read_text().count("began") == 3


def test_a_jobs_own_error_is_final_and_comes_after_its_reports(diary):
    stream = Stream(complain, diary)
    assert (all_of(stream), stream.problem, stream.gave_up) == (["so far"], "it will not do", False)
    assert diary.read_text() == "began "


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
