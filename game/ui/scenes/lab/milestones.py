"""The achievements, each with a net to play, and the ways in and out for nets."""

from collections.abc import Sequence
from functools import partial

from game.lab.achievements import Achievement
from game.lab.report import Report
from game.noughts.net.file import dump_net
from game.noughts.net.network import Net
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Button, Widget, arrows
from game.ui.scenes.dialog import Answer, Dialog, copy
from game.ui.scenes.match import play_net
from game.ui.scenes.scene import Host, draw_panel, heading_of
from game.ui.scenes.shelf import ShelfScene

_IMPORT_HELP = (
    "Drop a net file anywhere on this window, or copy a net and paste it. It goes on your shelf, "
    "where you can watch it think and play it. Nets from the browser program netttt work too."
)


class MilestonesPanel:
    def __init__(self, host: Host, box: Box) -> None:
        self._host, self._box = host, box
        inside = box.inset(16, 0)
        self._rows = inside.band(44, 124).grid(1, 4, gap=4)
        self._play = inside.band(176, 42)
        self._buttons = inside.band(226, 34).grid(3, gap=8)
        self._skipped = 0

    def widgets(self, report: Report | None) -> list[Widget]:
        host = self._host
        widgets: list[Widget] = []
        if report:
            hidden = len(report.achievements) - len(self._rows)
            self._skipped = theme.clamp(self._skipped, 0, hidden)
            if hidden > 0:
                widgets += arrows(
                    "achievements",
                    heading_of(self._box).strip(-62, 62),
                    self.scroll,
                    self._skipped > 0,
                    self._skipped < hidden,
                    upright=True,
                )
            for row, each in zip(
                self._rows, report.achievements[::-1][self._skipped :], strict=False
            ):
                play = partial(
                    lambda specimen: play_net(host, report.named_net(specimen)), each.specimen
                )
                tip = (
                    f"Play the net that was champion then. It scores {each.specimen.grade.score:,}."
                )
                widgets.append(
                    Button(
                        f"play {each.kind} {each.number}",
                        row.strip(-62, 62),
                        play,
                        label="PLAY",
                        tip=tip,
                        group="achievements",
                    )
                )

        def champion() -> Net:
            assert report
            return report.named_net(report.champion)

        return [
            *widgets,
            Button(
                "play champion",
                self._play,
                lambda: play_net(host, champion()),
                label="PLAY THE CHAMPION",
                lit=True,
                style=theme.ACTION,
                enabled=bool(report),
                tip="Training goes on while you play.",
            ),
            Button(
                "export",
                self._buttons[0],
                lambda: self._export(champion()),
                label="EXPORT",
                enabled=bool(report),
                tip="Save the champion as a file on your shelf, or copy it.",
            ),
            Button(
                "import",
                self._buttons[1],
                lambda: host.push(
                    Dialog(
                        host,
                        "Import a net",
                        _IMPORT_HELP,
                        [Answer("paste", "PASTE", host.paste), Answer("cancel", "CANCEL")],
                    )
                ),
                label="IMPORT",
                tip="Bring in a net from a file or the clipboard.",
            ),
            Button(
                "shelf",
                self._buttons[2],
                lambda: host.push(ShelfScene(host)),
                label="SHELF",
                tip="The nets that you have saved or imported.",
            ),
        ]

    def scroll(self, rows: int) -> None:
        self._skipped += rows

    def draw(self, canvas: Canvas, report: Report | None) -> None:
        achievements = report.achievements[::-1][self._skipped :] if report else ()
        shown = [(each.title, each.generation, each.specimen.grade) for each in achievements]
        canvas.still(shown, self._box, lambda: self._draw(canvas, achievements))

    def _draw(self, canvas: Canvas, achievements: Sequence[Achievement]) -> None:
        draw_panel(canvas, self._box, "ACHIEVEMENTS")
        for row, each in zip(self._rows, achievements, strict=False):
            colour = theme.TEXT if each.kind in ("generation", "age") else theme.GOOD
            canvas.text(each.title, row.strip(0, 180), colour=colour)
            detail = (
                f"{each.specimen.grade.score:,} right"
                if each.kind == "generation"
                else f"gen {each.generation:,}"
            )
            canvas.text(detail, row.strip(-192, 120), colour=theme.QUIET, align="right")

    def _export(self, net: Net) -> None:
        host = self._host
        message = (
            f"{net.name} has {net.hidden} hidden neurons. A saved file also goes on your shelf."
        )
        answers = [
            Answer("save", "SAVE A FILE", partial(self._save, net)),
            Answer("copy", "COPY", partial(copy, host, dump_net(net))),
            Answer("cancel", "CANCEL"),
        ]
        host.push(Dialog(host, "Export the champion", message, answers))

    def _save(self, net: Net) -> None:
        host, shelved = self._host, self._host.saves.shelf.add(net)
        if shelved.saved:
            answers = [
                Answer("ok", "OK"),
                Answer("copy path", "COPY PATH", partial(copy, host, str(shelved.path))),
            ]
            host.push(
                Dialog(
                    host,
                    "Saved",
                    f"{net.name} is on your shelf, in the file\n{shelved.path}",
                    answers,
                )
            )
        else:
            message = (
                f"{shelved.path.parent} cannot be written, so the net stays on your shelf only "
                "until the game closes. You can still copy it."
            )
            host.push(
                Dialog(
                    host,
                    "Not saved",
                    message,
                    [
                        Answer("copy", "COPY", partial(copy, host, dump_net(net))),
                        Answer("close", "CLOSE"),
                    ],
                )
            )
