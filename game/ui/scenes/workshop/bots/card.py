"""What both games' report cards do: run the bot, show a game that it lost, and run it again."""

from abc import ABC, abstractmethod
from functools import partial

from game.play.bots.agents import Bot
from game.play.bots.file import read_bot
from game.play.marking.advice import PlayedGame
from game.play.marking.marks import PRINTED_LINES, BotMark, Card
from game.play.match import Match
from game.play.players import Player
from game.ui.kit import Box, Button, Canvas, Widget, side_by_side, theme
from game.ui.scenes.consent import with_consent
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.match.launchers import review_game
from game.ui.scenes.match.scene import start_match
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title, heading_of
from game.ui.views.boards import AnyBoardView, board_view
from game.ui.views.faces import Mood, Pose, draw_face
from game.workers.marks import fill_in_card
from game.workers.supervisor import Supervisor

RESULTS, _SIDE = Box(24, 72, 640, 628), Box(676, 72, 580, 628)
_PRINTED_HEIGHT, _LESSON_HEIGHT = 138, 120
TABLE = RESULTS.inset(20).row(150, 438)
LOOK_SECONDS = 0.5  # Between looks at a file, to see whether it has been edited.
_FACE = Box(RESULTS.x + 12, RESULTS.y + 10, 132, 132)
_WORDS = Box(_FACE.right + 10, RESULTS.y + 20, 466, 120)
_FAILURE = Box(24, 72, 1232, 628)
_BUTTONS = Box(24, 716, 1232, 52)


