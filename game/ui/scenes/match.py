"""Playing a match: the table, its buttons, the coach, and the ladder's stars."""

from collections.abc import Callable
from functools import partial

from game.core.results import Result
from game.core.text import plural
from game.noughts.coach.verdicts import advice, label
from game.noughts.solver import analyse
from game.play import ladder
from game.play.match import Match, Player
from game.play.nets import AnyNet
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.marks import draw_stars
from game.ui.kit.widgets import Button, Widget
from game.ui.scenes.finale import FinaleScene
from game.ui.scenes.review import ReviewScene
from game.ui.scenes.scene import Host, Scene
from game.ui.scenes.table import Table, draw_note, note_box
from game.ui.views.board import SQUARE_KEYS

RESULT_COLOURS = {Result.WIN: theme.GOOD, Result.DRAW: theme.TEXT, Result.LOSS: theme.BAD}
_FINALE_DELAY = 1.5
_TALLY = Box(345, 16, 590, 40)
_BUTTONS = Box(400, 658, 480, 48).grid(3, gap=12)
_MOVES = Box(48, 728, 1184, 44)


def play_net(host: Host, net: AnyNet) -> None:
    """Start a match between the player and a net."""
    host.push(MatchScene(host, Match((Player.human(), Player.of_net(net)))))


