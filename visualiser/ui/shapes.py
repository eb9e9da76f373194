"""Smooth shapes, each drawn once and kept."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from visualiser.ui.theme import Colour

OVERSAMPLING, LONGEST_STAMP = 4, 64


@lru_cache(600)
def rounded(width: int, height: int, radius: float, colour: Colour, edge: float = 0) -> Surface:
    """A smooth rounded rectangle, or with `edge` its outline."""
    times = OVERSAMPLING if max(width, height) < 200 else 2
    large = Surface((width * times, height * times), pygame.SRCALPHA)
    large.fill((*colour, 0))
    line = max(1, round(edge * times)) if edge else 0
    pygame.draw.rect(large, colour, large.get_rect(), line, round(radius * times))
    return pygame.transform.smoothscale(large, (width, height))


@lru_cache(4000)
def capsule(dx: int, dy: int, thickness: int, colour: Colour) -> Surface:
    """A smooth stroke with round ends, and a margin of half its thickness and two pixels."""
    edge, off_centre = thickness // 2 + 2, 0.5 * (thickness % 2 == 0)
    xs, ys = np.ogrid[-edge : abs(dx) + edge + 1, -edge : abs(dy) + edge + 1]
    x, y = xs + min(dx, 0) + off_centre, ys + min(dy, 0) + off_centre
    along = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1), 0, 1)
    cover = np.clip(thickness / 2 + 0.5 - np.hypot(x - along * dx, y - along * dy), 0, 1)
    stamp = Surface(cover.shape, pygame.SRCALPHA)
    stamp.fill(colour)
    pygame.surfarray.pixels_alpha(stamp)[:] = 255 * cover
    return stamp


@lru_cache(2000)
def filled_polygon(corners: tuple[tuple[int, int], ...], colour: Colour) -> Surface:
    width, height = (max(corner[axis] for corner in corners) // OVERSAMPLING + 2 for axis in (0, 1))
    large = Surface((width * OVERSAMPLING, height * OVERSAMPLING), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.polygon(large, colour, corners)
    return pygame.transform.smoothscale(large, (width, height))
