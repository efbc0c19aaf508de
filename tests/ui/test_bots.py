import json
import shutil

import psutil
import pygame
import pytest

from game.api import audit, odds
from game.core.results import Result
from game.play.games import NOUGHTS, ULTIMATE
from game.store.saves import Saves
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.workshop.shelf import ShelfScene
from tests.support import NETTTT, SAMPLES, is_gone, wait_for
from tools.tour.steps import marked_card, play_out, top


class BotOnDisk:
    def __init__(self, path):
        self.path, self.kind = path, f"bot:{path}"
        self.returns("position.moves[0]")

    def returns(self, expression):
        self.path.write_text(
            f"import os, random\nopen('ran', 'w').write(str(os.getpid()))\n"
            f"def move(position):\n    return {expression}\n",
            encoding="utf-8",
        )

    @property
    def has_run(self):
        return self.path.with_name("ran").exists()


@pytest.fixture
def bot(game, tmp_path):
    """Dropped on the window, which then shows it."""
    bot = BotOnDisk(tmp_path / "mine.py")
    game.app.prefer(ai_speed="fast", knows_ultimate=True)
    game.drop(bot.path)
    return bot


def test_a_dropped_file_is_linked_where_it_lies_until_it_is_unlinked(game, bot, home):
    game.reopen()
    game.click("workshop", "bots")
    assert [file.path for file in game.scene.files] == [bot.path]
    game.click("remove", "remove")
    assert not game.scene.files
    game.paste(f'"{bot.path}"')
    assert game.scene.chosen.path == bot.path
    assert not (home / "bots").exists()
    assert not bot.has_run


def test_the_bots_folder_lists_bots_but_not_their_helpers_or_nets(game, home):
    game.click("workshop", "bots", "new", "ok", "new", "ok")
    (home / "bots" / "helper.py").write_text("DEPTH = 1", encoding="utf-8")
    (home / "bots" / "user.py").write_text(
        "from helper import DEPTH\ndef mvoe(position): pass", encoding="utf-8"
    )
    shutil.copy(NETTTT, home / "bots" / "net.py")
    game.wait(1)
    assert [file.name for file in game.scene.files] == ["My bot", "My bot 2", "user"]
    game.click("remove", "remove")
    assert (home / "bots" / "removed" / "my_bot-2.py").exists()
    game.drop(home / "bots" / "net.py")
    assert isinstance(game.scene, ShelfScene)


def test_the_menu_notices_a_file_in_the_bots_folder(game, home):
    (home / "bots").mkdir(parents=True)
    bot = BotOnDisk(home / "bots" / "mine.py")
    game.wait(1.1)
    game.click("page forth", bot.kind)
    assert "PLAY MINE" in game.words()
    bot.path.unlink()
    game.wait(1.1)
    assert "PLAY MEDIUM" in game.words()


def test_nothing_runs_a_bot_until_the_player_agrees(game, bot):
    def is_asked_and_declines():
        assert "not sandboxed" in game.words()
        game.press(pygame.K_ESCAPE)

    game.click("card noughts")
    is_asked_and_declines()
    game.click("back", "page forth", bot.kind, "play")
    is_asked_and_declines()
    game.click("square 4")
    assert not game.scene.table.thinker.busy
    game.reopen()
    game.click("workshop", "thinking", "set up", "clear", "ask", bot.kind)
    is_asked_and_declines()
    game.until(lambda: len(game.scene.answers) == 8)
    game.click("back", "back", "tournament", "main")
    is_asked_and_declines()
    assert game.scene.board is None
    game.click("back", "back", "continue")
    is_asked_and_declines()
    assert not bot.has_run
    game.click("retry", "run")
    game.until(lambda: game.cells == "O...X....")
    game.reopen()
    game.click("continue")
    assert isinstance(game.scene, MatchScene)


