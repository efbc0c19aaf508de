import json

import pytest

from game.cli import main


@pytest.fixture
def ask(capsys):
    """A command's JSON answer."""

    def run(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def refusal(capsys):
    """What a command says as it refuses bad input."""

    def run(*arguments):
        assert main(list(map(str, arguments))) == 2
        out, err = capsys.readouterr()
        assert not out
        assert 1 <= len(err.splitlines()) <= 2
        return err

    return run
