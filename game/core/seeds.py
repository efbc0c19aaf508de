"""Seeds, which decide a run, a series of games or a Nemesis."""

import secrets

MAX_SEED = 2**64 - 1
FRESH_SEEDS = 1_000_000  # Six digits at most: short enough to read off a projector.


def fresh_seed() -> int:
    return secrets.randbelow(FRESH_SEEDS)
