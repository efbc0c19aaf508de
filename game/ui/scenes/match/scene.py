"""Playing a match of either game: the table, its buttons, and the ladder's stars."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.core.agent import Choice
from game.core.errors import NoughtsError
from game.core.text import plural
from game.play import ladder
from game.play.games import ULTIMATE
from game.play.match import Match
from game.play.nets import AnyNet, game_of_net
from game.play.players import Player
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.widgets import Button, Widget, side_by_side
from game.ui.scenes.consent import needs_consent, with_consent
from game.ui.scenes.dialog import Answer, Dialog, as_sentence
from game.ui.scenes.match.finale import FinaleScene
from game.ui.scenes.match.playfields.playfield import Overlay
from game.ui.scenes.match.review import ReviewScene
from game.ui.scenes.match.scores import draw_goal, tally
from game.ui.scenes.match.table import Table
from game.ui.scenes.match.ultimate_review import UltimateReviewScene
from game.ui.scenes.scene import Host, Scene

_FINALE_DELAY = 1.5
_TALLY = Box(345, 16, 590, 40)
_REASONS, _AID = TOP_BAR.strip(-312, 136), TOP_BAR.strip(-168, 116)
_BUTTON_WIDTH = 188


def start_match(host: Host, match: Match) -> None:
    """Open a new match. If it would take an unfinished game's place, ask first."""
    kept = host.saves.unfinished.get(match.game)
    if not kept or kept is match or not kept.human_has_moved or not match.human_seats:
        host.push(MatchScene(host, match))
        return
    message = (
        f"The game “{kept.title}” is {plural(len(kept.moves), 'move')} in. A new one takes its "
        "place as soon as you move."
    )
    answers = [
        Answer("new", "NEW GAME", lambda: host.push(MatchScene(host, match))),
        Answer("continue", "CONTINUE IT", lambda: host.push(MatchScene(host, kept))),
        Answer("cancel", "CANCEL"),
    ]
    host.push(Dialog(host, "Replace your unfinished game?", message, answers))


def play_net(host: Host, net: AnyNet) -> None:
    """Start a match between the player and a net, in whichever game the net plays."""
    start_match(host, Match((Player.human(), Player.of_net(net)), game_of_net(net).start))


def review_game(host: Host, match: Match, sides: str = "") -> None:
    """Open the review of any game, judged for these marks, or by default for its people."""
    review = UltimateReviewScene if match.game is ULTIMATE else ReviewScene
    scene = review(host, match, lambda: start_match(host, match))
    scene.sides = sides or scene.sides
    host.push(scene)


