"""The files of one saves folder, as the window uses them."""

import time
from dataclasses import replace
from pathlib import Path

from game.core.errors import NoughtsError, describe
from game.play import ladder
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.ladder import Records
from game.play.match import Match
from game.play.puzzle_progress import PuzzleProgress
from game.store.bots import Bots
from game.store.files import unused_name, write_atomically
from game.store.games import GAME, ULTIMATE_GAME
from game.store.nemesis import NemesisSaves
from game.store.profile import PREFERENCES, RECORDS, Preferences
from game.store.puzzles import PUZZLES
from game.store.savefile import Notices, SharedSave, claim_slot
from game.store.shelf import Shelf

_LADDER_FILE = "ladder.json"
_PUZZLES_FILE = "puzzles.json"
_GAME_FILES = {NOUGHTS: ("game.json", GAME), ULTIMATE: ("ultimate-game.json", ULTIMATE_GAME)}


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices = Notices()
        self.preferences = SharedSave(
            folder / "settings.json", PREFERENCES, self.notices, Preferences()
        )
        self.records = SharedSave[Records](folder / _LADDER_FILE, RECORDS, self.notices, {})
        self.puzzles = SharedSave(folder / _PUZZLES_FILE, PUZZLES, self.notices, PuzzleProgress())
        self.shelf = Shelf(folder / "nets", self.notices)
        self.bots = Bots(folder, self.notices)
        self.nemesis = NemesisSaves(folder, self.notices)
        self._files = {
            game: claim_slot(folder / name, codec, self.notices)
            for game, (name, codec) in _GAME_FILES.items()
        }
        self.unfinished: dict[Game, Match] = {
            game: match for game, file in self._files.items() if (match := file.load())
        }

    def keep_game(self, match: Match) -> None:
        """Remember the match while a game of it is under way."""
        kept = self.unfinished.get(match.game)
        # Neither an untouched board nor two AIs should push out a person's unfinished game.
        if kept and kept is not match and kept.human_seats and not match.human_has_moved:
            return
        if kept and kept is not match and ladder.leaving_loses(kept):
            return
        if match.moves and not match.finished:
            self.unfinished[match.game] = match
            self._files[match.game].save(match)
        elif match is kept:
            self._forget(match.game)

    def record_game(self, match: Match) -> None:
        """Enter a finished game in the ladder, if it counts and is not there already."""
        attempt = ladder.challenge(match, with_bots=True)
        if attempt and not match.recorded:
            match.recorded = True
            self.records.update(lambda stored: ladder.with_game(stored, attempt))

    def resign_game(self, match: Match) -> None:
        match.resigned = True
        self.record_game(match)
        self.keep_game(match)

    def reset_progress(self) -> Path:
        """Clear all that the player has won or begun. Returns the folder that has a copy of it."""
        self.records.update(lambda records: records)  # Picks up another copy's latest results.
        copies = {_LADDER_FILE: RECORDS.dump(self.records.value)}
        self.puzzles.update(lambda progress: progress)
        copies[_PUZZLES_FILE] = PUZZLES.dump(self.puzzles.value)
        for game, match in self.unfinished.items():
            name, codec = _GAME_FILES[game]
            copies[name] = codec.dump(match)
        folder = self._keep_copies(copies | self.nemesis.copies())
        self.nemesis.start_afresh()
        self.records.update(lambda _: {})
        self.puzzles.update(lambda _: PuzzleProgress())
        for game in list(self.unfinished):
            self._forget(game)
        self.preferences.update(lambda preferences: replace(preferences, knows_ultimate=False))
        return folder

    def replace_nemesis(self) -> Path:
        """Start a new Nemesis. Returns the folder that has a copy of the old one."""
        folder = self._keep_copies(self.nemesis.copies())
        self.nemesis.start_afresh()
        return folder

    def close(self) -> None:
        self.preferences.flush()
        self.records.flush()
        self.puzzles.flush()
        self.bots.links.flush()
        self.nemesis.close()
        for file in self._files.values():
            file.lock.release()

    def _keep_copies(self, copies: dict[str, bytes]) -> Path:
        """Write these files, given by name, in a new folder, and return it."""
        try:
            folder = unused_name(self.folder / "earlier" / time.strftime("%Y-%m-%d_%H%M"))
            folder.mkdir(parents=True)
            for name, content in copies.items():
                write_atomically(folder / name, content)
        except OSError as error:
            raise NoughtsError(f"no copy could be kept: {describe(error)}") from None
        return folder

    def _forget(self, game: Game) -> None:
        del self.unfinished[game]
        self._files[game].discard()
