"""Provenance: what it takes to evolve a net again, as its file records it. See docs/formats.md.

A run's *origin* is the settings that it began with, and each change since. A net's provenance is
the origin as it stood when the net came to the top, plus that generation.
"""

from dataclasses import asdict
from typing import Any

from game.lab.settings import Settings

Origin = dict[str, Any]
MOST_TUNINGS = 50


def tuned(origin: Origin, generation: int, old: Settings, new: Settings) -> Origin:
    """The origin once the settings have changed, after this generation."""
    tunings = origin.get("tunings")
    tunings = tunings if isinstance(tunings, list) else []
    if len(tunings) >= MOST_TUNINGS:
        return unrepeatable(origin, f"its settings were changed over {MOST_TUNINGS} times")
    knobs = {knob: value for knob, value in asdict(new).items() if value != getattr(old, knob)}
    return {**origin, "tunings": [*tunings, {"generation": generation, **knobs}]}


def unrepeatable(origin: Origin, reason: str) -> Origin:
    """The origin, with a note of why it is not enough to evolve the run's nets again."""
    return {**origin, "cannot_repeat": reason}
