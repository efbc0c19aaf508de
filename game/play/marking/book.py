"""A class's marks as they come in, and the rows of its table."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from game.core.phrases import listing
from game.core.text import plural
from game.play.bots.folder import LeftOut, natural_order
from game.play.marking.marks import BotMark
from game.play.players import Player

_MOST_NAMED = 3


class Marked(NamedTuple):
    entrant: int  # An index into the players.
    mark: BotMark


class Waiting(NamedTuple):
    """The slow bots that are under way, longest first."""

    entrants: tuple[int, ...]


class MarkRow(NamedTuple):
    hand_in: str
    path: Path
    name: str
    mark: BotMark | None  # None until it is done.
    player: Player | None = None  # None for a hand-in with no bot.


class MarkBook:
    def __init__(self, players: Sequence[Player], left_out: Iterable[LeftOut] = ()) -> None:
        """Only the bots among the players are marked."""
        self.players = players
        self.marks: dict[int, BotMark] = {}
        self.waiting: tuple[int, ...] = ()
        self._files = {index: each.bot.file for index, each in enumerate(players) if each.bot}
        self._left_out = list(left_out)

    @property
    def partial(self) -> bool:
        return len(self.marks) < len(self._files)

    @property
    def progress(self) -> float:
        return len(self.marks) / len(self._files) if self.partial else 1

    @property
    def extent(self) -> str:
        return f"{len(self.marks)} of {plural(len(self._files), 'bot')} done"

    def add(self, news: Iterable[object]) -> None:
        """Any other news, such as a tournament's games, is ignored."""
        for each in news:
            if isinstance(each, Marked):
                self.marks[each.entrant] = each.mark
            elif isinstance(each, Waiting):
                self.waiting = each.entrants

    def withdraw(self, entrant: int) -> None:
        self.marks.setdefault(entrant, BotMark(problem="Not marked: it was not waited for."))

    def rows(self) -> list[MarkRow]:
        """By hand-in, and best first within one."""
        rows = [
            MarkRow(file.hand_in, file.path, player.name, self.marks.get(index), player)
            for index, file in self._files.items()
            for player in [self.players[index]]
        ]
        rows += (
            MarkRow(each.hand_in, each.path, each.path.name, BotMark(problem=each.reason))
            for each in self._left_out
        )
        return sorted(rows, key=_order)


class _Waits(Protocol):
    @property
    def players(self) -> Sequence[Player]: ...

    waiting: tuple[int, ...]


def waiting_words(record: _Waits) -> str:
    """Such as "Waiting for Ann and Bo", or "" if nobody is slow."""
    names = [record.players[entrant].name for entrant in record.waiting]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return f"Waiting for {listing(names)}" if names else ""


def _order(row: MarkRow) -> tuple[object, ...]:
    mark = row.mark or BotMark()
    merit = (-(mark.mark or 0), not mark.shares, -sum(mark.shares))
    return natural_order(row.hand_in), row.hand_in, merit, natural_order(row.path)
