"""What the screens say about a Nemesis."""

from game.play.nemesis import NAME, SPARRING_GAMES, Level, Nemesis
from game.play.nets import net_agent, reach
from game.play.roster import ULTIMATE_ROSTER
from game.store.nemesis import NemesisSaves
from game.ultimate.agents import MASTER_NODES

OWN_KIND = "It learns from its own kind, not from your games."
_LEVEL, _A_LITTLE = 0.06, 0.18  # How far from half of the points a share may be, for each word.

# By budget, the share of the points against the nearest opponents. Games that search are too slow
# to play on the spot, so these are pooled over seeds by the benchmark `nemesis`.
SEARCHING_SHARES = {
    30: {"medium": 0.555},
    100: {"medium": 0.58},
    300: {"medium": 0.84, "hard": 0.23},
    1_000: {"hard": 0.32},
    3_000: {"hard": 0.54},
    10_000: {"hard": 0.585},
    30_000: {"hard": 0.675},
    100_000: {"hard": 0.75},
    350_000: {"hard": 0.854},
    1_200_000: {"hard": 0.833},
    4_000_000: {"hard": 0.75},
}
_NEAR_MASTER = 100_000  # From this budget up, the card also compares it with Master's.


def title(record: Nemesis) -> str:
    return f"Your {NAME}" if record.name == NAME else record.name


def next_step(saves: NemesisSaves) -> str:
    """The label of a button that calls `face_nemesis`."""
    record = saves.record
    if record.levels and record.evolving:
        return "WATCH IT EVOLVE"
    if saves.unfinished:
        return "FINISH YOUR GAME"
    return "SEE THE ENDING" if record.conquered else f"PLAY LEVEL {max(1, len(record.levels))}"


def comparison(level: Level) -> str:
    """How a level does against the opponents nearest to it, in one sentence or two."""
    words = _against_rivals(SEARCHING_SHARES.get(level.nodes, level.shares))
    if level.nodes < _NEAR_MASTER:
        return words
    times = round(MASTER_NODES / level.nodes)
    far = f"Master looks {times} times as far" if times > 1 else "It looks as far as Master"
    return f"{words} {far}."


def _against_rivals(shares: dict[str, float]) -> str:
    leads = {
        rival.name: shares[key] - 0.5 for key, rival in ULTIMATE_ROSTER.items() if key in shares
    }
    nearest = min(leads, key=lambda name: abs(leads[name]), default="")
    if nearest and abs(lead := leads[nearest]) <= _A_LITTLE:
        if abs(lead) <= _LEVEL:
            return f"About level with {nearest}."
        return f"A little {'ahead of' if lead > 0 else 'behind'} {nearest}."
    beats = [f"beats {name}" for name in leads if leads[name] > 0][-1:]
    loses = [f"loses to {name}" for name in leads if leads[name] < 0][:1]
    return f"Mostly {', '.join(beats + loses)}." if leads else ""


def feat(level: Level) -> str:
    """What makes a level a step above the one before."""
    if level.nodes:
        return reach(net_agent(level.net))
    if "last" not in level.shares:
        return "A random net.\nIt has not evolved yet."
    share, last = level.shares["last"], level.number - 1
    return f"It took {share:.0%} of the points from level {last}, in {SPARRING_GAMES} games."
