"""The exact odds of every pairing, as a heat map."""

from functools import partial
from itertools import product

from game.core.phrases import percent
from game.core.stepwise import Steps
from game.noughts.net.network import Net
from game.noughts.odds import Odds, odds_in_steps
from game.play.bots.agents import Bot
from game.play.games import NOUGHTS
from game.play.match import Match
from game.play.players import Player
from game.play.report_card import Refusal, pairing_odds
from game.play.roster import ROSTER
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.jobs import Job
from game.ui.kit.widgets import Widget, arrows
from game.ui.scenes.consent import NOT_RUN, needs_consent, with_consent
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.views.faces import Pose, draw_face
from game.workers.streaming import Stream

Pairing = tuple[int, int]

_MOST_SHOWN = 10
_MAP = Box(212, 156, 1044, 524)
_CORNER = Box(24, 72, 180, 80)
_DETAIL = Box(24, 692, 1232, 82)
_LEGEND = TOP_BAR.strip(300, 620)


class ArenaScene(Scene):
    first_focus = "0 0"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        shelf = (shelved.net for shelved in host.saves.shelf.nets())
        nets = [Player.of_net(net) for net in shelf if isinstance(net, Net)]
        self.players = [*map(Player.opponent, ROSTER), *host.saves.bots.players(NOUGHTS), *nets]
        self.odds: dict[Pairing, Odds] = {}
        self.job = Job(self._work())
        self._shown = min(len(self.players), _MOST_SHOWN)
        self._first = [0, 0]  # The first row and column in view.
        self.refusals: dict[Pairing, Refusal] = {}
        self._from_bots: Stream[tuple[Pairing, Odds | Refusal]] | None = None

    def widgets(self) -> list[Widget]:
        cells: list[Widget] = [
            Widget(f"{x} {o}", box, partial(self._watch, x, o), group="map", index=index)
            for index, ((x, o), box) in enumerate(self._cells().items())
        ]
        if hidden := len(self.players) - self._shown:
            for axis, name in enumerate(("rows", "columns")):
                first, box = self._first[axis], _CORNER.grid(1, 2, gap=4)[1 - axis].strip(-80, 80)
                cells += arrows(
                    name, box, partial(self._pan, axis), first > 0, first < hidden, upright=not axis
                )
        return [*cells, self.back_button()]

    def scroll(self, rows: int) -> None:
        self._pan(0, rows)

    def update(self, dt: float) -> bool:
        known = len(self.odds) + len(self.refusals)
        self.job.advance(0.006)
        if stream := self._from_bots:
            for pairing, answer in stream.take():
                if isinstance(answer, Refusal):
                    self.refusals[pairing] = answer
                else:
                    self.odds[pairing] = answer
            if stream.problem:
                stopped = Refusal(False, f"No odds: {stream.problem}")
                self.refusals |= dict.fromkeys(self._bots_pairings(), stopped)
        return len(self.odds) + len(self.refusals) != known

    def resume(self) -> None:
        """A bot that has been edited is worked out again."""
        fresh = [player.reloaded() for player in self.players]
        for index, (old, new) in enumerate(zip(self.players, fresh, strict=True)):
            if old.bot and new.bot and old.bot.file != new.bot.file:
                self.players[index] = new
                self.odds = {pair: odds for pair, odds in self.odds.items() if index not in pair}
                self.refusals = {}
        self._ask_the_bots()

    def close(self) -> None:
        if self._from_bots:
            self._from_bots.stop()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "ARENA")
        _draw_legend(canvas)
        cells = self._cells()
        upper, lower = _CORNER.grid(1, 2, gap=4)
        canvas.text("O ACROSS", upper.strip(0, 96), theme.LABEL, theme.NOUGHT)
        canvas.text("X DOWN", lower.strip(0, 96), theme.LABEL, theme.CROSS)
        for (x, o), box in cells.items():
            if x == self._first[0]:
                draw_face(
                    canvas,
                    self.players[o].face,
                    Box.around((box.centre[0], _MAP.y - 56), 54),
                    Pose(),
                )
                canvas.text(self.players[o].name, box.band(0, 22).moved(0, -28), align="centre")
            if o == self._first[1]:
                draw_face(
                    canvas,
                    self.players[x].face,
                    Box.around((_CORNER.x + 24, box.centre[1]), 50),
                    Pose(),
                )
                canvas.text(self.players[x].name, Box(_CORNER.x + 54, box.y, 128, box.height))
            self._draw_cell(canvas, (x, o), box)
        self._draw_detail(canvas)

    def _draw_cell(self, canvas: Canvas, pairing: Pairing, box: Box) -> None:
        odds, hover = self.odds.get(pairing), self.controls.look("{} {}".format(*pairing)).hover
        fill = _heat(float(odds.x - odds.o)) if odds else theme.GROUND
        canvas.panel(box, fill, theme.TEXT if hover else None, radius=7, line=2)
        if odds and odds.draw == 1:
            canvas.text("draw", box, theme.LABEL, theme.QUIET, "centre")
        elif odds:
            canvas.text(f"{percent(odds.x)} : {percent(odds.o)}", box, theme.ACTION, align="centre")
        elif refusal := self.refusals.get(pairing):
            word = "dice" if refusal.has_dice else "failed"
            canvas.text(word, box, theme.LABEL, theme.BAD, "centre")
        elif self._is_barred(pairing):
            canvas.text("not run", box, theme.LABEL, theme.QUIET, "centre")
        else:
            canvas.text("…", box, theme.LABEL, theme.FAINT, "centre")

    def _draw_detail(self, canvas: Canvas) -> None:
        canvas.panel(_DETAIL)
        first, second = _DETAIL.inset(16, 10).grid(1, 2)
        pointed = self.controls.pointed_in("map")
        if pointed is None:
            total = len(self.players) ** 2
            done = self.job.done and not (self._from_bots and self._from_bots.running)
            progress = "" if done else f" Worked out: {len(self.odds)} of {total}."
            canvas.text(
                "Each cell is X's wins : O's wins, out of 100. The rest are draws.",
                first,
                theme.BODY,
                align="centre",
            )
            canvas.text(
                (
                    "Exact, over every game that the two might play. Click a cell to watch "
                    f"one.{progress}"
                ),
                second,
                colour=theme.QUIET,
                align="centre",
            )
            return
        x, o = list(self._cells())[pointed]
        if refusal := self.refusals.get((x, o)):
            why = f"{refusal.message}.".replace("\n", " ")
            canvas.paragraph(why, _DETAIL.inset(16, 8), align="centre", middle=True)
            return
        if self._is_barred((x, o)):
            canvas.text(NOT_RUN, second, colour=theme.QUIET, align="centre")
        canvas.text(
            f"{self.players[x].name} as X against {self.players[o].name} as O",
            first,
            theme.BODY,
            align="centre",
        )
        if odds := self.odds.get((x, o)):
            outcomes = (("X wins", theme.CROSS), ("Draw", theme.TEXT), ("O wins", theme.NOUGHT))
            for (name, colour), chance, box in zip(
                outcomes, odds, second.inset(60, 0).grid(3), strict=True
            ):
                exact = f"  ({chance})" if 1 < chance.denominator < 10**8 else ""
                canvas.text(
                    f"{name} {percent(chance, 2)}%{exact}", box, theme.ACTION, colour, "centre"
                )

    def _cells(self) -> dict[Pairing, Box]:
        rows, columns = (range(first, first + self._shown) for first in self._first)
        return dict(
            zip(product(rows, columns), _MAP.grid(self._shown, self._shown, gap=4), strict=True)
        )

    def _work(self) -> Steps[None]:
        yield from self.host.warm_up.rest()
        everyone = [index for index, player in enumerate(self.players) if not player.bot]
        pending = list(product(everyone, everyone))
        while pending:
            in_view = self._cells()
            pairing = next((each for each in pending if each in in_view), pending[0])
            x, o = (self.players[index].agent for index in pairing)
            assert x
            assert o
            self.odds[pairing] = yield from odds_in_steps(x, o)
            pending.remove(pairing)

    def _is_barred(self, pairing: Pairing) -> bool:
        return any(needs_consent(self.host, self.players[index]) for index in pairing)

    def _bots_pairings(self) -> list[Pairing]:
        """Those with a bot in them that can be worked out, and have not been."""
        everyone = range(len(self.players))
        return [
            pairing
            for pairing in product(everyone, everyone)
            if any(self.players[index].bot for index in pairing)
            and not (pairing in self.odds or pairing in self.refusals or self._is_barred(pairing))
        ]

    def _ask_the_bots(self) -> None:
        self.close()
        entrants: list[str | Net | Bot] = [
            player.net if isinstance(player.net, Net) else player.bot or player.kind
            for player in self.players
        ]
        pairings = self._bots_pairings()
        self._from_bots = Stream(pairing_odds, entrants, pairings) if pairings else None

    def _pan(self, axis: int, step: int) -> None:
        self._first[axis] = theme.clamp(
            self._first[axis] + step, 0, len(self.players) - self._shown
        )

    def _watch(self, x: int, o: int) -> None:
        players = self.players[x], self.players[o]
        if self._is_barred((x, o)):
            with_consent(self.host, players, self._ask_the_bots)
        else:
            self.host.push(MatchScene(self.host, Match(players)))


def _heat(lead: float) -> theme.Colour:
    """The colour for X's chance of winning less O's."""
    return theme.blend(theme.PANEL, theme.CROSS if lead > 0 else theme.NOUGHT, abs(lead) * 0.58)


def _draw_legend(canvas: Canvas) -> None:
    canvas.text("X always wins", _LEGEND.strip(0, 150), colour=theme.CROSS, align="right")
    canvas.text("O always wins", _LEGEND.strip(-150, 150), colour=theme.NOUGHT)
    for step, box in enumerate(_LEGEND.inset(162, 10).grid(9, gap=2)):
        canvas.panel(box, _heat(1 - step / 4), None, radius=4)
