"""Each public function gives the right answer or a NoughtsError."""

import inspect
import random
from dataclasses import replace
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from game import api
from game.api import Choice, Net, NetAgent, NoughtsError, Position, chances, evenly, load_net
from game.cli import main
from game.cli.flags import FLAGS
from tests.support import NETTTT, ROOT, evolved

NET = load_net(NETTTT)
ULTIMATE_NET = ROOT / "assets" / "ultimate.json"
BOARD = Position("X...O....")


def answering(*choices):
    return SimpleNamespace(choices=lambda position: choices)


@pytest.mark.parametrize("agent", [NET, NETTTT, str(NETTTT), NetAgent(NETTTT)], ids=range(4))
def test_a_net_in_any_form(agent, tmp_path):
    assert chances(agent=agent, position=".........") == {4: 1}
    api.save_net(net=agent, path=tmp_path / "net")
    assert np.array_equal(load_net(path=tmp_path / "net").weights[0], NET.weights[0])


def test_an_ultimate_net_is_saved_loaded_and_plays_as_hard_does(tmp_path):
    position, hard = api.UltimatePosition.parse("40, 36"), api.get_agent("Hard", game="ultimate")
    assert position == api.UltimatePosition("40 36") == api.UltimatePosition.parse([40, 36])
    api.save_net(load_net(ULTIMATE_NET), tmp_path / "net")
    expected = chances(hard, position)
    assert set(expected) <= set(position.moves)
    for agent in (NetAgent(load_net(tmp_path / "net")), tmp_path / "net", "hard"):
        assert chances(agent, position) == expected
    assert chances(hard, "40 36") == expected


def test_a_net_from_get_agent_is_a_net_agent():
    agent = api.get_agent("net")
    assert isinstance(agent, NetAgent)
    assert chances(agent, BOARD) == chances(agent.net, BOARD)


def test_names_and_nets_are_agents():
    assert api.odds(x="Hard", o="easy").x == Fraction(23, 24)
    assert api.audit(agent=NET).score == 1668
    assert api.get_agent(name=NET).net is NET


@pytest.mark.parametrize(
    "board",
    ["x--/-o-/---", list("X   O    "), np.diag([1, -1, 0]), list(np.diag([1, 2, 0])), BOARD],
    ids=range(5),
)
def test_a_board_in_any_form(board):
    assert Position(cells=board) == Position.parse(text=board) == BOARD
    assert api.analyse(position=board) == api.analyse(BOARD)


def test_marks_in_either_case_and_squares_of_any_integer_type():
    assert Position("XX.OO....").winning_squares(mark="x") == (2,)
    assert Position("XX.OO....").winning_squares("o") == (5,)
    assert Position("X.O.O...X").fork_squares("x") == (6,)
    assert BOARD.play(np.int64(8)) == Position("X...O...X")
    assert evenly(np.array([4, 0])) == evenly(squares=[4, 0])


def test_float32_chances_add_up():
    def choices(position):
        share = np.float32(1) / np.float32(len(position.moves))
        return [Choice(square, share * (square in position.moves)) for square in range(9)]

    agent = SimpleNamespace(choices=choices)
    assert api.odds(agent, "easy").x == pytest.approx(737 / 1260, abs=1e-12)
    assert chances(agent, "XOXOXOXOX") == {}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: chances(answering(Choice(4, 1)), BOARD), "cannot play 4"),
        (lambda: chances(answering(Choice(1, 5)), BOARD), "chance 5"),
        (lambda: chances(answering(Choice(1, float("nan"))), BOARD), "chance nan"),
        (lambda: chances(answering(Choice(1, "1")), BOARD), "chance '1'"),
        (lambda: chances(answering(Choice(1.0, 1)), BOARD), "cannot play 1.0"),
        (lambda: chances(answering(Choice(1, 0.9999)), BOARD), "add up to 0.9999"),
        (lambda: evenly({4: 5, 0: 1}), "no weights"),
        (lambda: evenly(4), "a list of whole numbers"),
        (lambda: evenly("408"), "whole numbers"),
        (lambda: api.audit(NetAgent), r"NetAgent\(\)"),
        (lambda: api.evolve(generations=-1), "generations"),
        (lambda: api.save_net("hard", "net.json"), "must be a Net"),
        (lambda: api.save_net(NET, "no/such/net.json"), "net.json: there is no folder no"),
        (lambda: api.save_net(NET, "."), "it is a folder"),
        (lambda: api.save_net(NET, "new/"), "needs a file name"),
        (lambda: api.save_net(NET, "a\0b"), "not a possible file name"),
        (lambda: api.save_net(replace(NET, provenance={"a": NET}), "net"), "would not load"),
        (lambda: api.get_agent("master"), 'game="ultimate"'),
        (lambda: api.get_agent(ULTIMATE_NET), "plays Ultimate, not 3×3"),
        (lambda: api.get_agent(NET, game="ultimate"), "plays 3×3, not Ultimate"),
        (lambda: chances(api.get_agent("hard"), api.UltimatePosition()), "plays 3×3"),
        (lambda: chances(api.get_agent("easy", "ultimate"), BOARD), "plays Ultimate"),
        (lambda: NetAgent(ULTIMATE_NET).choices(BOARD), "plays Ultimate"),
        (lambda: api.analyse(api.UltimatePosition()), "too many games"),
        (lambda: api.odds("easy", api.get_agent("easy", game="ultimate")), "too many games"),
        (lambda: api.audit(load_net(ULTIMATE_NET)), "too many games"),
        (lambda: Net(NET.thresholds, NET.weights[1:]), "shapes"),
    ],
)
def test_a_mistake_is_named(call, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NoughtsError, match=cause):
        call()
    assert not list(tmp_path.iterdir())


