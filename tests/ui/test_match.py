import pygame
import pytest

from game.play import ladder
from game.play.games import NOUGHTS
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTER
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.menu.scene import MenuScene
from game.ultimate.agents import shipped_net
from tests.support import fill_the_disk
from tools.tour.steps import play_out

EMPTY = "........."


def test_one_click_starts_a_game_against_medium(game):
    game.click("play")
    assert [player.name for player in game.scene.match.players] == ["You", "Medium"]
    assert "Your turn" in game.words()


def test_the_agent_thinks_for_about_half_a_second(game):
    game.click("play", "square 0")
    game.wait(0.4)
    assert game.cells == "X........"
    assert "Medium is thinking" in game.words()
    game.wait(0.2)
    assert game.cells.count("O") == 1


def test_a_click_on_the_agents_turn_places_nothing(game):
    game.click("play", "square 0", "square 8")
    game.press(pygame.K_KP2)
    position = game.hover("square 7")
    game.send(pygame.MOUSEBUTTONDOWN, pos=position, button=1)
    game.wait(1)
    game.send(pygame.MOUSEBUTTONUP, pos=position, button=1)
    assert game.cells.count("X") == 1


def test_a_click_on_a_taken_square_or_after_the_end_places_nothing(game):
    game.click("hard", "play", "square 0")
    game.wait(1)
    game.click("square 0", "square 4")
    assert game.cells == "X...O...."
    play_out(game, well=False)
    final = game.cells
    game.click(f"square {final.index('.')}")
    game.wait(2)
    assert game.cells == final


@pytest.mark.parametrize("button", [2, 3, 4, 5])
def test_the_wheel_and_the_other_buttons_place_nothing(game, button):
    game.click("play")
    game.click("square 4", button=button)
    game.send(pygame.MOUSEWHEEL, y=1)
    assert game.cells == EMPTY


@pytest.mark.parametrize(
    ("buttons", "cells"),
    [
        (("resign", "resign", "back"), "X........"),
        (("undo", "help"), EMPTY),
        (("back",), "X........"),
    ],
)
def test_interrupting_the_agent_leaves_no_stray_move(game, buttons, cells):
    game.click("play", "square 0")
    match = game.scene.match
    game.wait(0.45)
    game.click(*buttons)
    game.wait(3)
    assert match.position.cells == cells


def test_undo_returns_to_the_humans_turn(game):
    game.click("hard", "play")
    play_out(game, well=True, moves=2)
    before = game.scene.match.moves[2].before.cells
    game.click("undo", "help")
    game.wait(3)
    assert game.cells == before
    assert game.scene.match.awaits_human


def test_the_second_half_of_a_double_click_does_not_play(game):
    position = game.hover("medium")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        game.send(kind, pos=position, button=1)
    assert game.cells == EMPTY


def click_where_it_is(game):
    position = game.app.display.canvas().to_pixel(game.scene.controls.pointer)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        game.send(kind, pos=position, button=1)


def test_a_double_click_on_rematch_does_not_reach_the_hint_that_takes_its_place(game):
    game.click("hard", "play", "square 0", "resign", "resign", "back", "rematch")
    match_scene = game.scene
    game.wait(0.8)
    play_out(game, well=False)
    game.click("rematch")
    game.wait(0.3)
    assert game.scene.controls.attention.id == "hint"
    click_where_it_is(game)
    assert game.scene is match_scene
    game.wait(0.3)
    click_where_it_is(game)
    assert "Use Hint?" in game.words()


def test_a_click_does_not_reach_a_button_that_the_opponents_move_has_just_brought(game):
    game.click("hard", "play")
    play_out(game, well=False, moves=2)
    match = game.scene.match
    game.click(f"square {match.position.moves[0]}")
    game.hover("hint")
    game.until(lambda: match.finished)
    click_where_it_is(game)
    assert match.finished


def test_each_button_keeps_its_place(game):
    game.click("easy", "play")
    undo = game.widget("undo").box
    play_out(game, well=True)
    after_a_win = [game.widget(name).box for name in ("undo", "rematch", "review")]
    game.click("back", "two players", *(f"square {square}" for square in (0, 3, 1, 4, 2)))
    assert after_a_win == [undo, game.widget("rematch").box, game.widget("review").box]


def test_help_asks_once_and_only_while_a_star_is_at_stake(game):
    game.click("easy", "play", "square 4", "undo")
    assert "This game will then earn no star." in game.words()
    game.click("help", "hint", "coach")
    assert game.scene.hint
    play_out(game, well=True)
    game.click("rematch")
    assert (game.widget("coach").lit, game.scene.match.assisted) == (False, False)
    game.app.saves.records.update(lambda _: {"easy": ladder.Record(met_as="X")})
    game.click("coach")
    assert game.widget("coach").lit


def test_a_rematch_alternates_and_the_tally_runs(game):
    game.click("hard", "play")
    play_out(game, well=False)
    game.click("rematch")
    game.wait(1)
    assert game.cells == "....X...."
    assert "Round 2 · 0 wins · 0 draws · 1 loss" in " ".join(game.words().split())


