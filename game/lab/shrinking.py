"""Tiny's plan: what size to try after a success, and when to give up on an attempt."""

from numpy.random import Generator

from game.lab.genomes.symmetric import Symmetric
from game.lab.individual import Attempt, Individual

SMALLEST = 2
_MIRRORED_FROM = 48  # At this size and below, mirrored neurons do better than free ones.


def restart(
    champion: Individual, attempt: Attempt, generation: int, rng: Generator
) -> Symmetric | None:
    """The genome for a fresh start, if a record has just been set or the attempt has stalled."""
    if not champion.standing.perfect:
        return None
    size = next_size(champion.genome.hidden)
    waited = generation - attempt.best.generation
    if size < attempt.best.genome.hidden or waited > patience(attempt.failures):
        return plan_genome(size, rng)
    return None


def next_size(record: int) -> int:
    """Long strides while perfection is easy, then two neurons at a time."""
    if record > 64:
        return record * 3 // 4 // 8 * 8
    return max(SMALLEST, record - (8 if record > 32 else 2))


def plan_genome(size: int, rng: Generator) -> Symmetric:
    """A genome of exactly `size` hidden neurons. Small ones get a new mix of shapes each time."""
    if size > _MIRRORED_FROM:
        return Symmetric("f" * (size // 8))
    pairs = "" if size % 4 == 0 and rng.random() < 0.5 else "AD"
    if size % 4:
        pairs = pairs[rng.integers(2)]
    fours = size // 4 - len(pairs) // 2
    axes = (fours + int(rng.integers(2))) // 2
    return Symmetric("a" * axes + "d" * (fours - axes) + pairs)


def patience(failures: int) -> int:
    """Generations without a new best score before an attempt is abandoned.

    Most attempts that succeed do so early, but the smallest nets need longer.
    """
    return min(6000 + 2000 * failures, 30_000)
