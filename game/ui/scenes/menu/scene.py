"""The title screen: pick a game and an opponent."""

import math
from functools import partial

from game.core.lines import MARKS
from game.core.text import plural
from game.play import ladder
from game.play.games import GAMES, NOUGHTS, ULTIMATE, Game
from game.play.match import Match
from game.play.notation import read_game
from game.play.players import Player
from game.play.roster import ROSTERS, Opponent
from game.ui.kit import (
    STAGE,
    TOP_BAR,
    Box,
    Button,
    Canvas,
    Widget,
    arrows,
    draw_card,
    draw_mark,
    draw_stars,
    theme,
)
from game.ui.scenes.feature_card import FOOT_HEIGHT, FeatureCard
from game.ui.scenes.game_switch import game_switch
from game.ui.scenes.match.launchers import review_moves
from game.ui.scenes.match.scene import MatchScene, start_match
from game.ui.scenes.menu.attract import AttractScene
from game.ui.scenes.menu.settings import SettingsScene
from game.ui.scenes.menu.shortcuts import feature_buttons, your_games_button, your_games_news
from game.ui.scenes.nemesis.card import NemesisCard
from game.ui.scenes.puzzles.card import PuzzleCard, today_of
from game.ui.scenes.scene import Host, Scene, choose_card
from game.ui.views.faces import Mood, Pose, character, draw_face, pose_at
from game.ultimate.spelling import looks_like_moves

Card = Opponent | FeatureCard

ATTRACT_SECONDS = 25
_FRAMES_A_SECOND = 30
_GAP = 18
_LOGO = Box.around((640, 56), 700, 70)
_SETTINGS = TOP_BAR.column(-160, 108)
_YOUR_GAMES = Box(TOP_BAR.x, TOP_BAR.y, 184, 58)
_CARDS = Box(90, 158, 1100, 516)
_ABOVE_CARDS = Box(_CARDS.x, 102, _CARDS.width, 44)
_SWITCH, _SHORTCUTS = _ABOVE_CARDS.column(0, 360), _ABOVE_CARDS.grid(2, gap=_GAP)[1]
_FULL_PAGE = _CARDS.grid(4, 2, gap=_GAP)
_UPPER, _LOWER = _CARDS.grid(1, 2, gap=_GAP)
_BELOW_FEATURES = _LOWER.grid(5, gap=_GAP)
_BUTTONS = Box(_CARDS.x, _CARDS.bottom + 22, _CARDS.width, 62)
_PLAYING, _TWO_PLAYERS = _BUTTONS.column(0, 428), _BUTTONS.column(440, 192)
_LAB, _WORKSHOP = _BUTTONS.column(644, 176), _BUTTONS.column(-268, 268)

_FEATURES: dict[Game, list[type[FeatureCard]]] = {NOUGHTS: [], ULTIMATE: [NemesisCard, PuzzleCard]}
_FIRST_CHOICE = {NOUGHTS: "medium", ULTIMATE: NemesisCard.id}
_CARD_LINE = 23


