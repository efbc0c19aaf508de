"""When the system will start no process, each screen and command says so, and nothing closes."""

import errno
import json
from multiprocessing.process import BaseProcess
from threading import Thread

import pytest

from game.cli import main
from game.play.nets import dump_net
from game.play.notation import write_game
from game.ultimate.agents import shipped_net
from tests.ultimate.games import THROWN_AWAY
from tools.tour.nemesis import open_menu
from tools.tour.pupils import class_of, hand_in, save_as_latest
from tools.tour.steps import report_of

REFUSED = "process could not be started"


def no_process(_):
    raise OSError(errno.EAGAIN, "Resource temporarily unavailable")


@pytest.fixture(params=["processes", "threads", "both"])
def limit(request):
    """`limit.undo()` lifts it. Root ignores a real limit, so the failures are injected."""

    def no_thread(_):
        raise RuntimeError("can't start new thread")

    with pytest.MonkeyPatch.context() as patch:
        if request.param != "threads":
            patch.setattr(BaseProcess, "start", no_process)
        if request.param != "processes":
            patch.setattr(Thread, "start", no_thread)
        yield patch


@pytest.fixture
def ultimate(game):
    game.app.prefer(game="ultimate", knows_ultimate=True, ai_speed="fast")
    game.wait(0.1)
    return game


def is_told(game):
    game.until(lambda: REFUSED in game.words())
    return game.words()


def test_a_match_goes_on_once_it_can(ultimate, limit):
    ultimate.click("hard", "play", "square 40")
    match = ultimate.scene.match
    is_told(ultimate)
    limit.undo()
    ultimate.click("retry")
    ultimate.until(lambda: len(match.position.history) == 2)


def test_a_hint(ultimate, limit):
    ultimate.click("hard", "play", "hint", "help")
    assert "No hint" in is_told(ultimate)


def test_an_ultimate_nets_exhibition_game(ultimate, limit):
    ultimate.paste(dump_net(shipped_net()))
    assert "Setting up" not in is_told(ultimate)


def test_a_review_can_still_be_stepped_through(ultimate, limit):
    ultimate.paste(write_game(THROWN_AWAY))
    assert "The review has stopped" in is_told(ultimate)
    ultimate.click("move back")
    assert "MOVE 45 OF 46" in ultimate.words()


def test_the_lab_resumes_once_it_can(game, limit):
    game.click("lab")
    is_told(game)
    game.click("recover")
    is_told(game)
    limit.undo()
    game.click("recover")
    assert report_of(game, game.scene).settings.recipe == "swift"


def test_an_experiment(game, limit):
    game.click("lab", "experiment", "ask crossover", "guess none")
    assert "The experiment stopped" in is_told(game)


@pytest.mark.long
def test_the_nemesis_evolves_once_it_can(ultimate, limit):
    open_menu(ultimate)
    ultimate.click("play")
    assert "Nothing is lost" in is_told(ultimate)
    limit.undo()
    ultimate.click("retry")
    ultimate.until(lambda: ultimate.scene.coming.result)
    assert REFUSED not in ultimate.words()


def test_a_report_card_does_not_blame_the_bot(game, limit, tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "def move(position):\n    return position.moves[0]\n", encoding="utf-8"
    )
    game.drop(bot)
    game.click("card noughts", "run")
    assert "Fix the file" not in is_told(game)


def test_a_tournament(game, limit):
    game.click("workshop", "tournament", "main")
    assert "The tournament has stopped" in is_told(game)


def test_a_marking(game, limit, tmp_path):
    game.drop(hand_in(tmp_path / "class"))
    game.click("run", "marks", "main")
    assert "The marking has stopped" in is_told(game)


def test_the_last_tournament(game, limit, tmp_path, home):
    save_as_latest(class_of(3, tmp_path / "class"), home)
    game.click("workshop", "tournament")
    assert "The last tournament did not open" in is_told(game)


def test_the_final(game, tmp_path, home, monkeypatch):
    save_as_latest(results := class_of(3, tmp_path / "class"), home)
    game.app.saves.bots.allow(*(each.bot.file for each in results.board.tournament.players))
    game.click("workshop", "tournament")
    game.until(lambda: not game.scene.running)
    monkeypatch.setattr(BaseProcess, "start", no_process)
    game.click("main")
    assert "The final has stopped" in is_told(game)


@pytest.mark.parametrize("command", ["tournament easy hard", "compare --vary generations=0,1"])
def test_a_command_that_needs_processes_says_so(limit, capsys, command):
    assert main(command.split()) == 2
    assert REFUSED in capsys.readouterr().err


@pytest.mark.parametrize("recipe", ["ultimate --population 2", "classic --population 300"])
def test_training_goes_on_alone_to_the_same_result(limit, capsys, recipe):
    def score(workers):
        flags = f"--recipe {recipe} --seed 1 --generations 1 --workers {workers} --json"
        assert main(["train", *flags.split()]) == 0
        return json.loads(capsys.readouterr().out)["score"]

    assert score(2) == score(1)
