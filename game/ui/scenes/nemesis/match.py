"""A match against the Nemesis, and the way to whatever comes next with it."""

from dataclasses import replace
from functools import partial

from game.core.results import Result
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.players import Player
from game.ui.kit import Action, Box, Button, Canvas, theme
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.nemesis import words
from game.ui.scenes.nemesis.ending import EndingScene
from game.ui.scenes.nemesis.evolution import EvolutionScene
from game.ui.scenes.scene import Host, draw_note
from game.workers.nemesis import NextLevel

_SHOW_DELAY = 1.8  # After a win, so that the winning line is seen.


def face_nemesis(host: Host) -> None:
    """Open the show if it has a level to evolve, else a game, or the ending once it is beaten."""
    saves = host.saves.nemesis
    saves.refresh()
    record = saves.record
    if record.evolving:
        host.push(EvolutionScene(host, NextLevel(record), partial(face_nemesis, host)))
    elif match := saves.unfinished:
        if level := record.level_in(match):  # A save holds neither its face nor a later name.
            match.players = match.players[0], record.player(level)
        host.push(NemesisMatchScene(host, match))
    elif record.conquered:
        host.push(EndingScene(host))
    else:
        players = Player.human(), record.player(record.levels[-1])
        match = Match(players, ULTIMATE.start, int(not record.person_is_x), against_nemesis=True)
        host.push(NemesisMatchScene(host, match))


class NemesisMatchScene(MatchScene):
    """The person has seat 0. The next level is worked out meanwhile."""

    def __init__(self, host: Host, match: Match) -> None:
        self._saves = host.saves.nemesis
        record = self._saves.record
        self._level = record.level_in(match)
        super().__init__(host, match)
        has_next = self._is_unbeaten and not record.levels[-1].is_last
        self.next_level = NextLevel(record) if has_next else None
        self._show_in: float | None = None

    def update(self, dt: float) -> bool:
        if self.next_level:
            self.next_level.poll()
        if self._show_in is not None:
            self._show_in -= dt
            if self._show_in <= 0:
                self._go_on()
                return True
        return super().update(dt)

    def close(self) -> None:
        super().close()
        if self.next_level:
            self.next_level.stop()

    def draw_goal(self, canvas: Canvas, box: Box) -> None:
        level, match = self._level, self.match
        prize = "to finish it for good" if level and level.is_last else "and it evolves"
        if self.prize_won:
            sentence = "You beat it!"
        elif not self._is_unbeaten:
            sentence = "You have moved on from this level, so this game is just for fun."
        elif match.assisted:
            sentence = "A game with a hint or an undo leaves it as it is."
        elif match.finished:
            sentence = "Not this time, so it stays as it is. The review shows how it went."
        else:
            sentence = f"Win with no hint and no undo, {prize}."
        goal = f"Goal: beat level {level.number}" if level else "Goal: win"
        draw_note(canvas, box, goal, sentence, theme.ACCENT)

    def begin_again(self, change: Action) -> None:
        change()
        self.match.x_seat = 0 if self._saves.record.person_is_x else 1
        self._follow()

    def buttons_after(self) -> list[Button]:
        review = self.button("review", "REVIEW", self.review, enabled=bool(self.match.moves))
        if not self._is_unbeaten:
            return [
                review,
                self.button("next", words.next_step(self._saves), self._go_on, lit=True),
            ]
        rematch = self.button("rematch", "REMATCH", partial(self.begin_again, self.match.rematch))
        learn = review.enabled and self.match.result_for(0) != Result.WIN
        return [replace(rematch, lit=not learn), replace(review, lit=learn)]

    def review(self) -> None:
        self._show_in = None
        super().review()

    @property
    def _is_unbeaten(self) -> bool:
        """Whether this game is against the level that the player has yet to beat."""
        return self._saves.record.unbeaten_level_in(self.match) is not None

    def _end(self) -> None:
        super()._end()
        self._show_in = _SHOW_DELAY if self.prize_won else None

    def _go_on(self) -> None:
        """The show goes over this scene, so that the game can still be reviewed afterwards."""
        host, record, coming = self.host, self._saves.record, self.next_level
        self._show_in = None
        if record.evolving and coming and coming.follows(record):
            self.next_level = None
            host.push(EvolutionScene(host, coming, self._go_on))
        elif record.conquered and self.prize_won:
            host.push(EndingScene(host))
        else:
            host.pop()
            face_nemesis(host)
