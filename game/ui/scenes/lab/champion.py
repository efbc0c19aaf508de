"""The Champion view: the best net at work, and the champions before it."""

from functools import partial

from game.core.text import plural
from game.lab.achievements import Achievement
from game.lab.anatomy import anatomy_of
from game.lab.individual import Individual
from game.lab.report import Report
from game.lab.run import named_net
from game.play.nets import AnyNet, dump_net
from game.ui.kit import Box, Button, Canvas, Scroller, Widget, theme
from game.ui.scenes.dialog import Answer, Dialog, copy
from game.ui.scenes.lab.creature import offer_creature
from game.ui.scenes.match.launchers import play_net
from game.ui.scenes.panels.net import NetPanel
from game.ui.scenes.scene import Host, draw_panel, heading_of
from game.ui.views.creatures import draw_creature, draw_crown
from game.ultimate.net import UltimateNet

_NET = Box(24, 68, 860, 648)
_CARD, _HALL = Box(896, 68, 360, 292), Box(896, 372, 360, 344)
_BUTTONS = _CARD.inset(14).row(-44, 44)
_ROWS = _HALL.inset(14, 0).row(46, 288).grid(1, 5, gap=4)
_FOLLOW_SECONDS = 0.25


class ChampionView:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.panel = NetPanel(host, _NET)
        self._report: Report | None = None
        self._wait = 0.0
        self._net_is_stale = False
        self._hall = Scroller(len(_ROWS), lambda: len(_earned(self._report)) if self._report else 0)

    def widgets(self) -> list[Widget]:
        host, report = self._host, self._report
        if report is None:
            return []
        widgets = [
            *self.panel.widgets(),
            Button(
                "play champion",
                _BUTTONS.column(0, 212),
                lambda: play_net(host, report.champion_net()),
                label="PLAY THE CHAMPION",
                lit=True,
            ),
            Button(
                "export",
                _BUTTONS.column(-112, 112),
                lambda: _export(host, report.champion_net()),
                label="EXPORT",
                tip="Keep the champion among your nets, as a file, or copy it.",
            ),
        ]
        widgets += self._hall.arrows("earlier", heading_of(_HALL).column(-62, 62), upright=True)
        for each, row in self._hall.placed(_earned(report), _ROWS):
            offer, name = partial(self._offer, report, each), f"creature {each.kind} {each.number}"
            widgets.append(Widget(name, row.column(0, 46), offer, group="earlier creatures"))
            widgets.append(
                Button(
                    f"play {each.kind} {each.number}",
                    row.column(-62, 62).inset(0, 9),
                    partial(self._play, report, each),
                    label="PLAY",
                    tip=f"Play the net that was champion in generation {each.generation:,}.",
                    group="achievements",
                )
            )
        return widgets

    def scroll(self, rows: int) -> None:
        self._hall.scroll(rows)

    def shows(self, report: Report | None) -> bool:
        return report is self._report and not self._net_is_stale

    def update(self, dt: float, report: Report | None) -> None:
        """Follow the run's latest report: a few times a second, so that it can be read.

        A report with a first unbeatable or perfect net is shown at once.
        """
        seen, self._wait = self._report, self._wait - dt
        if report is None:
            self._report = None
            self.panel.clear()
            return
        if not seen or _feats(seen) != _feats(report):
            # The old net's verdict must not stand beside news that the new one is unbeatable.
            self._report, self._wait, self._net_is_stale = report, _FOLLOW_SECONDS, False
            self._show(report, at_once=True)
        elif self._net_is_stale:  # A frame after the cards, so that no frame redraws both.
            self._net_is_stale = False
            self._show(seen, at_once=False)
        elif report is not seen and self._wait <= 0:
            self._report, self._wait = report, _FOLLOW_SECONDS
            self._net_is_stale = _identity(seen.champion) != _identity(report.champion)
        else:
            self.panel.update(dt)

    def draw(self, canvas: Canvas) -> None:
        self.panel.draw(canvas)
        both = _CARD._replace(height=_HALL.bottom - _CARD.y)
        canvas.still((self._report, self._hall.step), both, partial(self._draw_beside, canvas))

    def _show(self, report: Report, at_once: bool) -> None:
        anatomy = anatomy_of(report.champion.genome, report.champion.look)
        first = report.achievements[0].individual if report.achievements else report.champion
        if isinstance(net := first.genome.net(first.genes), UltimateNet):
            self.panel.exhibition.first_champion = net
        self.panel.show(report.champion_net(), at_once, anatomy)

    def _offer(self, report: Report, achievement: Achievement) -> None:
        individual = achievement.individual
        net = named_net(report.settings, individual, achievement.generation)
        offer_creature(self._host, net, anatomy_of(individual.genome, individual.look))

    def _play(self, report: Report, achievement: Achievement) -> None:
        net = named_net(report.settings, achievement.individual, achievement.generation)
        play_net(self._host, net)

    def _draw_beside(self, canvas: Canvas) -> None:
        report = self._report
        draw_panel(canvas, _CARD, "THE CHAMPION NOW")
        draw_panel(canvas, _HALL, "CHAMPIONS ALONG THE WAY")
        if report is None:
            return
        champion, scale = report.champion, report.recipe.scale
        portrait, words = Box(_CARD.x + 16, _CARD.y + 66, 88, 88), _CARD.column(120, 226)
        draw_creature(canvas, champion.look, portrait)
        draw_crown(canvas, portrait)
        canvas.text(scale.figure.format(champion.standing.level), words.row(48, 46), theme.FIGURE)
        canvas.text(scale.caption, words.row(94, 24), theme.BODY, theme.QUIET)
        born = f"since generation {champion.generation:,}"
        canvas.text(born, words.row(122, 24), theme.BODY, theme.QUIET)
        canvas.paragraph(_about(report), _CARD.inset(16, 0).row(160, 68), middle=True)
        for each, row in self._hall.placed(_earned(report), _ROWS):
            draw_creature(canvas, each.individual.look, Box.around((row.x + 22, row.centre[1]), 42))
            upper, lower = row.column(54, 210).inset(0, 4).grid(1, 2)
            colour = theme.TEXT if each.kind in ("generation", "age") else theme.GOOD
            canvas.text(each.title, upper, theme.BODY, colour)
            detail = scale.in_words(each.individual.standing.level)
            if each.kind != "generation":
                is_current = _identity(each.individual) == _identity(champion)
                detail = "the champion now" if is_current else f"in generation {each.generation:,}"
            canvas.text(detail, lower, colour=theme.QUIET)


