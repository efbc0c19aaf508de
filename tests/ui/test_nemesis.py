"""The Nemesis in the window. tests/store/test_nemesis.py has the saves on their own."""

import os
import signal
from dataclasses import replace

import psutil
import pytest

from game.play.games import ULTIMATE
from game.store.nemesis import NEMESIS
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.nemesis import words
from game.ui.scenes.nemesis.ending import EndingScene
from game.ui.scenes.nemesis.match import NemesisMatchScene
from tests.support import fill_the_disk, posix_only, wait_for
from tests.ui.nemeses import WHOLE, at_level_1, record
from tools.tour.nemesis import finish, open_show, reveal
from tools.tour.steps import play_out, top


@pytest.fixture
def game(game):
    return at_level_1(game)


def on_disk(home):
    return NEMESIS.load((home / "nemesis.json").read_bytes())


def assert_is_level_2(game):
    assert (record(game).beaten, len(record(game).levels)) == (1, 2)


def test_the_screen_after_a_win_waits_and_its_buttons_keep_their_places(game):
    def places():
        return [game.widget(name).box for name in ("undo", "rematch", "review")]

    game.click("play")
    finish(game, win=False)
    after_a_loss = places()
    game.click("rematch")
    finish(game, win=True)
    game.wait(20)
    assert isinstance(game.scene, NemesisMatchScene)
    assert places() == after_a_loss
    assert (game.widget("next").label, game.widget("next").lit) == ("WATCH IT EVOLVE", True)
    assert "1 win each" in game.words()


def test_a_loss_or_resigning_changes_only_the_marks_and_leads_to_the_review(game):
    game.click("play")
    finish(game, win=False)
    assert game.widget("review").lit
    game.click("back", "play")
    assert game.scene.match.mark_of(0) == "O"
    play_out(game, well=True, moves=1)
    game.click("resign", "resign")
    assert "Review" in type(game.scene).__name__
    game.reopen()
    game.click("play")
    assert (game.scene.match.mark_of(0), game.scene.match.moves) == ("X", [])
    assert (record(game).beaten, len(record(game).levels)) == (0, 1)


@pytest.mark.parametrize("aid", ["hint", "undo"])
def test_a_win_with_help_does_not_count_even_after_a_restart(game, aid):
    game.click("play")
    play_out(game, well=True, moves=2)
    game.click(aid, "help")
    game.reopen()
    game.click("play")
    finish(game, win=True)
    game.wait(3)
    assert isinstance(game.scene, NemesisMatchScene)
    assert record(game).beaten == 0


@pytest.mark.long
def test_an_undo_after_the_win_does_not_hold_up_the_next_level(game):
    game.click("play")
    finish(game, win=True)
    game.click("undo", "back", "play")
    reveal(game)
    assert game.widget("play").label == "PLAY LEVEL 2"


def test_undoing_back_to_the_empty_board_does_not_give_a_fresh_game(game):
    game.click("play", "square 40", "undo", "help")
    game.reopen()
    game.click("play")
    assert game.scene.match.assisted
    assert game.scene.controls.find("resign")


@pytest.mark.long
def test_a_kill_while_it_is_bred_loses_nothing(game, home):
    game.click("play")
    finish(game, win=True)
    left_by_a_kill = (home / "nemesis.json").read_bytes()
    open_show(game)
    assert not (home / "nemesis-game.json").exists()
    game.app.close()
    (home / "nemesis.json").write_bytes(left_by_a_kill)
    game.__init__(home)
    assert "ready to evolve" in game.words()
    game.click("play")
    reveal(game)
    assert_is_level_2(game)


@pytest.mark.long
def test_a_game_that_a_kill_left_behind_after_its_win_does_not_count_again(game, home):
    game.click("play")
    play_out(game, well=True, moves=1)
    before_the_win = (home / "nemesis-game.json").read_bytes()
    finish(game, win=True)
    reveal(game)
    game.app.close()
    (home / "nemesis-game.json").write_bytes(before_the_win)
    game.__init__(home)
    game.click("play")
    assert game.scene.match.players[1].net.provenance["level"] == 1
    finish(game, win=True)
    assert_is_level_2(game)


