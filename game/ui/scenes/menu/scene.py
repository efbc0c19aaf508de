"""The title screen: pick a game and an opponent."""

import math
from functools import partial

from game.core.lines import MARKS
from game.core.text import plural
from game.play import ladder
from game.play.games import GAMES, NOUGHTS, ULTIMATE, Game
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTERS, Opponent
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import STAGE, TOP_BAR, Box
from game.ui.kit.marks import draw_mark, draw_stars
from game.ui.kit.widgets import Button, Widget, arrows, side_by_side
from game.ui.scenes.match.scene import MatchScene, start_match
from game.ui.scenes.menu.attract import AttractScene
from game.ui.scenes.menu.settings import SettingsScene
from game.ui.scenes.scene import Host, Scene
from game.ui.scenes.workshop.arena import ArenaScene
from game.ui.scenes.workshop.custom import CustomScene
from game.ui.scenes.workshop.position import PositionScene
from game.ui.scenes.workshop.shelf import ShelfScene
from game.ui.views.faces import Mood, character, draw_face, pose_at

ATTRACT_SECONDS = 25
_FRAMES_A_SECOND = 30

_LOGO = Box.around((640, 56), 700, 70)
_SWITCH = Box.around((640, 120), 360, 40)
_CARDS = Box(90, 156, 1100, 486)
_PAGE = _CARDS.grid(4, 2, gap=18)
_MOST_STEPS = 5  # So few opponents stand side by side, as a staircase.
_MOST_ABREAST = 4  # So few bots stand in one row.
_STEP_HEIGHT, _STEP_RISE = 342, 36
_MAIN_ROW = Box(90, 660, 1100, 58)
_LESSER_ROW = Box.around((640, 752), 0, 36)
_LESSER_WIDTH = 147
_FIRST_CHOICE = {NOUGHTS: "medium", ULTIMATE: "easy"}
_BLURBS = {ULTIMATE: "Nine boards in one. Each move picks the board where the other side plays."}


