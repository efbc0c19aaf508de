"""Which habit a Nemesis should lose after a lost game, and whether a child has learned that."""

from collections.abc import Sequence
from typing import NamedTuple

from game.play.nemesis import Lesson, Level, Moves, position_after
from game.ultimate.agents import shipped_net
from game.ultimate.causes import lacks, merits
from game.ultimate.evidence import glance
from game.ultimate.exam import HABITS, Exam, Question, faulty_moves, shipped_exam
from game.ultimate.move_effects import effects_of

_LEAST_COST = 0.01  # By how much the Coach must prefer another move.
_LOW_RATE = 0.075  # A fault as rare as this is no habit.
_JUST_TAUGHT = 0.5  # In choosing, the last lesson's habit counts for this much of its rate.
_BLOCKS = 0.4  # The same for missing a block, which a young net can only lose by a leap.
_LEAST_FALL = 0.15  # Of a rate. Any less could be luck, and is not called a lesson.


class Mistake(NamedTuple):
    question: Question
    played: int


def rates_of(level: Level) -> dict[str, float]:
    return dict(zip(HABITS, shipped_exam().rates([level.net])[0].tolist(), strict=True))


def mistakes_in(game: Moves, level: Level) -> list[Mistake]:
    """The loser's moves that show a habit of this level's, the costliest first.

    Such a move has the fault, where the Coach's glance prefers one with the matching merit. The
    shipped net must avoid it too, which shows that a net can without searching.
    """
    habits = [habit for habit, rate in rates_of(level).items() if rate > _LOW_RATE]
    costs: dict[Mistake, float] = {}
    for marks in range(len(game) % 2, len(game), 2):
        position, played = position_after(game[:marks]), game[marks]
        faults = [habit for habit in habits if lacks(effects_of(position, played), habit)]
        if not faults or played not in level.choices(position):
            continue
        scores = {option.moves[0]: option.score for option in glance(position)}
        better = [move for move in scores if scores[move] > scores[played] + _LEAST_COST]
        for habit in faults:
            merited = (move for move in better if habit in merits(effects_of(position, move), ""))
            if (move := next(merited, None)) is not None:
                question = Question(habit, position.history, move, faulty_moves(position, habit))
                if not Exam([question]).sit([shipped_net()]).wrong.any():
                    costs[Mistake(question, played)] = scores[move] - scores[played]
    return sorted(costs, key=costs.__getitem__, reverse=True)


def habit_to_lose(level: Level, mistakes: Sequence[Mistake]) -> str:
    """Its commonest among those that it showed, or among all if it showed none."""
    rates = rates_of(level)
    rates["misses-block"] *= _BLOCKS
    if isinstance(level.lesson, Lesson) and level.lesson.cause in rates:
        rates[level.lesson.cause] *= _JUST_TAUGHT
    return max([each.question.habit for each in mistakes] or HABITS, key=rates.__getitem__)


def rates_to_keep(levels: Sequence[Level]) -> dict[str, float]:
    """For each habit that was taught: the rate that its latest lesson reached."""
    return {
        level.lesson.cause: rates_of(level)[level.lesson.cause]
        for level in levels
        if isinstance(level.lesson, Lesson) and level.lesson.cause in HABITS
    }


def lesson_of(child: Level, last: Level, mistakes: Sequence[Mistake]) -> Lesson | None:
    """The first mistake whose fault none of the child's choices has, and whose habit is rarer."""
    before, after = rates_of(last), rates_of(child)
    for (habit, history, _, faulty), played in mistakes:
        choices = child.choices(position_after(history))
        if set(choices).isdisjoint(faulty) and after[habit] <= (1 - _LEAST_FALL) * before[habit]:
            return Lesson(history, played, choices[0], habit, (before[habit], after[habit]))
    return None
