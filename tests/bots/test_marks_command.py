import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from game.cli import main
from game.store import files
from tests.support import MAIN, ROOT, SAMPLES, posix_only, read_csv, wait_for

CASES = ROOT / "tests" / "bots" / "cases"
FIRST = "return position.moves[0]"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The class that the samples were made from."""
    monkeypatch.chdir(tmp_path)
    (folder := Path("7b", "May 2")).mkdir(parents=True)
    shutil.copy(CASES / "starter.py", folder / "a.py")
    shutil.copy(CASES / "returns_nothing.py", folder / "b.py")
    Path("7b", "=zoë.py").write_text("def move(position)\n", encoding="utf-8")
    Path("7b", "bo.zip").touch()
    return "7b"


def portable(path):
    return [row | {"path": row["path"].replace(os.sep, "/")} for row in read_csv(path)]


def test_the_file_and_the_table(folder, capsys):
    assert main(["marks", folder, "--csv", "marks.csv"]) == 0
    rows = portable(Path("marks.csv"))
    assert rows == read_csv(SAMPLES / "v5" / "marks.csv")
    assert [(row["hand_in"], row["mark"]) for row in rows] == [
        *[("'=zoë.py", "0"), ("bo.zip", ""), ("'May 2", "45"), ("'May 2", "21")]
    ]
    assert capsys.readouterr().out.splitlines() == [
        "hand-in       mark",
        "=zoë.py          0  SyntaxError, line 1",
        "bo.zip              bo.zip is an archive: unpack it where it is.",
        "May 2/b.py      45  returned nothing, line 26",
        "May 2/a.py      21",
    ]


def test_version_2_loses_only_the_score():
    old, new = (read_csv(SAMPLES / release / "marks.csv") for release in ("v4", "v5"))
    assert (old[0]["version"], new[0]["version"], next(iter(new[0]))) == ("1", "2", "hand_in")
    assert old[0].keys() ^ new[0].keys() == {"score", "hand_in", "mark", "sampled", "advice"}
    kept = [key for key in old[0] if key not in ("score", "version")]
    before, after = ({tuple(map(row.get, kept)) for row in rows} for rows in (old, new))
    assert before == after


def test_a_tournament_writes_the_same_file_and_first(folder, capsys):
    assert main(["tournament", folder, "easy", "--marks", "marks.csv", "--csv", "games.csv"]) == 0
    assert portable(Path("marks.csv")) == read_csv(SAMPLES / "v5" / "marks.csv")
    said = capsys.readouterr().err
    assert said.index("The marks are in") < said.index("The games are in")


def test_one_late_hand_in_is_marked_and_other_homework_is_not_run(write, capsys):
    late, other = write(FIRST, "late.py"), write("def move(board, player): pass\nopen('ran', 'w')")
    assert main(["marks", str(late), str(other), "--json"]) == 0
    first, second = json.loads(capsys.readouterr().out)["marks"]
    assert (first["hand_in"], first["path"], first["sampled"]) == ("late.py", str(late), False)
    assert (first["mark"], first["can_lose"], second["mark"]) == (19, True, None)
    assert "def move(board, player)" in second["problem"]
    assert not other.with_name("ran").exists()


@pytest.mark.parametrize("since", ["the start", "midway"])
def test_marks_go_beside_a_file_that_is_held_open(write, tmp_path, monkeypatch, capsys, since):
    (held := tmp_path / "marks.csv").write_text("last week's", encoding="utf-8")

    def refusing(act):
        def refuse(*paths, **options):
            if held in paths:
                raise PermissionError(13, "Permission denied")
            return act(*paths, **options)

        return refuse

    monkeypatch.setattr(files, "_PATIENCE_SECONDS", 0)
    for owner, name in [(os, "replace"), (Path, "rename"), (Path, "open")][
        : 2 + (since != "midway")
    ]:
        monkeypatch.setattr(owner, name, refusing(getattr(owner, name)))
    assert main(["marks", str(write(FIRST)), "--csv", str(held)]) == 0
    monkeypatch.undo()
    said = capsys.readouterr().err
    assert "marks.csv is open in another program" in said
    assert f"The marks are in {tmp_path / 'marks-2.csv'}" in said
    assert len(read_csv(tmp_path / "marks-2.csv")) == 1
    assert held.read_text(encoding="utf-8") == "last week's"


@posix_only
@pytest.mark.long
def test_a_slow_bot_holds_up_no_row_and_stopping_keeps_them(write, tmp_path):
    write("while True: pass", "a.py")
    write(FIRST, "b.py")
    path = tmp_path / "marks.csv"
    command = [
        *MAIN,
        "marks",
        tmp_path,
        "--csv",
        path,
        "--workers=1",
        "--move-seconds=99",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as marking:
        wait_for(path.exists)
        said = marking.stderr.readline()
        marking.send_signal(signal.SIGINT)
        printed, _ = marking.communicate()
    assert b"of 2 bots done. Waiting for a" in said
    assert json.loads(printed)["partial"]
    assert [(row["mark"], row["problem"][:10]) for row in read_csv(path)] == [
        *[("", "Not marked"), ("19", "")]
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gone.py", "there is no file or folder 'gone.py'"),
        ("easy", "give a bot, or a class's folder"),
        ("empty", "nothing to mark in empty"),
        ("7b --workers 0", "--workers must be from 1"),
        ("7b --csv nowhere/marks.csv", "cannot write --csv"),
    ],
)
def test_refusals(folder, capsys, arguments, cause):
    Path("empty").mkdir()
    assert main(["marks", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
