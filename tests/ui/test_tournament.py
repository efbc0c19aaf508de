import shutil
import time

import pygame
import pytest

from game.api import get_agent, odds
from game.play.tournament.event import Tournament
from game.store.tournament import TOURNAMENT
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.workshop.tournament.final import ChampionsScene
from game.ui.scenes.workshop.tournament.scene import TournamentScene
from game.ui.views.faces import character
from tests.support import NETTTT, SAMPLES, read_csv
from tools.tour.pupils import class_of, hand_in, save_as_latest
from tools.tour.steps import top

FIRST, DICE = "return position.moves[0]", "return random.choice(position.moves)"
STUCK = "time.sleep(999)"


def reopened(game):
    game.reopen()
    game.click("workshop", "tournament")
    finished(game)
    return game.scene


def folder_of(path, **bodies):
    path.mkdir()
    for name, body in bodies.items():
        (path / f"{name}.py").write_text(
            f"import random, time\ndef move(position):\n    {body}\n", encoding="utf-8"
        )
    return path


def names(game):
    return [player.name for player in game.scene.entrants.players]


def finished(game):
    scene = top(game, TournamentScene)
    game.until(lambda: not scene.running)
    return scene.board


def test_a_folder_enters_after_one_question_that_lists_its_bots(game, tmp_path):
    folder = hand_in(tmp_path / "7b")
    game.drop(folder)
    assert "table-4/bot.py" in game.words()
    assert "helper.py" not in game.words()
    game.press(pygame.K_ESCAPE)
    assert not any(player.bot for player in game.scene.entrants.players)
    game.paste(f'"{folder}"')
    game.click("run", "entrant easy")
    players = game.scene.entrants.players
    assert len({player.name for player in players}) == len(players) == 13
    assert len({character(player.face).colour for player in players}) == 13
    assert {"table-4 / bot", "table-6 / My bot", "last / My bot", "Easy"} <= set(names(game))
    assert "3 LEFT OUT" in game.words()
    game.click("left out")
    assert "notes.py has no move function" in game.words()
    assert "table-7 homework.zip is an archive: unpack it" in game.words()
    game.drop(folder)
    assert isinstance(game.scene, TournamentScene)


def test_a_dropped_bot_of_the_other_game_is_said_not_to_play(game, tmp_path):
    (bot := tmp_path / "giant.py").write_text(
        'GAMES = ["ultimate"]\ndef move(position): ...\n', encoding="utf-8"
    )
    game.click("workshop")
    game.click("tournament")
    game.drop(bot)
    assert "giant does not play 3×3." in game.words()
    game.click("game ultimate")
    assert "giant" in names(game)


def test_folders_dropped_together_share_a_question_and_a_lone_file_joins_them(game, tmp_path):
    game.drop(folder_of(tmp_path / "ann", bot="return 0"))
    game.drop(folder_of(tmp_path / "bob", bot="return 0"))
    game.click("run")
    game.drop(folder_of(tmp_path / "cy", late="return 0") / "late.py")
    assert names(game) == ["ann / bot", "bob / bot", "late"]
    game.click("main")
    assert game.scene.title == "Run late?"


def test_a_folder_with_no_bot_says_why(game, tmp_path):
    (folder_of(tmp_path / "all") / "ann.zip").touch()
    game.drop(tmp_path / "all")
    assert "no bot in" in top(game, Dialog).message
    assert "ann.zip is an archive" in game.scene.message


def test_too_many_for_a_tournament_can_still_be_marked(game, tmp_path):
    game.drop(folder_of(tmp_path / "all", **{f"b{n}": "return 0" for n in range(70)}))
    assert "and 7 more" in game.words()
    game.click("run")
    assert "70 ticked. A tournament takes 2 to 64." in game.words()
    assert not game.widget("main").enabled
    game.click("marks")
    assert game.widget("main").enabled


@pytest.mark.long
def test_an_exact_pairing_is_in_the_map_and_opens_a_sampled_game(game):
    game.drop(NETTTT)
    path = game.app.saves.shelf.nets()[0].path
    game.click("back", "workshop", "tournament", "all", "entrant easy", f"entrant {path}", "main")
    board = finished(game)
    assert board.odds(1, 0) == pytest.approx(odds(get_agent(NETTTT), "easy"))
    game.click("pairings", "1 0")
    match = game.scene.match
    assert [match.player_of(mark).name for mark in "XO"] == ["netttt-evolved", "Easy"]
    assert match.position.finished


