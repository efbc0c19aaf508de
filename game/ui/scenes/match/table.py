"""The playing table: a board between two seats, with agents that take their turns."""

from functools import partial

from game.core.agent import Choice
from game.core.errors import NoughtsError
from game.core.text import plural
from game.noughts.coach.reasons import Explanation
from game.play.coaches import COACHES, HELD
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.match import Match
from game.ui.kit import Box, Canvas, draw_mark, theme
from game.ui.scenes.consent import needs_consent
from game.ui.scenes.match.playfields.noughts import NoughtsPlayfield
from game.ui.scenes.match.playfields.playfield import Overlay, Playfield, Status
from game.ui.scenes.match.playfields.ultimate import UltimatePlayfield
from game.ui.scenes.scene import Host, draw_note
from game.ui.views.board import STROKE_SECONDS
from game.ui.views.faces import Mood, Pose, character, draw_face, pose_at
from game.ui.views.sparks import Sparks
from game.workers.thinking import Question, Thinker, choose_move

_PLAYFIELDS: dict[Game, type[Playfield]] = {NOUGHTS: NoughtsPlayfield, ULTIMATE: UltimatePlayfield}
_THINKING_SECONDS = {"slow": 1.2, "normal": 0.5, "fast": 0.15}  # At the least.
_LARGEST_PORTRAIT, _NAME_HEIGHT = 272, 82
_BETWEEN_AGENTS = 0.7  # As a share of the above.
_REASONS_WAIT = "Reasons come after the game."
# By whether the game ended as an opponent wanted, when it did not have the last move.
_PARTING_WORDS = {
    True: Explanation("Good game", "That one went my way."),
    False: Explanation("Well played", "You got the better of me."),
    None: Explanation("Good game", "Neither of us could win that one."),
}


