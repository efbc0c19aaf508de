from itertools import pairwise

import numpy as np
import pygame
import pytest

from game.core.agent import chances
from game.lab.recipes import RECIPES
from game.lab.report import report
from game.lab.settings import Settings
from game.noughts.agents.neural import NetAgent
from game.noughts.exam import grade, is_right
from game.noughts.odds import odds
from game.noughts.rules import Position
from game.play.games import ULTIMATE
from game.play.nets import dump_net, load_net, parse_net
from game.ui.kit import Box
from game.ui.scenes.lab.show import GEARS, Beat
from game.ui.scenes.lab.spotlight import draw_spotlight
from game.ui.scenes.panels.demos import DemosPanel
from game.ui.views.chart import Chart
from game.ui.views.creatures import draw_creature, patch_box
from game.ultimate.agents import SearchAgent, shipped_net
from game.ultimate.selfplay import percentage_against
from tests.support import NETTTT, agent_named, agent_of, evolved, wait_for
from tools.driver import FRAME
from tools.tour.steps import next_beat, open_lab, play_out, report_of, run_flat_out, step_until


@pytest.fixture
def lab(game):
    """Swift with seed 3, paused at generation 0."""
    return open_lab(game)


@pytest.mark.long
def test_a_fresh_run_goes_beat_by_beat_and_then_gathers_speed(game, lab):
    game.click("pause")
    seen, gears = [], []

    def watch():
        if lab.show.beat and (not seen or seen[-1] != (lab.show.latest.generation, lab.show.beat)):
            seen.append((lab.show.latest.generation, lab.show.beat))
        gears.append(lab.show.gear)
        game.wait(0.1)
        return lab.show.ranked.generation > 9

    game.until(watch)
    order = [Beat.SELECTION, Beat.CROSSOVER, Beat.MUTATION, Beat.COMPETE]
    assert seen[:29] == [(0, Beat.COMPETE), *((n, beat) for n in range(1, 8) for beat in order)]
    assert gears == sorted(gears)
    assert GEARS[gears[0]].beat_seconds >= 4
    assert GEARS[gears[-1]].pace


@pytest.mark.long
def test_a_speed_that_the_viewer_set_stays(game, lab):
    lab.controls.focus = "pace"
    game.press(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RIGHT)
    game.click("pause")
    game.until(lambda: game.wait(0.3) or lab.show.ranked.generation > 8)
    assert lab.show.gear == 3
    assert lab.show.beat
    game.click("duel")  # Which has had no speed set, so it starts slowly.
    assert (report_of(game, lab).generation, lab.show.gear) == (0, 0)


@pytest.mark.long
def test_next_goes_one_beat_and_waits_and_the_run_is_saved(game, lab):
    sentences = (
        "die out",
        "patchwork of its two parents",
        "Chance changes one patch",
        "Of 97 children",
    )
    for sentence in sentences:
        next_beat(game, lab)
        beat = lab.show.beat
        game.wait(10)
        assert lab.show.beat is beat
        assert sentence in game.words()
    assert "GENERATION 1" in game.words()
    worker = lab.session.worker
    game.reopen()
    game.click("lab", "pause")
    resumed = report_of(game, game.scene)
    assert (resumed.settings.seed, resumed.generation, worker.process.exitcode) == (3, 1, 0)


@pytest.mark.long
def test_next_at_full_speed_slows_to_one_beat(game, lab):
    run_flat_out(game, lab, lambda report: report.generation)
    reached = report_of(game, lab).generation
    next_beat(game, lab)
    assert (lab.show.beat, lab.show.coming.generation) == (Beat.SELECTION, reached + 1)


@pytest.mark.long
def test_a_creature_tells_its_rank_and_parents_and_can_be_played(game, lab):
    for _ in range(4):
        next_beat(game, lab)
    creatures = lab.show.ranked.creatures
    game.hover("creature 60")
    assert "RANKED 61 OF 100" in game.words()
    assert all(f"was no. {rank + 1} " in game.words() for rank in creatures.parents[60])
    game.click("creature 60", "play")
    played = game.scene.match.players[1].agent
    assert grade(played) == grade(NetAgent(creatures.genome.net(creatures.genes[60])))


def test_a_sample_says_so(game):
    open_lab(game, population=300)
    assert "A sample: 100 of 300 nets" in game.words()


