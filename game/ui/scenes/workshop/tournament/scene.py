"""The tournament: its three views, and starting, stopping and saving it."""

from functools import partial
from pathlib import Path

from game.core.errors import NoughtsError
from game.core.seeds import fresh_seed
from game.core.text import plural
from game.play.bots.file import BotFile
from game.play.bots.folder import find_bots
from game.play.games import GAMES, Game
from game.play.players import Player, told_apart
from game.play.tournament.event import MAX_ENTRANTS, Tournament, check_entrants
from game.play.tournament.standings import Scoreboard
from game.store.results import save_results
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Widget, theme
from game.ui.scenes.consent import with_consent
from game.ui.scenes.dialog import Answer, Dialog, as_sentence, attempt, copy
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.workshop.tournament.entrants import EntrantsView
from game.ui.scenes.workshop.tournament.final import FinalScene
from game.ui.scenes.workshop.tournament.layout import BUTTONS, HEADER, PANEL
from game.ui.scenes.workshop.tournament.pairings import PairingsView
from game.ui.scenes.workshop.tournament.standings import StandingsView
from game.workers.supervisor import Stream, all_cores
from game.workers.tournament import NewResults, stream_tournament

_TABS = {"entrants": "ENTRANTS", "standings": "STANDINGS", "pairings": "EVERY PAIRING"}
_TAB_BOXES = Box.around(TOP_BAR.centre, 520, TOP_BAR.height).grid(len(_TABS), gap=8)
_MAIN, _SAVE, _AGAIN = BUTTONS.column(0, 280), BUTTONS.column(292, 200), BUTTONS.column(-200, 200)
_STOP, _NOTICE = BUTTONS.column(504, 140), BUTTONS.column(520, 490)
_PROGRESS = Box.around(BUTTONS.centre, BUTTONS.width, 10).column(672, 490)
_MOST_WORKERS = 8  # Each takes about 100 MB with its bots.
_NEWS_SECONDS = 0.1


def enter_folder(host: Host, folder: Path) -> None:
    """Show the tournament, with this folder's bots. Folders dropped together share one question."""
    scene = next((each for each in host.stack if isinstance(each, TournamentScene)), None)
    is_asking = scene and host.stack[-1].is_dialog and host.stack[-2] is scene
    folders = [*scene.offered, folder] if scene and is_asking else [folder]
    for game in sorted(GAMES.values(), key=lambda game: game.id != host.preferences.game):
        if files := {file.path: file for each in folders for file in find_bots(each, game).bots}:
            break
    else:
        raise NoughtsError(
            f"there is no bot in {folder}, or one folder down. A bot is a .py file that has a move "
            "function"
        )
    check_entrants(max(2, len(files)))
    while host.stack[-1].is_dialog or (scene and host.stack[-1] is not scene):
        host.pop()
    if not scene:
        host.push(scene := TournamentScene(host))
    scene.offer_folders(folders, game, list(files.values()))