class Table:
    def __init__(self, host: Host, match: Match) -> None:
        self.host, self.match = host, match
        self.playfield = _PLAYFIELDS[match.game](host, match)
        self.thinker = Thinker()
        self.paused = False
        self.shows_goal = False  # Whether the scene draws a goal on the person's card.
        self.stuck = False  # The agent on turn has failed to move, or may not be run.
        self.discreet = False
        self.speech = ""  # What the agent in seat 1 is saying, in place of its reasons.
        self.feeling: Mood | None = None  # Its mood meanwhile.
        self.sparks = Sparks()
        self._choice: Choice | None = None
        self._waited = 0.0
        self._stepping = False
        self._poses = [Pose(), Pose()]
        if any(player.slow for player in match.players):
            self.thinker.warm_up()
        self.follow(animate=False)

    def follow(self, animate: bool = True) -> None:
        """Catch up with a change to the match. Whatever was being thought is dropped."""
        match = self.match
        self._followed = match.position, match.resigned
        self.playfield.follow(animate and self.host.animated)
        self.thinker.cancel()
        self._choice, self._waited, self._stepping, self.stuck = None, 0, False, False
        player = match.player_of(match.position.turn)
        if needs_consent(self.host, player):
            self.stuck = not match.finished
        elif player.agent and not match.finished:
            work = partial(choose_move, seed=self.host.rng.getrandbits(64))
            agent = player.agent_within(self.host.preferences.move_seconds)
            self.thinker.start(Question(work, agent, match.position, player.slow), self._hold)

    @property
    def behind(self) -> bool:
        """Whether the match has changed since the last `follow`."""
        return self._followed != (self.match.position, self.match.resigned)

    def step(self) -> None:
        """Pause after the next move, which comes as soon as it has been thought of."""
        self.paused = self._stepping = True

    def due_move(self, dt: float) -> Choice | None:
        """The agent's move, once it is time to play it. An agent that fails raises, once."""
        try:
            self.thinker.poll()
        except NoughtsError:
            self.stuck = self.match.awaits_agent
            raise
        if self.paused:
            return self._choice if self._stepping else None
        self._waited += dt
        needed = _THINKING_SECONDS[self.host.preferences.ai_speed]
        if not self.match.human_seats:
            needed *= _BETWEEN_AGENTS
        return self._choice if self._waited >= max(needed, self.playfield.reading_seconds) else None

    def celebrate(self) -> None:
        """Sparks for whoever got what they wanted, but never at a lone player's expense."""
        match = self.match
        seats = match.human_seats if len(match.human_seats) == 1 else (0, 1)
        for seat in filter(match.success, seats if self.host.animated else ()):
            card = self.playfield.layout.cards[seat]
            spots = [card.at(across, 0.22) for across in (0.25, 0.5, 0.75)]
            if seat == match.winning_seat:
                spots = self.playfield.winning_spots()
            for step, spot in enumerate(spots):
                colour = theme.MARK_COLOURS[match.mark_of(seat)]
                self.sparks.burst(spot, colour, delay=STROKE_SECONDS + 0.07 * (step % 3))

    def update(self, dt: float) -> bool:
        moving, before = self.playfield.board.update(dt) or bool(self.sparks), self._poses
        self.sparks.update(dt)
        still = not (self.host.animated and self.host.focused)
        self._poses = [
            Pose()
            if player.is_human
            else pose_at(player.face, self.mood(seat), self.host.clock, still)
            for seat, player in enumerate(self.match.players)
        ]
        return moving or before != self._poses

    def close(self) -> None:
        self.thinker.close()

    def reason(self, seat: int) -> Explanation | None:
        """Why the agent in this seat made its latest move, if that may be shown."""
        move = self.match.last_move_of(seat)
        if not move or self.match.players[seat].is_human or not self.host.preferences.reasons:
            return None
        if (self.match.finished and move is not self.match.moves[-1]) or self.match.resigned:
            return _PARTING_WORDS[self.match.success(seat)]
        return COACHES[self.match.game].explain(move.before, move.choice, self.discreet)

    def mood(self, seat: int) -> Mood:
        """A face shows only what anyone can see on the board."""
        match = self.match
        if (success := match.success(seat)) is not None:
            return "gloating" if success else "sulking"
        if seat and self.feeling:
            return self.feeling
        on_turn = match.awaits_agent and match.mark_of(seat) == match.position.turn
        return "thinking" if on_turn and not self._resting else "calm"

    def status(self) -> Status:
        match, position = self.match, self.match.position
        mark = position.winner or position.turn
        player, colour = match.player_of(mark), theme.MARK_COLOURS[mark]
        namesakes = len({each.name for each in match.players}) == 1
        name = f"{player.name} ({mark})" if namesakes else player.name
        if match.resigned:
            return Status(f"{match.players[match.human_seats[0]].name} resigned", theme.TEXT)
        if position.finished:
            return self._ending(name, colour)
        if player.is_human:
            return Status("Your turn" if name == "You" else f"{name} to move", colour)
        if needs_consent(self.host, player):
            return Status(f"{name} may not run yet", theme.QUIET)
        if self.stuck:
            return Status(f"{name} cannot move", theme.BAD)
        return Status("Paused" if self._resting else f"{name} is thinking…", colour)

    def draw(self, canvas: Canvas, overlay: Overlay) -> None:
        match = self.match
        for seat in (0, 1):
            self._draw_card(canvas, seat)
        why = self.reason(match.seat_of(match.moves[-1].before.turn)) if match.moves else None
        self.playfield.draw(canvas, overlay._replace(why=why), self.status())

    @property
    def _resting(self) -> bool:
        return self.stuck or (self.paused and not self._stepping)

    def _hold(self, choice: Choice) -> None:
        self._choice = choice

    def _ending(self, winner: str, colour: theme.Colour) -> Status:
        match = self.match
        seat = next((seat for seat in (0, 1) if match.goal_of(seat)), None)
        met = seat is not None and match.success(seat)
        if match.winning_seat is None:
            return Status("A draw: goal met!", theme.GOOD) if met else Status("A draw", theme.TEXT)
        if seat is None or not match.avoids_lines(seat):
            return Status("You win!" if winner == "You" else f"{winner} wins!", colour)
        if met:
            return Status(f"{winner} made a line: goal met!", theme.GOOD)
        return Status(f"{winner} made a line: goal missed", theme.BAD)

    def _draw_card(self, canvas: Canvas, seat: int) -> None:
        match, layout = self.match, self.playfield.layout
        card, note = layout.cards[seat], layout.note(seat)
        player, mark, position = match.players[seat], match.mark_of(seat), match.position
        active = match.success(seat) if match.finished else position.turn == mark
        colour = theme.MARK_COLOURS[mark]
        canvas.panel(card, edge=colour if active else theme.EDGE, line=2.5 if active else 1)
        above = card.row(0, note.y - card.y - _NAME_HEIGHT)
        portrait = Box.around(above.moved(0, 8).centre, min(above.height, _LARGEST_PORTRAIT))
        if player.is_human:
            draw_mark(canvas, mark, portrait)
        else:
            draw_face(canvas, player.face, portrait, self._poses[seat])
            draw_mark(canvas, mark, Box(card.x + 8, card.y + 8, 52, 52))
        lines = card.inset(14, 0).row(above.height, _NAME_HEIGHT)
        styles = (theme.NAME, theme.LEAD)
        fitting = (each for each in styles if canvas.text_width(player.name, each) <= lines.width)
        style = next(fitting, theme.SMALL)
        canvas.paragraph(player.name, lines.row(0, 44), style, align="centre", middle=True)
        canvas.text(f"playing {mark}", lines.row(44, 24), theme.BODY, colour, "centre")
        self._draw_note(canvas, seat, note)

    def _draw_note(self, canvas: Canvas, seat: int, note: Box) -> None:
        match, player, why = self.match, self.match.players[seat], self.reason(seat)
        speech = self.speech if seat else ""
        has_no_reason = speech or (match.last_move_of(seat) and not (why or player.is_human))
        if has_no_reason and self.discreet and self.host.preferences.reasons:
            note, foot = note.row(0, note.height - 30), note.row(-22, 22)
            canvas.text(_REASONS_WAIT, foot, theme.SMALL, theme.QUIET, "centre")
        if speech:
            _draw_speech(canvas, note.row(0, 150), speech, character(player.face).colour)
        elif why:
            ink = theme.QUIET if why is HELD else character(player.face).colour
            draw_note(canvas, note, why.title, why.sentence, ink)
        elif player.motto:
            canvas.paragraph(player.motto, note, theme.LEAD, theme.QUIET, "centre", middle=True)
        elif not (player.is_human and self.shows_goal):
            # In the heading font, "0 wins" would read as "O wins".
            wins = plural(match.tally[seat], "win") if match.tally[seat] else "No wins yet"
            canvas.text(wins, note, theme.HEADLINE, theme.QUIET, "centre")


def _draw_speech(canvas: Canvas, box: Box, speech: str, colour: theme.Colour) -> None:
    """A bubble that points up at its speaker."""
    x, y = box.at(0.5, 0)
    point = [(x - 12, y + 1), (x, y - 11), (x + 12, y + 1)]
    canvas.panel(box, theme.GROUND, colour, radius=18, line=2)
    canvas.wash([*point, (x + 12, y + 3), (x - 12, y + 3)], theme.GROUND, 1)
    canvas.line(point, colour, 2)
    canvas.paragraph(speech, box.inset(18, 10), theme.CAPTION, align="centre", middle=True)
