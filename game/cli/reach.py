"""Telling how far a net file searches, which the command line alone does not show."""

from game.cli.printing import say
from game.core.agent import Agent
from game.play.nets import reach
from game.play.roster import ULTIMATE_ROSTER
from game.ultimate.agents import SearchAgent


def say_reach(name: str, agent: Agent) -> None:
    """`name` is what was typed. Nothing is said of opponents, bots or 3×3 nets."""
    if isinstance(agent, SearchAgent) and name.strip().lower() not in ULTIMATE_ROSTER:
        say(f"{name}: {reach(agent)}")