def test_an_edit_takes_effect_at_the_next_game_and_games_are_recorded(game, bot):
    game.click("play noughts", "run")
    bot.returns("position.moves[-1]")
    for square in (2, 4, 6):
        game.until(lambda: game.scene.match.awaits_human)
        game.click(f"square {square}")
    assert game.cells == "OOX.X.X.."
    game.click("rematch")
    game.until(lambda: game.cells == "........X")
    bot.path.unlink()
    game.reopen()
    game.click("workshop", "bots")
    assert "no such file" in game.words()
    assert "You: 1 won" in game.words()


def test_a_failure_makes_the_game_wait_for_a_reload(game, bot):
    bot.returns("1 / 0")
    game.click("play ultimate", "run", "square 40")
    message = top(game, Dialog).message
    assert all(part in message for part in ('"40"', "ZeroDivisionError", "mine.py, line 4"))
    bot.returns("position.moves[-1]")
    game.click("retry")
    game.until(lambda: str(game.scene.match.position) == "40 44")


def test_leaving_ends_a_bot_that_is_stuck(game, bot):
    bot.returns("sum(range(10**14))")
    game.click("play noughts", "run", "square 4")
    ran = bot.path.with_name("ran")
    process = psutil.Process(int(wait_for(lambda: bot.has_run and ran.read_text(encoding="utf-8"))))
    game.click("back")
    wait_for(lambda: is_gone(process))


def test_a_saved_game_waits_for_a_bot_that_is_gone(game, bot):
    game.click("play noughts", "run")
    play_out(game, well=False, moves=1)
    away = bot.path.rename(bot.path.with_name("away"))
    game.reopen()
    game.click("continue", "square 8")
    assert "no such file" in top(game, Dialog).message
    away.rename(bot.path)
    game.click("retry", "run")
    game.until(lambda: game.cells == "XOO.....X")


@pytest.mark.parametrize("restarts", [True, False])
def test_consent_does_not_outlive_the_file(game, bot, restarts):
    game.click("play noughts")
    assert "files beside it" in game.scene.message
    game.click("run", "back")
    bot.path.unlink()
    game.reopen() if restarts else game.wait(1)
    bot.returns("4")
    game.reopen()
    game.click("workshop", "bots", "card noughts")
    assert "not sandboxed" in game.words()


def test_a_file_that_appears_under_an_open_card_is_asked_about(game, bot):
    bot.path.unlink()
    game.wait(1)
    game.click("card noughts")
    assert "no such file" in marked_card(game).failure
    bot.returns("4")
    game.click("run")
    assert "not sandboxed" in game.words()


def test_many_bots_are_each_parsed_once(game, home, monkeypatch):
    (home / "bots").mkdir(parents=True)
    for number in range(200):
        (home / "bots" / f"{number}.py").write_text(
            "def move(position): return 4", encoding="utf-8"
        )
    game.click("workshop", "bots")
    monkeypatch.delattr("game.play.bots.file._describe")
    game.wait(1.1)
    assert len(game.scene.files) == 200


@pytest.mark.parametrize("answer", ["position.moves[0]", "1 / 0"])
def test_the_card_shows_what_the_bot_printed_last(game, bot, answer):
    bot.returns(f"print('I see', len(position.moves), 'moves\\0') or {answer}")
    game.click("card ultimate", "run")
    marked_card(game)
    assert "I see" in game.words()


@pytest.mark.long
def test_the_card_gives_the_exact_figures_and_follows_an_edit(game, bot):
    game.click("card noughts", "run")
    card, expected = marked_card(game).card, audit(bot.path)
    mark = game.scene.result.mark
    assert f"Mark: {mark} out of 100" in game.words()
    assert card.shortest_loss.record.moves == expected.losing_game
    assert card.outcomes[1][0] == pytest.approx(odds(bot.path, "medium"))
    assert card.outcomes[1][1] == pytest.approx(odds("medium", bot.path)[::-1])
    assert "it played square 2, and missed the block at square 6" in game.words()
    game.click("review")
    assert tuple(move.square for move in game.scene.match.moves) == expected.losing_game
    game.click("back")
    bot.path.write_text(
        "from game.noughts.agents.search import perfect_moves as move", encoding="utf-8"
    )
    game.wait(1)
    assert "RUN THE EDITED FILE" in game.words()
    game.click("run")
    marked_card(game)
    assert f"Mark: 100 out of 100 Up {100 - mark} on last time" in game.words()
    assert "Nobody can beat it" in game.words()


