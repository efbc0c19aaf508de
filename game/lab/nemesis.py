"""Choosing a Nemesis's levels from an ordinary Ultimate run. See docs/nemesis.md.

Breeding is the lab's own, and no game played here affects it. These games only decide which net
steps forward: one that is a clear step above the last level, and no more than a step.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from game.lab.genomes.genome import Floats
from game.lab.run import Run, start, step
from game.lab.settings import Settings
from game.play.nemesis import BUDGETS, NAME, SPARRING_GAMES, Level, NoLesson, first_look
from game.ultimate.agents import rookie_net, shipped_net
from game.ultimate.net import UltimateNet
from game.ultimate.sparring import Ring, Sparrer

Shares = dict[str, NDArray[np.float64]]  # By rival: each candidate's share of the points.

_TRIES = (1, 2, 3, 5, 8, 12, 17)  # Generations after a level's own, in which the next is sought.
_GENERATIONS_A_BUDGET = 3
_HEATS = ((48, 10), (10, 26), (3, SPARRING_GAMES))  # So many nets play each rival so many games.
# Nets that beat each other can be alike to a person. Players who slip tell them apart better.
_PANEL = {"easy": 1, "careless": 0.6, "careful": 0.3, "medium": 0}  # The shipped net's slips.
_KEPT = ("easy", "rookie", "medium", "last")  # The results that the player is shown.
_FIRST_STRENGTH, _STRENGTH_STEP, _LEAD = 0.22, 0.03, 0.63  # What is aimed at.
_LEAST_STEP, _LEAST_LEAD, _LEAST_OVER_THIRD = 0.005, 0.56, 0.62  # What makes a step clear.
_STRENGTH_WEIGHT = 5  # A point of strength off its aim is as bad as so many points of lead.


def all_levels(seed: int, workers: int = 1) -> Iterator[Level]:
    run, level = found(seed, workers)
    levels = [level]
    yield level
    while not levels[-1].is_last:
        levels += filter(None, advance(run, levels, workers))
        yield levels[-1]


def found(seed: int, workers: int = 1) -> tuple[Run, Level]:
    """Generation 0 and level 1, which is a random net that is a little stronger than Easy."""
    run = start(Settings.defaults("ultimate", seed), workers)
    level = _choose(run, ())
    assert level
    # All the hues turn together, so that this one has the colour that the menu has been showing.
    turn = np.uint8((first_look(seed)[0] - level.look[0]) % 256)
    run.cohort.looks[..., 0] += turn
    return run, replace(level, look=first_look(seed))


def advance(run: Run, levels: Sequence[Level], workers: int = 1) -> Iterator[Level | None]:
    """Step the run, which is at the last level's generation, as far as the next level.

    Yields that level after its generation, and None after each one before.
    """
    last = levels[-1]
    generations = most_generations(last)
    for since in range(1, generations + 1):
        step(run, workers)
        if not last.nodes and since in _TRIES and (level := _choose(run, levels)):
            yield level
            return
        if since < generations:
            yield None
    nodes = next(budget for budget in BUDGETS if budget > last.nodes)
    net = _net(run, run.champion.genes, last.number + 1, nodes)
    look = run.champion.look.tobytes()
    yield Level(last.number + 1, run.generation, net, look, lesson=NoLesson.SEARCHES)


def most_generations(last: Level | None) -> int:
    """How many generations the level after this one may take."""
    return _GENERATIONS_A_BUDGET if last and last.nodes else _TRIES[-1]


def _choose(run: Run, levels: Sequence[Level]) -> Level | None:
    """The net of this generation that makes the best next level, if any is a clear step."""
    population, looks, ranking = run.cohort
    nets = [_net(run, genes, len(levels) + 1, 0) for genes in population.genes[ranking]]
    rivals = {name: Sparrer(shipped_net(), slips) for name, slips in _PANEL.items()}
    finalists_also_meet = {"rookie": Sparrer(rookie_net())}
    if levels:
        rivals["last"] = Sparrer(levels[-1].net)
        finalists_also_meet["third"] = Sparrer(levels[-3:][0].net)
    rng, ranks = default_rng((run.generation, run.settings.seed, 1)), np.arange(len(nets))
    for count, games in _HEATS:
        ranks, is_final = ranks[:count], games == SPARRING_GAMES
        if is_final:
            rivals |= finalists_also_meet
        entrants = [Sparrer(nets[rank], rough=not is_final) for rank in ranks]
        pairs = np.array(list(product(len(rivals) + np.arange(len(ranks)), range(len(rivals)))))
        results = Ring([*rivals.values(), *entrants], rng).shares(pairs, games)
        shares = dict(zip(rivals, results.reshape(len(ranks), -1).T, strict=True))
        order = np.argsort(_misfit(shares, levels), kind="stable")
        ranks = ranks[order]
    for rank, row in zip(ranks.tolist(), order, strict=True):
        own = {rival: float(share[row]) for rival, share in shares.items()}
        strength = float(_strength(shares)[row])
        if not levels or (
            strength >= levels[-1].strength + _LEAST_STEP
            and own["last"] >= _LEAST_LEAD
            and own["third"] >= (_LEAST_OVER_THIRD if len(levels) > 1 else 0)
        ):
            kept = {rival: share for rival, share in own.items() if rival in _KEPT}
            look = looks[ranking[rank]].tobytes()
            return Level(len(levels) + 1, run.generation, nets[rank], look, rank, strength, kept)
    return None


def _strength(shares: Shares) -> NDArray[np.float64]:
    return np.asarray(np.mean([shares[rival] for rival in _PANEL], axis=0))


def _misfit(shares: Shares, levels: Sequence[Level]) -> NDArray[np.float64]:
    """How far each candidate is from the ideal next level."""
    if not levels:
        return abs(_strength(shares) - _FIRST_STRENGTH)
    off_strength = _STRENGTH_WEIGHT * (_strength(shares) - levels[-1].strength - _STRENGTH_STEP)
    off_lead = shares["last"] - _LEAD
    return off_strength * off_strength + off_lead * off_lead


def _net(run: Run, genes: Floats, level: int, nodes: int) -> UltimateNet:
    net = run.cohort.population.genome.net(genes)
    assert isinstance(net, UltimateNet)
    origin = {"nemesis": run.settings.seed, "level": level, "generation": run.generation}
    return replace(net, name=f"{NAME}, level {level}", provenance=origin, nodes=nodes)
