"""Breeding each level of a Nemesis from the one before. See docs/nemesis.md."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator, default_rng

from game.lab import ancestry
from game.lab.ancestry import Looks
from game.lab.genomes.genome import Indices, on_grid
from game.lab.genomes.ultimate import UltimateGenome
from game.lab.lessons import Mistake, habit_to_lose, lesson_of, mistakes_in, rates_of, rates_to_keep
from game.lab.run import Cohort, Generation, descendants
from game.lab.scorers.league import League
from game.lab.scorers.next_level import UNMENDED, NextLevelScorer, panel, spar, strength
from game.lab.scorers.scorer import Scorer
from game.lab.settings import Settings
from game.play.nemesis import BUDGETS, NAME, SPARRING_GAMES, Level, Moves, NoLesson, first_look
from game.ultimate.agents import rookie_net
from game.ultimate.boards import Flags
from game.ultimate.exam import HABITS, Exam, shipped_exam
from game.ultimate.net import UltimateNet
from game.ultimate.sparring import Sparrer

_RANDOM_NETS, _FIRST_STRENGTH, _FIRST_GAMES = 3000, 0.2, 30
_MUTATION = 1.1  # As a multiple of the lab's.
_FINALISTS, _FINAL_GAMES = 2, 70
_BAR_A_GENERATION = 0.8  # The misfit that is good enough rises by so much in each.
_MOST_GENERATIONS = 20
# Its lessons end once every rate is this low, or it is this strong.
_HABIT_LEFT, _GROWN = 0.15, 0.7
_HABIT_UNSEEN = 0.3  # With no rate above this, they also end with a lost game that shows no habit.
_LAST_BRED_LEVEL = 16  # In case a habit will not go.
_GENERATIONS_A_BUDGET = 2  # Each level that searches has so many more than the one before.
_SHOWN_RIVALS = ("easy", "rookie", "medium", "last")
_NO_EXAM = np.zeros(0, np.bool_)


class Brood(NamedTuple):
    """One generation on the way to a level."""

    looks: Looks  # (nets, patches, 2), best first.
    wrong: Flags  # (questions,) The first one's answers on the habit, if it is bred against one.


class Evolution(NamedTuple):
    level: Level
    broods: Sequence[Brood]  # Against a habit, the first is the last level alone.


def all_levels(seed: int, lost_games: Mapping[int, Moves], workers: int = 1) -> Iterator[Level]:
    """`lost_games` has the game that beat each level, by its number, where there is one."""
    levels: list[Level] = []
    while not (levels and levels[-1].is_last):
        levels.append(evolve_level(seed, levels, lost_games.get(len(levels), ()), workers).level)
        yield levels[-1]


def evolve_level(
    seed: int, levels: Sequence[Level], lost_game: Moves = (), workers: int = 1
) -> Evolution:
    """The level after these. The same arguments give the same one, whatever the workers."""
    if not levels:
        return _first_level(seed)
    last = levels[-1]
    if has_habit_to_lose(last):
        mistakes = mistakes_in(lost_game, last)
        if mistakes or not lost_game or _worst_rate(last) > _HABIT_UNSEEN:
            return _breed_against_habit(seed, levels, mistakes, has_game=bool(lost_game))
    return _breed_by_games(seed, last, workers)


def has_habit_to_lose(level: Level) -> bool:
    """If not, the next level searches, and needs no lost game."""
    if level.nodes or level.strength >= _GROWN or level.number >= _LAST_BRED_LEVEL:
        return False
    return _worst_rate(level) > _HABIT_LEFT


def _worst_rate(level: Level) -> float:
    return max(rates_of(level).values())


def _first_level(seed: int) -> Evolution:
    """Of the random nets that are nearest to Easy's strength, the one with the worst habits.

    Only those that most prize boards and lines compete: small steps seldom bring the rest round.
    """
    genome, rng = UltimateGenome.of_size(_settings(seed).hidden), default_rng((seed, 0, 1))
    nets = genome.population(genome.random_genes(_RANDOM_NETS, rng)).nets
    nets = sorted(nets, key=lambda net: -net.big_board[:6].min())[: _settings(seed).population]
    sparrers = [Sparrer(net, rough=True) for net in nets]
    strengths = strength(spar(sparrers, panel(), _FIRST_GAMES, rng))
    nearest = abs(strengths - _FIRST_STRENGTH).argsort(kind="stable")[: len(nets) // 4]
    net = nets[nearest[shipped_exam().rates(nets)[nearest].sum(axis=1).argmax()]]
    # All the hues turn together, so that it has the colour that the menu has been showing.
    looks = ancestry.founders(np.arange(len(nets)), genome.patches)
    looks[..., 0] += np.uint8((first_look(seed)[0] - int(looks[0, 0, 0])) % 256)
    level = _measured(_level(seed, 1, 0, net, looks[0]), None, rng)
    return Evolution(level, [Brood(looks, _NO_EXAM)])


def _breed_against_habit(
    seed: int, levels: Sequence[Level], mistakes: Sequence[Mistake], has_game: bool
) -> Evolution:
    """The leaders of each generation play a final, until the best of them is good enough."""
    last, rng = levels[-1], default_rng((seed, len(levels), 1))
    habit = habit_to_lose(last, mistakes)
    mistakes = [each for each in mistakes if each.question.habit == habit]
    positions = Exam(each.question for each in mistakes) if mistakes else None
    scorer = NextLevelScorer(last, habit, rates_to_keep(levels), positions)
    no_lesson = NoLesson.NO_MISTAKE if has_game else NoLesson.NO_GAME
    no_lesson = NoLesson.NOT_MENDED if mistakes else no_lesson

    generations: list[Generation] = []
    finals: list[tuple[float, Level, int]] = []  # Each with its misfit, and its place.
    for latest in islice(_descendants(seed, last, scorer, _MUTATION), _MOST_GENERATIONS):
        generations.append(latest)
        bar = _BAR_A_GENERATION * len(generations)
        for place in latest.cohort.ranking[:_FINALISTS]:
            net, look = _net(latest, [place]), latest.cohort.looks[place]
            child = _level(seed, last.number + 1, latest.number, net, look)
            misfit = scorer.exam_misfit([net])[0]
            if misfit <= bar or len(generations) == _MOST_GENERATIONS:
                lesson = lesson_of(child, last, mistakes) or no_lesson
                misfit += scorer.step_misfit([Sparrer(net)], _FINAL_GAMES, rng)[0]
                misfit += UNMENDED * (lesson is NoLesson.NOT_MENDED)
                finals.append((misfit, replace(child, lesson=lesson), place))
        if any(misfit <= bar for misfit, *_ in finals):
            break
    _, level, place = min(finals, key=lambda final: final[0])
    *earlier, own = generations[: level.generation - last.generation]
    leaders = [*((each, each.cohort.ranking[0]) for each in earlier), (own, place)]
    return Evolution(_measured(level, last, rng), _broods(last, leaders, habit))


def _broods(last: Level, leaders: Sequence[tuple[Generation, int]], habit: str) -> list[Brood]:
    """The last level, and then each generation with the net in that place first."""
    nets, looks = [last.net], [_look_of(last)]
    for latest, place in leaders:
        ranking = latest.cohort.ranking
        nets.append(_net(latest, [place]))
        looks.append(latest.cohort.looks[[place, *ranking[ranking != place]]])
    exam = shipped_exam()
    return list(map(Brood, looks, exam.sit(nets).wrong[:, exam.habits == HABITS.index(habit)]))


def _breed_by_games(seed: int, last: Level, workers: int) -> Evolution:
    """The lab's own recipe, and its champion: a blend of the best quarter."""
    nodes = next(budget for budget in BUDGETS if budget > last.nodes)
    generations = _GENERATIONS_A_BUDGET * (1 + BUDGETS.index(nodes))
    *_, latest = islice(_descendants(seed, last, League(), 1, workers), generations)
    _, looks, ranking = latest.cohort
    best = ranking[: len(ranking) // 4]
    net, look = _net(latest, best), ancestry.average(looks[best])
    level = _level(seed, last.number + 1, latest.number, net, look, nodes)
    return Evolution(replace(level, lesson=NoLesson.SEARCHES), [Brood(looks[ranking], _NO_EXAM)])


def _settings(seed: int) -> Settings:
    return Settings.defaults("ultimate", seed)


def _descendants(
    seed: int, last: Level, scorer: Scorer, mutation: float, workers: int = 1
) -> Iterator[Generation]:
    net, look = last.net, _look_of(last)
    genes = np.concatenate([net.neurons, net.outputs, net.big_board], axis=None, dtype=np.float32)
    parent = Cohort(UltimateGenome(net.hidden).population(genes[None]), look, np.zeros(1, np.intp))
    settings = _settings(seed).changed(mutation=mutation)
    return descendants(settings, parent, scorer, last.generation, workers)


def _look_of(level: Level) -> Looks:
    """(1, patches, 2)"""
    return np.frombuffer(level.look, np.uint8).reshape(1, -1, 2)


def _net(latest: Generation, places: Indices | list[int]) -> UltimateNet:
    """The net in one place, or the blend of several."""
    population = latest.cohort.population
    net = population.genome.net(on_grid(population.genes[places].mean(axis=0, dtype=np.float64)))
    assert isinstance(net, UltimateNet)
    return net


def _level(
    seed: int, number: int, generation: int, net: UltimateNet, look: Looks, nodes: int = 0
) -> Level:
    origin = {"nemesis": seed, "level": number, "generation": generation}
    net = replace(net, name=f"{NAME}, level {number}", provenance=origin, nodes=nodes)
    return Level(number, generation, net, look.tobytes())


def _measured(level: Level, last: Level | None, rng: Generator) -> Level:
    """With results from fresh games, since those that chose it flatter it."""
    rivals = {**panel(), "rookie": Sparrer(rookie_net())}
    if last:
        rivals["last"] = Sparrer(last.net)
    shares = spar([Sparrer(level.net)], rivals, SPARRING_GAMES, rng)
    shown = {rival: float(shares[rival][0]) for rival in _SHOWN_RIVALS if rival in shares}
    return replace(level, strength=float(strength(shares)[0]), shares=shown)
