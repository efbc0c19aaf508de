from collections import Counter

import pytest

from game.noughts.agents.search import perfect_moves
from game.noughts.exam import BLOCK_SIZES, GUESSING_SCORE, PERFECT_SCORE, Grade, grade, questions
from tests.support import agent_named


def test_blocks():
    counts = Counter(position.marks for position in questions())
    assert tuple(counts.values()) == BLOCK_SIZES == (1, 9, 72, 252, 756, 1140, 1372, 696)
    assert PERFECT_SCORE == 4298


@pytest.mark.parametrize(
    ("name", "score"),
    [
        *(("easy", 258), ("sabotaged", 258), ("loser", 258), ("minimax", 2785)),
        *(("medium", 3702), ("hard", 4017), ("perfect", 4298), ("net", 4298)),
    ],
)
def test_scores(name, score):
    assert grade(agent_named(name)).score == score


def test_guessing():
    hits = sum(len(perfect_moves(position)) / len(position.moves) for position in questions())
    assert (round(hits, 1), round(hits)) == (1718.3, GUESSING_SCORE)


def test_age_counts_only_leading_blocks():
    assert Grade((1, 9, 71, 252, 756, 1140, 1372, 696)).age == 2
    assert Grade(BLOCK_SIZES).age == 8
