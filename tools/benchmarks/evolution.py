"""How fast the recipes run, beside their peers."""

import subprocess
import sys
import time
import tracemalloc
from collections import deque
from collections.abc import Iterator
from statistics import median

from game.lab.recipes import RECIPES
from game.lab.run import Run, evolve, evolved, start
from game.lab.settings import Settings
from game.noughts.exam import PERFECT_SCORE
from game.workers.supervisor import all_cores
from tools.benchmarks import pygad_peer
from tools.benchmarks.direct import Direct
from tools.bootstrap import ROOT

_IN_TURN = """
from game.lab.run import evolved
from game.lab.settings import Settings
for seed in range(10):
    for crossover in (True, False):
        evolved(Settings.defaults("swift", seed).changed(crossover=crossover), 1000)
"""


def swift() -> Iterator[str]:
    direct, ours, theirs = Direct(), [], []
    _run("swift", 1)  # The exam's tables are built once, outside both clocks.
    for seed in range(20):  # Taking turns, so that a noisy machine slows both alike.
        began = time.perf_counter()
        run = _run("swift", 100_000, seed)
        assert run.finished
        ours.append((time.perf_counter() - began, run.generation))
        theirs.append(direct.evolve(seed))
    medians = []
    for name, results in (("ours", ours), ("direct", theirs)):
        seconds, generations = zip(*results, strict=True)
        medians.append(median(seconds))
        yield (
            f"{name}: 20 of 20 perfect, median {median(seconds):.3f} s and "
            f"{median(generations):.0f} generations, worst {max(seconds):.3f} s"
        )
    yield f"ours takes {medians[0] / medians[1]:.2f} of the direct implementation's time"
    peers = {
        "plain": (pygad_peer.PLAIN, False),
        "tuned": (pygad_peer.TUNED, False),
        "tuned, with our reweighting": (pygad_peer.TUNED, True),
    }
    for name, peer in peers.items():
        for seed in range(3):
            taken, score = pygad_peer.evolve(seed, *peer)
            outcome = "perfect" if score == PERFECT_SCORE else f"not finished, at {score:,},"
            yield (
                f"PyGAD {name}, seed {seed}: "
                f"{outcome} after {taken:.1f} s, {taken / medians[0]:.0f} times our median"
            )


def duel() -> Iterator[str]:
    results: dict[str, list[tuple[float, Run]]] = {"duel": [], "swift": []}
    for seed in (20, *range(20)):  # The first builds the tables, and is not counted.
        for recipe, runs in results.items():
            began = time.perf_counter()
            run = _run(recipe, 20_000, seed)
            runs.append((time.perf_counter() - began, run))
    for recipe, (_, *runs) in results.items():
        seconds = [taken for taken, _ in runs]
        scores = [run.champion.standing.score for _, run in runs]
        yield (
            f"{recipe}: {sum(run.finished for _, run in runs)} of 20 finished, median "
            f"{median(seconds):.2f} s and {median(run.generation for _, run in runs):.0f} "
            f"generations, worst {max(seconds):.2f} s; exam scores {min(scores)} to {max(scores)}"
        )


def classic() -> Iterator[str]:
    _run("classic", 1)
    rates = []
    for seed in range(10):
        twins = [start(Settings.defaults("classic", seed)) for _ in range(2)]
        for _ in range(10):  # Taking turns, so that a noisy machine slows both alike.
            for workers, run in enumerate(twins, 1):
                deque(evolve(run, run.generation + 100, workers=workers), maxlen=0)
        rates.append([run.generation / run.seconds for run in twins])
    one, two = map(median, zip(*rates, strict=True))
    gains = [double / single for single, double in rates]
    yield f"median {one:.0f} generations a second with 1 worker, {two:.0f} with 2"
    yield f"2 workers give {median(gains):.2f} times as many ({min(gains):.2f} to {max(gains):.2f})"


def tiny() -> Iterator[str]:
    for seed in range(5):
        run = start(Settings.defaults("tiny", seed))
        reached: dict[int, float] = {}
        for _ in evolve(run, seconds=45):
            if run.champion.standing.perfect:
                reached.setdefault(run.champion.genome.hidden, run.seconds)
        times = (f"{size} at {seconds:.1f} s" for size, seconds in reached.items() if size <= 48)
        yield f"seed {seed}: {', '.join(times) or 'not reached'}"


def scaling() -> Iterator[str]:
    for recipe, usual in RECIPES.items():
        generations = 50 if usual.game == "noughts" else 2
        _run(recipe, 1)
        sizes = (usual.population, 10 * usual.population)
        seconds = [
            median(_run(recipe, generations, seed, population=size).seconds for seed in range(3))
            for size in sizes
        ]
        peaks = []
        for size in sizes:
            tracemalloc.start()
            _run(recipe, min(5, generations), population=size)
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            tracemalloc.stop()
        yield (
            f"{recipe} at 10 times the population: {seconds[1] / seconds[0]:.1f} times the time, "
            f"{peaks[1] / peaks[0]:.1f} times the memory ({peaks[1]:.0f} MB)"
        )


def compare() -> Iterator[str]:
    """Whole commands, start-up included. In turn, one process makes every run."""
    arguments = ["compare", "--vary", "crossover=on,off", "--seeds", "10"]
    commands = ([sys.executable, "-c", _IN_TURN], [sys.executable, "main.py", *arguments])
    rounds = []
    for _ in range(3):  # Taking turns, so that a noisy machine slows both alike.
        moments = [time.perf_counter()]
        for command in commands:
            subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
            moments.append(time.perf_counter())
        rounds.append((moments[1] - moments[0], moments[2] - moments[1]))
    in_turn, shared = map(median, zip(*rounds, strict=True))
    shares = [ours / theirs for theirs, ours in rounds]
    yield f"20 Swift runs: {in_turn:.1f} s in turn, {shared:.1f} s on {all_cores()} cores"
    yield f"compare takes {median(shares):.2f} of the time ({min(shares):.2f} to {max(shares):.2f})"


def _run(recipe: str, generations: int, seed: int = 0, **knobs: int) -> Run:
    return evolved(Settings.defaults(recipe, seed).changed(**knobs), generations)