CALLS = {
    "Position": Position,
    "parse": Position.parse,
    "play": BOARD.play,
    "winning_squares": BOARD.winning_squares,
    "fork_squares": BOARD.fork_squares,
    "UltimatePosition": api.UltimatePosition,
    "parse Ultimate": api.UltimatePosition.parse,
    "play Ultimate": api.UltimatePosition().play,
    "get_agent": api.get_agent,
    "game": lambda junk: api.get_agent("easy", game=junk),
    "evenly": evenly,
    "chances agent": lambda junk: chances(junk, BOARD),
    "chances position": lambda junk: chances("easy", junk),
    "choices": lambda junk: chances(SimpleNamespace(choices=lambda position: junk), BOARD),
    "analyse": api.analyse,
    "odds": lambda junk: api.odds("easy", junk),
    "audit": api.audit,
    "recipe": api.evolve,
    "seed": lambda junk: api.evolve(seed=junk),
    "generations": lambda junk: api.evolve(generations=junk),
    "Net": lambda junk: Net(junk, junk),
    "NetAgent": NetAgent,
    "load_net": load_net,
    "save_net net": lambda junk: api.save_net(junk, "net"),
    "save_net path": lambda junk: api.save_net(NET, junk),
}


@pytest.mark.parametrize("name", CALLS)
def test_junk_is_always_our_error(name):
    for junk in (object(), -2.5, "", "no/such/thing", b"x", [None], {"a": 1}, np.ones((2, 2)), len):
        with pytest.raises(NoughtsError):
            CALLS[name](junk)


def test_evolve_takes_any_case_and_numpy_seeds(tmp_path):
    net = api.evolve(recipe="Swift", seed=np.int64(1), generations=2)
    api.save_net(net, tmp_path / "net")
    again = api.evolve(seed=1, generations=2)
    assert np.array_equal(load_net(tmp_path / "net").weights[0], again.weights[0])


@pytest.mark.parametrize(
    "name", ["sabotaged", "medium", "hard", "minimax", "perfect", "loser", "net"]
)
def test_an_opponent_for_3x3_refuses_an_ultimate_position(name):
    with pytest.raises(api.NoughtsError, match="plays 3×3"):
        api.get_agent(name).choices(api.UltimatePosition())


def test_an_ultimate_opponent_refuses_a_3x3_position():
    with pytest.raises(api.NoughtsError, match="plays Ultimate"):
        api.get_agent("medium", game="ultimate").choices(api.Position())


@pytest.mark.parametrize(
    ("a", "b", "game", "tally"),
    [("hard", "easy", None, (92, 8, 0)), ("easy", "easy", "ultimate", (37, 20, 43))],
)
def test_a_seed_gives_a_match_the_tally_that_it_always_has(a, b, game, tally):
    result = api.match(a, b, game=game, seed=1)
    assert (result.wins, result.draws, result.losses, result.games) == (*tally, 100)
    assert result.share == (result.wins + result.draws / 2) / 100
    assert 0 < result.margin < 0.1


def test_a_match_takes_any_agent_and_checks_it():
    assert api.match(load_net(ULTIMATE_NET), "easy", games=2, seed=1).wins == 2
    assert api.match(NET, "easy", games=20, seed=1) == api.match(NETTTT, "easy", games=20, seed=1)
    with pytest.raises(NoughtsError, match="cannot play 4"):
        api.match(answering(Choice(4, 1)), "easy")
    for bad in ({"games": 0}, {"games": 1.5}, {"seed": "1"}, {"game": "chess"}):
        with pytest.raises(NoughtsError, match=next(iter(bad))):
            api.match("easy", "easy", **bad)


