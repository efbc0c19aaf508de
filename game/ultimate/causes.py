"""Plain causes: what a move does on the board that a better move does not, or the reverse."""

from typing import NamedTuple

from game.core.lines import Mark, other
from game.core.verdicts import Verdict
from game.ultimate.move_effects import MoveEffects, effects_of, name_board
from game.ultimate.rules import UltimatePosition


class Voice(NamedTuple):
    """What to call the side that moves and its rival, when the reader has the mark `you`."""

    mark: Mark
    you: str = ""

    @property
    def mover(self) -> str:
        return "you" if self.mark == self.you else self.mark

    @property
    def rival(self) -> str:
        return "you" if other(self.mark) == self.you else other(self.mark)


def capital(words: str) -> str:
    return words[0].upper() + words[1:]


def merits(effects: MoveEffects, rival: str) -> dict[str, str]:
    """What is good about a move, by the cause that a move without it has, weightiest first."""
    all_merits = (
        ("gives-board", not effects.gives, f"leaves {rival} no board to take"),
        ("passes-board", effects.takes, f"takes {effects.board}"),
        ("free-move", not effects.frees, f"gives {rival} no free move"),
        ("misses-block", effects.blocks, f"blocks a line in {effects.board}"),
        ("misses-two", effects.builds, f"makes two in a row in {effects.board}"),
    )
    return {cause: words for cause, holds, words in all_merits if holds}


def with_plain_cause(verdict: Verdict, position: UltimatePosition, voice: Voice) -> Verdict:
    """The verdict with the first merit that its better move has and its move lacks, if any."""
    played, better = effects_of(position, verdict.move), effects_of(position, verdict.better[0])
    has, wanted = merits(played, voice.rival), merits(better, voice.rival)
    # Taking a board does more than any block or two in a row.
    outdone = ("misses-block", "misses-two") if played.takes else ()
    cause = next((each for each in wanted if each not in has and each not in outdone), None)
    if cause is None:
        return verdict
    mover, rival = capital(voice.mover), voice.rival
    instead = f"The net prefers a move that {wanted[cause]}."
    verdict = verdict._replace(cause=cause, instead=instead)
    if cause == "gives-board":
        (reply, lines), *_ = played.gives.items()
        it, board = rival if rival == "you" else "it", name_board(reply // 9)
        finding = f"{mover} sent {rival} to {board}, where {it} could take the board at once."
        if played.frees:
            finding = f"{mover} gave {rival} a free move, so {it} could take {board} at once."
        verdict = verdict._replace(title="This gave away a board", finding=finding, threat=lines)
        return verdict._replace(reply=reply, line=(played.move, reply))
    if cause == "free-move":
        closed = name_board(played.move % 9)
        finding = (
            f"{mover} sent {rival} to {closed}. It was closed, so {rival} could play anywhere."
        )
        return verdict._replace(title="This gave a free move", finding=finding, line=(played.move,))
    title, chance, lines = {
        "passes-board": ("This passed up a board", "taken", better.takes),
        "misses-block": ("This missed a block", "blocked a line in", better.blocks),
        "misses-two": ("This missed two in a row", "made two in a row in", better.builds),
    }[cause]
    finding = f"{mover} could have {chance} {better.board}."
    instead = "The net rates that move higher."
    return verdict._replace(title=title, finding=finding, instead=instead, chance=lines)
