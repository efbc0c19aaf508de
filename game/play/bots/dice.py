"""Loaded dice, to find out whether a bot's answer depends on its own.

Asking twice would miss a bot that strays once in a million moves. So it is also asked with every
roll coming out lowest, and then highest. Only a different answer counts against it: it may
shuffle the list that it returns, or seed a generator from the position.
"""

import random
import sys
from collections.abc import Callable
from typing import Any, Literal

Leaning = Literal["low", "high"] | None

_TINY = 1e-12
_MOST_FACES = 2**24  # A larger roll is a key for a table, and keys must differ.
# States of the Mersenne Twister's words that come out as all zeros and all ones.
_WORDS = {"low": 0, "high": 0x12DD9BB3}
_LOADED_WORDS, _ALL_WORDS = 32, 624


class Dice:
    """Takes over `random` and `secrets` in this process, and NumPy's global generator if asked."""

    def __init__(self, with_numpy: bool) -> None:
        self.rolled = False  # Since the last `lean`.
        self._with_numpy = with_numpy
        self._leaning: Leaning = None
        self._loaded_rolls = 0
        self._seeded: set[int] = set()  # Generators whose rolls the bot has just fixed itself.
        generators: list[Any] = [random.SystemRandom, random.Random]
        for generator in generators:
            generator.random = self._load_fraction(generator.random)
            generator._randbelow = self._load_whole(generator._randbelow)
        generators[1].seed = self._watch_seed(random.Random.seed)
        shared = vars(random)["_inst"]
        vars(random).update(random=shared.random, seed=shared.seed)

    def lean(self, leaning: Leaning, rolls: int = 100) -> None:
        """Load the next few rolls. The rest are fair, so that rolling until lucky still ends."""
        if self._with_numpy and (leaning or self._leaning):
            _lean_numpy(leaning, min(2 * rolls, _LOADED_WORDS))
        self._leaning, self._loaded_rolls, self.rolled = leaning, rolls, False
        self._seeded.clear()

    def _roll(self, generator: object) -> Leaning:
        if id(generator) in self._seeded:
            return None
        self.rolled = True
        self._loaded_rolls -= 1
        return self._leaning if self._loaded_rolls >= 0 else None

    def _load_fraction(self, fair: Callable[[Any], float]) -> Callable[[Any], float]:
        def roll(generator: Any) -> float:
            value, leaning = fair(generator), self._roll(generator)
            if leaning is None:
                return value
            return (1 + value) * _TINY if leaning == "low" else 1 - (1 + value) * _TINY

        return roll

    def _load_whole(self, fair: Callable[[Any, int], int]) -> Callable[[Any, int], int]:
        def roll(generator: Any, faces: int) -> int:
            value, leaning = fair(generator, faces), self._roll(generator)
            if leaning is None or faces > _MOST_FACES:
                return value
            return 0 if leaning == "low" else faces - 1

        return roll

    def _watch_seed(self, seed: Callable[..., None]) -> Callable[..., None]:
        def watched(generator: Any, a: object = None, version: int = 2) -> None:
            (self._seeded.discard if a is None else self._seeded.add)(id(generator))
            seed(generator, a, version)

        return watched


def _lean_numpy(leaning: Leaning, words: int) -> None:
    generator = sys.modules["numpy.random"]
    generator.seed(random.SystemRandom().getrandbits(32))
    if leaning:
        state = generator.get_state()[1].tolist()
        generator.set_state(("MT19937", [_WORDS[leaning]] * words + state[words:_ALL_WORDS], 0))