def test_nodes_replaces_a_nets_budget():
    medium = chances(api.get_agent("medium", "ultimate"), "40 36")
    assert medium != chances(api.get_agent("hard", "ultimate"), "40 36")
    for name in ("hard", ULTIMATE_NET, load_net(ULTIMATE_NET), api.get_agent("master", "ultimate")):
        assert chances(api.get_agent(name, "ultimate", nodes=0), "40 36") == medium
    for name, game, nodes in (("hard", None, 5), (NET, None, 5), ("hard", "ultimate", -1)):
        with pytest.raises(NoughtsError, match=r"^nodes"):
            api.get_agent(name, game, nodes=nodes)


@pytest.mark.parametrize("recipe", ["swift", "duel", "tiny"])
def test_evolve_takes_trains_settings_and_reports_the_labs_curve(recipe):
    curve, knobs = [], {"seed": 4, "population": 3, "mutation": 2}
    net = api.evolve(recipe, generations=5, progress=lambda *point: curve.append(point), **knobs)
    run = evolved(recipe, 5, **knobs)
    assert curve == [(point.generation, point.level) for point in run.curve]
    assert [generation for generation, _ in curve] == list(range(6))
    assert net.provenance == run.champion.provenance


@pytest.mark.parametrize(
    "bad",
    [
        *({"population": value} for value in (1, 2.5, "8", True)),
        *({"mutation": value} for value in (-1, float("nan"), "2")),
        {"progress": []},
        *({"hidden": value} for value in (30, "32", 2.5, [], (8, 8), True)),
        *({"crossover": value} for value in ("off", 0)),
        *({"clones": value} for value in (-1, 100)),
        *({"workers": 0}, {"seconds": -1}, {"rematches": False}),
        {"partial_credit": False, "fitness": len},
    ],
)
def test_evolve_names_a_bad_setting(bad):
    with pytest.raises(api.NoughtsError, match=next(iter(bad))):
        api.evolve(generations=0, **bad)


def test_evolve_has_every_setting_of_train():
    assert set(FLAGS) - set(inspect.signature(api.evolve).parameters) == {"out", "run", "log"}


@pytest.mark.parametrize(
    ("recipe", "knobs", "flags"),
    [
        ("swift", {"hidden": 32, "crossover": False}, "--hidden 32 --crossover off"),
        ("swift", {"partial_credit": False, "clones": 0}, "--partial-credit off --clones 0"),
        ("tiny", {"reweighting": False, "population": 2}, "--reweighting off --population 2"),
        ("duel", {"rematches": False, "selection": False}, "--rematches off --selection off"),
        ("classic", {"hidden": [18, 6], "workers": 2}, "--hidden 18,6"),
    ],
)
def test_evolve_gives_the_file_that_train_writes(tmp_path, recipe, knobs, flags):
    api.save_net(api.evolve(recipe, seed=3, generations=4, **knobs), tmp_path / "evolved")
    common = f"train --recipe {recipe} --seed 3 --generations 4 {flags} --out"
    main([*common.split(), str(tmp_path / "trained")])
    assert (tmp_path / "evolved").read_bytes() == (tmp_path / "trained").read_bytes()


@pytest.mark.parametrize("fitness", [None, lambda net: 0])
def test_evolve_stops_when_its_seconds_are_up(fitness):
    assert api.evolve(seconds=0, fitness=fitness).provenance["generation"] == 0


def first(position):
    return position.moves[0]


def test_a_function_is_an_agent_wherever_one_is_taken():
    assert chances(lambda position: {4: 3, 0: 1}, ".........") == {0: 0.25, 4: 0.75}
    assert api.get_agent(first).choices(Position("XOXOXOXOX")) == ()
    assert api.audit(cache(first)) == api.audit(
        SimpleNamespace(choices=lambda at: evenly([first(at)]))
    )
    assert api.odds(lambda position: position.moves, "easy").x == Fraction(737, 1260)
    assert api.match(first, "perfect", games=2, seed=1).losses == 2
    assert api.match(first, first, "ultimate", games=2).games == 2


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda position: None, "returned None"),
        (lambda position: 4, "that square is taken"),
        (lambda board, player: 0, "raised TypeError"),
        (lambda position: random.choice(position.moves), "gave two answers"),
        (lambda position: np.random.default_rng().choice(position.moves), "gave two answers"),
    ],
)
def test_a_function_that_fails_or_rolls_dice_gets_no_exact_figure(move, cause):
    with pytest.raises(NoughtsError, match=cause):
        api.audit(move)
