"""The files of one saves folder as the window uses them, and the one way that a game ends."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Protocol, TypeVar

from game.core.errors import NoughtsError, describe
from game.play import ladder
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.ladder import Records
from game.play.match import Match
from game.play.players import Player
from game.play.puzzle_progress import PuzzleProgress
from game.play.stakes import PRACTICE, Prize
from game.store.bots import Bots
from game.store.files import unused_name, write_atomically
from game.store.games import GAME, ULTIMATE_GAME, GameSlot
from game.store.history import History, past_game_of
from game.store.locks import SETTINGS_FILE
from game.store.nemesis import NemesisSaves
from game.store.profile import PREFERENCES, RECORDS, Preferences
from game.store.puzzles import PUZZLES
from game.store.savefile import Notices, Save
from game.store.shelf import Shelf


class Store(Protocol):
    def copies(self) -> dict[str, bytes]:
        """By file name, what `reset` would lose."""

    def reset(self) -> None: ...

    def flush(self, wait: bool = False) -> None:
        """Write what has not reached the disk yet. With `wait`, outlast a virus scanner."""


S = TypeVar("S", bound=Store)


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices = notices = Notices()
        self._files: list[tuple[Store, bool]] = []  # Each with whether Reset progress clears it.
        self.preferences = self._add(
            Save(folder / SETTINGS_FILE, PREFERENCES, notices, Preferences()), resets=False
        )
        self.records = self._add(Save[Records](folder / "ladder.json", RECORDS, notices, {}))
        self.puzzles = self._add(Save(folder / "puzzles.json", PUZZLES, notices, PuzzleProgress()))
        self.shelf = Shelf(folder / "nets", notices)
        self.bots = Bots(folder, notices)
        self._add(self.bots.links, resets=False)
        self.nemesis = self._add(NemesisSaves(folder, notices))
        self.history = History(folder, notices)
        for file in self.history.files.values():
            self._add(file)
        self._slots = {
            NOUGHTS: self._add(GameSlot(folder / "game.json", GAME, notices)),
            ULTIMATE: self._add(GameSlot(folder / "ultimate-game.json", ULTIMATE_GAME, notices)),
        }
        for slot in self._all_slots:
            for match in slot.finished:  # A kill or a full disk cut its ending short.
                if match.stakes.recorded:
                    self._enter(match)
        self._forget_recorded_games()

    @property
    def unfinished(self) -> dict[Game, Match]:
        """The games that Continue opens. The Nemesis keeps its own."""
        return {game: slot.match for game, slot in self._slots.items() if slot.match}

    def in_the_way_of(self, match: Match) -> Match | None:
        """The unfinished game whose place this match would take."""
        kept = self._slot_for(match).match
        return None if kept is match else kept

    def prize_at_stake(self, match: Match) -> bool:
        """Whether meeting the goal in this game would win something that is not won yet."""
        if match.stakes.prize is Prize.LEVEL:
            return self.nemesis.record.unbeaten_level_in(match) is not None
        attempt = ladder.challenge(match) if match.stakes.prize is Prize.STAR else None
        return attempt is not None and ladder.star_is_missing(self.records.value, attempt)

    def leaving_loses(self, match: Match) -> bool:
        """Whether the only way out of this game is to resign it."""
        if match.finished or not (match.begun and match.stakes.recorded):
            return False
        if match.against_nemesis:
            return self.nemesis.record.unbeaten_level_in(match) is not None
        return ladder.challenge(match, with_bots=True) is not None

    def keep_game(self, match: Match) -> None:
        """Remember the match while a game of it is under way, and forget it once it is not."""
        slot = self._slot_for(match)
        if self._is_under_way(match) and self._may_have_slot(match):
            slot.keep(match)
        elif match is slot.match:
            slot.keep(None)

    def end_game(self, match: Match) -> bool:
        """Pay out the stakes of a game that has just finished. Returns whether it won the prize.

        Every game ends here, and counts once. Its stakes are then spent, so after an undo it is
        practice. It is saved as finished before it is entered anywhere, and stays so until every
        record has it. The next launch enters it again, and a record ignores a game that it has.
        """
        won = False
        if match.stakes.recorded:
            self._slot_for(match).keep_finished(match)
            won = self._enter(match)
            self._forget_recorded_games()
        match.stakes = PRACTICE
        self.keep_game(match)
        return won

    def resign_game(self, match: Match) -> None:
        match.resigned = True
        self.end_game(match)

    def reset_progress(self) -> Path:
        """Clear all that the player has won or begun. Returns the folder that has a copy of it."""
        folder = self._reset([save for save, resets in self._files if resets])
        self.preferences.update(lambda preferences: replace(preferences, knows_ultimate=False))
        return folder

    def replace_nemesis(self) -> Path:
        """Start a new Nemesis. Returns the folder that has a copy of the old one."""
        return self._reset([self.nemesis])

    def flush(self, wait: bool = False) -> None:
        for save, _ in self._files:
            save.flush(wait)
        self._forget_recorded_games()
        self.shelf.flush()

    def close(self) -> None:
        self.flush(wait=True)

    @property
    def _all_slots(self) -> list[GameSlot]:
        return [*self._slots.values(), self.nemesis.slot]

    def _enter(self, match: Match) -> bool:
        """Enter a finished game in its records. Returns whether it won the prize."""
        won = self.prize_at_stake(match) and bool(match.success(match.human_seats[0]))
        self.history.enter(past_game_of(match, self._opponent_in(match)))
        if match.against_nemesis:
            self.nemesis.enter_game(match, won_level=won)
        elif attempt := ladder.challenge(match, with_bots=True):
            self.records.update(lambda records: ladder.with_game(records, attempt))
        return won

    def _forget_recorded_games(self) -> None:
        is_listed = all(file.is_saved for file in self.history.files.values())
        if is_listed and self.records.is_saved and self.nemesis.is_saved:
            for slot in self._all_slots:
                slot.forget_finished()

    def _add(self, save: S, resets: bool = True) -> S:
        self._files.append((save, resets))
        return save

    def _opponent_in(self, match: Match) -> Player:
        """As Your games lists it: the Nemesis goes by its level."""
        record = self.nemesis.record
        if match.against_nemesis and (level := record.level_in(match)):
            return replace(record.player(level), name=record.net(level).name)
        return match.players[1 - match.human_seats[0]]

    def _slot_for(self, match: Match) -> GameSlot:
        return self.nemesis.slot if match.against_nemesis else self._slots[match.game]

    def _is_under_way(self, match: Match) -> bool:
        if match.finished or self.leaving_loses(match):
            return not match.finished
        if match.against_nemesis:  # Practice against a beaten level must not hold up the next.
            is_wanted = match.stakes.recorded or self.nemesis.record.unbeaten_level_in(match)
            return match.human_has_moved and bool(is_wanted)
        return bool(match.moves)

    def _may_have_slot(self, match: Match) -> bool:
        """Neither an untouched board nor two AIs push out a person's unfinished game."""
        kept = self.in_the_way_of(match)
        if kept is None or not kept.human_seats:
            return True
        return match.human_has_moved and not self.leaving_loses(kept)

    def _reset(self, saves: list[Store]) -> Path:
        """Reset them, once they are copied to a new folder, which is returned."""
        copies = {name: content for save in saves for name, content in save.copies().items()}
        try:
            folder = unused_name(self.folder / "earlier" / time.strftime("%Y-%m-%d_%H%M"))
            folder.mkdir(parents=True)
            for name, content in copies.items():
                write_atomically(folder / name, content)
        except OSError as error:
            raise NoughtsError(f"no copy could be kept: {describe(error)}") from None
        for save in saves:
            save.reset()
        return folder
