import numpy as np
import pytest

from game.lab.anatomy import anatomy_of
from game.lab.genomes.genome import Parents
from game.lab.genomes.layered import Layered
from game.lab.genomes.symmetric import Symmetric


def neurons(net, layer):
    """(neurons, numbers): each one's weights and threshold."""
    return np.column_stack([net.weights[layer - 1].T, net.thresholds[layer]])


@pytest.mark.parametrize("genome", [Symmetric("fadAD"), Layered((27, 9))])
def test_a_mutated_patch_is_where_its_neurons_changed(genome):
    rng = np.random.default_rng(1)
    genes, same = genome.random_genes(1, rng), np.zeros(60, dtype=np.intp)
    children, heredity = genome.population(genes).breed(Parents(same, same, 0), 0.3, rng)
    anatomy, parent, checked = anatomy_of(genome, None), genome.net(genes[0]), 0
    for child, mutated in zip(map(genome.net, children.genes), heredity.mutated, strict=True):
        for layer, patches in anatomy.patches.items():
            changed = (neurons(child, layer) != neurons(parent, layer)).any(axis=1)
            for patch in patches[changed]:
                spill = not anatomy.exact  # Such a neuron may reach into the next patch.
                assert mutated[max(0, patch - spill) : patch + spill + 1].any()
                checked += 1
    assert checked > 30
