"""The player's bots: where each one is, and the ways to try it."""

from functools import partial
from pathlib import Path

from game.play import ladder
from game.play.bots.file import BotFile
from game.play.games import GAMES, NOUGHTS, Game
from game.play.match import Match
from game.play.players import BOT_FACE, Player, face_of, told_apart
from game.ui.kit import Box, Button, Canvas, Scroller, Widget, choice_list, theme
from game.ui.scenes.dialog import Answer, Dialog, attempt, copy
from game.ui.scenes.match.scene import start_match
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title, heading_of
from game.ui.scenes.workshop.bots.card import LOOK_SECONDS
from game.ui.scenes.workshop.bots.open_card import open_card
from game.ui.scenes.workshop.custom import CustomScene
from game.ui.views.faces import Pose, draw_face

_LIST, _BOT = Box(24, 72, 360, 700), Box(396, 72, 860, 700)
_ROWS = _LIST.inset(16).row(40, 480).grid(1, 10, gap=6)
_HOW, _NEW = _LIST.inset(16).row(-130, 66), _LIST.inset(16).row(-52, 52)
_FACE = Box(_BOT.x + 16, _BOT.y + 20, 196, 196)
_WORDS = Box(_FACE.right + 16, _BOT.y + 32, 604, 200)
_FILE_BUTTONS = _WORDS.row(136, 40).column(0, 332).grid(2, gap=12)
_STATE = _BOT.inset(28).row(212, 72)
_GAMES = dict(zip(GAMES.values(), _BOT.inset(28).row(-344, 344).grid(2, gap=20), strict=True))
_FIRST_BOT = Box.around((640, 560), 300, 58)
_CARD_HOLDS = {
    "noughts": "Its mark out of 100, and a game that beats it.",
    "ultimate": "Ten games against each opponent in turn, until one beats it.",
}


