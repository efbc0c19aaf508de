from dataclasses import replace
from datetime import timedelta
from random import Random

import pygame
import pytest

from game.core.agent import draw_move
from game.core.results import Result
from game.noughts.agents.builtin import shipped_champion
from game.play import puzzle_progress
from game.play.bots.file import read_bot
from game.play.coaches import COACHES
from game.play.games import NOUGHTS, ULTIMATE
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTERS
from game.store.nemesis import NEMESIS
from game.ui.scenes.match.launchers import review_game
from tests.store.test_history import NO_BLOCK, YOU, played
from tests.support import SAMPLES
from tests.ultimate.games import THROWN_AWAY
from tools.tour.history import answer, fill, reviewed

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
    game.click("game 0")
    assert sentence in game.words()
    game.click("next", "try again")
    assert (game.scene.match.title, game.cells) == ("You against Easy", "XXO.O....")
    game.click("square 3")
    game.until(lambda: game.scene.match.awaits_human or game.scene.match.finished)
    assert len(game.app.saves.history.games(NOUGHTS)) == 1


@pytest.fixture
def next_day(monkeypatch):
    now = [puzzle_progress.local_time()]
    monkeypatch.setattr(puzzle_progress, "local_time", lambda: now[-1])
    return lambda: now.append(now[-1] + timedelta(1))


def test_the_position_is_bare_until_it_is_answered(game):
    open_list(game, played(NO_BLOCK))
    game.click("practise")
    diagram = game.scene.moment.diagram
    assert (diagram.position.cells, diagram.tiles, diagram.links) == ("XXO.O....", {}, [])
    assert game.words().count("Find a good move") == 1
    assert not any(word in game.words() for word in ("block", "played", "left", "Easy"))
    game.click("square 8")
    tiles = {move: tile.words for move, tile in diagram.tiles.items()}
    assert tiles == {3: "played", 6: "better", 8: "yours"}
    assert "lets O win at bottom left" in game.words()
    assert "Not that one" in game.words()
    assert not game.scene.controls.find("square 6")


def test_two_days_mend_what_was_right_twice_and_the_menu_counts_the_rest(game, next_day):
    open_list(game, played(NO_BLOCK), played(OTHER_NO_BLOCK))
    game.click("practise", "give up", "next")
    game.press(pygame.K_KP1)
    assert "Once more tomorrow" in game.words()
    game.click("next")
    assert "1 of 2 right." in game.words()
    assert (game.widget("practise").label, game.widget("practise").enabled) == (
        "2 DUE TOMORROW",
        False,
    )
    next_day()
    game.reopen()
    assert game.widget("your games").detail == "2 due"
    game.click("your games", "practise")
    answer(game, rightly=True)
    game.click("next")
    assert game.scene.question.position.cells == "O..XO.X.."
    answer(game, rightly=True)
    game.click("next")
    assert "2 of 2 right, and 1 mended." in game.words()
    next_day()
    game.wait(0.1)
    game.click("practise")
    answer(game, rightly=True)
    game.click("next")
    assert "Twice in your last 2 games. MENDED" in game.words()
    assert not game.scene.controls.find("practise")


def test_a_second_enter_on_next_answers_nothing_and_a_skip_costs_nothing(game):
    open_list(game, played(NO_BLOCK), played((0, 2, 1, 8, 3, 5)))
    game.click("practise")
    answer(game, rightly=True)
    game.press(pygame.K_RETURN)
    game.scene.controls.focus = f"square {game.scene.question.position.moves[0]}"
    game.press(pygame.K_RETURN)
    assert game.scene.question
    game.click("skip", "back", "your games")
    assert len(game.scene.due.tomorrow) == 1 <= len(game.scene.due.today)


def test_it_gives_the_results_and_the_nemesiss_level_and_the_menu_the_wins(game):
    whole = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())
    game.app.saves.nemesis.change(levels=whole.levels[:6], beaten=5)
    won = reviewed(played((4, 1, 0, 2, 8)))
    fill(game.app.saves, [won, won, replace(won, result=Result.DRAW)], 9)
    game.wait(1.1)
    assert game.widget("your games").detail == "6 wins"
    open_list(game)
    assert "6 WON 3 DRAWN 0 LOST Your Nemesis is at level 6" in game.words()


@pytest.mark.parametrize(("before", "words"), [(0, None), (2, None), (5, "Down from 5")])
def test_the_ten_games_before_are_given_only_if_they_tell_something(game, before, words):
    won, lost = reviewed(played((4, 1, 0, 2, 8))), reviewed(played(NO_BLOCK))
    fill(game.app.saves, [*[lost] * 2, *[won] * 8, *[lost] * before, *[won] * 10], 20)
    open_list(game)
    assert "Twice in your last 10 games." in game.words()
    assert words in game.words() if words else "before" not in game.words()


@pytest.mark.parametrize(
    ("kind", "rival"), [*((NOUGHTS, name) for name in ROSTERS[NOUGHTS]), (ULTIMATE, "hard")]
)
def test_an_opponents_reasons_are_there_after_a_restart(game, kind, rival):
    match, rng = Match((YOU, Player.opponent(rival, kind)), kind.start), Random(1)
    while not match.finished and len(match.moves) < 10:
        agent = match.players[1].agent if match.awaits_agent else None
        match.play(draw_move(agent, match.position, rng) if agent else match.position.moves[0])
    match.resigned = not match.finished
    game.app.saves.end_game(match)
    game.reopen()
    game.app.prefer(game=kind.id)
    game.click("your games", "game 0")

    def said(moves):
        return [COACHES[kind].explain(move.before, move.choice, False) for move in moves[1::2]]

    assert said(game.scene.moves) == said(match.moves)
    game.until(lambda: game.scene.verdict)
    for number, why in enumerate(said(match.moves)):
        game.scene.go(2 * number + 1)
        assert why.title in game.words()


@pytest.mark.long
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
