import re
import runpy

import pytest

from game.cli import main
from tests.support import ROOT

GUIDE = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")


@pytest.mark.long
def test_the_guides_bots_do_what_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = re.findall(r"This is `(\w+\.py)`.*?```python\n(.*?)```", GUIDE, re.DOTALL)
    for name, source in files:
        (tmp_path / name).write_text(source, encoding="utf-8")
    examples = re.findall(r"    \$ noughts (.*)\n((?:    .*\n)+)", GUIDE)
    assert (len(files), len(examples)) == (GUIDE.count("```python"), GUIDE.count("$ noughts"))
    assert examples
    for command, shown in examples:
        assert main(command.split()) == (2 if "broken" in command else 0)
        assert "".join(capsys.readouterr()).split() == shown.split()
    runpy.run_path("breed.py")
    assert capsys.readouterr().out.split() == re.findall(r"`(\d+%)`", GUIDE)