class BotsScene(Scene):
    def __init__(self, host: Host, chosen: Path | None = None) -> None:
        super().__init__(host)
        self.files: list[BotFile] = []
        self._names: list[str] = []
        self._scroller = Scroller(len(_ROWS), lambda: len(self.files))
        self._since_look = 0.0
        self.resume()
        self._choose(chosen)
        self.controls.focus = f"card {self.chosen.games[0]}" if self.files else "new"

    @property
    def chosen(self) -> BotFile:
        return next((file for file in self.files if file.path == self._path), self.files[0])

    def widgets(self) -> list[Widget]:
        new = Button(
            "new",
            _NEW if self.files else _FIRST_BOT,
            partial(attempt, self.host, "No new bot", self._write_starter),
            label="NEW BOT",
            lit=not self.files,
            style=theme.ACTION if self.files else theme.HEADING,
            tip="Write a short starter file for you to edit.",
        )
        if not self.files:
            return [new, self.back_button()]
        file = self.chosen
        paths = [each.path for each in self.files]
        top, chosen = self._scroller.step, paths.index(file.path)
        rows = choice_list(
            "bot", _ROWS, self._names, top, chosen, lambda index: self._choose(paths[index])
        )
        rows += self._scroller.arrows("bots", heading_of(_LIST).column(-64, 64), upright=True)
        copy_path = partial(copy, self.host, str(file.path))
        removal = "FORGET IT" if self.host.saves.bots.is_linked(file) else "REMOVE"
        return [
            *rows,
            *(widget for game in file.games for widget in self._game_buttons(GAMES[game])),
            Button("copy", _FILE_BUTTONS[0], copy_path, label="COPY THE PATH"),
            Button("remove", _FILE_BUTTONS[1], partial(self._ask_to_remove, file), label=removal),
            new,
            self.back_button(),
        ]

    def scroll(self, rows: int) -> None:
        self._scroller.scroll(rows)

    def resume(self) -> None:
        files, self._since_look = self.host.saves.bots.files(), 0
        if files != self.files:
            players = told_apart([Player.of_bot(file, NOUGHTS) for file in files])
            self.files, self._names = files, [player.name for player in players]

    def update(self, dt: float) -> bool:
        before = self.files
        self._since_look += dt
        if self._since_look > LOOK_SECONDS:
            self.resume()
        return self.files != before

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "YOUR BOTS")
        if not self.files:
            self._draw_welcome(canvas)
            return
        file = self.chosen
        draw_panel(canvas, _LIST, "BOTS")
        how = "To add a bot of your own, drop its .py file on this window, or paste its path."
        canvas.paragraph(how, _HOW, colour=theme.QUIET, align="centre", middle=True)
        canvas.panel(_BOT)
        draw_face(canvas, face_of(file), _FACE, Pose("sulking" if file.problem else "calm"))
        canvas.text(self._names[self.files.index(file)], _WORDS.row(0, 44), theme.NAME)
        canvas.paragraph(str(file.path), _WORDS.row(48, 84), colour=theme.QUIET)
        state, colour = "Edit the file in any editor. Each game reads it afresh.", theme.TEXT
        if file.problem:
            state, colour = f"It cannot run: {file.problem} ({file.place(file.line)}).", theme.BAD
        canvas.paragraph(state, _STATE, theme.BODY, colour, "centre", middle=True)
        for game, box in _GAMES.items():
            self._draw_game(canvas, game, box)

    def _draw_welcome(self, canvas: Canvas) -> None:
        column = Box.around((640, 400), 680, 600)
        draw_face(canvas, BOT_FACE, Box.around(column.at(0.5, 0.16), 220), Pose())
        title = "A bot is one Python file"
        canvas.text(title, column.row(214, 44), theme.HEADLINE, align="centre")
        words = (
            "It has a function that is given the board, and returns a move. Write one, see how it "
            "loses, and make it better."
        )
        canvas.paragraph(words, column.row(278, 110), theme.LEAD, align="centre")
        ways = f"Or drop a .py file on this window, or put it in\n{self.host.saves.bots.folder}"
        canvas.paragraph(ways, column.row(520, 110), colour=theme.QUIET, align="centre")

    def _draw_game(self, canvas: Canvas, game: Game, box: Box) -> None:
        plays, inside = game.id in self.chosen.games, box.inset(20)
        canvas.panel(box, theme.GROUND)
        ink = theme.TEXT if plays else theme.FAINT
        canvas.text(game.name.upper(), inside.row(0, 32), theme.HEADING, ink, "centre")
        if not plays:
            words = f'To play this too, add "{game.id}" to its GAMES.'
            canvas.paragraph(words, inside.inset(30, 40), theme.BODY, theme.QUIET, "centre", True)
            return
        canvas.paragraph(
            _CARD_HOLDS[game.id], inside.row(110, 48), colour=theme.QUIET, align="centre"
        )
        opponent = ladder.bot_opponent(Player.of_bot(self.chosen, game))
        record = ladder.record_of(self.host.saves.records.value, game, opponent)
        words = f"You: {record.wins:,} won · {record.draws:,} drawn · {record.losses:,} lost"
        words = words if record.games else "You have not played it yet."
        canvas.text(words, inside.row(-32, 28), colour=theme.QUIET, align="centre")

    def _game_buttons(self, game: Game) -> list[Widget]:
        host, player, inside = self.host, Player.of_bot(self.chosen, game), _GAMES[game].inset(20)
        play, custom = inside.row(-92, 48).grid(2, gap=12)
        return [
            Button(
                f"card {game.id}",
                inside.row(46, 54),
                partial(open_card, host, player),
                label="REPORT CARD",
                lit=True,
                style=theme.HEADING,
            ),
            Button(
                f"play {game.id}",
                play,
                lambda: start_match(host, Match((Player.human(), player), game.start)),
                label="PLAY IT",
            ),
            Button(
                f"custom {game.id}",
                custom,
                lambda: host.push(CustomScene(host, game.start, player)),
                label="CUSTOM MATCH",
            ),
        ]

    def _choose(self, path: Path | None) -> None:
        self._path = path
        if self.files:
            self._scroller.reveal(self.files.index(self.chosen))

    def _write_starter(self) -> None:
        file = self.host.saves.bots.write_starter()
        self.resume()
        self._choose(file.path)
        self.controls.focus = f"card {NOUGHTS.id}"
        message = (
            f"{file.path}\n\nIt plays already, badly. Get its report card to see how it loses, "
            "then open the file in any editor and teach it something."
        )
        answers = [
            Answer("ok", "OK"),
            Answer("copy", "COPY THE PATH", partial(copy, self.host, str(file.path))),
        ]
        self.host.push(Dialog(self.host, "Your new bot is here", message, answers))

    def _ask_to_remove(self, file: BotFile) -> None:
        bots = self.host.saves.bots

        def remove() -> None:
            bots.remove(file)
            self.resume()

        verb, fate = "Remove", "Its file moves to the folder “removed” beside it."
        if bots.is_linked(file):
            verb, fate = "Forget", "Its file stays where it is."
        answers = [
            Answer("keep", "KEEP IT"),
            Answer("remove", verb.upper(), partial(attempt, self.host, "Not removed", remove)),
        ]
        message = f"{fate} Your record against it is kept, and so is any unfinished game."
        self.host.push(Dialog(self.host, f"{verb} {file.name}?", message, answers))
