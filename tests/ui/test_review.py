import pygame
import pytest

from game.noughts.coach.verdicts import judge
from game.noughts.solver import analyse
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.notation import write_game
from game.play.players import Player
from game.ui.kit import theme
from game.ui.scenes.match.launchers import review_game
from game.ui.scenes.match.review.scene import ReviewScene
from game.ui.scenes.match.review.story import Note, draw_heading, draw_story
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.thinking.scene import ThinkingScene
from game.ui.views.board import KEY_DIGITS
from game.ultimate.rules import UltimatePosition
from tests.support import UNFINISHED
from tests.ultimate.games import THROWN_AWAY
from tools.tour.steps import play_out, wrong_answer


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


def review_a_missed_win_in_2(game):
    start = UltimatePosition(THROWN_AWAY[:43])
    match = Match((Player.human(), Player.opponent("easy", ULTIMATE)), start, x_seat=1)
    match.play(63)
    review_game(game.app, match)
    game.until(lambda: game.scene.verdict)
    game.click("next")
    return game.scene


def review_a_missed_block(game, players=None, sides=""):
    match = Match(players or (Player.human(), Player.opponent("hard")))
    for move in (0, 4, 1, 2, 3, 6):
        match.play(move)
    review_game(game.app, match, sides)
    game.click("next")
    return game.scene


@pytest.mark.long
def test_a_loss_opens_on_its_sentence_then_shows_a_long_win_and_plays_on(game):
    review = review_the_ending(game, x_seat=0)
    assert review.review.summary.sentence in game.words()
    game.click("next")
    verdict = review.verdict
    assert "KEY MOMENT 1 OF 1" in game.words()
    assert game.words().count("Proved") == 1
    assert (verdict.turns, review.moment.is_open) == (7, False)
    game.click("show")
    game.wait(14)
    assert review.diagram.position.winner == "X"
    assert verdict.instead in game.words()
    game.click("show")
    assert review.diagram.position == review.match.start
    game.click("try again")
    assert (game.scene.match.moves, game.scene.match.assisted) == ([], True)


def test_an_ultimate_answer_is_refused_or_judged_or_typed(game):
    review = review_a_missed_win_in_2(game)
    assert review.verdict.instead not in game.words()
    game.click(f"square {review.match.start.history[0]}")
    assert "Not there" in game.words()
    wrong_answer(game, review.moment)
    assert review.moment.is_open
    assert "Not that one" in game.words()
    assert review.diagram.tiles[review.moment.tried.move].words == "tried"
    board, square = divmod(review.verdict.better[0], 9)
    places = [square] if review.match.start.target is not None else [board, square]
    game.press(*(ord(KEY_DIGITS[place]) for place in places))
    assert "You found it!" in game.words()


def test_a_win_opens_on_the_move_that_forced_it_and_no_page_repeats_that(game):
    review = review_the_ending(game, x_seat=1)
    assert (review.shown, review.stops) == (1, {})
    assert "and from there forced the win" in game.words()
    assert "NO KEY MOMENTS" in game.words()


def test_a_wrong_answer_is_marked_on_the_board_and_the_keyboard_finds_the_right_one(game):
    review = review_a_missed_block(game)
    game.click("square 8")
    tiles = {move: tile.words for move, tile in review.diagram.tiles.items()}
    assert tiles == {3: "played", 8: "tried"}
    game.press(pygame.K_LEFT, pygame.K_LEFT, pygame.K_RETURN)
    assert "You found it!" in game.words()
    assert (review.controls.focus, review.diagram.position.cells) == ("next", "XXO.O....")
    game.click("show")
    game.wait(6)
    assert (review.diagram.line[0], review.diagram.position.finished) == (6, True)
    assert review.diagram.position.winner is None


@pytest.mark.long
def test_every_good_answer_is_right_and_no_other_in_every_3x3_position(game):
    moment = review_a_missed_block(game).moment
    game.app.prefer(muted=True)
    for position in UNFINISHED:
        values = {move: value.result for move, value in analyse(position).items()}
        worst, best = min(values, key=values.get), max(values.values())
        for move in values if values[worst] < best else ():
            moment.pose(position, judge(position, worst), asks=True, reverse=False)
            moment.key(ord(KEY_DIGITS[move]))
            moment.update(0)
            assert moment.is_open == (values[move] < best)


def test_a_review_of_a_net_or_a_bot_just_shows_the_answer(game):
    review = review_a_missed_block(game, (Player.opponent("net"), Player.human()), sides="X")
    assert review.verdict.instead in game.words()
    assert review.diagram.tiles[6].words == "better"
    assert not review.controls.find("square 6")


def test_a_review_whose_process_dies_is_made_again(game):
    game.click("ultimate")
    game.paste(write_game(THROWN_AWAY[:8]))
    game.scene._stream.worker.process.kill()
    game.until(lambda: not game.scene._stream.running)
    assert len(game.scene.review.verdicts) == 8


def test_a_copied_game_pastes_on_the_menu_as_the_same_review(game):
    game.click("hard", "play")
    play_out(game, well=False)
    game.click("review", "next", "copy")
    verdicts, text = game.scene.review.verdicts, pygame.scrap.get_text()
    assert text == "0 4 1 2 3 6"
    game.click("back", "back")
    game.paste(f" {text}\r\n")
    assert game.scene.review.verdicts == verdicts
    game.click("next", "try again")
    assert (game.scene.match.title, game.cells) == ("You against Hard", "XXO.O....")
    assert game.scene.match.awaits_human
    assert not game.scene.controls.find("resign")


def test_next_key_moment_goes_round_both_sides(game):
    game.paste("0 1 2 3 4 8 6")
    seen = []
    for _ in range(4):
        game.click("next")
        seen.append("opening" if game.scene.is_opening else game.scene.shown)
    assert seen == [1, 2, 3, "opening"]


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
    game.click("review", "next")
    assert not game.scene.controls.find("thinking")
    game.click("move back", "thinking")
    assert isinstance(game.scene, ThinkingScene)
    assert game.scene.board.cells == "XX..O...."
    game.click("back")
    assert isinstance(game.scene, ReviewScene)


@pytest.mark.long
def test_every_verdict_fits_its_panel(game):
    verdicts = [judge(position, move) for position in UNFINISHED for move in position.moves]
    long = "You sent O to the bottom middle board, where it could take the board at once. "
    stories = {(each.title, each.finding, each.instead) for each in verdicts}
    game.resize((960, 600))
    canvas = game.app.display.canvas()
    canvas.writings = []
    draw_heading(canvas, "X's key moment 1 of 3 · move 80", "The Coach's view")
    for title, finding, instead in (*stories, ("A mistake", long * 3, long * 2)):
        for words in (instead, finding[: len(long) * 2]):
            draw_story(canvas, title, finding, Note("Not that one", words, theme.BAD))
    assert [writing.text for writing in canvas.writings if writing.cut] == []
