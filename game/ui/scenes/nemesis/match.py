"""A match against the Nemesis, and the way to whatever comes next with it."""

from dataclasses import replace
from datetime import date
from functools import partial

from game.core.agent import Choice
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.nemesis import Level
from game.play.players import Player
from game.ui.kit import Action, Box, Button, Canvas, theme
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.nemesis import talk, words
from game.ui.scenes.nemesis.ending import EndingScene
from game.ui.scenes.nemesis.evolution import EvolutionScene
from game.ui.scenes.nemesis.lines import Occasion
from game.ui.scenes.scene import Host, draw_note
from game.ui.views.faces import Mood
from game.workers.nemesis import NextLevel

_LINE_MOVES = 5  # A line stays up for so many moves, of either side.
_MOOD_SECONDS = 2.0


def face_nemesis(host: Host) -> None:
    """Open the show if it has a level to evolve, else a game, or the ending once it is beaten."""
    saves = host.saves.nemesis
    record = saves.record
    if record.evolving:
        host.push(EvolutionScene(host, NextLevel(record), partial(face_nemesis, host)))
    elif match := saves.unfinished:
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
        self._boasts = 0  # How often in this game it has said that it avoided a mistake.
        self._seat(match)
        super().__init__(host, match)
        has_next = self._is_unbeaten and not record.levels[-1].is_last
        self.next_level = NextLevel(record) if has_next else None
        self._say(talk.on_meeting(record, match, date.today()))

    def update(self, dt: float) -> bool:
        if self.next_level:
            self.next_level.poll()
        if self.host.clock > self._spoke_at + _MOOD_SECONDS:
            self.table.feeling = None
        return super().update(dt)

    def resume(self) -> None:
        self._seat(self.match)
        super().resume()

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
            sentence = "Practice game: it won't count."
        elif match.finished:
            sentence = "Not this time. The review shows how it went."
        else:
            sentence = f"Win with no hint and no undo, {prize}."
        goal = f"Goal: beat level {level.number}" if level else "Goal: win"
        draw_note(canvas, box.row(0, 150), goal, sentence, theme.ACCENT)

    def begin_again(self, change: Action) -> None:
        change()
        self.match.x_seat = 0 if self._saves.record.person_is_x else 1
        self._boasts = 0
        self._follow()
        self._say(Occasion.REMATCH)

    def score_line(self) -> str:
        return words.score(self._saves.record)

    def onward_button(self) -> Button | None:
        if self._is_unbeaten:
            return None
        return self.button("next", words.next_step(self._saves), self._go_on, lit=True)

    @property
    def _is_unbeaten(self) -> bool:
        """Whether this game is against the level that the player has yet to beat."""
        return self._saves.record.unbeaten_level_in(self.match) is not None

    def _seat(self, match: Match) -> None:
        """A saved game holds neither its face nor a name that it was given since."""
        if level := self._level:
            motto = "There is nothing after me." if level.is_last else "Beat me, and I evolve."
            match.players = match.players[0], replace(self._saves.record.player(level), motto=motto)

    def _play(self, move: int | Choice) -> None:
        super()._play(move)
        if self.match.finished:
            return
        if boast := talk.on_avoided_mistake(self._levels_to_boast_of(), self.match):
            self._boasts += 1
            self._show_line(boast, "gloating")
        elif occasion := talk.on_last_move(self.match):
            self._say(occasion)
        elif len(self.match.moves) >= self._spoke_on + _LINE_MOVES:
            self.table.speech = ""

    def _levels_to_boast_of(self) -> tuple[Level, ...]:
        """It boasts once of any lesson, and a second time only of the newest."""
        levels = self._saves.record.levels[: self._level.number] if self._level else ()
        return (levels, levels[-2:], ())[self._boasts]

    def _end(self) -> None:
        super()._end()
        if self.next_level:
            self.next_level.learn(self._saves.record)
        if occasion := talk.on_last_move(self.match):
            self._say(occasion)

    def _change(self, change: Action) -> None:
        """A move has been taken back, and with it whatever was said about that move."""
        super()._change(change)
        self._say(Occasion.YOU_UNDID)

    def _say(self, occasion: Occasion) -> None:
        self._show_line(talk.say(occasion, self.match.players[1].face), talk.MOODS.get(occasion))

    def _show_line(self, line: str, mood: Mood | None) -> None:
        self.table.speech, self.table.feeling = line, mood
        self._spoke_at, self._spoke_on = self.host.clock, len(self.match.moves)

    def _go_on(self) -> None:
        """The show goes over this scene, so that the game can still be reviewed afterwards."""
        host, record, coming = self.host, self._saves.record, self.next_level
        if record.evolving and coming and coming.follows(record):
            self.next_level = None
            host.push(EvolutionScene(host, coming, self._go_on))
        elif record.conquered and self.prize_won:
            host.push(EndingScene(host))
        else:
            host.pop()
            face_nemesis(host)
