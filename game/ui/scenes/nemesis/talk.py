"""When the Nemesis speaks, and which line it picks. It goes only by what has already happened."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from random import Random

from game.core.results import Result
from game.play.match import Match
from game.play.nemesis import Lesson, Level, Nemesis
from game.ui.scenes.match.playfields.ultimate import as_ultimate
from game.ui.scenes.nemesis.lines import LINES, Occasion
from game.ui.scenes.nemesis.words import HABIT_WORDS
from game.ui.views.faces import Mood
from game.ui.views.monster.growth import Stage, form_of
from game.ultimate.causes import merits
from game.ultimate.exam import faulty_moves, questions_at
from game.ultimate.move_effects import effects_of

_LONG_ABSENCE = timedelta(days=3)
MOODS: dict[Occasion, Mood] = {
    Occasion.TAKES_BOARD: "gloating",
    Occasion.TRAPPED_YOU: "gloating",
    Occasion.LOSES_BOARD: "sulking",
    Occasion.WAS_TRAPPED: "sulking",
}
_ENDINGS = {Result.WIN: Occasion.WINS, Result.LOSS: Occasion.LOSES, Result.DRAW: Occasion.DRAWS}
_said: defaultdict[Occasion, list[str]] = defaultdict(list)  # Since launch, oldest first.
_rng = Random()


def say(occasion: Occasion, face: str) -> str:
    """A line in the voice of its age. None comes again until all the others have been said."""
    young, grown = LINES[occasion]
    lines = (young if form_of(face).stage < Stage.HORNS else grown) or young or grown
    said = _said[occasion]
    fresh = [line for line in lines if line not in said]
    line = _rng.choice(fresh) if fresh else min(lines, key=said.index)
    said[:] = [*(each for each in said if each != line), line]
    return line


def on_stepping_forward(level: Level) -> Occasion:
    if level.nodes:
        return Occasion.SEES_FURTHER
    if isinstance(level.lesson, Lesson):
        return Occasion.LEARNS
    return Occasion.GROWS if level.number > 1 else Occasion.HATCHES


def on_meeting(record: Nemesis, match: Match, today: date) -> Occasion:
    if record.last_played and today - record.last_played >= _LONG_ABSENCE:
        return Occasion.MISSED_YOU
    return Occasion.RESUMES if match.moves else Occasion.GREETS


def on_avoided_mistake(levels: Sequence[Level], match: Match) -> str:
    """A remark if its latest move bears out a lesson of one of these levels after the first.

    Whatever the level before that one might have played there has the fault, and the move does not.
    """
    move, position = match.moves[-1].square, as_ultimate(match.moves[-1].before)
    if position.turn != match.mark_of(1):
        return ""
    merited = merits(effects_of(position, move), "")
    for beaten, level in reversed(list(pairwise(levels))):
        if isinstance(level.lesson, Lesson) and (habit := level.lesson.cause) in merited:
            faulty = faulty_moves(position, habit)
            is_tempted = faulty and set(beaten.choices(position)) <= set(faulty)
            if is_tempted and questions_at(position, [habit]):
                return f"Not that again. Level {beaten.number} would have {HABIT_WORDS[habit][1]}."
    return ""


def on_last_move(match: Match) -> Occasion | None:
    """What there is to remark on in the latest move, or in the ending. It has seat 1."""
    result = match.result_for(1)
    if result == Result.LOSS and form_of(match.players[1].face).stage is Stage.CROWN:
        return Occasion.LOSES if match.assisted else Occasion.LOSES_FOR_GOOD
    if result is not None:
        return Occasion.YOU_RESIGNED if match.resigned else _ENDINGS[result]
    last = match.moves[-1]
    if not effects_of(as_ultimate(last.before), last.square).takes:
        return None
    earlier = as_ultimate(match.moves[-2].before)
    was_trap = all(effects_of(earlier, move).gives for move in earlier.moves)
    if last.before.turn == match.mark_of(1):
        return Occasion.TRAPPED_YOU if was_trap else Occasion.TAKES_BOARD
    return Occasion.WAS_TRAPPED if was_trap else Occasion.LOSES_BOARD