def test_two_agents_can_be_paused_and_stepped(game):
    game.click("workshop", "custom", "easy 0", "start", "pause")
    game.wait(3)
    assert game.cells == EMPTY
    game.click("step", "step", "undo")
    game.wait(3)
    assert game.cells.count(".") == 8
    game.click("pause")
    game.wait(3)
    assert game.scene.match.position.finished


def test_two_people_with_names_and_swapped_marks(game):
    game.click("workshop", "custom", "human 1", "name 1")
    game.type("Zoë\x00\u200b")
    game.click("name 0")
    game.type("Alx")
    game.press(pygame.K_BACKSPACE)
    game.click("swap", "start")
    game.click(*(f"square {square}" for square in (0, 1, 2, 3, 8, 5, 6, 7, 4)))
    assert [player.name for player in game.scene.match.players] == ["Al", "Zoë"]
    assert "Zoë wins!" in game.words()
    game.wait(3)
    canvas, squares = game.app.display.canvas(), game.scene.playfield.board.squares
    for corner in (0, 2, 6, 8):  # Both diagonals are lit.
        assert min(game.picture().get_at(canvas.rect(squares[corner]).center)[:3]) > 220


@pytest.mark.parametrize(
    ("help_used", "stars"),
    [
        ((), 1),
        (("hint", "cancel", "coach", "cancel"), 1),
        (("hint", "help"), 0),
        (("coach", "help", "coach"), 0),
        (("square 0", "undo", "help"), 0),
    ],
)
def test_only_an_unaided_game_earns_a_star(game, help_used, stars):
    game.click("hard", "play", *help_used)
    play_out(game, well=True)
    game.reopen()
    assert ladder.stars(game.app.saves.records.value, NOUGHTS, ROSTER["hard"]) == stars
    assert game.app.saves.records.value["hard"].draws == 1


def test_a_threat_is_held_for_the_review(game):
    game.click("hard", "play", "square 0")
    game.wait(1)
    assert "RULE 5" in game.words()
    game.click("square 8")
    game.wait(1)
    assert "fork" not in game.words().lower()
    play_out(game, well=True)
    game.click("review")
    game.scene.go(3)
    assert "Rule 4 · Block a fork" in game.words()


def test_reasons_can_be_switched_off(game):
    game.click("hard", "play", "reasons", "square 0")
    game.wait(1)
    assert "RULE" not in game.words()


def test_try_again_goes_back_to_before_the_mistake_and_counts_once(game):
    game.click("hard", "play")
    play_out(game, well=False)
    game.click("review", "next")
    assert "KEY MOMENT 1 OF 1 · MOVE 5" in game.words()
    assert "It let O win at once." in game.words()
    game.click("try again")
    assert game.cells == "XXO.O...."
    play_out(game, well=True)
    assert game.app.saves.records.value["hard"] == ladder.Record(losses=1)


def test_a_game_in_progress_survives_quitting_but_a_finished_one_does_not(game):
    game.click("sabotaged", "play", "hint", "help")
    play_out(game, well=True, moves=2)
    moves = game.scene.match.moves
    game.reopen()
    game.click("continue")
    assert (game.scene.match.moves, game.scene.match.assisted) == (moves, True)
    play_out(game, well=True)
    game.reopen()
    assert game.scene.controls.find("continue") is None


def test_a_whole_match_by_keyboard(game):
    game.press(pygame.K_RETURN, pygame.K_UP, pygame.K_LEFT, pygame.K_SPACE)
    assert game.cells == "X........"
    for _ in range(5):
        game.wait(1)
        for key in range(pygame.K_KP1, pygame.K_KP9 + 1):
            game.press(key)
    game.press(pygame.K_RETURN)
    assert game.scene.match.round == 2
    game.press(pygame.K_ESCAPE)
    assert isinstance(game.scene, MenuScene)


def test_play_goes_on_when_the_disk_is_full(game, monkeypatch):
    with monkeypatch.context() as full:
        fill_the_disk(full)
        game.app.saves.shelf.add(shipped_net())
        game.click("play")
        play_out(game, well=True)
        assert "ladder" in game.words().partition("Not saved: ")[2]
        assert "(no space left on device)" in game.words()
    game.wait(1.1)
    assert "Not saved" not in game.words()
    game.reopen()
    assert game.app.saves.records.value["medium"].games == len(game.app.saves.shelf.nets()) == 1


def test_a_waiting_match_is_seldom_redrawn(game, monkeypatch):
    game.click("play")
    game.wait(1)
    flips = []
    monkeypatch.setattr(game.app.display, "flip", lambda: flips.append(1))
    for _ in range(600):
        game.app.frame(1 / 60)
    assert 0 < len(flips) < 15


def test_a_reasons_squares_are_labelled_and_not_lit(game):
    match = Match((Player.human(), Player.opponent("perfect")))
    match.take_help()
    game.app.push(MatchScene(game.app, match))
    game.click("square 1")
    game.until(lambda: match.awaits_human)
    game.scene.controls.move(None)
    game.wait(1)
    losing, canvas = match.moves[-1].reason.squares, game.app.display.canvas()
    assert [each.text for each in game.writings()].count("loses") == len(losing) > 0
    middle = canvas.to_pixel(game.widget(f"square {losing[0]}").box.centre)
    shade = game.picture().get_at(middle)
    game.app.prefer(reasons=False)
    assert game.picture().get_at(middle) == shade
