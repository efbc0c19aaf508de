import pygame
import pytest

from game.play.games import NOUGHTS, ULTIMATE
from game.play.ladder import Record
from game.play.nets import dump_net
from game.ui.kit import theme
from game.ui.scenes.match.launchers import play_net
from game.ui.scenes.match.playfields.ultimate import LAYOUT
from game.ui.scenes.scene import draw_note
from game.ultimate import coach
from game.ultimate.agents import Outlook, shipped_net
from tests.support import wait_for
from tests.ultimate.games import random_game
from tools.tour.steps import FREE_MOVE, play_out


@pytest.fixture
def game(game):
    game.app.prefer(game="ultimate", knows_ultimate=True, ai_speed="fast")
    game.wait(0.1)
    return game


def history(game):
    return game.scene.match.position.history


def click(game, *moves):
    game.click(*(f"square {move}" for move in moves))


def test_pointing_shows_where_a_square_sends_and_a_click_elsewhere_says_why_not(game):
    game.click("two players")
    click(game, 36)
    assert "in the top left board" in game.words()
    game.hover("square 2")
    assert "sends X here" in game.words()
    click(game, 80)
    assert "Not there: O was sent to the top left board" in game.words()
    click(game, *FREE_MOVE[1:])
    assert "a free move" in game.words()
    game.hover("square 31")
    assert "sends O anywhere" in game.words()
    click(game, 44)
    assert "X has already won the centre board" in game.words()
    assert history(game) == FREE_MOVE


def test_digits_pick_a_square_after_a_board_on_a_free_move(game):
    game.click("two players")
    game.press(pygame.K_KP1, pygame.K_ESCAPE, pygame.K_3, pygame.K_BACKSPACE, pygame.K_KP5)
    assert history(game) == ()
    assert "now a square in the centre board" in game.words()
    game.press(*(getattr(pygame, f"K_{digit}") for digit in "758595"))
    assert history(game) == FREE_MOVE
    game.press(pygame.K_5)
    assert "already won" in game.words()
    game.press(pygame.K_1, pygame.K_3)
    assert history(game)[-1] == 62


def test_enter_alone_plays_a_whole_game_since_the_focus_follows_the_play(game):
    game.click("two players")
    match = game.scene.match
    game.press(pygame.K_RETURN)  # It shows the cursor.
    for count in range(81):
        if not match.position.finished:
            game.press(pygame.K_RETURN)
            assert len(match.moves) == count + 1
    game.press(pygame.K_RETURN)
    assert (match.round, match.moves) == (2, [])


def test_the_first_game_teaches_the_rules_once(game):
    game.app.prefer(knows_ultimate=False)
    game.click("two players")
    for rule, move in enumerate(FREE_MOVE[:4], 1):
        words = game.words()
        assert f"RULE {rule} OF 4" in words
        assert (rule == 2) == ("X took a top left square, so O must play in the top left" in words)
        click(game, move)
    assert "RULE 4" not in game.words()
    game.reopen()
    game.click("continue")
    assert "RULE 1" not in game.words()
    click(game, *FREE_MOVE[4:])
    game.click("rules", "rules")
    assert "the centre board is closed, so X may play in any open one" in game.words()
    game.click("skip")
    assert "a free move" in game.words()
    assert not game.scene.match.assisted


def test_a_win_earns_an_ultimate_star_and_no_other(game):
    game.click("easy", "play")
    play_out(game, well=True)
    assert "WELL PLAYED" in game.words()  # Not the talk of its last move.
    assert game.app.saves.records.value == {"ultimate/easy": Record(1, 0, 0, 1, 1, "X")}


def test_each_game_has_its_own_continue(game):
    game.click("hard", "play")
    play_out(game, well=True, moves=2)
    game.click("hint", "help")  # With no star at stake, it talks.
    moves = game.scene.match.moves
    game.click("back", "noughts", "play", "square 4")
    game.reopen()
    assert str(game.app.saves.unfinished[NOUGHTS].position) == "....X...."
    game.click("ultimate", "continue")
    assert game.scene.match.moves == moves
    assert game.scene.table.reason(1).title.upper() in game.words()