class MenuScene(Scene):
    first_focus = "play"
    takes = f"a game's moves, such as 4 0 8, or {Scene.takes}"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._features = {
            game: [
                kind(host, box) for kind, box in zip(kinds, _UPPER.grid(2, gap=_GAP), strict=False)
            ]
            for game, kinds in _FEATURES.items()
        }
        self._chosen_at = -math.inf
        self._bots: list[Opponent] = []  # Those that play the game on show.
        self._shown: tuple[Game, str] | None = None  # The card that the page was last turned to.
        self._page = self._tick = 0

    @property
    def game(self) -> Game:
        return GAMES[self.host.preferences.game]

    @property
    def chosen(self) -> Card:
        cards = {card.id: card for page in self._pages() for card, _ in page}
        remembered = self.host.preferences.cards.get(self.game.id, "")
        return cards.get(remembered) or cards[_FIRST_CHOICE[self.game]]

    def resume(self) -> None:
        self._catch_up()
        if self.controls.focus in ("play", "continue"):
            self.controls.focus = "continue" if self._should_continue else "play"

    def _catch_up(self) -> None:
        self._today = today_of(self.host)
        self._news = your_games_news(self.host, self.game)
        self._bots = list(map(ladder.bot_opponent, self.host.saves.bots.players(self.game)))
        pages, chosen = self._pages(), self.chosen.id
        if self._shown != (self.game, chosen):
            self._shown = self.game, chosen
            self._page = [any(card.id == chosen for card, _ in page) for page in pages].index(True)
        self._page = min(self._page, len(pages) - 1)

    def widgets(self) -> list[Widget]:
        host, pages = self.host, self._pages()
        cards = [widget for card in pages[self._page] for widget in self._card_widgets(*card)]
        if last_page := len(pages) - 1:
            row = Box.around(_CARDS.centre, _CARDS.width + 112, 44)
            cards += arrows("page", row, self._turn, self._page > 0, self._page < last_page)
            if self._bots and self._page < last_page:
                cards[-1].tip = "Your bots"
        settings = Button(
            "settings", _SETTINGS, lambda: host.push(SettingsScene(host)), label="SETTINGS"
        )
        shortcuts = [] if self._features[self.game] else feature_buttons(host, _SHORTCUTS)
        corners = [your_games_button(host, self.game, _YOUR_GAMES, self._news), settings]
        switch = game_switch(host, _SWITCH, self._catch_up)
        return [*switch, *shortcuts, *cards, *self._buttons(), *corners]

    def paste(self, text: str) -> bool:
        if not looks_like_moves(text):
            return False
        moves = read_game(self.game, text, "switch to Ultimate, and paste it again")
        review_moves(self.host, self.game, moves)
        return True

    def back(self) -> None:
        self.controls.focus, self.controls.by_keyboard = "settings", True  # Quit is in there.

    def update(self, dt: float) -> bool:
        if int(self.host.clock - dt) != int(self.host.clock):
            # A bot may have been saved, or a game reviewed, or midnight may have passed.
            before = [bot.name for bot in self._bots], self._today, self._news
            self._catch_up()
            if before != ([bot.name for bot in self._bots], self._today, self._news):
                return True
        if not (self.host.animated and self.host.focused):
            return False
        if self.idle > ATTRACT_SECONDS:
            self.host.push(AttractScene(self.host, self.game))
        tick, self._tick = self._tick, int(self.host.clock * _FRAMES_A_SECOND)
        return tick != self._tick

    def draw(self, canvas: Canvas) -> None:
        seconds = self.host.clock if self.host.animated else 0
        is_moving = self.host.animated and self.host.focused
        _draw_drifting_marks(canvas, seconds)
        title = theme.TITLE.upper()
        canvas.text(title, _LOGO, theme.LOGO, align="centre")
        reach = canvas.text_width(title, theme.LOGO) / 2 + 52
        for side, mark in zip((-1, 1), MARKS, strict=True):
            drawn = ((seconds + 3 * (side + 1)) % 12) / 0.5 if is_moving else 1
            draw_mark(canvas, mark, Box.around((640 + side * reach, _LOGO.centre[1]), 96), drawn)
        chosen = self.chosen.id
        for card, box in self._pages()[self._page]:
            self._draw_card(canvas, card, box, card.id == chosen)

    def _pages(self) -> list[list[tuple[Card, Box]]]:
        """Each page's cards and their places: the features and the ladder, then the bots."""
        features, rungs = self._features[self.game], list(ROSTERS[self.game].values())
        places = _BELOW_FEATURES if features else _FULL_PAGE
        first: list[tuple[Card, Box]] = [(feature, feature.box) for feature in features]
        first += zip(rungs, places, strict=False)
        rest: list[Card] = [*rungs[len(places) :], *self._bots]
        starts = range(0, len(rest), len(_FULL_PAGE))
        return [first, *(list(zip(rest[at:], _FULL_PAGE, strict=False)) for at in starts)]

    def _card_widgets(self, card: Card, box: Box) -> list[Widget]:
        choose = partial(self._choose, card)
        if isinstance(card, FeatureCard):
            above_foot = box.row(0, box.height - FOOT_HEIGHT)
            return [Widget(card.id, above_foot, choose, group="cards"), *card.widgets()]
        record = ladder.record_of(self.host.saves.records.value, self.game, card)
        tip = f"Goal met {plural(record.streak, 'time')} in a row. Best: {record.best_streak:,}."
        return [Widget(card.id, box, choose, group="cards", tip=tip if record.best_streak else "")]

    @property
    def _should_continue(self) -> bool:
        """Whether Continue is the gold button. The Nemesis's card continues its own game."""
        saves = self.host.saves
        saved = saves.unfinished.get(self.game)
        has_own_game = self.chosen.id == NemesisCard.id and saves.nemesis.unfinished
        return bool(saved and saved.human_seats and not has_own_game)

    def _buttons(self) -> list[Widget]:
        host, chosen, large = self.host, self.chosen, partial(Button, style=theme.HEADING)
        label = chosen.play_label if isinstance(chosen, FeatureCard) else f"PLAY {chosen.name}"
        play = large("play", _PLAYING, self._play, label=label.upper(), lit=True)
        buttons: list[Widget] = [play]
        if saved := host.saves.unfinished.get(self.game):
            play.box, play.lit = _PLAYING.column(-240, 240), not self._should_continue
            go_on = large(
                "continue",
                _PLAYING.column(0, 176),
                lambda: host.push(MatchScene(host, saved)),
                label="CONTINUE",
                detail=saved.rivals,
                lit=not play.lit,
            )
            buttons = [go_on, play]
        return [
            *buttons,
            large("two players", _TWO_PLAYERS, self._play_each_other, label="TWO PLAYERS"),
            large(
                "lab",
                _LAB,
                self._open_lab,
                label="THE LAB",
                detail="Watch nets evolve",
            ),
            large(
                "workshop",
                _WORKSHOP,
                self._open_workshop,
                label="WORKSHOP",
                detail="How they think, bots and more",
            ),
        ]

    def _draw_card(self, canvas: Canvas, card: Card, box: Box, chosen: bool) -> None:
        host, look = self.host, self.controls.look(card.id)
        if isinstance(card, FeatureCard):
            draw_card(canvas, box, look, theme.ACCENT, chosen)
            card.draw(canvas, look)
            return
        mood: Mood = "thinking" if look.hover else "calm"
        if chosen and host.animated and host.clock - self._chosen_at < 1:
            mood = "gloating"
        pose = pose_at(card.face, mood, host.clock, not (host.animated and host.focused))
        record = ladder.record_of(host.saves.records.value, self.game, card)
        draw_card(canvas, box, look, character(card.face).colour, chosen)
        _draw_opponent(canvas, box, card, pose, record)

    def _turn(self, pages: int) -> None:
        self._page += pages
        self._catch_up()

    def _choose(self, card: Card) -> None:
        if card.id == self.chosen.id:
            self._play()
        else:
            choose_card(self.host, self.game, card.id)
            self._chosen_at = self.host.clock

    def _play(self) -> None:
        chosen, records = self.chosen, self.host.saves.records.value
        if isinstance(chosen, FeatureCard):
            chosen.play()
        else:
            start_match(self.host, ladder.match_against(records, self.game, chosen, Player.human()))

    def _play_each_other(self) -> None:
        players = Player.human("Player 1"), Player.human("Player 2")
        start_match(self.host, Match(players, self.game.start))

    # The lab and the Workshop are imported late, since they are large enough to delay the menu.

    def _open_lab(self) -> None:
        from game.lab.recipes import RECIPES
        from game.ui.scenes.lab.scene import LabScene

        first = next(key for key, recipe in RECIPES.items() if recipe.game == self.game.id)
        self.host.push(LabScene(self.host, first))

    def _open_workshop(self) -> None:
        from game.ui.scenes.menu.workshop import WorkshopScene

        self.host.push(WorkshopScene(self.host))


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


