import json
from textwrap import dedent

import pytest

from game.cli import main


@pytest.fixture
def write(tmp_path):
    """Save a bot, given whole or as the body of its move."""

    def save(text, name="mine.py"):
        text = dedent(text).strip("\n") + "\n"
        if "def " not in text:
            text = "def move(position):\n" + "".join(f"    {line}\n" for line in text.splitlines())
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def run(capsys):
    def tournament(*arguments):
        assert main(["tournament", *map(str, arguments), "--json"]) == 0
        results = json.loads(capsys.readouterr().out)
        return results | {"by name": {each["name"]: each for each in results["standings"]}}

    return tournament
