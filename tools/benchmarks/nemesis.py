"""Whether a Nemesis loses the habits by which it is beaten, and still makes an even ladder.

The model players beat each level in turn. The ladder is then measured on an exam and in games that
played no part in breeding it. Every game starts from the empty board, with the marks alternating.
"""

import multiprocessing
import time
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np

from game.core.agent import Agent, draw_move
from game.core.lines import MARKS
from game.lab.nemesis import evolve_level
from game.play.games import ULTIMATE
from game.play.nemesis import BUDGETS, Lesson, Level, Moves, position_after
from game.play.nets import net_agent
from game.play.series import play_game
from game.ui.scenes.nemesis.match import NemesisMatchScene
from game.ultimate.agents import HARD_NODES, SearchAgent, shipped_net
from game.ultimate.batch import Batch
from game.ultimate.exam import HABITS, Exam, faulty_moves
from game.ultimate.rules import START
from game.ultimate.sparring import Ring, Sparrer
from tools.benchmarks.model_players import DEPTHS, ModelPlayer, game_that_beats
from tools.benchmarks.window import _frame_times, _game, _megabytes, _summary
from tools.exam_mine import mine
from tools.tour.nemesis import finish, open_menu, open_show, reveal, stand_ins
from tools.tour.steps import top

# The breeding was tuned on seeds 0 to 19, with the exam of seed 1001.
SEEDS, EXAM_SEED = range(20, 30), 2002
_GAMES = 400  # Between two levels.
_SCOUTING_GAMES, _MODEL_GAMES, _MODEL_TRIES = 20, 200, 6
_SEARCHERS, _SEARCHED_GAMES = 3, 40

Peer = tuple[int, float]  # The bred level that best suits a model, and the model's share.


class Step(NamedTuple):
    """A level that was bred against a habit."""

    habit: str  # Of a lesson that its lost game and its own moves bear out, or else "".
    left: float  # That habit's rate on the unseen exam, as a share of the level before's.
    relapsed: bool  # Whether an earlier lesson's habit is as common as before that lesson.
    lead: float  # Its share of the points against the level before.
    seconds: float  # Of the processor's, from the win.


class Searchers(NamedTuple):
    leads: list[float]  # Each one's share of the points against the level before.
    suited: int  # How many models they suit, of those that no bred level does.


class Ladder(NamedTuple):
    seed: int
    steps: list[Step]
    first: float  # The depth 1 model's share against level 1.
    peers: list[Peer]
    last: float  # The last level's net's share against Master's, with Hard's budget for both.
    searchers: Searchers


def nemesis() -> Iterator[str]:
    ladders = []
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for ladder in pool.imap(partial(measure, mine(EXAM_SEED)), SEEDS):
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


def measure(exam: Exam, seed: int) -> Ladder:
    rng = Random(seed)
    levels, steps = climb(exam, seed, rng)
    first = _model_share(1, levels[0], _MODEL_GAMES, rng)
    peers = [_peer(depth, levels[:-1], rng) for depth in DEPTHS]
    while not levels[-1].is_last:
        levels.append(evolve_level(seed, levels).level)
    ours, masters = (SearchAgent(net, HARD_NODES) for net in (levels[-1].net, shipped_net()))
    last = _share(ours, masters, _SEARCHED_GAMES, rng)
    return Ladder(seed, steps, first, peers, last, first_searchers(levels, peers, seed))


def climb(exam: Exam, seed: int, rng: Random) -> tuple[list[Level], list[Step]]:
    """Evolve the levels up to the first that searches, beating each in turn."""
    levels = [evolve_level(seed, []).level]
    steps: list[Step] = []
    old_rates: dict[str, float] = {}  # By habit, just before its latest lesson.
    while True:
        last = levels[-1]
        game, began = game_that_beats(last, rng), time.process_time()
        level = evolve_level(seed, levels, game).level
        if level.nodes:
            return [*levels, level], steps
        seconds, habit = time.process_time() - began, _habit_mended(level, last, game)
        before, after = (
            dict(zip(HABITS, row, strict=True)) for row in exam.rates([last.net, level.net])
        )
        relapsed = any(after[each] >= rate for each, rate in old_rates.items())
        if habit:
            old_rates[habit] = before[habit]
        ring = Ring([Sparrer(level.net), Sparrer(last.net)], _generator(rng))
        lead = float(ring.shares(np.array([[0, 1]]), _GAMES)[0])
        left = after[habit] / before[habit] if habit else 1
        steps.append(Step(habit, left, relapsed, lead, seconds))
        levels.append(level)