class MenuScene(Scene):
    first_focus = "play"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._choices = dict(_FIRST_CHOICE)
        self._chosen_at = -math.inf
        self._bots: dict[str, Opponent] = {}  # Those that play the game on show.
        self._page = 0
        self._tick = 0

    @property
    def game(self) -> Game:
        return GAMES[self.host.preferences.game]

    @property
    def chosen(self) -> Opponent:
        choice = self._choices[self.game]
        return self._bots.get(choice) or ROSTERS[self.game][choice]

    def resume(self) -> None:
        bots = map(ladder.bot_opponent, self.host.saves.bots.players(self.game))
        self._bots = {bot.id: bot for bot in bots}
        if self._choices[self.game] not in self._bots | ROSTERS[self.game]:
            self._choices[self.game] = _FIRST_CHOICE[self.game]
        self._page = min(self._page, len(self._pages()) - 1)

    def widgets(self) -> list[Widget]:
        switch = [
            Button(
                game.id,
                box,
                partial(self._switch, game),
                label=game.name.upper(),
                lit=game is self.game,
                style=theme.ACTION,
            )
            for game, box in zip(GAMES.values(), _SWITCH.grid(len(GAMES), gap=8), strict=True)
        ]
        cards: list[Widget] = [
            Widget(each.id, box, partial(self._choose, each), group="cards", tip=self._tip(each))
            for each, box in self._cards()
        ]
        last_page = len(self._pages()) - 1
        if last_page:
            row = Box.around(_CARDS.centre, _CARDS.width + 112, 44)
            cards += arrows("page", row, self._turn, self._page > 0, self._page < last_page)
            if self._bots and self._page < last_page:
                cards[-1].tip = "Your bots"
        return [*switch, *cards, *self._main_buttons(), *self._lesser_buttons()]

    def back(self) -> None:
        self.controls.focus, self.controls.by_keyboard = "quit", True

    def update(self, dt: float) -> bool:
        if int(self.host.clock - dt) != int(self.host.clock):  # Someone may have saved a bot.
            names = [bot.name for bot in self._bots.values()]
            self.resume()
            if names != [bot.name for bot in self._bots.values()]:
                return True
        if not self.host.animated:
            return False
        if self.idle > ATTRACT_SECONDS:
            self.host.push(AttractScene(self.host, self.game))
        before, self._tick = self._tick, int(self.host.clock * _FRAMES_A_SECOND)
        return before != self._tick

    def draw(self, canvas: Canvas) -> None:
        seconds = self.host.clock if self.host.animated else 0
        _draw_drifting_marks(canvas, seconds)
        title = theme.TITLE.upper()
        canvas.text(title, _LOGO, theme.LOGO, align="centre")
        reach = canvas.text_width(title, theme.LOGO) / 2 + 52
        for side, mark in zip((-1, 1), MARKS, strict=True):
            drawn = ((seconds + 3 * (side + 1)) % 12) / 0.5 if self.host.animated else 1
            draw_mark(canvas, mark, Box.around((640 + side * reach, _LOGO.centre[1]), 96), drawn)
        earned = ladder.total_stars(self.host.saves.records.value, self.game)
        possible = ladder.all_stars(self.game)
        stars = f"All {possible} stars!" if earned == possible else f"{earned} of {possible}"
        draw_stars(canvas, TOP_BAR.inset(0, 6), min(earned, 1), 1)
        canvas.text(stars, TOP_BAR.strip(36, 140), theme.ACTION, theme.ACCENT)
        cards = self._cards()
        if self._is_staircase:
            blurb = Box(_CARDS.x, _CARDS.y + 8, 430, 60)
            canvas.paragraph(_BLURBS.get(self.game, ""), blurb, theme.LEAD, theme.QUIET)
        for opponent, box in cards:
            self._draw_card(canvas, opponent, box)

    def _pages(self) -> list[list[Opponent]]:
        """The ladder, and then the player's bots."""
        return [
            group[first : first + len(_PAGE)]
            for group in (list(ROSTERS[self.game].values()), list(self._bots.values()))
            for first in range(0, len(group), len(_PAGE))
        ]

    @property
    def _is_staircase(self) -> bool:
        return self._page == 0 and len(ROSTERS[self.game]) <= _MOST_STEPS

    def _cards(self) -> list[tuple[Opponent, Box]]:
        opponents = self._pages()[self._page]
        if opponents[0].id in self._bots and len(opponents) <= _MOST_ABREAST:
            width = len(opponents) * (_PAGE[0].width + 18) - 18
            boxes = Box.around(_CARDS.centre, width, _STEP_HEIGHT).grid(len(opponents), gap=18)
            return list(zip(opponents, boxes, strict=True))
        if not self._is_staircase:
            return list(zip(opponents, _PAGE, strict=False))
        row = _CARDS.band(-_STEP_HEIGHT, _STEP_HEIGHT).grid(len(opponents), gap=18)
        steps = [box.moved(0, -_STEP_RISE * step) for step, box in enumerate(row)]
        return list(zip(opponents, steps, strict=True))

    def _main_buttons(self) -> list[Widget]:
        saved = self.host.saves.unfinished.get(self.game)
        cells, large = _MAIN_ROW.grid(4, gap=18), partial(Button, style=theme.HEADING)
        play_box = cells[0] if saved else cells[0]._replace(width=cells[1].right - cells[0].x)
        label = f"PLAY {self.chosen.name.upper()}"
        buttons: list[Widget] = [large("play", play_box, self._play, label=label, lit=True)]
        if saved:
            tip = f"Go back to the unfinished game: {saved.title}."
            reopen = partial(self._reopen, saved)
            buttons.append(large("continue", cells[1], reopen, label="CONTINUE", tip=tip))
        return [
            *buttons,
            large("two players", cells[2], self._play_each_other, label="TWO PLAYERS"),
            large("lab", cells[3], self._open_lab, label="THE LAB"),
        ]

    def _lesser_buttons(self) -> list[Widget]:
        host, game = self.host, self.game
        button = partial(Button, box=_LESSER_ROW)
        solved = [
            button(
                "arena",
                action=lambda: host.push(ArenaScene(host)),
                label="ARENA",
                tip="The exact odds of every opponent against every other.",
            ),
            button(
                "position",
                action=lambda: host.push(PositionScene(host)),
                label="POSITION",
                tip="Set up a board, then play on or ask the opponents.",
            ),
        ]
        buttons: list[Widget] = [
            button(
                "custom",
                action=lambda: host.push(CustomScene(host, game.start)),
                label="CUSTOM MATCH",
                tip="Put anyone in either seat, and give them names.",
            ),
            *(solved if game is NOUGHTS else []),
            button(
                "shelf",
                action=lambda: host.push(ShelfScene(host)),
                label="SHELF",
                tip="The nets that you have saved or imported.",
            ),
            button(
                "bots",
                action=self._open_bots,
                label="BOTS",
                tip="Write a player in Python, and see how it loses.",
            ),
            button("settings", action=lambda: host.push(SettingsScene(host)), label="SETTINGS"),
            button("quit", action=host.quit, label="QUIT"),
        ]
        return side_by_side(buttons, _LESSER_ROW, _LESSER_WIDTH)

    def _draw_card(self, canvas: Canvas, opponent: Opponent, card: Box) -> None:
        host, look, chosen = self.host, self.controls.look(opponent.id), opponent == self.chosen
        edge = theme.blend(theme.EDGE, character(opponent.face).colour, look.hover * 0.7)
        fill = theme.blend(theme.PANEL, theme.RAISED, look.hover)
        box = card.inset(2) if look.pressed else card
        canvas.panel(box, fill, theme.ACCENT if chosen else edge, line=2.5 if chosen else 1)
        mood: Mood = "thinking" if look.hover else "calm"
        if chosen and host.animated and host.clock - self._chosen_at < 1:
            mood = "gloating"
        tall = card.height > card.width
        size, motto_height = (176, 62) if tall else (124, 26)
        pose = pose_at(opponent.face, mood, host.clock, not host.animated)
        face = Box.around((box.centre[0], box.y + size / 2 + 4), size)
        draw_face(canvas, opponent.face, face, pose)
        lines = card.inset(10, 0)
        canvas.text(opponent.name, lines.band(size - 4, 32), theme.HEADING, align="centre")
        motto = lines.band(size + 26, motto_height)
        canvas.paragraph(opponent.motto, motto, colour=theme.QUIET, align="centre", middle=True)
        self._draw_progress(canvas, opponent, lines.band(size + 28 + motto_height, 22))

    def _draw_progress(self, canvas: Canvas, opponent: Opponent, line: Box) -> None:
        records, goal = self.host.saves.records.value, opponent.goal
        stars = ladder.stars(records, self.game, opponent)
        width = canvas.text_width(goal.wording, theme.SMALL) + 22 * goal.stars + 6
        row = Box.around(line.centre, width, 22)
        draw_stars(canvas, row, stars, goal.stars)
        colour = theme.ACCENT if 0 < stars == goal.stars else theme.TEXT
        canvas.text(goal.wording, row.moved(22 * goal.stars + 6, 0), colour=colour)
        record = ladder.record_of(records, self.game, opponent)
        if record.games:
            tallies = (
                f"{record.wins} won · {record.draws} drawn · {record.losses} lost",
                f"{record.wins} W · {record.draws} D · {record.losses} L",
                plural(record.games, "game"),
            )
            fitting = (t for t in tallies if canvas.text_width(t, theme.SMALL) <= line.width)
            canvas.text(next(fitting, ""), line.moved(0, 25), colour=theme.QUIET, align="centre")

    def _tip(self, opponent: Opponent) -> str:
        record = ladder.record_of(self.host.saves.records.value, self.game, opponent)
        if not record.best_streak:
            return ""
        return f"Streak: {plural(record.streak, 'game')}. Best: {record.best_streak:,}."

    def _switch(self, game: Game) -> None:
        self.host.prefer(game=game.id)
        self.resume()
        self._page = next(n for n, page in enumerate(self._pages()) if self.chosen in page)

    def _turn(self, pages: int) -> None:
        self._page += pages
        self.resume()

    def _choose(self, opponent: Opponent) -> None:
        if opponent == self.chosen:
            self._play()
        self._choices[self.game], self._chosen_at = opponent.id, self.host.clock

    def _play(self) -> None:
        records = self.host.saves.records.value
        start_match(
            self.host, ladder.match_against(records, self.game, self.chosen, Player.human())
        )

    def _play_each_other(self) -> None:
        players = Player.human("Player 1"), Player.human("Player 2")
        start_match(self.host, Match(players, self.game.start))

    def _open_lab(self) -> None:
        # These are large enough to delay the menu.
        from game.lab.recipes import RECIPES
        from game.ui.scenes.lab.scene import LabScene

        first = next(key for key, recipe in RECIPES.items() if recipe.game == self.game.id)
        self.host.push(LabScene(self.host, first))

    def _open_bots(self) -> None:
        from game.ui.scenes.workshop.bots.scene import BotsScene  # Large enough to delay the menu.

        self.host.push(BotsScene(self.host))

    def _reopen(self, match: Match) -> None:
        self.host.push(MatchScene(self.host, match))


def _draw_drifting_marks(canvas: Canvas, seconds: float) -> None:
    for number in range(10):
        height = (number * 0.37 - seconds * (0.012 + number % 3 * 0.005)) % 1
        x = 44 + 14 * math.sin(seconds * 0.4 + number * 2)
        centre = (STAGE.width - x if number % 2 else x, 90 + height * (STAGE.height - 130))
        opacity = 0.4 * math.sin(height * math.pi)
        draw_mark(
            canvas,
            MARKS[number % 2],
            Box.around(centre, 34 + number % 4 * 8),
            opacity=opacity,
            glow=False,
        )
