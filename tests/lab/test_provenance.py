"""A net's provenance evolves it again, or says that it cannot."""

import json
from dataclasses import replace

import pytest

from game.cli import main
from game.lab.provenance import MOST_TUNINGS
from game.lab.run import carry_over, evolve, named_net, retune, step
from game.play.nets import dump_net, load_net, parse_net
from game.store.runs import RUN
from tests.support import SAMPLES, evolved

SMALL = {"population": 8, "hidden": (16,)}


def exported(run, individual):
    return parse_net(dump_net(named_net(run.settings, individual)))


def follow(provenance, folder):
    """Do as docs/formats.md says: train up to each tuning in turn, and then to the end."""
    settings = dict(provenance)
    last = {"generation": settings.pop("generation")}
    folder.mkdir()
    for stop in [*settings.pop("tunings", []), last]:
        flags = []
        for knob, value in settings.items():
            value = {True: "on", False: "off"}[value] if type(value) is bool else value
            flags += [f"--{knob.replace('_', '-')}", str(value).strip("[]")]
        settings = dict(stop)
        flags += ["--generations", str(settings.pop("generation")), "--run", str(folder / "run")]
        assert main(["train", *flags, "--out", str(folder / "net")]) == 0
    return load_net(folder / "net")


@pytest.mark.parametrize("recipe", ["swift", "duel"])
def test_every_champion_of_a_tuned_run_can_be_evolved_again(recipe, tmp_path):
    run = evolved(recipe, 0, **SMALL)
    for until, knobs in (
        (2, {"population": 12}),
        (6, {"mutation": 4.0, "crossover": False}),
        (12, {"crossover": True}),
    ):
        retune(run, run.settings.changed(**knobs))
        list(evolve(run, until))
        run = RUN.load(RUN.dump(run))
    retune(run, run.settings.changed(mutation=0.1))  # Which no net has felt yet.
    kept = [run.champion, *(each.individual for each in run.achievements)]
    assert len(run.champion.provenance["tunings"]) == 3
    for number, individual in enumerate(kept):
        net = exported(run, individual)
        assert dump_net(follow(net.provenance, tmp_path / str(number))) == dump_net(net)


def test_a_champion_that_is_carried_over_keeps_its_own_and_later_nets_own_up():
    run, swift = evolved("tiny", 2), evolved("swift", 5000).champion
    carry_over(run, swift)
    step(run)
    run = RUN.load(RUN.dump(run))
    assert exported(run, run.champion).provenance == json.loads(json.dumps(swift.provenance))
    assert run.champion.generation == 2
    assert "another run's champion" in run.attempt.best.provenance["cannot_repeat"]
    untouched = replace(run, origin={})
    carry_over(untouched, swift)  # It has one as small already.
    assert not untouched.origin


def test_too_many_tunings_to_record_are_owned_up_to():
    run = evolved("duel", 0, **SMALL)
    for number in range(MOST_TUNINGS + 1):
        assert "cannot_repeat" not in run.origin
        retune(run, run.settings.changed(mutation=2.0 + number))
    step(run)
    assert "cannot_repeat" in exported(run, run.champion).provenance


@pytest.mark.parametrize(
    ("sample", "repeatable"), [("v1/swift", False), ("v2/swift", False), ("v2/ultimate", True)]
)
def test_an_older_save_vouches_only_for_a_run_that_was_never_tuned(sample, repeatable):
    run = RUN.load((SAMPLES / f"{sample}.json").read_bytes())
    assert ("cannot_repeat" not in run.champion.provenance) == repeatable
    assert run.champion.provenance["seed"] == 7


def test_the_sample_of_version_3_opens_whole(tmp_path):
    content = (SAMPLES / "v3" / "swift.json").read_bytes()
    run = RUN.load(content)
    assert json.loads(RUN.dump(run))["data"].keys() >= json.loads(content)["data"].keys()
    assert run.origin["tunings"] == [{"generation": 4, "crossover": False}]
    net = exported(run, run.champion)
    assert dump_net(follow(net.provenance, tmp_path / "again")) == dump_net(net)
