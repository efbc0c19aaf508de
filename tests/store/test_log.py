import re

import pytest

from game.core.errors import FormatError
from game.store.log import Row, TrainingLog

HEADER = "generation,high,average,score,age,hidden,seconds,version\n"
LINES = ["1,90,50.25,90,0,16,0.001,1\n", "2,,,0.125,,16,0.002,1\n", "3,95,60.75,95,1,16,0.003,1\n"]
ROWS = [
    Row(1, 90, 50.25, 90, 0, 16, 0.001),
    Row(2, None, None, 0.125, None, 16, 0.002),
    Row(3, 95, 60.75, 95, 1, 16, 0.003),
]
TWO, THREE = HEADER + "".join(LINES[:2]), HEADER + "".join(LINES)

# How a spreadsheet saves a log again. The new rows must come out in the same style.
STYLES = {
    "as written": str.encode,
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "quoted decimal commas": lambda text: re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', text).encode(),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "header case": lambda text: text.title().encode(),
    "quotes": lambda text: re.sub("([a-z]+|^1|90)", r'"\1"', text, flags=re.M).encode(),
    "title": lambda text: ("Zoë's run\n\n" + text).encode("cp1252"),
    "rounded": lambda text: text.replace("50.25", "50.3").encode(),
    "blank rows": lambda text: text.replace("\n2", "\n,,,,,,,\n\n2").encode(),
    "notes": lambda text: (
        re.sub("^(?=.)", ",", text, flags=re.M).replace("\n,1", '\n"a\nnote",1').encode()
    ),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.csv"


def resume(path, generation=2):
    log = TrainingLog(path, generation, ROWS[:generation])
    for row in ROWS[generation:]:
        log.write(row)
    log.close()
    return log.notice


def folder(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


def test_a_new_log(path):
    assert not resume(path, 0)
    assert folder(path) == {"log.csv": THREE.encode()}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("text", [TWO, TWO.rstrip()], ids=["newline", "no last newline"])
def test_a_log_is_continued_in_its_own_style(path, style, text):
    path.write_bytes(STYLES[style](text))
    assert not resume(path)
    assert folder(path) == {"log.csv": STYLES[style](THREE)}


@pytest.mark.parametrize("mark", [",", ".", "\xa0"])
def test_thousands_may_be_grouped(path, mark):
    text = HEADER.replace(",", ";") + f"999;;;;;;;1\n1{mark}000;4{mark}298;;;;;;1\n"
    path.write_bytes(text.encode())
    TrainingLog(path, 1000, [Row(1000, 4298)]).close()
    assert folder(path) == {"log.csv": text.encode()}


@pytest.mark.parametrize("tail", ["3,1,1,1,1,1,9,1\n4,1,1,1,1,1,9,1\n", "3,95,6", "1"])
def test_rows_past_the_checkpoint_are_written_again_and_a_copy_is_kept(path, tail):
    path.write_bytes((TWO + tail).encode())
    assert "log.csv.bak" in resume(path)
    assert folder(path) == {"log.csv": THREE.encode(), "log.csv.bak": (TWO + tail).encode()}


@pytest.mark.parametrize(
    ("content", "generation"),
    [
        (TWO.encode(), 0),
        (TWO.replace("50.25", "50.26").encode(), 2),
        (b"my essay", 2),
        (b"generation,name\n1,Ada\n", 2),
        (b"\xff\xfe\0" + bytes(range(256)) * 99, 2),
    ],
    ids=range(5),
)
def test_any_other_file_moves_to_an_unused_name(path, content, generation):
    path.write_bytes(content)
    path.with_name("log.csv.bak").write_bytes(b"older")
    assert "log.csv-2.bak" in resume(path, generation)
    assert folder(path) == {
        "log.csv": (HEADER + "".join(LINES[generation:])).encode(),
        "log.csv.bak": b"older",
        "log.csv-2.bak": content,
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TWO.replace("age,h", "h"), 'no "age" column'),
        (TWO + "mean,90\n", "line 4 has 'mean'"),
        (HEADER + "".join(reversed(LINES)), "line 3 is out of order"),
        (TWO.replace(",1\n", ",2\n"), "newer version"),
    ],
)
def test_what_cannot_be_continued_is_left_untouched(path, text, cause):
    path.write_bytes(text.encode())
    with pytest.raises(FormatError, match=cause):
        resume(path)
    assert folder(path) == {"log.csv": text.encode()}
