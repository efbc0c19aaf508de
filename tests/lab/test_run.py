import numpy as np
import pytest

from game.core.errors import NoughtsError
from game.lab import shrinking
from game.lab.boards import BOUND, GRID
from game.lab.paper import folded_paper
from game.lab.recipes import RECIPES, Settings
from game.lab.report import report
from game.lab.run import adopt, examine, step, survey
from game.lab.symmetric import Symmetric
from game.lab.unbeaten import can_lose
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import grade
from game.noughts.net.patterns import find_patterns
from game.noughts.odds import audit
from tests.support import evolved


def test_the_folded_exam():
    paper = folded_paper()
    assert (paper.size, paper.boards.count, paper.free_marks.sum()) == (551, 749, 258)


@pytest.mark.parametrize("recipe", RECIPES)
def test_training_and_play_agree_about_a_net(recipe):
    run = evolved(recipe, 25)
    survey(run)
    for place in (0, 7, -1):
        net = run.population.body.net(run.population.genes[place])
        assert grade(NetAgent(net)).blocks == tuple(run.sitting.marks[place])
    assert grade(NetAgent(run.champion.net)) == run.champion.grade


@pytest.mark.parametrize("scale", [1, 1000])
def test_mirrored_neurons_export_only_their_distinct_copies(scale):
    body = Symmetric("fadAD")
    genome = (body.random_genes(1, np.random.default_rng(2))[0] + 1 / GRID) * scale
    specimen = examine(body, genome.clip(-BOUND, BOUND), 0)
    assert specimen.net.hidden == body.hidden == 20
    assert grade(NetAgent(specimen.net)) == specimen.grade


@pytest.mark.parametrize("recipe", RECIPES)
def test_every_genome_stays_on_the_grid_and_can_be_drawn(recipe):
    run = evolved(recipe, 30, mutation=100.0)
    genes = run.population.genes
    assert np.array_equal(genes * GRID, np.rint(genes * GRID))
    assert np.abs(genes).max() <= BOUND
    assert (find_patterns(evolved(recipe, 0).champion.net) is None) == (recipe == "classic")


def test_a_neuron_that_is_symmetric_by_chance_is_still_one_tile():
    body = Symmetric("ff")
    genome = body.random_genes(1, np.random.default_rng(0))[0]
    genome[0, :18] = 0
    assert [len(pattern.copies) for pattern in find_patterns(body.net(genome))] == [8, 8]


@pytest.mark.parametrize("recipe", RECIPES)
def test_workers_and_reports_change_no_gene(recipe):
    alone, shared = (
        evolved(recipe, 6, population=300),
        evolved(recipe, 0, population=300, workers=3),
    )
    for _ in range(6):
        report(shared, 3)
        step(shared, 3)
    assert np.array_equal(alone.population.genes, shared.population.genes)
    assert np.array_equal(alone.ranking, shared.ranking)
    assert not np.array_equal(
        alone.population.genes, evolved(recipe, 6, 2, population=300).population.genes
    )


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_lesson_shows_what_really_happened(recipe):
    run = evolved(recipe, 3)
    before = run.population.genes[run.ranking]
    step(run)
    lesson, clones = report(run).lesson, run.settings.clones
    assert np.array_equal(run.population.genes[:clones], before[:clones])
    assert np.array_equal(lesson.mother, before[lesson.mother_rank])
    assert np.array_equal(lesson.father, before[lesson.father_rank])
    assert max(lesson.mother_rank, lesson.father_rank) < run.pool
    assert np.array_equal(lesson.child, run.population.genes[run.ranking[lesson.child_rank]])
    mutated = (lesson.child != lesson.crossed).reshape(len(lesson.child), -1).any(axis=1).sum()
    assert mutated <= (25 if recipe == "classic" else 1)


def test_classic_mutates_one_gene_in_a_hundred_times_the_knob():
    run = evolved("classic", 1, mutation=2.0)
    genes, _, _, (mothers, fathers, _), from_father = run.birth
    crossed = np.where(from_father, genes[fathers], genes[mothers])
    assert (run.population.genes != crossed)[3:].mean() == pytest.approx(0.02, abs=0.003)
    assert from_father.mean() == pytest.approx(0.5, abs=0.01)


def test_swift_climbs_from_noise_and_marks_its_milestones():
    run = evolved("swift", 0)
    scores = [run.champion.grade.score]
    while not run.finished:
        step(run)
        scores.append(run.champion.grade.score)
    assert scores == sorted(scores)
    assert scores[0] < 3000
    titles = [achievement.title for achievement in run.achievements]
    assert {
        "Generation 1",
        "Generation 10",
        "Generation 100",
        "Reached age 8",
        "First unbeatable",
    } < {*titles}
    assert titles[-1] == "First perfect"
    assert len(titles) == len({*titles}) < 15
    for achievement in run.achievements:
        assert can_lose(achievement.specimen) == audit(NetAgent(achievement.specimen.net)).can_lose


def test_tiny_keeps_its_record_while_it_tries_smaller():
    run = evolved("tiny", 3500)
    sizes = [each.number for each in run.achievements if each.kind in ("perfect", "smaller")]
    assert sizes[:2] == [128, 96]
    assert run.population.body.hidden < run.champion.net.hidden == sizes[-1]
    assert grade(NetAgent(run.champion.net)).perfect
    assert not run.finished
    record = run.champion
    adopt(run, evolved("swift", 5000).champion)
    assert run.champion is record


def test_tiny_takes_a_perfect_swift_net_as_its_record():
    run, perfect = evolved("tiny", 2), evolved("swift", 5000).champion
    adopt(run, perfect)
    step(run)
    assert (run.champion, run.population.body.hidden) == (perfect, 96)


def test_every_planned_body_has_the_size_asked_for():
    rng = np.random.default_rng(0)
    for size in range(8, 1025, 8):
        while size > shrinking.SMALLEST:
            assert shrinking.next_size(size) < size
            size = shrinking.next_size(size)
            assert shrinking.plan_body(size, rng).hidden == size


def test_a_stall_is_explained_and_the_chart_stays_small():
    run = evolved("swift", 0, hidden=(8,), population=4, mutation=0.0)
    assert not report(run).stall
    while run.generation < 1_000_000:  # Only the generations that the chart would keep.
        run.generation = int(run.generation * 1.001)
        step(run)
    assert len(run.history) < 1100
    assert "Stalled" in report(run).stall
    assert run.achievements[-1].generation < 1_000_000


@pytest.mark.parametrize(
    ("recipe", "knobs", "cause"),
    [
        ("swift", {"population": 1}, "population must be from 2 to 5,000"),
        ("swift", {"clones": 100}, "clones must be from 0 to 99"),
        ("swift", {"mutation": float("nan")}, "mutation"),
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
