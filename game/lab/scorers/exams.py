"""The two ways of marking a population against the teacher's answers."""

from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.core.agent import chances
from game.core.errors import FormatError
from game.lab.genomes.genome import Floats, Indices, Population
from game.lab.genomes.layered import LayeredPopulation
from game.lab.genomes.symmetric import BATCH, SymmetricPopulation
from game.lab.parallel import in_threads, slices
from game.lab.scorers.exam_arrays import ExamArrays, exam_arrays
from game.lab.scorers.scorer import ExamAnswer, Fitness, Memory, Scorer, Scores, ScoringContext
from game.noughts.agents.neural import NetAgent
from game.noughts.agents.search import perfect_moves
from game.noughts.exam import BLOCK_SIZES, PERFECT_SCORE, is_right, questions
from game.noughts.net.network import Net

UNIT = 2**20  # Importances are whole numbers with this mean, so that sums of them are exact.
_WORST_SHORTFALL = 32  # With this cap too, fitness is exact in float64.
_ALWAYS_SAT = 4  # Blocks 0 to 3 count towards the ranking at any age.
_STAGES = (range(_ALWAYS_SAT), *(range(n, n + 1) for n in range(_ALWAYS_SAT, len(BLOCK_SIZES))))
_CACHE_FLOATS = 2**19  # Batches of this many sums stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class MarginExam:
    """Fitness is minus the sum of importance × (how far the margin falls short of 1)².

    The questions that the leader misses count for more in the next generation.
    """

    reweighting: float  # Added to the importance of each question that the leader misses.
    near_miss: float = 0  # A margin up to this counts as a miss there.
    levelling: float = 0  # Added to every importance, so that no question is forgotten.
    importance: NDArray[np.float64] = field(
        default_factory=lambda: np.full(exam_arrays().size, float(UNIT))
    )

    @property
    def memory(self) -> Memory:
        return {"importance": self.importance.astype(np.int32)}

    def recalling(self, memory: Memory) -> "MarginExam":
        importance = memory.get("importance", np.empty(0)).astype(np.float64)
        if len(importance) != len(self.importance):
            raise FormatError('"importance" has the wrong length')
        if abs(importance.mean() - UNIT) > 1 or importance.min() < 0:
            raise FormatError('"importance" has the wrong mean')
        return replace(self, importance=importance)

    def score(self, population: SymmetricPopulation, context: ScoringContext) -> Scores:
        exam, importance = exam_arrays(), self.importance
        if "reweighting" in context.off:
            importance = np.full_like(importance, UNIT)

        def score_part(part: slice) -> list[tuple[Fitness, Indices, Floats]]:
            places, results = range(len(population.genes))[part], []
            for batch in (places[few] for few in slices(len(places), BATCH)):
                margins = exam.margins(population.outputs(slice(batch.start, batch.stop)))
                shortfall = (1 - margins).clip(0, _WORST_SHORTFALL)
                shortfall *= shortfall
                cost = margins <= 0 if "partial_credit" in context.off else shortfall
                fitness = -(importance @ cost.astype(np.float64))
                results.append((fitness, exam.correct(margins).sum(axis=1), margins))
            return results

        parts = in_threads(score_part, len(population.genes), context.workers, BATCH)
        fitness, rights, margins = zip(*(batch for part in parts for batch in part), strict=True)
        right = np.concatenate(rights)

        def next_scorer(ranking: Indices) -> MarginExam:
            if "reweighting" in context.off:
                return self
            return self._reweighted(np.hstack(margins)[:, ranking[0]])

        return Scores(
            np.concatenate(fitness),
            lambda others: self.score(others, context).fitness,
            partial(_answers, population, context.generation),
            next_scorer,
            merit=right,
            right=right,
        )

    def _reweighted(self, margins: Floats) -> "MarginExam":
        raised = self.importance + (margins <= self.near_miss) * round(self.reweighting * UNIT)
        raised += round(self.levelling * UNIT)
        return replace(self, importance=np.rint(raised * (UNIT * len(raised) / raised.sum())))


class BlockExam(Scorer):
    """Fitness is age first, then right answers up to the first failed block.

    The later blocks decide nothing, so everyone sits them only now and then, for the chart.
    """

    def score(self, population: LayeredPopulation, context: ScoringContext) -> Scores:
        whole = context.generation in (1, 3, 10, 30, 100) or context.generation % 250 == 0
        correct = correct_by_block(population, whole, context.workers)
        merit = merit_by_age(correct)
        return Scores(
            merit.astype(np.float64),
            lambda others: self.score(others, context).fitness,
            partial(_answers, population, context.generation),
            lambda _ranking: self,
            merit=merit,
            right=correct.sum(axis=1) if whole else None,
        )


def correct_by_block(population: LayeredPopulation, whole: bool, workers: int = 1) -> Indices:
    """(nets, 8). Unless `whole`, a net stops sitting at the first block that it fails."""
    correct = np.zeros((len(population.genes), len(BLOCK_SIZES)), dtype=np.intp)
    sitters = np.arange(len(correct))
    for blocks in _STAGES:
        correct[sitters] += _correct(population, sitters, exam_arrays(blocks, False), workers)
        sitters = np.flatnonzero((_ages(correct) >= blocks.stop) | whole)
        if not len(sitters):
            break
    return correct


def merit_by_age(correct: Indices) -> Indices:
    ages = _ages(correct)
    counted = np.arange(len(BLOCK_SIZES)) <= np.maximum(ages, _ALWAYS_SAT - 1)[:, None]
    merit: Indices = ages * (PERFECT_SCORE + 1) + (correct * counted).sum(axis=1)
    return merit


def _correct(
    population: LayeredPopulation, sitters: Indices, exam: ExamArrays, workers: int
) -> Indices:
    genome, genes = population.genome, population.genes[sitters]
    batch = max(1, _CACHE_FLOATS // (max(genome.layers) * exam.boards.count))

    def mark(part: slice) -> Indices:
        own = genes[part]
        outputs = [genome.outputs(own[few], exam.boards) for few in slices(len(own), batch)]
        return exam.correct(exam.margins(np.concatenate(outputs).T.copy()))

    return np.concatenate(in_threads(mark, len(genes), workers, at_least=batch))


def _ages(correct: Indices) -> Indices:
    ages: Indices = (correct == BLOCK_SIZES).cumprod(axis=1).sum(axis=1)
    return ages


def _answers(population: Population, generation: int, ranking: Indices) -> list[ExamAnswer]:
    """What the first, the middle and the last net say to one question that everyone sat.

    If there is one that the first gets right and the last gets wrong, it is such a question.
    """
    agents = {}
    for place in ranking[[0, len(ranking) // 2, -1]].tolist():
        net = population.genome.net(population.genes[place])
        assert isinstance(net, Net)
        agents[place] = NetAgent(net)
    first, last = agents[ranking[0]], agents[ranking[-1]]
    block = questions()[sum(BLOCK_SIZES[: _ALWAYS_SAT - 1]) : sum(BLOCK_SIZES[:_ALWAYS_SAT])]
    turned = [block[(97 * generation + 31 * n) % len(block)] for n in range(1, len(block) + 1)]
    telling = (each for each in turned if is_right(first, each) and not is_right(last, each))
    position = next(telling, turned[0])
    teacher, answers = perfect_moves(position), []
    for place, agent in agents.items():
        square = min(chances(agent, position), key=lambda square: square in teacher)
        answers.append(ExamAnswer(place, position, square, square in teacher))
    return answers
