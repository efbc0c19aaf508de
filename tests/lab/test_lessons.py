"""A Nemesis's next level is bred against a habit from the game that the last one lost."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.lab.lessons import Mistake, habit_to_lose, lesson_of, mistakes_in, rates_of
from game.lab.nemesis import evolve_level
from game.lab.scorers.next_level import UNMENDED, NextLevelScorer
from game.play.nemesis import NoLesson, position_after
from game.ultimate.agents import rookie_net, shipped_net
from game.ultimate.causes import lacks
from game.ultimate.exam import HABITS, Exam, shipped_exam
from game.ultimate.move_effects import effects_of
from game.ultimate.sparring import Sparrer
from tests.ui.nemeses import TAUGHT

FIRST, GAME = TAUGHT.levels[0], TAUGHT.lost_games[1]
ROOKIE, SHIPPED = (replace(FIRST, net=net()) for net in (rookie_net, shipped_net))


def mistakes_on(*habits):
    return [Mistake(each, each.faulty[0]) for each in shipped_exam().on(*habits, most=1).questions]


def test_a_mistake_is_the_losers_own_move_and_shows_a_habit_that_it_has():
    mistakes, rates = mistakes_in(GAME, FIRST), rates_of(FIRST)
    assert mistakes
    for question, played in mistakes:
        position = question.position
        assert (*question.history, played) == GAME[: position.marks + 1]
        assert position.turn != position_after(GAME).winner
        assert played in FIRST.choices(position)
        assert lacks(effects_of(position, played), question.habit)
        assert rates[question.habit] > 0.06
    assert len(mistakes_in(GAME, SHIPPED)) < len(mistakes) / 2
    assert mistakes_in((), FIRST) == []


def test_the_habit_is_its_commonest_of_those_that_it_showed_but_seldom_the_last_one_again():
    assert habit_to_lose(ROOKIE, []) == "gives-board"
    assert habit_to_lose(ROOKIE, mistakes_on("misses-two")) == "misses-two"
    shown = mistakes_on("misses-two", "gives-board")
    assert habit_to_lose(ROOKIE, shown) == "gives-board"
    lesson = TAUGHT.levels[1].lesson._replace(cause="gives-board")
    assert habit_to_lose(replace(ROOKIE, lesson=lesson), shown) == "misses-two"


def test_a_lesson_needs_both_a_mended_position_and_a_rarer_habit():
    exam = shipped_exam().on("gives-board", most=100)
    rookie, shipped = exam.sit([ROOKIE.net, SHIPPED.net]).wrong

    def lesson(child, last, where):
        question = exam.questions[np.flatnonzero(where)[0]]
        return lesson_of(child, last, [Mistake(question, question.faulty[0])])

    assert lesson(SHIPPED, ROOKIE, rookie & ~shipped).cause == "gives-board"
    assert lesson(SHIPPED, ROOKIE, shipped) is None
    assert lesson(SHIPPED, SHIPPED, rookie & ~shipped) is None


def test_the_scorer_wants_the_habit_lost_the_mistake_mended_and_earlier_lessons_kept():
    def misfit(net, taught=None, mistakes=None):
        return NextLevelScorer(ROOKIE, "misses-block", taught or {}, mistakes).exam_misfit([net])[0]

    assert misfit(SHIPPED.net) == misfit(SHIPPED.net, {"gives-board": 0.1}) < misfit(ROOKIE.net)
    assert misfit(SHIPPED.net, {"gives-board": 0}) > misfit(SHIPPED.net)
    wrong = shipped_exam().sit([SHIPPED.net]).wrong[0]
    repeated = Exam([shipped_exam().questions[wrong.argmax()]])
    assert misfit(SHIPPED.net, mistakes=repeated) == misfit(SHIPPED.net) + UNMENDED


def test_a_family_that_has_stalled_must_catch_up():
    def misfit(number):
        scorer = NextLevelScorer(replace(FIRST, number=number), "gives-board", {}, None)
        return scorer.step_misfit([Sparrer(TAUGHT.levels[1].net)], 40, np.random.default_rng(0))[0]

    assert misfit(10) > misfit(1) + UNMENDED


def test_every_saved_lesson_is_borne_out_by_its_game_and_its_two_nets():
    for last, level in pairwise(TAUGHT.levels):
        board, played, now, habit, rates = level.lesson
        position = position_after(board)
        assert (*board, played) == TAUGHT.lost_games[last.number][: len(board) + 1]
        assert lacks(effects_of(position, played), habit)
        assert now == level.choices(position)[0]
        assert not any(lacks(effects_of(position, each), habit) for each in level.choices(position))
        assert rates == (rates_of(last)[habit], rates_of(level)[habit])


def test_the_generations_on_show_run_from_the_last_level_to_the_new_one():
    level, broods = evolve_level(TAUGHT.seed, [FIRST], GAME)
    assert len(broods) == 1 + level.generation - FIRST.generation
    assert [each.looks[0].tobytes() for each in (broods[0], broods[-1])] == [FIRST.look, level.look]
    assert (broods[0].wrong.mean(), broods[-1].wrong.mean()) == level.lesson.rates


@pytest.mark.parametrize("shown", [(), HABITS])
def test_where_nothing_is_learned_no_lesson_is_claimed(monkeypatch, shown):
    def hopeless(mistake):
        question = mistake.question
        return mistake._replace(question=question._replace(faulty=question.position.moves))

    mistakes = [*map(hopeless, mistakes_on(*shown))] if shown else []
    monkeypatch.setattr("game.lab.nemesis.mistakes_in", lambda *_: mistakes)
    monkeypatch.setattr("game.lab.nemesis._MOST_GENERATIONS", 1)
    level = evolve_level(TAUGHT.seed, [FIRST], GAME).level
    assert level.lesson is (NoLesson.NOT_MENDED if shown else NoLesson.NO_MISTAKE)