@pytest.mark.long
def test_a_class_plays_sees_forfeits_and_has_a_final(game, tmp_path, home):
    game.app.prefer(ai_speed="fast")
    game.drop(
        folder_of(
            tmp_path / "class",
            dice="return random.choice(position.moves)",
            wobbly="return position.moves[8]",
        )
    )
    game.click("run", "main")
    board = finished(game)
    game.wait(2)
    assert "dice wins." in game.words()
    assert "20 forfeits: IndexError, line 3" in game.words()
    game.click("pairings", "0 1", "game 1")
    assert [move.square for move in game.scene.match.moves] == [8, board.games()[1].record.moves[1]]
    game.click("back", "back", "standings", "row 1")
    game.until(lambda: "IndexError: tuple index out of range" in game.words())
    game.click("back", "main")
    top(game, ChampionsScene)
    assert "THE CHAMPION dice dice won both games against wobbly." in game.words()
    assert not game.app.saves.unfinished


@pytest.mark.long
def test_stopping_keeps_what_was_played_and_says_that_it_is_partial(game, tmp_path):
    game.app.prefer(game="ultimate")
    game.drop(folder_of(tmp_path / "class", slow="time.sleep(0.05); return position.moves"))
    game.click("run", "entrant easy", "main")
    game.until(lambda: game.scene.board.played)
    game.click("stop")
    finished(game)
    assert "Stopped, with 0 of 1 pairing done." in game.words()
    played = game.scene.board.played
    assert reopened(game).board.played == played


@pytest.mark.long
def test_the_last_tournament_is_there_after_a_restart_and_a_reset(game, tmp_path):
    folder = folder_of(tmp_path / "class", dice=DICE, first=FIRST, wobbly="return 9")
    (folder / "late.zip").touch()
    game.drop(folder)
    game.click("run", "entrant hard", "main")
    finished(game)
    game.wait(2)
    words, players = game.words(), game.scene.board.tournament.players
    game.app.saves.reset_progress()
    game.app.prefer(game="ultimate")
    scene = reopened(game)
    game.wait(2)
    assert game.words() == words.replace("MENU", "BACK").replace(" as standings.csv", "")
    assert [each.face for each in scene.board.tournament.players] == [p.face for p in players]
    game.click("pairings", "0 1", "game 1")
    assert game.scene.match.position.finished
    game.click("back", "back", "main")
    assert {player.name for player in game.scene.players} == {"dice", "first"}
    game.click("back", "again")
    event = scene.board.tournament
    assert [each.name for each in event.players] == ["dice", "first", "wobbly", "Hard"]
    assert event.game.id == "noughts"


@pytest.mark.long
def test_after_a_restart_another_class_takes_the_place_of_the_last(game, tmp_path):
    game.drop(folder_of(tmp_path / "7b", ann=FIRST, bo=FIRST))
    game.click("run", "main")
    finished(game)
    shutil.rmtree(tmp_path / "7b")
    reopened(game)
    game.click("main")
    assert "no such file" in top(game, Dialog).message
    game.click("ok", "entrants", "left out")
    assert "Cannot read" in game.words()
    game.drop(folder_of(tmp_path / "7c", cy=FIRST, di=FIRST))
    game.click("run")
    assert game.scene.entrants.folders == [tmp_path / "7c"]


@pytest.mark.long
def tables(home, name):
    """The rows of each tournament's table of this name, the earliest first."""
    paths = sorted(home.glob(f"tournaments/*/{name}.csv"), key=lambda path: path.parent)
    return [read_csv(path) for path in paths]


@pytest.mark.long
def test_each_tournament_has_its_own_folder_and_the_latest_reopens(game, tmp_path, home):
    game.drop(folder := folder_of(tmp_path / "class", ann=FIRST, bo=FIRST))
    game.click("run", "entrant easy", "main")
    finished(game)
    (folder / "bo.py").write_text(
        f"import time\ndef move(position):\n    {STUCK}", encoding="utf-8"
    )
    game.app.prefer(move_seconds=60.0)
    game.click("again")
    game.until(lambda: game.scene.board.pairings_done)
    game.click("back")
    assert game.scene.title == "Leave now?"
    game.click("leave", "workshop", "tournament")
    assert finished(game).pairings_done == 1
    assert [rows[0]["partial"] for rows in tables(home, "standings")] == ["false", "true"]
    first, second = ([row["mark"] for row in rows] for rows in tables(home, "marks"))
    assert (first[0] == first[1] != "", second) == (True, [first[0], ""])
    latest = max((home / "tournaments").iterdir())
    assert "Saved in" in game.words()
    assert latest.name in game.words()
    game.click("copy")
    assert pygame.scrap.get_text() == str(latest)


@pytest.mark.long
def test_the_tables_are_written_as_it_goes_with_no_help_from_the_window(game, tmp_path, home):
    game.app.prefer(move_seconds=60.0)
    game.drop(folder_of(tmp_path / "class", ann=DICE, bo=FIRST, stuck=STUCK))
    game.click("run", "main")
    deadline = time.monotonic() + 120
    while [len(rows) for rows in tables(home, "games")] != [20]:  # No frame passes meanwhile.
        assert time.monotonic() < deadline
        time.sleep(0.05)
    game.until(lambda: "1 of 3 pairings done. Waiting for stuck." in game.words())


