import hashlib
import re
from dataclasses import replace

import numpy as np
import pytest

from game.core.errors import NoughtsError
from game.lab import shrinking
from game.lab.assessment import by_score
from game.lab.genomes.genome import BOUND, GRID
from game.lab.genomes.symmetric import Symmetric
from game.lab.recipes import RECIPES
from game.lab.report import report
from game.lab.run import ScorePoint, adopt, retune, step
from game.lab.scorers.exam_arrays import exam_arrays
from game.lab.settings import Settings
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import grade
from game.noughts.net.patterns import find_patterns
from game.noughts.odds import audit
from game.store.runs import RUN
from tests.support import NOUGHTS_RECIPES, SAMPLES, agent_of, evolved, saved_state

# What release 1 bred from seed 1, and from its sample run 30 generations on.
RELEASED = {
    "swift": (60, "6614a883d6ebc43a", "f7f34fd2ceca1d74"),
    "classic": (40, "bbabcc4b7cb5df01", "bce5edcf4a48181f"),
    "tiny": (1500, "4bb2505553822510", "e18676f28e04ee42"),
}


def fingerprint(run):
    genes = run.cohort.population.genes.tobytes() + run.champion.genes.tobytes()
    return hashlib.sha256(genes).hexdigest()[:16]


@pytest.mark.parametrize("recipe", RELEASED)
def test_a_seed_breeds_the_nets_that_it_always_did(recipe):
    generations, fresh, resumed = RELEASED[recipe]
    assert fingerprint(evolved(recipe, generations)) == fresh
    run = RUN.load((SAMPLES / "v1" / f"{recipe}.json").read_bytes())
    for _ in range(30):
        step(run)
    assert fingerprint(run) == resumed


def test_the_folded_exam():
    exam = exam_arrays()
    assert (exam.size, exam.boards.count, exam.given.sum()) == (551, 765, 258)


@pytest.mark.parametrize("recipe", RELEASED)
def test_training_and_play_agree_about_a_net(recipe):
    run = evolved(recipe, 30)
    population = run.cohort.population
    for place in (0, 7, -1):
        played = grade(NetAgent(population.genome.net(population.genes[place])))
        assert played.score == run.latest.scores.right[place]
        assert played == run.recipe.assess(population.genome, population.genes[place]).grade
    assert grade(agent_of(run.champion)) == run.champion.standing.grade


@pytest.mark.parametrize("scale", [1, 1000])
def test_mirrored_neurons_export_only_their_distinct_copies(scale):
    genome = Symmetric("fadAD")
    genes = (genome.random_genes(1, np.random.default_rng(2))[0] + 1 / GRID) * scale
    genes = genes.clip(-BOUND, BOUND)
    assert genome.net(genes).hidden == genome.hidden == 20
    assert grade(NetAgent(genome.net(genes))) == by_score(genome, genes).grade


@pytest.mark.parametrize("recipe", NOUGHTS_RECIPES)
def test_every_genome_stays_on_the_grid_and_can_be_drawn(recipe):
    genes = evolved(recipe, 30, mutation=100.0).cohort.population.genes
    assert np.array_equal(genes * GRID, np.rint(genes * GRID))
    assert np.abs(genes).max() <= BOUND
    net = agent_of(evolved(recipe, 0).champion).net
    assert (find_patterns(net) is None) == (recipe == "classic")


def test_a_neuron_that_is_symmetric_by_chance_is_still_one_tile():
    genome = Symmetric("ff")
    genes = genome.random_genes(1, np.random.default_rng(0))[0]
    genes[0, :18] = 0
    assert [len(pattern.copies) for pattern in find_patterns(genome.net(genes))] == [8, 8]


@pytest.mark.parametrize("recipe", NOUGHTS_RECIPES)
def test_workers_and_watching_change_nothing(recipe):
    alone = evolved(recipe, 6, population=300)
    shared = evolved(recipe, 0, population=300, workers=3)
    for _ in range(6):
        report(shared, in_detail=True)
        step(shared, 3)
    assert saved_state(alone) == saved_state(shared)
    assert fingerprint(alone) != fingerprint(evolved(recipe, 6, 2, population=300))