@pytest.mark.long
@posix_only
def test_a_dead_worker_is_replaced_and_then_offered_again(game):
    game.click("play")
    coming = game.scene.next_level
    os.kill(coming.stream.worker.process.pid, signal.SIGKILL)
    finish(game, win=True)
    open_show(game)
    while not coming.problem:
        worker = coming.stream.worker
        worker.process.kill()
        game.until(lambda worker=worker: coming.stream.worker is not worker)
    assert "Nothing is lost" in game.words()
    game.click("retry")
    reveal(game)
    assert_is_level_2(game)


@pytest.mark.long
def test_a_win_on_a_full_disk_is_saved_once_there_is_room(game, home, monkeypatch):
    game.click("play")
    with monkeypatch.context() as full:
        fill_the_disk(full)
        finish(game, win=True)
        reveal(game)
        assert "Nemesis" in game.words().partition("Not saved: ")[2]
        assert on_disk(home).beaten == 0
    game.reopen()
    assert_is_level_2(game)


def test_an_unfinished_game_has_its_own_save_and_keeps_its_face(game):
    game.click("easy", "play")
    play_out(game, well=True, moves=1)
    game.click("back", "nemesis", "play")
    play_out(game, well=True, moves=2)
    history, worker = game.scene.match.position.history, game.scene.next_level.stream.worker
    game.reopen()
    wait_for(lambda: not psutil.pid_exists(worker.process.pid) or not worker.alive)
    assert game.app.saves.unfinished[ULTIMATE].players[1].name == "Easy"
    assert game.widget("play").label == "FINISH YOUR GAME"
    game.click("play")
    assert game.scene.match.position.history == history
    assert game.scene.match.players[1].face == record(game).levels[0].face


def test_an_ancestor_can_be_kept_and_played_for_nothing(game):
    game.app.saves.nemesis.change(**vars(replace(WHOLE, levels=WHOLE.levels[:-1], beaten=15)))
    game.click("ancestors", "name")
    game.type("Gnasher")
    game.click("accept", "level 15", "keep", "play")
    (kept,) = game.app.saves.shelf.nets()
    assert (kept.net.name, kept.net.nodes) == ("Gnasher, level 15", WHOLE.levels[14].nodes)
    assert type(game.scene) is MatchScene
    assert f"Searches {kept.net.nodes:,} positions" in game.words()


def test_the_last_level_searches_as_master_and_leads_to_the_ending(game, home):
    game.app.saves.nemesis.change(**vars(replace(WHOLE, beaten=len(WHOLE.levels) - 1)))
    game.click("play")
    assert (game.scene.match.players[1].agent.nodes, game.scene.next_level) == (4_000_000, None)
    finish(game, win=True)
    game.click("next")
    top(game, EndingScene)
    game.reopen()
    game.click("play")
    assert f"all {len(WHOLE.levels)}" in game.words()
    game.click("new nemesis", "new", "ok")
    assert not record(game).levels
    assert on_disk(next(home.glob("earlier/*"))).conquered


def test_ancestors_words_what_was_measured():
    def said(**shares):
        return words.comparison(replace(WHOLE.levels[0], shares=shares))

    assert said(easy=0.53, rookie=0.1, medium=0) == "About level with Easy."
    assert said(easy=0.9, rookie=0.2, medium=0) == "Mostly beats Easy, loses to Rookie."
    assert said(easy=1, rookie=0.6, medium=0.1, last=0.5) == "A little ahead of Rookie."
    assert said(easy=1, rookie=0.9, medium=0.4) == "A little behind Medium."
    assert all(bool(words.comparison(level)) != bool(level.nodes) for level in WHOLE.levels)
