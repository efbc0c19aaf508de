"""Every walk, in every unfinished position, against the agent that it claims to show."""

import re
from functools import cache
from random import Random

import numpy as np
import pytest

from game.core.agent import chances
from game.core.phrases import format_score
from game.noughts.agents.neural import NetAgent
from game.noughts.agents.rulebook import Rulebook
from game.noughts.agents.search import Minimax, expected_result
from game.noughts.coach.reasons import intention
from game.noughts.net.network import Net
from game.noughts.rules import START, Position
from game.noughts.thinking import tree
from game.noughts.thinking.neurons import NeuronWalk
from game.noughts.thinking.rules import RuleWalk
from game.noughts.thinking.search import SearchStep, SearchWalk, label
from game.noughts.thinking.walk import LESSON_BOARDS, every_step
from game.noughts.thinking.whole_tree import WholeTreeWalk, search_walk
from game.play.roster import ROSTER
from tests.support import NETTTT, UNFINISHED, agent_named, agent_of, evolved
from tools.tour.thinking import random_net

ENDINGS = {"X": 1, None: 0, "O": -1}
SMALL = [position for position in UNFINISHED if len(position.moves) <= 4]


def plays(agent, position):
    return tuple(chances(agent, position))


def maximises(position, reverse):
    return (position.turn == "X") != reverse


@cache
def textbook(position, reverse):
    if position.finished:
        return ENDINGS[position.winner]
    best = max if maximises(position, reverse) else min
    return best(textbook(position.play(move), reverse) for move in position.moves)


@cache
def textbook_pruned(position, reverse, alpha=-1, beta=1):
    """Its value, and how many boards it looked at."""
    if position.finished:
        return ENDINGS[position.winner], 1
    boards = 1
    for move in position.moves:
        value, below = textbook_pruned(position.play(move), reverse, alpha, beta)
        boards += below
        if maximises(position, reverse):
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if maximises(position, reverse) else beta, boards


def stepping_over(walk):
    step = walk.first
    while step:
        yield step
        step = walk.over(step)


@pytest.mark.parametrize("name", [key for key in ROSTER if isinstance(agent_named(key), Rulebook)])
def test_rules_are_crossed_off_down_to_the_one_that_the_agent_obeys(name):
    agent = agent_named(name)
    assert len(UNFINISHED) == 4520
    for position in UNFINISHED:
        walk = RuleWalk(agent, position, name)
        steps, rule = list(every_step(walk)), agent.choices(position)[0].reason.rule
        assert [step.stage for step in steps[1:]] == ["fails"] * (rule - 1) + ["applies", "choose"]
        assert walk.moves == plays(agent, position)
        assert all("{" not in walk.sentence(step) for step in steps)


def test_a_fork_is_said_to_be_met_by_a_threat_only_where_the_block_is_no_fork():
    seen = set()
    for position in UNFINISHED:
        walk = RuleWalk(agent_named("hard"), position, "Hard")
        if (rule := walk.rules[walk.number - 1]).title == "Block a fork":
            blocks = set(position.play(walk.moves[0]).winning_squares(position.turn))
            threatens = bool(blocks) and blocks.isdisjoint(walk.forks)
            assert rule.applies.endswith("busy blocking" if threatens else "gets there first")
            seen.add(threatens)
    assert True in seen


def test_perfects_first_tie_break_is_worded_for_the_side_to_move():
    wording = {1: "of the moves that win", 0: "draws all take as long", -1: "every move loses"}
    for position in UNFINISHED:
        walk = SearchWalk(agent_named("perfect"), position, "Perfect")
        result = textbook(position, False) * ENDINGS[position.turn]
        expected = wording[result] if len(plays(Minimax(), position)) > 1 else "there is no tie"
        assert expected in walk.sentence(SearchStep("speed"))


@pytest.mark.parametrize("name", ["minimax", "loser", "perfect"])
def test_a_search_ends_at_exactly_the_agents_moves(name):
    agent = agent_named(name)
    for position in UNFINISHED:
        walk = SearchWalk(agent, position, name)
        steps = list(stepping_over(walk))
        ending = ["carry", *["speed", "traps"] * (name == "perfect"), "choose"]
        assert [step.stage for step in steps[2 + len(position.moves) :]] == ending
        assert walk.moves == plays(agent, position)
        for node in (node for row in walk.rows(steps[-1]) for node in row):
            assert node.span == (textbook(node.position, name == "loser"),) * 2
        assert all(map(walk.sentence, steps))


def test_perfects_figures_differ_on_screen_wherever_they_decide():
    for position in UNFINISHED:
        walk = SearchWalk(agent_named("perfect"), position, "", pruning=True)
        shown = walk.tie_break("traps")
        top = shown[walk.moves[0]]
        assert tuple(move for move in shown if shown[move] == top) == walk.moves
        lengths = walk.tie_break("speed")
        assert tuple(lengths) == plays(Minimax(), position)
        assert [move for move in lengths if lengths[move] == lengths[walk.moves[0]]] == [*shown]
    assert str(expected_result(START.play(0))) == "191/192"


