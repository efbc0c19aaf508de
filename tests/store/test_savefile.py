import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.noughts.agents.builtin import shipped_champion
from game.play.games import NOUGHTS
from game.play.ladder import Record
from game.play.match import Match
from game.play.players import Player
from game.store import files
from game.store import home as home_module
from game.store.profile import Preferences
from game.store.saves import Saves
from tests.support import SAMPLES, fill_the_disk, posix_only


def win(saves):
    saves.records.update(lambda old: {"easy": Record(wins=old.get("easy", Record()).wins + 1)})


def game_at(square):
    match = Match((Player.human(), Player.opponent("easy")))
    match.play(square)
    return match


@pytest.fixture
def used(home):
    saves = Saves(home)
    win(saves)
    saves.preferences.update(lambda old: replace(old, volume=3))
    saves.keep_game(game_at(4))
    saves.shelf.add(shipped_champion().net)
    saves.close()
    return home


def contents(saves):
    nets = [shelved.net.hidden for shelved in saves.shelf.nets()]
    return (
        saves.records.value,
        saves.preferences.value,
        [m.position for m in saves.unfinished.values()],
        nets,
    )


DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "another file": lambda content: b'{"hello": 1}',
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["ladder.json", "settings.json", "game.json", "nets/*.json"])
def test_a_damaged_save_is_set_aside_and_the_last_good_copy_loads(used, pattern, damage):
    intact = Saves(used)
    expected = contents(intact)
    intact.close()
    (path,) = used.glob(pattern)
    others = {other: other.read_bytes() for other in used.rglob("*.json") if other != path}
    broken = DAMAGE[damage](path.read_bytes())
    path.write_bytes(broken)
    saves = Saves(used)
    assert contents(saves) == expected
    assert Path(f"{path}.damaged").read_bytes() == broken
    (message,) = saves.notices.messages
    assert f"{path.name}.damaged" in message
    assert all(other.read_bytes() == content for other, content in others.items())


@pytest.mark.parametrize("name", ["ladder", "settings", "game", "puzzles", "nemesis"])
def test_a_deleted_save_comes_back_from_its_spare_but_not_after_a_reset(used, name):
    intact = Saves(used)
    intact.nemesis.change(name="Gnash")
    intact.puzzles.update(lambda progress: progress)
    intact.close()
    content = (path := used / f"{name}.json").read_bytes()
    path.unlink()
    saves = Saves(used)
    (message,) = saves.notices.messages
    assert ("was missing" in message, path.read_bytes()) == (True, content)
    saves.reset_progress()
    saves.close()
    fresh = Saves(used)
    assert (fresh.records.value, fresh.unfinished, fresh.notices.messages) == ({}, {}, [])
    assert fresh.nemesis.record.name == "Nemesis"


def test_a_changed_digit_is_noticed(used):
    path = used / "ladder.json"
    path.write_text(
        path.read_text(encoding="utf-8").replace('"wins":1', '"wins":7'), encoding="utf-8"
    )
    assert Saves(used).records.value["easy"].wins == 1


def test_with_no_good_copy_both_are_kept_and_earlier_damage_too(used):
    for round_number in range(2):
        for name in ("ladder.json", "ladder.json.bak"):
            (used / name).write_text(f"{name} {round_number}", encoding="utf-8")
        saves = Saves(used)
        assert saves.records.value == {}
        win(saves)
    assert len({path.read_text(encoding="utf-8") for path in used.glob("*.damaged")}) == 4


def test_a_save_from_a_newer_version_is_left_untouched(used):
    path = used / "ladder.json"
    newer = json.dumps(
        {**json.loads(path.read_text(encoding="utf-8")), "version": 99, "data": "new shape"}
    )
    path.write_text(newer, encoding="utf-8")
    saves = Saves(used)
    win(saves)
    assert path.read_text(encoding="utf-8") == newer
    assert "newer version" in saves.notices.messages[0]
    assert "ladder" in saves.notices.unsaved


def test_a_full_disk_loses_neither_the_old_save_nor_the_new_games(used, monkeypatch):
    saves, before = Saves(used), (used / "ladder.json").read_bytes()
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        win(saves)
        win(saves)
    assert saves.notices.unsaved == {"ladder": "no space left on device"}
    assert (used / "ladder.json").read_bytes() == before
    assert not list(used.glob(".*.tmp"))
    saves.close()
    assert not saves.notices.unsaved
    assert Saves(used).records.value["easy"].wins == 3


