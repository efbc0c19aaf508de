"""What the champion can do, and what it has just learned, from one report to the next."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.core.phrases import listing
from game.core.text import plural
from game.lab.report import Report
from game.lab.skills import Skill, SkillExam

LAST_FEW = 10  # Tiles.
NEARLY_ALWAYS = 0.9
_RECENT_GENERATIONS = 50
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
        self.is_example_recent = False  # When it came on show, or now if it has had its time.
        self._wrong_moves = report.answers.moves.copy()
        self._learned_in = np.full(len(exam.tile_of), -1)  # By question; -1 unless it was learned.
        self.follow(report)
        self._described, self._sentence_age = self.shares, 0.0  # The shares in the sentence.

    def follow(self, report: Report) -> None:
        before, now = self.report.answers, report.answers
        learned = now.right & ~before.right
        if _attempt(report) != _attempt(self.report):  # Fresh noise has learned nothing.
            learned[:], self._learned_in[:], self.example = False, -1, None
        self._wrong_moves[learned] = before.moves[learned]
        self._learned_in[learned], self._learned_in[~now.right] = report.generation, -1
        self.report = report
        self.fills = self.exam.right_by_tile(now)
        self.shares = self.exam.right_by_skill(now)
        self.wrong_tiles = np.flatnonzero(self.fills < 1)

    def update(self, dt: float) -> bool:
        """Whether the sentence or the example has changed."""
        sentence, example = self.sentence, self.example
        self._sentence_age += dt
        self.example_age += dt
        is_outdated = ((self._described >= NEARLY_ALWAYS) & (self.shares < NEARLY_ALWAYS)).any()
        if is_outdated or self._sentence_age >= _SENTENCE_SECONDS:  # Only good news can wait.
            self._described = self.shares
        is_due = self.example_age >= _EXAMPLE_SECONDS or self.report.finished
        if is_due or not self.example:
            self.example = self._newest_example()
            learned_in = self.example.generation if self.example else 0
            self.is_example_recent = self.report.generation - learned_in <= _RECENT_GENERATIONS
        if self.sentence != sentence:
            self._sentence_age = 0
        if self.example != example:
            self.example_age = 0
        return (sentence, example) != (self.sentence, self.example)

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
        return describe_skills(self.exam.skills, self._described)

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


def describe_skills(skills: Sequence[Skill], right: Iterable[float]) -> str:
    """`right` has the share of each skill's questions that the champion gets right."""
    shares = dict(zip(skills, right, strict=True))
    known = [skill.name.lower() for skill, share in shares.items() if share >= NEARLY_ALWAYS]
    shaky = [skill.doing for skill, share in shares.items() if share < NEARLY_ALWAYS]
    if not known:
        times = plural(round(10 * shares[skills[0]]), "time")
        return f"So far it {skills[0].name.lower()} about {times} in 10."
    if not shaky:
        return "It is nearly always right, in every row."
    return min(
        f"It nearly always {listing(known)}.",
        f"It is nearly always right, except at {listing(shaky)}.",
        key=len,
    )
