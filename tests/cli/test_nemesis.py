import pytest

from game.cli import main, nemesis
from game.play.games import ULTIMATE
from game.play.nets import dump_net
from game.store.nemesis import NEMESIS
from tests.support import SAMPLES, agent_named

WHOLE = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())


def test_it_writes_the_levels_that_the_window_has(ask, tmp_path):
    folder = tmp_path / "new" / "ladder"
    answer = ask("nemesis", "--seed", WHOLE.seed, "--levels", 2, "--out", folder)
    files = sorted(folder.iterdir())
    assert answer == {
        "seed": WHOLE.seed,
        "levels": [
            {"level": level.number, "generation": level.generation, "nodes": 0, "file": str(file)}
            for level, file in zip(WHOLE.levels[:2], files, strict=True)
        ],
    }
    assert [file.read_text() for file in files] == [dump_net(each.net) for each in WHOLE.levels[:2]]


def test_asked_for_more_it_writes_all_and_keeps_what_was_there(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(nemesis, "all_levels", lambda *_: iter(WHOLE.levels))
    (tmp_path / "level-02.json").write_text("mine")
    for _ in range(2):
        assert main(["nemesis", "--levels", str(10**30), "--out", str(tmp_path)]) == 0
    assert "4000000" in capsys.readouterr().out
    budgets = [agent_named(file, ULTIMATE).nodes for file in sorted(tmp_path.glob("*.json"))]
    assert budgets == [level.nodes for level in WHOLE.levels]
    assert [file.read_text() for file in tmp_path.glob("*.bak")] == ["mine"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--levels", 0), "--levels must be 1 or more"),
        (("--seed", -1), "--seed must be from 0"),
        (("--workers", 0), "--workers must be from 1"),
        (("--out", ""), "name is empty"),
        (("--out", __file__), "it is a file"),
    ],
)
def test_bad_flags_are_refused_before_any_work(refusal, tmp_path, flags, cause):
    assert cause in refusal("nemesis", "--out", tmp_path / "ladder", *flags)
    assert not (tmp_path / "ladder").exists()
