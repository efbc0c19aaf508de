"""Ultimate's review of games that the model players lose: its speed, its advice and its claims."""

import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice, product
from random import Random

from game.core.agent import draw_move
from game.core.lines import MARKS, Mark
from game.core.verdicts import OPINION
from game.play.roster import ULTIMATE_ROSTER
from game.ultimate import review as ultimate
from game.ultimate.agents import shipped_net
from game.ultimate.judge import judge_of
from game.ultimate.rules import START, UltimatePosition
from game.ultimate.search import search
from tools.benchmarks.model_players import ModelPlayer
from tools.benchmarks.review_claims import review_claims

_CHECKED_TURNS = 5
_REFEREE_NODES, _HOPELESS = 400_000, -0.8
_GAMES = 100
_PAIRINGS = list(product((1, 2, 3), ("rookie", "medium", "hard"), MARKS))


def lost_games() -> Iterator[tuple[tuple[int, ...], Mark]]:
    """Each game's moves, and the mark of the model player that lost it."""
    for seed in count():
        depth, opponent, mark = _PAIRINGS[seed % len(_PAIRINGS)]
        model, rival = ModelPlayer(depth), ULTIMATE_ROSTER[opponent].agent()
        position, rng = START, Random(seed)
        while not position.finished:
            agent = model if position.turn == mark else rival
            position = position.play(draw_move(agent, position, rng).square)
        if position.winner not in (mark, None):
            yield position.history, mark


def review() -> Iterator[str]:
    seconds, explained, faulted, hopeless = [], 0, 0, 0
    causes, checked, false = Counter[str | None](), Counter[str](), 0
    for history, mark in islice(lost_games(), _GAMES):
        began = time.process_time()
        *_, result = ultimate.review(START, history)
        seconds.append(time.process_time() - began)
        moments = {index: result.verdicts[index] for index in result.key_moments(mark)}
        explained += any(verdict.cause != OPINION for verdict in moments.values())
        for index, verdict in moments.items():
            position, (better,) = UltimatePosition(history[:index]), verdict.better
            causes[verdict.cause] += 1
            faulted += bool(ultimate.judge(position, better).better)
            hopeless += _referee(position.play(better)) < _HOPELESS
        for claim, holds in review_claims(history, result, _CHECKED_TURNS):
            checked[claim] += 1
            if not holds:
                false += 1
                yield f"FALSE: {claim}, in {' '.join(map(str, history))}"
    yield f"{explained} of {_GAMES} lost games have a key moment with a cause: {dict(causes)}"
    yield (
        f"of {causes.total()} key moments, {faulted} have a better move that is itself faulted, "
        f"and {hopeless} are below {_HOPELESS} after it"
    )
    yield f"a median of {statistics.median(seconds):.1f} s, and at most {max(seconds):.1f} s"
    yield f"{false} false of {checked.total():,} claims: {dict(checked)}"


def _referee(position: UltimatePosition) -> float:
    """The score of the side that has just moved."""
    if position.finished:
        return 1 if position.winner else 0
    return -search(judge_of(shipped_net()), position, _REFEREE_NODES).lines[0].score