def test_a_released_tournament_opens_whole_and_gets_its_tables(game, home):
    home.mkdir(exist_ok=True)
    shutil.copy(sample := SAMPLES / "v4" / "tournament.json", home)
    for _ in range(2):
        scene = reopened(game)
        assert TOURNAMENT.dump(scene.played.results) == TOURNAMENT.dump(
            TOURNAMENT.load(sample.read_bytes())
        )
        assert [len(rows) for rows in tables(home, "games")] == [6]
    assert (home / "tournament.json").read_bytes() == sample.read_bytes()


def test_a_damaged_tournament_is_told_of_and_the_one_before_opens(game, tmp_path, home):
    save_as_latest(class_of(3, tmp_path / "7b"), home)
    for path in save_as_latest(class_of(4, tmp_path / "7c"), home).path.glob("tournament.*"):
        path.write_text("{", encoding="utf-8")
    game.click("workshop", "tournament")
    scene = game.scene
    assert "The saved tournament could not be used" in top(game, Dialog).message
    assert len(scene.board.entrants) == 3


@pytest.mark.long
def test_results_that_could_not_be_saved_can_be_later(game, home):
    home.mkdir(exist_ok=True)
    (home / "tournaments").touch()
    game.click("workshop", "tournament", "main")
    finished(game)
    assert "Not saved. Cannot write in" in game.words()
    (home / "tournaments").unlink()
    game.click("save")
    assert "Saved as standings.csv" in game.words()
    assert len(tables(home, "standings")) == 1


@pytest.mark.long
def test_a_slow_bot_is_named_and_can_be_left_behind(game, tmp_path):
    game.app.prefer(move_seconds=30.0)
    game.drop(folder_of(tmp_path / "class", ann=FIRST, bo=FIRST, slow=f"time.sleep(1); {FIRST}"))
    game.click("run", "main")
    game.until(lambda: "1 of 3 pairings done. Waiting for slow." in game.words())
    game.click("without 2")
    board = finished(game)
    assert (board.partial, [each.entrant for each in board.standings()]) == (False, [0, 1])
    game.click("left out")
    assert "slow.py It was too slow" in game.words()
    assert reopened(game).board.withdrawn == [2]


def test_a_class_of_30_is_on_one_page_in_large_type_and_three_share_the_title(game, tmp_path, home):
    save_as_latest(class_of(30, tmp_path / "class", level=3), home)
    game.resize((1280, 800))
    game.click("workshop", "tournament")
    finished(game)
    game.wait(2)
    written = {each.text: each for each in game.writings()}
    for player in game.scene.board.tournament.players:
        assert (written[player.name].pixels >= 22, written[player.name].cut) == (True, False)
    assert "±" not in game.words()
    game.click("margins")
    assert game.words().count("±") == 29  # The last forfeits at once, which is no matter of luck.
    game.click("pairings")
    shown = [each.text for each in game.writings() if " / bot" in each.text and not each.cut]
    assert (len(shown), len(set(shown))) == (20, 10)
    game.click("main")
    assert "JOINT CHAMPIONS" in game.words()
    assert "All 3 have the same score, so they share the title." in game.words()


@pytest.mark.long
@pytest.mark.parametrize(
    "way",
    [("card noughts",), ("play noughts", "square 4"), ("back", "tournament", "all", "main")],
    ids=["card", "match", "tournament"],
)
def test_seconds_a_move_is_obeyed_everywhere(game, home, way):
    home.mkdir(exist_ok=True)
    folder_of(home / "bots", sleepy="while True: pass")
    game.app.saves.bots.allow(*game.app.saves.bots.files())
    game.app.prefer(move_seconds=0.01)
    game.click("workshop", "bots", *way)
    if isinstance(game.scene, TournamentScene):
        game.click("entrant easy", f"entrant bot:{home / 'bots' / 'sleepy.py'}", "main")
        finished(game)
        game.click("row 0")  # Its report card.
    game.until(lambda: "more than 0.15 s over the move" in game.words())


def test_a_pupil_who_is_unticked_is_left_out_by_name(game, tmp_path):
    folder = folder_of(tmp_path / "7b", ann="return 4", bo="return 4", cy="return 4")
    game.drop(folder)
    game.click("run")
    entrants = game.scene.entrants
    entrants.tick(f"bot:{folder / 'bo.py'}", False)
    results = entrants.blank_results(Tournament(entrants.game, tuple(entrants.players), seed=1))
    ((path, reason, _),) = results.left_out
    assert (path.name, "not ticked" in reason) == ("bo.py", True)
