import json

import numpy as np
import pytest

from game.core.assets import asset
from game.ultimate.agents import SearchAgent, rookie_net, shipped_net
from game.ultimate.causes import merits
from game.ultimate.exam import FORMAT, HABITS, VERSION, faulty_moves, shipped_exam
from game.ultimate.move_effects import effects_of
from game.ultimate.net import UltimateNet
from tools import exam_mine


def test_the_asset_names_its_version_and_seed_and_asks_no_position_twice():
    document = json.loads(asset("ultimate-exam.json").read_bytes())
    assert (document["format"], document["version"]) == (FORMAT, VERSION)
    assert document["seed"] == exam_mine.SEED
    exam, count = shipped_exam(), exam_mine.QUESTIONS_A_HABIT
    assert exam.habits.tolist() == np.arange(len(HABITS)).repeat(count).tolist()
    assert len({each.position.key for each in exam.questions}) == len(HABITS) * count


@pytest.mark.parametrize("habit", HABITS)
def test_in_every_question_some_move_has_the_fault_and_the_better_one_has_the_merit(habit):
    for question in shipped_exam().on(habit).questions:
        assert question.faulty
        assert question.faulty == faulty_moves(question.position, habit)
        assert habit in merits(effects_of(question.position, question.better), "")


def test_the_tool_mines_the_shipped_exam_from_its_seed_and_another_from_another():
    first = shipped_exam().questions
    assert set(exam_mine.mine(exam_mine.SEED, 2).questions[:1]) <= set(first)
    others = {each.position for each in exam_mine.mine(2, 2).questions}
    assert not others & {each.position for each in first}


def test_each_answer_is_a_move_that_the_net_plays_and_is_marked_by_its_fault():
    exam, nets = shipped_exam().on(*HABITS, most=20), [rookie_net(), shipped_net()]
    for net, moves, wrong in zip(nets, *exam.sit(nets), strict=True):
        for question, move, is_wrong in zip(exam.questions, moves, wrong, strict=True):
            assert move in [each.square for each in SearchAgent(net, 0).choices(question.position)]
            assert is_wrong == (move in question.faulty)


def test_a_better_net_has_fewer_habits_and_one_with_no_opinion_gets_no_credit_for_ties():
    blank = UltimateNet.of(4, np.zeros(UltimateNet.size(4)))
    shipped, rookie, indifferent = shipped_exam().rates([shipped_net(), rookie_net(), blank])
    assert shipped.max() < 0.25
    assert shipped.mean() < rookie.mean() < indifferent.mean()
    assert indifferent.min() > 0.9
