"""Measuring one net: on the exam and by its risk of losing, or in Ultimate by a yardstick."""

import numpy as np

from game.lab.genomes.boards import every_board
from game.lab.genomes.genome import Floats
from game.lab.genomes.layered import Layered
from game.lab.genomes.symmetric import Symmetric
from game.lab.genomes.ultimate import UltimateGenome
from game.lab.individual import Standing
from game.lab.scorers.exam_arrays import exam_arrays
from game.lab.scorers.exams import correct_by_block, merit_by_age
from game.lab.tree import game_tree
from game.noughts.exam import Grade
from game.ultimate.net import INPUTS, UltimateNet
from game.ultimate.selfplay import percentage_against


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


def by_yardstick(genome: UltimateGenome, genes: Floats) -> Standing:
    """Its percentage against a fixed player. The result is drawn, and decides nothing."""
    percentage = percentage_against(genome.net(genes), _rule_of_thumb())
    return Standing(percentage, percentage)


def _rule_of_thumb() -> UltimateNet:
    """Likes its own open lines, dislikes theirs, and avoids sending them where they can win."""
    claim = [0, 0.5, 1, -0.5, -1, 1, -1, -0.5, 0]
    attack = [0, 0, 0, 0, 0, 8, 0, -1, 0]
    unused = [0] * len(claim)
    outputs, big_board = np.array([claim, attack, unused, unused]), np.array([1.0] * 7 + [0])
    return UltimateNet(np.zeros((1, len(INPUTS) + 1)), outputs, big_board)