class MatchScene(Scene):
    first_focus = "square 4"

    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host)
        self.match = match
        self.table = Table(host, match)
        self.coaching = False
        self.hinted: tuple[int, ...] = ()
        self._new_star = False
        self._finale_in: float | None = None
        if not match.human_seats:
            self.controls.focus = "pause"

    def widgets(self) -> list[Widget]:
        host, match, explaining = self.host, self.match, self.host.preferences.explanations
        cost = " This game will then earn no star." if self._star_at_stake else ""
        button = partial(Button, style=theme.ACTION)
        undo = button(
            "undo",
            _BUTTONS[0],
            self._undo,
            label="UNDO",
            enabled=match.can_undo,
            tip=f"Take back a move.{cost}" if cost else "",
        )
        restart = button(
            "restart",
            _BUTTONS[2],
            partial(self._change, match.restart),
            label="RESTART",
            enabled=bool(match.moves),
        )
        if match.position.finished:
            rematch = button(
                "rematch",
                _BUTTONS[1],
                partial(self._change, match.rematch),
                label="REMATCH",
                lit=True,
            )
            review = button(
                "review",
                _BUTTONS[2],
                lambda: host.push(ReviewScene(host, match, self._follow)),
                label="REVIEW",
                enabled=bool(match.moves),
            )
            row = [undo, rematch, review]
        elif match.human_seats:
            row = [
                undo,
                button(
                    "hint",
                    _BUTTONS[1],
                    self._hint,
                    label="HINT",
                    enabled=match.awaits_human,
                    tip=f"Show a best move.{cost}",
                ),
                restart,
            ]
        else:
            pause = button(
                "pause",
                _BUTTONS[1],
                self._toggle_pause,
                label="RESUME" if self.table.paused else "PAUSE",
            )
            step = button("step", _BUTTONS[2], self._step, label="STEP")
            restart.box = _BUTTONS[2].moved(_BUTTONS[2].width + 12, 0)
            row = [undo, pause, step, restart]
            for each in row:
                each.box = each.box.moved(-(_BUTTONS[2].width + 12) / 2, 0)
        return [
            *(self.table.board.widgets(self._click) if match.human_seats else []),
            *row,
            self.back_button(),
            Button(
                "explain",
                TOP_BAR.strip(-312, 136),
                lambda: host.prefer(explanations=not explaining),
                label=f"REASONS {'ON' if explaining else 'OFF'}",
                enabled=len(match.human_seats) < 2,
                tip="Whether opponents explain their moves.",
            ),
            Button(
                "coach",
                TOP_BAR.strip(-168, 116),
                self._toggle_coach,
                label=f"COACH {'ON' if self.coaching else 'OFF'}",
                lit=self.coaching,
                tip=(
                    "Mark each free square as a win, draw or loss, and in how many of the "
                    f"winner's moves.{cost}"
                ),
            ),
        ]

    def key(self, key: int) -> None:
        if key in SQUARE_KEYS:
            self._click(SQUARE_KEYS[key])

    def close(self) -> None:
        self.host.saves.keep_game(self.match)

    def update(self, dt: float) -> bool:
        moved = self.table.agent_is_ready(dt)
        if moved:
            self._move(partial(self.match.play_agent, self.host.rng))
        if self._finale_in is not None:
            self._finale_in -= dt
            if self._finale_in <= 0:
                self._finale_in = None
                self.host.push(FinaleScene(self.host))
        self.table.hold_reasons = self._star_at_stake
        return self.table.update(dt) or moved

    def draw(self, canvas: Canvas) -> None:
        board, position = self.table.board, self.match.position
        board.tint(canvas, self.hinted, theme.GOOD, ring=True)
        self.table.draw(canvas, highlights=not self.coaching and not self.hinted)
        hovered = self.controls.pointed_in(board.name) if self.match.awaits_human else None
        if hovered in position.moves:
            board.ghost(canvas, hovered, position.turn)
        if self.coaching and (self.match.awaits_human or not self.match.human_seats):
            for square, value in analyse(position).items():
                board.note(
                    canvas,
                    square,
                    label(value),
                    RESULT_COLOURS[value.result],
                    low=square == hovered,
                )
        else:
            for square in self.hinted:
                board.note(canvas, square, "hint", theme.GOOD, low=square == hovered)
        canvas.text(self._tally(), _TALLY, theme.BODY, theme.QUIET, "centre")
        self._draw_goal(canvas)
        moves = "  ·  ".join(map(str, self.match.moves))
        canvas.paragraph(moves, _MOVES, colour=theme.QUIET, align="centre")

    def draw_over(self, canvas: Canvas) -> None:
        self.table.draw_sparks(canvas)

    @property
    def _star_at_stake(self) -> bool:
        game = ladder.challenge(self.match)
        return not self.match.position.finished and ladder.star_at_stake(
            self.host.saves.records.value, game
        )

    def _click(self, square: int) -> None:
        if self.match.awaits_human and square in self.match.position.moves:
            self._move(partial(self.match.play, square))

    def _step(self) -> None:
        self.table.paused = True
        self._move(partial(self.match.play_agent, self.host.rng))

    def _toggle_pause(self) -> None:
        self.table.paused = not self.table.paused

    def _toggle_coach(self) -> None:
        self.coaching = not self.coaching
        self._note_help(self.coaching)

    def _hint(self) -> None:
        against_loser = any(player.kind == "loser" for player in self.match.players)
        self.hinted = advice(self.match.position, reverse=against_loser)
        self._note_help(True)

    def _note_help(self, helped: bool) -> None:
        self.match.assisted |= helped and not self.match.position.finished
        self.host.saves.keep_game(self.match)

    def _move(self, play: Callable[[], None]) -> None:
        sound = self.match.position.turn
        play()
        if not self.match.position.finished:
            self.host.sound(sound)
            self._follow()
            return
        earned = self._record()  # First, so that a crash here cannot lose a finished game.
        self._follow()
        self._new_star = earned
        self.controls.focus = "rematch"
        self.host.sound("star" if earned else self._ending_sound())

    def _undo(self) -> None:
        self.table.paused = not self.match.human_seats  # Or the move would come straight back.
        self._change(self.match.undo)

    def _change(self, change: Callable[[], None]) -> None:
        change()
        self._follow()

    def _follow(self) -> None:
        """Every change to the match ends here, so that the table and the save keep up."""
        self.hinted, self._new_star = (), False
        if self.controls.focus in ("rematch", "review") and not self.match.position.finished:
            self.controls.focus = self.first_focus if self.match.human_seats else "pause"
        self._note_help(self.coaching)
        self.table.follow()

    def _record(self) -> bool:
        """Enter the game in the ladder, once. Returns whether it earned a star."""
        game, records = ladder.challenge(self.match), self.host.saves.records
        if not game or self.match.recorded:
            return False
        self.match.recorded = True
        earned = game.met and ladder.star_at_stake(records.value, game)
        records.update(lambda stored: ladder.with_game(stored, game))
        if earned and ladder.total_stars(records.value) == ladder.ALL_STARS:
            self._finale_in = _FINALE_DELAY
        return earned

    def _ending_sound(self) -> str:
        winner, humans = self.match.winning_seat, self.match.human_seats
        if winner is None:
            return "draw"
        against_loser = self.match.players[1 - winner].kind == "loser"
        return "win" if not humans or (winner in humans and not against_loser) else "loss"

    def _tally(self) -> str:
        *wins, draws = self.match.tally
        if len(self.match.human_seats) == 1:
            seat = self.match.human_seats[0]
            counts: tuple[str, ...] = (
                plural(wins[seat], "win"),
                plural(draws, "draw"),
                plural(wins[1 - seat], "loss", "losses"),
            )
        else:
            counts = (f"{wins[0]:,} : {wins[1]:,}", plural(draws, "draw"))
        return "   ·   ".join((f"Round {self.match.round:,}", *counts))

    def _draw_goal(self, canvas: Canvas) -> None:
        game, records = ladder.challenge(self.match), self.host.saves.records.value
        if not game:
            return
        goal, stars = ladder.GOALS[game.opponent], ladder.stars(records, game.opponent)
        record = records.get(game.opponent, ladder.Record())
        if self._new_star:
            sentence = "You earned a star!"
        elif self._star_at_stake:
            sentence = "Do it with no hint, coach or undo to earn a star."
        elif stars == goal.stars:
            sentence = "Done. How long can you keep it up?"
        elif game.mark in record.met_as:
            sentence = "Half done. A rematch swaps the marks."
        else:
            sentence = "No star this time." if game.unaided else "A game with help earns no star."
        box = note_box(self.match.human_seats[0])
        draw_note(canvas, box, f"Goal: {goal.wording}", sentence, theme.ACCENT)
        row = box.inset(14, 12).band(-32, 32)
        draw_stars(canvas, row, stars, goal.stars)
        streak = f"streak {record.streak:,} · best {record.best_streak:,}"
        canvas.text(streak, row.strip(68, row.width - 68), colour=theme.QUIET, align="right")
