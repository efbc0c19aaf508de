#!/usr/bin/python3
"""Redraw the README's pictures and the icon from the real game."""

import argparse
import os
import sys
import tempfile
import time
from contextlib import chdir, closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
_PUBLISHED = {
    "menu": "menu",
    "match-coach": "match",
    "lab-wall": "lab",
    "marks": "marks",
    "tournament": "tournament",
    "ultimate": "ultimate",
    "ultimate-review": "review",
    "nemesis-level-2": "nemesis",
    "thinking-neurons-compare": "thinking",
}
_PUBLISHED_PARTS = ("matches", "ultimate", "tournament", "swift", "nemesis", "neurons")
_SIZES = ((960, 600), (1280, 800), (2560, 1440))
_FRAME_SECONDS = 0.1
_BEAT_SECONDS, _GENERATIONS_A_SECOND = 1.5, 20


def take_stills(everything: Path | None) -> None:
    import pygame

    from tools.driver import Driver
    from tools.tour.route import PARTS, tour

    for part in PARTS if everything else _PUBLISHED_PARTS:
        # Without a size, it would shrink to fit the dummy driver's desktop.
        with (
            tempfile.TemporaryDirectory() as home,
            chdir(home),  # So that a screen which names the saves folder shows a short path.
            closing((driver := Driver(Path("saves"), _SIZES[1])).app),
        ):
            for name in tour(driver, part):
                if everything:
                    for size in _SIZES:
                        driver.resize(size)
                        pygame.image.save(driver.picture(), everything / f"{name}-{size[0]}.png")
                elif name in _PUBLISHED:
                    pygame.image.save(driver.picture(), PICTURES / f"{_PUBLISHED[name]}.png")


def film_the_lab() -> None:
    """A whole Swift run: one generation beat by beat, and the rest on the wall."""
    import numpy
    import pygame
    from PIL import Image

    from game.ui.scenes.lab.show import GEARS, Beat, Gear
    from game.workers.training import Step
    from tools.driver import Driver
    from tools.tour.steps import open_lab

    frames: list[Image.Image] = []
    with (
        tempfile.TemporaryDirectory() as home,
        closing((driver := Driver(Path(home), _SIZES[0])).app),
    ):

        def film_frame() -> None:
            while not lab.session.caught_up:  # No time passes on film while the worker breeds.
                time.sleep(0.001)
                lab.session.poll()
            driver.wait(_FRAME_SECONDS)
            pixels = pygame.image.tobytes(driver.picture(), "RGB")
            frames.append(Image.frombytes("RGB", _SIZES[0], pixels))

        lab = open_lab(driver)
        lab.controls.move(None)
        show = lab.show
        show.paused, show.chosen_gear = False, GEARS.index(Gear(beat_seconds=_BEAT_SECONDS))
        for _ in range(round((len(Beat) + 0.8) * _BEAT_SECONDS / _FRAME_SECONDS)):
            film_frame()
        show.suspend(True)  # The generations are asked for here, in step with the film.
        show.chosen_gear = GEARS.index(Gear(pace=_GENERATIONS_A_SECOND))
        while not show.over:
            for _ in range(round(_GENERATIONS_A_SECOND * _FRAME_SECONDS)):
                lab.session.send(Step())
            film_frame()
        for _ in range(round(6 / _FRAME_SECONDS)):
            film_frame()
    # One palette and no dithering, so that what stays still costs nothing.
    strip = Image.fromarray(numpy.vstack([numpy.array(frame) for frame in frames[::12]]))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        PICTURES / "lab.gif",
        save_all=True,
        append_images=rest,
        duration=_FRAME_SECONDS * 1000,
        loop=0,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--all",
        type=lambda text: Path(text).absolute(),
        metavar="FOLDER",
        help="instead, every screen at three sizes",
    )
    everything = parser.parse_args().all
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OPENBLAS_NUM_THREADS="1")
    (everything or PICTURES).mkdir(parents=True, exist_ok=True)
    take_stills(everything)
    if not everything:
        import pygame

        from game.ui.kit.marks import icon

        pygame.image.save(icon(256), ROOT / "assets" / "icon.png")
        film_the_lab()


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies("pictures")
    main()
