import re
from itertools import combinations, product

import numpy as np
import pygame
import pytest

from game.core.agent import chances
from game.noughts.agents.neural import NetAgent
from game.noughts.net.network import Net
from game.noughts.rules import Position
from game.noughts.thinking.neurons import NeuronWalk
from game.noughts.thinking.rules import RuleWalk
from game.noughts.thinking.walk import LESSON_BOARDS, every_step
from game.noughts.thinking.whole_tree import search_walk
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTER
from game.ui.kit import theme
from game.ui.scenes.match.scene import start_match
from game.ui.scenes.panels.thinking import ThinkingPanel
from game.ui.scenes.thinking.close_up import ticks
from game.ui.scenes.thinking.scene import SENTENCE, can_show, look_inside, show_thinking
from game.ui.scenes.thinking.tab import BODY
from tests.support import NETTTT, UNFINISHED, agent_named, agent_of, evolved
from tools.tour.thinking import random_net, step_to

TABS = ["tab rules", "tab search", "tab neurons"]


@pytest.fixture
def screen(game):
    game.click("workshop", "thinking")
    return game.scene


def in_64ths(net):
    return Net(
        *(tuple(np.rint(a * 64) / 64 for a in part) for part in (net.thresholds, net.weights))
    )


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
    step_to(game, "add")
    assert "≈" in game.words()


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
    assert "through the 6,811 boards below, finds 0, a draw" in game.words()
    game.click("step back", "step back")
    assert screen.tab.step[:2] == ("open", ())
    game.click("pruning")
    assert "16,811 with pruning, 549,946 without" in game.words()
    game.paste(LESSON_BOARDS[0].cells)
    step_to(game, "prune")
    assert "O has found −1, a win for O. No result is lower" in game.words()
    step_to(game, "prune")
    assert "X is already sure of 0" in game.words()
    assert [writing.text for writing in game.writings()].count("skipped") == 3
    game.click("next step")
    assert "at most 0" in game.words()


def test_the_class_calls_the_results_of_a_whole_tree(game, screen):
    def results():
        game.wait(1)
        return [
            each.text for each in game.writings() if re.search(r"\?$|^(. wins|draw): ", each.text)
        ]

    game.click("tab search")
    assert sum("?" in each for each in results()) == 14
    assert re.findall(r"MAX|MIN", game.words()) == ["MAX", "MIN", "MAX"]
    game.click("board 6")
    assert [each for each in results() if "?" not in each] == [
        *("O wins: −1", "draw: 0", "O wins: −1", "draw: 0")
    ]
    game.click("step back")
    assert sum("?" in each for each in results()) == 14


def test_every_whole_tree_fits_with_perfects_tie_breaks(game, screen):
    game.click("tab search", "who forth")
    shapes = {}
    for position in (each for each in UNFINISHED if len(each.moves) <= 3):
        walk = search_walk(agent_named("perfect"), position, "")
        *_, last = every_step(walk)
        shapes[tuple(not node.position.moves for row in walk.rows(last) for node in row)] = position
    for position in shapes.values():
        game.paste(position.cells)
        game.click("board", "next step", "next step")
        screen.update(1)
        canvas = game.app.display.canvas()
        boards = [canvas.rect(w.box) for w in screen.controls.widgets if w.group == "tree"]
        inks = [each.ink for each in game.writings() if each.ink.colliderect(canvas.rect(BODY))]
        assert all(canvas.rect(BODY).contains(each) for each in boards + inks)
        assert not any(a.colliderect(b) for a, b in combinations(boards + inks, 2))


def test_a_clicker_clears_the_tip_of_a_resting_pointer(game, screen):
    game.click("tab search")
    game.hover("pruning")
    game.wait(2)
    assert "Skip the boards" in game.words()
    game.press(pygame.K_PAGEDOWN)
    game.wait(2)
    assert "Skip the boards" not in game.words()


