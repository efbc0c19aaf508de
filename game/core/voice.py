"""What the Coach calls each side."""

from typing import NamedTuple

from game.core.lines import Mark, other


class Voice(NamedTuple):
    """Names for the side with `mark` and for its rival, when the reader has the mark `you`."""

    mark: Mark
    you: str = ""

    @property
    def mover(self) -> str:
        return "you" if self.mark == self.you else self.mark

    @property
    def movers(self) -> str:
        """The possessive."""
        return "your" if self.mark == self.you else f"{self.mark}'s"

    @property
    def rival(self) -> str:
        return "you" if other(self.mark) == self.you else other(self.mark)


def capital(words: str) -> str:
    return words[0].upper() + words[1:]


def pronoun(name: str) -> str:
    return name if name == "you" else "it"
