"""Choosing a Nemesis's levels from an ordinary Ultimate run. See docs/nemesis.md.

Breeding is the lab's own, and nothing here affects it. The heats and the lost game only decide
which net steps forward: one that is a clear step above the last level, and no more than a step.

favourite   the net that steps forward if there is nothing to learn. The seed alone decides it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import default_rng

from game.lab.genomes.genome import Floats
from game.lab.heats import ENTRANTS, MOST_LEAD, Heats, Result, is_clear, is_fair
from game.lab.lessons import Mending, mistakes_of
from game.lab.run import Run, start, step
from game.lab.settings import Settings
from game.play.nemesis import BUDGETS, NAME, Level, Moves, NoLesson, first_look
from game.ultimate.mistakes import Mistake
from game.ultimate.net import UltimateNet

_TRIES = (1, 2, 3, 5, 8, 12, 17)  # Generations after a level's own, in which the next is sought.
_GENERATIONS_A_BUDGET = 3
# Generations past the favourite's in which a mender is sought. A young run gains so much in each
# that it may only double its age.
_MOST_FURTHER = 20
_HEATS_A_MISTAKE = (4, 1, 1)  # At most, from the worst mistake down.


class Progress(NamedTuple):
    """What is being done for the next level, and the share of the most that it can take."""

    task: Literal["breeding", "reviewing", "choosing"] = "breeding"
    done: float = 0


News = Run | Progress | list[Mistake]  # A new generation, or the lost game's mistakes.


def all_levels(seed: int, lost_games: Mapping[int, Moves], workers: int = 1) -> Iterator[Level]:
    """`lost_games` has the game that beat each level, by its number, where there is one."""
    run, level = found(seed, workers)
    levels = [level]
    yield level
    while not level.is_last:
        run, level = Succession(run, levels, workers).choose(lost_games.get(level.number, ()))
        levels.append(level)
        yield level


def found(seed: int, workers: int = 1) -> tuple[Run, Level]:
    """Generation 0 and level 1, which is a random net that is a little stronger than Easy."""
    run = start(Settings.defaults("ultimate", seed), workers)
    level = _finalists(run, ())[0].level
    # All the hues turn together, so that this one has the colour that the menu has been showing.
    turn = np.uint8((first_look(seed)[0] - level.look[0]) % 256)
    run.cohort.looks[..., 0] += turn
    return run, replace(level, look=first_look(seed))


class Succession:
    """The choice of the level after `levels`. Making one does all that needs no lost game.

    `run` is at the last level's generation, and stays there. `tell` hears of the work as it goes.
    """

    def __init__(
        self,
        run: Run,
        levels: Sequence[Level],
        workers: int = 1,
        tell: Callable[[News], None] = lambda _: None,
    ) -> None:
        self.tell, self._levels, self._workers = tell, tuple(levels), workers
        self._runs = {run.generation: run}
        self._runners_up: list[Result] = []  # In the favourite's final.
        self.favourite = self._find_favourite(levels[-1])

    def choose(self, lost_game: Moves) -> tuple[Run, Level]:
        """The next level, and the run at its generation."""
        level = self.favourite
        if lost_game and not level.nodes:
            level = self._learn_from(lost_game)
        return self._run_at(level.generation), level

    def _find_favourite(self, last: Level) -> Level:
        """The first clear step that the heats find. If they find none, a champion searches."""
        generations = _GENERATIONS_A_BUDGET if last.nodes else _TRIES[-1]
        for since in range(1, generations + 1):
            run = self._run_at(last.generation + since)
            self.tell(Progress("breeding", since / (generations + 1)))
            finalists = _finalists(run, self._levels) if since in _TRIES and not last.nodes else []
            for result in finalists:
                if is_clear(result, self._levels):
                    self._runners_up = [each for each in finalists if each is not result]
                    return result.level
        nodes = next(budget for budget in BUDGETS if budget > last.nodes)
        net = _net(run, run.champion.genes, last.number + 1, nodes)
        look = run.champion.look.tobytes()
        return Level(last.number + 1, run.generation, net, look, lesson=NoLesson.SEARCHES)

    def _learn_from(self, game: Moves) -> Level:
        """A fair step that mends the worst mistake, or else the next, or else the favourite."""
        last = self._levels[-1]
        self.tell(Progress("reviewing"))
        mistakes = mistakes_of(last, game, lambda done: self.tell(Progress("reviewing", done)))
        self.tell(mistakes)
        for place, mistake in enumerate(mistakes):
            mending = Mending(mistake, is_worst=place == 0)
            for level in self._candidates(mending, place):
                if lesson := mending.lesson_of(level):
                    return replace(level, lesson=lesson)
        reason = NoLesson.NOT_MENDED if mistakes else NoLesson.NO_MISTAKE
        return replace(self.favourite, lesson=reason)

    def _candidates(self, mending: Mending, place: int) -> Iterator[Level]:
        """The favourite and the fair steps. It comes first, unless it is too far ahead."""
        results = chain(self._runners_up, self._new_finalists(mending, place))
        fair = (each.level for each in results if is_fair(each, self._levels, self.favourite))
        is_too_far = self.favourite.shares["last"] > MOST_LEAD
        return chain(fair, [self.favourite]) if is_too_far else chain([self.favourite], fair)

    def _new_finalists(self, mending: Mending, place: int) -> Iterator[Result]:
        """From heats among the nets that mend this mistake, which are held as they are needed."""
        menders, own = self._likely_menders(mending), self._run_at(self.favourite.generation)
        for heat in range(sum(_HEATS_A_MISTAKE[:place]), sum(_HEATS_A_MISTAKE[: place + 1])):
            self.tell(Progress("choosing", heat / sum(_HEATS_A_MISTAKE)))
            rng = default_rng((own.generation, own.settings.seed, 2 + heat))
            entrants = list(islice(menders, ENTRANTS))
            yield from Heats(self._levels, rng).finalists_that(mending.lesson_of, entrants)

    def _likely_menders(self, mending: Mending) -> Iterator[Level]:
        """From the generations nearest to the favourite's first, which are bred as needed."""
        own = self.favourite.generation
        generations = range(self._levels[-1].generation + 1, own + min(own, _MOST_FURTHER) + 1)
        for generation in sorted(generations, key=lambda generation: abs(generation - own)):
            yield from mending.likely_menders(_entrants(self._run_at(generation), self._levels))

    def _run_at(self, generation: int) -> Run:
        while generation not in self._runs:
            run = self._runs[max(self._runs)]
            run = replace(run, history=[*run.history], achievements=[*run.achievements])
            step(run, self._workers)
            self._runs[run.generation] = run
            self.tell(run)
        return self._runs[generation]


def _finalists(run: Run, levels: Sequence[Level]) -> list[Result]:
    rng = default_rng((run.generation, run.settings.seed, 1))
    return Heats(levels, rng).finalists(_entrants(run, levels))


def _entrants(run: Run, levels: Sequence[Level]) -> list[Level]:
    """The generation's nets, best first, each as the level after these."""
    (population, looks, ranking), number = run.cohort, len(levels) + 1
    nets = (_net(run, genes, number, 0) for genes in population.genes[ranking])
    return [
        Level(number, run.generation, net, looks[ranking[rank]].tobytes(), rank)
        for rank, net in enumerate(nets)
    ]


def _net(run: Run, genes: Floats, level: int, nodes: int) -> UltimateNet:
    net = run.cohort.population.genome.net(genes)
    assert isinstance(net, UltimateNet)
    origin = {"nemesis": run.settings.seed, "level": level, "generation": run.generation}
    return replace(net, name=f"{NAME}, level {level}", provenance=origin, nodes=nodes)
