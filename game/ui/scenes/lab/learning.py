"""What the champion can do, and what it has just learned, from one report to the next."""

from typing import NamedTuple

import numpy as np

from game.core.phrases import listing
from game.core.text import plural
from game.lab.report import Report
from game.lab.skills import Answers, SkillExam

LAST_FEW = 10  # Tiles.
NEARLY_ALWAYS = 0.9
_SENTENCE_SECONDS, _EXAMPLE_SECONDS = 1.5, 3  # Each stays for long enough to be read.


class Learned(NamedTuple):
    """A question that an earlier champion got wrong, and a later one right."""

    question: int
    before: int
    after: int
    generation: int  # In which it was first seen to be right.


class Learning:
    def __init__(self, exam: SkillExam, report: Report) -> None:
        self.exam, self.report = exam, report
        self.example: Learned | None = None
        self.example_age = 0.0
        self._wrong_moves = report.answers.moves.copy()
        self._learned_in = np.full(len(exam.tile_of), -1)  # By question; -1 unless it was learned.
        self.follow(report)
        self._skills, self._skills_age = describe_skills(exam, report.answers), 0.0

    def follow(self, report: Report) -> None:
        before, now = self.report.answers, report.answers
        learned = now.right & ~before.right
        if _attempt(report) != _attempt(self.report):  # Fresh noise has learned nothing.
            learned[:], self._learned_in[:], self.example = False, -1, None
        self._wrong_moves[learned] = before.moves[learned]
        self._learned_in[learned], self._learned_in[~now.right] = report.generation, -1
        self.report = report
        self.fills = self.exam.right_by_tile(now)
        self.wrong_tiles = np.flatnonzero(self.fills < 1)

    def update(self, dt: float) -> bool:
        """Whether the sentence or the example has changed."""
        before = self._skills, self.example
        self._skills_age += dt
        self.example_age += dt
        if self._skills_age >= _SENTENCE_SECONDS:
            self._skills = describe_skills(self.exam, self.report.answers)
        is_due = self.example_age >= _EXAMPLE_SECONDS or self.report.finished
        if is_due or not self.example:
            self.example = self._newest_example()
        self._skills_age *= self._skills == before[0]
        self.example_age *= self.example == before[1]
        return before != (self._skills, self.example)

    @property
    def is_nearly_there(self) -> bool:
        return 0 < len(self.wrong_tiles) <= LAST_FEW

    @property
    def sentence(self) -> str:
        if not len(self.wrong_tiles):
            return "PERFECT! Every tile is right."
        if self.report.finished:
            wrong = plural(int((~self.report.answers.right).sum()), "position")
            return f"UNBEATABLE! Yet it gets {wrong} wrong."
        if self.is_nearly_there:
            return f"Only {plural(len(self.wrong_tiles), 'tile')} to go…"
        return self._skills

    def _newest_example(self) -> Learned | None:
        learned = np.flatnonzero(self._learned_in >= 0)
        # Of those that were learned together, any one: the exam's order would favour openings.
        order = np.lexsort((learned * 0.618 % 1, -self._learned_in[learned]))
        question = next(filter(self.exam.is_good_example, map(int, learned[order])), None)
        if question is None:
            return None
        before, after = self._wrong_moves[question], self.report.answers.moves[question]
        return Learned(question, int(before), int(after), int(self._learned_in[question]))


def _attempt(report: Report) -> tuple[int, int]:
    """What differs between two tries of a recipe that starts again."""
    return report.attempt.best.genome.hidden, report.attempt.failures


def describe_skills(exam: SkillExam, answers: Answers) -> str:
    shares = dict(zip(exam.skills, exam.right_by_skill(answers).tolist(), strict=True))
    known = [skill.name.lower() for skill, share in shares.items() if share >= NEARLY_ALWAYS]
    shaky = [skill.doing for skill, share in shares.items() if share < NEARLY_ALWAYS]
    if not known:
        first = exam.skills[0]
        times = plural(round(10 * shares[first]), "time")
        return f"So far it {first.name.lower()} about {times} in 10."
    if not shaky:
        return "It is nearly always right, in every row."
    return min(
        f"It nearly always {listing(known)}.",
        f"It is nearly always right, except at {listing(shaky)}.",
        key=len,
    )
