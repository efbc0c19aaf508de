"""What the Experiment view can ask of a recipe."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.lab.experiment import Experiment, comparable, plan, spelled
from game.lab.recipes import RECIPES
from game.lab.settings import STOPS, SWITCHES, Settings

_SWITCH_TITLES = {"selection": "Does selection matter?", "rematches": "Do rematches help?"}
_ABOUT = {
    **{switch: f"Without it, {effect}." for switch, effect in SWITCHES.items()},
    "mutation": "Mutation is the random change in each child.",
    "population": "More nets try more ideas, but take longer.",
    "clones": "Clones are the best nets, copied unchanged.",
    "hidden": "Neurons are a net's brain cells.",
    "recipe": "A recipe is a way to breed. All sit the same exam.",
}


class ExperimentQuestion(NamedTuple):
    title: str
    setting: str
    values: tuple[Any, ...]

    @property
    def about(self) -> str:
        return _ABOUT[self.setting]

    def experiment(self, recipe: str, seeds: int) -> Experiment:
        """All else stays at the recipe's defaults. Recipes all get the same generations."""
        fixed: dict[str, Any] = {"recipe": recipe}
        if self.setting == "recipe":
            fixed["generations"] = min(RECIPES[key].trial_generations for key in self.values)
        values = [(spelled(value), value) for value in self.values]
        return plan(self.setting, values, range(seeds), fixed)


def questions(recipe: str) -> list[ExperimentQuestion]:
    usual = Settings.defaults(recipe, 0)
    sizes = (max(4, usual.population // 4), usual.population, 2 * usual.population)
    asked = [
        *(_about_switch(switch) for switch in usual.switches),
        ExperimentQuestion("How much mutation is best?", "mutation", (0.1, 1, 10)),
        ExperimentQuestion("Is a bigger population better?", "population", sizes),
    ]
    if recipe in comparable():
        asked.append(ExperimentQuestion("Which recipe learns fastest?", "recipe", comparable()))
    return asked


def own_question(setting: str, values: Sequence[Any]) -> ExperimentQuestion:
    if setting in SWITCHES:
        return _about_switch(setting)
    subject = {"clones": "number of clones", "hidden": "number of neurons"}.get(setting, setting)
    return ExperimentQuestion(f"Which {subject} does best?", setting, tuple(values))


def choices(recipe: str) -> dict[str, tuple[Any, ...]]:
    """Each setting that the recipe has, with the values on offer."""
    usual = Settings.defaults(recipe, 0)
    offers: dict[str, tuple[Any, ...]] = {
        knob: tuple(sorted({*stops, getattr(usual, knob)}))
        for knob, stops in {**STOPS, "hidden": RECIPES[recipe].sizes}.items()
    }
    offers |= dict.fromkeys(usual.switches, (True, False))
    if recipe in comparable():
        offers["recipe"] = comparable()
    return offers


def _about_switch(switch: str) -> ExperimentQuestion:
    title = _SWITCH_TITLES.get(switch, f"Does {switch.replace('_', ' ')} help?")
    return ExperimentQuestion(title, switch, (True, False))
