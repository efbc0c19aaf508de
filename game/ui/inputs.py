"""Where each event goes: to the top scene's widgets, to the scene, or to the whole game."""

from pathlib import Path

import pygame

from game.ui import importing
from game.ui.kit import MUTE_BUTTON, Button, Display
from game.ui.scenes.scene import Host, Scene

_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
_OUT_OF_SIGHT = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_IN_SIGHT = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)


class Inputs:
    def __init__(self, host: Host, display: Display) -> None:
        self.minimised, self.focused = False, True
        self._host, self._display = host, display
        self._held: set[int] = set()

    def handle(self, event: pygame.Event) -> bool:
        """Whether the picture may have changed."""
        scene = self._host.stack[-1]
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._host.quit()
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type in (*_POINTER_EVENTS, pygame.KEYDOWN):
            scene.idle = 0
            if scene.leaves_on_any_press and event.type in _PRESSES:
                scene.back()
            elif event.type == pygame.KEYDOWN:
                self._key(scene, event)
            elif event.type == pygame.MOUSEMOTION:
                return self._move(scene, event)
            elif event.button == pygame.BUTTON_LEFT:  # The wheel sends button events too.
                self._click(scene, event)
        elif event.type == pygame.MOUSEWHEEL:
            scene.scroll(-event.y)
        elif event.type == pygame.TEXTINPUT and scene.controls.typing_in:
            scene.controls.typing_in.type(event.text)
        elif event.type == pygame.DROPFILE:
            importing.drop(self._host, Path(event.file))
        elif event.type == pygame.WINDOWLEAVE:
            scene.controls.move(None)
        elif event.type in (pygame.WINDOWFOCUSLOST, *_OUT_OF_SIGHT):
            # Whatever is down now will come up in some other window.
            self._held.clear()
            scene.controls.let_go()
            self.minimised |= event.type in _OUT_OF_SIGHT
            self.focused &= event.type != pygame.WINDOWFOCUSLOST
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self.focused, scene.idle = True, 0
        elif event.type in _IN_SIGHT:
            self.minimised = False
        return True

    def _move(self, scene: Scene, event: pygame.Event) -> bool:
        """Whether that shows at once. Whatever a hover changes shows up in `update`."""
        had_focus_ring, dragging = scene.controls.by_keyboard, bool(event.buttons[0])
        if not dragging:
            scene.controls.let_go()
        scene.controls.move(self._display.to_stage(event.pos))
        return had_focus_ring or dragging

    def _click(self, scene: Scene, event: pygame.Event) -> None:
        act = scene.controls.release if event.type == pygame.MOUSEBUTTONUP else scene.controls.press
        act(self._display.to_stage(event.pos))

    def _key(self, scene: Scene, event: pygame.Event) -> None:
        host, key = self._host, _latin_key(event)
        repeated = event.key in self._held
        self._held.add(event.key)
        if _is_full_screen_key(key, event.mod):
            if not repeated:
                host.prefer(full_screen=not host.preferences.full_screen)
            return
        if key in scene.own_keys:
            scene.key(key)
            return
        if scene.controls.key(key, bool(event.mod & pygame.KMOD_SHIFT), repeated) or repeated:
            return
        if key == pygame.K_ESCAPE:
            scene.back()
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            if key == pygame.K_v:
                host.paste()
            elif key == pygame.K_z and not event.mod & pygame.KMOD_SHIFT:
                scene.controls.click("undo")
            elif key == pygame.K_a and (field := scene.controls.typing_in):
                field.draft.set(field.draft.text)
        elif scene.controls.typing_in:
            return
        elif key == pygame.K_m:
            host.prefer(muted=not host.preferences.muted)
        else:
            scene.key(key)


def _is_full_screen_key(key: int, mod: int) -> bool:
    """Linux's, Windows's or macOS's."""
    return bool(
        key == pygame.K_F11
        or (key in (pygame.K_RETURN, pygame.K_KP_ENTER) and mod & pygame.KMOD_ALT)
        or (key == pygame.K_f and mod & pygame.KMOD_CTRL and mod & pygame.KMOD_META)
    )


def _latin_key(event: pygame.Event) -> int:
    """The key, or for a letter of another alphabet, the Latin one in its place on a US keyboard.

    Going by place alone would break Dvorak and AZERTY, whose Latin letters lie elsewhere.
    """
    is_foreign = not 0 < event.key < 128
    if is_foreign and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return int(pygame.K_a + event.scancode - pygame.KSCAN_A)
    return int(event.key)


def mute_button(host: Host) -> Button:
    """Every screen has it."""
    muted = host.preferences.muted
    return Button(
        "mute",
        MUTE_BUTTON,
        lambda: host.prefer(muted=not muted),
        symbol="muted" if muted else "sound",
        tip="Turn the sound on (M)." if muted else "Mute (M).",
    )
