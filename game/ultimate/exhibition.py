"""Showing one net off against another."""

from random import Random

from game.core.agent import draw_move
from game.core.lines import Mark
from game.ultimate.agents import SearchAgent
from game.ultimate.rules import UltimatePosition
from game.ultimate.selfplay import percentage_against


def exhibition(
    rival: SearchAgent,
    mark: Mark,
    seed: int,
    agent: SearchAgent,
    start: UltimatePosition,
    _should_stop: object,
) -> tuple[list[UltimatePosition], float]:
    """Every position of one game with the agent as `mark`, and its percentage over many games."""
    rng, game = Random(seed), [start]
    while not game[-1].finished:
        mover = agent if game[-1].turn == mark else rival
        game.append(game[-1].play(draw_move(mover, game[-1], rng).square))
    return game, percentage_against(agent.net, rival.net)
