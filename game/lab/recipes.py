"""The recipes. A new one is a record here, plus whatever genome or scorer is new."""

from functools import partial

from game.lab import assessment, shrinking, yardstick
from game.lab.genomes.layered import Layered
from game.lab.genomes.symmetric import Symmetric
from game.lab.genomes.ultimate import Blending
from game.lab.recipe import Recipe, Scale, Wording, best_quarter, best_so_far, leader
from game.lab.scorers.duel import Duel
from game.lab.scorers.exams import BlockExam, MarginExam
from game.lab.scorers.league import League
from game.noughts.exam import GUESSING_SCORE, PERFECT_SCORE

EXAM_SCALE = Scale(
    "{:,.0f}",
    f"of {PERFECT_SCORE:,} right",
    f"The exam asks for the best move in {PERFECT_SCORE:,} positions. This is how many the best "
    f"net gets right. Guessing would get about {GUESSING_SCORE:,}.",
    bottom=1200,
    top=PERFECT_SCORE,
    lines=((GUESSING_SCORE, "guessing"), (PERFECT_SCORE, "perfect")),
)
_EXAM = "They all sit the same exam"
_PATTERN = "Each patch is a piece of its brain."
_ONE_PATCH = "one patch of each child changes at random"
_PATTERN_SIZES = tuple(
    (size,) for size in (8, 16, 24, 32, 40, 48, 56, 64, 96, 128, 192, 256, 384, 512)
)

RECIPES = {
    "swift": Recipe(
        name="Swift",
        wording=Wording(
            "Swift breeds random nets into a perfect one. They sit an exam, and get credit for "
            "nearly right answers.",
            _EXAM,
            _PATTERN,
            _ONE_PATCH,
        ),
        scale=EXAM_SCALE,
        genome=Symmetric.of_size,
        scorer=partial(MarginExam, reweighting=0.09, near_miss=0.2),
        assess=assessment.by_score,
        crown=best_so_far,
        finish=lambda standing: standing.perfect,
        population=100,
        clones=3,
        pool=0.08,
        hidden=(128,),
        sizes=_PATTERN_SIZES,
        switches=("partial_credit", "reweighting"),
        sequel="tiny",
        pace=8,
    ),
    "duel": Recipe(
        name="Duel",
        wording=Wording(
            "Duel has no teacher. Its nets play each other and learn only who won, until nothing "
            "can beat the champion.",
            "They play each other, with no teacher",
            _PATTERN,
            _ONE_PATCH,
        ),
        scale=Scale(
            "{:.2f}%",
            "lost to a guesser",
            "The exact share of its games that the champion would lose to a random player. The "
            "nets never learn this figure. At 0, nothing can beat it.",
            bottom=0,
            top=30,
            lines=((20, "20% lost"), (5, "5% lost"), (0, "unbeatable")),
            bend=0.5,
            swings=True,
        ),
        genome=Symmetric.of_size,
        scorer=Duel,
        assess=assessment.by_risk,
        crown=leader,
        finish=lambda standing: standing.unbeatable,
        population=64,
        clones=2,
        pool=0.15,
        hidden=(128,),
        sizes=_PATTERN_SIZES,
        switches=("rematches",),
        milestones=("unbeatable",),
        pace=8,
    ),
    "classic": Recipe(
        name="Classic",
        wording=Wording(
            "Classic is the textbook method: mix two parents, mutate, count right answers. Watch "
            "it climb a little and then get stuck.",
            _EXAM,
            "A patch is many genes, coloured like the parent that gave most.",
            "a few genes of each child change at random",
            "Classic gives no credit for nearly right answers. Try Swift.",
        ),
        scale=EXAM_SCALE,
        genome=Layered,
        scorer=BlockExam,
        assess=assessment.by_age,
        crown=best_so_far,
        finish=lambda standing: standing.perfect,
        population=100,
        clones=3,
        pool=1,
        hidden=(27, 9),
        sizes=((9,), (18,), (18, 6), (27,), (27, 9), (27, 27, 9), (36, 12), (54, 18), (81, 27)),
        milestones=("age", "unbeatable", "perfect"),
        endless=True,
        trial_generations=500,
    ),
    "tiny": Recipe(
        name="Tiny",
        wording=Wording(
            "Tiny asks how small a perfect net can be. Each time it evolves one, it starts again "
            "from noise with fewer neurons.",
            _EXAM,
            _PATTERN,
            _ONE_PATCH,
        ),
        scale=EXAM_SCALE,
        genome=Symmetric.of_size,
        scorer=partial(MarginExam, reweighting=0.1, levelling=0.001),
        assess=assessment.by_score,
        crown=best_so_far,
        restart=shrinking.restart,
        population=32,
        clones=1,
        pool=0.2,
        hidden=(128,),
        sizes=_PATTERN_SIZES,
        switches=("partial_credit", "reweighting"),
        endless=True,
        trial_generations=2000,
    ),
    "ultimate": Recipe(
        name="Ultimate",
        wording=Wording(
            "Ultimate has no answer key, so its nets learn by playing. The champion is a blend "
            "of the best quarter.",
            "They play Ultimate against each other",
            "Its genes, and so its colours, lie between its parents'.",
            "every gene of each child moves a little at random",
            "Nets this small may have learned all that they can.",
            sweep="Only the winners blend into the next generation, so small gains add up.",
        ),
        scale=Scale(
            "{:.0f}%",
            "against the yardstick",
            f"The champion's share of the points in {yardstick.GAMES} games against a fixed "
            "player that follows rules of thumb. The nets never meet it, or learn this figure.",
            bottom=0,
            top=100,
            lines=((50, "level"), (100, "wins all")),
        ),
        game="ultimate",
        genome=Blending.of_size,
        scorer=League,
        assess=yardstick.by_yardstick,
        crown=best_quarter,
        population=48,
        clones=2,
        pool=0.3,
        hidden=(4,),
        sizes=((1,), (2,), (4,), (8,), (16,), (32,), (64,)),
        milestones=(),
        endless=True,
        generations=200,
        trial_generations=30,
    ),
}
