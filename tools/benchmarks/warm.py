"""Imported once by the process that victims are forked from, so that each starts at once."""

import game.cli.arguments  # noqa: F401
import tools.tour.steps  # noqa: F401
from game.api import audit, evolve
from game.core.stepwise import finish
from game.ui.kit import solve_everything

evolve("classic", seed=0, generations=1)
audit("net")
finish(solve_everything())
