"""The files of one saves folder, as the window uses them."""

from pathlib import Path

from game.play.ladder import Records
from game.play.match import Match
from game.store.games import GAME
from game.store.profile import PREFERENCES, RECORDS, Preferences
from game.store.savefile import Notices, SharedSave, claim_slot
from game.store.shelf import Shelf


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices = Notices()
        self.preferences = SharedSave(
            folder / "settings.json", PREFERENCES, self.notices, Preferences()
        )
        self.records = SharedSave[Records](folder / "ladder.json", RECORDS, self.notices, {})
        self.shelf = Shelf(folder / "nets", self.notices)
        self._game = claim_slot(folder / "game.json", GAME, self.notices)
        self.game = self._game.load()

    def keep_game(self, match: Match) -> None:
        """Remember the match while a game of it is under way."""
        if match is not self.game:
            # Neither an untouched board nor two AIs should push out a person's unfinished game.
            played = any(match.player_of(move.before.turn).is_human for move in match.moves)
            if self.game and self.game.human_seats and not played:
                return
        if match.moves and not match.position.finished:
            self.game = match
            self._game.save(match)
        elif match is self.game:
            self.game = None
            self._game.discard()

    def close(self) -> None:
        self.preferences.flush()
        self.records.flush()
        self._game.lock.release()
