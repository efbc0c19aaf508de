"""Every summary of a 3×3 game, read as words and checked against the rules and the solver."""

import re
from functools import cache

import pytest

from game.core.lines import LINE_NAMES, other
from game.core.results import Result
from game.core.verdicts import Review
from game.noughts.coach import verdicts
from game.noughts.coach.summary import summarise
from game.noughts.rules import START
from game.noughts.solver import solve
from tests.support import UNFINISHED

judge = cache(verdicts.judge)


def games(reverse):
    """A game for every position, finished or not, and every move that can be its last error."""
    seen, waiting = set(), [((START,), ())]
    while waiting:
        positions, said = waiting.pop()
        yield positions, Review(said)
        for move in positions[-1].moves:
            after, more = positions[-1].play(move), (*said, judge(positions[-1], move, reverse))
            key = after, max((index for index, each in enumerate(more) if each.better), default=-1)
            if key not in seen:
                seen.add(key)
                waiting.append(((*positions, after), more))


def is_won_by(mark, position, reverse=False):
    return solve(position, reverse).result == (Result.WIN if position.turn == mark else Result.LOSS)


@pytest.mark.long
@pytest.mark.parametrize("reverse", [False, True])
def test_every_summary_is_true(reverse):
    told = set()
    for positions, review in games(reverse):
        end = positions[-1]
        for you in ("", end.winner or "X"):
            sentence, at, line, mark, _ = summarise(positions, review, you, reverse, "")
            assert mark == end.winner
            marked = review.verdicts[at].threat if review.verdicts else ()
            lines = {None, *(marked or end.winning_lines)} & {None, *end.winning_lines}
            assert line in lines
            assert line or marked or not end.winner
            if re.search(" let |did not block|missed|could be|when another", sentence):
                assert review.verdicts[at].grade == "mistake"
            assert not line or LINE_NAMES[line] in sentence
            assert set(re.findall(r"[Mm]ove (\d)", sentence)) <= {str((at or 0) + 1)}
            words = re.sub(r"\b[Yy]ou\b", you, sentence)
            facts = facts_of(positions, at or 0, reverse)
            (pattern,) = (each for each in facts if re.search(each, words))
            assert facts[pattern](*re.search(pattern, words).groups()), sentence
            told.add(pattern)
    assert len(told) == (5 if reverse else 9)


def facts_of(positions, at, reverse):
    """By the words that state it, a check of each thing that a summary can say."""
    before, after, end = positions[at], positions[: at + 2][-1], positions[-1]

    def turned(winner):
        """This move gave the winner a forced win, which it never let go."""
        kept = all(is_won_by(winner, each, reverse) for each in positions[at + 1 :])
        return kept and not is_won_by(winner, before, reverse)

    def forks(position, mark):
        return len(position.winning_squares(mark)) > 1

    def is_level(position):
        return solve(position, reverse).result == Result.DRAW

    return {
        "(.) can force a win": lambda mark: is_won_by(mark, end),
        "(.) can be forced": lambda mark: is_won_by(other(mark), end, reverse),
        "leads to a draw": lambda: is_level(end),
        "Neither side made a mistake": lambda: end.finished and all(map(is_level, positions)),
        "Both sides kept clear": lambda: end.finished and not end.winner,
        "(.) missed a forced": lambda mark: is_won_by(mark, before) and not is_won_by(mark, after),
        "let (.) force a win": turned,
        "let (.) make two threats": lambda mark: turned(mark) and forks(positions[at + 2], mark),
        "(.) had two in": lambda mark: turned(mark) and before.winning_squares(mark),
        "(.) made two threats": lambda mark: forks(after, mark) and is_won_by(mark, after),
        "(.) forced the win": lambda mark: all(is_won_by(mark, each) for each in positions[at:]),
        "(.) could be forced": lambda mark: turned(other(mark)),
        "(.) made .* when another move": lambda mark: after.winner == mark and turned(other(mark)),
    }


@pytest.mark.parametrize(
    ("moves", "you", "reverse", "resigned", "sentence"),
    [
        ("41", "O", False, "O", "You resigned when X could force a win."),
        ("", "X", False, "X", "You resigned when best play led to a draw."),
        ("03142", "O", False, "", "Move 2 let X force a win, and it completed the top row."),
        ("04182", "X", False, "", "You had two in the top row, and move 4 did not block it."),
        ("03142", "O", True, "", "You kept clear of making a line, and X made the top row."),
    ],
)
def test_a_summary_speaks_to_its_reader(moves, you, reverse, resigned, sentence):
    (review,) = verdicts.review(START, list(map(int, moves)), you, reverse, resigned)
    assert review.summary.sentence == sentence


@pytest.mark.parametrize("reverse", [False, True])
def test_no_hint_or_better_move_is_faulted(reverse):
    for position in UNFINISHED:
        advised = {*verdicts.hint(reverse, position).moves}
        advised.update(*(judge(position, move, reverse).better for move in position.moves))
        assert not any(judge(position, move, reverse).better for move in advised)
