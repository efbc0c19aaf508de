"""Frame times in How they think. This needs a display; xvfb-run will do."""

import time
from collections.abc import Iterator

import pygame

from game.lab.anatomy import anatomy_of
from game.lab.run import evolved
from game.lab.settings import Settings
from game.noughts.net.network import Net
from game.noughts.rules import START
from game.play.players import Player
from game.ui.scenes.thinking.scene import ThinkingScene
from tools.benchmarks.window import _frame_times, _game, _summary
from tools.driver import Driver
from tools.tour.thinking import random_net

_SECONDS, _STEP_SECONDS = 10, 0.4


def _stepping(driver: Driver, scene: ThinkingScene) -> str:
    """Take a step before the last has stopped moving, so that every frame is drawn."""
    due = 0.0

    def press_a_key() -> None:
        nonlocal due
        if time.perf_counter() > due:
            due = time.perf_counter() + _STEP_SECONDS
            key = pygame.K_HOME if scene.tab and scene.tab.finished else pygame.K_PAGEDOWN
            for kind in (pygame.KEYDOWN, pygame.KEYUP):  # The next frame handles it, and is timed.
                pygame.event.post(pygame.Event(kind, key=key, mod=0, scancode=0))

    times = _frame_times(driver, _SECONDS, press_a_key)
    driver.app.pop()
    return _summary(times)


def thinking() -> Iterator[str]:
    champion = evolved(Settings.defaults("swift", 1), 3, 1).champion
    net, anatomy = champion.genome.net(champion.genes), anatomy_of(champion.genome, champion.look)
    assert isinstance(net, Net)
    with _game() as driver:
        for label, player, clicks in (
            ("rules", Player.opponent("hard"), ()),
            ("search", Player.opponent("minimax"), ()),
            ("search, pruning", Player.opponent("minimax"), ("pruning",)),
            ("search, 25 boards", Player.opponent("minimax"), ("next step", "board 4", "board 40")),
            ("search, a whole tree", Player.opponent("minimax"), ("another",)),
            ("the shipped net", Player.opponent("net"), ()),
            ("a Swift creature", Player.of_net(net), ()),
            ("the largest net", Player.of_net(random_net(2048, 100)), ()),
        ):
            began = time.perf_counter()
            creature = anatomy if player.net is net else None
            driver.app.push(scene := ThinkingScene(driver.app, START, player, anatomy=creature))
            driver.click(*clicks)
            driver.picture()
            opening = (time.perf_counter() - began) * 1000
            yield f"{label}: opens in {opening:.0f} ms; {_stepping(driver, scene)}"