@pytest.mark.long
def test_a_bot_with_dice_gets_a_sampled_card(game, bot):
    bot.returns("random.choice(position.moves)")
    game.click("card noughts", "run")
    sampled = marked_card(game).card
    assert "Sampled: it rolls dice" in game.words()
    assert sampled.outcomes[2][0] == pytest.approx(odds("easy", "hard"), abs=0.05)
    assert sampled.shortest_loss.result == Result.LOSS


@pytest.mark.parametrize("kind", ["noughts", "ultimate"])
def test_a_bot_that_fails_now_and_then_still_gets_a_card(game, bot, kind):
    bot.returns("position.moves[6]")
    game.click(f"card {kind}", "run")
    assert marked_card(game).result.problem == "IndexError, line 4"
    assert "it could not move: IndexError" in game.words()
    assert "No report card" not in game.words()


def test_a_bot_that_cannot_load_gets_the_reason(game, bot):
    bot.returns("(")
    game.click("card noughts", "run")
    marked_card(game)
    assert "No report card" in game.words()
    assert "SyntaxError" in game.words()


def test_the_ultimate_card_stops_at_the_first_rung_that_beats_it(game, bot):
    game.click("card ultimate", "run", "run")
    assert "Stopped" in game.words()
    game.click("run")
    card = marked_card(game).card
    *passed, last = dict.fromkeys(played.rival for played in card.games)
    assert [played.mark for played in card.games] == ["X", "O"] * 5 * (len(passed) + 1)
    assert all(sum(played.result for played in card.against(rival)) >= 0 for rival in passed)
    assert sum(played.result for played in card.against(last)) < 0
    losses = [n for n, played in enumerate(card.against(last)) if played.result == Result.LOSS]
    game.click(f"loss {last} {losses[-1]}", "review")
    match = game.scene.match
    assert tuple(move.square for move in match.moves) == card.against(last)[losses[-1]].record.moves
    assert match.game is ULTIMATE
    assert match.player_of(match.position.winner).kind == last


@pytest.mark.long
def test_how_they_think_and_the_tournament_ask_it(game, bot):
    game.click("back", "workshop", "thinking", "set up", "clear", "ask", bot.kind, "run")
    game.until(lambda: bot.kind in game.scene.answers)
    assert game.scene.answers[bot.kind].chances == {0: 1}
    game.click("back", "back", "tournament", "all", f"entrant {bot.kind}", "entrant easy", "main")
    game.until(lambda: not game.scene.running)
    assert game.scene.board.odds(1, 0) == pytest.approx(odds("easy", bot.path))


def test_it_can_take_either_seat_of_a_custom_match(game, bot):
    game.click("back", "workshop", "custom", "shelf 0", "shelf 1", "start", "run")
    game.until(lambda: game.scene.match.position.finished)
    assert game.cells == "XOXOXOX.."


def test_the_stored_samples_open_though_their_bots_are_gone(tmp_path):
    shutil.copy(SAMPLES / "v2" / "bots.json", tmp_path)
    shutil.copy(SAMPLES / "v2" / "bot-game.json", tmp_path / "game.json")
    saves = Saves(tmp_path)
    (file,), match = saves.bots.files(), saves.unfinished[NOUGHTS]
    assert (file.name, match.title) == ("cornerer", "You against Cornerer")
    assert "no such file" in file.problem
    assert [move.reason.kind for move in match.moves] == ["unstated", "bot list"]
    saves.keep_game(match)
    saves.close()
    assert not saves.notices.messages
    assert (
        json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))["data"]["players"][1][
            "kind"
        ]
        == "bot"
    )
