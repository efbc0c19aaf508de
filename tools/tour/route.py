"""The parts of the tour."""

from collections.abc import Iterator

from tools.driver import Driver
from tools.tour import bots, history, lab, nemesis, play, puzzles, thinking

PARTS = {
    "matches": play.matches,
    "ultimate-lesson": play.ultimate_lesson,
    "ultimate": play.ultimate,
    "ultimate-ladder": play.ultimate_ladder,
    "nemesis": nemesis.first_levels,
    "nemesis-ending": nemesis.last_level,
    "puzzles": puzzles.puzzles,
    "your-games": history.your_games,
    "classroom": play.classroom,
    "rules-and-search": thinking.rules_and_search,
    "neurons": thinking.neurons,
    "set-up": thinking.set_up,
    "swift": lab.swift,
    "other-recipes": lab.other_recipes,
    "ultimate-recipe": lab.ultimate_recipe,
    "experiments": lab.experiments,
    "nets": play.with_nets,
    "new-bot": bots.new_bot,
    "bots-at-play": bots.bots_at_play,
    "tournament": bots.tournament,
    "rare-states": play.rare_states,
}


def tour(driver: Driver, part: str) -> Iterator[str]:
    """One of PARTS. Each begins at the menu, with no saves, so they can run side by side."""
    driver.app.rng.seed(4)
    driver.until(lambda: driver.app.warm_up.done)
    for name in PARTS[part](driver):
        driver.wait(0.6)
        yield name
