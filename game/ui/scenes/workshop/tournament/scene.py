"""The tournament: its three views, and starting, stopping and saving it."""

from functools import partial
from pathlib import Path

from game.core.errors import NoughtsError
from game.core.seeds import fresh_seed
from game.core.text import plural
from game.play.bots.file import BotFile
from game.play.bots.folder import find_bots
from game.play.games import GAMES, Game
from game.play.marking.book import waiting_words
from game.play.players import Player, told_apart
from game.play.tournament.event import MAX_ENTRANTS, Tournament, check_entrants
from game.play.tournament.final import finalists
from game.play.tournament.standings import Scoreboard
from game.store.tournament import Results
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, theme
from game.ui.scenes.consent import with_consent
from game.ui.scenes.dialog import Answer, Dialog, as_sentence, attempt
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.workshop.tournament.entrants import EntrantsView
from game.ui.scenes.workshop.tournament.final import open_final
from game.ui.scenes.workshop.tournament.layout import BUTTONS, HEADER, PANEL
from game.ui.scenes.workshop.tournament.pairings import PairingsView
from game.ui.scenes.workshop.tournament.standings import StandingsView
from game.workers.supervisor import Stream, all_cores
from game.workers.tournament import NewResults, for_window, run_tournament

_TABS = {"entrants": "ENTRANTS", "standings": "STANDINGS", "pairings": "EVERY PAIRING"}
_TAB_BOXES = Box.around(TOP_BAR.centre, 520, TOP_BAR.height).grid(len(_TABS), gap=8)
_MAIN, _SAVE, _AGAIN = BUTTONS.column(0, 280), BUTTONS.column(292, 200), BUTTONS.column(-200, 200)
_STOP, _NOTICE, _EARLIER = (
    BUTTONS.column(504, 140),
    BUTTONS.column(512, 300),
    BUTTONS.column(-412, 200),
)
_PROGRESS = Box.around(BUTTONS.centre, BUTTONS.width, 10).column(672, 340)
_WITHOUT = HEADER.inset(0, 2).column(-220, 220)
_MOST_WORKERS = 8  # Each takes about 100 MB with its bots.
_NEWS_SECONDS = 0.1


def enter_folder(host: Host, folder: Path) -> None:
    """Show the tournament, with this folder's bots. Folders dropped together share one question."""
    scene = next((each for each in host.stack if isinstance(each, TournamentScene)), None)
    is_asking = scene and host.stack[-1].is_dialog and host.stack[-2] is scene
    folders = [*scene.offered, folder] if scene and is_asking else [folder]
    games = sorted(GAMES.values(), key=lambda game: game.id != host.preferences.game)
    for game in games:
        if files := {file.path: file for each in folders for file in find_bots(each, game).bots}:
            break
    else:
        reasons = [each.reason for each in find_bots(folder, games[0]).left_out[:3]]
        first = f"there is no bot in {folder}. A bot is a .py file that has a move function."
        raise NoughtsError("\n\n".join([first, *reasons]).removesuffix("."))
    check_entrants(max(2, len(files)))
    while host.stack[-1].is_dialog or (scene and host.stack[-1] is not scene):
        host.pop()
    if not scene:
        host.push(scene := TournamentScene(host))
    scene.offer_folders(folders, game, list(files.values()))


