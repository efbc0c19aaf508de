"""Which of a 3×3 creature's patches holds which of its net's neurons."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.lab.ancestry import Looks
from game.lab.genomes.genome import Genome, Indices
from game.lab.genomes.layered import Layered
from game.lab.genomes.symmetric import COPIES, Symmetric
from game.noughts.net.network import INPUTS


class Anatomy(NamedTuple):
    look: Looks  # (patches, 2)
    patches: dict[int, Indices]  # By hidden layer, from 1. (neurons,): the patch of each.
    exact: bool  # Whether a patch is whole neurons. If not, it is a run of genes that may cut one.


def anatomy_of(genome: Genome, look: Looks) -> Anatomy | None:
    """None for a kind of genome whose patches are not known to be neurons."""
    if isinstance(genome, Symmetric):
        copies = [COPIES[shape] for shape in genome.shapes]
        return Anatomy(look, {1: np.repeat(np.arange(genome.patches), copies)}, exact=True)
    if not isinstance(genome, Layered):
        return None
    edges = np.arange(genome.patches + 1) * genome.shape[0] // genome.patches
    patches, start = {}, 0
    for layer, (sources, neurons) in enumerate(pairwise((INPUTS, *genome.layers)), 1):
        middles = start + np.arange(neurons) * (sources + 1) + sources // 2
        patches[layer] = edges.searchsorted(middles, "right") - 1
        start += neurons * (sources + 1)
    return Anatomy(look, patches, exact=False)