def test_a_new_recipe_is_one_record_whatever_it_is_called(monkeypatch):
    monkeypatch.setitem(RECIPES, "textbook", replace(RECIPES["classic"], name="Textbook"))
    run = RUN.load(RUN.dump(evolved("textbook", 2)))
    step(run)
    assert fingerprint(run) == fingerprint(evolved("classic", 3))
    assert report(run, in_detail=True).champion_net().name.startswith("Textbook gen")


def test_classic_mutates_one_gene_in_a_hundred_times_the_knob():
    run = evolved("classic", 1, mutation=2.0)
    elders, (mothers, fathers, _), _ = run.latest.birth
    children, genes = run.cohort.population.genes, elders.population.genes
    maternal, paternal = children == genes[mothers], children == genes[fathers]
    assert (~maternal & ~paternal)[3:].mean() == pytest.approx(0.02, abs=0.003)
    assert paternal[maternal != paternal].mean() == pytest.approx(0.5, abs=0.01)


@pytest.mark.long
def test_swift_climbs_from_noise_and_marks_its_milestones():
    run = evolved("swift", 0)
    scores = [run.champion.standing.score]
    while not run.finished:
        step(run)
        scores.append(run.champion.standing.score)
    assert scores == sorted(scores)
    assert scores[0] < 3000
    titles = [achievement.title for achievement in run.achievements]
    assert {"Generation 1", "Generation 10", "Generation 100", "First unbeatable"} < {*titles}
    assert titles[-1] == "First perfect"
    assert len(titles) == len({*titles}) < 15
    for *_, individual in run.achievements:
        assert individual.standing.unbeatable != audit(agent_of(individual)).can_lose


def test_only_classic_marks_ages():
    for recipe in NOUGHTS_RECIPES:
        titles = [each.title for each in evolved(recipe, 30).achievements]
        assert ("Reached age 1" in titles) == (recipe == "classic")


def test_without_selection_parents_come_from_anywhere_and_nothing_is_learned():
    run = evolved("swift", 40, selection=False)
    elders, (mothers, _, clones), _ = run.latest.birth
    ranks = np.argsort(elders.ranking)[mothers]
    assert 40 < ranks.mean() < 60
    assert ranks[:clones].tolist() != list(range(clones))
    assert run.point.average < 2000 < 3500 < evolved("swift", 40).point.average


def test_without_crossover_a_child_has_one_parent():
    mothers, fathers, _ = evolved("swift", 1, crossover=False).latest.birth.parents
    assert np.array_equal(mothers, fathers)


def test_without_partial_credit_or_reweighting_only_right_answers_count():
    run = evolved("swift", 5, partial_credit=False, reweighting=False)
    population, exam = run.cohort.population, exam_arrays()
    wrong = (exam.margins(population.outputs()) <= 0).sum(axis=0)
    assert np.array_equal(run.latest.scores.fitness, -wrong * 2.0**20)
    assert len({*run.scorer.memory["importance"]}) == 1
    assert len({*evolved("swift", 5).scorer.memory["importance"]}) > 1


@pytest.mark.parametrize("recipe", NOUGHTS_RECIPES)
def test_a_run_with_a_switch_off_differs_and_resumes_exactly(recipe):
    for switch in Settings.defaults(recipe).switches:
        whole = evolved(recipe, 8, **{switch: False})
        resumed = RUN.load(RUN.dump(evolved(recipe, 4, **{switch: False})))
        for _ in range(4):
            step(resumed)
        assert saved_state(resumed) == saved_state(whole)
        assert fingerprint(whole) != fingerprint(evolved(recipe, 8))


def test_a_change_of_settings_is_marked_and_saved():
    run = evolved("swift", 3)
    retune(run, run.settings)
    retune(run, run.settings.changed(crossover=False))
    assert RUN.load(RUN.dump(run)).tunings == [(3, "crossover off")]


