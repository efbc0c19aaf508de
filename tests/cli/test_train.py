import csv
import json
import os
import signal
import subprocess

import pytest

from game.cli import main
from game.store.locks import claim
from tests.support import (
    MAIN,
    NETTTT,
    NOUGHTS_RECIPES,
    fill_the_disk,
    noughts,
    posix_only,
    wait_for,
)


def stored(path):
    data = json.loads(path.read_text(encoding="utf-8"))["data"]
    del data["seconds"]
    return data


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize("seed", range(20))
def test_swift_exports_a_perfect_net(ask, tmp_path, seed):
    result = ask("train", "--seed", seed, "--generations", 5000, "--out", tmp_path / "net")
    assert list(result) == ["recipe", "seed", "generation", "score", "age", "hidden", "seconds"]
    assert (result["seed"], result["score"], result["hidden"]) == (seed, 4298, 128)
    assert ask("audit", tmp_path / "net") == {
        "score": 4298,
        "age": 8,
        "can_lose": False,
        "losing_game": None,
    }


@pytest.mark.long
@pytest.mark.parametrize("recipe", NOUGHTS_RECIPES)
def test_twenty_generations_equal_ten_and_ten_in_a_new_process(ask, tmp_path, recipe):
    whole, halves, log = tmp_path / "whole", tmp_path / "halves", tmp_path / "log.csv"
    common = ("train", "--recipe", recipe, "--seed", 5, "--population", 150)
    ask(*common, "--generations", 20, "--run", whole)
    ask(*common, "--generations", 10, "--run", halves, "--workers", 2, "--log", log)
    with log.open("a", encoding="utf-8") as file:
        file.write("11,as a kill would leave it\n12,cut sh")
    assert (
        noughts(
            "train", "--generations", 20, "--run", halves, "--workers", 3, "--log", log
        ).returncode
        == 0
    )
    assert stored(halves) == stored(whole)
    assert [row["generation"] for row in rows(log)] == [str(n) for n in range(1, 21)]
    assert all(row["score"] for row in rows(log))


def test_knobs_and_limits(ask):
    result = ask(
        "train", "--recipe", "classic", "--hidden", "6,4,2", "--population", 2, "--generations", 3
    )
    assert (result["hidden"], result["generation"]) == (12, 3)
    assert ask("train", "--generations", 0)["generation"] == 0
    assert ask("train", "--recipe", "tiny", "--hidden", 16, "--seconds", 0.2)["seconds"] >= 0.2


