"""The sentences that say what is happening on the stage."""

from game.core.text import plural
from game.lab.report import Breeding, Report
from game.lab.settings import SWITCHES, Settings
from game.ui.scenes.lab.show import Beat, Show

_READABLE_SECONDS = 1.5
_NEAR_MISSES = " It may not be 1st, as the line-up also counts near misses."


def caption(show: Show) -> str:
    report = show.latest
    if report is None:
        return "Getting the nets ready…"
    if show.beat is None or show.beat_seconds < _READABLE_SECONDS:
        return report.stall or _running(report)
    if show.beat is Beat.COMPETE or not report.breeding:
        return _compete(report)
    sentence = {Beat.SELECTION: _selection, Beat.CROSSOVER: _crossover, Beat.MUTATION: _mutation}
    return sentence[show.beat](report, report.breeding)


def about_champion(report: Report) -> str:
    """Which net the champion is, and why that need not be the one that ranks 1st."""
    if report.chasing:
        return "It is the smallest perfect net so far."
    is_partial = "partial_credit" in report.recipe.switches and report.settings.partial_credit
    return report.recipe.wording.champion + _NEAR_MISSES * is_partial


def about_beat(beat: Beat, settings: Settings) -> str:
    """What one of the four steps does in this run."""
    is_on, when_on, when_off = {
        Beat.COMPETE: (True, "Every net is tested, and ranked by how well it did.", ""),
        Beat.SELECTION: (
            settings.selection,
            "The better nets have the most children.",
            f"It is off, so {SWITCHES['selection']}.",
        ),
        Beat.CROSSOVER: (
            settings.crossover,
            "Each child is put together from its parents' brains.",
            f"It is off, so {SWITCHES['crossover']}.",
        ),
        Beat.MUTATION: (
            bool(settings.mutation),
            "Small random changes bring in what no parent had.",
            "It is off, so nothing new turns up.",
        ),
    }[beat]
    return when_on if is_on else when_off


def about_child(report: Report) -> str:
    """What the patches of the child that is shown up close stand for."""
    if report.settings.crossover:
        return report.recipe.wording.patch
    return "It starts as a copy of its one parent."


def beside_parents(settings: Settings) -> tuple[str, str, str]:
    """Each follows a number of children: the better, the rest and the worse."""
    if settings.crossover:
        return "beat both parents", "in between", "did worse"
    return "beat their parent", "tied", "did worse"


def _running(report: Report) -> str:
    if report.chasing:
        return (
            f"The record is perfect play with {report.champion.genome.hidden} neurons. Now it "
            f"tries again from random nets, with {report.creatures.genome.hidden} neurons."
        )
    if not report.settings.selection:
        return "Selection is off, so luck picks the parents. Changes spread, helpful or not."
    if not report.settings.mutation:
        left = "swap what they have" if report.settings.crossover else "be copied"
        return f"Mutation is off, so nothing new turns up. The nets can only {left}."
    if not report.settings.crossover:
        return "Crossover is off, so each child is a copy of one parent, changed by mutation."
    return f"The same steps, again and again. {report.recipe.wording.sweep}"


def _compete(report: Report) -> str:
    contest = report.recipe.wording.contest
    if report.at_random:
        net = "a neural net: a small brain, made at random, that plays tic-tac-toe"
        return f"Each creature is {net}. {contest}."
    made = "The children"
    if breeding := report.breeding:
        copies = report.creatures.total - breeding.children
        made = f"The {plural(breeding.children, 'child', 'children')}"
        made += f" and {plural(copies, 'copy', 'copies')}" if copies else ""
    return f"{made} are the new generation. {contest}, and line up from best to worst."


def _selection(report: Report, breeding: Breeding) -> str:
    total, kept = breeding.elders.total, breeding.breeders
    rest = f"The other {total - kept:,} die out." if total > kept else "This time, none dies out."
    if not report.settings.selection:
        return f"Selection is off, so {kept:,} parents are picked by luck alone. {rest}"
    if report.recipe.pool > 0.5:
        return f"Any net can be a parent, but better ones more often. {kept:,} get picked. {rest}"
    return f"Only {kept:,} of the best get to be parents. {rest}"


def _crossover(report: Report, breeding: Breeding) -> str:
    clones = report.creatures.total - breeding.children
    copied = f" The best {clones:,} are also copied unchanged." if clones > 1 else ""
    if clones == 1:
        copied = " The best is also copied unchanged."
    if not report.settings.selection:
        copied = ""
    if not report.settings.crossover:
        return f"Crossover is off, so each child starts as a copy of one parent.{copied}"
    if breeding.blended:
        return f"Each child is a blend of its two parents.{copied}"
    return f"Each child is a patchwork of its two parents.{copied}"


def _mutation(report: Report, breeding: Breeding) -> str:
    if not report.settings.mutation:
        return "Mutation is off, so no child gets anything that its parents did not have."
    who = f"{breeding.mutants:,} of the {breeding.children:,} children"
    who = "every child" if breeding.mutants == breeding.children else who
    change = f"Chance changes {report.recipe.wording.mutation} in {who}"
    return f"{change}. That may help or harm: only the next contest can tell."
