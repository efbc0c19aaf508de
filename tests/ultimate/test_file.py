import json
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies

from game.core.errors import FormatError, NewerVersionError
from game.play.nets import dump_net, load_net
from game.ultimate.agents import SearchAgent
from game.ultimate.file import MAX_MAGNITUDE, MAX_NEURONS, net_from_json, net_to_json
from game.ultimate.net import UltimateNet
from tests.support import SAMPLES, corrupt
from tests.ultimate.games import random_game, random_net

SAMPLE = SAMPLES / "v2" / "ultimate-net.json"


def test_the_sample_opens_whole():
    net = load_net(SAMPLE)
    assert (net.name, net.hidden, net.provenance["seed"]) == ("Ultimate gen 4", 2, 7)
    assert json.loads(dump_net(net)) == json.loads(SAMPLE.read_text(encoding="utf-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_net_comes_back_as_it_was_saved(tmp_path, encoding):
    net = replace(random_net(0), provenance={"seed": 3})
    (path := tmp_path / "Zoë.json").write_text(dump_net(net), encoding=encoding)
    assert net_to_json(load_net(path)) == {**net_to_json(net), "name": "Zoë"}


@pytest.mark.parametrize("wrap", [json.loads, str])
def test_a_wrapped_net_loads(tmp_path, wrap):
    (path := tmp_path / "1.json").write_text(
        json.dumps({"id": 1, "net": wrap(SAMPLE.read_text(encoding="utf-8"))}), encoding="utf-8"
    )
    assert dump_net(load_net(path)) == dump_net(load_net(SAMPLE))


@pytest.mark.parametrize("dropped", ["format", "version"])
def test_a_net_that_lacks_a_label_is_told_which(tmp_path, dropped):
    document = json.loads(SAMPLE.read_text(encoding="utf-8"))
    del document[dropped]
    (path := tmp_path / "1.json").write_text(json.dumps(document), encoding="utf-8")
    with pytest.raises(FormatError, match=f'"{dropped}"'):
        load_net(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "noughts-net"}, "noughts-ultimate-net"),
        ({"version": "1"}, '"version"'),
        ({"neurons": None}, '"neurons" is null, expected a list'),
        ({"neurons": []}, "0 neurons"),
        ({"neurons": [[0] * 8] * (MAX_NEURONS + 1)}, "1 to 64"),
        ({"neurons": [[0] * 7] * 3}, "neuron 0 has 7 weights, expected 8"),
        ({"neurons": [[0] * 8] * 2}, "output 0 has 11 weights, expected 10"),
        ({"outputs": [[0] * 11]}, "1 output, expected 4"),
        ({"big_board": [0] * 7 + [float("nan")]}, "weight 7 is NaN"),
        ({"big_board": [True] * 8}, "weight 0 is true"),
        ({"big_board": [1e9] * 8}, "weight 0 is beyond 1000"),
    ],
)
def test_damage_is_named(change, message):
    with pytest.raises(FormatError, match=message):
        net_from_json({**net_to_json(random_net(0)), **change})


def test_a_newer_net_is_not_called_damaged():
    with pytest.raises(NewerVersionError):
        net_from_json({"format": "noughts-ultimate-net", "version": 2})


@settings(max_examples=80)
@given(strategies.data())
def test_any_damage_loads_or_is_our_error(data):
    document = json.loads(SAMPLE.read_text(encoding="utf-8"))
    corrupt(document, data)
    with suppress(FormatError):
        assert np.isfinite(net_from_json(document).outputs).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [0, 1e-300, 1e-20, 1e-12, MAX_MAGNITUDE])
def test_the_most_extreme_nets_still_play(size):
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (3, UltimateNet.size(MAX_NEURONS)))
    for weights in (*signs, abs(signs[0]), -abs(signs[0])):
        agent = SearchAgent(UltimateNet.of(MAX_NEURONS, weights * size), 200)
        for position in random_game(0)[:-1:12]:
            choices = agent.choices(position)
            assert choices
            assert all(move in position.moves and abs(why.score) <= 1 for move, _, why in choices)