def _draw_opponent(
    canvas: Canvas, card: Box, opponent: Opponent, pose: Pose, record: ladder.Record
) -> None:
    """Inside an opponent's card: its face, its goal, and the player's record against it."""
    inside = card.inset(10, 8)
    motto = min(
        2 * _CARD_LINE, canvas.paragraph_height(opponent.motto, theme.SMALL, inside.width) + 2
    )
    words = inside.row(-(34 + motto + 2 * _CARD_LINE), 34)
    size = words.y - card.y
    draw_face(canvas, opponent.face, Box.around(card.row(4, size).centre, size), pose)
    canvas.text(opponent.name, words, theme.HEADING, align="centre")
    canvas.paragraph(
        opponent.motto, words.row(32, motto), colour=theme.QUIET, align="centre", middle=True
    )
    goal, tally = inside.row(-2 * _CARD_LINE, 2 * _CARD_LINE).grid(1, 2)
    _draw_goal(canvas, goal, opponent, record)
    if record.games:
        wordings = (
            f"{record.wins} won · {record.draws} drawn · {record.losses} lost",
            f"{record.wins} won of {record.games}",
            plural(record.games, "game"),
        )
        fitting = (each for each in wordings if canvas.text_width(each, theme.SMALL) <= tally.width)
        canvas.text(next(fitting, ""), tally, colour=theme.QUIET, align="centre")


def _draw_goal(canvas: Canvas, line: Box, opponent: Opponent, record: ladder.Record) -> None:
    goal = opponent.goal
    stars, indent = min(goal.stars, len(record.met_as)), _CARD_LINE * goal.stars + 6
    row = Box.around(line.centre, canvas.text_width(goal.wording, theme.SMALL) + indent, _CARD_LINE)
    draw_stars(canvas, row, stars, goal.stars)
    colour = theme.ACCENT if 0 < stars == goal.stars else theme.TEXT
    canvas.text(goal.wording, row.moved(indent, 0), colour=colour)
