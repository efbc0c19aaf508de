import codecs

import pytest

from game.api import NetAgent, NoughtsError, chances, get_agent
from game.play.bots.file import MAX_BYTES, read_bot
from tests.support import NETTTT

BOTH = ("noughts", "ultimate")
MOVE = "def move(position):\n    return position.moves[-1]\n"
NAMED = f'NAME = "Zoë"\nGAMES = ["noughts"]\n{MOVE}'


@pytest.mark.parametrize(
    "content",
    [
        NAMED.encode(),
        codecs.BOM_UTF8 + NAMED.replace("\n", "\r\n").encode(),
        NAMED.replace("\n", "\r").encode(),
        NAMED.replace("    ", "\t").rstrip().encode(),
        f"# -*- coding: latin-1 -*-\n{NAMED}".encode("latin-1"),
        NAMED.encode("utf-16"),
    ],
    ids=["plain", "notepad", "old mac", "tabs", "coding line", "powershell"],
)
def test_a_file_as_people_save_it(tmp_path, content):
    path = tmp_path / "Мой bot.PY"
    path.write_bytes(content)
    file = read_bot(path)
    assert (file.name, file.games, file.problem) == ("Zoë", ("noughts",), "")
    assert chances(path, "X...O....") == {8: 1}


@pytest.mark.parametrize(
    ("settings", "name", "games"),
    [
        ("", "mine", BOTH),
        ('NAME: str = "A"\nGAMES: tuple[str, ...] = ("ultimate",)', "A", ("ultimate",)),
        ('GAMES = "Ultimate"', "mine", ("ultimate",)),
        ('NAME, GAMES = "B", {"ultimate", "noughts"}', "B", BOTH),
        ('NAME = "first"\nNAME = " two\\nlines "', "two lines", BOTH),
        ('NAME = f"Depth {1 + 1}"', "mine", BOTH),
        ('NAME = ""\nclass Inner:\n    NAME = "no"', "mine", BOTH),
    ],
)
def test_name_and_games_are_read_without_running_it(write, tmp_path, settings, name, games):
    file = read_bot(write(f"open({str(tmp_path / 'ran')!r}, 'w')\n{settings}\n{MOVE}"))
    assert (file.name, file.games, file.problem) == (name, games, "")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("games", ['["chess"]', "[]", "list(range(2))", "3"])
def test_games_that_cannot_be_read_are_refused_by_line(write, games):
    with pytest.raises(NoughtsError, match=r"GAMES must be written out.*mine\.py, line 2"):
        get_agent(write(f"import os\nGAMES = {games}\n{MOVE}"))


def test_a_syntax_error_costs_it_neither_its_name_nor_its_games(write):
    file = read_bot(write(NAMED.replace("):", ")")))
    assert (file.name, file.games, file.line) == ("Zoë", ("noughts",), 3)
    assert file.problem == "SyntaxError: expected ':'"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (NAMED.encode("latin-1"), "save it as UTF-8"),
        (b"#" * (MAX_BYTES + 1), "limit of 2 MB"),
        (b"x = 1\0", "null bytes"),
        (b"x = " + b"(" * 5000, "SyntaxError"),
        (None, "no such file"),
    ],
    ids=["ansi", "huge", "binary", "nested", "gone"],
)
def test_a_file_that_is_no_program(tmp_path, content, cause):
    if content:
        (tmp_path / "bad.py").write_bytes(content)
    with pytest.raises(NoughtsError, match=cause):
        get_agent(tmp_path / "bad.py")


def test_a_bot_under_another_name_is_not_run_but_recognised(write):
    with pytest.raises(NoughtsError, match=r"looks like a bot.*\.py"):
        get_agent(write(MOVE, "mine.py.txt"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_net_in_a_py_file_is_still_a_net(tmp_path, encoding):
    (tmp_path / "net.py").write_text("\n " + NETTTT.read_text(encoding="utf-8"), encoding=encoding)
    assert isinstance(get_agent(tmp_path / "net.py"), NetAgent)
