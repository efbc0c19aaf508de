"""Exact odds between two agents, and audits of one."""

from collections import defaultdict, deque
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from game.core.agent import Agent, Checked, chances
from game.core.lines import MARKS, Mark
from game.core.stepwise import Steps, finish
from game.noughts.agents.builtin import is_symmetric
from game.noughts.exam import grade
from game.noughts.rules import START, Position, folding


class Odds(NamedTuple):
    x: Fraction
    draw: Fraction
    o: Fraction


class LosingGame(NamedTuple):
    seat: Mark  # The side that the loser played.
    squares: tuple[int, ...]


@dataclass(frozen=True)
class Audit:
    score: int
    age: int
    losing_game: tuple[int, ...] | None

    @property
    def can_lose(self) -> bool:
        return self.losing_game is not None


def odds(x: Agent, o: Agent) -> Odds:
    """The exact chance of each result, over every game that the two might play."""
    return finish(odds_in_steps(_checked(x), _checked(o)))


def odds_in_steps(x: Agent, o: Agent) -> Steps[Odds]:
    endings: dict[Mark | None, Fraction] = defaultdict(Fraction)
    reached = {START: Fraction(1)}
    fold = folding(is_symmetric(x) and is_symmetric(o))  # A seventh of the positions.
    while reached:
        following: dict[Position, Fraction] = defaultdict(Fraction)
        for position, likelihood in reached.items():
            if position.finished:
                endings[position.winner] += likelihood
                continue
            for square, chance in chances(x if position.turn == "X" else o, position).items():
                following[fold(position.play(square))] += likelihood * chance
            yield
        reached = following
    return Odds(endings["X"], endings[None], endings["O"])


def audit(agent: Agent) -> Audit:
    """The agent's exam result, and a shortest game that it can lose in either seat."""
    agent = _checked(agent)
    result, loss = grade(agent), finish(shortest_loss_in_steps(agent))
    return Audit(result.score, result.age, loss.squares if loss else None)


def shortest_loss_in_steps(agent: Agent) -> Steps[LosingGame | None]:
    # Breadth first over both seats at once, so the first loss found is a shortest one.
    queue = deque((START, LosingGame(seat, ())) for seat in MARKS)
    seen: set[tuple[Position, Mark]] = set()
    fold = folding(is_symmetric(agent))
    while queue:
        position, (seat, squares) = queue.popleft()
        for square in chances(agent, position) if position.turn == seat else position.moves:
            after, game = position.play(square), LosingGame(seat, (*squares, square))
            if after.winner not in (None, seat):
                return game
            if not after.finished and (fold(after), seat) not in seen:
                seen.add((fold(after), seat))
                queue.append((after, game))
        yield
    return None


def _checked(agent: Agent) -> Agent:
    """The agent, with its answers checked, unless it is one of our own symmetric ones."""
    return agent if is_symmetric(agent) else Checked(agent)
