"""The final: two bots play a game in each seat on the big board, and one is named champion."""

import math
from collections.abc import Sequence

from game.core.errors import NoughtsError
from game.play.match import Match
from game.play.players import Player
from game.play.tournament.final import FINAL_GAMES, Finalists, champions, finalists, result_words
from game.play.tournament.standings import Scoreboard
from game.ui.kit import STAGE, TOP_BAR, Box, Button, Canvas, Point, Widget, side_by_side, theme
from game.ui.scenes.consent import with_consent
from game.ui.scenes.dialog import Dialog, as_sentence
from game.ui.scenes.match.playfields.playfield import Overlay
from game.ui.scenes.match.table import Table
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.faces import character, draw_face, pose_at
from game.ui.views.sparks import Fireworks

_REST_SECONDS = 3.5
_BURST_SECONDS = 0.4
_SCORE = Box.around(TOP_BAR.centre, 720, TOP_BAR.height)
_PODIUM = STAGE.inset(90, 70)


def open_final(host: Host, board: Scoreboard) -> None:
    """Ask for consent, and show the final, or the champions if there is to be none."""
    chosen = finalists(board)
    players = [board.tournament.players[each.entrant] for each in chosen.placings]
    if len(players) > 2:
        host.push(ChampionsScene(host, players, result_words([each.name for each in players])))
        return
    for player in players:
        if player.bot:
            player.bot.file.check_readable()  # It may have gone since the tournament.
    with_consent(host, players, lambda: host.push(FinalScene(host, board, chosen)))


class FinalScene(Scene):
    first_focus = "pause"

    def __init__(self, host: Host, board: Scoreboard, chosen: Finalists) -> None:
        super().__init__(host)
        self._chosen, self._start = chosen, board.tournament.game.start
        self.players = tuple(board.tournament.players[each.entrant] for each in chosen.placings)
        self._winners: list[int | None] = []  # Each game's seat, or None for a draw.
        self._forfeit = ""  # The cause of the last one.
        self._begin(0)

    def resume(self) -> None:
        if (level := self._chosen.drawn_from) > 1:
            self.host.toast(
                f"{level} were level for the second seat. {self.players[1].name} won the toss."
            )

    def widgets(self) -> list[Widget]:
        row, label = self.table.playfield.layout.buttons, "RESUME" if self.table.paused else "PAUSE"
        button = Button("pause", row, self._pause, label=label, style=theme.ACTION)
        return [*side_by_side([button], row, 240), self.back_button()]

    def update(self, dt: float) -> bool:
        table, match = self.table, self.table.match
        if match.finished or table.stuck:
            self._rested += 0 if table.paused else dt
            if self._rested > _REST_SECONDS:
                self._move_on()
                return True
            return table.update(dt)
        try:
            choice = table.due_move(dt)
        except NoughtsError as error:
            if table.thinker.supervisor.gave_up:  # The system's fault, and not the bot's.
                self.host.swap(Dialog(self.host, "The final has stopped", as_sentence(error)))
                return True
            self._forfeit = f"A game was forfeited. {as_sentence(error)}"
            self.host.toast(f"{match.player_of(match.position.turn).name} forfeits this game.")
            self._winners.append(1 - match.seat_of(match.position.turn))
            return True
        if choice:
            match.play(choice)
            self.host.sound(table.playfield.sound_of(match.moves[-1]))
            table.follow()
            if match.finished:
                table.celebrate()
                self._winners.append(match.winning_seat)
        return table.update(dt) or bool(choice)

    def close(self) -> None:
        self.table.close()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "THE FINAL")
        words = f"Game {self._number + 1} of {FINAL_GAMES}. {self._so_far()}"
        canvas.text(words, _SCORE, theme.NOTE, align="centre")
        self.table.draw(canvas, Overlay())
        self.table.sparks.draw(canvas)

    def _begin(self, number: int) -> None:
        self._number, self._rested = number, 0.0
        first, second = self.players
        self.table = Table(self.host, Match((first, second), self._start, x_seat=number % 2))

    def _pause(self) -> None:
        self.table.paused = not self.table.paused

    def _move_on(self) -> None:
        if self._number + 1 < FINAL_GAMES:
            self.table.close()
            self._begin(self._number + 1)
            return
        best = champions(self._chosen.placings, self._winners)
        words = result_words([each.name for each in self.players], self._winners, best)
        winners = [self.players[seat] for seat in best]
        self.host.swap(ChampionsScene(self.host, winners, words, self._forfeit))

    def _so_far(self) -> str:
        if not self._winners:
            return "Each goes first once."
        winner = self._winners[-1]
        which = ("first", "second")[len(self._winners) - 1]
        return (
            f"The {which} was a draw."
            if winner is None
            else f"{self.players[winner].name} won the {which}."
        )


class ChampionsScene(Scene):
    first_focus = "standings"

    def __init__(self, host: Host, players: Sequence[Player], words: str, note: str = "") -> None:
        super().__init__(host)
        self._players, self._words, self._note = players, words, note
        self._fireworks = Fireworks(_BURST_SECONDS, self._aim)
        host.sound("fanfare")

    def widgets(self) -> list[Widget]:
        row = _PODIUM.row(-52, 52)
        button = Button(
            "standings", row, self.back, label="THE STANDINGS", lit=True, style=theme.ACTION
        )
        return [*side_by_side([button], row, 240), self.back_button()]

    def update(self, dt: float) -> bool:
        if is_moving := self.host.animated and self.host.focused:
            self._fireworks.update(dt)
        return is_moving

    def draw(self, canvas: Canvas) -> None:
        count = len(self._players)
        self._fireworks.draw(canvas)
        title = "THE CHAMPION" if count == 1 else "JOINT CHAMPIONS"
        canvas.text(title, _PODIUM.row(0, 70), theme.LOGO, theme.ACCENT, "centre")
        rows = math.ceil(math.sqrt(count) / 2)
        across, style = -(-count // rows), theme.Style("sentence", max(16, 44 // rows))
        for number, row in enumerate(_PODIUM.row(80, 340).grid(1, rows)):
            players = self._players[number * across :][:across]
            for player, box in zip(players, row.grid(across), strict=False):
                box = box.moved(box.width * (across - len(players)) / 2, 0)
                name = box.inset(6, 0).row(-1.3 * style.size, 1.3 * style.size)
                room = box.row(0, box.height - name.height)
                is_still = rows > 1 or not self.host.animated  # A crowd would take long to draw.
                pose = pose_at(player.face, "gloating", self._fireworks.seconds, is_still)
                draw_face(canvas, player.face, Box.around(room.centre, min(room[2:])), pose)
                canvas.text(player.name, name, style, align="centre")
        words = _PODIUM.row(432, 66)
        canvas.paragraph(self._words, words, theme.CAPTION, align="centre", middle=True)
        canvas.paragraph(self._note, _PODIUM.row(506, 88), colour=theme.BAD, align="centre")

    def _aim(self) -> tuple[Point, theme.Colour]:
        rng = self.host.rng
        colour = character(rng.choice(self._players).face).colour
        return _PODIUM.at(rng.random(), rng.random() / 2), colour
