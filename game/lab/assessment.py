"""Measuring one 3×3 net: its exam result, and whether it can be beaten."""

from game.lab.genomes.boards import every_board
from game.lab.genomes.genome import Floats
from game.lab.genomes.layered import Layered
from game.lab.genomes.symmetric import Symmetric
from game.lab.individual import Standing
from game.lab.scorers.exam_arrays import exam_arrays
from game.lab.scorers.exams import correct_by_block, merit_by_age
from game.lab.tree import game_tree
from game.noughts.exam import Grade


def by_age(genome: Layered, genes: Floats) -> Standing:
    correct = correct_by_block(genome.population(genes[None]), whole=True)
    grade = Grade(tuple(correct[0].tolist()))
    risk = game_tree(False).chance_of_losing(genome.outputs(genes[None], every_board(False))[0])
    return Standing(grade.score, grade.score, int(merit_by_age(correct)[0]), grade, not risk)


def by_score(genome: Symmetric, genes: Floats) -> Standing:
    grade, risk = _grade_and_risk(genome, genes)
    return Standing(grade.score, grade.score, grade.score, grade, not risk)


def by_risk(genome: Symmetric, genes: Floats) -> Standing:
    """Its level is the percentage of its games that it loses to a random player."""
    grade, risk = _grade_and_risk(genome, genes)
    return Standing(grade.score, 100 * risk, 0, grade, not risk)


def _grade_and_risk(genome: Symmetric, genes: Floats) -> tuple[Grade, float]:
    exam, outputs = exam_arrays(), genome.population(genes[None]).outputs()
    grade = Grade(tuple(exam.correct(exam.margins(outputs))[0].tolist()))
    return grade, float(game_tree(True).chance_of_losing(outputs[:, 0]))
