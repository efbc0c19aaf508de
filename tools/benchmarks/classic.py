"""What holds Classic back: its brain and Swift's, each under both ways of ranking."""

from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from statistics import median
from typing import Any

import numpy as np

from game.lab.genomes.genome import Indices
from game.lab.genomes.layered import LayeredPopulation
from game.lab.genomes.symmetric import SymmetricPopulation
from game.lab.run import evolve_under
from game.lab.scorers.exam_arrays import exam_arrays
from game.lab.scorers.exams import correct_by_block, merit_by_age
from game.lab.scorers.scorer import Scorer, Scores, ScoringContext
from game.lab.settings import Settings

_SEEDS, _GENERATIONS = range(5), 500


def classic_causes() -> Iterator[str]:
    """No variant has partial credit or reweighting."""
    brains: dict[str, tuple[str, Callable[[Any], Indices]]] = {
        "Classic's brain": ("classic", lambda nets: correct_by_block(nets, whole=True)),
        "Classic's brain, made symmetric": ("classic", _correct_if_symmetric),
        "Swift's brain": ("swift", _correct_by_patterns),
    }
    rankings: dict[str, Callable[[Indices], Indices]] = {
        "up to its first failed block": merit_by_age,
        "by the whole exam": lambda correct: correct.sum(axis=1),
    }
    for brain, (recipe, sit) in brains.items():
        for ranking, rank in rankings.items():
            scores = [_last_score(_Exam(sit, rank), recipe, seed) for seed in _SEEDS]
            yield (
                f"{brain}, ranked {ranking}: "
                f"median {median(scores):,}, from {min(scores):,} to {max(scores):,}"
            )


@dataclass(frozen=True)
class _Exam(Scorer):
    sit: Callable[[Any], Indices]  # Gives (nets, 8): right answers by block.
    rank: Callable[[Indices], Indices]

    def score(self, population: Any, context: ScoringContext) -> Scores:
        correct = self.sit(population)
        return Scores(
            self.rank(correct).astype(np.float64),
            stand_in=lambda others: self.score(others, context).fitness,
            examples=lambda _ranking: [],
            next_scorer=lambda _ranking: self,
            right=correct.sum(axis=1),
        )


def _last_score(exam: _Exam, recipe: str, seed: int) -> int:
    (last,) = deque(evolve_under(exam, Settings.defaults(recipe, seed), _GENERATIONS), maxlen=1)
    assert last.scores.right is not None
    return int(last.scores.right[last.cohort.ranking[0]])


def _correct_by_patterns(nets: SymmetricPopulation) -> Indices:
    exam = exam_arrays()
    return exam.correct(exam.margins(nets.outputs()))


def _correct_if_symmetric(nets: LayeredPopulation) -> Indices:
    """A board's score is the sum of the net's scores for its eight orientations."""
    exam = exam_arrays()
    turned = copy(exam.boards)
    turned.count *= 8
    outputs = [nets.genome.outputs(genes[None], turned) for genes in nets.genes]
    folded = np.concatenate(outputs).reshape(len(outputs), 8, -1).sum(axis=1)
    return exam.correct(exam.margins(folded.T.copy()))
