"""Each sentence's claims, checked against the board and the solver in every position."""

import re

import pytest

from game.core.lines import CORNERS, LINE_NAMES, SIDES, SQUARE_NAMES, other
from game.core.phrases import format_score
from game.core.results import Result
from game.noughts.agents.builtin import shipped_champion
from game.noughts.coach.reasons import explain, is_spoiler
from game.noughts.solver import analyse, solve
from game.play.roster import ROSTER
from tests.support import UNFINISHED, agent_named


def explanations(name):
    for position in UNFINISHED:
        for choice in agent_named(name).choices(position):
            yield position, choice, position.play(choice.square), explain(position, choice)


def number_in(sentence):
    return int(re.search(r"\d+", sentence).group())


@pytest.mark.parametrize("name", ["medium", "hard", "sabotaged"])
def test_rules_name_what_is_on_the_board(name):
    for before, (square, _, reason), after, why in explanations(name):
        me, you = before.turn, other(before.turn)
        lines = ["".join(sorted(before.cells[i] for i in line)) for line in why.lines]
        assert all(square in line for line in why.lines)
        if reason.kind != "start":
            assert {line for line, text in LINE_NAMES.items() if text in why.sentence} == {
                *why.lines
            }
        assert {
            "win": why.lines == after.winning_lines and after.winner == me,
            "block": {*lines} == {f".{you}{you}"} and not before.winning_squares(me),
            "build": {*lines} == {f"..{me}"} and not before.winning_squares(you),
            "start": {*lines} == {"..."} and not after.winning_squares(me),
            "anywhere": not after.winning_squares(me),
            "fork": (len(after.winning_squares(me)) > 1 and solve(after).result == Result.LOSS),
            "force": (
                why.squares == before.fork_squares(you)
                and all(SQUARE_NAMES[fork] in why.sentence for fork in why.squares)
                and len({*after.winning_squares(me)} - {*why.squares}) == 1
            ),
            "take fork": square in before.fork_squares(you),
            "centre": (square == 4 and not before.fork_squares(me) + before.fork_squares(you)),
            "opposite": before.cells[8 - square] == you and why.squares == (8 - square,),
            "corner": square in CORNERS and 4 not in before.moves,
            "side": {*before.moves} <= {*SIDES},
            "random": reason.slipped,
        }[reason.kind], (before, square)
        if name == "sabotaged":
            assert why.title == ("Slipped" if reason.kind == "random" else "Played well")
        else:
            assert why.title.startswith(f"Rule {reason.rule} ")


@pytest.mark.parametrize("name", ["minimax", "perfect"])
def test_claims_about_the_ending_are_the_solvers(name):
    for _, _, after, why in explanations(name):
        reply = solve(after)
        losing = tuple(s for s, value in analyse(after).items() if value.result == Result.LOSS)
        if after.winner:
            assert why.title == "A win"
        elif reply.result == Result.LOSS:
            assert why.title in ("A sure win", "No escape")
            assert number_in(why.sentence) == reply.plies // 2
        elif reply.result == Result.WIN:
            assert why.sentence.startswith(f"You can win in {(reply.plies + 1) // 2} move")
        elif name == "perfect" and losing:
            assert why.sentence.startswith(f"{len(losing)} of your {len(after.moves)} replies")
            assert why.squares == losing
        else:
            assert why.title == "A draw"


def test_loser_knows_who_must_make_a_line():
    titles = {Result.LOSS: "All yours", Result.DRAW: "After you", Result.WIN: "Oh no"}
    for _, _, after, why in explanations("loser"):
        assert why.title == titles[solve(after, True).result]


def test_a_net_reports_its_real_scores():
    net = shipped_champion().net
    for before, _, after, why in explanations("net"):
        assert [square for square, _ in why.scores] == list(before.moves)
        assert max(score for _, score in why.scores) == net.think(after).output
        assert format_score(net.think(after).output) in why.sentence


@pytest.mark.parametrize("name", ROSTER)
def test_what_is_told_in_a_game_for_a_star_gives_no_threat_away(name):
    for before, choice, after, why in explanations(name):
        if not is_spoiler(before, choice.reason) and not after.finished:
            shown = {*why.squares, *(square for line in why.lines for square in line)}
            assert not shown & {*after.winning_squares(before.turn)}
            assert choice.reason.kind not in ("fork", "force", "build", "minimax", "perfect", "net")


def test_silence_gives_no_threat_away():
    held = {
        bool(after.winning_squares(before.turn))
        for before, choice, after, _ in explanations("hard")
        if is_spoiler(before, choice.reason)
    }
    assert held == {True, False}


@pytest.mark.parametrize("score", [0, 1e-300, -0.001, 0.15, -9.994, -12345.6, 999999.7, -3e100])
def test_scores_fit_a_square(score):
    written = format_score(score)
    assert len(written) <= 7
    assert float(written.replace("−", "-")) == pytest.approx(64 * score, rel=0.1, abs=0)


def test_an_evolved_nets_numbers_are_written_whole_and_exactly():
    assert all(format_score(count / 64) == str(count) for count in (*range(5000), 9_999_999))
