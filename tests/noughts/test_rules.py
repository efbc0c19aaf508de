import pickle
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, replace
from functools import cache
from itertools import product

import pytest
from hypothesis import given, strategies

from game.core.errors import (
    IllegalMoveError,
    ImpossibleBoardError,
    MalformedBoardError,
    NoughtsError,
)
from game.noughts.rules import START, Position, all_positions
from tests.support import UNFINISHED


def test_position_counts():
    assert len(all_positions()) == 5478
    assert len(UNFINISHED) == 4520
    assert len({position.canonical() for position in all_positions()}) == 765


def test_complete_game_counts():
    @cache
    def endings(position):
        if position.finished:
            return Counter([position.winner])
        return sum((endings(position.play(square)) for square in position.moves), Counter())

    assert endings(START) == {"X": 131_184, "O": 77_904, None: 46_080}


def test_exactly_the_reachable_boards_are_possible():
    accepted = set()
    for cells in product("XO.", repeat=9):
        with suppress(ImpossibleBoardError):
            accepted.add(Position("".join(cells)))
    assert accepted == set(all_positions())


def test_a_win_on_the_ninth_move_is_not_a_draw():
    assert Position("XOOXOX.XO").play(6).winner == "X"


def test_both_diagonals_win_at_once():
    position = Position("XOXOXOXOX")
    assert (position.winner, position.winning_lines) == ("X", ((0, 4, 8), (2, 4, 6)))


def test_every_illegal_move_is_refused():
    for position in all_positions():
        for square in set(range(-1, 10)) - set(position.moves):
            with pytest.raises(IllegalMoveError):
                position.play(square)


@pytest.mark.parametrize(
    "text",
    [
        *("X...O...X", "x...o...x", "X---O---X", "X___0___X", "X../.O./..X", "X..|.O.|..X"),
        *("X..,.O.,..X", "X.. .O. ..X", " x . .\r\n. o .\r\n. . x\n", "\ufeffX…O…X"),
    ],
)
def test_every_spelling_of_a_board(text):
    assert Position.parse(text) == Position("X...O...X")


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("X...O...", MalformedBoardError, "has 8"),
        ("X..?O...X", MalformedBoardError, "character 4"),
        ("." * 5000, MalformedBoardError, "5,000 characters"),
        ("O........", ImpossibleBoardError, "X moves first"),
        ("XX.......", ImpossibleBoardError, "at most one ahead"),
        ("XXXOOO...", ImpossibleBoardError, "both sides"),
        ("XXXOO.O..", ImpossibleBoardError, "O has moved after X already won"),
        ("OOOXX.XX.", ImpossibleBoardError, "X has moved after O already won"),
    ],
)
def test_a_bad_board_names_the_cause(text, kind, cause):
    with pytest.raises(kind, match=cause):
        Position.parse(text)


@given(strategies.text() | strategies.text("XOxo0.-_/ ", min_size=9, max_size=12))
def test_any_text_is_a_reachable_board_or_our_error(text):
    with suppress(NoughtsError):
        assert Position.parse(text) in all_positions()


def test_a_position_is_a_frozen_value_of_its_cells_alone():
    position = START.play(4)
    assert asdict(position) == {"cells": "....X...."}
    assert replace(position, cells="XXXOO....").winner == "X"
    for twin in (pickle.loads(pickle.dumps(position)), deepcopy(position)):
        assert (twin, hash(twin), twin.turn) == (position, hash(position), "O")
        assert twin.play(0) == Position("O...X....")
    assert len(pickle.dumps(START)) < 300  # It does not carry the positions that follow it.
    for name in ("cells", "turn", "moves", "winner", "finished"):
        with pytest.raises(AttributeError):
            setattr(position, name, None)
    with pytest.raises(NoughtsError, match="whole number"):
        position.play(1.0)