@pytest.mark.long
@posix_only
@pytest.mark.parametrize("interruption", ["SIGINT", "SIGHUP"])
def test_ctrl_c_or_a_hang_up_still_writes_everything(ask, tmp_path, interruption):
    out, run, log = (tmp_path / name for name in ("net", "run", "log"))
    flags = ["--recipe", "classic", "--json", "--out", out, "--run", run, "--log", log]
    process = subprocess.Popen(
        [*MAIN, "train", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # Even under nohup.
    )
    wait_for(lambda: log.exists() and log.stat().st_size > 1000)
    process.send_signal(getattr(signal, interruption))
    printed, complaint = process.communicate()
    result = json.loads(printed)
    assert process.returncode == 0
    assert b"Traceback" not in complaint
    assert b"Ctrl-C stops it" in complaint
    assert result["generation"] == stored(run)["generation"] == len(rows(log))
    assert ask("audit", out)["score"] == result["score"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--population 100000", "population must be"),
        ("--workers 0", "workers must be"),
        ("--seconds nan", "seconds must be"),
        ("--generations ten", "not a whole number"),
        ("--recipe swfit", "swift"),
        ("--out no/such/folder/net.json", "there is no folder"),
        ("--log .", "it is a folder"),
        *((f"--{flag} new/", "it is a folder") for flag in ("out", "run", "log")),
        *((f"--{flag} -", "standard output") for flag in ("out", "run", "log")),
        ("--run same --out same.bak", "the same file"),
        ("--out same --run ./same", "the same file"),
    ],
)
def test_bad_flags_are_found_before_training(refusal, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal("train", "--recipe", "classic", *flags.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("content", [b"", b"my essay", NETTTT.read_bytes()], ids=range(3))
def test_a_file_that_is_not_a_run_is_left_untouched(refusal, tmp_path, content):
    (tmp_path / "run").write_bytes(content)
    assert "cannot resume" in refusal("train", "--run", tmp_path / "run", "--log", tmp_path / "log")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"run": content}


def test_a_run_keeps_its_seed_its_lock_and_its_spare(ask, refusal, tmp_path):
    run = tmp_path / "run"
    ask("train", "--seed", 1, "--generations", 4, "--run", run)
    assert "--seed 1" in refusal("train", "--seed", 2, "--run", run)
    with claim(run):
        assert "in use" in refusal("train", "--run", run)
    run.write_bytes(run.read_bytes()[:100])
    result = ask("train", "--generations", 0, "--run", run)
    assert (result["seed"], result["generation"]) == (1, 4)
    assert (tmp_path / "run.damaged").stat().st_size == 100


def test_a_full_disk_is_reported_and_the_old_run_is_intact(ask, tmp_path, monkeypatch, capsys):
    run = tmp_path / "run"
    ask("train", "--generations", 4, "--run", run)
    fill_the_disk(monkeypatch)
    assert main(["train", "--generations", "8", "--run", str(run), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (json.loads(out)["generation"], stored(run)["generation"]) == (8, 4)
    assert "not saved: no space left" in err


def test_a_closed_pipe_costs_no_file(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*MAIN, "train", "--generations", "3", "--out", tmp_path / "net"]
    status = subprocess.call(command, stdout=writer, stderr=writer)
    os.close(writer)
    assert status == 0
    assert (
        json.loads((tmp_path / "net").read_text(encoding="utf-8"))["provenance"]["recipe"]
        == "swift"
    )


@pytest.mark.long
@posix_only
def test_a_closed_terminal_costs_no_file(tmp_path):
    screen, terminal = os.openpty()
    command = [*MAIN, "train", "--recipe", "classic", "--seconds", "0.5", "--out", tmp_path / "net"]
    process = subprocess.Popen(command, stdout=terminal, stderr=terminal)
    os.close(terminal)
    os.read(screen, 1)
    os.close(screen)
    process.wait()
    assert (
        json.loads((tmp_path / "net").read_text(encoding="utf-8"))["provenance"]["recipe"]
        == "classic"
    )


@pytest.mark.skipif(os.name != "posix" or not os.path.exists("/dev/full"), reason="no /dev/full")
def test_a_full_disk_on_standard_output_is_one_line(tmp_path):
    with open("/dev/full", "w", encoding="utf-8") as full:
        command = [*MAIN, "train", "--generations", "1", "--out", tmp_path / "net"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr.endswith("cannot write to standard output: no space left on device\n")
    assert (tmp_path / "net").exists()


def test_another_runs_log_is_kept_and_a_broken_one_refused(ask, refusal, tmp_path, capsys):
    run, log = tmp_path / "run", tmp_path / "log.csv"
    ask("train", "--seed", 1, "--generations", 3, "--log", log)
    other = log.read_bytes()
    ask("train", "--seed", 2, "--generations", 5, "--run", run)
    assert main(["train", "--generations", "7", "--run", str(run), "--log", str(log)]) == 0
    assert "log.csv.bak" in capsys.readouterr().err
    assert (tmp_path / "log.csv.bak").read_bytes() == other
    assert [row["generation"] for row in rows(log)] == ["6", "7"]
    log.write_bytes(broken := log.read_bytes().replace(b"high", b"best"))
    assert 'log.csv: it has no "high" column' in refusal("train", "--run", run, "--log", log)
    assert log.read_bytes() == broken


def test_a_deleted_run_starts_afresh_and_its_spare_is_kept(ask, tmp_path):
    run = tmp_path / "run.json"
    ask("train", "--generations", 3, "--run", run)
    before = run.read_bytes()
    run.unlink()
    assert ask("train", "--generations", 1, "--run", run)["generation"] == 1
    assert (tmp_path / "run.json.bak.bak").read_bytes() == before