def test_a_vote_is_not_shown_before_it_is_explained(game, screen):
    game.click("tab neurons")
    while screen.tab.step.stage != "vote":
        assert not re.search(r"vote|\+\d", game.words())
        game.click("next step")
    assert "+1196" in game.words()


def test_a_neurons_scale_is_even_and_the_same_for_every_square():
    nets = [agent_named("net").net, *(random_net(5, size=size) for size in (1e-300, 1, 1e90))]
    for net, position in product(nets, LESSON_BOARDS):
        walk = NeuronWalk(NetAgent(net), position)
        for neuron in range(net.hidden):
            steps = [walk.first._replace(square=move, neuron=neuron) for move in position.moves]
            (marks,) = {tuple(ticks(walk, step)) for step in steps}
            assert 0 in marks
            assert len(marks) <= 9
            assert np.allclose(np.diff(marks) / (marks[1] - marks[0]), 1)
            for step in steps:
                assert all(
                    marks[0] < each < marks[-1] for each in (walk.total(step), walk.threshold(step))
                )


def test_a_score_is_the_same_number_on_every_screen(game, screen):
    game.click("tab neurons")
    step_to(game, "choose")
    assert "The top score is 5068" in game.words()
    game.click("set up", "ask")
    assert "won with 5068" in game.words()
    match = Match((Player.opponent("net"), Player.human()), LESSON_BOARDS[0])
    start_match(game.app, match)
    game.until(lambda: match.moves)
    game.wait(1)
    assert {"5068", "4392"} <= {each.text for each in game.writings()}
    canvas, panel = game.app.display.canvas(), ThinkingPanel(game.app, BODY)
    panel.show(agent_named("net").net)
    panel.update(4)
    canvas.writings = []
    panel.draw(canvas)
    assert {"5068", "4392"} <= {each.text for each in canvas.writings}


@pytest.mark.parametrize(
    "net",
    [
        lambda: agent_named("net").net,
        lambda: agent_of(evolved("swift", 1).champion).net,
        lambda: in_64ths(random_net(8, 6)),
        lambda: in_64ths(random_net(60)),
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
        assert sum(parts) == score == 64 * tab.walk.scores[square]
    for name in [each.id for each in game.scene.controls.widgets if each.group == "neurons"][::5]:
        game.click(name)
        assert name == f"neuron {tab.step.layer} {tab.step.neuron}"
        texts = [each.text for each in game.writings()]
        products = [numbers(text) for text in texts if re.match("[01] ×", text)]
        terms, total = next(text for text in texts if " = " in text).split(" = ")
        threshold = next(text for text in texts if re.fullmatch(r"threshold \S+", text))
        assert [sum(numbers(terms))] == numbers(total) == [sum(on * w for on, w in products)]
        assert ("FIRES" in texts) == (numbers(total) >= numbers(threshold))
        game.click("whole net")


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
                walks.append(search_walk(agent_named(name), position, "Minimax", pruning))
        for walk in walks:
            sentences |= {re.sub(r"\d", "0", walk.sentence(step)) for step in every_step(walk)}
    game.resize((960, 600))
    canvas = game.app.display.canvas()
    for sentence in sentences:
        assert canvas.paragraph_height(sentence, theme.CAPTION, SENTENCE.width) <= SENTENCE.height


def test_a_bot_that_comes_back_is_not_asked_without_consent(game, tmp_path):
    bot, ran = tmp_path / "back.py", tmp_path / "ran"
    source = f"open({str(ran)!r}, 'w')\ndef move(position):\n    return position.moves[0]\n"
    bot.write_text(source, encoding="utf-8")
    game.app.saves.bots.link(bot)
    bot.unlink()
    game.click("workshop", "thinking", "set up")
    bot.write_text(source, encoding="utf-8")
    game.click("ask")
    game.until(lambda: len(game.scene.answers) >= len(ROSTER))
    game.wait(0.1)
    assert "Click to run it" in game.words()
    assert not ran.exists()
