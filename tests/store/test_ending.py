"""Every game ends once, whatever comes between."""

import os
import shutil
from contextlib import closing
from random import Random

import pytest

from game.core.results import Result
from game.noughts.rules import Position
from game.play.games import NOUGHTS, ULTIMATE
from game.play.ladder import Record
from game.play.match import Match
from game.play.players import Player
from game.play.series import play_game
from game.play.stakes import PRACTICE, Prize, Stakes
from game.store.games import GAME
from game.store.nemesis import NEMESIS
from game.store.profile import RECORDS
from game.store.saves import Saves
from game.ultimate.agents import shipped_net
from tests.support import SAMPLES, fill_the_disk, hold, killed

YOU, EASY = Player.human(), Player.opponent("easy")
X_WINS = (0, 3, 1, 4, 2)
ONE_WIN = {"easy": Record(wins=1, streak=1, best_streak=1, met_as="X")}


def play(saves, match, moves):
    for move in moves:
        saves.keep_game(match)
        match.play(move)
    return match


def left_by_kills(saves, match, monkeypatch):
    """Ends the game, and returns the folder as it was after each change to a file."""
    folders = []

    def then_copy(change):
        def changed(*arguments):
            change(*arguments)
            folders.append(saves.folder.with_name(f"killed-{len(folders)}"))
            shutil.copytree(
                saves.folder,
                folders[-1],
                ignore=shutil.ignore_patterns(".*"),
                copy_function=shutil.copyfile,
            )

        return changed

    with monkeypatch.context() as watched:
        watched.setattr(os, "replace", then_copy(os.replace))
        watched.setattr(os, "unlink", then_copy(os.unlink))
        assert saves.end_game(match)
    assert len(folders) > 4
    return folders


@pytest.mark.parametrize(
    ("match", "stakes"),
    [
        (Match((YOU, EASY)), Stakes(Prize.STAR, True)),
        (Match((Player.of_net(shipped_net()), YOU), ULTIMATE.start), Stakes(Prize.NOTHING, True)),
        (Match((YOU, YOU)), PRACTICE),
        (Match((EASY, EASY)), PRACTICE),
        (Match((YOU, EASY), Position("XX.OO....")), PRACTICE),
        (Match((YOU, EASY)).practice_from(0), PRACTICE),
    ],
)
def test_the_stakes_follow_from_who_plays_and_from_where(match, stakes):
    assert match.stakes == stakes


def test_a_kill_at_any_point_of_the_ending_counts_the_game_once(home, monkeypatch):
    with closing(Saves(home)) as saves:
        folders = left_by_kills(saves, play(saves, Match((YOU, EASY)), X_WINS), monkeypatch)
    for folder in folders * 2:
        with closing(Saves(folder)) as again:
            assert (again.records.value, again.unfinished) == (ONE_WIN, {})
            assert [past.moves for past in again.history.games(NOUGHTS)] == [X_WINS]


def test_a_kill_at_any_point_of_a_win_over_the_nemesis_keeps_it(home, monkeypatch):
    whole = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())
    anyone = Player.opponent("easy", ULTIMATE).agent
    games = (play_game(ULTIMATE, anyone, anyone, Random(seed)) for seed in range(20))
    moves = next(game.moves for game in games if game.winner == "X")
    with closing(Saves(home)) as saves:
        saves.nemesis.change(seed=whole.seed, levels=whole.levels[:1])
        match = Match((YOU, whole.player(whole.levels[0])), ULTIMATE.start, against_nemesis=True)
        for move in moves:
            match.play(move)
        folders = left_by_kills(saves, match, monkeypatch)
    for folder in folders:
        with closing(Saves(folder)) as again:
            record = again.nemesis.record
            assert (record.beaten, record.person_is_x, again.nemesis.unfinished) == (1, False, None)
            assert (record.lost_games, record.score) == ({1: tuple(moves)}, (1, 0, 0))


def test_a_disk_that_is_full_at_the_last_move_leaves_the_game_to_continue(home, monkeypatch):
    with monkeypatch.context() as patch, closing(Saves(home)) as saves:
        match = play(saves, Match((YOU, EASY)), X_WINS)
        fill_the_disk(patch)
        assert saves.end_game(match)
        match.rematch()
        play(saves, match, (4, 0))
    with closing(Saves(home)) as again:
        assert again.end_game(play(again, again.unfinished[NOUGHTS], X_WINS[-1:]))
        assert again.records.value == ONE_WIN


def test_a_finished_game_goes_once_the_disk_has_room_for_its_records(home, monkeypatch):
    saves = Saves(home)
    match = play(saves, Match((YOU, EASY)), X_WINS)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        saves.end_game(match)
    saves.flush()
    assert (list(home.glob("game*")), saves.notices.unsaved) == ([], {})
    assert Saves(killed(saves)).records.value == ONE_WIN


@pytest.mark.parametrize("name", ["ladder.json", "history.json"])
def test_games_that_end_while_a_record_is_held_outlive_a_kill(home, monkeypatch, name):
    saves, match = Saves(home), Match((YOU, EASY))
    with monkeypatch.context() as patch:
        hold(patch, name)
        for _ in range(2):
            saves.end_game(play(saves, match, X_WINS))
            match.restart()
        saves.keep_game(play(saves, match, (4,)))
        folder = killed(saves)
    for _ in range(2):
        with closing(Saves(folder)) as again:
            assert (again.records.value["easy"].wins, len(again.history.games(NOUGHTS))) == (2, 2)
            assert again.unfinished[NOUGHTS].position.cells == "....X...."
    assert len(GAME.load((folder / "game.json").read_bytes())) == 1


def test_a_game_that_is_undone_and_won_again_counts_once(home):
    with closing(Saves(home)) as saves:
        match = play(saves, Match((YOU, EASY)), X_WINS)
        assert saves.end_game(match)
        match.undo()
        assert not saves.end_game(play(saves, match, X_WINS[-1:]))
        assert (saves.records.value, saves.unfinished) == (ONE_WIN, {})


def test_the_version_3_samples(home):
    (match,) = GAME.load((SAMPLES / "v4" / "game.json").read_bytes())
    assert (match.position.cells, match.tally, match.stakes) == ("XX.OO....", [1, 0, 0], PRACTICE)
    records = RECORDS.load((SAMPLES / "v4" / "ladder.json").read_bytes())
    assert (records, records["easy"].counted) == (ONE_WIN, (match.game_id,))


def test_the_version_4_sample():
    won, begun = GAME.load((SAMPLES / "v5" / "game.json").read_bytes())
    assert (won.result_for(0), won.stakes) == (Result.WIN, Stakes(Prize.STAR, True))
    assert (begun.position.cells, begun.tally) == ("....X....", [1, 0, 0])
