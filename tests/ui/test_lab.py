import math

import numpy as np
import pygame
import pytest

from game.noughts.agents.neural import NetAgent
from game.noughts.exam import grade, is_right
from game.noughts.net.file import load_net, parse_net
from game.noughts.odds import odds
from game.noughts.rules import Position
from game.play.roster import get_agent
from game.ui.kit.geometry import Box
from game.ui.scenes.lab.lesson import LessonScene
from game.ui.scenes.panels.demos import DemosPanel
from game.ui.views.chart import Series, draw_chart
from tests.support import evolved, wait_for
from tools.driver import FRAME
from tools.tour import play_out, report_of, reseed, top


@pytest.fixture
def lab(game):
    game.click("lab")
    lab = game.scene
    game.until(lambda: lab.session.report and lab.session.report.generation > 0)
    return lab


def test_a_random_net_becomes_perfect_and_cannot_be_beaten(game, lab):
    assert lab.session.report.champion.grade.score < 4298
    lab.session.order(pace=math.inf)
    game.until(lambda: report_of(game, lab).finished and lab.demos.study)
    assert "Perfect!" in game.words()
    assert "CANNOT BE BEATEN" in game.words()
    game.click("challenge")
    play_out(game, well=True)
    assert game.scene.match.tally == [0, 0, 1]
    game.click("back", "shrink")
    assert report_of(game, lab).champion.grade.perfect
    assert "Record: perfect with" in game.words()


@pytest.mark.parametrize("turn", range(4))
def test_an_old_verdict_never_stands_beside_the_news_of_a_perfect_net(game, lab, turn):
    game.click("pause")
    reseed(game, lab, 3)
    game.until(lambda: report_of(game, lab).generation == 0 and "CAN BE BEATEN" in game.words())
    lab.session.order(pace=math.inf, paused=False)
    wait_for(lambda: lab.session.worker.latest.report.finished)
    lab._turn = turn  # Whichever panel is next to be refreshed.
    game.app.update(FRAME)
    assert "Perfect!" in game.words()
    assert "CAN BE BEATEN" not in game.words()


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("finished", [False, True])
def test_a_demo_never_ends_in_a_way_that_the_new_nets_odds_rule_out(game, at_once, finished):
    game.until(lambda: game.app.warm_up.done)
    panel = DemosPanel(game.app, Box(0, 0, 556, 272), "THE NET PLAYS")
    panel.show(evolved("swift", 0).champion.net)
    wait_for(lambda: panel.update(0) or panel.study)
    against_perfect = panel.demos[3]
    against_perfect.position = Position("XXXO..O.." if finished else "XO.XX...O")
    perfect = get_agent("net").net
    panel.show(perfect, at_once)
    wait_for(lambda: panel.update(0) or (panel.study and panel.study.agent.net is perfect))
    for _ in range(300):
        assert against_perfect.position.winner is None
        panel.update(FRAME)


def test_pause_step_and_progress_after_a_restart(game, lab):
    game.click("pause")
    paused_at = report_of(game, lab).generation
    game.click("step")
    top(game, LessonScene)
    game.wait(30)
    assert game.scene.stage == 4
    assert f"How generation {paused_at + 1} was made" in game.words()
    seed, worker = lab.session.report.settings.seed, lab.session.worker
    game.reopen()
    assert worker.process.exitcode == 0
    game.click("lab")
    resumed = report_of(game, game.scene)
    assert resumed.settings.seed == seed
    assert resumed.generation > paused_at


def test_training_goes_on_while_an_achievement_is_played(game, lab):
    game.click("classic")
    game.until(lambda: report_of(game, lab).generation > 0)
    game.send(pygame.MOUSEWHEEL, y=-99)
    game.click("play generation 1")
    assert game.scene.match.players[1].name in ("Classic gen 0", "Classic gen 1")
    before = lab.session.report.generation
    game.until(lambda: lab.session.worker.latest.report.generation > before + 50)


def test_reset_asks_first_and_keeps_the_champion(game, lab):
    game.click("pause")
    old = report_of(game, lab)
    game.click("reset", "keep")
    assert report_of(game, lab).settings.seed == old.settings.seed
    game.click("reset", "reset")
    assert report_of(game, lab).settings.seed != old.settings.seed
    (kept,) = game.app.saves.shelf.nets()
    assert grade(NetAgent(load_net(kept.path))) == old.champion.grade


def test_tuning_live_and_afresh(game, lab):
    old = lab.session.report
    game.click("tune", "population forth", "mutation back", "apply")
    game.until(lambda: len(report_of(game, lab).fitness) == 200)
    assert lab.session.report.settings == old.settings.changed(population=200, mutation=0.5)
    game.click("tune", "defaults", "hidden back", "seed")
    game.type("4x")
    assert not game.widget("apply").enabled
    game.press(pygame.K_BACKSPACE)
    assert "START A FRESH RUN" in game.words()
    game.click("apply")
    assert report_of(game, lab).settings == old.settings.changed(seed=4, hidden=(96,))


def test_the_panels_show_the_real_champion(game, lab):
    game.click("pause")
    champion = report_of(game, lab).champion
    game.click("export", "copy")
    exported = NetAgent(parse_net(pygame.scrap.get_text()))
    assert grade(exported) == champion.grade
    game.until(lambda: lab.demos.study and lab.demos.study.agent.net is lab.thinking.agent.net)
    assert lab.demos.study.odds[3] == odds(get_agent("perfect"), exported)
    game.click("clear", "ask 4", "ask 0", "ask 8", "ask 4")
    assert lab.thinking.position.cells == "O.......X"
    game.click("mistake forth")
    game.until(lambda: lab.thinking.position.cells != "O.......X")
    assert not is_right(exported, lab.thinking.position)


def test_a_dead_worker_is_announced_and_training_resumes(game, lab):
    seed = lab.session.report.settings.seed
    lab.session.worker.process.kill()
    game.until(lambda: lab.session.crashed)
    assert "stopped unexpectedly" in game.words()
    game.click("recover")
    game.until(lambda: lab.session.report and lab.session.report.generation > 2)
    assert lab.session.report.settings.seed == seed


@pytest.mark.parametrize("logarithmic", [False, True])
@pytest.mark.parametrize("last", [1, 99, 1001, 10**6, 10**9])
def test_the_charts_labels_stay_apart(game, last, logarithmic):
    canvas = game.app.display.canvas()
    canvas.writings = []
    series = Series("high", (255, 255, 255), np.array([0.0, last]), np.array([258.0, 4298]))
    draw_chart(canvas, Box(100, 100, 432, 176), [series], logarithmic)
    inks = [writing.ink for writing in canvas.writings]
    assert len(inks) >= 7
    assert all(len(ink.collidelistall(inks)) == 1 for ink in inks)


def test_tuning_a_finished_run_starts_a_fresh_one(game, lab):
    lab.session.order(pace=math.inf)
    game.until(lambda: report_of(game, lab).finished)
    lab.session.order(pace=1)
    game.click("tune", "population back")
    assert game.widget("apply").label == "START A FRESH RUN"
    game.click("apply")
    assert not report_of(game, lab).finished
    assert lab.session.report.settings.population == 50
    assert len(game.app.saves.shelf.nets()) == 1