def first_searchers(levels: Sequence[Level], peers: Sequence[Peer], seed: int) -> Searchers:
    """Play the first levels that search. The later ones are too slow."""
    rng, first = Random(-seed), next(at for at, level in enumerate(levels) if level.nodes)
    agents = [net_agent(level.net) for level in levels[first - 1 : first + _SEARCHERS]]
    leads = [_share(agent, last, _SEARCHED_GAMES, rng) for last, agent in pairwise(agents)]
    unsuited = [depth for depth, (_, share) in zip(DEPTHS, peers, strict=True) if not _suits(share)]
    suited = sum(
        any(_suits(_share(ModelPlayer(depth), agent, _MODEL_GAMES, rng)) for agent in agents[1:])
        for depth in unsuited
    )
    return Searchers(leads, suited)


def _share(agent: Agent, rival: Agent, games: int, rng: Random) -> float:
    points = 0.0
    for mark in MARKS * (games // 2):
        x, o = (agent, rival) if mark == "X" else (rival, agent)
        points += {mark: 1, None: 0.5}.get(play_game(ULTIMATE, x, o, rng).winner, 0)
    return points / games


def describe(ladder: Ladder) -> str:
    seed, steps, first, peers, last, _ = ladder
    told = ", ".join(f"{step.lead:.0%} {step.habit or 'none'} ×{step.left:.2f}" for step in steps)
    suited = ", ".join(f"{share:.0%} from level {number}" for number, share in peers)
    return (
        f"seed {seed}: {len(steps)} bred levels ({told}); depth 1 takes {first:.0%} from level 1; "
        f"depths 1 to 3 take {suited}; the last net takes {last:.0%} from Master's"
    )


def summarise(ladders: list[Ladder]) -> Iterator[str]:
    steps = [step for ladder in ladders for step in ladder.steps]
    left = [step.left for step in steps if step.habit]
    yield f"of {len(steps)} bred levels, {len(left)} mend a mistake of the lost game"
    yield (
        f"its habit falls by a third or more in {sum(each <= 2 / 3 for each in left)}, to a median "
        f"of {median(left):.2f} of its rate, and does not fall in {sum(each >= 1 for each in left)}"
    )
    yield f"an earlier lesson's habit is back in {sum(step.relapsed for step in steps)}"
    sizes, leads = [len(each.steps) for each in ladders], [step.lead for step in steps]
    yield f"a seed has {min(sizes)} to {max(sizes)} bred levels, and a median of {median(sizes):g}"
    yield (
        f"a level takes a median of {median(leads):.0%} from the one before in {_GAMES} games; "
        f"{sum(lead < 0.5 for lead in leads)} take under 50%, and "
        f"{sum(lead > 0.8 for lead in leads)} over 80%"
    )
    shares = [share for ladder in ladders for _, share in ladder.peers]
    yield (
        f"a bred level suits {sum(map(_suits, shares))} of {len(shares)} models and seeds, and one "
        f"that searches {sum(each.searchers.suited for each in ladders)} more"
    )
    later = np.mean([each.searchers.leads for each in ladders], axis=0)
    yield f"the first that search take {', '.join(f'{x:.0%}' for x in later)} from the one before"
    seconds, lasts = [step.seconds for step in steps], [ladder.last for ladder in ladders]
    yield (
        f"processor time from the win: a median of {median(seconds):.1f} s, 95% within "
        f"{np.percentile(seconds, 95):.1f} s, and at most {max(seconds):.1f} s"
    )
    yield f"the last nets take {np.mean(lasts):.0%} from Master's, in {_SEARCHED_GAMES} games each"


def _habit_mended(level: Level, last: Level, game: Moves) -> str:
    if not isinstance(lesson := level.lesson, Lesson):
        return ""
    position = position_after(game[: len(lesson.board)])
    faulty, played = faulty_moves(position, lesson.cause), game[position.marks]
    was_its_own = position.turn != position_after(game).winner and played in last.choices(position)
    is_mended = played in faulty and set(level.choices(position)).isdisjoint(faulty)
    return lesson.cause if was_its_own and is_mended else ""


def _peer(depth: int, levels: Sequence[Level], rng: Random) -> Peer:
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
