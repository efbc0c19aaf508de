"""The player's record and commonest mistakes, beside the list of all their games."""

import sys
from collections import Counter
from dataclasses import KW_ONLY, dataclass
from datetime import date
from functools import partial
from itertools import chain

import pygame

from game.core.results import Result
from game.core.text import plural
from game.play import history, ladder, practise, puzzle_progress
from game.play.games import GAMES, Game
from game.play.history import RECENT_GAMES, Habit, PastGame, PastGames
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Look, Scroller, Widget, draw_card, theme
from game.ui.scenes.game_switch import game_switch
from game.ui.scenes.match.launchers import review_past_game
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.your_games.practise import open_practise
from game.ui.views.faces import Mood, Pose, character, draw_face

_PAGE = Box(24, 80, 1232, 692)
_HABITS, _LIST = _PAGE.column(0, 480), _PAGE.column(-728, 728)
_RECORD, _PRACTISE = _HABITS.row(0, 136), _HABITS.row(-64, 64)
_CARDS = _HABITS.row(148, 468).grid(1, practise.HABITS_SHOWN, gap=12)
_ROWS, _PAGER = _LIST.row(0, 644).grid(1, 6, gap=8), _LIST.row(-38, 38)
_SWITCH = Box.around(TOP_BAR.centre, 300, TOP_BAR.height)
_HELP_IS_LEFT_OUT = "Games with help don't count for habits."
_RESULTS = {
    Result.WIN: ("WON", theme.GOOD),
    Result.DRAW: ("DRAWN", theme.QUIET),
    Result.LOSS: ("LOST", theme.BAD),
}
_MOODS: dict[theme.Colour, Mood] = {theme.GOOD: "sulking", theme.BAD: "gloating"}
_STEPS = {
    pygame.K_PAGEUP: -len(_ROWS),
    pygame.K_PAGEDOWN: len(_ROWS),
    pygame.K_HOME: -sys.maxsize,
    pygame.K_END: sys.maxsize,
    pygame.K_UP: -1,
    pygame.K_DOWN: 1,
}


