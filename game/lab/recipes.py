"""The recipes. A new one is a record here, plus whatever genome or scorer is new."""

from functools import partial

from game.lab import assessment, shrinking
from game.lab.genomes.layered import Layered
from game.lab.genomes.symmetric import Symmetric
from game.lab.genomes.ultimate import UltimateGenome
from game.lab.recipe import Recipe, Scale, Wording, best_quarter, best_so_far, leader
from game.lab.scorers.duel import Duel
from game.lab.scorers.exams import BlockExam, MarginExam
from game.lab.scorers.league import League
from game.noughts.exam import GUESSING_SCORE, PERFECT_SCORE
from game.ultimate.selfplay import TEST_GAMES

EXAM_SCALE = Scale(
    "{:,.0f}",
    f"of {PERFECT_SCORE:,} right",
    f"right, in an exam of {PERFECT_SCORE:,} tic-tac-toe positions",
    f"The exam asks for the best move in each of the {PERFECT_SCORE:,} positions that leave a "
    f"choice. Guessing would get about {GUESSING_SCORE:,}.",
    bottom=1200,
    top=PERFECT_SCORE,
    lines=((GUESSING_SCORE, "guessing"), (PERFECT_SCORE, "perfect")),
)
_EXAM = "They all sit the same exam"
_BEST_SO_FAR = "It has the most right answers so far."
_PATTERN, _ONE_PATCH = "Each patch is a piece of its brain.", "one patch"
_PATTERN_SIZES = tuple(
    (size,) for size in (8, 16, 24, 32, 40, 48, 56, 64, 96, 128, 192, 256, 384, 512)
)

RECIPES = {
    "swift": Recipe(
        name="Swift",
        wording=Wording(
            "learns fast",
            "Swift ranks its nets by an exam of right answers, and soon breeds a perfect player.",
            _BEST_SO_FAR,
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
        takes_fitness=True,
        pace=8,
    ),
    "duel": Recipe(
        name="Duel",
        wording=Wording(
            "no teacher",
            "Duel has no teacher. Its nets play each other and learn only who won, until nothing "
            "can beat the champion.",
            "It ranks 1st in this generation.",
            "They play each other",
            _PATTERN,
            _ONE_PATCH,
        ),
        scale=Scale(
            "{:.2f}%",
            "lost to Easy",
            "of games lost to Easy, who plays at random",
            "This is worked out exactly, and the nets never learn it. At 0, nothing can beat the "
            "champion, and the run stops there.",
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
        sits_exam=False,
        milestones=("unbeatable",),
        pace=8,
    ),
    "classic": Recipe(
        name="Classic",
        wording=Wording(
            "gets stuck",
            "Classic is the textbook method. Only the openings count until a net gets them all "
            "right, so it learns little else.",
            "It gets furthest into the exam before its first mistake.",
            _EXAM,
            "Brains mix finely. Each patch shows which parent gave most.",
            "a few specks of brain",
            "Only the openings count, until a net gets them all right.",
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
        takes_fitness=True,
        endless=True,
        trial_generations=500,
    ),
    "tiny": Recipe(
        name="Tiny",
        wording=Wording(
            "small brain",
            "Tiny asks how few neurons, or brain cells, are enough. After each perfect net it "
            "starts again with fewer.",
            _BEST_SO_FAR,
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
            "big game",
            "Ultimate is nine boards in one. It has no answer key, so its nets learn by playing "
            "each other.",
            "It is a blend of the best quarter of the line-up.",
            "They play Ultimate against each other",
            "Its brain, and so its colour, is halfway between its parents'.",
            "the whole brain a little",
            "Nets this small may have learned all that they can.",
            sweep="Only the winners blend into the next generation. Luck makes the chart wobble.",
        ),
        scale=Scale(
            "{:.0f}%",
            "against a test player",
            "won against a test player, with a draw as half",
            f"The champion plays {TEST_GAMES} games against a player that follows simple rules, "
            "and never changes. The nets never learn this figure.",
            bottom=0,
            top=100,
            lines=((50, "wins half"), (100, "wins all")),
        ),
        game="ultimate",
        genome=UltimateGenome.of_size,
        scorer=League,
        assess=assessment.by_yardstick,
        crown=best_quarter,
        population=48,
        clones=2,
        pool=0.3,
        hidden=(4,),
        sizes=((1,), (2,), (4,), (8,), (16,), (32,), (64,)),
        milestones=(),
        sits_exam=False,
        takes_fitness=True,
        endless=True,
        generations=200,
        trial_generations=30,
    ),
}
