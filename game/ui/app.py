"""The only loop, and the stack of scenes. It is their `Host`."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import pygame

from game.store.profile import Preferences
from game.store.savefile import Notices
from game.store.saves import Saves
from game.ui import importing
from game.ui.compositor import Compositor
from game.ui.inputs import Inputs, mute_button
from game.ui.kit import Audio, Display, Job, solve_everything
from game.ui.messages import Messages
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.menu.scene import MenuScene
from game.ui.scenes.scene import Scene
from game.workers.reviews import Reviewer

_FRAMES_A_SECOND = 60
_RESTING_FRAMES_A_SECOND = 10
_SECONDS_BEFORE_RESTING = 0.5
_LONGEST_FRAME = 0.1  # Dragging the window stalls the loop on Windows.


class App:
    def __init__(self, folder: Path) -> None:
        self.saves = Saves(folder)
        self.display = Display(self.preferences)
        self.audio = Audio()
        self.rng = Random()
        self.warm_up = Job(solve_everything())
        self.reviewer = Reviewer(self.saves.history)
        self.stack: list[Scene] = []
        self.running = True
        self.clock = 0.0
        self._inputs = Inputs(self, self.display)
        self._messages = Messages(self.saves.notices)
        self._compositor = Compositor(self.display, self._messages)
        self._dirty = True
        self._drawn_at = 0.0
        self.push(MenuScene(self))

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    @property
    def preferences(self) -> Preferences:
        return self.saves.preferences.value

    @property
    def animated(self) -> bool:
        return not self.preferences.reduced_motion

    @property
    def focused(self) -> bool:
        return self._inputs.focused and not self._inputs.minimised

    def run(self) -> None:
        timer = pygame.Clock()
        self._inputs.focused = pygame.key.get_focused()  # It may have opened behind another.
        while self.running:
            resting = not self.focused and self.clock - self._drawn_at > _SECONDS_BEFORE_RESTING
            rate = _RESTING_FRAMES_A_SECOND if resting else _FRAMES_A_SECOND
            self.frame(min(timer.tick(rate) / 1000, _LONGEST_FRAME))

    def frame(self, dt: float) -> None:
        if self.prepare_frame(dt):
            self.display.flip()

    def prepare_frame(self, dt: float) -> bool:
        """Whether there is a new picture. A still one is left alone, to spare the processor."""
        for event in self._events():
            self.handle(event)
        self.update(dt)
        if changed := self._dirty and not self._inputs.minimised:
            self.draw()
        return changed

    def handle(self, event: pygame.Event) -> None:
        if self._inputs.handle(event):
            self._list_widgets()
            self._dirty = True

    def update(self, dt: float) -> None:
        if int(self.clock) != int(self.clock + dt):
            self.saves.flush()  # A disk that was full, or a file that was held, may be free by now.
        self.clock += dt
        self.scene.idle += dt
        if not self._inputs.minimised:  # Its size means nothing then.
            self._dirty |= self._compositor.update(dt)
        if self.display.settled:
            self._remember_size()
        if not self.warm_up.done and self.clock:
            self.warm_up.advance(0.005)
        self.reviewer.update(dt)
        self._dirty |= self.scene.update(dt)
        if news := self._messages.take_news():
            self.push(Dialog(self, "About your saves", news))
        self._list_widgets()
        self._dirty |= self.scene.controls.update(dt, instant=not self.animated)
        self._dirty |= self._messages.update(dt)

    def draw(self) -> None:
        self._compositor.draw(self.stack)
        self._dirty, self._drawn_at = False, self.clock

    def quit(self) -> None:
        self.running = False

    def close(self) -> None:
        while self.stack:
            self.stack.pop().close()
        self._remember_size()
        self.reviewer.close()
        self.saves.close()
        self.display.close()

    def push(self, scene: Scene) -> None:
        previous = self.scene if self.stack else None
        if previous:
            self._list_widgets()  # It may go on showing beneath a dialog.
        self.stack.append(scene)
        self._arrive(previous)

    def pop(self) -> None:
        previous = self.stack.pop()
        previous.close()
        self._arrive(previous)

    def swap(self, scene: Scene) -> None:
        self.stack.insert(-1, scene)
        self.pop()

    def prefer(self, **changes: Any) -> None:
        self.saves.preferences.update(lambda preferences: replace(preferences, **changes))
        if "full_screen" in changes:
            self.display.set_full_screen(self.preferences.full_screen)
        if self.preferences.muted:
            self.audio.hush()

    def sound(self, name: str) -> None:
        self.audio.play(name, 0 if self.preferences.muted else self.preferences.volume / 10)

    def toast(self, message: str) -> None:
        self._messages.toast(message)

    def report(self, notices: Notices) -> None:
        self._messages.from_worker = notices

    def paste(self) -> None:
        importing.paste(self)

    def _events(self) -> list[pygame.Event]:
        try:
            return pygame.event.get()
        except (SystemError, UnicodeError):  # pygame could not read a dropped file's name.
            message = "Its name has characters that cannot be read. Rename it, and drop it again."
            self.push(Dialog(self, "Not imported", message))
            return []

    def _arrive(self, previous: Scene | None) -> None:
        if previous:
            self.scene.controls.show([])  # They are all new to the player, if it is a return too.
            self.scene.controls.pointer = previous.controls.pointer
            self.scene.controls.by_keyboard = previous.controls.by_keyboard
        self._compositor.change_scene(fade=previous is not None and self.animated)
        self._messages.toast("")
        self._dirty, self.scene.idle = True, 0
        self.scene.resume()
        self._list_widgets()

    def _list_widgets(self) -> None:
        self.scene.controls.show([*self.scene.widgets(), mute_button(self)])

    def _remember_size(self) -> None:
        if size := self.display.take_new_size():
            self.prefer(window=size)