class YourGamesScene(Scene):
    first_focus = "game 0"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.games: PastGames = ()
        self.scroller = Scroller(len(_ROWS), lambda: len(self.games))
        self.habits: list[Habit] = []
        self.due = practise.Due([], [])
        self._results: Counter[Result] = Counter()
        self._seen: object = None

    @property
    def game(self) -> Game:
        return GAMES[self.host.preferences.game]

    def widgets(self) -> list[Widget]:
        host, in_view = self.host, self.scroller.placed(self.games, _ROWS)
        rows: list[Widget] = [
            _Row(
                f"game {index}",
                box,
                partial(review_past_game, host, past),
                enabled=bool(past.moves),
                group="games",
                index=index,
                past=past,
                sentence=self._sentence(past),
            )
            for index, (past, box) in enumerate(in_view, self.scroller.shown.start)
        ]
        rows += self.scroller.arrows("page", _PAGER.column(-84, 84), self._turn, upright=True)
        switch = game_switch(host, _SWITCH, self._switch)
        return [*self._practise_buttons(), *rows, *switch, self.back_button()]

    def resume(self) -> None:
        self._look()

    def update(self, dt: float) -> bool:
        self.host.reviewer.hurry(self.game)
        # At the edge of the view, an arrow key brings in the next game.
        row = self._focused_row
        self.own_keys = {
            key
            for key, step in _STEPS.items()
            if abs(step) > 1 or (row is not None and 0 <= row + step < len(self.games))
        }
        return self._look()

    def key(self, key: int) -> None:
        if key not in self.own_keys:
            return
        row, step = self._focused_row, _STEPS[key]
        if abs(step) > 1:
            self.scroll(step)
        if row is not None:
            row = theme.clamp(row + step, 0, len(self.games) - 1)
            self.scroller.reveal(row)
            self.controls.focus, self.controls.by_keyboard = f"game {row}", True

    def scroll(self, rows: int) -> None:
        row = self._focused_row
        self.scroller.scroll(rows)
        if row is not None:
            shown = self.scroller.shown
            self.controls.focus = f"game {theme.clamp(row, shown[0], shown[-1])}"

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "YOUR GAMES")
        if not self.games:
            words = (
                f"Finish a game of {self.game.name} against the computer, and it is listed here."
            )
            _draw_message(canvas, _PAGE, "No games yet", words)
            return
        self._draw_record(canvas)
        for card, habit in zip(_CARDS, self.habits, strict=False):
            is_mended = all(place.habit != habit.name for place in chain(*self.due))
            _draw_habit(canvas, card, habit, is_mended)
        if not self.habits:
            _draw_message(canvas, _CARDS[0], *self._why_no_habits())
        for free in (*_CARDS[max(1, len(self.habits)) :], *_ROWS[len(self.games) :]):
            canvas.panel(free, None, theme.PANEL)
        if self.habits and any(past.assisted for past in self.games[: 2 * RECENT_GAMES]):
            canvas.text(_HELP_IS_LEFT_OUT, _PAGER.column(4, 400), theme.SMALL, theme.QUIET)
        if len(self.games) > len(_ROWS):
            shown = self.scroller.shown
            place = f"{shown.start + 1} to {shown.stop} of {len(self.games)}"
            canvas.text(place, _PAGER.column(-300, 200), theme.BODY, theme.QUIET, "right")

    @property
    def _focused_row(self) -> int | None:
        return {f"game {index}": index for index in self.scroller.shown}.get(self.controls.focus)

    def _look(self) -> bool:
        """Catch up with the record and the reviewer. Returns whether there is news."""
        self.games, reviewer = self.host.saves.history.games(self.game), self.host.reviewer
        today = puzzle_progress.local_time().date()
        state = self.games, reviewer.current, len(reviewer.failed), today
        if news := state != self._seen:
            self._seen, self.habits = state, history.habits(self.games)[: len(_CARDS)]
            self.due = practise.due(self.games, today)
            self._results = Counter(past.result for past in self.games)
        return news

    def _switch(self) -> None:
        self.scroller.reveal(0)
        self._look()

    def _turn(self, pages: int) -> None:
        self.scroll(pages * len(_ROWS))

    def _sentence(self, past: PastGame) -> str:
        if past.findings:
            return past.findings.summary
        if past.id in self.host.reviewer.failed:
            return "The Coach could not go over this one."
        is_up = self.host.reviewer.current == past
        return "The Coach is going over it…" if is_up else "Waiting for the Coach…"

    def _why_no_habits(self) -> tuple[str, str]:
        if counted := len(history.counted(self.games)):
            return (
                "No habits to mend",
                f"No plain mistake in {_latest(min(counted, RECENT_GAMES))}.",
            )
        if all(past.assisted for past in self.games):
            return "No habits yet", _HELP_IS_LEFT_OUT
        return "No habits yet", "They show once the Coach has been over your games."

    def _practise_buttons(self) -> list[Widget]:
        """One for all that is due, and one for each habit that has only some of it."""
        today, tomorrow = self.due
        buttons: list[Widget] = []
        for number, habit in enumerate(self.habits):
            own = [place for place in today if place.habit == habit.name]
            if 0 < len(own) < len(today):
                action = partial(open_practise, self.host, own)
                label = f"PRACTISE {len(own)}"
                buttons.append(
                    Button(f"practise {number}", _corner(_CARDS[number]), action, label=label)
                )
        if not (today or tomorrow):
            return buttons
        everything = Button(
            "practise",
            _PRACTISE,
            partial(open_practise, self.host, today),
            label=f"PRACTISE · {len(today)} DUE" if today else f"{len(tomorrow)} DUE TOMORROW",
            lit=True,
            enabled=bool(today),
            style=theme.HEADING,
            tip="A position is mended once you get it right on two different days.",
        )
        return [everything, *buttons]

    def _draw_record(self, canvas: Canvas) -> None:
        saves = self.host.saves
        stars = ladder.total_stars(saves.records.value, self.game)
        facts = [f"{stars} of {ladder.all_stars(self.game)} stars"] if stars else []
        if levels := saves.nemesis.record.levels:
            facts.append(f"Your Nemesis is at level {len(levels)}")
        canvas.panel(_RECORD)
        inside = _RECORD.inset(16, 14 if facts else 30)
        for (result, (word, colour)), box in zip(_RESULTS.items(), inside.grid(3), strict=True):
            count = f"{self._results[result]:,}"
            canvas.text(count, box.row(0, 50), theme.FIGURE, colour, "centre")
            canvas.text(word, box.row(50, 22), theme.LABEL, theme.QUIET, "centre")
        canvas.text(" · ".join(facts), inside.row(-28, 28), theme.LEAD, theme.ACCENT, "centre")


