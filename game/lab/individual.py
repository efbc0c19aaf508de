"""One net that a run has kept, and how good it is."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.lab.ancestry import Looks
from game.lab.genomes.genome import Floats, Genome
from game.noughts.exam import Grade


class Standing(NamedTuple):
    """How one net measures up. It is reported, and can end a run, but never picks parents."""

    score: float  # As `train` reports it.
    level: float  # As its recipe's chart shows it.
    merit: int = 0  # On the scale of `Scores.merit`.
    grade: Grade | None = None  # For a 3×3 net.
    unbeatable: bool = False

    @property
    def age(self) -> int | None:
        return self.grade.age if self.grade else None

    @property
    def perfect(self) -> bool:
        return self.grade is not None and self.grade.perfect


@dataclass(frozen=True, eq=False)
class Individual:
    genome: Genome
    genes: Floats
    look: Looks
    generation: int  # In which it came to the top.
    standing: Standing
    provenance: dict[str, Any] = field(default_factory=dict)  # See `lab.provenance`.


class Attempt(NamedTuple):
    """The search since the last fresh population. Only a recipe that restarts makes several."""

    best: Individual
    failures: int = 0  # Attempts already abandoned at this size.
