import re

import pygame
import pytest

from game.core.agent import chances
from game.noughts.rules import Position
from game.noughts.thinking.neurons import NeuronWalk
from game.noughts.thinking.rules import RuleWalk
from game.noughts.thinking.search import SearchWalk
from game.noughts.thinking.walk import LESSON_BOARDS, every_step
from game.play.games import ULTIMATE
from game.play.players import Player
from game.play.roster import ROSTER
from game.ui.kit import theme
from game.ui.scenes.thinking.scene import SENTENCE, can_show, look_inside, show_thinking
from tests.support import NETTTT, UNFINISHED, agent_named, agent_of, evolved
from tools.tour.thinking import random_net, step_to

TABS = ["tab rules", "tab search", "tab neurons"]


@pytest.fixture
def screen(game):
    game.click("workshop", "thinking")
    return game.scene


def numbers(text):
    """The terms of a sum, as they are written on the screen."""
    return [int(term) for term in re.findall(r"-?\d+", text.replace("−", "-").replace("- ", "-"))]


@pytest.mark.parametrize("name", TABS)
def test_a_tab_starts_paused_steps_both_ways_and_plays_to_the_end(game, screen, name):
    game.click(name)
    tab = screen.tab
    steps = list(every_step(tab.walk))
    game.wait(6)
    assert tab.step == steps[0]
    assert not game.widget("step back").enabled
    game.click("next step", "next step", "step back")
    assert tab.step == steps[1]
    game.press(pygame.K_RIGHT, pygame.K_PAGEDOWN, pygame.K_LEFT)
    assert tab.step == steps[2]
    assert tab.sentence in game.words()
    game.click("play")
    for _ in range(6 * len(steps)):
        game.app.update(1)
    assert (tab.step, tab.playing) == (steps[-1], False)
    game.click("play")
    assert (tab.step, tab.playing) == (steps[0], False)


def test_the_tabs_share_one_board_and_offer_the_right_players(game, screen):
    game.app.saves.shelf.add(agent_named(NETTTT).net.named("Mine"))
    game.click("back", "thinking", "another")
    names = []
    for name, count in zip(TABS, (2, 3, 2), strict=True):
        game.click(name)
        for _ in range(count):
            assert game.scene.tab.walk.position == LESSON_BOARDS[1]
            names.append(game.scene.player.name)
            game.click("who forth")
    assert names[:-1] == ["Hard", "Medium", "Minimax", "Perfect", "Loser", "Neural net"]
    game.click("who back")
    assert "rounded" in game.words()


@pytest.mark.parametrize("name", TABS)
def test_a_finished_or_impossible_board_says_so(game, screen, name):
    game.click(name)
    game.paste("XXXOO....")
    assert "X has won: this game is over" in game.words()
    game.click("set up", "square 8", "back")
    assert "Impossible: turns alternate" in game.words()
    game.press(pygame.K_RIGHT)
    game.click("another", "next step")
    assert screen.tab.walk.position == LESSON_BOARDS[0]


def test_it_opens_on_any_player_that_it_can_show(game):
    board = Position("X...O...X")
    shown = [key for key in ROSTER if can_show(Player.opponent(key))]
    assert shown == ["medium", "hard", "minimax", "perfect", "loser", "net"]
    assert not can_show(Player.human())
    assert not can_show(Player.opponent("medium", ULTIMATE))
    for player in (*map(Player.opponent, shown), Player.of_net(agent_named(NETTTT).net)):
        show_thinking(game.app, board, player)
        assert game.scene.tab.walk.moves == tuple(chances(player.agent, board))
    game.click("set up")
    assert not game.scene.controls.find("play on")


def test_a_branch_opens_on_a_click_and_pruning_says_what_it_skips(game, screen):
    game.paste(".........")
    game.click("tab search", "next step", "board 4", "step over")
    assert "through the 6,811 boards below, finds a draw" in game.words()
    game.click("step back", "step back")
    assert screen.tab.step == ("open", ())
    game.click("pruning")
    assert "18,297 with pruning, 549,946 without" in game.words()
    assert "remembering boards" in game.words()
    game.paste(LESSON_BOARDS[0].cells)
    step_to(game, "prune")
    assert "which X likes no more" in game.words()
    assert [writing.text for writing in game.writings()].count("skipped") == 1
    game.click("next step")
    assert "O or draw" in game.words()


@pytest.mark.parametrize(
    "net",
    [
        lambda: agent_named("net").net,
        lambda: agent_of(evolved("swift", 1).champion).net,
        lambda: random_net(8, 6),
        lambda: random_net(60),
    ],
    ids=["shipped", "swift", "layers", "pages"],
)
def test_the_numbers_on_the_screen_add_up_as_shown(game, net):
    tab = look_inside(game.app, net()).tab
    step_to(game, "choose")
    for square in tab.walk.position.moves:
        game.click(f"score {square}")
        game.wait(1)
        (line,) = (each.text for each in game.writings() if each.text.startswith("Lit votes"))
        *parts, score = numbers(line)
        assert sum(parts) == score == tab.walk.scores[square]
    for name in [each.id for each in game.scene.controls.widgets if each.group == "neurons"][::5]:
        game.click(name)
        assert name == f"neuron {tab.step.layer} {tab.step.neuron}"
        working = r"(?:other side|lit) ([−+\d ]*)= (\S+) threshold (\S+)"
        words = re.sub(r"where that neuron of layer \d fired |no weight is lit ", "", game.words())
        terms, total, threshold = re.search(working, words).groups()
        assert [sum(numbers(terms))] == numbers(total)
        assert ("It fires" in game.words()) == (numbers(total) >= numbers(threshold))


def test_every_neuron_of_a_large_net_is_on_some_page(game):
    look_inside(game.app, random_net(300, 70))
    found = set()
    while True:
        found |= {each.id for each in game.scene.controls.widgets if each.group == "neurons"}
        if not game.widget("page forth").enabled:
            break
        game.click("page forth")
    assert len(found) == 370


def test_every_kind_of_sentence_fits_in_the_smallest_window(game):
    sentences = set()
    for position in {position.canonical() for position in UNFINISHED}:
        walks = [RuleWalk(agent_named(name), position, "Medium") for name in ("medium", "hard")]
        walks.append(NeuronWalk(agent_named("net"), position))
        if len(position.moves) < 5:
            for name, pruning in (("minimax", True), ("loser", True), ("perfect", False)):
                walks.append(SearchWalk(agent_named(name), position, "Minimax", pruning))
        for walk in walks:
            sentences |= {re.sub(r"\d", "0", walk.sentence(step)) for step in every_step(walk)}
    game.resize((960, 600))
    canvas = game.app.display.canvas()
    for sentence in sentences:
        assert canvas.paragraph_height(sentence, theme.CAPTION, SENTENCE.width) <= SENTENCE.height


def test_a_bot_that_comes_back_is_not_asked_without_consent(game, tmp_path):
    bot, ran = tmp_path / "back.py", tmp_path / "ran"
    source = f"open({str(ran)!r}, 'w')\ndef move(position):\n    return position.moves[0]\n"
    bot.write_text(source)
    game.app.saves.bots.link(bot)
    bot.unlink()
    game.click("workshop", "thinking", "set up")
    bot.write_text(source)
    game.click("ask")
    game.until(lambda: len(game.scene.answers) >= len(ROSTER))
    game.wait(0.1)
    assert "Click to run it" in game.words()
    assert not ran.exists()
