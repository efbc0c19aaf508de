"""What the screens say about a Nemesis."""

from game.core.text import plural
from game.play.nemesis import (
    CREATURE_FACE,
    NAME,
    SPARRING_GAMES,
    Lesson,
    Level,
    Nemesis,
    first_look,
)
from game.play.nets import net_agent, reach
from game.play.roster import ULTIMATE_ROSTER
from game.store.nemesis import NemesisSaves
from game.ui.views.monster.growth import Stage, form_of

_LEVEL, _A_LITTLE = 0.06, 0.18  # How far from half of the points a share may be, for each word.
# Each habit, to begin a sentence and to follow "would have".
HABIT_WORDS = {
    "gives-board": ("Gave away a board", "given away a board"),
    "passes-board": ("Passed up a board", "passed up a board"),
    "free-move": ("Gave a free move", "given a free move"),
    "misses-block": ("Missed a block", "missed a block"),
    "misses-two": ("Missed two in a row", "missed two in a row"),
}
_FAIR_ROUNDING = 0.1  # By how much tenths may misstate the share of a habit that is left.
_ARTICLES = {Stage.TAIL: "a ", Stage.THIRD_EYE: "a ", Stage.CROWN: "a "}


def nemesis_face(record: Nemesis) -> str:
    """Its latest level's, or before it has hatched the one that it will have."""
    if record.levels:
        return record.levels[-1].face
    return CREATURE_FACE + first_look(record.seed).hex()


def title(record: Nemesis) -> str:
    return f"Your {NAME}" if record.name == NAME else record.name


def next_step(saves: NemesisSaves) -> str:
    """The label of a button that calls `face_nemesis`."""
    record = saves.record
    if record.levels and record.evolving:
        return "WATCH IT EVOLVE"
    if saves.unfinished:
        return "FINISH YOUR GAME"
    return "SEE THE ENDING" if record.conquered else f"PLAY LEVEL {max(1, len(record.levels))}"


def score(record: Nemesis) -> str:
    wins, draws, losses = record.score
    drawn = f", with {plural(draws, 'draw')}" if draws else ""
    if wins == losses:
        return f"{plural(wins, 'win')} each{drawn}" if wins or draws else "No score yet"
    leader = "You lead" if wins > losses else "It leads"
    return f"{leader} {max(wins, losses):,} to {min(wins, losses):,}{drawn}"


def change(lesson: Lesson, is_over: bool = True) -> str:
    """The habit's measured rate, and once the lesson `is_over` the new one.

    It counts in tens where that is fair to both rates, and never rounds a habit away.
    """
    assert lesson.rates
    before, after = lesson.rates
    tenths = round(10 * before), round(10 * after)
    is_fair = min(tenths) > 0 and abs(tenths[1] / tenths[0] - after / before) <= _FAIR_ROUNDING
    scale = 10 if is_fair else 100
    was = f"{HABIT_WORDS[lesson.cause][0]}: {round(scale * before)} times in {scale}."
    return f"{was} Now {round(scale * after) or 'under 1'}." if is_over else was


def novelty(level: Level, last: Level | None) -> str:
    """What it has grown since the level before."""
    if last is None:
        return ""
    stage = form_of(level.face).stage
    if stage is form_of(last.face).stage:
        return "It has grown"
    return f"New: {_ARTICLES.get(stage, '')}{stage.name.lower().replace('_', ' ')}"


def comparison(level: Level) -> str:
    """How a level did against the opponents nearest to it, or "" for one that searches."""
    shares = level.shares
    leads = {
        rival.name: shares[key] - 0.5 for key, rival in ULTIMATE_ROSTER.items() if key in shares
    }
    nearest = min(leads, key=lambda name: abs(leads[name]), default="")
    if nearest and abs(lead := leads[nearest]) <= _A_LITTLE:
        if abs(lead) <= _LEVEL:
            return f"About level with {nearest}."
        return f"A little {'ahead of' if lead > 0 else 'behind'} {nearest}."
    beats = [f"beats {name}" for name in leads if leads[name] > 0][-1:]
    loses = [f"loses to {name}" for name in leads if leads[name] < 0][:1]
    return f"Mostly {', '.join(beats + loses)}." if leads else ""


def feat(level: Level) -> str:
    """What makes a level a step above the one before."""
    if level.nodes:
        return reach(net_agent(level.net))
    if "last" not in level.shares:
        return "A random net.\nIt has not evolved yet."
    share, last = level.shares["last"], level.number - 1
    lead = f"Against level {last}: {share:.0%} in {SPARRING_GAMES} games."
    if isinstance(level.lesson, Lesson) and level.lesson.rates:
        return f"{change(level.lesson)}\n{lead}"
    return lead