@pytest.mark.parametrize("name", ["minimax", "loser"])
def test_pruning_is_the_textbooks_and_ends_at_one_of_the_agents_moves(name):
    agent, reverse, checked = agent_named(name), name == "loser", set()

    def check(branch):
        if id(branch) not in checked:  # Branches are cached, and so shared.
            checked.add(id(branch))
            assert branch.span.low <= textbook(branch.position, reverse) <= branch.span.high
            assert label(branch.span).startswith("at ") != branch.span.exact
            wanted = 1 if maximises(branch.position, reverse) else -1
            assert all(child.span != (wanted, wanted) for child in branch.children[:-1])
            for child in branch.children:
                check(child)

    for position in UNFINISHED:
        walk = SearchWalk(agent, position, name, pruning=True)
        value, boards = textbook_pruned(position, reverse)
        assert (walk.top.span, walk.top.boards) == ((value, value), boards)
        assert value == textbook(position, reverse)
        assert walk.moves == plays(agent, position)[:1]
        assert list(stepping_over(walk))[-1] == SearchStep("choose")
        check(walk.top)


@pytest.mark.parametrize("pruning", [False, True])
@pytest.mark.parametrize("name", ["minimax", "loser"])
def test_stepping_in_visits_each_counted_board_once_and_carries_up_what_is_shown(name, pruning):
    """Any board's branch is the same wherever it hangs, so small ones cover every kind of step."""
    for position in {position.canonical() for position in SMALL}:
        walk, seen = SearchWalk(agent_named(name), position, name, pruning), {()}
        for step in every_step(walk):
            seen |= {step.path[:length] for length in range(len(step.path) + 1)}
            assert walk.boards_seen(step) == len(seen)
            *above, below = walk.rows(step)
            sentence = walk.sentence(step)
            assert not any(node.span for node in below if node.path not in seen)
            assert (step.stage == "prune") <= any(node.skipped for node in below) <= pruning
            if step.stage == "carry":
                (own,) = (node for node in above[-1] if node.path == step.path)
                best = max if maximises(own.position, name == "loser") else min
                spans = [node.span or (-1, 1) for node in below]
                assert own.span == tuple(map(best, zip(*spans, strict=True)))
                assert ("skipped" in sentence) != own.span.exact
                if own.span.exact and len(below) > 1:
                    assert ("is MAX" if best is max else "is MIN") in sentence
        assert len(seen) == walk.top.boards


def test_the_empty_board_is_counted_both_ways_without_building_its_tree():
    tree.search.cache_clear()
    walk = SearchWalk(Minimax(), START, "", pruning=True)
    assert (walk.unpruned_boards, walk.top.boards) == (549_946, 16_811)
    assert tree.search.cache_info().currsize < 12_000


def test_any_board_in_view_can_be_opened_and_the_search_goes_on_from_there():
    walk = SearchWalk(Minimax(), Position("XO..X...O"), "", pruning=True)
    steps = list(every_step(walk))
    for step in steps:
        for node in (node for row in walk.rows(step) for node in row):
            opened = walk.clicked(step, node)
            assert node.path in {each.path for row in walk.rows(opened) for each in row}
            assert opened in steps or walk.after(opened) in steps


def in_view(walk, step):
    return {node.path: node for row in walk.rows(step) for node in row}


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "pruning"),
    [("minimax", False), ("minimax", True), ("loser", True), ("perfect", False)],
)
def test_a_small_tree_is_whole_at_every_step_and_gives_up_one_result_at_a_time(name, pruning):
    agent = agent_named(name)
    for position in UNFINISHED:
        walk = search_walk(agent, position, name, pruning)
        assert isinstance(walk, WholeTreeWalk) == (len(position.moves) <= 3)
        if len(position.moves) > 3:
            continue
        steps, known = list(every_step(walk)), 0
        for step in steps:
            nodes = in_view(walk, step).values()
            known += step.stage in ("end", "carry")
            assert (len(nodes), sum(bool(node.span) for node in nodes)) == (
                walk.unpruned_boards,
                known,
            )
            assert walk.sentence(step)
        for node in nodes:
            assert (
                node.skipped
                or node.span.low <= textbook(node.position, walk.reverse) <= node.span.high
            )
        assert known == walk.boards_seen(steps[-1]) == walk.top.boards
        assert steps[-1] == list(stepping_over(walk))[-1] == ("choose", (), {*in_view(walk, step)})


