import json
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, strategies

from game.core.agent import chances
from game.core.errors import FormatError, NewerVersionError
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import grade
from game.noughts.net.patterns import find_patterns
from game.noughts.rules import START, Position
from game.play.nets import MAX_BYTES, dump_net, load_net, parse_net
from tests.support import NETTTT, SAMPLES, UNFINISHED, corrupt

TEXT = NETTTT.read_text(encoding="utf-8")
PRETTY = json.dumps(json.loads(TEXT), indent=2)


def blank(*hidden, value=0):
    sizes = [18, *hidden, 1]
    return {
        "thresholds": [*([0.5] * size for size in sizes[:-1]), [None]],
        "weights": [
            *([[value] * b for _ in range(a)] for a, b in pairwise(sizes)),
            [[]],
        ],
    }


def same(first, second):
    pairs = zip(first.thresholds + first.weights, second.thresholds + second.weights, strict=True)
    return all(np.array_equal(a, b) for a, b in pairs)


def test_a_netttt_net_makes_netttts_moves():
    agent = NetAgent(load_net(NETTTT))
    listed = json.loads((SAMPLES / "netttt-evolved.moves.json").read_text(encoding="utf-8"))
    assert {board: list(chances(agent, Position(board))) for board in listed} == listed
    assert (len(listed), sum(len(moves) > 1 for moves in listed.values())) == (4298, 1375)
    assert grade(agent).score == 1668
    assert find_patterns(agent.net) is None


def test_an_exported_net_plays_identically():
    first = NetAgent(load_net(NETTTT))
    second = NetAgent(parse_net(dump_net(first.net)))
    assert all(first.scores(position) == second.scores(position) for position in UNFINISHED)


@pytest.mark.parametrize(("threshold", "score"), [(0, 1), (-3, 1), (1, None), (1.01, 0)])
def test_inputs_have_thresholds_and_there_need_be_no_hidden_layer(threshold, score):
    document = blank()
    document["thresholds"][0][8], document["weights"][0][8] = threshold, [1]
    scores = NetAgent(parse_net(json.dumps(document))).scores(START)
    assert scores == {square: square == 4 if score is None else score for square in range(9)}


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        PRETTY.replace("\n", "\r\n").encode(),
        f"\r\n\n{TEXT}\n\n".encode("utf-16"),
        json.dumps({**json.loads(TEXT), "score": 4298, "version": 99, "name": 7}).encode(),
        f'{{"id": 3, "net": {TEXT}}}'.encode(),
        f'{{"name": "Zoë", {TEXT[1:]}'.encode("cp1252"),
    ],
    ids=range(9),
)
def test_nets_as_people_save_them(content, tmp_path):
    path = tmp_path / "my nét (1).txt"
    path.write_bytes(content)
    assert same(load_net(path), load_net(NETTTT))


def with_row(row):
    document = blank(5, 27)
    document["weights"][1][3] = "ROW"
    return json.dumps(document).replace('"ROW"', row)


def with_weight(weight):
    return with_row(f"[0, {weight}{', 0' * 25}]")


BAD = {
    "empty": " \n",
    "not JSON.*line 1, column 1": "hello",
    "cut short": TEXT[:5000],
    "JSON object": "[1, 2]",
    'no "weights"': '{"thresholds": []}',
    "layer 1, row 3 has 26 weights, expected 27": with_row(str([0] * 26)),
    "layer 1, row 3 is 4, expected a list": with_row("4"),
    "layer 1, row 3, weight 1 is NaN": with_weight("NaN"),
    "weight 1 is infinity": with_weight("1e999"),
    "weight 1 is null": with_weight("null"),
    "weight 1 is true": with_weight("true"),
    'weight 1 is "1"': with_weight('"1"'),
    "weight 1 is beyond": with_weight("9" * 400),
    "too many digits": with_weight("9" * 5000),
    "nested too deeply": "[" * 100_000,
    "17 hidden layers; the limit is 16": json.dumps(blank(*[1] * 17)),
    "2,049 neurons": json.dumps(blank(2049)),
    "weights; the limit is 250,000": json.dumps(blank(500, 500)),
    "larger than the limit": " " * (MAX_BYTES + 1),
    "it is a training run": '{"format": "noughts-run"}',
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_net_names_the_cause_and_the_place(cause):
    with pytest.raises(FormatError, match=cause):
        parse_net(BAD[cause])


def test_a_folder_a_missing_file_and_a_newer_net(tmp_path):
    with pytest.raises(FormatError, match="folder"):
        load_net(tmp_path)
    with pytest.raises(FormatError, match="no such file"):
        load_net(tmp_path / "gone.json")
    with pytest.raises(NewerVersionError):
        parse_net(json.dumps({**blank(), "format": "noughts-net", "version": 2}))


@given(strategies.data())
def test_any_damage_to_the_structure_loads_or_is_our_error(data):
    document = blank(2, value=1)
    corrupt(document, data)
    with suppress(FormatError):
        assert np.isfinite(parse_net(json.dumps(document)).think(START.play(0)).output)


@given(strategies.integers(0, len(TEXT)), strategies.integers(0, 50), strategies.binary(max_size=8))
def test_any_damage_to_the_bytes_loads_or_is_our_error(place, length, junk):
    with suppress(FormatError):
        net = parse_net(TEXT[:place].encode() + junk + TEXT[place + length :].encode())
        assert net.layers == (18, 27, 9, 1)
