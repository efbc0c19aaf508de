"""What the player is told on any screen: toasts, and news of their saves."""

from game.store.savefile import Notices
from game.ui.kit import FOOT, Box, Canvas, theme

_TOAST_SECONDS = 3.0


class Messages:
    def __init__(self, notices: Notices) -> None:
        self.from_worker = Notices()
        self._own = notices
        self._told: set[str] = set()
        self._toast, self._toast_left = "", 0.0
        self._unsaved: dict[str, str] = {}

    def toast(self, message: str) -> None:
        self._toast, self._toast_left = message, _TOAST_SECONDS

    def take_news(self) -> str:
        """What has happened to the saves that the player has not yet been told."""
        messages = [*self._own.messages, *self.from_worker.messages]
        news = [message for message in messages if message not in self._told]
        self._told.update(news)
        return "\n".join(news)

    def update(self, dt: float) -> bool:
        """Whether the picture has changed."""
        before = self._toast, self._unsaved
        self._toast_left -= dt
        if self._toast_left < 0:
            self._toast = ""
        self._unsaved = {**self._own.unsaved, **self.from_worker.unsaved}
        return before != (self._toast, self._unsaved)

    def draw(self, canvas: Canvas) -> None:
        if unsaved := self._unsaved:
            text = f"Not saved: {', '.join(unsaved)} ({next(iter(unsaved.values()))})."
            width = min(FOOT.width, canvas.text_width(text, theme.SMALL) + 32)
            canvas.bar(Box.around(FOOT.centre, width, FOOT.height), theme.BAD)
            canvas.text(text, FOOT.inset(16, 0), theme.SMALL, theme.GROUND, "centre")
        if self._toast:
            box = Box.around(FOOT.at(0.5, 0), canvas.text_width(self._toast, theme.BODY) + 48, 36)
            canvas.panel(box, theme.EDGE, theme.GOOD, radius=22)
            canvas.text(self._toast, box, theme.BODY, align="centre")
