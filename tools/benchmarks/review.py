"""Ultimate's review of games that the model players lose, checked by the brute-force prover."""

import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from random import Random

from game.core.agent import draw_move
from game.core.lines import MARKS, Mark
from game.core.verdicts import OPINION, Verdict
from game.play.roster import ULTIMATE_ROSTER
from game.ultimate import review as ultimate
from game.ultimate.rules import START
from tools import brute_force
from tools.benchmarks.model_players import ModelPlayer

CHECKED_TURNS = 5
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


def claims(history: Sequence[int], verdict: Verdict, turns: int) -> Iterator[tuple[str, bool]]:
    """Each thing that the verdict on the move after `history` says, or says by its silence, and
    whether brute force agrees. Proofs longer than `turns` are checked only that far."""
    move, grid = verdict.move, brute_force.grid_after(history)

    def wins(move: int, turns: int = turns) -> bool:
        return brute_force.move_wins(history, move, turns)

    def loses(move: int, turns: int = turns) -> bool:
        return brute_force.can_win([*history, move], turns)

    def gives_board(move: int) -> bool:
        after = grid.after(move)
        return any(after.after(each).owners[each // 9] == after.mover for each in after.legal())

    def takes_board(move: int) -> bool:
        return grid.after(move).owners[move // 9] == grid.mover

    def frees(move: int) -> bool:
        return grid.after(move).owners[move % 9] != "." and bool(grid.after(move).legal())

    if verdict.wins and len(verdict.line) < 2 * turns:
        yield "a winning move", wins(move, len(verdict.line) // 2 + 1)
    if verdict.grade == "lost":
        yield "no win in a lost game", not any(map(wins, grid.legal()))
    else:
        yield "not already lost", not all(map(loses, grid.legal()))
    if not verdict.wins:
        yield "no win overlooked", not wins(move)
        yield (
            "no missed win overlooked",
            verdict.grade == "mistake" or not any(map(wins, grid.legal())),
        )
    if verdict.grade == "good":
        yield "no loss overlooked", not loses(move)
    if not verdict.better:
        return
    (better,) = verdict.better
    within = min(verdict.turns or turns, turns)
    table = {
        "missed-win": wins(better, within) and not wins(move, within),
        "allows-win": loses(move, within) and not loses(better, within),
        "gives-board": gives_board(move) and not gives_board(better),
        "passes-board": takes_board(better) and not takes_board(move),
        "free-move": frees(move) and not frees(better),
    }
    first = next((cause for cause, holds in table.items() if holds), None)
    yield "a better move that does not lose", not loses(better)
    if not verdict.turns or verdict.turns <= turns:
        yield f"cause {verdict.cause}", first == (verdict.cause if verdict.cause in table else None)


def review() -> Iterator[str]:
    seconds, explained, causes = [], 0, Counter[str | None]()
    for history, mark in islice(lost_games(), _GAMES):
        began = time.perf_counter()
        *_, result = ultimate.review(START, history, mark)
        seconds.append(time.perf_counter() - began)
        moments = [result.verdicts[index].cause for index in result.key_moments(mark)]
        explained += any(cause != OPINION for cause in moments)
        causes.update(moments)
    yield f"{explained} of {_GAMES} lost games have a key moment with a cause: {dict(causes)}"
    yield f"a median of {statistics.median(seconds):.1f} s, and at most {max(seconds):.1f} s"


def review_claims() -> Iterator[str]:
    checked, false = Counter[str](), 0
    for history, mark in islice(lost_games(), _GAMES):
        *_, result = ultimate.review(START, history, mark)
        for index, verdict in enumerate(result.verdicts):
            for claim, holds in claims(history[:index], verdict, CHECKED_TURNS):
                checked[claim] += 1
                if not holds:
                    false += 1
                    yield f"FALSE: {claim}, at move {index + 1} of {' '.join(map(str, history))}"
    yield f"{false} false of {checked.total():,} claims: {dict(checked)}"
