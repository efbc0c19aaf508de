"""Whether a Nemesis learns from the games that it loses, and still makes an even ladder.

The model players beat each level in turn. The ladder is then measured in games that played no part
in choosing it. Every game starts from the empty board, with the marks alternating.
"""

import multiprocessing
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np

from game.core.agent import draw_move
from game.core.lines import MARKS
from game.lab.lessons import Mending
from game.lab.nemesis import News
from game.play.nemesis import BUDGETS, Lesson, Level, Nemesis, NoLesson
from game.ui.scenes.nemesis.match import NemesisMatchScene
from game.ultimate.batch import Batch
from game.ultimate.rules import START
from game.ultimate.sparring import Ring, Sparrer
from game.workers.nemesis import Evolver
from tools.benchmarks.model_players import DEPTHS, ModelPlayer, game_that_beats
from tools.benchmarks.window import _frame_times, _game, _megabytes, _summary
from tools.tour.nemesis import finish, open_menu, open_show, reveal, stand_ins
from tools.tour.steps import top

SEEDS = range(20, 30)  # The way of choosing levels was tuned on seeds 0 to 19.
_GAMES = 400  # Between two levels.
_SCOUTING_GAMES, _MODEL_GAMES, _MODEL_TRIES = 20, 200, 6


class Step(NamedTuple):
    """A level with no search, after the first."""

    outcome: str  # "worst" or "next" for the mistake that it mends, or else why it has no lesson.
    by_chance: bool  # Whether the net chosen with no regard to the game mends the worst.
    lead: float  # Its share of the points against the level before.
    seconds_before: float  # Of the processor's, while the level before is being played.
    seconds_after: float  # From the win.


class Ladder(NamedTuple):
    seed: int
    steps: list[Step]
    first: float  # The depth 1 model's share against level 1.
    peers: list[tuple[int, float]]  # For each model, the level that suits it, and its share.


def nemesis() -> Iterator[str]:
    ladders = []
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for ladder in pool.imap(climb, SEEDS):
            ladders.append(ladder)
            yield describe(ladder)
    yield from summarise(ladders)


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
    """Evolve the levels with no search as the window's worker does, beating each in turn."""
    record, steps, rng = Nemesis(seed), [], Random(seed)
    evolution = Evolver().work_out(record)
    while evolution and not evolution.level.nodes:
        record = record.with_level(seed, evolution.level, evolution.checkpoint)
        last, evolver, began = evolution.level, Evolver(), time.process_time()
        if evolver.work_out(record):  # The next level searches, so it did not wait for a game.
            break
        before, game = time.process_time() - began, game_that_beats(last, rng)
        began = time.process_time()
        evolver.watch(game[:-1])
        before += time.process_time() - began
        record, began = record.with_win(seed, last.number, game), time.process_time()
        news: list[News] = []
        evolution = evolver.work_out(record, news.append)
        after = time.process_time() - began
        assert evolution
        assert evolver.succession
        level, outcome = evolution.level, _outcome(evolution.level.lesson)
        mistakes, favourite = (
            next(each for each in news if isinstance(each, list)),
            evolver.succession.favourite,
        )
        by_chance = bool(mistakes and Mending(mistakes[0], is_worst=True).lesson_of(favourite))
        ring = Ring([Sparrer(level.net), Sparrer(last.net)], _generator(rng))
        lead = float(ring.shares(np.array([[0, 1]]), _GAMES)[0])
        steps.append(Step(outcome, by_chance, lead, before, after))
    first = _model_share(1, record.levels[0], _MODEL_GAMES, rng)
    return Ladder(seed, steps, first, [_peer(depth, record.levels, rng) for depth in DEPTHS])


def describe(ladder: Ladder) -> str:
    seed, steps, first, peers = ladder
    told = ", ".join(f"{step.lead:.0%} {step.outcome}" for step in steps)
    suited = ", ".join(f"{share:.0%} from level {number}" for number, share in peers)
    return (
        f"seed {seed}: {len(steps) + 1} levels with no search ({told}); "
        f"depth 1 takes {first:.0%} from level 1; depths 1 to 3 take {suited}"
    )


def summarise(ladders: list[Ladder]) -> Iterator[str]:
    steps = [step for ladder in ladders for step in ladder.steps]
    outcomes = Counter(step.outcome for step in steps)
    taught = len(steps) - outcomes[NoLesson.NO_MISTAKE.value]
    mended, by_chance = outcomes["worst"], sum(step.by_chance for step in steps)
    yield (
        f"of {len(steps)} levels with no search, {taught} follow a plain mistake: {mended} "
        f"({mended / taught:.1%}) mend the worst, against {by_chance} ({by_chance / taught:.1%}) "
        f"by chance, and {outcomes['next']} more mend a lesser one"
    )
    sizes, leads = [len(each.steps) + 1 for each in ladders], [step.lead for step in steps]
    yield f"a seed has {min(sizes)} to {max(sizes)} such levels, and a median of {median(sizes):g}"
    yield (
        f"a level takes a median of {median(leads):.0%} from the one before in {_GAMES} games, "
        f"and {sum(lead > 0.8 for lead in leads)} of {len(leads)} take over 80%"
    )
    suited_seeds = sum(all(_suits(share) for _, share in each.peers) for each in ladders)
    yield f"all three models have a level within 35% to 65% on {suited_seeds} seeds"
    for when, seconds in (
        ("during the game", [step.seconds_before for step in steps]),
        ("from the win", [step.seconds_after for step in steps]),
    ):
        yield (
            f"processor time {when}: a median of {median(seconds):.1f} s, 95% within "
            f"{np.percentile(seconds, 95):.1f} s, and at most {max(seconds):.1f} s"
        )


def _outcome(lesson: Lesson | NoLesson) -> str:
    if isinstance(lesson, NoLesson):
        return lesson.value
    return "worst" if lesson.is_worst else "next"


def _peer(depth: int, levels: Sequence[Level], rng: Random) -> tuple[int, float]:
    """A few games find a likely level. Fresh ones measure it, and if need be its neighbours."""

    def is_too_strong(level: Level) -> bool:
        return _model_share(depth, level, _SCOUTING_GAMES, rng) < 0.5

    likely, tried = bisect_left(levels[:-1], True, key=is_too_strong), dict[int, float]()
    # A model can find a level easier than the one before, so both directions are tried.
    for place in sorted(range(len(levels)), key=lambda place: abs(place - likely))[:_MODEL_TRIES]:
        tried[place] = _model_share(depth, levels[place], _MODEL_GAMES, rng)
        if _suits(tried[place]):
            break
    nearest = min(tried, key=lambda place: abs(tried[place] - 0.5))
    return levels[nearest].number, tried[nearest]


def _suits(share: float) -> bool:
    return 0.35 <= share <= 0.65


def _model_share(depth: int, level: Level, games: int, rng: Random) -> float:
    """The games advance together, so that the net answers all of them at once."""
    model, points = ModelPlayer(depth), 0.0
    ring = Ring([Sparrer(level.net)], _generator(rng))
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


def _generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))
