"""The playing table: a board between two seats, with agents that take their turns."""

from game.core.lines import Mark
from game.core.text import plural
from game.noughts.coach.reasons import Explanation, explain, is_spoiler
from game.play.ladder import challenge
from game.play.match import Match, Move
from game.play.roster import ROSTER
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.marks import draw_mark
from game.ui.scenes.scene import Host
from game.ui.views.board import STROKE_SECONDS, BoardView
from game.ui.views.faces import Mood, Pose, character, draw_face, pose_at
from game.ui.views.sparks import Sparks

BOARD = Box(400, 100, 480, 480)
CARDS = (Box(48, 100, 312, 480), Box(920, 100, 312, 480))
STATUS = Box(240, 598, 800, 44)

_THINKING_SECONDS = {"slow": 1.2, "normal": 0.5, "fast": 0.15}
_BETWEEN_AGENTS = 0.7  # As a share of the above.
_HELD = Explanation(
    "Saved for the review",
    "You are playing for a star, so I keep my plans to myself until the end.",
)


def note_box(seat: int) -> Box:
    """Where a card shows an agent's reason, or a person's goal."""
    return CARDS[seat].inset(16).band(-186, 186)


class Table:
    def __init__(self, host: Host, match: Match) -> None:
        self.host, self.match = host, match
        self.board = BoardView(BOARD)
        self.board.show(match.position, animate=False)
        self.paused = False
        self.hold_reasons = False
        self._sparks = Sparks()
        self._thought = 0.0
        self._poses = [Pose(), Pose()]

    def agent_is_ready(self, dt: float) -> bool:
        """Let the agent on turn think. No move exists until it has, so none can go astray."""
        if not self.match.awaits_agent or self.paused:
            return False
        self._thought += dt
        needed = _THINKING_SECONDS[self.host.preferences.ai_speed]
        return self._thought >= needed * (1 if self.match.human_seats else _BETWEEN_AGENTS)

    def follow(self) -> None:
        """Catch up with a change to the match."""
        position = self.match.position
        just_won = position.winner if self.board.cells != position.cells else None
        self._thought = 0
        self.board.show(position, self.host.animated)
        if just_won and self.host.animated:
            for line in position.winning_lines:
                for step, square in enumerate(line):
                    centre, colour = self.board.squares[square].centre, theme.MARK_COLOURS[just_won]
                    self._sparks.burst(centre, colour, delay=STROKE_SECONDS + 0.07 * step)

    def update(self, dt: float) -> bool:
        moving, before = self.board.update(dt) or bool(self._sparks), self._poses
        self._sparks.update(dt)
        self._poses = [
            Pose()
            if player.is_human
            else pose_at(player.kind, self._mood(seat), self.host.clock, not self.host.animated)
            for seat, player in enumerate(self.match.players)
        ]
        return moving or before != self._poses

    def reason(self, seat: int) -> Explanation | None:
        """Why the agent in this seat made its latest move, if that may be shown."""
        mark = self.match.mark_of(seat)
        move = next((move for move in reversed(self.match.moves) if move.before.turn == mark), None)
        if not move or self.match.players[seat].is_human or not self.host.preferences.explanations:
            return None
        if self.hold_reasons and is_spoiler(move.before, move.choice.reason):
            return _HELD
        return explain(move.before, move.choice)

    def status(self) -> tuple[str, theme.Colour]:
        position = self.match.position
        if position.finished and not position.winner:
            return "A draw", theme.TEXT
        mark: Mark = position.winner or position.turn
        player = self.match.player_of(mark)
        namesakes = len({each.name for each in self.match.players}) == 1
        name = f"{player.name} ({mark})" if namesakes else player.name
        if position.winner:
            text = "You win!" if name == "You" else f"{name} wins!"
        elif player.is_human:
            text = "Your turn" if name == "You" else f"{name} to move"
        else:
            text = "Paused" if self.paused else f"{name} is thinking…"
        return text, theme.MARK_COLOURS[mark]

    def draw(self, canvas: Canvas, highlights: bool = True) -> None:
        last: Move | None = self.match.moves[-1] if self.match.moves else None
        why = self.reason(self.match.seat_of(last.before.turn)) if last and highlights else None
        if why and not self.match.position.finished:
            self.board.highlight(canvas, why)
            self.board.scores(canvas, why)
        self.board.draw(canvas)
        for seat in (0, 1):
            self._draw_card(canvas, seat)
        text, colour = self.status()
        canvas.text(text, STATUS, theme.HEADLINE, colour, "centre")

    def draw_sparks(self, canvas: Canvas) -> None:
        self._sparks.draw(canvas)

    def _mood(self, seat: int) -> Mood:
        """A face shows only what anyone can see on the board."""
        match = self.match
        if match.winning_seat is not None:
            happy = (match.winning_seat == seat) != (match.players[seat].kind == "loser")
            return "gloating" if happy else "sulking"
        on_turn = match.awaits_agent and match.mark_of(seat) == match.position.turn
        return "thinking" if on_turn and not self.paused else "calm"

    def _draw_card(self, canvas: Canvas, seat: int) -> None:
        match, card = self.match, CARDS[seat]
        player, mark, position = match.players[seat], match.mark_of(seat), match.position
        active = position.winner == mark if position.finished else position.turn == mark
        colour = theme.MARK_COLOURS[mark]
        canvas.panel(card, edge=colour if active else theme.EDGE, line=2.5 if active else 1)
        portrait = Box.around((card.centre[0], card.y + 106), 196)
        if player.is_human:
            draw_mark(canvas, mark, portrait)
        else:
            draw_face(canvas, player.kind, portrait, self._poses[seat])
            draw_mark(canvas, mark, Box(card.x + 8, card.y + 8, 52, 52))
        lines = card.inset(14, 0)
        styles = (theme.NAME, theme.LEAD)
        fitting = (each for each in styles if canvas.text_width(player.name, each) <= lines.width)
        style = next(fitting, theme.SMALL)
        canvas.paragraph(player.name, lines.band(196, 44), style, align="centre", middle=True)
        canvas.text(f"playing {mark}", lines.band(240, 24), theme.BODY, colour, "centre")
        if why := self.reason(seat):
            ink = theme.QUIET if why is _HELD else character(player.kind).colour
            draw_note(canvas, note_box(seat), why.title, why.sentence, ink)
        elif player.kind in ROSTER:
            motto = ROSTER[player.kind].motto
            canvas.paragraph(motto, note_box(seat), theme.LEAD, theme.QUIET, "centre", middle=True)
        elif not player.is_human or not challenge(match):
            # In the heading font, "0 wins" would read as "O wins".
            wins = plural(match.tally[seat], "win") if match.tally[seat] else "No wins yet"
            canvas.text(wins, note_box(seat), theme.HEADLINE, theme.QUIET, "centre")


def draw_note(canvas: Canvas, box: Box, title: str, sentence: str, colour: theme.Colour) -> None:
    canvas.panel(box, theme.GROUND, radius=10)
    inside = box.inset(14, 10)
    canvas.text(title.upper(), inside.band(0, 26), theme.LABEL, colour)
    canvas.paragraph(sentence, inside.band(30, inside.height - 26), theme.BODY)
