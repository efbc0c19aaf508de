from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from game.api import NoughtsError, evolve, load_net, save_net
from game.lab.recipes import RECIPES
from game.play.nets import net_to_json


def total(net):
    """The sum of the output weights, which no recipe cares about."""
    return float((net.outputs if hasattr(net, "big_board") else net.weights[-1]).sum())


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("recipe", ["swift", "classic", "ultimate"])
def test_it_returns_the_best_of_the_last_generation_by_the_callers_measure(recipe, sign):
    seen, size = [], RECIPES[recipe].population

    def fitness(net):
        seen.append(sign * total(net))
        return seen[-1]

    curve = {}
    best = evolve(recipe, seed=2, generations=4, fitness=fitness, progress=curve.__setitem__)
    assert curve == {number: max(seen[number * size :][:size]) for number in range(5)}
    assert len(seen) == 5 * size
    assert sign * total(best) == max(seen[-size:]) > max(seen[:size])


def test_an_earlier_and_higher_figure_counts_for_nothing():
    nets = []

    def fitness(net):
        nets.append(net)
        return 1000 if len(nets) == 50 else len(nets)

    best = net_to_json(evolve(seed=1, generations=1, fitness=fitness))["weights"]
    assert best == net_to_json(nets[-1])["weights"] != net_to_json(nets[49])["weights"]


def test_the_seed_decides_the_net_and_its_file_says_what_ranked_it(tmp_path):
    first, second = (evolve(seed=5, generations=1, fitness=total) for _ in range(2))
    assert net_to_json(first) == net_to_json(second)
    save_net(first, tmp_path / "net")
    assert "own fitness" in load_net(tmp_path / "net").provenance["cannot_repeat"]


@pytest.mark.parametrize("value", [True, Fraction(1, 3), Decimal(2), np.float32(1), -np.inf])
def test_any_kind_of_number_will_do(value):
    assert evolve("ultimate", generations=0, fitness=lambda _: value).name == "Ultimate gen 0"


def test_the_callers_exception_is_named_and_kept():
    with pytest.raises(NoughtsError, match="your fitness function raised ZeroDivision") as caught:
        evolve(generations=1, fitness=lambda _: 1 / 0)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"fitness": lambda _: float("nan")}, "your fitness function returned NaN"),
        ({"fitness": lambda _: None}, "your fitness function's result must be a number, not None"),
        ({"fitness": lambda _: "1"}, "must be a number, not '1'"),
        ({"fitness": lambda _: (1, 2)}, "must be a number"),
        ({"fitness": 0}, "fitness must be a function"),
        ({"generations": None}, "needs a number of generations"),
        ({"generations": float("inf")}, "needs a number of generations"),
        ({"recipe": "duel"}, "duel cannot take a fitness .* swift, classic or ultimate"),
        ({"recipe": "tiny"}, "tiny cannot take a fitness"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, cause):
    with pytest.raises(NoughtsError, match=cause):
        evolve(**{"generations": 1, "fitness": total, **arguments})
