"""Milestones of a run. Each keeps the net that was champion at the time."""

from typing import NamedTuple

from game.lab.population import Specimen
from game.lab.unbeaten import can_lose

TITLES = {
    "generation": "Generation {number:,}",
    "age": "Reached age {number}",
    "unbeatable": "First unbeatable",
    "perfect": "First perfect",
    "smaller": "Perfect with {number}",
}


class Achievement(NamedTuple):
    kind: str
    number: int  # The generation, the age or the neurons, as the kind says.
    generation: int
    specimen: Specimen

    @property
    def title(self) -> str:
        return TITLES[self.kind].format(number=self.number)


def newly_earned(
    earned: list[Achievement], generation: int, champion: Specimen, is_new: bool
) -> list[Achievement]:
    """What this generation adds. `is_new` says that the champion has just changed."""
    found = []
    if str(generation).rstrip("0") == "1":
        found.append(("generation", generation))
    if is_new:
        kinds = {achievement.kind for achievement in earned}
        oldest = max((each.number for each in earned if each.kind == "age"), default=0)
        if champion.grade.age > oldest:
            found.append(("age", champion.grade.age))
        if "unbeatable" not in kinds and not can_lose(champion):
            found.append(("unbeatable", 0))
        if champion.grade.perfect:
            found.append(("smaller" if "perfect" in kinds else "perfect", champion.body.hidden))
    return [Achievement(kind, number, generation, champion) for kind, number in found]