class TournamentScene(Scene):
    first_focus = "main"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.entrants, self.tab = EntrantsView(host, self.controls), "entrants"
        self.board: Scoreboard | None = None
        self._results: dict[str, StandingsView | PairingsView] = {}
        self._stream: Stream[NewResults] | None = None
        self.offered: list[Path] = []  # The folders that the last question was about.
        self._unsaved = False
        self._since_news, self._verdict = 0.0, ""

    @property
    def running(self) -> bool:
        return self._stream is not None and self._stream.running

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
                partial(setattr, self, "tab", tab),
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
        return (self.tab != "entrants" and self._results[self.tab].update(dt)) or news

    def back(self) -> None:
        if not self._unsaved:
            super().back()
            return
        answers = [
            Answer("stay", "STAY"),
            Answer("save", "SAVE THEM", self._try_to_save),
            Answer("leave", "LEAVE", self.host.pop),
        ]
        message = "Its results are not saved, and will be gone."
        self.host.push(Dialog(self.host, "Leave the tournament?", message, answers))

    def close(self) -> None:
        if self._stream:
            self._stream.stop()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "TOURNAMENT")
        canvas.panel(PANEL)
        self._view.draw(canvas)
        if self.tab == "entrants" or not (board := self.board):
            return
        event, (left, right) = board.tournament, HEADER.grid(2)
        facts = f"{event.game.name} · {plural(len(event.players), 'entrant')} · {board.extent}"
        canvas.text(facts, left.column(0, left.width + 60), theme.NOTE, theme.QUIET)
        canvas.text(self._verdict, right.column(70, right.width - 70), theme.NOTE, align="right")
        done = f"{int(100 * board.progress)}%"
        if self.running:
            canvas.bar(_PROGRESS, theme.EDGE)
            canvas.bar(
                _PROGRESS.column(0, max(10, round(_PROGRESS.width * board.progress))), theme.ACCENT
            )
            canvas.text(done, _PROGRESS.column(_PROGRESS.width + 14, 56), theme.ACTION)
        elif board.partial:
            words = f"Stopped at {done}, so these results are partial."
            canvas.text(words, _NOTICE, theme.LEAD, theme.ACCENT)

    @property
    def _view(self) -> EntrantsView | StandingsView | PairingsView:
        return self._results.get(self.tab, self.entrants)

    def _buttons(self) -> list[Widget]:
        button = partial(Button, style=theme.ACTION)
        if self.tab == "entrants" or not (board := self.board):
            ready = 2 <= len(self.entrants.players) <= MAX_ENTRANTS
            return [
                button("main", _MAIN, self._ask_to_start, label="START", lit=True, enabled=ready)
            ]
        any_results = board.progress > 0
        can_watch = any_results and not self.running
        tip = "Read every bot's file as it is now, and start afresh."
        return [
            button(
                "main",
                _MAIN,
                self._watch_final,
                label="WATCH THE FINAL",
                lit=True,
                enabled=can_watch,
            ),
            button("save", _SAVE, self._try_to_save, label="SAVE RESULTS", enabled=any_results),
            # Not in one place, or a click meant to stop it could wipe the results.
            button("stop", _STOP, self._stop, label="STOP")
            if self.running
            else button("again", _AGAIN, self._ask_to_start, label="RUN AGAIN", tip=tip),
        ]

    def _ask_to_start(self) -> None:
        self.entrants.refresh()
        players = tuple(self.entrants.players)
        start = partial(attempt, self.host, "It cannot start", partial(self._start, players))
        with_consent(self.host, players, start)

    def _start(self, players: tuple[Player, ...]) -> None:
        host, entrants = self.host, self.entrants
        seconds = host.preferences.move_seconds
        tournament = Tournament(entrants.game, players, fresh_seed(), entrants.games, seconds)
        self.close()
        self.board, self.tab, self._unsaved = Scoreboard(tournament), "standings", False
        self._results = {
            "standings": StandingsView(host, self.controls, self.board),
            "pairings": PairingsView(host, self.controls, self.board),
        }
        self._show_news()
        self._stream = stream_tournament(tournament, min(all_cores(), _MOST_WORKERS))

    def _take_news(self) -> bool:
        stream, board, self._since_news = self._stream, self.board, 0
        if not (stream and board and stream.running):
            return False
        for results in (news := stream.take()):
            board.add(results)
        if stream.running and not news:
            return False
        self._unsaved |= bool(news) and any(each.bot for each in board.tournament.players)
        self._show_news()
        if stream.problem:
            message = as_sentence(stream.problem)
            self.host.push(Dialog(self.host, "The tournament has stopped", message))
        elif not stream.running:
            self.host.sound("star")
        return True

    def _show_news(self) -> None:
        assert self.board
        self._verdict = self.board.verdict()
        for view in self._results.values():
            view.refresh()

    def _stop(self) -> None:
        self._take_news()
        self.close()

    def _try_to_save(self) -> None:
        attempt(self.host, "Not saved", self._save)

    def _save(self) -> None:
        assert self.board
        folder, self._unsaved = save_results(self.host.saves.folder, self.board), False
        note = " They are partial, and say so." if self.board.partial else ""
        message = f"The standings and the games are in two CSV files.{note}\n\n{folder}"
        answers = [
            Answer("ok", "OK"),
            Answer("copy", "COPY PATH", partial(copy, self.host, str(folder))),
        ]
        self.host.push(Dialog(self.host, "Results saved", message, answers))

    def _watch_final(self) -> None:
        host, board = self.host, self.board
        assert board
        finalists = [board.tournament.players[each.entrant] for each in board.standings()[:2]]
        with_consent(host, finalists, lambda: host.push(FinalScene(host, board)))
