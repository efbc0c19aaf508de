import re
import subprocess
from dataclasses import replace

import numpy as np
import psutil
import pytest

from game.cli import main
from game.core.errors import NoughtsError
from game.lab.genomes.genome import BOUND, GRID
from game.lab.individual import Standing
from game.lab.recipes import RECIPES
from game.lab.report import report
from game.lab.run import step
from game.lab.scorers import league
from game.lab.scorers.scorer import ScoringContext
from game.play.nets import load_net
from game.store.runs import RUN
from game.ultimate.rules import UltimatePosition
from tests.support import MAIN, ROOT, SAMPLES, agent_of, evolved, is_gone, saved_state, wait_for


def small(generations, **knobs):
    return evolved("ultimate", generations, 7, **{"population": 6, "hidden": (2,), **knobs})


def test_the_documented_commands_evolve_the_rookie_on_the_way_to_the_shipped_net(tmp_path):
    page = (ROOT / "docs" / "ultimate.md").read_text(encoding="utf-8")
    pattern = r"main\.py (train .* --generations) (\d+) --out assets/(\S+)"
    (flags, early, rookie), (same_flags, late, shipped) = re.findall(pattern, page)
    again = tmp_path / "again.json"
    assert main([*flags.split(), early, "--out", str(again)]) == 0
    assert again.read_text(encoding="utf-8") == (ROOT / "assets" / rookie).read_text(
        encoding="utf-8"
    )
    assert same_flags == flags
    provenance = {**load_net(again).provenance, "generation": int(late)}
    assert load_net(ROOT / "assets" / shipped).provenance == provenance


def test_a_few_generations_make_it_stronger():
    run = evolved("ultimate", 4)
    assert run.point.level > run.history[0].level + 10


def test_the_yardstick_takes_no_part(monkeypatch):
    usual = small(4)
    nonsense = replace(RECIPES["ultimate"], assess=lambda _genome, _genes: Standing(3, 3))
    monkeypatch.setitem(RECIPES, "ultimate", nonsense)
    blind = small(4)
    assert np.array_equal(blind.cohort.population.genes, usual.cohort.population.genes)
    assert np.array_equal(blind.champion.genes, usual.champion.genes)


def test_the_sample_run_opens_and_goes_on_gene_for_gene_with_any_workers():
    run = RUN.load((SAMPLES / "v2" / "ultimate.json").read_bytes())
    assert [each.title for each in run.achievements] == ["Generation 1", "Generation 3"]
    assert agent_of(run.achievements[0].individual).choices(UltimatePosition())
    for workers in (2, 1):
        report(run, in_detail=True)
        step(run, workers)
    fresh = small(6)
    assert fresh.achievements.pop(0).title == "Generation 0"  # Which the sample's release left out.
    assert saved_state(run) == saved_state(fresh)


@pytest.mark.parametrize("crossover", [True, False])
def test_a_child_is_the_mean_of_its_parents(crossover):
    latest = small(1, mutation=0.0, population=21, crossover=crossover).latest
    elders, (mothers, fathers, _), heredity = latest.birth
    mean = (elders.population.genes[mothers] + elders.population.genes[fathers]) / 2
    assert abs(latest.cohort.population.genes - mean).max() <= 0.5 / GRID
    assert (mothers != fathers).any() == crossover
    assert not heredity.mutated.any()


def test_wild_mutation_spares_the_clones_and_stays_on_the_grid():
    latest = small(3, mutation=100.0).latest
    genes, (elders, (mothers, _, clones), _) = latest.cohort.population.genes, latest.birth
    assert np.array_equal(genes[:clones], elders.population.genes[mothers[:clones]])
    assert np.array_equal(genes * GRID, np.rint(genes * GRID))
    assert 20 < abs(genes).max() <= BOUND


@pytest.mark.parametrize("population", [2, 7])
def test_the_lab_gets_real_games_and_a_fair_stand_in(population):
    _, cohort, scores, _ = small(1, population=population).latest
    assert scores.fitness.sum() == 0
    assert np.array_equal(scores.stand_in(cohort.population), scores.fitness)
    (bout,) = scores.examples(cohort.ranking)
    assert bout.x == cohort.ranking[0] != bout.o
    assert UltimatePosition(bout.moves).finished


@pytest.mark.parametrize("hidden", [(0,), (65,), (4, 4)])
def test_a_size_that_cannot_be_is_refused(hidden):
    with pytest.raises(NoughtsError, match="hidden"):
        small(0, hidden=hidden)


@pytest.mark.long
def test_a_run_outlives_its_helper_and_a_helper_does_not_outlive_its_run(tmp_path):
    log = tmp_path / "log.csv"
    flags = ["--recipe", "ultimate", "--population", "2", "--workers", "2", "--log", str(log)]

    def helpers():
        family = psutil.Process(trainer.pid).children(recursive=True)
        return [
            each for each in family if not is_gone(each) and "spawn_main" in str(each.cmdline())
        ]

    with subprocess.Popen([*MAIN, "train", *flags], stderr=subprocess.DEVNULL) as trainer:
        try:
            wait_for(lambda: log.exists() and log.read_text(encoding="utf-8").count("\n") > 2)
            (first, *_) = helpers()
            first.kill()
            wait_for(lambda: is_gone(first))
            others = wait_for(helpers)
        finally:
            trainer.kill()
    wait_for(lambda: all(map(is_gone, others)))


@pytest.mark.parametrize(
    ("generation", "population", "games"),
    [
        (0, 4, 32),
        (19, 4, 32),
        (20, 4, 36),
        (479, 4, 124),
        (480, 4, 128),
        (9999, 4, 128),
        (480, 512, 16),
    ],
)
def test_each_net_plays_more_games_as_the_nets_grow_alike(
    monkeypatch, generation, population, games
):
    played = []

    def results(_nets, seats, *_):
        played.append(seats)
        return np.zeros(len(seats), np.int8)

    monkeypatch.setattr(league, "_results", results)
    genome, rng = RECIPES["ultimate"].genome((1,)), np.random.default_rng(0)
    nets = genome.population(genome.random_genes(population, rng))
    scores = league.League().score(nets, ScoringContext(generation, rng))
    for seat in played[0].T:
        assert np.bincount(seat).tolist() == [games // 2] * population
    assert f"played {games} games" in scores.remark(None)
