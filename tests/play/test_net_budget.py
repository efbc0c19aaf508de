"""An Ultimate net file's own search budget."""

import json
from dataclasses import replace

import pytest

from game import api
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.nets import dump_net, net_to_json
from game.play.players import Player
from game.store.games import ULTIMATE_GAME
from game.store.savefile import Notices
from game.store.shelf import Shelf
from game.ultimate.agents import HARD_NODES, shipped_net
from tests.support import agent_named, noughts


@pytest.fixture
def file_with(tmp_path):
    def write(**keys):
        (path := tmp_path / "net.json").write_text(
            json.dumps(net_to_json(shipped_net()) | keys), encoding="utf-8"
        )
        return path

    return write


@pytest.mark.parametrize(
    ("stored", "budget"), [(0, 0), (300, 300), (1e6, 10**6), (6_000_000,) * 2, (None, HARD_NODES)]
)
def test_a_file_plays_with_its_own_budget_unless_told(file_with, caplog, stored, budget):
    path = file_with(nodes=stored)
    assert agent_named(path, ULTIMATE).nodes == budget
    assert Player.of_net(api.load_net(path)).agent.nodes == budget
    assert [agent_named(path, ULTIMATE, nodes).nodes for nodes in (0, 7)] == [0, 7]
    assert not caplog.messages


@pytest.mark.parametrize(
    "stored", [-1, 2.5, True, "300", [], 6_000_001, 10**400, float("nan"), float("inf")], ids=str
)
def test_an_invalid_budget_is_ignored_with_a_notice(file_with, caplog, stored):
    path = file_with(nodes=stored)
    assert agent_named(path, ULTIMATE).nodes == HARD_NODES
    (kept,) = Shelf(path.parent, notices := Notices()).nets()
    assert notices.messages == caplog.messages
    assert '"nodes" is ignored' in notices.messages[0]
    assert "nodes" not in dump_net(kept.net)


def test_a_command_gives_the_notice_and_the_reach_apart_from_its_answer(file_with):
    arguments = ["moves", file_with(nodes="many"), "40", "--game", "ultimate", "--json"]
    done = noughts(*arguments, text=True)
    assert json.loads(done.stdout)["moves"]
    notice, reach = done.stderr.splitlines()
    assert '"nodes" is ignored' in notice
    assert "2,000 positions" in reach


@pytest.mark.parametrize("nodes", [0, 300, None])
def test_every_way_of_saving_keeps_it(tmp_path, nodes):
    net = replace(shipped_net(), nodes=nodes)
    api.save_net(net, tmp_path / "net.json")
    assert api.load_net(tmp_path / "net.json").nodes == nodes
    shelf = Shelf(tmp_path / "nets", Notices())
    shelf.rename(shelf.add(net), "Another name")
    assert Shelf(shelf.folder, Notices()).nets()[0].net.nodes == nodes
    match = Match((Player.human(), Player.of_net(net)), ULTIMATE.start)
    assert ULTIMATE_GAME.load(ULTIMATE_GAME.dump((match,)))[0].players[1].net.nodes == nodes
    assert net_to_json(net)["version"] == 1  # So that earlier releases open it.
