"""Synthesised sounds. With no audio device, the game plays on in silence."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

RATE = 44100
_FADE_MILLISECONDS = 200  # A sound that stops dead clicks.


class Melody(NamedTuple):
    notes: tuple[int, ...]  # Semitones from A 440.
    spacing: float  # Seconds from one note to the next.
    ring: float  # Seconds that each note lasts.
    level: float


MELODIES = {
    "hover": Melody((24,), 0, 0.03, 0.07),
    "click": Melody((12,), 0, 0.06, 0.25),
    "X": Melody((3, 10), 0.05, 0.12, 0.45),
    "O": Melody((-2, -5), 0.05, 0.14, 0.5),
    "X board": Melody((3, 10, 15), 0.06, 0.25, 0.5),
    "O board": Melody((-2, -5, -9), 0.06, 0.25, 0.5),
    "refusal": Melody((-17, -17), 0.08, 0.07, 0.3),
    "win": Melody((3, 7, 10, 15), 0.09, 0.4, 0.55),
    "loss": Melody((-2, -5, -9, -14), 0.14, 0.4, 0.55),
    "draw": Melody((0, 0, 5), 0.13, 0.25, 0.45),
    "countdown": Melody((19,), 0, 0.16, 0.25),
    "milestone": Melody((15, 22), 0.07, 0.25, 0.3),
    "star": Melody((3, 7, 10, 15, 19, 22, 27), 0.07, 0.45, 0.55),
    "fanfare": Melody((3, 3, 3, 10, 7, 10, 15, 19, 15, 22), 0.12, 0.55, 0.6),
}


def synthesise(melody: Melody) -> NDArray[np.int16]:
    """Mono samples: a softened square wave, plucked."""
    time = np.arange(int(melody.ring * RATE)) / RATE
    # Starting and ending at exactly zero keeps a note from clicking.
    envelope = np.minimum(time / 0.004, 1) * np.linspace(1, 0, len(time)) ** 2
    gap = int(melody.spacing * RATE)
    wave = np.zeros(gap * (len(melody.notes) - 1) + len(time))
    for number, note in enumerate(melody.notes):
        phase = 2 * np.pi * 440 * 2 ** (note / 12) * time
        voice = np.sin(phase) + np.sin(3 * phase) / 4 + np.sin(5 * phase) / 10
        wave[number * gap :][: len(time)] += voice * envelope
    samples: NDArray[np.int16] = (wave / np.abs(wave).max() * melody.level * 32767).astype(np.int16)
    return samples


@contextmanager
def _without_alsa_complaints() -> Iterator[None]:
    """Silence standard error, where ALSA writes a screenful if there is no sound card."""
    if sys.platform != "linux" or not os.isatty(2):
        yield
        return
    terminal = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


class Audio:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        try:
            with _without_alsa_complaints():
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self.available = False
        else:
            self.available = True

    def play(self, name: str, volume: float) -> None:
        if self.available and volume:
            if name not in self._sounds:
                self._sounds[name] = pygame.mixer.Sound(buffer=synthesise(MELODIES[name]).tobytes())
            self._sounds[name].set_volume(volume**2)  # Loudness is heard on a curve.
            self._sounds[name].play()

    def hush(self) -> None:
        if self.available:
            pygame.mixer.fadeout(_FADE_MILLISECONDS)
