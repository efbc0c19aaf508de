"""The cabinet behind every screen: a dark ground, lit faintly in the two players' colours."""

import numpy as np
import pygame

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas


def draw_backdrop(canvas: Canvas) -> None:
    canvas.surface.blit(canvas.cached("backdrop", lambda: _backdrop(canvas)), (0, 0))


def dim(canvas: Canvas) -> None:
    canvas.surface.fill((84, 86, 104), special_flags=pygame.BLEND_RGB_MULT)


def _backdrop(canvas: Canvas) -> pygame.Surface:
    x, y = np.meshgrid(np.linspace(0, 1, 96), np.linspace(0, 1, 60), indexing="ij")
    light = np.zeros((*x.shape, 3)) + theme.GROUND
    for colour, across, down in ((theme.CROSS, 0, 0), (theme.NOUGHT, 1, 1)):
        falloff = np.exp(-((x - across) ** 2 + (y - down) ** 2) * 4.5)
        light += falloff[..., None] * colour * 0.085
    backdrop = pygame.Surface(canvas.size, 0, canvas.surface)
    small = pygame.Surface(x.shape, depth=32)
    pygame.surfarray.blit_array(small, light.astype(np.uint8))
    backdrop.blit(pygame.transform.smoothscale(small, canvas.size))
    width, height = canvas.size
    spacing, thick = canvas.pixels(40), canvas.pixels(1)
    for left in range(width // 2 % spacing, width, spacing):
        backdrop.fill((2, 3, 6), (left, 0, thick, height), pygame.BLEND_RGB_ADD)
    for top in range(height // 2 % spacing, height, spacing):
        backdrop.fill((2, 3, 6), (0, top, width, thick), pygame.BLEND_RGB_ADD)
    return backdrop
