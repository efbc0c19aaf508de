"""Practise tests the player: what is due, what is asked, and what mends a position."""

from dataclasses import replace
from datetime import date, timedelta
from functools import reduce
from itertools import chain, permutations

import pytest

from game.noughts.coach.verdicts import judge
from game.noughts.rules import START, Position
from game.play import practise
from game.play.games import ULTIMATE
from game.play.history import Mistake, Place, habits
from game.play.practise import due, position_of, set_question, with_answer, with_asked
from game.ultimate.move_effects import effects_of
from tests.store.test_history import NO_BLOCK, played
from tests.support import UNFINISHED
from tests.ultimate.games import THROWN_AWAY, random_game
from tools.tour.history import reviewed

MONDAY = date(2027, 1, 4)


@pytest.fixture
def lost():
    return reviewed(played(NO_BLOCK))


def after(games, *days):
    """`days` are the tries at the first position, day by day."""
    (place,) = due(games, MONDAY).today
    for number, tries in enumerate(days):
        for is_right in tries:
            games = with_answer(games, place, is_right, MONDAY + timedelta(number))
    return games


def with_mistake(past, *mistake, **changes):
    findings = past.findings._replace(mistakes=(Mistake(*mistake),))
    return replace(past, findings=findings, **changes)


@pytest.mark.parametrize(
    ("days", "is_mended"),
    [
        ([[True]], False),
        ([[True, True]], False),
        ([[True], [True]], True),
        ([[True, False], [], [True]], True),
        ([[False, True], [True]], False),
        ([[True], [False, True]], False),
        ([[True], [False], [True]], False),
        ([[True], [False], [True], [True]], True),
    ],
)
def test_a_right_first_try_on_two_days_with_no_miss_between_mends_it(lost, days, is_mended):
    games, last = after((lost,), *days), MONDAY + timedelta(len(days) - 1)
    assert list(map(len, due(games, last))) == [0, not is_mended]
    assert list(map(len, due(games, last + timedelta(1)))) == [not is_mended, 0]


def test_it_is_turned_only_for_the_answer_that_would_mend_it(lost):
    def cells(*days):
        (place,) = due(after((lost,), *days), MONDAY + timedelta(9)).today
        return str(position_of(place)[0])

    assert cells() == cells([False]) == cells([True], [False]) == "XXO.O...."
    assert cells([True]) == "O..XO.X.."


def test_once_asked_it_stays_due_after_its_game_has_left_the_last_ten(lost):
    won = reviewed(played((4, 1, 0, 2, 8)))
    later = tuple(replace(won, id=str(number)) for number in range(30))
    assert due((*later, lost), MONDAY).today == []
    (asked,) = with_asked((lost,), due((lost,), MONDAY).today[0])
    assert len(due((*later, asked), MONDAY).today) == 1
    assert len(due((*later, replace(asked, findings=None)), MONDAY).today) == 1


def test_a_position_is_mended_in_every_game_until_it_is_missed_anew(lost):
    games = after((lost, reviewed(played((1, 4, 0, 2, 3, 6)))), [True], [True])
    assert (len(habits(games)[0].places), due(games, MONDAY).today) == (2, [])
    assert len(due((replace(lost, id="new"), *games), MONDAY).today) == 1


def test_an_ordinary_game_does_not_clear_the_same_position_against_loser(lost):
    games = (lost, with_mistake(lost, 4, "", 0, id="loser", reverse=True))
    ordinary, _ = due(games, MONDAY).today
    for day in (1, 2):
        games = with_answer(games, ordinary, True, MONDAY + timedelta(day))
    assert [place.past.id for place in due(games, MONDAY).today] == ["loser"]


def test_two_places_are_one_position_only_if_every_mark_is_the_same(lost):
    boards = {}
    for moves in chain.from_iterable(permutations(range(9), marks) for marks in range(5)):
        key = Place(replace(lost, moves=moves), Mistake(len(moves), "", 0)).key
        boards.setdefault(key, set()).add(reduce(Position.play, moves, START).cells)
    assert {len(cells) for cells in boards.values()} == {1}
    assert len(boards) == len(set().union(*boards.values()))


@pytest.mark.parametrize("cause", ["missed-win", "allows-win"])
@pytest.mark.parametrize("turns", [4, 5])
def test_a_forced_win_of_more_than_four_moves_is_no_habit(lost, cause, turns):
    games = (with_mistake(lost, 36, cause, turns, game=ULTIMATE, moves=THROWN_AWAY),)
    assert len(habits(games)) == len(due(games, MONDAY).today) == (turns == 4)


@pytest.mark.long
@pytest.mark.parametrize("reverse", [False, True])
def test_in_every_3x3_position_at_most_half_of_the_moves_are_right(lost, reverse, monkeypatch):
    asked = set()
    for position in UNFINISHED:
        errors = [
            each for move in position.moves if (each := judge(position, move, reverse)).better
        ]
        for error in errors[:1]:
            monkeypatch.setattr(practise, "position_of", lambda _, at=(position, error.move): at)
            place = Place(replace(lost, reverse=reverse), Mistake(0, error.cause or "", 0))
            question = set_question(place)
            faulty = {each.move for each in errors}
            wanted = faulty if question.asks_for_fault else {*position.moves} - faulty
            assert question.right == wanted
            assert 0 < len(wanted) <= len(position.moves) / 2
            asked.add(question.asks_for_fault)
    assert asked == {False, True}


def test_any_move_that_gives_away_a_board_is_right_also_on_the_turned_board(lost):
    def giving(position):
        return {move for move in position.moves if effects_of(position, move).gives}

    position = next(
        each for each in random_game(1) if len(giving(each)) == 2 and 7 <= len(each.moves) <= 9
    )
    moves = (*position.history, min(giving(position)))
    games = (with_mistake(lost, position.marks, "gives-board", 0, game=ULTIMATE, moves=moves),)
    (place,) = due(after(games, [True]), MONDAY + timedelta(1)).today
    question = set_question(place)
    assert question.words == "Which move would give away a board?"
    assert question.position.cells != position.cells
    assert question.played in question.right == giving(question.position)
    assert len(question.right) == 2