@pytest.mark.parametrize("pruning", [False, True])
def test_a_click_in_a_whole_tree_shows_a_result_with_all_that_it_rests_on(pruning):
    for position in {each.canonical() for each in SMALL if len(each.moves) <= 3}:
        walk = search_walk(Minimax(), position, "", pruning)
        nodes, steps = in_view(walk, walk.first), list(every_step(walk))
        for path, node in nodes.items():
            step = walk.clicked(walk.first, node)
            below = {each for each in nodes if each[: len(path)] == path}
            assert step in steps and below <= step.called if pruning else step.called == below
            while following := walk.after(step):
                assert following.called > step.called or following.stage == "choose"
                step = following
            assert step == steps[-1]


NETS = {
    "shipped": lambda: agent_named("net"),
    "classic": lambda: agent_of(evolved("classic", 1, population=8).champion),
    "imported": lambda: agent_named(NETTTT),
}


@pytest.mark.long
@pytest.mark.parametrize("kind", NETS)
def test_neurons_end_at_exactly_the_nets_moves_and_evolved_numbers_are_exact(kind):
    agent = NETS[kind]()
    for position in UNFINISHED:
        walk = NeuronWalk(agent, position)
        steps = list(every_step(walk))
        assert walk.moves == plays(agent, position)
        assert (steps[-1].stage, steps[-1].scored) == ("choose", set(position.moves))
        worked = list(dict.fromkeys(step.square for step in steps if step.is_close_up))
        assert len(worked) == min(2, len(position.moves))
        assert worked[0] in walk.moves
        assert worked[-1] not in walk.moves or walk.moves == position.moves
        layers = [step.done for step in steps if step.stage == "layer"]
        assert layers == list(range(1, len(agent.net.weights))) * len(worked)
        said = [walk.sentence(step) for step in steps]
        assert (
            next(s for s, words in zip(steps, said, strict=True) if "vote" in words).stage == "vote"
        )
        assert walk.exact == (kind != "imported") == walk.reads_the_board
        assert not (walk.exact and any("rounding" in words for words in said))
        for step in (step for step in steps if step.stage == "compare"):
            assert walk.fires(step) == (walk.total(step) >= walk.threshold(step))
        assert walk.scores == agent.scores(position)
        top = format_score(walk.scores[walk.moves[0]])
        assert top in intention(agent, position).why
        assert top in said[-1] or "rounding" in said[-1]


@pytest.mark.parametrize("size", [1e-300, 1e-9, 1, 1e90])
@pytest.mark.parametrize("hidden", [(), (1,), (5, 4, 3)])
def test_a_net_of_any_shape_and_scale_is_walked_in_short_numbers(hidden, size):
    agent = NetAgent(random_net(*hidden, size=size))
    for position in LESSON_BOARDS:
        walk = NeuronWalk(agent, position)
        assert walk.moves == plays(agent, position)
        for step in every_step(walk):
            assert not re.search(r"\d{8}|nan|inf", walk.sentence(step))


@pytest.mark.parametrize("hidden", [(), (4,), (5, 4, 3)])
def test_after_any_clicks_the_steps_still_end_at_the_choice(hidden):
    rng = Random(0)
    for position in LESSON_BOARDS * 20:
        walk = NeuronWalk(NetAgent(random_net(*hidden)), position)
        step = walk.first
        for _ in range(rng.randrange(25)):
            options = [walk.after(step) or step, walk.at_square(step, rng.choice(position.moves))]
            options += [walk.zoomed_out(step)] * step.is_close_up
            for layer, size in enumerate(hidden, 1):
                neuron = rng.randrange(size)
                options.append(walk.at_neuron(step, layer, neuron))
                options.append(step._replace(layer=layer, neuron=neuron))  # A page or a patch.
            step = rng.choice(options)
            assert walk.sentence(step)
        for _ in range(60):
            step = walk.after(step) or step
        assert (step.stage, step.scored) == ("choose", set(position.moves))


def test_where_rounding_would_mislead_the_sentence_says_so():
    weights = np.full((18, 1), 0.1004)
    weights[16] = 0.10041
    net = Net((np.full(18, 0.5), np.array([0.10041])), (weights, np.array([[1e-3 + 1e-9]])))
    walk = NeuronWalk(NetAgent(net), START)
    said = [walk.sentence(step) for step in every_step(walk)]
    assert any(
        "6.4, before rounding is just under the threshold, 6.4" in sentence for sentence in said
    )
    direct = NeuronWalk(NetAgent(Net(net.thresholds[:1], (weights,))), START)
    assert direct.sentence([*every_step(direct)][-1]) == (
        "The top score before rounding wins, so the net plays bottom right."
    )


def test_the_lessons_second_board_is_one_that_medium_always_loses_and_hard_does_not():
    board = LESSON_BOARDS[1]
    for name, results in (("medium", [1, 1, 1]), ("hard", [0])):
        assert [textbook(board.play(m), False) for m in plays(agent_named(name), board)] == results
