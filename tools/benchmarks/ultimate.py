"""How strong Ultimate's nets and search are, and what they cost."""

import math
import multiprocessing
import sys
import time
from collections.abc import Iterator
from itertools import pairwise, product
from random import Random
from statistics import mean, median

import psutil
from numpy.random import default_rng

from game.core.lines import MARKS
from game.lab.run import named_net, start, step
from game.lab.scorers.scorer import ScoringContext
from game.lab.settings import Settings
from game.play.roster import ULTIMATE_ROSTER
from game.ultimate.agents import SearchAgent, shipped_net
from game.ultimate.net import UltimateNet
from game.ultimate.rules import START
from game.ultimate.search import MAX_NODES
from tools.benchmarks.ultimate_peer import Tally, play_pair

_RUNGS = {"easy": 0, "rookie": 200, "medium": 200, "hard": 100, "master": 8}  # With their games.


def minute() -> Iterator[str]:
    for seed in range(3):
        deadline = time.process_time() + 60
        run = start(Settings.defaults("ultimate", seed))
        while time.process_time() < deadline:
            net = named_net(run.settings, run.champion, run.generation)
            step(run)
        assert isinstance(net, UltimateNet)
        tally = Tally()
        for pair in range(150):
            play_pair(SearchAgent(net, 0), 100, pair, tally)
        yield f"seed {seed}, {net.name}, no search, against 100 simulations: {tally}"


def quick() -> Iterator[str]:
    yield from _in_equal_time(5_000, games=200)


def slow() -> Iterator[str]:
    yield from _in_equal_time(100_000, games=40)


def _in_equal_time(simulations: int, games: int) -> Iterator[str]:
    halves = [(simulations, range(first, games // 2, 2)) for first in (0, 1)]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        (tally, budgets), (other, more) = pool.starmap(_play_pairs, halves)
    tally.add(other)
    yield (
        f"{mean(budgets + more):,.0f} positions against {simulations:,} simulations, "
        f"{tally.pace(0):.3f} s against {tally.pace(1):.3f} s a move: {tally}"
    )


def _play_pairs(simulations: int, pairs: range) -> tuple[Tally, list[int]]:
    """After each pair of games, our budget is set so that our time stays just under theirs."""
    tally, nodes, budgets = Tally(), 20 * simulations, []
    for pair in pairs:
        play_pair(SearchAgent(shipped_net(), nodes), simulations, pair, tally)
        budgets.append(nodes)
        nodes = min(MAX_NODES, int(0.97 * tally.pace(1) / tally.pace(0) * mean(budgets)))
        print(f"  so far, in one of two processes: {tally}", file=sys.stderr)
    return tally, budgets


def rungs() -> Iterator[str]:
    """Each opponent against the one below, from the empty board, as people meet them."""
    for below, above in pairwise(_RUNGS):
        agents, tally, repeats = (
            (ULTIMATE_ROSTER[above].agent(), ULTIMATE_ROSTER[below].agent()),
            Tally(),
            [],
        )
        for game in range(_RUNGS[above]):
            position, rng, ours, chances = START, Random(game), MARKS[game % 2], []
            while not position.finished:
                choices = agents[position.turn != ours].choices(position)
                if position.turn == ours:
                    chances.append(1 / len(choices))
                position = position.play(rng.choice(choices).square)  # Their chances are even.
            tally.record(position, ours)
            repeats.append(math.prod(chances))
        yield (
            f"{above} against {below}: {tally}; it would repeat a game 1 time in "
            f"{1 / median(repeats):,.0f} at the median, and 1 in {1 / max(repeats):,.0f} at worst"
        )


def workers() -> Iterator[str]:
    twins = [start(Settings.defaults("ultimate", 0), count) for count in (1, 2)]
    for _ in range(60):  # Taking turns, so that a noisy machine slows both alike.
        for count, run in enumerate(twins, 1):
            step(run, count)
    one, two = twins
    assert (one.cohort.population.genes == two.cohort.population.genes).all()
    yield (
        f"60 generations take {one.seconds:.1f} s with 1 worker and {two.seconds:.1f} s with 2: "
        f"{one.seconds / two.seconds:.2f} times as fast, with the same genes"
    )
    for generation in (0, 160, 480):  # Later generations play more games.
        seconds = [0.0, 0.0]
        for seed, count in product(range(8), (1, 2)):
            began = time.perf_counter()
            one.scorer.score(
                one.cohort.population, ScoringContext(generation, default_rng(seed), count)
            )
            seconds[count - 1] += time.perf_counter() - began
        yield f"the games alone of generation {generation}: {seconds[0] / seconds[1]:.2f} times"


def search() -> Iterator[str]:
    master = ULTIMATE_ROSTER["master"].agent()
    assert isinstance(master, SearchAgent)
    for nodes in (master.nodes, MAX_NODES):
        process = multiprocessing.get_context("spawn").Process(target=_think, args=(nodes,))
        process.start()
        watched, peak = psutil.Process(process.pid), 0
        while process.is_alive():
            peak = max(peak, watched.memory_info().rss)
            time.sleep(0.002)
        yield f"a process that looks at {nodes:,} positions peaks at {peak / 1e6:.0f} MB"


def _think(nodes: int) -> None:
    position, agent = START, SearchAgent(shipped_net(), nodes)
    while not position.finished:
        mover = ULTIMATE_ROSTER["hard"].agent() if position.marks % 6 else agent
        position = position.play(mover.choices(position)[0].square)
