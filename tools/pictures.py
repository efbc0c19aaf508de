#!/usr/bin/python3
"""Redraw the README's pictures and the icon from the real game."""

import argparse
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
_PUBLISHED = {
    "menu": "menu",
    "match-coach": "match",
    "lab-crossover": "lab",
    "tournament": "tournament",
    "ultimate": "ultimate",
    "ultimate-review": "review",
    "nemesis-level-2": "nemesis",
    "thinking-neurons-compare": "thinking",
}
_PUBLISHED_PARTS = ("matches", "ultimate", "tournament", "swift", "nemesis", "neurons")
_SIZES = ((960, 600), (1280, 800), (2560, 1440))
_FRAME_SECONDS = 0.15
_GENERATIONS_A_FRAME = 4


def take_stills(everything: Path | None) -> None:
    import pygame

    from tools.driver import Driver
    from tools.tour.route import PARTS, tour

    for part in PARTS if everything else _PUBLISHED_PARTS:
        # Without a size, it would shrink to fit the dummy driver's desktop.
        with (
            tempfile.TemporaryDirectory() as home,
            closing((driver := Driver(Path(home), _SIZES[1])).app),
        ):
            for name in tour(driver, part):
                if everything:
                    for size in _SIZES:
                        driver.resize(size)
                        pygame.image.save(driver.picture(), everything / f"{name}-{size[0]}.png")
                elif name in _PUBLISHED:
                    pygame.image.save(driver.picture(), PICTURES / f"{_PUBLISHED[name]}.png")


def film_the_lab() -> None:
    """A whole Swift run: one generation beat by beat, and the rest quickly."""
    import numpy
    import pygame
    from PIL import Image

    from game.workers.training import Step
    from tools.driver import Driver
    from tools.tour.steps import next_beat, open_lab, report_of

    frames: list[Image.Image] = []
    with (
        tempfile.TemporaryDirectory() as home,
        closing((driver := Driver(Path(home), _SIZES[0])).app),
    ):

        def film(seconds: float) -> None:
            lab.controls.move(None)
            for _ in range(round(seconds / _FRAME_SECONDS)):
                driver.wait(_FRAME_SECONDS)
                pixels = pygame.image.tobytes(driver.picture(), "RGB")
                frames.append(Image.frombytes("RGB", _SIZES[0], pixels))

        lab = open_lab(driver)
        for _ in range(4):
            film(3)
            next_beat(driver, lab, 0)
        film(3)
        lab.show.beat = None
        while not report_of(driver, lab).finished:
            for _ in range(_GENERATIONS_A_FRAME):
                lab.session.send(Step())
            report_of(driver, lab)
            film(_FRAME_SECONDS)
        film(4)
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
        "--all", type=Path, metavar="FOLDER", help="instead, every screen at three sizes"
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
