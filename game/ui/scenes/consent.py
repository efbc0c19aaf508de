"""The question that comes before the window first runs a bot."""

from collections.abc import Iterable, Sequence

from game.core.phrases import listing
from game.play.bots.file import BotFile
from game.play.names import short_paths
from game.play.players import Player, face_of
from game.ui.kit import STAGE, Action, Box, Canvas
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.scene import Host
from game.ui.views.faces import Pose, draw_face

NOT_RUN = "This bot has not been run here yet. Click to run it."
_WARNING = (
    "A bot is a program, and it is not sandboxed, or fenced in: it can do whatever you can do on "
    "this computer, such as read or delete your files. It can also run the files beside it. Run "
    "only one that you wrote, have read or trust. You are asked once for each file."
)
_COLUMNS, _ROW_HEIGHT, _MOST_ROWS = 4, 28, 16


def needs_consent(host: Host, player: Player) -> bool:
    """Whether it is a bot that may not run yet. False if its file is gone, so ask after reloads."""
    bot = player.bot
    return bot is not None and bool(bot.file.source) and not host.saves.bots.is_allowed(bot.file)


def with_consent(host: Host, players: Iterable[Player], action: Action) -> None:
    """Act at once if these players' bots may be run, or else when the person has said so."""
    asking = {each.kind: each for each in players if needs_consent(host, each)}
    files = [each.bot.file for each in asking.values() if each.bot]

    def allow() -> None:
        host.saves.bots.allow(*files)
        action()

    if not files:
        action()
    elif len(files) <= 2:
        title = f"Run {listing(each.name for each in asking.values())}?"
        message = "\n".join([_WARNING, "", *(str(file.path) for file in files)])
        answers = _answers("IT" if len(files) == 1 else "THEM", allow)
        host.push(Dialog(host, title, message, answers))
    else:
        host.push(_ManyBotsDialog(host, files, allow))


def _answers(whom: str, allow: Action) -> list[Answer]:
    return [Answer("cancel", "NOT NOW"), Answer("run", f"RUN {whom}", allow)]


class _ManyBotsDialog(Dialog):
    """The same question, wide enough to list a whole class's files."""

    def __init__(self, host: Host, files: Sequence[BotFile], allow: Action) -> None:
        super().__init__(host, f"Run these {len(files)} bots?", _WARNING, _answers("THEM", allow))
        self._files, self._rows = files, min(-(-len(files) // _COLUMNS), _MOST_ROWS)
        self._paths = short_paths(files)
        self.box = Box.around(STAGE.centre, 1160, 290 + _ROW_HEIGHT * self._rows)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        area = self.box.inset(32).row(132, _ROW_HEIGHT * self._rows)
        boxes = area.grid(_COLUMNS, self._rows)
        if len(self._files) > len(boxes):
            *boxes, last = boxes
            canvas.text(f"and {len(self._files) - len(boxes):,} more", last.column(34, 200))
        for file, box in zip(self._files, boxes, strict=False):
            draw_face(canvas, face_of(file), box.column(0, box.height), Pose())
            canvas.text(self._paths[file.path], box.column(34, box.width - 40))
