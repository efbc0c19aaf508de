"""The ways into a game, with a roster of any length."""

import json
from itertools import combinations

import pytest

from game.cli import main
from game.noughts.agents.rulebook import MEDIUM
from game.play import ladder
from game.play.games import NOUGHTS
from game.play.goals import WIN
from game.play.roster import ROSTER, ULTIMATE_ROSTER, Opponent
from game.ui.scenes.match.finale import FinaleScene
from game.ui.scenes.menu.scene import MenuScene
from game.ultimate.agents import SearchAgent, shipped_net
from tests.support import agent_named
from tools.tour.steps import play_out


def assert_fits(game):
    writings = game.writings()
    assert not [writing.text for writing in writings if writing.cut]
    assert not any(a.ink.colliderect(b.ink) for a, b in combinations(writings, 2))


def test_a_ninth_opponent_is_one_record(game, monkeypatch):
    ninth = Opponent("ninth", "Ninth", "Just arrived.", lambda: MEDIUM, "medium", WIN)
    monkeypatch.setitem(ROSTER, "ninth", ninth)
    assert agent_named("Ninth") is MEDIUM
    game.click("workshop")
    for way in (
        ["tournament"],
        ["custom"],
        ["thinking", "set up", "clear", "ask", "answers forth"],
        ["back", "back", "page forth"],
    ):
        game.wait(0.1)
        game.click(*way)
        game.scene.controls.move(None)
        assert "Ninth" in game.words().title()
        assert_fits(game)
        game.scene.back()
    assert "0 of 13" in game.words()
    game.click("ninth", "play")
    play_out(game, well=True, moves=1)
    game.reopen()
    game.click("continue")
    play_out(game, well=True)
    assert game.app.saves.records.value["ninth"].games == 1
    game.app.push(FinaleScene(game.app, NOUGHTS))
    assert "Ninth" in game.words()
    assert_fits(game)


def test_a_sixth_ultimate_opponent_is_one_record(game, monkeypatch, capsys):
    agent = SearchAgent(shipped_net(), 300)
    sixth = Opponent("sixth", "Sixth", "Just arrived.", lambda: agent, "hard", WIN)
    monkeypatch.setitem(ULTIMATE_ROSTER, "sixth", sixth)

    def answer(*arguments):
        assert main([*arguments, "--game", "ultimate", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    board = "40 36 4 37 13 38 22"
    assert answer("moves", "sixth", board) == answer("moves", "hard", board, "--nodes", "300")
    assert answer("moves", "sixth", board, "--nodes", "0") == answer("moves", "medium", board)
    assert answer("moves", "sixth", board) != answer("moves", "medium", board)
    assert answer("match", "sixth", "easy", "--games", "2", "--nodes", "9", "--seed", "1")["wins"]

    game.app.prefer(knows_ultimate=True)
    game.click("ultimate", "workshop", "custom")
    assert "SIXTH" in game.words()
    assert_fits(game)
    game.click("back", "back")
    assert "0 of 11" in game.words()
    if not game.scene.controls.find("sixth"):
        game.click("page forth")
    game.click("sixth", "play")
    play_out(game, well=True, moves=1)
    game.reopen()
    game.click("continue")
    assert game.scene.match.players[1].agent is agent
    assert 0 < game.scene.match.moves[1].reason.positions <= 300


def test_the_menu_switches_games_in_one_click_and_remembers(game):
    game.click("ultimate")
    game.reopen()
    assert "Master" in game.words()
    assert not any(map(game.scene.controls.find, ("minimax", "perfect")))
    game.click("noughts")
    assert "Perfect" in game.words()


def test_the_menu_remembers_each_games_card_and_says_who_is_waiting(game):
    game.click("loser", "ultimate", "rookie", "noughts", "play", "square 0", "back", "hard")
    game.reopen()
    assert {"PLAY HARD", "against Loser"} <= {each.text for each in game.writings()}
    game.click("ultimate")
    assert "PLAY ROOKIE" in game.words()


def test_two_players_is_one_click(game):
    game.click("two players", "square 0", "square 4")
    assert "Player 1 to move" in game.words()


def test_next_opponent_climbs_the_ladder(game):
    game.click("hard", "play")
    play_out(game, well=True)
    assert not game.widget("next").lit  # One of Hard's stars is still to be won.
    game.click("rematch")
    play_out(game, well=True)
    assert game.widget("next").lit
    game.click("next")
    assert (game.scene.match.title, len(game.app.stack)) == ("You against Minimax", 2)


def test_a_new_game_asks_before_it_replaces_an_unfinished_one(game):
    game.click("two players", "square 0", "back")
    kept = game.app.saves.unfinished[NOUGHTS]
    game.click("two players")
    assert "“Player 1 against Player 2” is 1 move in" in game.words()
    game.click("cancel", "two players", "continue")
    assert game.scene.match is kept
    game.click("back", "two players", "new")
    assert game.app.saves.unfinished[NOUGHTS] is kept
    game.click("square 8")
    game.reopen()
    assert str(game.app.saves.unfinished[NOUGHTS].position) == "........X"


def test_a_game_against_a_missing_opponent_opens_and_waits(game, home):
    game.click("play", "square 0")
    document = json.loads((home / "game.json").read_text(encoding="utf-8"))
    del document["checksum"]
    document["data"]["players"][1] = {"kind": "gone", "name": "Gone"}
    game.click("back")
    (home / "game.json").write_text(json.dumps(document), encoding="utf-8")
    game.reopen()
    assert isinstance(game.scene, MenuScene)
    game.click("continue")
    assert "no opponent called Gone" in game.words()
    game.click("retry", "wait")
    game.wait(3)
    assert (game.cells, game.widget("retry").lit) == ("X........", True)
    assert "Gone cannot move" in game.words()


def test_settings_resets_progress_after_asking(game, home):
    game.click("hard", "play")
    play_out(game, well=True)
    game.click("back", "settings", "reset", "keep")
    assert ladder.total_stars(game.app.saves.records.value, NOUGHTS) == 1
    game.click("reset", "reset")
    assert not game.app.saves.records.value
    (copy,) = home.glob("earlier/*/ladder.json")
    assert copy.parent.name in game.words().replace(" ", "")


@pytest.mark.parametrize(
    "text",
    ["[['X', ' ', ' '], [' ', 'O', ' '], [' ', ' ', 'X']]", "{{1,0,0},{0,-1,0},{0,0,1}}"],
)
def test_the_position_screen_takes_any_spelling_typed_or_pasted(game, text):
    game.click("workshop", "thinking", "set up", "board")
    for character in text:
        game.type(character)
    assert str(game.scene.position) == "X...O...X"
    game.picture()
    game.click("clear")
    game.paste(text)
    assert str(game.scene.position) == "X...O...X"
