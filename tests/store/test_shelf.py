import os
from dataclasses import replace

import pytest

from game.core.assets import asset
from game.play.nets import dump_net, load_net
from game.store.savefile import Notices
from game.store.shelf import Shelf
from tests.support import SAMPLES, fill_the_disk

NET = load_net(asset("champion.json"))


def names(shelf):
    return [each.net.name for each in shelf.nets()]


def test_provenance_is_kept_to_the_byte(tmp_path):
    Shelf(tmp_path, Notices()).add(NET)
    (shelved,) = Shelf(tmp_path, Notices()).nets()
    assert shelved.net.provenance["seed"] == 7
    assert dump_net(shelved.net).encode() == asset("champion.json").read_bytes()


@pytest.mark.parametrize("sample", ["swift.json", "ladder.json"])
def test_a_healthy_file_of_another_kind_is_left_alone_and_mentioned_once(tmp_path, sample):
    content = (SAMPLES / "v1" / sample).read_bytes()
    (tmp_path / sample).write_bytes(content)
    shelf = Shelf(tmp_path, notices := Notices())
    assert not shelf.nets()
    assert sample in notices.messages.pop()
    assert not shelf.nets()
    assert not notices.messages
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {sample: content}


def test_importing_again_never_replaces_a_newer_file(tmp_path):
    path = Shelf(tmp_path, Notices()).add(NET).path
    path.write_bytes(newer := path.read_bytes().replace(b'"version":1', b'"version":99'))
    shelf = Shelf(tmp_path, Notices())
    assert shelf.add(NET).path == shelf.add(NET).path != path
    assert path.read_bytes() == newer
    assert names(shelf) == [NET.name]


def test_a_net_that_was_deleted_from_the_disk_is_not_listed_and_can_be_saved_again(tmp_path):
    shelf = Shelf(tmp_path, Notices())
    shelf.add(NET).path.unlink()
    assert not shelf.nets()
    assert shelf.add(NET).path.exists()


def test_renaming_keeps_the_place_and_the_provenance(tmp_path, monkeypatch):
    shelf = Shelf(tmp_path, Notices())
    for second, name in enumerate("abc"):
        os.utime(shelf.add(replace(NET, name=name)).path, (1e9 + second, 1e9 + second))
    renamed = shelf.rename(shelf.nets()[1], " Иван\n")
    assert names(shelf) == names(Shelf(tmp_path, Notices())) == ["c", "Иван", "a"]
    assert load_net(renamed.path).provenance == NET.provenance
    assert shelf.rename(renamed, " ") == renamed
    fill_the_disk(monkeypatch)
    assert shelf.rename(renamed, "lost") == renamed
    assert names(shelf) == names(Shelf(tmp_path, Notices())) == ["c", "Иван", "a"]
