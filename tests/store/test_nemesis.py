"""A win over the Nemesis is never lost, and never counted twice."""

import errno
import json
import os
import shutil
from contextlib import closing, suppress
from copy import copy
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, strategies

from game.core.errors import FormatError, NoughtsError
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.nemesis import BUDGETS, Lesson
from game.play.players import Player
from game.store.nemesis import NEMESIS
from game.store.saves import Saves
from game.ui.scenes.nemesis import words
from tests.support import SAMPLES, corrupt, fill_the_disk
from tests.ultimate.games import THROWN_AWAY, random_game

SAMPLE = (SAMPLES / "v3" / "nemesis.json").read_bytes()
WHOLE = NEMESIS.load(SAMPLE)
SEED, LEVELS = WHOLE.seed, WHOLE.levels
LEARNED_SAMPLE = (SAMPLES / "v4" / "nemesis.json").read_bytes()
LEARNED = NEMESIS.load(LEARNED_SAMPLE)


@pytest.fixture
def saves(home):
    with closing(Saves(home)) as saves:
        saves.nemesis.change(seed=SEED, levels=LEVELS[:3], beaten=2)
        yield saves


def state(saves):
    return saves.nemesis.record.beaten, len(saves.nemesis.record.levels)


def relaunched(home):
    with closing(Saves(home)) as saves:
        return saves


def begin_a_game(saves):
    players = Player.human(), saves.nemesis.record.player(LEVELS[2])
    match = Match(players, ULTIMATE.start, against_nemesis=True)
    match.play(40)
    saves.keep_game(match)
    return match


def test_the_samples_open_whole(home):
    before, after = (json.loads(each)["data"] for each in (SAMPLE, NEMESIS.dump(WHOLE)))
    lessons = [level.pop("lesson") for level in after["levels"]]
    assert lessons == ["searches" if level.nodes else "no-game" for level in LEVELS]
    assert {key: after[key] for key in before} == before
    assert (WHOLE.score, WHOLE.last_played) == ((0, 0, 0), None)
    assert [level.nodes for level in LEVELS if level.nodes] == list(BUDGETS)
    home.mkdir()
    (home / "nemesis-game.json").write_bytes((SAMPLES / "v3" / "nemesis-game.json").read_bytes())
    assert WHOLE.level_in(relaunched(home).nemesis.unfinished) is LEVELS[2]


def test_a_record_with_lessons_opens_whole():
    assert NEMESIS.dump(LEARNED) == LEARNED_SAMPLE
    assert (LEARNED.score, LEARNED.last_played) == ((2, 1, 3), date(2026, 12, 27))
    lesson = LEARNED.levels[1].lesson
    assert isinstance(lesson, Lesson)
    assert (*lesson.board, lesson.played) == LEARNED.lost_games[1][: len(lesson.board) + 1]


def test_the_score_has_each_game_that_counted_once(saves, home):
    def end(winner, level=LEVELS[2], helped=False):
        match = Match((Player.human(), WHOLE.player(level)), ULTIMATE.start, against_nemesis=True)
        ends = (random_game(seed)[-1] for seed in range(99))
        for move in next(each for each in ends if each.winner == winner).history:
            match.play(move)
        if helped:
            match.take_help()
        for each in (copy(match), match):
            saves.end_game(each)
        return relaunched(home).nemesis.record.score

    assert end("O") == (0, 0, 1)
    assert end(None) == end("O", helped=True) == end("X", helped=True) == (0, 1, 1)
    assert end("O", LEVELS[0]) == end("X", LEVELS[0]) == (0, 1, 1)
    saves.resign_game(begin_a_game(saves))
    assert end("X") == (1, 1, 2)
    assert saves.nemesis.record.last_played


def test_the_first_game_to_beat_a_level_is_the_one_that_it_learns_from(saves, home):
    second = next(end.history for seed in range(9) if (end := random_game(seed)[-1]).winner)
    with closing(Saves(home)) as other:
        saves.nemesis.enter_win(SEED, 3, THROWN_AWAY)
        other.nemesis.enter_win(SEED, 3, second)
        assert other.nemesis.record.lost_games == {3: THROWN_AWAY}


