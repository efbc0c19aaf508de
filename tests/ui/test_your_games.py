from dataclasses import replace

import pygame
import pytest

from game.noughts.agents.builtin import shipped_champion
from game.play.bots.file import read_bot
from game.play.games import NOUGHTS, ULTIMATE
from game.play.match import Match
from game.play.players import Player
from game.ui.scenes.match.launchers import review_game
from tests.store.test_history import NO_BLOCK, YOU, played
from tests.ultimate.games import THROWN_AWAY
from tools.tour.history import fill, reviewed

OTHER_NO_BLOCK = (8, 4, 7, 6, 5, 2)


def open_list(game, *matches):
    for match in matches:
        game.app.saves.end_game(match)
    game.click("your games")
    game.until(lambda: all(past.findings for past in game.scene.games))
    game.wait(0.5)
    return game.scene


def resigned_ultimate(moves=8):
    match = Match((YOU, Player.opponent("easy", ULTIMATE)), ULTIMATE.start)
    played(THROWN_AWAY[:moves], match).resigned = True
    return match


def test_a_row_has_the_result_the_opponent_the_day_and_the_sentence_and_opens_the_review(game):
    sentence = open_list(game, played(NO_BLOCK)).games[0].findings.summary
    assert f"LOST Easy Today {sentence}" in game.words()
    assert "Missing a block Once in your last game." in game.words()
    assert "It was" not in game.words()
    game.click("game 0")
    assert sentence in game.words()
    game.click("next", "try again")
    assert (game.scene.match.title, game.cells) == ("You against Easy", "XXO.O....")
    game.click("square 3")
    game.until(lambda: game.scene.match.awaits_human or game.scene.match.finished)
    assert len(game.app.saves.history.games(NOUGHTS)) == 1


def test_only_a_right_first_try_is_not_asked_again(game):
    open_list(game, played(NO_BLOCK), played(OTHER_NO_BLOCK))
    game.click("practise 0", "square 0", "square 2")
    assert "You found it!" in game.words()
    game.click("next")
    game.press(pygame.K_KP1)
    game.click("next")
    assert "1 of 2 at the first try" in game.words()
    game.reopen()
    open_list(game)
    game.click("practise 0")
    assert [place.past.moves for place in game.scene.places] == [OTHER_NO_BLOCK]
    game.click("show", "next", "practise 0", "square 2", "next")
    assert "Twice in your last 2 games" in game.words()
    assert not game.widget("practise 0").enabled


def test_a_game_is_reviewed_once_in_the_background_and_then_opens_at_once(game):
    reviewer, history = game.app.reviewer, game.app.saves.history
    game.app.saves.end_game(played(NO_BLOCK))
    game.wait(11)
    assert history.games(NOUGHTS)[0].findings
    assert reviewer.supervisor.worker is None
    game.app.saves.end_game(resigned_ultimate())
    game.until(lambda: history.games(ULTIMATE)[0].findings)
    game.reopen()
    game.click("ultimate")
    open_list(game)
    game.click("game 0")
    assert len(game.scene.review.verdicts) == 8
    assert (game.scene._stream, game.app.reviewer.supervisor.worker) == (None, None)


def test_a_review_on_the_screen_is_the_only_one(game):
    game.app.saves.end_game(match := resigned_ultimate())
    review_game(game.app, match)
    game.until(lambda: game.scene.verdict or game.app.reviewer.supervisor.worker)
    (past,) = game.app.saves.history.games(ULTIMATE)
    assert past.findings.summary == game.scene.review.summary.sentence


@pytest.mark.parametrize("kind", ["net", "bot"])
def test_try_again_is_against_the_same_opponent_or_hard_once_it_is_gone(game, tmp_path, kind):
    (path := tmp_path / "Pip.py").write_text("def move(position): return position.moves[0]")
    shelved = game.app.saves.shelf.add(replace(shipped_champion().net, name="Pip"))
    game.app.saves.bots.allow(read_bot(path))
    rival = Player.of_net(shelved.net) if kind == "net" else Player.find(path, NOUGHTS)
    open_list(game, played(NO_BLOCK, Match((YOU, rival))))
    for name in ("Pip", "Hard"):
        game.click("game 0")
        assert "lost to Pip" in game.words()
        game.click("next", "try again")
        assert game.scene.match.title == f"You against {name}"
        game.click("back")
        game.app.saves.shelf.remove(shelved)
        path.unlink(missing_ok=True)


def test_the_keys_and_the_wheel_reach_every_game(game):
    fill(game.app.saves, [reviewed(played(NO_BLOCK))], 20)
    scene = open_list(game)
    game.press(*[pygame.K_DOWN] * 7)
    assert (scene.controls.focus, scene.scroller.step) == ("game 7", 2)
    game.press(pygame.K_END)
    assert (scene.controls.focus, "15 to 20 of 20" in game.words()) == ("game 19", True)
    game.send(pygame.MOUSEWHEEL, y=99)
    assert (scene.controls.focus, scene.scroller.step) == ("game 5", 0)


def test_a_game_with_no_move_or_an_illegal_one_harms_nothing(game):
    game.app.saves.resign_game(played([]))
    assert "resigned" in open_list(game).games[0].findings.summary
    assert not game.widget("game 0").enabled
    fill(game.app.saves, [replace(game.scene.games[0], moves=(4, 4), findings=None)], 1)
    game.wait(0.1)
    assert "could not go over" in game.words()
    game.click("game 0")
    assert "cannot be opened" in game.words()