class TournamentScene(Scene):
    first_focus = "main"
    takes = "the path of a class's folder, or of a bot"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        last = host.saves.tournament.results
        self.entrants, self.tab = EntrantsView(host, self.controls, last), "entrants"
        self.offered: list[Path] = []  # The folders that the last question was about.
        self.results: Results | None = None
        self._views: dict[str, StandingsView | PairingsView] = {}
        self._stream: Stream[NewResults] | None = None
        self._workers = min(all_cores(), _MOST_WORKERS)
        self._since_news, self._verdict, self._final = 0.0, "", ""
        if last:
            self._show(last)

    @property
    def board(self) -> Scoreboard | None:
        return self.results.board if self.results else None

    @property
    def running(self) -> bool:
        return self._stream is not None

    def offer_folders(self, folders: list[Path], game: Game, files: list[BotFile]) -> None:
        """Enter these folders' bots, after one question."""

        def enter() -> None:
            self.host.prefer(game=game.id)
            self.entrants.add_folders(folders)
            self.tab, self.offered = "entrants", []

        self.offered = folders
        with_consent(self.host, told_apart([Player.of_bot(file, game) for file in files]), enter)

    def offer_bot(self, file: BotFile) -> None:
        game = self.entrants.game
        if game.id not in file.games:
            self.host.toast(f"{file.name} does not play {game.name}.")
        self.entrants.tick(Player.of_bot(file, game).kind)
        self.entrants.refresh()
        self.tab = "entrants"

    def widgets(self) -> list[Widget]:
        tabs = [
            Button(
                tab,
                box,
                partial(self._open, tab),
                label=label,
                lit=tab == self.tab,
                enabled=tab == "entrants" or self.board is not None,
            )
            for (tab, label), box in zip(_TABS.items(), _TAB_BOXES, strict=True)
        ]
        return [*self._buttons(), *self._view.widgets(), *tabs, self.back_button()]

    def scroll(self, rows: int) -> None:
        self._view.scroll(rows)

    def resume(self) -> None:
        if self.tab == "entrants":
            self.entrants.refresh()

    def update(self, dt: float) -> bool:
        self._since_news += dt
        news = self._since_news > _NEWS_SECONDS and self._take_news()
        return (self.tab != "entrants" and self._views[self.tab].update(dt)) or news

    def back(self) -> None:
        if not self._under_way:
            super().back()
            return
        answers = [Answer("stay", "STAY"), Answer("leave", "LEAVE", self.host.pop)]
        message = "That stops the tournament, part of the way."
        self.host.push(Dialog(self.host, "Leave now?", message, answers))

    def close(self) -> None:
        self._end_run()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "TOURNAMENT")
        canvas.panel(PANEL)
        self._view.draw(canvas)
        if self.tab == "entrants" or not (board := self.board):
            return
        event, (left, right) = board.tournament, HEADER.grid(2)
        if self.running and (words := waiting_words(board)):
            canvas.text(words, HEADER.column(0, HEADER.width - 240), theme.CAPTION, theme.ACCENT)
        else:
            facts = f"{event.game.name} · {plural(len(board.entrants), 'entrant')} · {board.extent}"
            canvas.text(facts, left.column(0, left.width + 60), theme.NOTE, theme.QUIET)
            canvas.text(
                self._verdict, right.column(70, right.width - 70), theme.NOTE, align="right"
            )
        if work := self._under_way:
            canvas.bar(_PROGRESS, theme.EDGE)
            done = max(10, round(_PROGRESS.width * work.progress))
            canvas.bar(_PROGRESS.column(0, done), theme.ACCENT)
            words = f"{int(100 * work.progress)}%"
            canvas.text(words, _PROGRESS.column(_PROGRESS.width + 14, 206), theme.LEAD)
        elif board.partial:
            words = f"Stopped at {int(100 * board.progress)}%: partial results."
            canvas.text(words, _NOTICE, theme.LEAD, theme.ACCENT)

    @property
    def _view(self) -> EntrantsView | StandingsView | PairingsView:
        return self._views.get(self.tab, self.entrants)

    @property
    def _under_way(self) -> Scoreboard | None:
        return self.board if self.running else None

    def _buttons(self) -> list[Widget]:
        button = partial(Button, style=theme.ACTION)
        if self.tab == "entrants" or not (board := self.board):
            ready = 2 <= len(self.entrants.players) <= MAX_ENTRANTS
            return [
                button("main", _MAIN, self._ask_to_start, label="START", lit=True, enabled=ready)
            ]
        is_over, last = board.progress > 0 and not self.running, self.host.saves.tournament.results
        buttons: list[Widget] = [
            button("main", _MAIN, self._watch_final, label=self._final, lit=True, enabled=is_over),
        ]
        if self._under_way:
            buttons.append(button("stop", _STOP, self._stop, label="STOP"))
        else:
            tip = "Read every bot's file as it is now, and start afresh."
            buttons.append(button("again", _AGAIN, self._run_again, label="RUN AGAIN", tip=tip))
            if last and last is not self.results:
                show = partial(self._show, last)
                buttons.append(button("earlier", _EARLIER, show, label="EARLIER RESULTS"))
        if self.running and board.waiting and len(board.entrants) > 2:
            withdraw = partial(self._withdraw, board.waiting[0])
            buttons.append(
                Button(f"without {board.waiting[0]}", _WITHOUT, withdraw, label="GO ON WITHOUT IT")
            )
        return buttons

    def _run_again(self) -> None:
        assert self.board
        self.host.prefer(game=self.board.tournament.game.id)
        self._ask_to_start()

    def _ask_to_start(self) -> None:
        self.entrants.refresh()
        players = tuple(self.entrants.players)
        start = partial(attempt, self.host, "It cannot start", partial(self._start, players))
        with_consent(self.host, players, start)

    def _start(self, players: tuple[Player, ...]) -> None:
        entrants, seconds = self.entrants, self.host.preferences.move_seconds
        tournament = Tournament(entrants.game, players, fresh_seed(), entrants.games, seconds)
        self._end_run()
        self._stream = for_window(run_tournament, tournament, self._workers)
        self._show(entrants.blank_results(tournament))

    def _show(self, results: Results) -> None:
        self.results = results
        self._views = {
            "standings": StandingsView(self.host, self.controls, results),
            "pairings": PairingsView(self.host, self.controls, results.board),
        }
        self._open("standings")

    def _open(self, tab: str) -> None:
        self.tab = tab
        self._show_news()

    def _show_news(self) -> None:
        if (board := self.board) and self.tab != "entrants":
            self._views[self.tab].refresh()
            self._verdict = board.verdict()
            is_shared = board.progress and not self.running and len(finalists(board).placings) > 2
            self._final = "THE CHAMPIONS" if is_shared else "WATCH THE FINAL"

    def _take_news(self) -> bool:
        stream, board, self._since_news = self._stream, self.board, 0
        if not (stream and board):
            return False
        for results in (news := stream.take()):
            board.add(results)
        if stream.running and not news:
            return False
        if not stream.running:
            self._end_run()
            if stream.problem:
                message = as_sentence(stream.problem)
                self.host.push(Dialog(self.host, "The tournament has stopped", message))
            else:
                self.host.sound("star")
        self._show_news()
        return True

    def _withdraw(self, entrant: int) -> None:
        if self._stream and self.board:
            self.board.withdraw(entrant)
            self._stream.tell(entrant)
            self._show_news()

    def _stop(self) -> None:
        self._end_run()
        self._show_news()

    def _end_run(self) -> None:
        stream, self._stream = self._stream, None
        if stream and self.results:
            for results in stream.take():
                self.results.board.add(results)
            stream.stop()
            self.host.saves.tournament.keep(self.results)

    def _watch_final(self) -> None:
        assert self.board
        attempt(self.host, "There can be no final", partial(open_final, self.host, self.board))
