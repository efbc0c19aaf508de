"""tests/samples/v1 holds files as version 1 wrote them. Never rewrite them: add a folder."""

import json
import shutil
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, strategies

from game.core.errors import FormatError, NewerVersionError
from game.lab.report import report
from game.lab.run import step
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import grade
from game.play.ladder import Record
from game.play.nets import load_net
from game.store.games import GAME
from game.store.log import TrainingLog
from game.store.profile import PREFERENCES, RECORDS, Preferences
from game.store.runs import RUN
from tests.support import SAMPLES, corrupt, evolved


def sample(name):
    return (SAMPLES / "v1" / name).read_bytes()


def test_version_1_settings_and_ladder():
    assert PREFERENCES.load(sample("settings.json")) == Preferences(
        3, True, True, False, "fast", False, (1000, 700)
    )
    assert RECORDS.load(sample("ladder.json")) == {"hard": Record(0, 5, 2, 1, 3, "OX")}


def test_settings_with_the_menus_cards_and_a_bots_seconds():
    settings = PREFERENCES.load((SAMPLES / "v2" / "settings-with-cards.json").read_bytes())
    assert settings == Preferences(cards={"noughts": "hard", "ultimate": "rookie"}, move_seconds=5)


def test_version_1_game():
    (match,) = GAME.load(sample("game.json"))
    assert [player.name for player in match.players] == ["Sabotaged", "Zoë's net"]
    assert (match.position.cells, match.tally, match.assisted) == ("X...O..OX", [1, 0, 2], True)
    assert [move.choice.reason.slipped for move in match.moves if move.before.turn == "O"] == [
        False,
        True,
    ]
    assert match.players[1].agent.net.hidden == 16


def test_version_1_net_and_log(tmp_path):
    assert (
        grade(NetAgent(load_net(SAMPLES / "v1" / "net.json"))).score
        == RUN.load(sample("swift.json")).champion.standing.score
    )
    log = shutil.copy(SAMPLES / "v1" / "log.csv", tmp_path / "log.csv")
    TrainingLog(log, 12).close()
    assert log.read_bytes() == sample("log.csv")


@pytest.mark.parametrize("recipe", ["swift", "classic", "tiny"])
def test_version_1_runs_open_whole_and_go_on(recipe):
    run = RUN.load(sample(f"{recipe}.json"))
    assert (run.settings.recipe, run.settings.seed, run.settings.population) == (recipe, 7, 6)
    stored, again = (
        json.loads(content)["data"] for content in (sample(f"{recipe}.json"), RUN.dump(run))
    )
    assert all(again[key] == stored[key] for key in ("generation", "history"))
    if recipe != "classic":  # Which never used them.
        assert run.scorer.memory["importance"].tolist() == stored["importance"]
    assert len(run.achievements) == len(stored["achievements"])
    assert all(len(np.unique(look, axis=0)) == 1 for look in run.cohort.looks)  # Founders anew.
    assert [each.title for each in run.achievements if each.kind == "generation"][:2] == [
        "Generation 1",
        "Generation 10",
    ]
    step(run)
    assert report(run).generation == stored["generation"] + 1


@pytest.mark.parametrize("recipe", ["swift", "duel"])
def test_version_2_runs_open_whole_and_go_on(recipe):
    content = (SAMPLES / "v2" / f"{recipe}.json").read_bytes()
    run = RUN.load(content)
    assert (run.settings.crossover, run.tunings) == (False, [(12, "crossover off")])
    assert len(run.last_run) == 4
    again = evolved(recipe, 12, 7, population=6, hidden=(16,))
    assert np.array_equal(run.cohort.looks, again.cohort.looks[again.cohort.ranking])
    assert all(map(np.array_equal, run.scorer.memory.values(), again.scorer.memory.values()))
    assert step(run).number == 13


def test_a_run_of_an_unknown_recipe_is_newer_and_not_damaged():
    document = json.loads(sample("swift.json"))
    del document["checksum"]
    document["data"]["settings"]["recipe"] = "future"
    with pytest.raises(NewerVersionError, match="no recipe 'future'"):
        RUN.load(json.dumps(document).encode())


@pytest.mark.long
def test_tiny_resumes_gene_for_gene_across_a_fresh_start():
    whole = evolved("tiny", 2000)
    record = next(each.generation for each in whole.achievements if each.kind == "perfect")
    resumed = RUN.load(RUN.dump(evolved("tiny", record)))
    while resumed.generation < 2000:
        step(resumed)
    assert np.array_equal(resumed.cohort.population.genes, whole.cohort.population.genes)
    assert resumed.history == whole.history


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("tiny", RUN),
        ("classic", RUN),
        ("../v2/duel", RUN),
        ("game", GAME),
        ("settings", PREFERENCES),
        ("../v2/settings-with-cards", PREFERENCES),
        ("ladder", RECORDS),
    ],
)
@given(data=strategies.data())
def test_any_damage_loads_or_is_our_error(name, codec, data):
    document = json.loads(sample(f"{name}.json"))
    del document["checksum"]  # Or the checksum would catch everything, and test nothing else.
    corrupt(document["data"], data)
    with suppress(FormatError):
        value = codec.load(json.dumps(document).encode())
        if codec is RUN:
            step(value)
            report(value)
        assert codec.dump(value)


@given(strategies.integers(0, 10**6), strategies.binary(min_size=1, max_size=4))
def test_damaged_bytes_never_load_as_a_different_run(place, junk):
    content = sample("swift.json")
    place %= len(content)
    with suppress(FormatError):
        run = RUN.load(content[:place] + junk + content[place + len(junk) :])
        assert RUN.dump(run) == RUN.dump(RUN.load(content))