def test_a_random_net_becomes_perfect_and_cannot_be_beaten(game, lab):
    assert lab.session.report.champion.standing.score < 4298
    run_flat_out(game, lab, lambda report: report.finished)
    game.wait(2)
    assert "PERFECT!" in game.words()
    game.click("champion", "tab plays")
    game.until(lambda: lab.champion.panel.demos.study)
    assert "CANNOT BE BEATEN" in game.words()
    game.click("population", "challenge")
    play_out(game, well=True)
    assert game.scene.match.tally == [0, 0, 1]
    game.click("back", "sequel")
    assert report_of(game, lab).champion.standing.perfect
    run_flat_out(game, lab, lambda report: report.generation)
    assert "The record is perfect play" in game.words()


@pytest.mark.long
def test_duel_shows_games_and_ends_unbeatable_but_not_perfect(game):
    lab = open_lab(game, "duel")
    game.wait(3)
    assert "GAMES FROM THIS GENERATION" in game.words()
    run_flat_out(game, lab, lambda report: report.finished)
    game.wait(2)
    assert "UNBEATABLE!" in game.words()
    assert "It is not perfect" in game.words()
    game.click("again")
    assert len(report_of(game, lab).last_run) > 10
    game.wait(4)
    assert "your last run" in game.words()


@pytest.mark.long
def test_an_old_verdict_never_stands_beside_the_news_of_a_perfect_net(game, lab):
    game.click("champion", "tab plays")
    game.until(lambda: "CAN BE BEATEN" in game.words())
    lab.show.paused, lab.show.chosen_gear = False, len(GEARS) - 1
    game.app.update(FRAME)
    wait_for(lambda: lab.session.poll() or lab.session.report.finished)
    game.app.update(FRAME)
    assert "First perfect" in game.words()
    assert "CAN BE BEATEN" not in game.words()


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("finished", [False, True])
def test_a_demo_never_ends_in_a_way_that_the_new_nets_odds_rule_out(game, at_once, finished):
    game.until(lambda: game.app.warm_up.done)
    panel = DemosPanel(game.app, Box(0, 0, 828, 620))
    panel.show(agent_of(evolved("swift", 0).champion).net)
    wait_for(lambda: panel.update(0) or panel.study)
    against_perfect = panel.demos[3]
    against_perfect.position = Position("XXXO..O.." if finished else "XO.XX...O")
    perfect = agent_named("net").net
    panel.show(perfect, at_once)
    wait_for(lambda: panel.update(0) or (panel.study and panel.study.agent.net is perfect))
    for _ in range(300):
        assert against_perfect.position.winner is None
        panel.update(FRAME)


@pytest.mark.long
def test_training_goes_on_while_an_achievement_is_played(game):
    lab = open_lab(game, "classic")
    run_flat_out(game, lab, lambda report: report.generation)
    game.click("pause", "champion")
    assert "ranks by age" in game.words()
    game.send(pygame.MOUSEWHEEL, y=-99)
    game.click("play generation 1")
    assert game.scene.match.players[1].name == "Classic gen 1"
    before = lab.session.report.generation
    wait_for(lambda: lab.session.poll() or lab.session.report.generation > before + 50)


@pytest.mark.long
def test_reset_asks_first_keeps_the_champion_and_waits_at_generation_0(game, lab):
    run_flat_out(game, lab, lambda report: report.generation)
    old = report_of(game, lab)
    game.click("reset", "keep")
    assert report_of(game, lab).settings.seed == old.settings.seed
    game.click("reset", "confirm")
    assert report_of(game, lab).settings.seed != old.settings.seed
    game.wait(30)
    assert (report_of(game, lab).generation, lab.show.paused) == (0, True)
    (kept,) = game.app.saves.shelf.nets()
    assert grade(NetAgent(load_net(kept.path))) == old.champion.standing.grade
    assert load_net(kept.path).provenance["seed"] == 3


@pytest.mark.long
def test_tuning_live_and_afresh(game, lab):
    old = lab.session.report
    game.click("tune", "population forth", "mutation back", "crossover", "apply")
    next_beat(game, lab)
    next_beat(game, lab)
    assert report_of(game, lab).creatures.total == 200
    tuned = old.settings.changed(population=200, mutation=0.5, crossover=False)
    assert lab.session.report.settings == tuned
    assert "Crossover is off" in game.words()
    assert lab.session.report.tunings == ((0, "population 200, mutation ×0.5, crossover off"),)
    game.click("tune", "defaults", "hidden back", "seed")
    game.type("4x")
    assert not game.widget("apply").enabled
    game.press(pygame.K_BACKSPACE)
    assert "START A FRESH RUN" in game.words()
    game.click("apply")
    assert report_of(game, lab).settings == old.settings.changed(seed=4, hidden=(96,))


