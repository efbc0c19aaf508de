"""The stops in How they think."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.core.text import MAX_NAME_LENGTH
from game.noughts.net.network import INPUT_THRESHOLD, INPUTS, Net
from game.ui.scenes.thinking.scene import ThinkingScene, look_inside
from tools.driver import Driver
from tools.tour.steps import top


def random_net(*hidden: int, size: float = 1) -> Net:
    """A net such as another program might write: of any shape, and not in 64ths."""
    rng = np.random.default_rng(0)
    thresholds = [np.full(INPUTS, INPUT_THRESHOLD), *(rng.normal(0, size, n) for n in hidden)]
    weights = [rng.normal(0, size, shape) for shape in pairwise((INPUTS, *hidden, 1))]
    return Net(tuple(thresholds), tuple(weights), "W" * MAX_NAME_LENGTH)


def step_to(driver: Driver, stage: str, button: str = "next step") -> None:
    """Click on, at least once, to the next step of this kind."""
    tab = top(driver, ThinkingScene).tab
    assert tab
    driver.click(button)
    while tab.step.stage != stage:
        assert not tab.finished
        driver.click(button)


def rules_and_search(driver: Driver) -> Iterator[str]:
    driver.click("workshop", "thinking")
    yield "thinking-start"
    driver.paste("X...O...X")
    step_to(driver, "applies")
    yield "thinking-rules"
    driver.click("who forth")
    step_to(driver, "choose")
    yield "thinking-rules-medium"
    driver.paste("..XXOO.OX")
    driver.click("tab search", "step over", "next step")
    yield "thinking-search-whole"
    driver.click("pruning", "board 6")
    yield "thinking-search-whole-pruned"
    driver.paste("XO..X...O")
    driver.click("pruning", "next step", "next step")
    step_to(driver, "carry", "step over")
    yield "thinking-search"
    driver.paste(".........")
    driver.click("pruning")
    step_to(driver, "prune")
    yield "thinking-search-deep"
    driver.click("pruning", "pruning", "next step", "board 4", "board 40", "board 408")
    yield "thinking-search-wide"
    driver.click("who forth")
    step_to(driver, "traps", "step over")
    yield "thinking-perfect"
    driver.paste("XOXO.X..O")
    step_to(driver, "traps", "step over")
    yield "thinking-perfect-whole"
    driver.paste(".........")
    driver.click("who forth")
    step_to(driver, "choose", "step over")
    yield "thinking-loser"
    driver.paste("XXXOO....")
    yield "thinking-finished"


def neurons(driver: Driver) -> Iterator[str]:
    driver.click("workshop", "thinking", "tab neurons")
    yield "thinking-neurons-start"
    for stage in ("try", "weigh", "compare", "layer", "score"):
        step_to(driver, stage)
        yield f"thinking-neurons-{stage}"
    step_to(driver, "compare")
    yield "thinking-neurons-other-square"
    step_to(driver, "choose")
    yield "thinking-neurons-choose"
    for name, hidden in {"layers": (27, 9), "large": (300, 200), "shallow": ()}.items():
        tab = look_inside(driver.app, random_net(*hidden)).tab
        step_to(driver, "score")
        yield f"thinking-neurons-{name}"
        if tab and hidden:
            driver.click(f"neuron {tab.step.layer} {tab.step.neuron}")
            yield f"thinking-neurons-{name}-close-up"


def set_up(driver: Driver) -> Iterator[str]:
    driver.click("workshop", "thinking", "set up", "clear")
    yield "set-up-empty"
    driver.paste("XX..X....")
    yield "set-up-impossible"
    driver.click("back")
    yield "thinking-impossible"
    driver.paste("X...O...X")
    driver.click("set up", "ask")
    driver.hover("sabotaged")
    yield "set-up-asked"
    driver.click("play on")
    yield "custom-from-position"