def test_a_folder_that_cannot_be_made_still_lets_the_game_be_played(tmp_path):
    (tmp_path / "file").touch()
    saves = Saves(tmp_path / "file" / "saves")
    win(saves)
    saves.keep_game(game_at(0))
    assert not saves.shelf.add(shipped_champion().net).saved
    assert contents(saves) == (
        {"easy": Record(wins=1)},
        Preferences(),
        [game_at(0).position],
        [shipped_champion().net.hidden],
    )
    assert set(saves.notices.unsaved) == {"ladder", "game", "net"}


@pytest.mark.parametrize(
    ("sample", "name"), [("v2", "game"), ("v2", "ultimate-game"), ("v3", "nemesis-game")]
)
def test_second_windows_games_from_a_release_open_one_after_another(home, sample, name):
    home.mkdir()
    for number in ("", "-2", "-3"):
        shutil.copyfile(SAMPLES / sample / f"{name}.json", home / f"{name}{number}.json")
    for _ in range(3):
        saves = Saves(home)
        match = saves.nemesis.unfinished or next(iter(saves.unfinished.values()))
        match.restart()
        saves.keep_game(match)
    assert not list(home.glob(f"{name}*"))


def test_what_a_kill_left_half_written_is_removed(used):
    files.Replacement(used / "ladder.json", b"half")
    Saves(used)
    assert not list(used.glob(".*.tmp"))


def test_watching_two_agents_does_not_push_out_an_unfinished_game(used):
    saves, watched = Saves(used), Match((Player.opponent("easy"),) * 2)
    watched.play(0)
    saves.keep_game(watched)
    assert saves.unfinished[NOUGHTS].position == game_at(4).position


def test_a_nets_name_never_becomes_a_path(home):
    shelf = Saves(home).shelf
    shelved = shelf.add(replace(shipped_champion().net, name="../../CON:<é>"))
    assert shelved.path.parent == home / "nets"
    assert [each.net.name for each in Saves(home).shelf.nets()] == ["../../CON:<é>"]
    shelf.remove(shelved)
    assert not shelf.nets()
    assert (home / "nets" / "removed" / shelved.path.name).exists()


def test_replacing_is_retried_while_antivirus_holds_the_file(tmp_path, monkeypatch):
    real, refusals = os.replace, [PermissionError(errno.EACCES, "busy")] * 3

    def reluctant(source, target):
        if refusals:
            raise refusals.pop()
        real(source, target)

    monkeypatch.setattr(os, "replace", reluctant)
    files.write_atomically(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"new"


def test_the_window_goes_on_trying_while_antivirus_holds_each_new_file(used, monkeypatch):
    real, scanned = os.replace, set()

    def reluctant(source, target):
        if source not in scanned:
            raise PermissionError(errno.EACCES, "busy")
        real(source, target)

    saves = Saves(used)
    monkeypatch.setattr(os, "replace", reluctant)
    monkeypatch.setattr(files.time, "sleep", lambda _: pytest.fail("it held up a frame"))
    monkeypatch.setattr(files, "_PATIENCE_SECONDS", 600)
    win(saves)
    saves.resign_game(saves.unfinished[NOUGHTS])
    saves.keep_game(game_at(8))
    for _ in range(4):
        scanned.update(used.glob(".*.tmp"))
        saves.flush()
    assert not saves.notices.unsaved
    assert not list(used.glob(".*.tmp"))
    for name in ("ladder.json", "game.json"):
        assert (used / name).read_bytes() == (used / f"{name}.bak").read_bytes()
    saves.close()
    again = Saves(used)
    assert again.records.value["easy"].games == 3
    assert again.unfinished[NOUGHTS].moves[0].square == 8


@posix_only
def test_where_saves_live(monkeypatch, home):
    assert home_module.saves_folder() == home
    monkeypatch.delenv("NOUGHTS_HOME")
    assert home_module.saves_folder() == home_module.checkout() / "saves"
    monkeypatch.setattr(home_module, "checkout", lambda: None)
    monkeypatch.setenv("XDG_DATA_HOME", "")
    assert home_module.saves_folder().is_relative_to(Path.home())
