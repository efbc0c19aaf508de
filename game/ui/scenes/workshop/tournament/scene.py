"""A class's screen: its four tabs, and starting and stopping a marking or a tournament."""

from functools import partial
from pathlib import Path

from game.core.seeds import fresh_seed
from game.play.bots.file import BotFile
from game.play.games import NOUGHTS, Game
from game.play.players import Player, told_apart
from game.play.tournament.event import MAX_ENTRANTS, Tournament
from game.play.tournament.final import finalists
from game.play.tournament.standings import Scoreboard
from game.store.results_folder import GAMES, MARKS, STANDINGS, ResultsFolder, saved_tournaments
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, theme
from game.ui.scenes.consent import with_consent
from game.ui.scenes.dialog import Answer, Dialog, as_sentence, attempt
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.workshop.tournament.entrants import EntrantsView
from game.ui.scenes.workshop.tournament.final import open_final
from game.ui.scenes.workshop.tournament.layout import BODY, BUTTONS, HEADER, PANEL
from game.ui.scenes.workshop.tournament.marks import MarksView
from game.ui.scenes.workshop.tournament.pairings import PairingsView
from game.ui.scenes.workshop.tournament.standings import StandingsView
from game.ui.scenes.workshop.tournament.status import Status, draw_saved, saved_buttons
from game.workers.results import Tables, TablesJob

_TABS = {
    "entrants": "ENTRANTS",
    "marks": "MARKS",
    "standings": "STANDINGS",
    "pairings": "EVERY PAIRING",
}
_TABLES = {"marks": MARKS, "standings": STANDINGS, "pairings": GAMES}
_TAB_BOXES = Box.around(TOP_BAR.centre, 640, TOP_BAR.height).moved(40, 0).grid(len(_TABS), gap=8)
_MAIN, _AGAIN = BUTTONS.column(0, 280), BUTTONS.column(-200, 200)
_WITHOUT = HEADER.inset(0, 5).column(-310, 310)
_REFRESH_SECONDS = 0.1


