"""The verdict on each move of a game, in the shipped net's opinion."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from game.core.verdicts import Review, Verdict
from game.ultimate.advice import Assessment, assess
from game.ultimate.agents import shipped_net
from game.ultimate.rules import UltimatePosition, name_move

_NODES = 100_000  # For each of some fifty positions.
_SLIP, _MISTAKE = 0.03, 0.15  # Costs, where scores run from -1 to 1.


def review(start: UltimatePosition, moves: Sequence[int], _reverse: bool) -> Iterator[Review]:
    positions, views = list(accumulate(moves, UltimatePosition.play, initial=start)), []
    for position in positions:
        views.append(assess(shipped_net(), position, _NODES))
        yield Review(progress=len(views) / (len(positions) + 1))
    yield Review(tuple(map(_judge, positions, moves, views, views[1:])))


def _judge(position: UltimatePosition, move: int, before: Assessment, after: Assessment) -> Verdict:
    """The verdict on a move, from the net's view of the positions before and after it."""
    fall = (before.score - after.score) * (1 if position.turn == "X" else -1)
    played = f"{position.turn} played {name_move(move)}."
    verdict = Verdict(
        position.turn, move, "good", "About as good as the net's", played, after.score
    )
    if before.lines[0].proven and before.lines[0].score < 0:
        return verdict._replace(grade="lost", title="Already lost")
    # Two estimates, from the search before the move and the one after it. Each alone is noisy.
    cost = (before.cost(move) + fall) / 2
    if min(cost, fall) < _SLIP or not before.cost(move):
        return verdict
    assert before.best is not None
    return verdict._replace(
        grade="mistake" if cost >= _MISTAKE else "slip",
        title="A costly move" if cost >= _MISTAKE else "A small slip",
        better=(before.best,),
        instead=f"The net prefers {name_move(before.best)}.",
        cost=cost,
    )
