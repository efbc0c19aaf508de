"""A Nemesis's next level is chosen by the game that the last one lost."""

from functools import cache
from random import Random

import numpy as np
import pytest

from game.core.verdicts import Verdict
from game.lab.lessons import mistakes_of
from game.lab.nemesis import Succession, found
from game.play.match import Match
from game.play.nemesis import Nemesis, NoLesson
from game.play.nets import dump_net, net_agent
from game.play.players import Player
from game.store.runs import RUN
from game.ultimate.mistakes import Mistake, has_cause
from game.ultimate.rules import START
from game.workers.nemesis import NextLevel
from tests.support import evolved, wait_for
from tests.ultimate.games import THROWN_AWAY, random_game
from tools.benchmarks.model_players import game_that_beats

SEED = 6
POSITIONS = [position for seed in range(30) for position in random_game(seed)[10:-1]]
founded = cache(lambda: found(SEED))
succession = cache(lambda: Succession(founded()[0], founded()[1:]))


def choices(level, position):
    return [choice.square for choice in net_agent(level.net).choices(position)]


def gives_board(position, move):
    return has_cause(position, move, "gives-board")


def mistake_in(position, move):
    return Mistake(position, Verdict(position.turn, move, "slip", "", "", 0, cause="gives-board"))


def first_levels_mistake(favourite_too, avoidable=True):
    """A position in which level 1 gives a board away."""
    for position in POSITIONS:
        faults = [gives_board(position, move) for move in position.moves]
        move = choices(founded()[1], position)[0]
        if gives_board(position, move) and (faults.count(False) > 2 if avoidable else all(faults)):
            repeats = any(
                gives_board(position, each) for each in choices(succession().favourite, position)
            )
            if repeats == favourite_too:
                return mistake_in(position, move)
    raise AssertionError


@pytest.fixture
def chosen_for(monkeypatch):
    """The level that follows a game with these mistakes."""

    def choose(*mistakes):
        monkeypatch.setattr("game.lab.lessons.costliest_mistakes", lambda *_: mistakes)
        return succession().choose(THROWN_AWAY)[1]

    return choose


@pytest.mark.long
def test_another_net_of_the_labs_run_steps_forward_if_the_favourite_repeats_the_worst(chosen_for):
    worst = first_levels_mistake(favourite_too=True)
    level = chosen_for(worst, first_levels_mistake(favourite_too=False))
    lesson, now = level.lesson, choices(level, worst.position)
    assert (lesson.position, lesson.played, lesson.now) == (
        worst.position,
        worst.verdict.move,
        now[0],
    )
    assert lesson.is_worst
    assert not any(gives_board(worst.position, move) for move in now)
    assert 0.56 <= level.shares["last"] <= 0.75
    population, _, ranking = evolved("ultimate", level.generation, SEED).cohort
    assert np.array_equal(population.nets[ranking[level.rank]].outputs, level.net.outputs)


def test_failing_the_worst_it_mends_the_next_or_says_that_it_did_not(chosen_for):
    hopeless = first_levels_mistake(favourite_too=True, avoidable=False)
    lesser = first_levels_mistake(favourite_too=False)
    levels = chosen_for(hopeless, lesser), chosen_for(hopeless), chosen_for()
    assert all(level.net is succession().favourite.net for level in levels)
    assert (levels[0].lesson.position, levels[0].lesson.is_worst) == (lesser.position, False)
    assert [level.lesson for level in levels[1:]] == [NoLesson.NOT_MENDED, NoLesson.NO_MISTAKE]


def test_a_mistake_counts_only_if_the_level_can_play_it(monkeypatch):
    own, level = first_levels_mistake(favourite_too=False), founded()[1]
    move = min(set(own.position.moves) - set(choices(level, own.position)))
    mistakes = [mistake_in(own.position, move), own]
    monkeypatch.setattr("game.lab.lessons.costliest_mistakes", lambda *_: mistakes)
    assert mistakes_of(level, THROWN_AWAY, lambda _: None) == [own]


@pytest.mark.long
def test_the_worker_waits_for_the_win_and_gives_the_level_that_the_command_does():
    run, first = founded()
    game = game_that_beats(first, Random(0))
    record = Nemesis(SEED).with_level(SEED, first, RUN.dump(run).decode())
    match = Match((Player.human(), record.player(first)), START, x_seat=1 - len(game) % 2)
    for move in game[:20]:
        match.play(move)
    coming = NextLevel(record)
    try:
        coming.learn(record)
        coming.watch(match)
        wait_for(lambda: coming.poll() or not coming.stream.running)
        assert (coming.result, coming.problem, coming.progress.task) == (None, "", "reviewing")
        coming.learn(record.with_win(SEED, 1, game))
        wait_for(lambda: coming.poll() or coming.result)
    finally:
        coming.stop()
    level, expected = coming.result.level, succession().choose(game)[1]
    assert (dump_net(level.net), level.lesson) == (dump_net(expected.net), expected.lesson)
    assert level.lesson.position in [mistake.position for mistake in coming.mistakes]
    assert coming.result.report.creatures.looks[level.rank].tobytes() == level.look