class TournamentScene(Scene):
    first_focus = "main"
    takes = "the path of a class's folder, or of a bot"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.entrants = EntrantsView(host, self.controls)
        self.offered: list[Path] = []  # The folders that the last question was about.
        # In 3×3, a tournament marks its bots too, and then these are the same.
        self.played: Tables | None = None
        self.marked: Tables | None = None
        self.job: TablesJob | None = None
        has_last = saved_tournaments(host.saves.folder)
        self.opening = TablesJob.reopen(host.saves.folder) if has_last else None
        self.tab = "standings" if has_last else "entrants"
        self._views: dict[str, MarksView | StandingsView | PairingsView] = {}
        self._has_news = False
        self._since_refresh = 0.0
        self._status: Status | None = None
        self._final = "WATCH THE FINAL"

    @property
    def board(self) -> Scoreboard | None:
        return self.played.results.board if self.played and self.played.results else None

    @property
    def running(self) -> bool:
        return bool(self.job or self.opening)

    def offer_folders(self, folders: list[Path], game: Game, files: list[BotFile]) -> None:
        """Enter these folders' bots, after one question."""

        def enter() -> None:
            self.host.prefer(game=game.id)
            self.entrants.add_folders(folders)
            self.offered = []
            self._show_newcomers()

        self.offered = folders
        with_consent(self.host, told_apart([Player.of_bot(file, game) for file in files]), enter)

    def offer_bot(self, file: BotFile) -> None:
        game = self.entrants.game
        if game.id not in file.games:
            self.host.toast(f"{file.name} does not play {game.name}.")
        self.entrants.tick(Player.of_bot(file, game).kind)
        self.entrants.refresh()
        self._show_newcomers()

    def widgets(self) -> list[Widget]:
        tabs = [
            Button(
                tab,
                box,
                partial(self._open, tab),
                label=label,
                lit=tab == self.tab,
                enabled=tab in ("entrants", "marks") or bool(self.played or self.opening),
            )
            for (tab, label), box in zip(_TABS.items(), _TAB_BOXES, strict=True)
        ]
        within = self._view.widgets() if self._view else []
        return [*self._buttons(), *within, *tabs, self.back_button()]

    def scroll(self, rows: int) -> None:
        if self._view:
            self._view.scroll(rows)

    def resume(self) -> None:
        if self.tab == "entrants":
            self.entrants.refresh()

    def update(self, dt: float) -> bool:
        self._since_refresh += dt
        self._has_news |= self._follow_opening() | self._follow_job()
        is_due = self._has_news and (self._since_refresh > _REFRESH_SECONDS or not self.running)
        if is_due:
            self._refresh()
        return (self.tab in self._views and self._views[self.tab].update(dt)) or is_due

    def back(self) -> None:
        if not (self.job and self.job.tables):
            super().back()
            return
        answers = [Answer("stay", "STAY"), Answer("leave", "LEAVE", self.host.pop)]
        message = f"That stops the {_noun(self.job.tables)}. What is done so far is saved."
        self.host.push(Dialog(self.host, "Leave now?", message, answers))

    def close(self) -> None:
        for job in filter(None, (self.job, self.opening)):
            job.close()
        for tables in filter(None, (self.played, self.marked)):
            if tables.folder.problem and not self.running:
                tables.save()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "TOURNAMENT")
        canvas.panel(PANEL)
        if self._view:
            self._view.draw(canvas)
        else:
            canvas.text("Opening the last tournament…", BODY, theme.CAPTION, theme.QUIET, "centre")
        if self._status:
            self._status.draw(canvas)
        if tables := self._tables:
            draw_saved(canvas, tables.folder, _TABLES[self.tab])

    @property
    def _view(self) -> EntrantsView | MarksView | StandingsView | PairingsView | None:
        return self.entrants if self.tab == "entrants" else self._views.get(self.tab)

    @property
    def _tables(self) -> Tables | None:
        """Those that this tab shows."""
        return {"entrants": None, "marks": self.marked}.get(self.tab, self.played)

    @property
    def _is_filling(self) -> bool:
        """Whether a job is at work on this tab's tables."""
        return any(job and job.tables is self._tables for job in (self.job, self.opening))

    def _buttons(self) -> list[Widget]:
        button, buttons = partial(Button, style=theme.ACTION), [self._main_button()]
        if not (tables := self._tables):
            return buttons
        buttons += saved_buttons(self.host, tables, self._is_filling)
        job = self.job if self.job and self.job.tables is tables else None
        if job:
            buttons.append(button("stop", _AGAIN, job.stop, label="STOP", enabled=not job.stopping))
        if self.tab == "marks" or not (board := self.board):
            return buttons
        if not job:
            tip = "Read every bot's file as it is now, and start afresh."
            buttons.append(button("again", _AGAIN, self._play_again, label="RUN AGAIN", tip=tip))
        elif board.waiting and len(board.entrants) > 2:
            slow = board.waiting[0]
            label = f"GO ON WITHOUT {board.players[slow].name}"
            buttons.append(
                Button(f"without {slow}", _WITHOUT, partial(job.withdraw, slow), label=label)
            )
        return buttons

    def _main_button(self) -> Widget:
        players = self.entrants.players
        if self.tab == "entrants":
            label, action, ready = "START", self._ask_to_play, 2 <= len(players) <= MAX_ENTRANTS
        elif self.tab == "marks":
            label, action = "MARK AGAIN" if self.marked else "MARK THEM", self._ask_to_mark
            ready = not self.job and any(player.bot for player in players)
        else:
            label, action = self._final, self._watch_final
            ready = bool(self.board and self.board.progress and not self._is_filling)
        return Button(
            "main", _MAIN, action, label=label, lit=True, enabled=ready, style=theme.ACTION
        )

    def _show_newcomers(self) -> None:
        if not self.job:
            self.marked = None
        self._open("marks" if self.tab == "marks" and not self.job else "entrants")

    def _play_again(self) -> None:
        assert self.board
        self.host.prefer(game=self.board.tournament.game.id)
        self._ask_to_play()

    def _ask_to_play(self) -> None:
        self.entrants.refresh()
        play = partial(attempt, self.host, "It cannot start", self._play)
        with_consent(self.host, self.entrants.players, play)

    def _ask_to_mark(self) -> None:
        self.entrants.refresh()
        with_consent(self.host, self.entrants.players, self._mark)

    def _play(self) -> None:
        entrants, seconds = self.entrants, self.host.preferences.move_seconds
        players = tuple(entrants.players)
        tournament = Tournament(entrants.game, players, fresh_seed(), entrants.games, seconds)
        has_marks = entrants.game is NOUGHTS and any(player.bot for player in players)
        folder = ResultsFolder.dated(self.host.saves.folder / "tournaments")
        book = entrants.blank_marks() if has_marks else None
        self.close()
        self.opening = None
        self._start(Tables(entrants.blank_results(tournament), book, folder), "standings")

    def _mark(self) -> None:
        folder = ResultsFolder.dated(self.host.saves.folder / "marks")
        self._start(Tables(None, self.entrants.blank_marks(), folder), "marks")

    def _start(self, tables: Tables, tab: str) -> None:
        self.job = TablesJob.run(tables, self.host.preferences.move_seconds)
        self._show(tables)
        self._open(tab)

    def _show(self, tables: Tables) -> None:
        if results := tables.results:
            self.played, marks = tables, tables.book.marks if tables.book else {}
            self._views["standings"] = StandingsView(self.host, self.controls, results, marks)
            self._views["pairings"] = PairingsView(self.host, self.controls, results.board)
        if tables.book:
            self.marked = tables
            self._views["marks"] = MarksView(self.host, self.controls, tables.book)

    def _open(self, tab: str) -> None:
        self.tab = tab
        self._refresh()

    def _refresh(self) -> None:
        self._has_news, self._since_refresh, self._status = False, 0, None
        if not (tables := self._tables):
            if self.tab == "marks":
                book = self.entrants.blank_marks()
                self._views["marks"] = MarksView(self.host, self.controls, book)
                self._status = Status(book.extent, theme.QUIET)
            return
        self._views[self.tab].refresh()
        if self.tab == "marks" and tables.book:
            self._status = Status.of_marks(tables.book, self._is_filling)
        elif board := self.board:
            self._status = Status.of_tournament(board, self._is_filling)
            is_over = board.progress and not self._is_filling
            is_shared = is_over and len(finalists(board).placings) > 2
            self._final = "THE CHAMPIONS" if is_shared else "WATCH THE FINAL"

    def _follow_opening(self) -> bool:
        if not ((job := self.opening) and job.update()):
            return False
        if job.tables and job.tables.results and job.tables is not self.played:
            self.entrants.restore(job.tables.results)
            self._show(job.tables)
        if not job.running:
            self.opening = None
            for message in job.notices.messages:
                self.host.saves.notices.tell(message)
            if not self.played and self.tab != "marks":
                self.tab = "entrants"
            if job.problem:
                message = as_sentence(job.problem)
                self.host.push(Dialog(self.host, "The last tournament did not open", message))
        return True

    def _follow_job(self) -> bool:
        if not ((job := self.job) and job.tables and job.update()):
            return False
        if not job.running:
            self.job = None
            if job.problem:
                title = f"The {_noun(job.tables)} has stopped"
                self.host.push(Dialog(self.host, title, as_sentence(job.problem)))
            elif not job.stopping:
                self.host.sound("star")
        return True

    def _watch_final(self) -> None:
        assert self.board
        attempt(self.host, "There can be no final", partial(open_final, self.host, self.board))


def _noun(tables: Tables) -> str:
    return "tournament" if tables.results else "marking"