@pytest.mark.long
def test_tiny_keeps_its_record_while_it_tries_smaller():
    run = evolved("tiny", 3500)
    sizes = [each.number for each in run.achievements if each.kind in ("perfect", "smaller")]
    assert sizes[:2] == [128, 96]
    assert run.cohort.population.genome.hidden < agent_of(run.champion).net.hidden == sizes[-1]
    assert grade(agent_of(run.champion)).perfect
    assert not run.finished
    record = run.champion
    adopt(run, evolved("swift", 5000).champion)
    assert run.champion is record


def test_tiny_takes_a_perfect_swift_net_as_its_record():
    run, perfect = evolved("tiny", 2), evolved("swift", 5000).champion
    adopt(run, perfect)
    step(run)
    assert (run.champion, run.cohort.population.genome.hidden) == (perfect, 96)


def test_every_planned_genome_has_the_size_asked_for():
    rng = np.random.default_rng(0)
    for size in range(8, 1025, 8):
        while size > shrinking.SMALLEST:
            assert shrinking.next_size(size) < size
            size = shrinking.next_size(size)
            assert shrinking.plan_genome(size, rng).hidden == size


def test_a_stall_is_explained_and_the_chart_stays_small():
    run = evolved("swift", 0, hidden=(8,), population=4, mutation=0.0)
    assert not report(run).stall
    while run.generation < 1_000_000:  # Only the generations that the chart would keep.
        run.generation = int(run.generation * 1.004)
        step(run)
    assert len(run.history) < 1100
    assert "Stalled" in report(run).stall
    assert run.achievements[-1].generation < 1_000_000


@pytest.mark.parametrize(
    ("recipe", "levels", "stall"),
    [
        (
            "classic",
            (1500, 1700, 1710, 1750),
            "Slow going: from 1,700 to 1,750 since generation 500",
        ),
        ("classic", (1500, 1700, 1700, 1700), "Stalled since generation 500. Only the openings"),
        ("swift", (2500, 4200, 4250, 4290), ""),
        ("duel", (20, 2, 5, 3), "Stalled since generation 500"),
        ("duel", (20, 2, 0.5, 3), ""),
        ("ultimate", (5, 80, 78, 79), "Stalled since generation 500"),
    ],
)
def test_a_stall_is_what_the_chart_shows(recipe, levels, stall):
    run = evolved(recipe, 0)
    run.generation = 1000
    run.history = [
        ScorePoint(*point, None) for point in zip((0, 500, 800, 1000), levels, strict=True)
    ]
    assert report(run).stall.startswith(stall)
    assert bool(report(run).stall) == bool(stall)


def test_a_quick_start_does_not_hide_a_stall():
    run = evolved("swift", 0)
    run.generation = 600
    run.history = [ScorePoint(*point, None) for point in ((0, 2000), (5, 3100), (600, 3100))]
    assert report(run).stall.startswith("Stalled since generation 5.")


def test_a_duel_that_is_stuck_says_so_and_blames_its_settings():
    run = evolved("duel", 650, population=8, mutation=0.0)
    assert re.fullmatch(
        r"Stalled since generation \d+\. The changed settings .*", report(run).stall
    )


@pytest.mark.parametrize(
    ("recipe", "knobs", "cause"),
    [
        ("swift", {"population": 1}, "population must be from 2 to 5,000"),
        ("swift", {"clones": 100}, "clones must be from 0 to 99"),
        ("swift", {"mutation": float("nan")}, "mutation"),
        ("classic", {"partial_credit": False}, "classic has no partial-credit.*swift and tiny"),
        ("swift", {"rematches": False}, "swift has no rematches"),
        ("swift", {"seed": -1}, "seed"),
        ("swift", {"hidden": (12,)}, "multiple of 8"),
        ("tiny", {"hidden": (8, 8)}, "multiple of 8"),
        ("classic", {"hidden": (27, 0)}, "each hidden layer"),
        ("classic", {"hidden": (256, 256)}, "genes; the limit"),
    ],
)
def test_knobs_out_of_range(recipe, knobs, cause):
    with pytest.raises(NoughtsError, match=cause):
        Settings.defaults(recipe).changed(**knobs)