def _identity(individual: Individual) -> object:
    return individual.generation, individual.genome


def _feats(report: Report) -> int:
    return sum(each.kind in ("unbeatable", "perfect") for each in report.achievements)


def _earned(report: Report) -> list[Achievement]:
    """Newest first. Older saves have ages for every recipe, though only some rank by age."""
    ranks_by_age = "age" in report.recipe.milestones
    return [each for each in report.achievements[::-1] if ranks_by_age or each.kind != "age"]


def _about(report: Report) -> str:
    standing = report.champion.standing
    if "age" in report.recipe.milestones and standing.age is not None:
        meaning = "it gets even the empty board wrong"
        if standing.age:
            meaning = f"it makes no mistake with under {plural(standing.age, 'mark')} on the board"
        return f"Its “age” is {standing.age}: {meaning}. This recipe ranks by age first."
    if standing.unbeatable:
        if standing.perfect:
            return "Nothing can beat it, and it always picks the very best move."
        return "Nothing can beat it, though it does not always pick the very best move."
    if _feats(report):
        return "An earlier champion could not be beaten. This one scores more, but has a weak spot."
    if standing.grade:
        return f"It has {report.champion.genome.hidden} neurons, and can still be beaten."
    return report.recipe.wording.lesson


def _export(host: Host, net: AnyNet) -> None:
    """Offer the ways to take a net out of the lab."""
    message = f"Save {net.name} as a file, which also adds it to Your nets, or copy it."
    answers = [
        Answer("save", "SAVE A FILE", partial(_save, host, net)),
        Answer("copy", "COPY", partial(copy, host, dump_net(net))),
        Answer("cancel", "CANCEL"),
    ]
    host.push(Dialog(host, "Export the champion", message, answers))


def _save(host: Host, net: AnyNet) -> None:
    shelved = host.saves.shelf.add(net)
    if shelved.saved:
        title, message = "Saved", f"{net.name} is in Your nets, and in the file\n{shelved.path}"
        extra = Answer("copy path", "COPY PATH", partial(copy, host, str(shelved.path)))
    else:
        title = "Not saved"
        message = (
            f"{shelved.path.parent} cannot be written, so the net stays in Your nets only "
            "until the game closes. You can still copy it."
        )
        extra = Answer("copy", "COPY", partial(copy, host, dump_net(net)))
    host.push(Dialog(host, title, message, [Answer("ok", "OK"), extra]))
