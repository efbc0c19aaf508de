"""Playing a match of either game: the table, its buttons, and the ladder's stars."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.core.agent import Choice
from game.core.errors import NoughtsError
from game.core.verdicts import Hint
from game.play import ladder
from game.play.coaches import COACHES
from game.play.match import Match
from game.ui.kit import TOP_BAR, Action, Box, Button, Canvas, Widget, theme
from game.ui.scenes.consent import needs_consent, with_consent
from game.ui.scenes.dialog import Answer, Dialog, as_sentence
from game.ui.scenes.match.finale import FinaleScene
from game.ui.scenes.match.giving_up import (
    ask_before_help,
    ask_to_replace,
    ask_to_resign,
    ask_to_restart,
)
from game.ui.scenes.match.playfields.playfield import Overlay
from game.ui.scenes.match.review.scene import ReviewScene
from game.ui.scenes.match.scores import draw_goal, tally
from game.ui.scenes.match.table import Table
from game.ui.scenes.scene import Host, Scene, choose_card, draw_note
from game.workers.thinking import Question

_FINALE_DELAY = 1.5
_TALLY = Box(345, 16, 590, 40)
_REASONS, _AID = TOP_BAR.column(-312, 136), TOP_BAR.column(-168, 116)


def start_match(host: Host, match: Match) -> None:
    """Open a new match. If it would take an unfinished game's place, ask first."""
    _make_room(host, match, lambda: host.push(MatchScene(host, match)))


def _make_room(host: Host, match: Match, begin: Action) -> None:
    kept = host.saves.in_the_way_of(match)
    if kept and (kept.human_has_moved or host.saves.leaving_loses(kept)) and match.human_seats:
        ask_to_replace(host, kept, begin, lambda: host.push(MatchScene(host, kept)))
    else:
        begin()