class CardScene(Scene, ABC):
    """It shows the `result`, or else runs the bot, for which the caller has asked for consent."""

    first_focus = "run"

    def __init__(self, host: Host, player: Player, result: BotMark | None = None) -> None:
        super().__init__(host)
        self.player = player
        self.result = result  # Once it is whole.
        self.earlier: BotMark | None = None  # The last one that came to a verdict.
        self.card = (result and result.card) or Card()
        self.edited = False
        self.picked: PlayedGame | None = None
        self.job: Supervisor[Card] = Supervisor(fill_in_card)
        self._since_look = 0.0
        if not result:
            self._start()

    @property
    def bot(self) -> Bot:
        assert self.player.bot
        return self.player.bot

    @property
    def failure(self) -> str:
        """Why there is no card."""
        return self.job.problem or self.card.failure

    @property
    def loss(self) -> PlayedGame | None:
        return None if self.failure else self.picked or self.card.shortest_loss

    @abstractmethod
    def verdict(self) -> tuple[str, str, Mood]:
        """A headline, a line beneath it, and the face to go with them."""

    @abstractmethod
    def draw_card(self, canvas: Canvas) -> None:
        """Draw the results in TABLE."""

    @abstractmethod
    def loss_words(self) -> tuple[str, str]:
        """A heading for the lost game, and the words to go under its board or in its place."""

    def annotate(self, canvas: Canvas, board: AnyBoardView, loss: PlayedGame) -> None:
        """Draw over the lost game's last position."""

    def widgets(self) -> list[Widget]:
        button = partial(Button, box=_BUTTONS, style=theme.ACTION)
        match = Match((Player.human(), self.player), self.bot.game.start)
        stops = self.job.running and not self.edited
        buttons: list[Widget] = [
            button(
                "run",
                action=self.job.stop if stops else self._run,
                label="STOP" if stops else "RUN THE EDITED FILE" if self.edited else "RUN AGAIN",
                lit=not stops,
                tip="" if stops else "Read the file as it is now, and test it again.",
            ),
            button(
                "review",
                action=self._review,
                label="REVIEW THIS GAME",
                enabled=bool(self.loss and not self.loss.record.forfeits),
            ),
            button("play", action=lambda: start_match(self.host, match), label="PLAY IT"),
        ]
        return [*side_by_side(buttons, _BUTTONS, 260), self.back_button()]

    def update(self, dt: float) -> bool:
        before = self.job.running, self.edited
        if cards := self.job.take():
            self.card = cards[-1]
        if before[0] and not self.job.running:
            self.job.stop()
            if result := self.job.result:
                self.result, self.card = result, result.card
        self._since_look += dt
        if self._since_look > LOOK_SECONDS:
            self._since_look, self.edited = 0, read_bot(self.bot.file.path) != self.bot.file
        return bool(cards) or before != (self.job.running, self.edited)

    def close(self) -> None:
        self.job.stop()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, f"REPORT CARD · {self.bot.game.name.upper()}")
        if self.failure:
            self._draw_failure(canvas)
            return
        headline, remark, mood = self.verdict()
        canvas.panel(RESULTS)
        draw_face(canvas, self.player.face, _FACE, Pose(mood))
        canvas.text(self.player.name, _WORDS.row(0, 32), theme.NAME)
        canvas.text(headline, _WORDS.row(38, 42), theme.HEADLINE, theme.ACCENT)
        canvas.text(remark, _WORDS.row(84, 26), theme.BODY, theme.QUIET)
        self.draw_card(canvas)
        self._draw_loss(canvas, self._draw_printed(canvas, _SIDE))

    def pick(self, played: PlayedGame) -> None:
        self.picked = played

    def _match_of(self, played: PlayedGame) -> Match:
        game = self.bot.game
        rival = Player.opponent(played.rival, game) if played.rival else Player.human()
        match = Match((rival, self.player), game.start, x_seat=int(played.mark == "X"))
        for move in played.record.moves:
            match.play(move)
        return match

    def _review(self) -> None:
        if loss := self.loss:
            review_game(self.host, self._match_of(loss), loss.mark)

    def _run(self) -> None:
        self.player = self.player.reloaded()
        with_consent(self.host, [self.player], self._start)

    def _start(self) -> None:
        if self.result and not self.failure:
            self.earlier = self.result
        self.result, self.card, self.picked, self.edited = None, Card(), None, False
        self.job.stop()
        self.job.start(self.bot.within(self.host.preferences.move_seconds))

    def _draw_loss(self, canvas: Canvas, panel: Box) -> None:
        heading, words = self.loss_words()
        draw_panel(canvas, panel, heading)
        if not (loss := self.loss):
            canvas.paragraph(words, panel.inset(70), theme.LEAD, theme.QUIET, "centre", middle=True)
            return
        ink = theme.MARK_COLOURS[loss.mark]
        canvas.text(f"Your bot is {loss.mark}", heading_of(panel), theme.SMALL, ink, "right")
        inside = panel.inset(16, 0).row(48, panel.height - 58)
        room = inside.row(0, inside.height - _LESSON_HEIGHT)
        board = board_view(self.bot.game, Box.around(room.centre, min(room.height, 460)))
        board.show(self._match_of(loss).position, animate=False)
        board.draw(canvas)
        self.annotate(canvas, board, loss)
        lesson = inside.row(-_LESSON_HEIGHT, _LESSON_HEIGHT)
        canvas.paragraph(words, lesson, theme.LEAD, align="centre", middle=True)

    def _draw_printed(self, canvas: Canvas, area: Box) -> Box:
        """Draw any warning or printed lines at the foot of the area, and return the rest of it."""
        printed, warning = self.card.printed, self.card.warning
        box = area.row(-_PRINTED_HEIGHT, _PRINTED_HEIGHT)
        inside = box.inset(16, 8).row(32, box.height - 48)
        if warning and not self.failure:
            draw_panel(canvas, box, "CHECK WHAT IT RETURNS")
            canvas.paragraph(f"{warning}.", inside, colour=theme.ACCENT)
        elif printed:
            draw_panel(canvas, box, "WHAT IT PRINTED LAST")
            for line, row in zip(printed, inside.grid(1, PRINTED_LINES), strict=False):
                canvas.text(line, row)
        else:
            return area
        return area.row(0, area.height - box.height - 12)

    def _draw_failure(self, canvas: Canvas) -> None:
        canvas.panel(panel := self._draw_printed(canvas, _FAILURE))
        column = Box.around(panel.centre, panel.width - 240, 450)
        draw_face(
            canvas, self.player.face, Box.around(column.row(0, 140).centre, 150), Pose("sulking")
        )
        canvas.text("No report card", column.row(144, 44), theme.HEADLINE, theme.BAD, "centre")
        message = as_sentence(self.failure)
        canvas.paragraph(message, column.row(192, 186), theme.LEAD, align="centre", middle=True)
        if not self.job.gave_up:
            advice = f"Fix the file, save it, and run it again.\n{self.bot.file.path}"
            canvas.paragraph(advice, column.row(-64, 64), colour=theme.QUIET, align="centre")
