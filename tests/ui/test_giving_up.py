"""A game is neither lost nor dodged by accident."""

import pytest

from game.play.games import NOUGHTS
from game.play.ladder import Record
from game.play.match import Match
from game.play.players import Player
from game.ui.scenes.match.launchers import practise
from game.ui.scenes.match.scene import MatchScene, start_match
from tools.tour.steps import play_out


def records(game):
    return game.app.saves.records.value


@pytest.mark.parametrize("opponent", ["hard", "loser"])  # Losing to Loser would earn its star.
@pytest.mark.parametrize("help_used", [(), ("hint", "help")])
def test_resigning_asks_records_one_loss_and_opens_the_review(game, opponent, help_used):
    game.click(opponent, "play", *help_used)
    assert not game.scene.controls.find("resign")
    game.click("square 4")
    assert not game.scene.controls.find("restart")
    game.click("resign", "cancel")
    assert (records(game), game.cells) == ({}, "....X....")
    game.click("resign", "resign")
    assert "REVIEW" in game.words()
    game.click("back")
    game.wait(2)
    assert "You resigned" in game.words()
    assert game.cells == "....X...."
    game.click("undo", "square 0")
    assert not game.scene.controls.find("resign")
    play_out(game, well=True)
    game.reopen()
    assert records(game) == {opponent: Record(losses=1)}
    assert not game.app.saves.unfinished


def test_undoing_back_to_the_empty_board_escapes_no_loss(game):
    game.click("play", "square 0", "undo", "help")
    game.reopen()
    game.click("two players")
    assert "records a loss" in game.words()
    game.click("continue", "resign", "resign")
    assert (game.cells, records(game)) == ("." * 9, {"medium": Record(losses=1)})
    assert not game.widget("review").enabled


@pytest.mark.parametrize("way_back", [("undo",), ("review", "next", "try again")])
def test_a_loss_stays_in_the_header_whatever_is_played_after_it(game, way_back):
    game.click("hard", "play")
    play_out(game, well=False)
    game.click(*way_back)
    game.reopen()
    game.click("continue")
    assert "Round 1 · 0 wins · 0 draws · 1 loss" in " ".join(game.words().split())
    play_out(game, well=True)
    game.click("rematch")
    assert "Round 2 · 0 wins · 0 draws · 1 loss" in " ".join(game.words().split())


def test_restart_asks_where_nothing_is_at_stake(game):
    game.click("two players", "square 4", "restart", "cancel")
    assert game.cells == "....X...."
    game.click("restart", "restart")
    assert (game.cells, records(game)) == ("." * 9, {})


def test_a_new_game_over_a_ladder_game_says_that_it_records_a_loss(game):
    game.click("play", "square 0", "back", "two players")
    assert "records a loss" in game.words()
    game.click("cancel")
    assert not records(game)
    game.click("two players", "new")
    game.reopen()
    assert (records(game), game.app.saves.unfinished) == ({"medium": Record(losses=1)}, {})


def test_a_match_lower_in_the_stack_learns_that_it_was_resigned(game):
    game.click("play", "square 0")
    start_match(game.app, Match((Player.human(), Player.human())))
    game.click("new", "back")
    game.wait(2)
    assert "You resigned" in game.words()
    assert game.cells == "X........"


def test_practice_costs_no_loss_and_a_rematch_from_it_asks(game):
    game.click("play", "square 0", "back")
    kept = game.app.saves.unfinished[NOUGHTS]
    practise(game.app, Match((Player.human(), Player.opponent("hard"))), 0)
    play_out(game, well=True, moves=1)
    assert not game.scene.controls.find("resign")
    play_out(game, well=True)
    assert (records(game), game.app.saves.unfinished[NOUGHTS]) == ({}, kept)
    game.click("rematch")
    assert "records a loss" in game.words()


@pytest.mark.parametrize(
    ("met_as", "mark", "next_mark"),
    [("", "X", "O"), ("X", "X", "O"), ("X", "O", "O"), ("O", "X", "X"), ("OX", "O", "X")],
)
def test_a_rematch_keeps_the_only_mark_whose_star_is_missing(game, met_as, mark, next_mark):
    game.app.saves.records.update(lambda _: {"hard": Record(met_as=met_as)})
    match = Match((Player.human(), Player.opponent("hard")), x_seat=int(mark == "O"))
    match.take_help()
    game.app.push(MatchScene(game.app, match))
    play_out(game, well=True)
    game.click("rematch")
    assert (match.mark_of(0), match.moves) == (next_mark, [])


def test_the_menu_follows_next_opponent_and_continue_names_the_rival(game):
    game.click("hard", "play")
    play_out(game, well=True)
    game.click("next", "square 4", "back")
    assert game.widget("play").label == "PLAY MINIMAX"
    assert game.widget("continue").detail == "against Minimax"