@given(data=strategies.data())
def test_any_damage_loads_or_is_our_error(data):
    document = json.loads(NEMESIS.dump(replace(LEARNED, levels=LEARNED.levels[:2] + LEVELS[-1:])))
    del document["checksum"]
    corrupt(document["data"], data)
    with suppress(FormatError):
        record = NEMESIS.load(json.dumps(document).encode())
        assert NEMESIS.dump(record)
        for level in record.levels:
            assert words.comparison(level) + words.feat(level) + record.player(level).name


def test_a_damaged_record_comes_back_from_its_spare(saves, home):
    saves.nemesis.enter_win(SEED, 3)
    (home / "nemesis.json").write_text("{")
    assert state(relaunched(home)) == (3, 3)


def test_two_copies_that_win_the_same_level_evolve_it_once(saves, home):
    with closing(Saves(home)) as other:
        for each in (saves, other):
            each.nemesis.enter_win(SEED, 3)
            each.nemesis.enter_level(SEED, LEVELS[3], "")
        assert state(saves) == state(other) == state(relaunched(home)) == (3, 4)


def test_a_copy_that_is_behind_undoes_nothing(saves, home):
    with closing(Saves(home)) as other:
        saves.nemesis.enter_win(SEED, 3)
        other.nemesis.change(name="Gnasher")
    assert (state(relaunched(home)), relaunched(home).nemesis.record.name) == ((3, 3), "Gnasher")


def test_each_copy_keeps_its_own_unfinished_game(saves, home):
    with closing(Saves(home)) as other:
        begin_a_game(saves)
        begin_a_game(other)
    assert len(list(home.glob("nemesis-game*.json"))) == 2


def test_no_level_steps_forward_without_a_win(saves):
    saves.nemesis.enter_level(SEED, LEVELS[3], "")
    assert state(saves) == (2, 3)


def test_a_win_over_a_nemesis_that_was_replaced_does_not_count_for_the_new_one(saves, home):
    with closing(Saves(home)) as other:
        other.replace_nemesis()
    saves.nemesis.enter_win(SEED, 3)
    saves.nemesis.enter_level(SEED, LEVELS[0], "")
    assert state(relaunched(home)) == (0, 0)


def test_wins_on_a_full_disk_outlive_a_kill(saves, home, monkeypatch):
    with monkeypatch.context() as full:
        fill_the_disk(full)
        saves.nemesis.enter_win(SEED, 3, THROWN_AWAY)
        saves.nemesis.enter_level(SEED, LEVELS[3], "")
        saves.nemesis.enter_win(SEED, 4)
        assert state(relaunched(home)) == (4, 3)
    again = relaunched(home)
    assert not list(home.glob("*beaten*"))
    assert again.nemesis.record.lost_games == {3: THROWN_AWAY}
    for level in LEVELS[3:6]:
        again.nemesis.enter_level(SEED, level, "")
    assert state(again) == (4, 5)


def test_a_win_outlives_a_kill_while_antivirus_holds_the_record(saves, home, monkeypatch):
    def held(_source, _target):
        raise PermissionError(errno.EACCES, "busy")

    with monkeypatch.context() as scanning:
        scanning.setattr(os, "replace", held)
        saves.nemesis.enter_win(SEED, 3)
    left = home.with_name("left by a kill")
    shutil.copytree(home, left, ignore=shutil.ignore_patterns(".*"), copy_function=shutil.copyfile)
    assert state(relaunched(left)) == (3, 3)


def test_a_win_outlives_a_disk_that_was_full_from_the_start(home, monkeypatch):
    fill_the_disk(monkeypatch)
    nemesis = relaunched(home).nemesis
    nemesis.enter_win(nemesis.record.seed, 1)
    again = relaunched(home).nemesis.record
    assert (again.seed, again.beaten) == (nemesis.record.seed, 1)


@pytest.mark.parametrize("way", [Saves.reset_progress, Saves.replace_nemesis])
def test_starting_again_keeps_a_copy_or_does_nothing(saves, home, monkeypatch, way):
    begin_a_game(saves)
    with monkeypatch.context() as full:
        fill_the_disk(full)
        with pytest.raises(NoughtsError, match="no copy could be kept"):
            way(saves)
    assert state(saves) == (2, 3)
    kept = relaunched(way(saves))
    assert (state(kept), kept.nemesis.unfinished.position.history) == ((2, 3), (40,))
    assert (state(relaunched(home)), saves.nemesis.unfinished) == ((0, 0), None)
    assert saves.nemesis.record.seed != SEED
