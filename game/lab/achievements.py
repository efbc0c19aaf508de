"""Milestones of a run. Each keeps the net that was champion at the time."""

from collections.abc import Container
from typing import NamedTuple

from game.lab.individual import Individual

TITLES = {
    "generation": "Generation {number:,}",
    "age": "Reached age {number}",
    "unbeatable": "First unbeatable",
    "perfect": "First perfect",
    "smaller": "Perfect, {number} neurons",
}


class Achievement(NamedTuple):
    kind: str
    number: int  # The generation, the age or the neurons, as the kind says.
    generation: int
    individual: Individual

    @property
    def title(self) -> str:
        return TITLES[self.kind].format(number=self.number)


def anniversary(generation: int, champion: Individual) -> list[Achievement]:
    """An achievement that keeps the champion, at generations 0, 1, 3, 10, 30 and so on."""
    is_round = str(generation).rstrip("0") in ("", "1", "3")
    return [Achievement("generation", generation, generation, champion)] if is_round else []


def newly_earned(
    earned: list[Achievement], wanted: Container[str], generation: int, champion: Individual
) -> list[Achievement]:
    """What a new champion adds, of the kinds that its recipe wants."""
    found, standing = [], champion.standing
    kinds = {achievement.kind for achievement in earned}
    oldest = max((each.number for each in earned if each.kind == "age"), default=0)
    if "age" in wanted and standing.age and standing.age > oldest:
        found.append(("age", standing.age))
    if "unbeatable" in wanted and standing.unbeatable and "unbeatable" not in kinds:
        found.append(("unbeatable", 0))
    if "perfect" in wanted and standing.perfect:
        found.append(("smaller" if "perfect" in kinds else "perfect", champion.genome.hidden))
    return [Achievement(kind, number, generation, champion) for kind, number in found]
