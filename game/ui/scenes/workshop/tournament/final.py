"""The final: the top two play a game in each seat on the big board, and one is named champion."""

from game.core.errors import NoughtsError
from game.play.match import Match
from game.play.tournament.standings import Scoreboard
from game.ui.kit import STAGE, TOP_BAR, Box, Button, Canvas, Point, Widget, side_by_side, theme
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.match.playfields.playfield import Overlay
from game.ui.scenes.match.table import Table
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.faces import character, draw_face, pose_at
from game.ui.views.sparks import Fireworks

_GAMES = 2
_REST_SECONDS = 3.5
_BURST_SECONDS = 0.4
_SCORE = Box.around(TOP_BAR.centre, 720, TOP_BAR.height)
_PODIUM = STAGE.inset(90, 70)


class FinalScene(Scene):
    """The caller has asked for consent to run the finalists."""

    first_focus = "pause"

    def __init__(self, host: Host, board: Scoreboard) -> None:
        super().__init__(host)
        first, second = self._finalists = board.standings()[:2]
        self.players = tuple(board.tournament.players[each.entrant] for each in (first, second))
        self.points = [0.0, 0.0]
        self.over = False
        self._start = board.tournament.game.start
        self._forfeit = ""  # The cause of the last one.
        self._fireworks = Fireworks(_BURST_SECONDS, self._aim)
        self._begin(0)

    @property
    def champions(self) -> list[int]:
        """By seat. If the final is level the standings decide, unless they are level too."""
        ranks = [(self.points[seat], self._finalists[seat].share) for seat in (0, 1)]
        return [seat for seat in (0, 1) if ranks[seat] == max(ranks)]

    def widgets(self) -> list[Widget]:
        row, label = self.table.playfield.layout.buttons, "RESUME" if self.table.paused else "PAUSE"
        action = self._pause
        if self.over:
            row, label, action = _PODIUM.row(-52, 52), "THE STANDINGS", self.back
        button = Button("pause", row, action, label=label, lit=self.over, style=theme.ACTION)
        return [*side_by_side([button], row, 240), self.back_button()]

    def update(self, dt: float) -> bool:
        if self.over:
            if self.host.animated:
                self._fireworks.update(dt)
            return self.host.animated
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
            self._forfeit = as_sentence(error)
            self.host.toast(f"{match.player_of(match.position.turn).name} forfeits this game.")
            self._score(1 - match.seat_of(match.position.turn))
            return True
        if choice:
            match.play(choice)
            self.host.sound(table.playfield.sound_of(match.moves[-1]))
            table.follow()
            if match.finished:
                table.celebrate()
                self._score(match.winning_seat)
        return table.update(dt) or bool(choice)

    def close(self) -> None:
        self.table.close()

    def draw(self, canvas: Canvas) -> None:
        if self.over:
            self._draw_champions(canvas)
            return
        draw_title(canvas, "THE FINAL")
        words = f"Game {self._number + 1} of {_GAMES}: {self._scoreline()}"
        canvas.text(words, _SCORE, theme.NOTE, align="centre")
        self.table.draw(canvas, Overlay())
        self.table.sparks.draw(canvas)

    def _begin(self, number: int) -> None:
        self._number, self._rested = number, 0.0
        first, second = self.players
        self.table = Table(self.host, Match((first, second), self._start, x_seat=number % 2))

    def _pause(self) -> None:
        self.table.paused = not self.table.paused

    def _score(self, winner: int | None) -> None:
        for seat in (0, 1):
            self.points[seat] += 0.5 if winner is None else winner == seat

    def _move_on(self) -> None:
        self.table.close()
        if self._number + 1 < _GAMES:
            self._begin(self._number + 1)
        else:
            self.over = True
            self.host.sound("fanfare")

    def _scoreline(self) -> str:
        scores = (f"{points:g}".replace("0.5", "½").replace(".5", "½") for points in self.points)
        return ", ".join(
            f"{each.name} {score}" for each, score in zip(self.players, scores, strict=True)
        )

    def _aim(self) -> tuple[Point, theme.Colour]:
        rng = self.host.rng
        colour = character(self.players[rng.choice(self.champions)].face).colour
        return _PODIUM.at(rng.random(), rng.random() / 2), colour

    def _draw_champions(self, canvas: Canvas) -> None:
        champions = [self.players[seat] for seat in self.champions]
        self._fireworks.draw(canvas)
        title = "THE CHAMPION" if len(champions) == 1 else "JOINT CHAMPIONS"
        canvas.text(title, _PODIUM.row(0, 70), theme.LOGO, theme.ACCENT, "centre")
        for player, box in zip(champions, _PODIUM.row(80, 340).grid(len(champions)), strict=True):
            pose = pose_at(player.face, "gloating", self._fireworks.seconds, not self.host.animated)
            draw_face(canvas, player.face, Box.around(box.row(0, 280).centre, 280), pose)
            name = box.inset(10, 0).row(-56, 56)
            canvas.text(player.name, name, theme.Style("sentence", 44), align="centre")
        words = f"The final ended {self._scoreline()}."
        if self.points[0] == self.points[1]:
            words += (
                " The standings decide." if len(champions) == 1 else " The standings are level too."
            )
        canvas.paragraph(words, _PODIUM.row(432, 66), theme.CAPTION, align="centre", middle=True)
        if self._forfeit:
            forfeit = f"A game was forfeited. {self._forfeit}"
            canvas.paragraph(forfeit, _PODIUM.row(506, 88), colour=theme.BAD, align="centre")