def test_talk_keeps_back_what_lies_ahead_while_a_star_is_at_stake(game):
    game.click("hard", "play")
    play_out(game, well=True, moves=1)
    assert "Reasons come after the game." in game.words()
    assert "board to take" not in game.words()
    game.click("hint", "help")
    game.until(lambda: game.scene.hint)
    assert "I have left you no board to take." in game.words()
    assert "HINT I'd play here." in game.words()
    assert game.scene.hint.moves[0] in game.scene.match.position.moves


def test_the_hints_label_lies_in_its_own_square(game):
    game.click("two players", "square 40", "hint")
    game.until(lambda: game.scene.hint)
    square = game.scene.playfield.board.squares[game.scene.hint.moves[0]]
    (label,) = (writing for writing in game.writings() if writing.text == "hint")
    assert game.app.display.canvas().rect(square).contains(label.ink)


def test_a_move_that_wins_a_board_is_ringed(game):
    game.click("two players")
    click(game, *FREE_MOVE[:-1])
    game.wait(2)
    square = game.app.display.canvas().rect(game.scene.playfield.board.squares[FREE_MOVE[-2]])
    assert game.picture().get_at((square.centerx, square.top + 2))[:3] == theme.CROSS


@pytest.mark.parametrize(("button", "left"), [("undo", ()), ("resign", (40,)), ("back", (40,))])
def test_interrupting_master_cancels_the_thought(game, button, left):
    game.click("master", "play", "square 40")
    match, thinker = game.scene.match, game.scene.table.thinker
    worker = thinker.supervisor.worker
    assert thinker.busy
    game.click(button, *{"undo": ["help"], "resign": ["resign"]}.get(button, []))
    assert not thinker.busy
    if button == "back":
        wait_for(lambda: not worker.alive)
    game.wait(2)
    assert match.position.history == left


def test_the_game_goes_on_when_the_thinking_process_dies(game):
    game.click("hard", "play", "square 40")
    game.scene.table.thinker.supervisor.worker.process.kill()
    game.until(lambda: len(history(game)) == 2)


def test_an_ultimate_net_is_shelved_and_seated_but_kept_out_of_3x3(game):
    game.paste(dump_net(shipped_net()))
    game.click("back", "workshop", "custom", "shelf 0", "rookie 1", "start", "step")
    game.until(lambda: history(game))
    game.click("back", "back", "noughts", "custom")
    assert not game.scene.controls.find("shelf 0")
    game.click("back", "tournament", "all", "all")
    assert len(game.scene.entrants.players) == 8
    play_net(game.app, shipped_net())
    assert game.scene.match.game is ULTIMATE


def test_the_longest_talk_and_hint_fit_their_cards(game):
    game.resize((960, 600))
    canvas, outlook = game.app.display.canvas(), Outlook(score=-0.5)
    talk = {
        coach.explain(position, move, outlook, discreet)
        for seed in range(20)
        for position in random_game(seed)
        for move in position.moves
        for discreet in (False, True)
    }
    longest = "It leaves O no board to take and makes two in a row in the bottom middle board."
    boards = "the bottom middle and middle right boards, for the falling diagonal"
    hints = (
        f"I'd play here. {longest}",
        f"This lasts longest. O can force a win. One way runs through {boards}.",
    )
    canvas.writings = []
    for title, sentence in (*(talk - {None}), *(("Hint", words) for words in hints)):
        draw_note(canvas, LAYOUT.note(1), title, sentence, theme.TEXT)
    assert "bottom middle board" in " ".join(writing.text for writing in canvas.writings)
    assert not any(writing.cut for writing in canvas.writings)