@pytest.mark.long
def test_the_panels_show_the_real_champion(game, lab):
    champion, panel = report_of(game, lab).champion, lab.champion.panel
    game.click("champion", "export", "copy")
    exported = NetAgent(parse_net(pygame.scrap.get_text()))
    assert grade(exported) == champion.standing.grade
    game.click("mistake forth")
    game.until(lambda: "looking" not in game.words())
    assert not is_right(exported, panel.thinking.position)
    assert "Not the best move. Playing" in game.words()
    game.click("look inside")
    scores = exported.scores(panel.thinking.position)
    assert game.scene.tab.walk.scores == scores
    game.click("back")
    game.click("tab plays")
    game.until(lambda: panel.demos.study)
    assert panel.demos.study.odds[3] == odds(agent_named("perfect"), exported)


@pytest.mark.long
def test_a_creatures_patch_leads_to_the_neurons_that_its_genes_make(game, lab):
    game.until(lambda: lab.controls.find("creature 60"))
    genes = lab.show.ranked.creatures.genes[60]
    game.click("creature 60", "inside")
    assert "Each patch of this creature" in game.words()
    game.click("patch 11")
    tab = game.scene.tab
    assert tab.step.neuron == 8 * 11
    assert (tab.walk.weights(1, tab.step.neuron) == genes[11, :18]).all()


@pytest.mark.long
def test_a_dead_worker_is_announced_and_training_resumes(game, lab):
    lab.session.worker.process.kill()
    game.until(lambda: lab.session.crashed)
    assert "stopped unexpectedly" in game.words()
    game.click("recover")
    run_flat_out(game, lab, lambda report: report.generation > 2)
    assert lab.session.report.settings == Settings.defaults("swift", 3)


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_charts_labels_stay_apart(game, recipe):
    canvas = game.app.display.canvas()
    for last in (10, 39, 99, 199, 1001, 10**6, 10**9):
        canvas.writings = []
        Chart(Box(100, 100, 376, 164), RECIPES[recipe].scale, last).draw_axes(canvas)
        inks = [writing.ink for writing in canvas.writings]
        assert len(inks) >= 4
        assert all(len(ink.collidelistall(inks)) == 1 for ink in inks)


@pytest.mark.long
def test_tuning_a_finished_run_starts_a_fresh_one(game, lab):
    run_flat_out(game, lab, lambda report: report.finished)
    game.click("tune", "population back")
    assert game.widget("apply").label == "START A FRESH RUN"
    game.click("apply")
    assert not report_of(game, lab).finished
    assert lab.session.report.settings.population == 64
    assert len(game.app.saves.shelf.nets()) == 1


def test_a_net_on_the_shelf_can_be_renamed(game):
    game.drop(NETTTT)
    game.click("rename")
    game.type("Иван's net")
    game.press(pygame.K_RETURN)
    game.reopen()
    assert [shelved.net.name for shelved in game.app.saves.shelf.nets()] == ["Иван's net"]


def test_an_ultimate_net_on_the_shelf_plays_a_real_game(game):
    game.paste(dump_net(shipped_net()))
    panel = game.scene.panel.exhibition
    assert_real_game(game, panel, shipped_net(), agent_named("rookie", ULTIMATE).net, "Rookie")


@pytest.mark.long
def test_ultimates_champion_plays_its_runs_first_and_shows_its_progress(game):
    lab = open_lab(game, "ultimate", population=8)
    first = lab.session.report.champion_net()
    step_until(game, lab, lambda learning: learning.report.generation >= 16, stride=16)
    game.click("champion")
    latest, panel = report_of(game, lab).champion_net(), lab.champion.panel.exhibition
    assert_real_game(game, panel, latest, first, "the first champion")
    assert percentage_against(latest, first) > 60
    assert percentage_against(first, first) == 50


def assert_real_game(game, panel, x, o, rival):
    game.until(lambda: panel.positions)
    assert f"as X, against {rival}" in game.words()
    assert f"{percentage_against(x, o):.0f}% of the points" in game.words()
    for before, after in pairwise(panel.positions):
        assert after in map(
            before.play, chances(SearchAgent(x if before.turn == "X" else o, 0), before)
        )
    assert after.finished