class MatchScene(Scene):
    """What a game counts for is up to its `Stakes`. The Nemesis's scene only looks different."""

    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host)
        self.match = match
        match.reload_bots()
        self.table = Table(host, match)
        self.table.shows_goal = match.against_nemesis or ladder.challenge(match) is not None
        self.playfield = self.table.playfield
        self.hint: Hint | None = None
        self._squares = self.playfield.board.widgets(self._click) if match.human_seats else []
        self.prize_won = False  # By the game on the board.
        self._to_ask = any(needs_consent(host, player) for player in match.players)
        self._finale_in: float | None = None
        self._focus_near(self.playfield.first_move)

    def widgets(self) -> list[Widget]:
        host, reasons = self.host, self.host.preferences.reasons
        return [
            *self._squares,
            *self._buttons(),
            replace(self.back_button(), action=host.pop),
            Button(
                "reasons",
                _REASONS,
                lambda: host.prefer(reasons=not reasons),
                label="REASONS ON" if reasons else "REASONS OFF",
                enabled=len(self.match.human_seats) < 2,
                tip="Whether opponents say why they made each move.",
            ),
            *self.playfield.aids(_AID, self._with_help),
        ]

    def key(self, key: int) -> None:
        if self.match.awaits_human and (move := self.playfield.move_for_key(key)) is not None:
            self._click(move)

    def back(self) -> None:
        if not self.playfield.take_back_key():
            super().back()

    def resume(self) -> None:
        if self.table.behind:  # A scene above has played on, or resigned.
            self._follow()

    def close(self) -> None:
        self.table.close()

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
        self.table.discreet = self._for_a_prize
        return self.table.update(dt) or bool(choice) or was_thinking != self.table.thinker.busy

    def draw(self, canvas: Canvas) -> None:
        pointed = self.controls.pointed_in("square") if self.match.awaits_human else None
        hinted = self.hint.moves if self.hint else ()
        self.table.draw(canvas, Overlay(None, hinted, pointed, self.controls.by_keyboard))
        canvas.text(self.score_line(), _TALLY, theme.BODY, theme.QUIET, "centre")
        if self.hint:
            note = self.playfield.layout.note(self.match.seat_of(self.match.position.turn))
            draw_note(canvas, note, "Hint", self.hint.why, theme.GOOD)
        elif self.table.shows_goal:
            self.draw_goal(canvas, self.playfield.layout.note(self.match.human_seats[0]))

    def draw_over(self, canvas: Canvas) -> None:
        self.table.sparks.draw(canvas)

    def score_line(self) -> str:
        return tally(self.match)

    def draw_goal(self, canvas: Canvas, box: Box) -> None:
        draw_goal(canvas, box, self.host.saves, self.match, self.prize_won)

    def begin_again(self, change: Action) -> None:
        """Make a change that starts a new game in this match."""

        def begin() -> None:
            change()
            if self.host.saves.prize_at_stake(self.match):
                self.playfield.coaching = False  # Left on, it would cost the prize unasked.
            self._follow()

        _make_room(self.host, self.match, begin)

    def onward_button(self) -> Button | None:
        """The way on from a finished game, which is lit if this opponent is now done with."""
        if not (attempt := ladder.challenge(self.match)):
            return None
        stars = ladder.stars(self.host.saves.records.value, attempt.game, attempt.opponent)
        is_done = self.prize_won and stars == attempt.opponent.goal.stars
        return self.button("next", "NEXT OPPONENT", self._move_on, lit=is_done)

    def buttons_after(self) -> list[Button]:
        """What is offered after a game, besides Undo. The lit one takes the focus."""
        match, saves, onward = self.match, self.host.saves, self.onward_button()
        swaps = ladder.rematch_swaps(saves.records.value, ladder.challenge(match))
        again = partial(self.begin_again, partial(match.rematch, swaps))
        rematch = self.button("rematch", "REMATCH", again)
        review = self.button("review", "REVIEW", self.review, enabled=bool(match.moves))
        if match.against_nemesis:
            rematch.enabled = saves.nemesis.record.unbeaten_level_in(match) is not None
        if not (onward and onward.lit):
            review.lit = match.against_nemesis and review.enabled and not match.success(0)
            rematch.lit = not review.lit
        return [rematch, review, onward] if onward else [rematch, review]

    def button(self, name: str, label: str, action: Action, **details: Any) -> Button:
        """One for the row under the board."""
        row = self.playfield.layout.buttons
        return Button(name, row, action, label=label, style=theme.ACTION, **details)

    def _buttons(self) -> list[Widget]:
        match = self.match
        ask = partial(self._with_help, "Undo", self._undo)
        undo = self.button("undo", "UNDO", ask, enabled=match.can_undo)
        others = self.buttons_after() if match.finished else self._buttons_during()
        places = self.playfield.layout.button_places
        return [replace(each, box=box) for each, box in zip([undo, *others], places, strict=False)]

    def _buttons_during(self) -> list[Button]:
        host, match, table, button = self.host, self.match, self.table, self.button
        if table.stuck:
            buttons = [button("retry", self._retry_label, self._retry, lit=True)]
        elif match.human_seats:
            label = "THINKING…" if match.awaits_human and table.thinker.busy else "HINT"
            ask = partial(self._with_help, "Hint", self._ask_for_hint)
            buttons = [button("hint", label, ask, enabled=match.awaits_human)]
        else:
            pause = button("pause", "RESUME" if table.paused else "PAUSE", self._toggle_pause)
            buttons = [pause, button("step", "STEP", table.step)]
        if host.saves.leaving_loses(match) and not table.stuck:  # A broken bot has beaten nobody.
            return [*buttons, button("resign", "RESIGN", lambda: ask_to_resign(host, self._resign))]
        restart = partial(ask_to_restart, host, match, partial(self.begin_again, match.restart))
        return [*buttons, button("restart", "RESTART", restart, enabled=bool(match.moves))]

    @property
    def _for_a_prize(self) -> bool:
        return not self.match.finished and self.host.saves.prize_at_stake(self.match)

    @property
    def _retry_label(self) -> str:
        player = self.match.player_of(self.match.position.turn)
        if needs_consent(self.host, player):
            return "RUN THE BOT"
        return "RELOAD THE BOT" if player.bot else "TRY AGAIN"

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
        if self.match.finished:
            # First, so that a crash in showing it cannot lose a finished game.
            self.prize_won = self.host.saves.end_game(self.match)
            self._end()
        else:
            self.host.sound(self.playfield.sound_of(self.match.moves[-1]))
            self._follow()

    def _resign(self) -> None:
        self.host.saves.resign_game(self.match)
        self._end()
        if self.match.moves:
            self.review()

    def _end(self) -> None:
        """Show the end of a game that the saves have paid out."""
        match, saves, earned = self.match, self.host.saves, self.prize_won
        has_all = ladder.total_stars(saves.records.value, match.game) == ladder.all_stars(
            match.game
        )
        if earned and has_all and not match.against_nemesis:
            self._finale_in = _FINALE_DELAY
        self._follow()
        self.prize_won = earned
        self.controls.focus = next(button.id for button in self.buttons_after() if button.lit)
        self.table.celebrate()
        self.host.sound("star" if earned else _ending_sound(self.match))

    def _toggle_pause(self) -> None:
        self.table.paused = not self.table.paused

    def _with_help(self, name: str, give_help: Action) -> None:
        """Once help has cost the prize, nothing is at stake, so this asks once a game."""

        def take() -> None:
            give_help()
            self._save()

        if self._for_a_prize:
            ask_before_help(self.host, self.match, name, take)
        else:
            take()

    def _ask_for_hint(self) -> None:
        def show(hint: Hint) -> None:
            self.hint = hint

        match = self.match
        match.take_help()
        reverse = match.avoids_lines(match.seat_of(match.position.turn))
        question = Question(COACHES[match.game].hint, reverse, match.position, match.game.slow)
        self.table.thinker.start(question, show)

    def _undo(self) -> None:
        self.table.paused = not self.match.human_seats  # Or the move would come straight back.
        self._change(self.match.undo)

    def review(self) -> None:
        self.table.thinker.close()  # The review has a process of its own.
        self.host.push(ReviewScene(self.host, self.match, self._try_again))

    def _try_again(self, moves_kept: int) -> None:
        self._change(partial(self.match.rewind, moves_kept))

    def _move_on(self) -> None:
        if self._finale_in is not None:  # A quick click must not skip it.
            self._finale_in = 0
            return
        attempt, records = ladder.challenge(self.match), self.host.saves.records.value
        assert attempt
        human = self.match.players[self.match.human_seats[0]]
        opponent = ladder.next_opponent(records, attempt)
        match = ladder.match_against(records, attempt.game, opponent, human)
        choose_card(self.host, attempt.game, opponent.id)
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

    def _change(self, change: Action) -> None:
        change()
        self._follow()

    def _follow(self) -> None:
        """Every change to the match ends here, so that the table and the save keep up."""
        self.hint, self.prize_won = None, False
        self._save()
        self.table.follow()
        focused = self.controls.find(self.controls.focus)
        if focused and focused.group == "square" and self.match.awaits_human:
            self._focus_near(focused.index)

    def _save(self) -> None:
        if self.playfield.coaching and not self.match.finished:
            self.match.take_help()
        self.host.saves.keep_game(self.match)

    def _focus_near(self, move: int) -> None:
        """Put the keyboard's focus on a square where a move is allowed."""
        self.controls.focus = (
            self._squares[self.playfield.focus_after(move)].id if self._squares else "pause"
        )


def _ending_sound(match: Match) -> str:
    seats = match.human_seats if len(match.human_seats) == 1 else (0, 1)
    if any(map(match.success, seats)):
        return "win"
    return "draw" if match.winning_seat is None else "loss"
