import os
import time
from functools import partial

import pytest

from game.api import get_agent
from game.core.errors import NoughtsError
from game.play.games import NOUGHTS, ULTIMATE
from game.play.players import Missing
from game.workers.thinking import Question, Thinker, choose_move
from tests.support import wait_for

MOVE = partial(choose_move, seed=1)


def for_ever(agent, position, should_stop):
    while not should_stop():
        time.sleep(0.001)
    return "late"


def process_id(agent, position, should_stop):
    return os.getpid()


def die(agent, position, should_stop):
    os._exit(1)


def slow(work, agent=None):
    return Question(work, agent, ULTIMATE.start, slow=True)


def answer(thinker, question):
    answers = []
    thinker.start(question, answers.append)
    assert not answers
    wait_for(thinker.poll)
    assert not thinker.busy
    assert not thinker.poll()
    (only,) = answers
    return only


@pytest.fixture
def thinker():
    thinker = Thinker()
    yield thinker
    thinker.close()


def test_a_quick_agent_needs_no_process(thinker):
    assert answer(thinker, Question(MOVE, get_agent("hard"), NOUGHTS.start, False)).square == 4
    assert thinker.supervisor.worker is None


def test_a_slow_agent_gives_the_same_move_from_another_process(thinker):
    hard = get_agent("hard", game="ultimate")
    assert answer(thinker, slow(MOVE, hard)) == MOVE(hard, ULTIMATE.start, lambda: False)
    assert answer(thinker, slow(process_id)) != os.getpid()


def test_cancelling_stops_the_thought_and_its_answer_never_arrives(thinker):
    process, late = answer(thinker, slow(process_id)), []
    thinker.start(slow(for_ever), late.append)
    time.sleep(0.1)
    thinker.cancel()
    assert not thinker.poll()
    assert answer(thinker, slow(process_id)) == process
    assert not late


@pytest.mark.long
def test_a_process_that_dies_is_replaced_and_asked_again(thinker):
    first, answers = answer(thinker, slow(process_id)), []
    thinker.supervisor.worker.process.kill()
    thinker.start(slow(process_id), answers.append)
    wait_for(thinker.poll)
    assert answers != [first]


@pytest.mark.long
def test_a_failure_is_raised_once_and_the_thinker_goes_on(thinker):
    for question, cause in (
        (slow(MOVE, Missing("Gone", {})), "Gone"),
        (slow(die), "has stopped"),
    ):
        with pytest.raises(NoughtsError, match=cause):
            answer(thinker, question)
        assert not thinker.poll()
    assert answer(thinker, slow(process_id))


def test_closing_ends_the_process_in_mid_thought(thinker):
    thinker.start(slow(for_ever), print)
    worker = thinker.supervisor.worker
    thinker.close()
    wait_for(lambda: not worker.alive)
