import csv
import json
import os
import signal
import subprocess

import psutil
import pytest

from game.cli import main
from game.lab.experiment import comparable
from game.lab.recipes import RECIPES
from tests.support import MAIN, SAMPLES, fill_the_disk, is_gone, posix_only, wait_for

QUICK = ["--seeds", "2", "--generations", "3", "--population", "8"]


def rows(path, without="seconds"):
    with path.open(newline="", encoding="utf-8") as file:
        return [{**row, without: None} for row in csv.DictReader(file)]


def test_each_run_is_the_one_that_train_makes_and_old_files_are_kept(ask, tmp_path):
    table, log = tmp_path / "runs.csv", tmp_path / "log.csv"
    table.write_text("precious", encoding="utf-8")
    log.write_text("dear", encoding="utf-8")
    shared = ["--recipe", "classic", "--generations", 3, "--population", 8, "--crossover", "off"]
    files = ["--csv", table, "--log", log]
    result = ask("compare", "--vary", "Hidden=27x9, +9", "--seeds", 2, "--seed", 7, *shared, *files)
    runs, lines = [], []
    for value, cell in (("27x9", "27x9"), ("+9", "'+9")):
        for seed in (7, 8):
            own = tmp_path / f"{value} {seed}.csv"
            alone = ask("train", *shared, "--hidden", value, "--seed", seed, "--log", own)
            figures = {"seed": seed, "generation": 3, "score": alone["score"], "finished": False}
            runs.append({"value": value, **figures})
            name = {"setting": "hidden", "value": cell, "seed": str(seed)}
            lines += [{**name, **row} for row in rows(own)]
    assert result["runs"] == runs
    assert result["values"][0]["score"]["median"] == (runs[0]["score"] + runs[1]["score"]) / 2
    assert rows(log) == sorted(lines, key=lambda line: line["seed"])
    assert [(row["hidden"], row["crossover"], int(row["score"])) for row in rows(table)] == [
        (run["value"].lstrip("+"), "off", run["score"]) for run in runs
    ]
    assert (tmp_path / "runs.csv.bak").read_text(encoding="utf-8") == "precious"
    assert (tmp_path / "log.csv.bak").read_text(encoding="utf-8") == "dear"


def test_the_files_are_as_in_the_samples_and_the_table_sums_them_up(tmp_path, capsys):
    table, log = tmp_path / "experiment.csv", tmp_path / "experiment-log.csv"
    files = ["--csv", str(table), "--log", str(log)]
    assert main(["compare", "--vary", "partial-credit=on,off", *QUICK, *files]) == 0
    for path in (table, log):
        assert rows(path) == rows(SAMPLES / "v2" / path.name)
    _, on, _, sentence = capsys.readouterr().out.splitlines()
    median = sum(int(row["score"]) for row in rows(table)[:2]) / 2
    assert on.split()[:9] == [*["on", "0", "of", "2", "3", "3", "to", "3"], f"{median:,g}"]
    assert "cannot be told from luck" in sentence


def test_recipes_are_compared_each_with_its_own_defaults(ask, tmp_path):
    flags = ["--seeds", 1, "--seconds", 0, "--workers", 1, "--csv", tmp_path / "runs.csv"]
    result = ask("compare", "--recipe", "swift", "--vary", "recipe=Swift,duel", *flags)
    assert [(run["value"], run["generation"]) for run in result["runs"]] == [
        ("Swift", 0),
        ("duel", 0),
    ]
    assert [row["population"] for row in rows(tmp_path / "runs.csv")] == ["100", "64"]


def test_a_full_disk_still_gives_the_result(tmp_path, monkeypatch, capsys):
    fill_the_disk(monkeypatch)
    flags = ["--json", "--workers", "1", "--csv", str(tmp_path / "runs.csv")]
    assert main(["compare", "--vary", "generations=0,1", "--seeds", "1", *flags]) == 2
    out, err = capsys.readouterr()
    assert [run["generation"] for run in json.loads(out)["runs"]] == [0, 1]
    assert "runs.csv not saved: no space left" in err


@posix_only
def test_ctrl_c_keeps_what_has_finished_and_leaves_no_process(tmp_path):
    table, log = tmp_path / "runs.csv", tmp_path / "log.csv"
    flags = ["--recipe", "tiny", "--vary", "generations=5,1000000000", "--workers", "2", "--json"]
    process = subprocess.Popen(
        [*MAIN, "compare", *flags, "--csv", table, "--log", log],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    wait_for(lambda: log.exists() and len(rows(log)) >= 5)
    children = psutil.Process(process.pid).children()
    os.killpg(process.pid, signal.SIGINT)
    printed, complaint = process.communicate()
    result = json.loads(printed)
    assert process.returncode == 0
    assert b"Stopped after" in complaint
    assert {run["value"] for run in result["runs"]} == {"5"}
    assert len(result["runs"]) == len(rows(table)) == len(rows(log)) / 5
    assert "did better" not in result["conclusion"]
    wait_for(lambda: all(map(is_gone, children)))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--vary"),
        ("--vary mutaton=1,2", "no setting 'mutaton'; did you mean mutation?"),
        ("--vary colour=red", "no setting 'colour'"),
        ("--vary mutation", "lacks a value"),
        ("--vary mutation=1,,2", "lacks a value"),
        ("--vary mutation=1,=2", "--vary mutation: '=2' is not a number"),
        ("--vary mutation=1,nan", "mutation must be from 0 to 100, not nan"),
        ("--vary mutation=1,1.0", "1 and 1.0 are the same value"),
        ("--vary population=1,000,2,000", "has 1,000. Commas go between values"),
        ("--vary generations=500,10,000", "thousands separator"),
        ("--vary population=1,500,2,500", "thousands separator"),
        ("--vary population=100,1,200", "thousands separator"),
        ("--vary partial_credit=on,no", "'no' is neither on nor off"),
        ("--vary rematches=on,off", "swift has no rematches"),
        ("--vary hidden=128,27x9", "multiple of 8"),
        ("--vary generations=5,-1", "generations must be 0 or more"),
        ("--vary recipe=swift,quick", "no recipe 'quick'"),
        ("--vary recipe=swift,duel --recipe tiny", "--recipe fixes what --vary varies"),
        ("--vary seed=1,2", "cannot vary seed: every value is run with the same seeds"),
        ("--vary workers=1,2", "never changes a result"),
        ("--vary clones=1,2 --clones 3", "--clones fixes what --vary varies"),
        ("--vary clones=1,2 --vary mutation=1,2", "one setting at a time"),
        ("--vary clones=1,2 --seeds 501", "1,002 runs are too many; the limit is 1,000"),
        (f"--vary clones=1,2 --seeds {10**30}", "too many"),
        ("--vary clones=1,2 --seeds 0", "seeds must be 1 or more"),
        ("--vary clones=1,2 --seed -1", "seed must be from 0"),
        ("--vary clones=1,2 --workers 0", "workers must be from 1"),
        ("--vary clones=1,2 --out net.json", "compare has no --out"),
        ("--vary clones=1,2 --run run.json", "compare has no --run"),
        ("--vary clones=1,2 --csv same --log same", "the same file"),
        ("--vary clones=1,2 --csv nowhere/runs.csv", "there is no folder"),
        *(
            (f"--vary recipe=swift,{recipe}", f"{recipe} plays another game")
            for recipe in RECIPES
            if recipe not in comparable()
        ),
    ],
)
def test_bad_input_is_refused_by_name(refusal, flags, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal("compare", *flags.split())
    assert not list(tmp_path.iterdir())
