"""A win over the Nemesis is never lost, and never counted twice."""

import json
from base64 import b32encode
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
from tests.support import SAMPLES, corrupt, fill_the_disk, hold, killed
from tests.ui.nemeses import TAUGHT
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


def kept_of(save):
    """Its data, less what only served the way in which versions 1 and 2 chose a level."""
    data = json.loads(save)["data"]
    data.pop("checkpoint", None)
    for level in data["levels"]:
        level.pop("rank", None)
        if isinstance(lesson := level.get("lesson"), dict):
            level["lesson"] = [lesson[key] for key in ("board", "played", "now", "cause")]
    return data


def test_the_samples_open_whole(home):
    before, after = (kept_of(each) for each in (SAMPLE, NEMESIS.dump(WHOLE)))
    lessons = [level.pop("lesson") for level in after["levels"]]
    assert lessons == ["searches" if level.nodes else "no-game" for level in LEVELS]
    assert {key: after[key] for key in before} == before
    assert (WHOLE.score, WHOLE.last_played) == ((0, 0, 0), None)
    assert [level.nodes for level in LEVELS if level.nodes] == list(BUDGETS)
    home.mkdir()
    (home / "nemesis-game.json").write_bytes((SAMPLES / "v3" / "nemesis-game.json").read_bytes())
    assert WHOLE.level_in(relaunched(home).nemesis.unfinished) is LEVELS[2]


def test_a_record_with_lessons_opens_whole():
    assert NEMESIS.dump(TAUGHT) == (SAMPLES / "v5" / "nemesis.json").read_bytes()
    assert kept_of(NEMESIS.dump(LEARNED)) == kept_of(LEARNED_SAMPLE)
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
    saves.nemesis.enter_win(SEED, 3, THROWN_AWAY)
    saves.nemesis.enter_win(SEED, 3, second)
    assert saves.nemesis.record.lost_games == {3: THROWN_AWAY}


@given(data=strategies.data())
def test_any_damage_loads_or_is_our_error(data):
    document = json.loads(NEMESIS.dump(replace(LEARNED, levels=TAUGHT.levels[:2] + LEVELS[-1:])))
    del document["checksum"]
    corrupt(document["data"], data)
    with suppress(FormatError):
        record = NEMESIS.load(json.dumps(document).encode())
        assert NEMESIS.dump(record)
        for level in record.levels:
            assert words.comparison(level) + words.feat(level) + record.player(level).name


def test_a_damaged_record_comes_back_from_its_spare(saves, home):
    saves.nemesis.enter_win(SEED, 3)
    (home / "nemesis.json").write_text("{", encoding="utf-8")
    assert state(relaunched(home)) == (3, 3)


def test_no_level_steps_forward_without_a_win(saves):
    saves.nemesis.enter_level(SEED, LEVELS[3])
    assert state(saves) == (2, 3)


def test_a_win_outlives_a_kill_while_antivirus_holds_the_record(saves, home, monkeypatch):
    match = Match((Player.human(), WHOLE.player(LEVELS[2])), ULTIMATE.start, against_nemesis=True)
    for move in next(
        end for seed in range(99) if (end := random_game(seed)[-1]).winner == "X"
    ).history:
        match.play(move)
    with monkeypatch.context() as scanning:
        hold(scanning, "nemesis.json")
        saves.end_game(match)
        left = killed(saves)
    assert state(relaunched(left)) == (3, 3)


def test_a_win_that_a_release_left_in_a_files_name_is_taken_in(saves, home, monkeypatch):
    note = home / f"nemesis-{SEED}-level-3-beaten-{b32encode(bytes(THROWN_AWAY)).decode()}"
    note.touch()
    with monkeypatch.context() as full:
        fill_the_disk(full)
        assert (state(relaunched(home)), note.exists()) == ((3, 3), True)
    assert (relaunched(home).nemesis.record.lost_games, note.exists()) == ({3: THROWN_AWAY}, False)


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
