"""The Nemesis's two saves: its record, and an unfinished game against it."""

import re
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.core.seeds import FRESH_SEEDS, fresh_seed
from game.core.text import clean_name
from game.play.match import Match
from game.play.nemesis import NAME, Level, Nemesis, first_look
from game.store.envelope import Fields, enveloped, require
from game.store.games import NEMESIS_GAME, GameSlot
from game.store.savefile import Notices, SharedSave
from game.ultimate.file import net_from_json, net_to_json

_FILE, _GAME_FILE = "nemesis.json", "nemesis-game.json"
_WIN_NOTE = re.compile("nemesis-([0-9]{1,19})-level-([0-9]{1,2})-beaten")
_LOOK = re.compile(f"[0-9a-f]{{{2 * len(first_look(0))}}}")


class NemesisSaves:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self._folder, self._notices = folder, notices
        wins = self._noted_wins()
        seed = next((seed for seed, _ in wins), fresh_seed())
        self._record = SharedSave(folder / _FILE, NEMESIS, notices, Nemesis(seed))
        for seed, level in wins:
            self.enter_win(seed, level)
        self.slot = GameSlot(folder / _GAME_FILE, NEMESIS_GAME, notices)

    @property
    def record(self) -> Nemesis:
        return self._record.value

    @property
    def unfinished(self) -> Match | None:
        return self.slot.match

    def refresh(self) -> None:
        self._record.refresh()

    def change(self, **changes: Any) -> None:
        self._record.update(lambda record: replace(record, **changes))

    def enter_level(self, seed: int, level: Level, checkpoint: str) -> None:
        self._record.update(lambda record: record.with_level(seed, level, checkpoint))

    def enter_game(self, match: Match, won_level: bool) -> None:
        if won_level and (level := self.record.level_in(match)):
            self.enter_win(self.record.seed, level.number)
        self.change(person_is_x=match.mark_of(0) != "X")

    def enter_win(self, seed: int, level: int) -> None:
        """A full disk still has room for an empty file, whose name then holds the win."""
        self._record.update(partial(Nemesis.with_win, seed=seed, level=level))
        note = self._folder / f"nemesis-{seed}-level-{level}-beaten"
        with suppress(OSError):
            if NEMESIS.noun in self._notices.unsaved:
                note.touch()
            else:
                note.unlink(missing_ok=True)

    def copies(self) -> dict[str, bytes]:
        return self._record.copies() | self.slot.copies()

    def reset(self) -> None:
        fresh = Nemesis((self.record.seed + 1 + secrets.randbelow(FRESH_SEEDS - 1)) % FRESH_SEEDS)
        self._record.update(lambda _: fresh)
        self.slot.reset()

    def flush(self) -> None:
        self._record.flush()
        self.slot.flush()

    def close(self) -> None:
        self._record.close()
        self.slot.close()

    def _noted_wins(self) -> list[tuple[int, int]]:
        """The seed and level of each win that could not be saved in the record."""
        with suppress(OSError):
            notes = (_WIN_NOTE.fullmatch(path.name) for path in self._folder.iterdir())
            return [(int(note[1]), int(note[2])) for note in notes if note]
        return []


def _encode(record: Nemesis) -> dict[str, Any]:
    levels = [
        {
            "generation": level.generation,
            "rank": level.rank,
            "strength": level.strength,
            "shares": level.shares,
            "look": level.look.hex(),
            "net": net_to_json(level.net),
        }
        for level in record.levels
    ]
    return {**vars(record), "levels": levels}


def _decode(data: Fields) -> Nemesis:
    return Nemesis(
        data.get("seed", int),
        clean_name(data.get("name", str)).strip() or NAME,
        tuple(_decode_level(*each) for each in enumerate(data.children("levels"), 1)),
        data.get("beaten", int),
        data.get("person_is_x", bool),
        data.get("checkpoint", str),
    )


def _decode_level(number: int, data: Fields) -> Level:
    require(_LOOK.fullmatch(data.get("look", str)), f"level {number} has no look")
    shares = data.child("shares")
    return Level(
        number,
        data.get("generation", int),
        net_from_json(data.raw("net")),
        bytes.fromhex(data.get("look", str)),
        data.get("rank", int) if "rank" in data else None,
        data.get("strength", float),
        {rival: shares.get(rival, float) for rival in shares},
    )


NEMESIS = enveloped("Nemesis", "noughts-nemesis", 1, _encode, _decode)
