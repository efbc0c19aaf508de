import pygame
import pytest

from game.noughts.coach.verdicts import judge
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.notation import write_game
from game.play.players import Player
from game.ui.scenes.match.review.scene import ReviewScene
from game.ui.scenes.match.review.story import draw_story, tell_verdict
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.thinking.scene import ThinkingScene
from game.ultimate.rules import UltimatePosition
from tests.support import UNFINISHED
from tests.ultimate.games import THROWN_AWAY
from tools.tour.steps import play_out


def review_the_ending(game, x_seat):
    game.app.prefer(knows_ultimate=True)
    start = UltimatePosition(THROWN_AWAY[:36])
    match = Match((Player.human(), Player.opponent("easy", ULTIMATE)), start, x_seat)
    for move in THROWN_AWAY[36:]:
        match.play(move)
    game.app.push(MatchScene(game.app, match))
    game.click("review")
    assert "Going over the game" in game.words()
    game.until(lambda: game.scene.verdict)
    return game.scene


def test_a_loss_opens_on_its_key_moment_shows_the_win_and_plays_on(game):
    review = review_the_ending(game, x_seat=0)
    assert "KEY MOMENT 1 OF 1" in game.words()
    assert "you could have won by force in 7 moves" in game.words()
    game.click("show")
    game.wait(14)
    assert review.diagram.board.position.winner == "X"
    game.click("show")
    assert review.diagram.board.position == review.match.start
    game.click("try again")
    assert (game.scene.match.moves, game.scene.match.assisted) == ([], True)


def test_a_win_shows_the_move_that_clinched_it(game):
    assert review_the_ending(game, x_seat=1).shown == 1
    assert "THE MOVE THAT CLINCHED IT" in game.words()


def test_a_review_whose_process_dies_is_made_again(game):
    game.click("ultimate")
    game.paste(write_game(THROWN_AWAY[:8]))
    game.scene._stream.worker.process.kill()
    game.until(lambda: not game.scene._stream.running)
    assert len(game.scene.review.verdicts) == 8


def test_a_copied_game_pastes_on_the_menu_as_the_same_review(game):
    game.click("hard", "play")
    play_out(game, well=False)
    game.click("review", "copy")
    verdicts, text = game.scene.review.verdicts, pygame.scrap.get_text()
    assert text == "0 4 1 2 3 6"
    game.click("back", "back")
    game.paste(f" {text}\r\n")
    assert game.scene.review.verdicts == verdicts
    game.click("try again")
    assert (game.scene.match.title, game.cells) == ("You against Hard", "XXO.O....")
    assert game.scene.match.awaits_human
    assert not game.scene.controls.find("resign")


def test_next_key_moment_goes_round_both_sides_and_the_clincher(game):
    game.paste("0 1 2 3 4 8 6")
    seen = []
    for _ in range(5):
        seen.append(game.scene.shown)
        game.click("next")
    assert seen == [1, 2, 3, 4, 1]


@pytest.mark.parametrize(
    ("page", "text", "cause"),
    [
        ("noughts", "4 0 4", "Move 3 of the list, 4, is illegal: that square is taken"),
        ("noughts", "40 36", "switch to Ultimate"),
        (
            "ultimate",
            "40 36 40 1",
            "Move 3 of the list, 40, is illegal: X was sent to the top left",
        ),
        ("ultimate", "[40, three]", "Move 2 of the list, 'three'"),
    ],
)
def test_pasted_moves_name_the_first_bad_one(game, page, text, cause):
    game.click(page)
    game.paste(text)
    assert cause in game.words()


def test_an_opponents_move_opens_how_it_thinks_on_the_position_before(game):
    game.click("hard", "play")
    play_out(game, well=False)
    game.click("review")
    assert not game.scene.controls.find("thinking")
    game.click("move back", "thinking")
    assert isinstance(game.scene, ThinkingScene)
    assert game.scene.board.cells == "XX..O...."
    game.click("back")
    assert isinstance(game.scene, ReviewScene)


def test_every_verdict_fits_its_panel(game):
    verdicts = [judge(position, move) for position in UNFINISHED for move in position.moves]
    longest = verdicts[0]._replace(
        finding="You sent O to the bottom middle board, where it could take the board at once. "
        "After this move, O could force a win in 12 moves, whatever you did.",
        instead="The net prefers a move that leaves O no board to take.",
    )
    game.resize((960, 600))
    canvas = game.app.display.canvas()
    canvas.writings = []
    for verdict in {(each.title, each.sentence): each for each in (*verdicts, longest)}.values():
        draw_story(canvas, tell_verdict("Key moment 1 of 3 for X · move 80", verdict))
    assert [writing.text for writing in canvas.writings if writing.cut] == []
