"""The only loop, and the stack of scenes."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import pygame

from game.core.errors import NoughtsError
from game.store.profile import Preferences
from game.store.savefile import Notices
from game.store.saves import Saves
from game.ui.kit import clipboard, theme
from game.ui.kit.audio import Audio
from game.ui.kit.canvas import Canvas
from game.ui.kit.display import Display
from game.ui.kit.geometry import FOOT, MUTE_BUTTON, Box
from game.ui.kit.jobs import Job, solve_everything
from game.ui.kit.widgets import Button
from game.ui.scenes.dialog import Dialog, as_sentence
from game.ui.scenes.menu import MenuScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.shelf import import_file, import_text
from game.ui.views.backdrop import dim, draw_backdrop

_FRAMES_A_SECOND = 60
_LONGEST_FRAME = 0.1  # Dragging the window stalls the loop on Windows.
_TOAST_SECONDS = 3.0
_DOUBLE_CLICK_SECONDS = 0.3
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)


class App:
    def __init__(self, folder: Path) -> None:
        self.saves = Saves(folder)
        self.display = Display(self.preferences)
        self.audio = Audio()
        self.rng = Random()
        self.stack: list[Scene] = []
        self.running = True
        self.clock = 0.0  # Seconds of dt so far.
        self.idle = 0.0  # Seconds since the player last did anything.
        self.lab_notices = Notices()
        self.warm_up = Job(solve_everything())
        self._told: set[str] = set()
        self._dirty = True
        self._toast, self._toast_until = "", 0.0
        self._outgoing: pygame.Surface | None = None  # The last scene's picture, fading.
        self._beneath: pygame.Surface | None = None  # What a dialog is drawn over.
        self._changed_at = -1.0
        self._last_click: tuple[float, Box, Scene | None] = (-1, MUTE_BUTTON, None)
        self._held: set[int] = set()
        self.push(MenuScene(self))

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    @property
    def preferences(self) -> Preferences:
        return self.saves.preferences.value

    @property
    def lively(self) -> bool:
        return not self.preferences.reduced_motion

    def run(self) -> None:
        timer = pygame.Clock()
        while self.running:
            self.frame(min(timer.tick(_FRAMES_A_SECOND) / 1000, _LONGEST_FRAME))

    def frame(self, dt: float) -> None:
        if self.prepare_frame(dt):
            self.display.flip()

    def prepare_frame(self, dt: float) -> bool:
        """Whether there is a new picture. A still one is left alone, to spare the processor."""
        for event in pygame.event.get():
            self.handle(event)
        self.update(dt)
        if changed := self._dirty:
            self.draw()
        return changed

    def close(self) -> None:
        while self.stack:
            self.stack.pop().close()
        self._remember_size()
        self.saves.close()
        self.display.close()

    def push(self, scene: Scene) -> None:
        previous = self.scene if self.stack else None
        self.stack.append(scene)
        self._arrive(previous)

    def pop(self) -> None:
        previous = self.stack.pop()
        previous.close()
        self._arrive(previous)

    def swap(self, scene: Scene) -> None:
        """Put a scene in the top one's place."""
        self.stack.insert(-1, scene)
        self.pop()

    def quit(self) -> None:
        self.running = False

    def prefer(self, **changes: Any) -> None:
        self.saves.preferences.update(lambda preferences: replace(preferences, **changes))
        if "full_screen" in changes:
            self.display.set_full_screen(self.preferences.full_screen)
        if self.preferences.muted:
            self.audio.hush()

    def sound(self, name: str) -> None:
        self.audio.play(name, 0 if self.preferences.muted else self.preferences.volume / 10)

    def toast(self, message: str) -> None:
        self._toast, self._toast_until = message, self.clock + _TOAST_SECONDS

    def attempt(self, failure_title: str, action: Callable[[], object]) -> None:
        """Do something that bad input can stop, and if it does, say why."""
        try:
            action()
        except NoughtsError as error:
            self.push(Dialog(self, failure_title, as_sentence(error)))

    def copy(self, text: str) -> None:
        def write() -> None:
            clipboard.write(text)
            self.toast("Copied to the clipboard.")

        self.attempt("Not copied", write)

    def paste(self) -> None:
        def read() -> None:
            text = clipboard.read()
            if self.scene.paste(text):
                return
            if field := self.scene.controls.typing_in:
                field.type(text.strip())
            else:
                import_text(self, text)

        self.attempt("Nothing was pasted", read)

    def handle(self, event: pygame.Event) -> None:
        scene = self.scene
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type in (*_POINTER_EVENTS, pygame.KEYDOWN):
            self.idle = 0
            if scene.leaves_on_any_press and event.type in _PRESSES:
                scene.back()
            elif event.type == pygame.KEYDOWN:
                self._key(event)
            else:
                self._point(event)
            if event.type == pygame.MOUSEMOTION and not any(event.buttons):
                return  # Whatever a hover changes shows up in `update`.
        elif event.type == pygame.MOUSEWHEEL:
            scene.scroll(-event.y)
        elif event.type == pygame.TEXTINPUT and scene.controls.typing_in:
            scene.controls.typing_in.type(event.text)
        elif event.type == pygame.DROPFILE:
            self.attempt("Not imported", lambda: import_file(self, Path(event.file)))
        elif event.type == pygame.WINDOWLEAVE:
            scene.controls.move(None)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        self._refresh()
        self._dirty = True

    def update(self, dt: float) -> None:
        self.clock += dt
        self.idle += dt
        if self.display.update(dt):
            self._outgoing = self._beneath = None
            self._dirty = True
        if self.display.settled:
            self._remember_size()
        if not self.warm_up.done and self.clock:
            self.warm_up.advance(0.005)
        self._dirty |= self.scene.update(dt)
        self._tell_notices()
        self._refresh()
        self._dirty |= self.scene.controls.update(dt, instant=not self.lively)
        self._dirty |= self._outgoing is not None
        if self.clock - self._changed_at >= theme.FADE_SECONDS:
            self._outgoing = None
        if self._toast and self.clock > self._toast_until:
            self._toast, self._dirty = "", True

    def draw(self) -> None:
        canvas = self.display.canvas()
        self._draw_ground(canvas)
        self._draw_scene(canvas, self.scene)
        self.scene.controls.draw_tip(canvas)
        self._draw_notices(canvas)
        if self._outgoing:
            gone = theme.ease((self.clock - self._changed_at) / theme.FADE_SECONDS)
            self._outgoing.set_alpha(round(255 * (1 - gone)))
            canvas.surface.blit(self._outgoing, (0, 0))
        self._dirty = False

    def _arrive(self, previous: Scene | None) -> None:
        if previous:
            self.scene.controls.pointer = previous.controls.pointer
            self.scene.controls.by_keyboard = previous.controls.by_keyboard
            self._outgoing = self.display.canvas().surface.copy() if self.lively else None
            self._changed_at = self.clock
        self._beneath, self._dirty, self.idle, self._toast = None, True, 0, ""
        self.scene.resume()
        self._refresh()

    def _refresh(self) -> None:
        muted = self.preferences.muted
        mute = Button(
            "mute",
            MUTE_BUTTON,
            lambda: self.prefer(muted=not muted),
            symbol="muted" if muted else "sound",
            tip="Turn the sound on (M)." if muted else "Mute (M).",
        )
        self.scene.controls.widgets = [*self.scene.widgets(), mute]

    def _point(self, event: pygame.Event) -> None:
        point, controls = self.display.to_stage(event.pos), self.scene.controls
        if event.type == pygame.MOUSEMOTION:
            self._dirty |= controls.by_keyboard
            controls.move(point)
        elif event.button != pygame.BUTTON_LEFT:  # The wheel sends button events too.
            return
        elif event.type == pygame.MOUSEBUTTONUP:
            controls.release(point)
        else:
            # The second half of a double-click must not land on the scene that the first opened.
            when, where, scene = self._last_click
            is_double = self.clock - when < _DOUBLE_CLICK_SECONDS and where.contains(point)
            self._last_click = (self.clock, Box.around(point, 8), self.scene)
            if scene is self.scene or not is_double:
                controls.press(point)

    def _key(self, event: pygame.Event) -> None:
        key, scene = event.key, self.scene
        repeated = key in self._held
        self._held.add(key)
        if key in scene.own_keys:
            scene.key(key)
            return
        if scene.controls.key(key, bool(event.mod & pygame.KMOD_SHIFT), repeated) or repeated:
            return
        if key == pygame.K_ESCAPE:
            scene.back()
        elif key == pygame.K_F11:
            self.prefer(full_screen=not self.preferences.full_screen)
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            if key == pygame.K_v:
                self.paste()
            elif key == pygame.K_a and (field := scene.controls.typing_in):
                field.draft.set(field.draft.text)
        elif scene.controls.typing_in:
            return
        elif key == pygame.K_m:
            self.prefer(muted=not self.preferences.muted)
        else:
            scene.key(key)

    def _remember_size(self) -> None:
        if size := self.display.take_new_size():
            self.prefer(window=size)

    def _tell_notices(self) -> None:
        messages = [*self.saves.notices.messages, *self.lab_notices.messages]
        if news := [message for message in messages if message not in self._told]:
            self._told.update(news)
            self.push(Dialog(self, "About your saves", "\n".join(news)))

    def _draw_ground(self, canvas: Canvas) -> None:
        if self.scene.is_dialog and self._beneath:
            canvas.surface.blit(self._beneath, (0, 0))
            return
        draw_backdrop(canvas)
        if self.scene.is_dialog:
            writings, canvas.writings = canvas.writings, None
            self._draw_scene(canvas, next(s for s in reversed(self.stack) if not s.is_dialog))
            dim(canvas)
            self._beneath, canvas.writings = canvas.surface.copy(), writings

    def _draw_scene(self, canvas: Canvas, scene: Scene) -> None:
        scene.draw(canvas)
        scene.controls.draw(canvas)
        scene.draw_over(canvas)

    def _draw_notices(self, canvas: Canvas) -> None:
        if unsaved := {**self.saves.notices.unsaved, **self.lab_notices.unsaved}:
            text = f"Not saved: {', '.join(unsaved)} ({next(iter(unsaved.values()))})."
            canvas.bar(
                Box.around(
                    FOOT.centre,
                    min(FOOT.width, canvas.text_width(text, theme.SMALL) + 32),
                    FOOT.height,
                ),
                theme.BAD,
            )
            canvas.text(text, FOOT.inset(16, 0), theme.SMALL, theme.GROUND, "centre")
        if self._toast:
            box = Box.around(FOOT.at(0.5, 0), canvas.text_width(self._toast, theme.BODY) + 48, 36)
            canvas.panel(box, theme.EDGE, theme.GOOD, radius=22)
            canvas.text(self._toast, box, theme.BODY, align="centre")
