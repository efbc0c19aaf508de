"""No sentence in the lab describes something that is switched off."""

import re
from types import SimpleNamespace

import pytest

from game.lab.recipes import RECIPES
from game.lab.report import report
from game.lab.settings import Settings
from game.ui.scenes.lab import captions
from game.ui.scenes.lab.show import Beat
from tests.support import evolved

ONLY_TRUE_WITH = {
    "selection": "better (nets|ones)|of the best get|winners|best .* copied|lucky one spreads",
    "crossover": "(two|both|its) parents|winners blend|swap|brains mix|a blend of its|patchwork",
    "partial_credit": "near miss|nearly|credit",
    "reweighting": "count extra|weigh",
    "rematches": "rematch",
    "mutation": "chance changes|random changes|by mutation|most mutations",
}
CASES = [
    (recipe, off, also)
    for recipe in RECIPES
    for off in (*Settings.defaults(recipe, 0).switches, "mutation")
    for also in ("", "crossover")
]


def sentences(shown):
    recipe, settings = shown.recipe, shown.settings
    for beat in (None, *Beat):
        yield captions.caption(SimpleNamespace(latest=shown, beat=beat, beat_seconds=9))
    yield from (captions.about_beat(beat, settings) for beat in Beat)
    yield from (captions.about_champion(shown), captions.about_child(shown), shown.remark)
    yield from (*captions.beside_parents(settings), recipe.wording.lesson, recipe.wording.stall)


@pytest.mark.parametrize(("recipe", "off", "also"), CASES)
def test_every_caption_holds_with_every_switch_off(recipe, off, also):
    knobs = {name: 0 if name == "mutation" else False for name in (off, also) if name}
    for sentence in sentences(report(evolved(recipe, 1, population=6, **knobs), True)):
        assert not re.search(ONLY_TRUE_WITH[off], sentence, re.IGNORECASE), sentence


@pytest.mark.parametrize("switch", [each for each in ONLY_TRUE_WITH if each != "reweighting"])
def test_those_words_are_used_while_it_is_on(switch):
    shown = report(evolved("duel" if switch == "rematches" else "swift", 2, population=6), True)
    assert re.search(ONLY_TRUE_WITH[switch], " ".join(sentences(shown)), re.IGNORECASE)
