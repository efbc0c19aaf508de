"""The exams behind the wall: their tiles, and that the answers are the champion's own."""

from collections import Counter

import numpy as np
import pytest

from game.core.agent import chances
from game.core.lines import other
from game.lab.recipes import RECIPES
from game.lab.report import report
from game.lab.run import start, step
from game.lab.settings import Settings
from game.lab.skills import skill_exam
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import is_right, questions
from game.store.runs import RUN
from game.ultimate.agents import SearchAgent
from game.ultimate.exam import HABITS, faulty_moves
from tests.support import NOUGHTS_RECIPES, evolved


def test_a_tile_is_one_position_in_all_its_turns_and_mirrors():
    exam = skill_exam("noughts")
    assert exam.tile_counts == [298, 199, 26, 37, 33]
    pairs = {(exam.tile_of[n], position.canonical()) for n, position in enumerate(questions())}
    assert len(pairs) == len({tile for tile, _ in pairs}) == len({each for _, each in pairs}) == 593


def test_a_right_answer_to_an_example_does_what_its_row_says():
    exam, seen = skill_exam("noughts"), Counter()
    for question in filter(exam.is_good_example, range(len(questions()))):
        position, skill = exam.position(question), exam.skill(question).name
        seen[skill] += 1
        for move in exam.right_moves(question):
            after, rival = position.play(move), other(position.turn)
            assert (after.winner is not None) == (skill == "Takes a win")
            if skill == "Blocks":
                assert move in position.winning_squares(rival)
            elif skill == "Makes a fork":
                assert move in position.fork_squares(position.turn)
            elif skill == "Stops a fork":  # Or it forces a reply that makes none.
                replies = after.winning_squares(position.turn) or after.moves
                assert not set(replies) & set(after.fork_squares(rival))
    assert len(seen) == 5


@pytest.mark.parametrize("recipe", NOUGHTS_RECIPES)
def test_every_3x3_answer_is_the_champions_own(recipe):
    shown = report(evolved(recipe, 2))
    agent, (moves, right) = NetAgent(shown.champion_net()), shown.answers
    exam = skill_exam("noughts")
    for question, position in enumerate(questions()):
        assert moves[question] in chances(agent, position)
        assert right[question] == is_right(agent, position)
        assert right[question] == (moves[question] in exam.right_moves(question))
    assert right.sum() == shown.champion.standing.score
    fills = exam.right_by_tile(shown.answers)
    assert ((fills > 0) & (fills < 1)).any() == (recipe == "classic")


@pytest.mark.long
def test_an_ultimate_answer_is_the_champions_own_and_is_judged_by_its_rows_habit():
    shown, exam = report(evolved("ultimate", 1, population=4)), skill_exam("ultimate")
    assert exam.tile_counts == [150] * 5
    assert 0 < shown.answers.right.mean() < 1
    for question in range(0, 750, 7):
        position, move = exam.position(question), shown.answers.moves[question]
        faulty = faulty_moves(position, HABITS[question // 150])
        assert move in chances(SearchAgent(shown.champion_net(), 0), position)
        assert set(exam.right_moves(question)) == set(position.moves) - set(faulty)
        assert shown.answers.right[question] == (move not in faulty)


@pytest.mark.parametrize("recipe", RECIPES)
def test_sitting_the_exam_in_every_generation_changes_no_result(recipe):
    settings = Settings.defaults(recipe, 5).changed(population=8)
    watched, alone, scores = start(settings), start(settings), set()
    for _ in range(6):
        scores.add(np.count_nonzero(report(watched).answers.right))
        step(watched)
        step(alone)
    watched.seconds = alone.seconds
    assert len(scores) > 1
    assert RUN.dump(watched) == RUN.dump(alone)
