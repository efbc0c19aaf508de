"""Whether the Nemesis's levels make a fine ladder, in games that played no part in choosing them.

Every game starts from the empty board, with the marks alternating.
"""

import multiprocessing
import time
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np

from game.core.agent import draw_move
from game.core.lines import MARKS
from game.play.nemesis import BUDGETS, Level, Nemesis
from game.ui.scenes.nemesis.match import NemesisMatchScene
from game.ultimate.batch import Batch
from game.ultimate.rules import START
from game.ultimate.sparring import Ring, Sparrer
from game.workers.nemesis import Evolution, NextLevel, work_out
from tools.benchmarks.model_players import ModelPlayer
from tools.benchmarks.window import _frame_times, _game, _megabytes, _summary
from tools.tour.nemesis import finish, open_menu, open_show, reveal, stand_ins
from tools.tour.steps import top

SEEDS = range(10, 20)  # The way of choosing levels was tuned on seeds 0 to 9.
_GAMES = 400  # Between two levels that do not search.
_SCOUTING_GAMES, _MODEL_GAMES, _MODEL_TRIES = 40, 200, 3
_DEPTHS = (1, 2, 3)


class Ladder(NamedTuple):
    record: Nemesis
    seconds: list[float]  # Of the processor's, for each level.
    steps: list[list[float]]  # Levels without search against the last, and three below.
    first: float  # The depth 1 model's share against level 1.
    peers: list[tuple[int, float]]  # For each model, the level that suits it, and its share.


def nemesis() -> Iterator[str]:
    start_up = _start_up_seconds()
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        ladders = pool.map(climb, SEEDS, chunksize=1)
        yield from describe(ladders, start_up)


def nemesis_window() -> Iterator[str]:
    """Frames and memory at the two hungriest levels. This needs a display; xvfb-run will do."""
    with _game() as driver:
        open_menu(driver)
        driver.click("play")
        reveal(driver)
        saves, readings = driver.app.saves.nemesis, []
        for levels in (len(BUDGETS) - 1, len(BUDGETS)):
            driver.click("back")
            ladder = stand_ins(saves.record.levels[0], list(BUDGETS[:levels]))
            saves.change(levels=ladder, beaten=levels - 1, person_is_x=False)
            driver.click("play")
            match, times = top(driver, NemesisMatchScene).match, []
            for _ in range(100):
                times += _frame_times(driver, 0.1)
                readings.append(_megabytes())
                if match.awaits_human and len(match.moves) < 16:  # It must not lose yet.
                    driver.click(f"square {match.position.moves[0]}")
            yield f"a game against {ladder[-1].nodes:,} positions: {_summary(times)}"
            if not ladder[-1].is_last:
                finish(driver, win=True)
                open_show(driver)
                yield f"the show: {_summary(_frame_times(driver, 14))}"
                driver.click("back")
        yield f"all processes peak at {max(readings):.0f} MB"


def climb(seed: int) -> Ladder:
    """Evolve every level as the window's worker does, and play those that do not search."""
    record, seconds = Nemesis(seed), []
    while not record.conquered:
        began = time.process_time()
        *_, evolution = work_out(record)
        seconds.append(time.process_time() - began)
        assert isinstance(evolution, Evolution)
        record = record.with_level(seed, evolution.level, evolution.checkpoint)
        record = record.with_win(seed, len(record.levels))
    plain = [level for level in record.levels if not level.nodes]
    ring = Ring([Sparrer(level.net) for level in plain], np.random.default_rng((seed, 2**32)))
    pairs = [(place, max(0, place - down)) for place in range(1, len(plain)) for down in (1, 3)]
    steps = ring.shares(np.array(pairs), _GAMES).reshape(-1, 2).tolist()
    rng = Random(seed)
    first = _model_share(1, plain[0], _MODEL_GAMES, rng)
    return Ladder(record, seconds, steps, first, [_peer(depth, plain, rng) for depth in _DEPTHS])


def describe(ladders: list[Ladder], start_up: float) -> Iterator[str]:
    for record, _, steps, first, peers in ladders:
        suited = ", ".join(f"{share:.0%} from level {number}" for number, share in peers)
        yield (
            f"seed {record.seed}: {len(record.levels)} levels, {len(steps) + 1} with no search, "
            f"which take at least {min(third for _, third in steps[2:]):.0%} from three below; "
            f"depth 1 takes {first:.0%} from level 1; depths 1 to 3 take {suited}"
        )
    suited_seeds = sum(all(_suits(share) for _, share in each.peers) for each in ladders)
    yield f"all three models have a level within 35% to 65% on {suited_seeds} seeds"
    usual = median(last for ladder in ladders for last, _ in ladder.steps)
    yield f"a level with no search takes a median of {usual:.0%} from the one before"
    seconds = [start_up + each for ladder in ladders for each in ladder.seconds]
    yield (
        f"a level is ready in a median of {median(seconds):.1f} s and at worst "
        f"{max(seconds):.1f} s, of which {start_up:.1f} s starts its worker"
    )


def _peer(depth: int, levels: list[Level], rng: Random) -> tuple[int, float]:
    """A few games find the likeliest levels. Fresh ones then measure them, until one suits."""
    scouted = {level: _model_share(depth, level, _SCOUTING_GAMES, rng) for level in levels}
    for level in sorted(levels, key=lambda each: abs(scouted[each] - 0.5))[:_MODEL_TRIES]:
        if _suits(share := _model_share(depth, level, _MODEL_GAMES, rng)):
            break
    return level.number, share


def _suits(share: float) -> bool:
    return 0.35 <= share <= 0.65


def _model_share(depth: int, level: Level, games: int, rng: Random) -> float:
    """The games advance together, so that the net answers all of them at once."""
    model, points = ModelPlayer(depth), 0.0
    ring = Ring([Sparrer(level.net)], np.random.default_rng(rng.getrandbits(64)))
    for mark in MARKS:
        live = [START] * (games // 2)
        while live:
            if live[0].turn == mark:
                moves = [draw_move(model, position, rng).square for position in live]
            else:
                movers = np.zeros(len(live), np.intp)
                moves = ring.choose(Batch.of(live), movers, live[0].marks)[0].tolist()
            live = [position.play(move) for position, move in zip(live, moves, strict=True)]
            points += sum({mark: 1, None: 0.5}.get(end.winner, 0) for end in live if end.finished)
            live = [position for position in live if not position.finished]
    return points / games


def _start_up_seconds() -> float:
    """How much longer a level takes in a fresh worker than in a process that is warmed up."""
    record = Nemesis(0)
    list(work_out(record))
    began = time.perf_counter()
    list(work_out(record))
    between, coming = time.perf_counter(), NextLevel(record)
    while not (coming.result or coming.problem):
        coming.poll()
        time.sleep(0.005)
    coming.stop()
    return (time.perf_counter() - between) - (between - began)
