"""Ultimate's review: its speed, its advice, its claims, and the thrown wins that it catches."""

import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice, product
from random import Random

from game.core.agent import Agent, draw_move
from game.core.lines import MARKS, Mark
from game.core.verdicts import OPINION, Review
from game.play.roster import ULTIMATE_ROSTER
from game.ultimate import review as ultimate
from game.ultimate.agents import shipped_net
from game.ultimate.evidence import advice
from game.ultimate.judge import judge_of
from game.ultimate.rules import START, UltimatePosition
from game.ultimate.search import search
from tools import exact_solver
from tools.benchmarks.model_players import ModelPlayer
from tools.benchmarks.review_claims import EXACT, review_claims

_REFEREE_NODES, _HOPELESS = 400_000, -0.8
_GAMES = 100
# Every fourth is a game between models. The review's efforts were chosen on seeds 0 to 59.
_NEW_SEEDS = range(1_000, 1_100)
_PAIRINGS = list(product((1, 2, 3), ("rookie", "medium", "hard"), MARKS))


def lost_games() -> Iterator[tuple[tuple[int, ...], Mark]]:
    """Each game's moves, and the mark of the model player that lost it."""
    for seed in count():
        depth, opponent, mark = _PAIRINGS[seed % len(_PAIRINGS)]
        model, rival = ModelPlayer(depth), ULTIMATE_ROSTER[opponent].agent()
        position = _play(model, rival, seed) if mark == "X" else _play(rival, model, seed)
        if position.winner not in (mark, None):
            yield position.history, mark


def review() -> Iterator[str]:
    seconds: list[float] = []
    explained = faulted = hopeless = 0
    causes, claims = Counter[str | None](), Counter[bool]()
    for history, mark in islice(lost_games(), _GAMES):
        result = _timed_review(history, mark, seconds)
        moments = {index: result.verdicts[index] for index in result.key_moments(mark)}
        explained += any(verdict.cause != OPINION for verdict in moments.values())
        for index, verdict in moments.items():
            position, (better,) = UltimatePosition(history[:index]), verdict.better
            causes[verdict.cause] += 1
            faulted += bool(ultimate.judge(position, better).better)
            hopeless += _referee(position.play(better)) < _HOPELESS
        yield from _false_claims(history, result, mark, claims)
    yield f"{explained} of {_GAMES} lost games have a key moment with a cause: {dict(causes)}"
    yield (
        f"of {causes.total()} key moments, {faulted} have a better move that is itself faulted, "
        f"and {hopeless} are below {_HOPELESS} after it"
    )
    yield from _speed_and_truth(seconds, claims)


def thrown_wins() -> Iterator[str]:
    """Moves after which the exact solver finds that a win is gone, and what the review says."""
    hard, seconds, claims = ULTIMATE_ROSTER["hard"].agent(), list[float](), Counter[bool]()
    counts = {"Hard": Counter[str](), "models": Counter[str]()}
    for seed in _NEW_SEEDS:
        models = ModelPlayer(1 + seed % 3), ModelPlayer(1 + seed // 12 % 3)
        x, o = (hard, hard) if seed % 4 else models
        history, tally = _play(x, o, seed).history, counts["Hard" if x is hard else "models"]
        result = _timed_review(history, you := ("X", "O", "")[seed % 3], seconds)
        yield from _false_claims(history, result, you, claims)
        tally["called missed-win"] += sum(one.cause == "missed-win" for one in result.verdicts)
        for index, had_win, keeps_win in _solved_moves(history):
            is_caught = result.verdicts[index].cause == "missed-win"
            tally["moves solved"] += 1
            tally["called missed-win, but still win more slowly"] += is_caught and keeps_win
            if had_win and not keeps_win:
                is_hinted = bool(advice(UltimatePosition(history[:index])).wins_in)
                tally["thrown"] += 1
                tally["thrown and caught"] += is_caught
                tally["thrown where the hint proves the win"] += is_hinted
                tally["those caught"] += is_hinted and is_caught
                if is_hinted and not is_caught:
                    yield f"MISSED: move {index + 1} of {' '.join(map(str, history))}"
    for players, tally in counts.items():
        yield f"{players}: {dict(tally)}"
    yield from _speed_and_truth(seconds, claims)


def _solved_moves(history: tuple[int, ...]) -> Iterator[tuple[int, bool, bool]]:
    """Each move's index, and whether its mover had a win before it and after it. It goes back from
    the end until two moves in a row are out of the solver's reach."""
    unsolved = 0
    for index in reversed(range(len(history))):
        after = exact_solver.is_won_by(history[: index + 1], index % 2)
        before = exact_solver.is_won_by(history[:index], index % 2) if after is False else after
        if before is not None and after is not None:
            unsolved = 0
            yield index, before, after
        elif (unsolved := unsolved + 1) == 2:
            return


def _play(x: Agent, o: Agent, seed: int) -> UltimatePosition:
    position, rng = START, Random(seed)
    while not position.finished:
        position = position.play(draw_move(x if position.turn == "X" else o, position, rng).square)
    return position


def _timed_review(history: tuple[int, ...], you: str, seconds: list[float]) -> Review:
    began = time.process_time()
    *_, result = ultimate.review(START, history, you)
    seconds.append(time.process_time() - began)
    return result


def _false_claims(
    history: tuple[int, ...], result: Review, you: str, claims: Counter[bool]
) -> Iterator[str]:
    for claim, holds in review_claims(history, result, EXACT, you):
        claims[holds] += 1
        if not holds:
            yield f"FALSE: {claim}, in {' '.join(map(str, history))}"


def _speed_and_truth(seconds: list[float], claims: Counter[bool]) -> Iterator[str]:
    yield f"a median of {statistics.median(seconds):.1f} s, and at most {max(seconds):.1f} s"
    yield f"{claims[False]} false of {claims.total():,} claims"


def _referee(position: UltimatePosition) -> float:
    """The score of the side that has just moved."""
    if position.finished:
        return 1 if position.winner else 0
    return -search(judge_of(shipped_net()), position, _REFEREE_NODES).lines[0].score