class MatchScene(Scene):
    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host)
        self.match = match
        match.reload_bots()
        self.table = Table(host, match)
        self.playfield = self.table.playfield
        self.hinted: tuple[int, ...] = ()
        self._squares = self.playfield.squares(self._click) if match.human_seats else []
        self._new_star = False
        self._to_ask = any(needs_consent(host, player) for player in match.players)
        self._finale_in: float | None = None
        self._focus_near(self.playfield.first_move)

    def widgets(self) -> list[Widget]:
        host, reasons = self.host, self.host.preferences.reasons
        cost = " This game will then earn no star." if self._star_at_stake else ""
        return [
            *self._squares,
            *self._buttons(cost),
            replace(self.back_button(), action=host.pop),
            Button(
                "reasons",
                _REASONS,
                lambda: host.prefer(reasons=not reasons),
                label="REASONS ON" if reasons else "REASONS OFF",
                enabled=len(self.match.human_seats) < 2,
                tip="Whether opponents say why they made each move.",
            ),
            *self.playfield.aids(_AID, cost, self._save),
        ]

    def key(self, key: int) -> None:
        if self.match.awaits_human and (move := self.playfield.move_for_key(key)) is not None:
            self._click(move)

    def back(self) -> None:
        if not self.playfield.take_back_key():
            super().back()

    def resume(self) -> None:
        if self.table.position is not self.match.position:  # A scene above has played on.
            self._follow()

    def close(self) -> None:
        self.table.close()
        if self.match is self.host.saves.unfinished.get(self.match.game):
            self.host.saves.keep_game(self.match)  # In case the disk was full last time.

    def update(self, dt: float) -> bool:
        if not self.controls.find(self.controls.focus):  # Its button has gone.
            self._focus_near(self.playfield.first_move)
        if self._to_ask:
            self._to_ask = False
            self._retry()
            return True
        was_thinking = self.table.thinker.busy
        try:
            if choice := self.table.due_move(dt):
                self._play(choice)
        except NoughtsError as error:
            choice = None
            self._tell_failure(error)
        if self._finale_in is not None:
            self._finale_in -= dt
            if self._finale_in <= 0:
                self._finale_in = None
                self.host.push(FinaleScene(self.host, self.match.game))
        self.table.discreet = self._star_at_stake
        return self.table.update(dt) or bool(choice) or was_thinking != self.table.thinker.busy

    def draw(self, canvas: Canvas) -> None:
        pointed = self.controls.pointed_in("square") if self.match.awaits_human else None
        self.table.draw(canvas, Overlay(None, self.hinted, pointed, self.controls.by_keyboard))
        canvas.text(tally(self.match), _TALLY, theme.BODY, theme.QUIET, "centre")
        if attempt := ladder.challenge(self.match):
            box = self.playfield.layout.note(self.match.human_seats[0])
            draw_goal(canvas, box, self.host.saves.records.value, attempt, self._new_star)

    def draw_over(self, canvas: Canvas) -> None:
        self.table.sparks.draw(canvas)

    def _buttons(self, cost: str) -> list[Widget]:
        match, table, row = self.match, self.table, self.playfield.layout.buttons
        button = partial(Button, box=row, style=theme.ACTION)
        undo_tip = f"Take back a move.{cost}" if cost else ""
        buttons = [
            button("undo", action=self._undo, label="UNDO", enabled=match.can_undo, tip=undo_tip)
        ]
        if match.position.finished:
            lit, rematch = self._what_next, partial(self._change, match.rematch)
            buttons += [
                button("rematch", action=rematch, label="REMATCH", lit=lit == "rematch"),
                button("review", action=self._review, label="REVIEW", enabled=bool(match.moves)),
            ]
            if ladder.challenge(match):
                label = "NEXT OPPONENT"
                buttons.append(button("next", action=self._move_on, label=label, lit=lit == "next"))
        else:
            if table.stuck:
                buttons.append(
                    button("retry", action=self._retry, label=self._retry_label, lit=True)
                )
            elif match.human_seats:
                label = "THINKING…" if match.awaits_human and table.thinker.busy else "HINT"
                hint = button("hint", action=self._hint, label=label, enabled=match.awaits_human)
                hint.tip = f"Suggest a move.{cost}" if cost else ""
                buttons.append(hint)
            else:
                label = "RESUME" if table.paused else "PAUSE"
                buttons.append(button("pause", action=self._toggle_pause, label=label))
                buttons.append(button("step", action=table.step, label="STEP"))
            restart = partial(self._change, match.restart)
            buttons.append(
                button("restart", action=restart, label="RESTART", enabled=bool(match.moves))
            )
        return side_by_side(buttons, row, _BUTTON_WIDTH)

    @property
    def _star_at_stake(self) -> bool:
        records = self.host.saves.records.value
        attempt = None if self.match.position.finished else ladder.challenge(self.match)
        return ladder.star_at_stake(records, attempt)

    @property
    def _what_next(self) -> str:
        """The button to suggest after a game: move on once this opponent's last star is won."""
        attempt = ladder.challenge(self.match)
        if not attempt or not self._new_star:
            return "rematch"
        stars = ladder.stars(self.host.saves.records.value, attempt.game, attempt.opponent)
        return "next" if stars == attempt.opponent.goal.stars else "rematch"

    @property
    def _retry_label(self) -> str:
        player = self.match.player_of(self.match.position.turn)
        if needs_consent(self.host, player):
            return "RUN THE BOT"
        return "RELOAD AND RETRY" if player.bot else "TRY AGAIN"

    def _retry(self) -> None:
        self.match.reload_bots()
        with_consent(self.host, self.match.players, self.table.follow)

    def _click(self, move: int) -> None:
        if not self.match.awaits_human:
            return
        if move in self.match.position.moves:
            self._play(move)
        else:
            self.playfield.refuse(move)

    def _play(self, move: int | Choice) -> None:
        self.match.play(move)
        if not self.match.position.finished:
            self.host.sound(self.playfield.sound_of(self.match.moves[-1]))
            self._follow()
            return
        earned = self._record()  # First, so that a crash here cannot lose a finished game.
        self._follow()
        self._new_star = earned
        self.controls.focus = self._what_next
        self.table.celebrate()
        self.host.sound("star" if earned else _ending_sound(self.match))

    def _toggle_pause(self) -> None:
        self.table.paused = not self.table.paused

    def _hint(self) -> None:
        def show(moves: tuple[int, ...]) -> None:
            self.hinted = moves

        self.match.assisted = True
        self._save()
        self.playfield.ask_for_hint(self.table.thinker, show)

    def _undo(self) -> None:
        self.table.paused = not self.match.human_seats  # Or the move would come straight back.
        self._change(self.match.undo)

    def _review(self) -> None:
        self.table.thinker.close()  # The review has a process of its own.
        review = UltimateReviewScene if self.match.game is ULTIMATE else ReviewScene
        self.host.push(review(self.host, self.match, self._follow))

    def _move_on(self) -> None:
        if self._finale_in is not None:  # A quick click must not skip it.
            self._finale_in = 0
            return
        attempt, records = ladder.challenge(self.match), self.host.saves.records.value
        assert attempt
        human = self.match.players[self.match.human_seats[0]]
        opponent = ladder.next_opponent(records, attempt)
        match = ladder.match_against(records, attempt.game, opponent, human)
        self.host.pop()
        start_match(self.host, match)

    def _tell_failure(self, error: NoughtsError) -> None:
        if not self.table.stuck:
            self.host.push(Dialog(self.host, "No hint", as_sentence(error)))
            return
        answers = [Answer("retry", self._retry_label, self._retry), Answer("wait", "WAIT")]
        player = self.match.player_of(self.match.position.turn)
        title = "The game is waiting" if player.bot else self.table.status().text
        self.host.push(Dialog(self.host, title, as_sentence(error), answers))

    def _change(self, change: Callable[[], None]) -> None:
        change()
        self._follow()

    def _follow(self) -> None:
        """Every change to the match ends here, so that the table and the save keep up."""
        self.hinted, self._new_star = (), False
        self._save()
        self.table.follow()
        focused = self.controls.find(self.controls.focus)
        if focused and focused.group == "square" and self.match.awaits_human:
            self._focus_near(focused.index)

    def _save(self) -> None:
        self.match.assisted |= self.playfield.coaching and not self.match.position.finished
        self.host.saves.keep_game(self.match)

    def _focus_near(self, move: int) -> None:
        """Put the keyboard's focus on a square where a move is allowed."""
        self.controls.focus = (
            self._squares[self.playfield.focus_after(move)].id if self._squares else "pause"
        )

    def _record(self) -> bool:
        """Enter the game in the ladder, once. Returns whether it earned a star."""
        attempt, records = ladder.challenge(self.match, with_bots=True), self.host.saves.records
        if not attempt or self.match.recorded:
            return False
        self.match.recorded = True
        earned = attempt.met and ladder.star_at_stake(records.value, attempt)
        records.update(lambda stored: ladder.with_game(stored, attempt))
        game = attempt.game
        if earned and ladder.total_stars(records.value, game) == ladder.all_stars(game):
            self._finale_in = _FINALE_DELAY
        return earned


def _ending_sound(match: Match) -> str:
    seats = match.human_seats if len(match.human_seats) == 1 else (0, 1)
    if any(map(match.success, seats)):
        return "win"
    return "draw" if match.winning_seat is None else "loss"
