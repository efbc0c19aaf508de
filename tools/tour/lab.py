"""The stops in the lab."""

from collections.abc import Iterator
from typing import Any

from game.ui.scenes.lab.scene import LabScene
from tools.driver import Driver
from tools.tour.steps import (
    next_beat,
    open_lab,
    report_of,
    run_experiment,
    run_flat_out,
    step_until,
)
from tools.tour.thinking import step_to


def _beats(driver: Driver, lab: LabScene, name: str) -> Iterator[str]:
    for progress in (0.1, 0.4, 0.3, 1):
        next_beat(driver, lab, progress)
        assert lab.show.beat
        yield f"{name}-{lab.show.beat.name.lower()}"


def swift(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver)
    driver.wait(3)
    yield "lab-founders"
    yield from _beats(driver, lab, "lab")
    driver.hover("creature 40")
    yield "lab-creature"
    driver.click("creature 40")
    yield "lab-creature-clicked"
    driver.click("cancel")
    step_until(driver, lab, lambda learning: learning.report.generation >= 30, stride=5)
    lab.controls.move(None)
    driver.wait(5)
    yield "lab-wall"
    driver.hover("wall")
    yield "lab-tile"
    driver.click("tune", "mutation forth", "apply", "swap")
    report_of(driver, lab)
    driver.wait(0.1)
    yield "lab-running"
    driver.click("swap")
    driver.click("champion")
    yield "lab-champion"
    driver.click("look inside")
    step_to(driver, "score")
    yield "lab-inside"
    driver.click("back")
    driver.click("mistake forth")
    driver.wait(3)
    yield "lab-mistake"
    driver.click("tab plays")
    driver.until(lambda: lab.champion.panel.demos.study)
    yield "lab-demos"
    driver.click("tune", "hidden back", "crossover")
    yield "lab-tune"
    driver.click("cancel", "reset")
    yield "lab-reset"
    driver.click("keep", "export")
    yield "lab-export"
    driver.click("save")
    yield "lab-exported"
    driver.click("ok", "population")
    step_until(driver, lab, lambda learning: len(learning.wrong_tiles) <= 5, stride=8)
    driver.wait(2)
    yield "lab-last-few"
    run_flat_out(driver, lab, lambda report: report.finished)
    yield "lab-last-tile"
    driver.wait(4)
    yield "lab-perfect"
    driver.click("sequel")
    run_flat_out(driver, lab, lambda report: report.champion.genome.hidden <= 96)
    yield "lab-tiny"


def other_recipes(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver, "duel")
    yield from _beats(driver, lab, "lab-duel")
    run_flat_out(driver, lab, lambda report: report.finished)
    driver.wait(4)
    yield "lab-unbeatable"
    driver.click("swap")
    driver.wait(2)
    yield "lab-duel-wall"
    driver.click("champion")
    yield "lab-duel-champion"
    driver.click("population")
    open_lab(driver, "duel", population=500)
    next_beat(driver, lab)
    next_beat(driver, lab)
    yield "lab-sample"
    off: dict[str, Any] = dict.fromkeys(
        ("selection", "crossover", "partial_credit", "reweighting"), False
    )
    open_lab(driver, population=16, clones=0, mutation=0.25, hidden=(16,), **off)
    driver.wait(3)
    yield "lab-all-changed"
    open_lab(driver, "classic")
    yield from _beats(driver, lab, "lab-classic")
    run_flat_out(driver, lab, lambda report: report.stall)
    yield "lab-classic-stalled"
    driver.click("champion")
    yield "lab-classic-champion"
    driver.click("look inside")
    step_to(driver, "score")
    yield "lab-classic-inside"
    driver.click("back")
    driver.click("tab plays")
    driver.until(lambda: lab.champion.panel.demos.study)
    driver.click("loss")
    driver.wait(9)
    yield "lab-losing-game"
    driver.click("back")
    lab.session.worker.process.kill()
    driver.until(lambda: lab.session.crashed)
    yield "lab-crashed"


def ultimate_recipe(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver, "ultimate", population=16)
    yield from _beats(driver, lab, "lab-ultimate")
    run_flat_out(driver, lab, lambda report: report.generation >= 3)
    driver.wait(3)
    yield "lab-ultimate-wall"
    driver.hover("wall")
    yield "lab-ultimate-tile"
    driver.click("champion")
    driver.until(lambda: lab.champion.panel.exhibition.positions)
    driver.wait(10)
    yield "lab-ultimate-champion"
    driver.click("tune")
    yield "lab-ultimate-tune"


def experiments(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver)
    driver.click("experiment")
    yield "experiment-questions"
    driver.click("ask own", "setting hidden", "value 8", "value 512")
    yield "experiment-own-question"
    driver.click("step back", "ask recipe")
    yield "experiment-predict"
    driver.click("duel", "ask own", "setting hidden", "value 96", "predict", "seeds 50")
    run_experiment(driver, lab, "guess 0", runs=3)
    yield "experiment-running"
    driver.click("cancel")
    driver.until(lambda: not lab.experiment.running)
    yield "experiment-result"
    driver.click("files")
    yield "experiment-saved"