def test_the_lab_opens_on_a_recipe_for_the_game_on_the_menu(game):
    for chosen, recipe in (("ultimate", "ultimate"), ("noughts", "swift")):
        game.click(chosen, "lab")
        assert game.scene.session.config.recipe == recipe
        game.click("back")


@pytest.mark.long
def test_the_stage_calls_a_blend_neither_the_best_net_nor_a_spreading_colour(game):
    lab = open_lab(game, "ultimate", population=4)
    assert "the best net" not in game.words()
    for _ in range(3):
        next_beat(game, lab)
    assert "shades shift" in game.words()
    run_flat_out(game, lab, lambda report: report.generation > 1)
    game.click("swap")
    assert "Only the winners blend" in game.words()


def test_only_the_other_recipes_have_a_tip_to_cover_the_stage(game, lab):
    assert not game.widget("swift").tip
    assert "no teacher" in game.widget("duel").tip


@pytest.mark.parametrize("knob", ["partial_credit", "hidden back", "population back"])
def test_changed_settings_stay_in_sight_until_one_click_restores_them(game, lab, knob):
    assert not lab.controls.find("restore")
    game.click("tune", knob, "apply")
    report_of(game, lab)
    game.click("reset")
    changed = report_of(game, lab).settings
    for view in ("champion", "population"):
        game.click(view)
        assert f"Changed: {changed.unusual}" in game.words()
    game.click("restore")
    assert report_of(game, lab).settings == Settings.defaults("swift", changed.seed)
    assert "Changed" not in game.words()


def test_restoring_in_mid_run_keeps_the_run(game):
    lab = open_lab(game, mutation=0.0)
    run_flat_out(game, lab, lambda report: report.generation)
    reached = report_of(game, lab).generation
    game.click("restore")
    assert report_of(game, lab).tunings == ((reached, "mutation ×1"),)


@pytest.mark.long
@pytest.mark.parametrize("view", ["experiment", "champion", "population"])
def test_another_recipe_shows_its_own_chart_and_stays_paused(game, lab, view):
    game.wait(4)
    assert "4,298" in game.words()
    game.click(view, "duel")
    wait_for(lambda: lab.session.poll() or lab.session.caught_up)
    game.click("population")
    for _ in range(8):
        assert "4,298" not in game.words()
        game.wait(1)
    game.click("swift")
    report_of(game, lab)
    game.wait(30)
    assert (report_of(game, lab).generation, lab.show.paused) == (0, True)


def test_generation_0_was_born_at_random_even_when_it_comes_from_a_save(game, lab):
    game.click("duel", "swift")
    report_of(game, lab)
    game.wait(4)
    game.hover("creature 5")
    assert "born at random" in game.words()


@pytest.mark.parametrize(("recipe", "givers"), [("swift", 1), ("ultimate", 2)])
def test_a_patch_flies_in_from_one_parent_and_a_mean_from_both(game, monkeypatch, recipe, givers):
    shown, flying = report(evolved(recipe, 1, population=16), in_detail=True), []
    canvas = game.app.display.canvas()
    monkeypatch.setattr(canvas, "panel", lambda *_, radius=0, **__: flying.append(radius == 3))
    draw_spotlight(canvas, shown, Beat.CROSSOVER, 0.39)
    assert sum(flying) == 16 * givers


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_counts_on_the_stage_add_up(recipe):
    shown = report(evolved(recipe, 1, population=16, mutation=0.1), in_detail=True)
    breeding = shown.breeding
    assert breeding.children + shown.creatures.is_clone.sum() == 16
    assert breeding.mutants == breeding.mutated.any(axis=1).sum()
    assert breeding.better + breeding.worse <= breeding.children


@pytest.mark.parametrize("patches", [1, 7, 16, 32])
def test_a_creatures_eyes_leave_every_patch_in_sight(game, patches):
    canvas, box = game.app.display.canvas(), Box(100, 100, 400, 400)
    draw_creature(canvas, np.full((patches, 2), 128, np.uint8), box)
    for patch in range(patches):
        red, green, _, _ = canvas.surface.get_at(
            canvas.to_pixel(patch_box(box, patch, patches).centre)
        )
        assert green > 2 * red  # Cyan: neither an eye's white nor its pupil.
