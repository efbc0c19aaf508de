"""Choosing who plays: the bots in dropped folders, your own bots, the opponents and your nets."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core.errors import NoughtsError
from game.core.text import plural
from game.play.bots.file import BotFile
from game.play.bots.folder import LeftOut, find_bots
from game.play.games import GAMES, Game
from game.play.marking.book import MarkBook
from game.play.names import short_paths
from game.play.nets import game_of_net
from game.play.players import Player, told_apart
from game.play.roster import ROSTERS
from game.play.tournament.event import GAMES_A_PAIRING, MAX_ENTRANTS, Tournament
from game.play.tournament.standings import Scoreboard
from game.store.profile import MOVE_SECONDS_CHOICES
from game.store.tournament import Results
from game.ui.kit import (
    Box,
    Button,
    Canvas,
    Controls,
    Scroller,
    Slider,
    Widget,
    choice_row,
    draw_symbol,
    theme,
)
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.tournament.layout import BODY, BUTTONS, FOOTER, HEADER
from game.ui.scenes.workshop.tournament.left_out import left_out_button
from game.ui.views.faces import Pose, character, draw_face

_AREA = BODY.inset(8, 4)
_CARDS = _AREA.row(0, _AREA.height - 88).grid(4, 5, gap=8)
_SECONDS, _GAMES = BUTTONS.column(-860, 860).grid(2, gap=24)
_GAMES_CHOICES = (2, 4, 10, GAMES_A_PAIRING, 50, 100)
_SLOW_OPPONENTS = ("master",)  # Its games take a minute each, so it plays only if it is ticked.


class _Candidate(NamedTuple):
    key: str
    player: Player
    usually_in: bool


class EntrantsView:
    def __init__(self, host: Host, controls: Controls) -> None:
        self._host, self._controls = host, controls
        self.folders: list[Path] = []
        self.games = GAMES_A_PAIRING
        self._ticks: dict[str, bool] = {}  # Those that have been changed by hand.
        self._is_as_last_time = False
        self._pages = Scroller(len(_CARDS), lambda: len(self._candidates), paged=True)
        self.refresh()

    @property
    def game(self) -> Game:
        return GAMES[self._host.preferences.game]

    @property
    def players(self) -> list[Player]:
        return [each.player for each in self._candidates if self._is_in(each)]

    def refresh(self) -> None:
        """Read every file as it is now. Once there is a folder, only its bots start ticked."""
        game, saves, alone = self.game, self._host.saves, not self.folders
        handed_in: dict[Path, BotFile] = {}
        self._left_out: list[LeftOut] = []
        for folder in self.folders:
            try:
                bots, left_out = find_bots(folder, game, len(self.folders) > 1)
            except NoughtsError as error:  # It may have been unplugged since.
                bots, left_out = [], [LeftOut(folder, as_sentence(error), folder.name)]
            handed_in |= {file.path: file for file in bots}
            self._left_out += left_out
        own = {file.path: file for file in saves.bots.files() if game.id in file.games}
        found = []
        for path, file in (handed_in | own | handed_in).items():
            bot = Player.of_bot(file, game)
            found.append(_Candidate(bot.kind, bot, alone or path in handed_in))
        for kind in ROSTERS[game]:
            usually_in = alone and kind not in _SLOW_OPPONENTS
            found.append(_Candidate(kind, Player.opponent(kind, game), usually_in))
        for shelved in saves.shelf.nets():
            if game_of_net(shelved.net) is game:
                found.append(_Candidate(str(shelved.path), Player.of_net(shelved.net), False))
        players = told_apart([each.player for each in found])
        self._candidates = [a._replace(player=b) for a, b in zip(found, players, strict=True)]
        self._paths = short_paths([each.bot.file for each in players if each.bot])

    def add_folders(self, folders: Sequence[Path]) -> None:
        """Join the others, unless those are only left from last time: this is another class."""
        if self._is_as_last_time and not set(folders) <= set(self.folders):
            self.folders, self._ticks, self._is_as_last_time = [], {}, False
        self.folders += [folder for folder in folders if folder not in self.folders]
        self._pages.reveal(0)
        self.refresh()

    def restore(self, last: Results) -> None:
        """Be as it was for the last tournament, unless something has been chosen meanwhile."""
        if not (self.folders or self._ticks):
            self.folders, self._ticks = list(last.folders), dict(last.ticks)
            self.games, self._is_as_last_time = last.board.tournament.games, bool(self.folders)
            self.refresh()

    def blank_results(self, tournament: Tournament) -> Results:
        board = Scoreboard(tournament)
        return Results(board, tuple(self.folders), dict(self._ticks), self._not_taking_part())

    def blank_marks(self) -> MarkBook:
        return MarkBook(tuple(self.players), self._not_taking_part())

    def tick(self, key: str, ticked: bool = True) -> None:
        self._ticks[key] = ticked

    def scroll(self, rows: int) -> None:
        self._pages.scroll(rows)

    def widgets(self) -> list[Widget]:
        host, any_in = self._host, bool(self.players)
        names = {game.id: game.name.upper() for game in GAMES.values()}
        widgets = [
            *choice_row(
                "game", HEADER.column(0, 300).inset(0, 2), names, self.game.id, self._switch
            ),
            Button(
                "all",
                HEADER.column(-150, 150).inset(0, 2),
                partial(self._tick_all, not any_in),
                label="UNTICK ALL" if any_in else "TICK ALL",
            ),
            Button(
                "paste",
                self._invitation.inset(0, 6).column(-190, 190),
                host.paste,
                label="PASTE ITS PATH",
            ),
            *(
                Widget(
                    f"entrant {each.key}",
                    box,
                    partial(self.tick, each.key, not self._is_in(each)),
                    tip=str(each.player.bot.file.path) if each.player.bot else each.player.motto,
                    group="entrants",
                )
                for each, box in self._shown()
            ),
            Slider(
                "move seconds",
                _SECONDS.column(-190, 190),
                tip="How long a bot may think. If it takes longer, it loses that game.",
                stop=bisect_left(MOVE_SECONDS_CHOICES, host.preferences.move_seconds),
                count=len(MOVE_SECONDS_CHOICES),
                choose=lambda stop: host.prefer(move_seconds=MOVE_SECONDS_CHOICES[stop]),
            ),
            Slider(
                "games",
                _GAMES.column(-190, 190),
                tip="More games take longer, but make luck matter less.",
                stop=bisect_left(_GAMES_CHOICES, self.games),
                count=len(_GAMES_CHOICES),
                choose=lambda stop: setattr(self, "games", _GAMES_CHOICES[stop]),
            ),
        ]
        widgets += left_out_button(host, self._left_out, lit=True)
        widgets += self._pages.arrows("page", FOOTER.column(-180, 180))
        return widgets

    def draw(self, canvas: Canvas) -> None:
        count = len(self.players)
        words, ink = f"{plural(count, 'entrant')}. Everyone will play everyone.", theme.TEXT
        if not 2 <= count <= MAX_ENTRANTS:
            words, ink = f"{count:,} ticked. A tournament takes 2 to {MAX_ENTRANTS}.", theme.ACCENT
        canvas.text(words, HEADER.inset(320, 0), theme.NOTE, ink, "centre")
        canvas.panel(self._drop_zone, theme.GROUND, theme.FAINT)
        upper, lower = self._invitation.column(0, 700).grid(1, 2)
        canvas.text("Drop a folder of bots on this window", upper, theme.NOTE)
        how = "Each pupil's bot can be a file in it, or have a folder of its own."
        canvas.text(how, lower, colour=theme.QUIET)
        for candidate, box in self._shown():
            self._draw_card(canvas, candidate, box)
        if self._left_out:
            canvas.text("Click to see why, and what to do.", FOOTER.column(164, 600), theme.BODY)
        if self._pages.steps > 1:
            page = f"{self._pages.step + 1} of {self._pages.steps}"
            canvas.text(page, FOOTER.column(-140, 100), colour=theme.QUIET, align="centre")
        seconds = f"Seconds a move: {self._host.preferences.move_seconds:g}"
        for words, box in ((seconds, _SECONDS), (f"Games a pair: {self.games}", _GAMES)):
            canvas.text(words, box.column(0, box.width - 196), theme.BODY, align="right")

    @property
    def _drop_zone(self) -> Box:
        """All the room that the cards leave."""
        top = _CARDS[min(len(self._candidates), len(_CARDS)) - 1].bottom + 12 - _AREA.y
        return _AREA.row(top, _AREA.height - top)

    @property
    def _invitation(self) -> Box:
        return Box.around(self._drop_zone.centre, 900, 56)

    def _shown(self) -> list[tuple[_Candidate, Box]]:
        return list(self._pages.placed(self._candidates, _CARDS))

    def _not_taking_part(self) -> tuple[LeftOut, ...]:
        bots = (each.player.bot for each in self._candidates if not self._is_in(each))
        files = (bot.file for bot in bots if bot and bot.file.within)
        unticked = (LeftOut(file.path, "It was not ticked.", file.hand_in) for file in files)
        return (*self._left_out, *unticked)

    def _is_in(self, candidate: _Candidate) -> bool:
        return self._ticks.get(candidate.key, candidate.usually_in)

    def _tick_all(self, ticked: bool) -> None:
        self._ticks |= {each.key: ticked for each in self._candidates}

    def _switch(self, game: str) -> None:
        self._host.prefer(game=game)
        self.refresh()

    def _draw_card(self, canvas: Canvas, candidate: _Candidate, box: Box) -> None:
        player, ticked = candidate.player, self._is_in(candidate)
        hover = self._controls.look(f"entrant {candidate.key}").hover
        edge = (
            character(player.face).colour if ticked else theme.blend(theme.EDGE, theme.QUIET, hover)
        )
        fill = theme.blend(theme.RAISED if ticked else theme.PANEL, theme.EDGE, hover * 0.6)
        canvas.panel(box, fill, edge, radius=10)
        draw_face(canvas, player.face, Box.around((box.x + 38, box.centre[1]), 64), Pose())
        words = box.inset(0, 14).column(74, box.width - 112)
        name, about = words.grid(1, 2)
        canvas.text(player.name, name, theme.BODY, theme.TEXT if ticked else theme.QUIET)
        if player.bot and player.bot.file.problem:
            canvas.text("It cannot run", about, colour=theme.BAD)
        else:
            kind = (
                self._paths[player.bot.file.path]
                if player.bot
                else "Your net"
                if player.net
                else "Opponent"
            )
            canvas.text(kind, about, colour=theme.QUIET)
        tick = Box.around((box.right - 22, box.centre[1]), 22)
        canvas.panel(tick, theme.ACCENT if ticked else theme.GROUND, theme.FAINT, radius=6)
        if ticked:
            draw_symbol(canvas, "tick", tick, theme.GROUND)
