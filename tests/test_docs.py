"""The manual's commands and links. Pytest runs its Python examples as doctests."""

import re
import runpy

import pytest

from game import api
from game.cli import main
from tests.support import ROOT, UNFINISHED

PAGES = [ROOT / "README.md", ROOT / "saves" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_each_command_prints_what_the_manual_shows(capsys):
    examples = re.findall(r"    \$ noughts (.*)\n((?:    .*\n)+)", read("docs/commands.md"))
    assert len(examples) >= 7
    for command, shown in examples:
        assert main(command.split()) == 0
        assert capsys.readouterr().out.split() == shown.split()


@pytest.mark.long
def test_the_documented_command_evolves_the_shipped_champion(tmp_path):
    (flags,) = re.findall(r"main\.py (train .* --out) assets/champion\.json", read("docs/lab.md"))
    assert main([*flags.split(), str(tmp_path / "again.json")]) == 0
    assert (tmp_path / "again.json").read_text(encoding="utf-8") == read("assets/champion.json")


def test_the_whole_public_api_is_documented():
    page = read("docs/api.md")
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / name if name else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_pupils_sheet_has_a_bot_that_wins_when_it_can_and_has_a_block_to_mend(tmp_path):
    sheet = read("docs/pupils.md")
    (source,) = re.findall(r"```python\n(.*?)```", sheet, re.DOTALL)
    (path := tmp_path / "bot.py").write_text(source, encoding="utf-8")
    assert api.audit(path).losing_game == (0, 1, 3, 2, 6)
    move = runpy.run_path(str(path))["move"]
    for position in UNFINISHED:
        assert move(position) in (position.winning_squares(position.turn) or position.moves[:1])
    rows = re.findall(r"\| `(position.*?)` \| `(.*?)` \|", sheet)
    assert len(rows) == 3
    for expression, value in rows:
        assert eval(expression, {"position": api.Position("X...O...X")}) == value.strip('"')
