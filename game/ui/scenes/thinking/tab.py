"""What the three tabs share: the layout, and stepping through a walk."""

from typing import Generic

from game.noughts.thinking.walk import S, Walk
from game.ui.kit import Box, Button, Canvas, Controls, Widget, theme
from game.ui.scenes.scene import Host

PANEL = Box(24, 68, 1232, 648)
HEAD = PANEL.inset(16, 0).row(6, 72)  # The thinker's face, and the sentence.
BODY = PANEL.inset(20, 0).row(80, 560)
BAR = Box(24, 726, 1232, 46)
EXTRAS = BAR.column(400, 466)  # The part of the bar that a tab may use.
_BACK, _NEXT, _PLAY = BAR.column(0, 124), BAR.column(132, 144), BAR.column(284, 96)
_MOVE_SECONDS = 0.55
_LOOK_SECONDS, _WORD_SECONDS = 0.8, 0.14  # While it plays.


class WalkTab(Generic[S]):
    def __init__(self, host: Host, controls: Controls, walk: Walk[S]) -> None:
        self._host, self._controls, self._walk = host, controls, walk
        self._history = [walk.first]
        self.before = walk.first  # The step that the picture is moving away from.
        self.playing = False
        self._age = _MOVE_SECONDS

    @property
    def step(self) -> S:
        return self._history[-1]

    @property
    def sentence(self) -> str:
        return self._walk.sentence(self.step)

    @property
    def finished(self) -> bool:
        return self._walk.after(self.step) is None

    @property
    def share(self) -> float:
        """How far the picture has moved into this step, from 0 to 1."""
        return theme.ease(self._age / _MOVE_SECONDS) if self._host.animated else 1

    def widgets(self) -> list[Widget]:
        step, again = self.forward, self.restart
        return [
            Button(
                "step back", _BACK, self.back, label="STEP BACK", enabled=len(self._history) > 1
            ),
            # The button that is pressed again and again must not start over by accident.
            Button(
                "next step", _NEXT, step, label="NEXT STEP", lit=True, enabled=not self.finished
            ),
            Button("play", _PLAY, again, label="AGAIN")
            if self.finished
            else Button("play", _PLAY, self._toggle, label="PAUSE" if self.playing else "PLAY"),
        ]

    def go(self, step: S | None) -> None:
        """Show this step, and pause. Step back returns to the present one."""
        self.playing = False
        if step is not None and step != self.step:
            self.before, self._age = self.step, 0
            self._history.append(step)

    def forward(self) -> None:
        self.go(self._walk.after(self.step))

    def back(self) -> None:
        self.playing = False
        if len(self._history) > 1:
            self.before, self._age = self._history.pop(), 0

    def restart(self) -> None:
        self.go(self._walk.first)
        del self._history[1:]

    def update(self, dt: float) -> bool:
        """Whether the picture has changed."""
        moving = self._age < _MOVE_SECONDS
        self._age += dt
        if self.playing and self._age > _LOOK_SECONDS + _WORD_SECONDS * self.sentence.count(" "):
            self.forward()
            self.playing = not self.finished
        return moving or self._age < _MOVE_SECONDS

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def _toggle(self) -> None:
        starting = not self.playing
        if starting:
            self.forward()
        self.playing = starting and not self.finished