@dataclass
class _Row(Widget):
    _: KW_ONLY
    past: PastGame
    sentence: str

    def draw(self, canvas: Canvas, look: Look) -> None:
        past, box = self.past, self.box
        draw_card(canvas, box, look, character(past.rival.face).colour)
        word, colour = _RESULTS[past.result]
        if past.reverse and not past.resigned:  # Its goal is not to win.
            colour = theme.BAD if past.result == Result.WIN else theme.GOOD
        pose = Pose(_MOODS.get(colour, "calm") if look.hover else "calm")
        canvas.bar(box.inset(0, 18).column(0, 4), colour)
        draw_face(canvas, past.rival.face, Box.around((box.x + 52, box.centre[1]), 76), pose)
        words = box.column(102, box.width - 120)
        fits = canvas.paragraph_height(self.sentence, theme.BODY, words.width) <= 50
        style = theme.BODY if fits else theme.SMALL
        height = min(50, canvas.paragraph_height(self.sentence, style, words.width))
        words = Box.around(words.centre, words.width, 32 + height)
        top = words.row(0, 28)
        canvas.text(word, top.column(0, 76), theme.ACTION, colour)
        canvas.text(past.rival.name, top.column(82, 300), theme.NOTE)
        day = ("With help · " if past.assisted else "") + name_day(past.day, date.today())
        canvas.text(day, top.column(-220, 220), theme.SMALL, theme.QUIET, "right")
        ink = theme.blend(theme.QUIET, theme.TEXT, 0.35) if past.findings else theme.QUIET
        canvas.paragraph(self.sentence, words.row(32, height), style, ink)


def name_day(day: date, today: date) -> str:
    """
    >>> today = date(2026, 3, 11)
    >>> [name_day(date(2026, 3, day), today) for day in (11, 10, 5, 4)]
    ['Today', 'Yesterday', 'Thursday', '4 Mar']
    >>> name_day(date(2025, 3, 11), today)
    '11 Mar 2025'
    """
    age = (today - day).days
    if 0 <= age < 7:
        return {0: "Today", 1: "Yesterday"}.get(age, f"{day:%A}")
    return f"{day.day} {day:%b}" + ("" if day.year == today.year else f" {day.year}")


def _latest(games: int) -> str:
    return "your last game" if games == 1 else f"your last {games} games"


def _corner(card: Box) -> Box:
    return card.inset(20, 16).row(-40, 40).column(-140, 140)


def _draw_habit(canvas: Canvas, card: Box, habit: Habit, is_mended: bool) -> None:
    count, earlier, inside = len(habit.places), habit.earlier, card.inset(24, 16)
    times = {1: "Once", 2: "Twice"}.get(count, plural(count, "time"))
    canvas.panel(card, edge=theme.ACCENT if card == _CARDS[0] else theme.EDGE)
    canvas.text(habit.name, inside.row(0, 42), theme.HEADLINE)
    canvas.text(f"{times} in {_latest(habit.games)}.", inside.row(44, 30), theme.NOTE)
    if earlier and earlier != count:
        way, colour = ("Down", theme.GOOD) if count < earlier else ("Up", theme.QUIET)
        words = f"{way} from {earlier} in the {RECENT_GAMES} before."
        canvas.text(words, inside.row(-36, 32), theme.BODY, colour)
    if is_mended:
        canvas.text("MENDED", _corner(card), theme.ACTION, theme.GOOD, "right")


def _draw_message(canvas: Canvas, box: Box, title: str, words: str) -> None:
    canvas.panel(box)
    middle = Box.around(box.centre, min(box.width - 48, 560), 110)
    canvas.text(title, middle.row(0, 48), theme.HEADLINE, align="centre")
    canvas.paragraph(words, middle.row(50, 60), theme.NOTE, theme.QUIET, "centre")
