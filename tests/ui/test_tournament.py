import pygame
import pytest

from game.api import get_agent, odds
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.workshop.tournament.final import FinalScene
from game.ui.scenes.workshop.tournament.scene import TournamentScene
from game.ui.views.faces import character
from tests.support import NETTTT
from tools.tour.pupils import hand_in
from tools.tour.steps import top


def folder_of(path, **bodies):
    path.mkdir()
    for name, body in bodies.items():
        (path / f"{name}.py").write_text(f"import random, time\ndef move(position):\n    {body}\n")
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
    assert "notes.py has no move function" in game.words()
    game.drop(folder)
    assert isinstance(game.scene, TournamentScene)


def test_a_dropped_bot_of_the_other_game_is_said_not_to_play(game, tmp_path):
    (bot := tmp_path / "giant.py").write_text('GAMES = ["ultimate"]\ndef move(position): ...\n')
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


@pytest.mark.parametrize(("count", "cause"), [(0, "no bot in"), (65, "not 65")])
def test_a_folder_that_will_not_do(game, tmp_path, count, cause):
    game.drop(folder_of(tmp_path / "all", **{f"b{n}": "return 0" for n in range(count)}))
    assert cause in top(game, Dialog).message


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


def test_a_class_plays_sees_forfeits_saves_and_has_a_final(game, tmp_path, home):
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
    game.click("back", "back", "back")
    assert game.scene.title == "Leave the tournament?"
    game.click("save", "ok", "main")
    assert {path.name for path in home.glob("tournaments/*/*")} == {"games.csv", "standings.csv"}
    final = top(game, FinalScene)
    game.until(lambda: final.over)
    assert "THE CHAMPION dice The final ended dice 2, wobbly 0." in game.words()
    assert not game.app.saves.unfinished


def test_stopping_keeps_what_was_played_and_says_that_it_is_partial(game, tmp_path):
    game.app.prefer(game="ultimate")
    game.drop(folder_of(tmp_path / "class", slow="time.sleep(0.05); return position.moves"))
    game.click("run", "entrant easy", "main")
    game.until(lambda: game.scene.board.played)
    game.click("stop")
    assert "these results are partial" in game.words()
    assert game.widget("save").enabled


@pytest.mark.parametrize(
    "way",
    [("card noughts",), ("play noughts", "square 4"), ("back", "tournament", "all", "main")],
    ids=["card", "match", "tournament"],
)
def test_seconds_a_move_is_obeyed_everywhere(game, home, way):
    home.mkdir(exist_ok=True)
    folder_of(home / "bots", sleepy="time.sleep(1); return position.moves")
    game.app.saves.bots.allow(*game.app.saves.bots.files())
    game.app.prefer(move_seconds=0.5)
    game.click("workshop", "bots", *way)
    if isinstance(game.scene, TournamentScene):
        game.click("entrant easy", f"entrant bot:{home / 'bots' / 'sleepy.py'}", "main")
        finished(game)
        game.click("row 0")
    game.until(lambda: game.scene.is_dialog or "No report card" in game.words())
    assert "more than 0.5 s over the move. To allow longer, raise Seconds a move" in game.words()
