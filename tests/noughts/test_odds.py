from fractions import Fraction
from types import SimpleNamespace

import pytest

from game.core.agent import chances, evenly
from game.core.errors import NoughtsError
from game.noughts.odds import audit, odds
from game.noughts.rules import START
from tests.support import agent_named

# X wins/O wins, with X down the side and O across in the same order.
TABLE = """
easy      .5849/.2881 .1927/.6617 .0523/.8065 .0000/.9051 .0000/.7775 .0000/.9164 .9986/.0000
sabotaged .8544/.0716 .4470/.2401 .3012/.3246 .0000/.3866 .0000/.3485 .0000/.3923 .9942/.0000
medium    .9711/.0072 .5858/.0500 .2454/.2662 .0000/.0093 .0000/.2037 .0000/.0093 1.0000/.0000
hard      .9583/.0000 .5893/.0000 .7500/.0000 .0000/.0000 .0000/.0000 .0000/.0000 1.0000/.0000
minimax   .9678/.0000 .6427/.0000 .7669/.0000 .0000/.0000 .0000/.0000 .0000/.0000 1.0000/.0000
perfect   .9948/.0000 .6967/.0000 .8750/.0000 .0000/.0000 .0000/.0000 .0000/.0000 1.0000/.0000
loser     .0000/.5799 .0000/.9119 .0000/1.0000 .0000/1.0000 .0000/1.0000 .0000/1.0000 .0000/.0000
"""
ROWS = {name: cells for name, *cells in map(str.split, TABLE.strip().splitlines())}


def between(x, o):
    return odds(agent_named(x), agent_named(o))


@pytest.mark.parametrize("x", ROWS)
def test_the_table_of_odds(x):
    for o, cell in zip(ROWS, ROWS[x], strict=True):
        result = between(x, o)
        assert sum(result) == 1
        assert [round(float(p), 4) for p in (result.x, result.o)] == list(
            map(float, cell.split("/"))
        )


def test_exact_fractions():
    assert between("easy", "easy") == (Fraction(737, 1260), Fraction(8, 63), Fraction(121, 420))
    assert between("perfect", "easy").x == Fraction(191, 192)
    assert between("easy", "perfect").o == Fraction(866, 945)
    assert between("minimax", "easy").x == Fraction(75257, 77760)
    assert between("easy", "minimax").o == Fraction(2645, 3402)


@pytest.mark.parametrize("name", ["hard", "minimax", "perfect", "net"])
def test_those_who_cannot_lose(name):
    assert audit(agent_named(name)).losing_game is None


@pytest.mark.parametrize(
    ("name", "length"), [("easy", 5), ("sabotaged", 5), ("loser", 5), ("medium", 7)]
)
def test_a_losing_game_is_short_possible_and_lost(name, length):
    agent, position = agent_named(name), START
    game = audit(agent).losing_game
    loser = "XO"[len(game) % 2]
    for square in game:
        assert position.turn != loser or square in chances(agent, position)
        position = position.play(square)
    assert len(game) == length
    assert position.winner not in (None, loser)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (lambda position: position.moves, "must return Choice values"),
        (lambda position: None, "must return Choice values"),
        (lambda position: evenly([4]), "cannot play 4"),
        (lambda position: evenly([]), "add up to 0, not 1"),
        (lambda position: evenly(position.moves) * 2, "add up to 2, not 1"),
    ],
)
def test_a_faulty_agent_is_told_what_is_wrong(choices, cause):
    agent = SimpleNamespace(choices=choices)
    for examine in (audit, lambda agent: odds(agent_named("easy"), agent)):
        with pytest.raises(NoughtsError, match=cause):
            examine(agent)
