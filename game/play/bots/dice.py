"""The dice in a bot's process, taken over to find out whether its answers depend on them.

Every roll follows a seed, so that a question can be asked again with the same luck. Asking many
times would still miss a bot that strays once in a million moves. So the dice can be loaded, for
every roll to come out lowest, or highest. A generator that the bot has just seeded is left alone.
"""

import _random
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
    """Takes over `random` and `secrets` in this process, and NumPy's global generator."""

    def __init__(self) -> None:
        self._fair = _random.Random()
        self._rolled = False
        self._leaning: Leaning = None
        self._loaded_rolls = 0
        self._seeded: set[int] = set()  # Generators whose rolls the bot has just fixed itself.
        generators: list[Any] = [random.SystemRandom, random.Random]
        for generator in generators:
            generator.random = self._take_over(generator.random, self._fraction)
            generator._randbelow = self._take_over(generator._randbelow, self._whole)
            generator.getrandbits = self._take_over(generator.getrandbits, self._fair.getrandbits)
        generators[1].seed = self._watch_seed(random.Random.seed)
        shared = vars(random)["_inst"]
        vars(random).update(random=shared.random, seed=shared.seed, getrandbits=shared.getrandbits)

    @property
    def rolled(self) -> bool:
        """Whether the bot has rolled any since the last `seed`."""
        numpy = sys.modules.get("numpy.random")
        return self._rolled or bool(numpy and numpy.get_state()[2] != _ALL_WORDS)

    def seed(self, seed: int | None) -> None:
        self._fair.seed(seed)
        self._rolled = False
        if numpy := sys.modules.get("numpy.random"):
            numpy.seed(seed)

    def lean(self, leaning: Leaning, rolls: int = 20) -> None:
        """Load the next few rolls. The rest are fair, so that rolling until lucky still ends."""
        self._leaning, self._loaded_rolls = leaning, rolls
        self._seeded.clear()
        if leaning and (numpy := sys.modules.get("numpy.random")):
            words, state = min(2 * rolls, _LOADED_WORDS), numpy.get_state()[1].tolist()
            numpy.set_state(("MT19937", [_WORDS[leaning]] * words + state[words:], 0))

    def _take_over(self, own: Callable[..., Any], ours: Callable[..., Any]) -> Callable[..., Any]:
        def roll(generator: object, *arguments: int) -> Any:
            if id(generator) in self._seeded:
                return own(generator, *arguments)
            self._rolled = True
            self._loaded_rolls -= 1
            return ours(*arguments)

        return roll

    def _fraction(self) -> float:
        value = self._fair.random()
        if self._leaning is None or self._loaded_rolls < 0:
            return value
        return (1 + value) * _TINY if self._leaning == "low" else 1 - (1 + value) * _TINY

    def _whole(self, faces: int) -> int:
        if self._leaning is None or self._loaded_rolls < 0 or faces > _MOST_FACES:
            return self._fair.getrandbits(faces.bit_length() + 32) % faces
        return 0 if self._leaning == "low" else faces - 1

    def _watch_seed(self, seed: Callable[..., None]) -> Callable[..., None]:
        def watched(generator: Any, a: object = None, version: int = 2) -> None:
            (self._seeded.discard if a is None else self._seeded.add)(id(generator))
            seed(generator, a, version)

        return watched
