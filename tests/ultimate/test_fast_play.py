"""The batched rules, scores and games, against plain versions of each."""

import math

import numpy as np
import pytest

from game.core.lines import LINES, other
from game.ultimate.batch import Batch, play
from game.ultimate.rules import START, UltimatePosition
from game.ultimate.scoring import score
from game.ultimate.selfplay import OPENING, play_games, random_openings
from game.ultimate.tables import tabulate
from tests.ultimate.games import random_game, random_net

POSITIONS = [position for seed in range(20) for position in random_game(seed)[:-1]]
KINDS = [0, 1, 0, 1, 2, 1, 0, 1, 0]


def test_the_fast_rules_agree_with_the_plain_ones():
    batch = Batch.of(POSITIONS)
    moves = batch.moves()
    expected = [(row, move) for row, position in enumerate(POSITIONS) for move in position.moves]
    assert list(zip(moves.position, moves.number, strict=True)) == expected

    afters = [POSITIONS[row].play(move) for row, move in expected]
    assert all(
        map(np.array_equal, play(batch.codes[moves.position], moves.number), Batch.of(afters))
    )
    _, wins, draws = score(tabulate([random_net(0)]), batch, moves)
    assert wins.tolist() == [row for row, after in enumerate(afters) if after.winner]
    assert draws.tolist() == [row for row, after in enumerate(afters) if after.state == "A draw"]
    assert min(len(wins), len(draws)) > 0


def squash(value):
    return value / math.sqrt(1 + value * value)


def read(net, position, board, mark):
    """Claim, attack, defence and tempo, as docs/ultimate.md has them."""
    if position.boards[board] != ".":
        return float(position.boards[board] == mark), 0, 0, 0
    lines = [[position.small_board(board)[square] for square in line] for line in LINES]
    held = [(line.count(mark), line.count(other(mark))) for line in lines]
    counts = [held.count(kind) for kind in ((0, 0), (1, 0), (2, 0), (0, 1), (0, 2))]
    inputs = np.array([*counts, counts[2] > 0, counts[4] > 0]) / 4
    *shares, tempo = net.think(inputs[:, None])[:, 0]
    claim, attack, defence = ((1 + squash(share)) / 2 for share in shares)
    return claim * any(counts[:3]), attack, defence, tempo / 32


def plain_score(net, after):
    if after.finished:
        return math.inf if after.winner else 0
    ours = [read(net, after, board, other(after.turn))[0] for board in range(9)]
    theirs, attack, defence, tempo = zip(
        *(read(net, after, board, after.turn) for board in range(9)), strict=True
    )
    weights = net.big_board

    def lines(claims, board=None, claim=None):
        claims = [claim if each == board else claims[each] for each in range(9)]
        return sum(
            math.prod(2 * squash(weights[KINDS[each]]) * claims[each] for each in line)
            for line in LINES
        )

    def gain(board):
        raised = theirs[board] and theirs[board] + attack[board] * (1 - theirs[board])
        lowered = ours[board] * (1 - defence[board])
        won = lines(theirs, board, raised) - lines(theirs)
        return won + lines(ours) - lines(ours, board, lowered) + tempo[board]

    cost = max(map(gain, after.playable_boards))
    if after.target is None:
        cost = weights[6] / 16 + (1 + squash(weights[7])) * cost
    alone = sum(weights[3 + KINDS[b]] / 16 * (ours[b] - theirs[b]) for b in range(9))
    return lines(ours) - lines(theirs) + alone - cost


def test_the_fast_scores_agree_with_the_manuals_formula():
    nets, positions = [random_net(seed) for seed in range(3)], POSITIONS[3::17]
    batch, owners = Batch.of(positions), np.arange(len(positions)) % len(nets)
    moves = batch.moves()
    afters = [positions[row].play(move) for row, move in zip(*moves[:2], strict=True)]
    assert sum(after.target is None for after in afters) > 50
    expected = map(plain_score, [nets[owner] for owner in owners[moves.position]], afters)
    values = score(tabulate(nets), batch, moves, owners).values
    assert values == pytest.approx(list(expected), abs=1e-5)


def scores_of(tables, position):
    batch = Batch.of([position])
    return dict(zip(position.moves, score(tables, batch, batch.moves()).values, strict=True))


@pytest.mark.parametrize("checks", [0, 2])
def test_each_game_is_the_one_that_its_nets_would_play_alone(checks):
    nets, rng = [random_net(seed) for seed in range(3)], np.random.default_rng(1)
    seats, openings = rng.integers(3, size=(6, 2)), random_openings(rng, 6)
    games, alone = (
        play_games(tabulate(nets), seats, openings, checks),
        [tabulate([n]) for n in nets],
    )
    for pair, opening, result, record in zip(seats, openings, *games[:2], strict=True):
        position = UltimatePosition(tuple(opening))
        while not position.finished:
            tables = alone[pair[position.marks % 2]]
            values = scores_of(tables, position)
            for move in sorted(values, key=values.get, reverse=True)[:checks]:
                if not (after := position.play(move)).finished:
                    values[move] = -max(scores_of(tables, after).values())
            position = position.play(max(values, key=values.get))
        assert tuple(record[record >= 0]) == position.history
        assert result == {"X": 1, "O": -1, None: 0}[position.winner]


def test_openings_are_legal_and_start_anywhere():
    openings = random_openings(np.random.default_rng(0), 1000)
    assert {UltimatePosition(tuple(opening)).marks for opening in openings} == {OPENING}
    assert set(openings[:, 0]) == set(START.moves)
