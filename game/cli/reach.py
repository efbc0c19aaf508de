"""How far a net searches: checking --nodes, and telling what the command line does not show."""

from game.cli.printing import say
from game.core.errors import NoughtsError, check_range
from game.play.games import ULTIMATE, Game
from game.play.nets import reach
from game.play.players import Player
from game.ultimate.agents import SearchAgent
from game.ultimate.search import MAX_NODES


def check_nodes(nodes: int | None, game: Game) -> None:
    if nodes is None:
        return
    if game is not ULTIMATE:
        raise NoughtsError(
            f"--nodes sets how far a net searches, and no {game.name} agent has such a budget; "
            f"leave it out, or add --game {ULTIMATE.id}"
        )
    check_range("--nodes", nodes, 0, MAX_NODES)


def say_reach(name: str, player: Player) -> None:
    """`name` is what was typed. Nothing is said of opponents, bots or 3×3 nets."""
    if player.net and isinstance(player.agent, SearchAgent):
        say(f"{name}: {reach(player.agent)}")
