"""Small pictures of puzzle and tic-tac-toe positions, kept for reuse."""

from functools import lru_cache
from math import isqrt

import pygame
from pygame import FRect, Surface

from visualiser.ui.canvas import Canvas, Point
from visualiser.ui.theme import Colour, Theme, mix
from visualiser.ui.type import Style


def stamp(canvas: Canvas, picture: Surface, centre: Point) -> None:
    canvas.surface.blit(
        picture, picture.get_rect(center=[round(each * canvas.scale) for each in centre])
    )


def tile_place(rect: FRect, side: int, x: float, y: float) -> FRect:
    pitch = rect.width / side
    return FRect(rect.left + x * pitch, rect.top + y * pitch, pitch, pitch).inflate(
        -pitch / 14, -pitch / 14
    )


def place_at(rect: FRect, side: int, point: Point) -> int | None:
    """Which place of a square board is at a point, row by row."""
    if not rect.collidepoint(point):
        return None
    x, y = (min(int((point[n] - rect[n]) / rect.width * side), side - 1) for n in (0, 1))
    return y * side + x


def draw_tile(canvas: Canvas, place: FRect, tile: int, fill: Colour) -> None:
    canvas.box(place, fill, place.width / 7)
    size = place.width * (0.5 if place.width > 24 else 0.72 if tile > 9 else 0.85)
    canvas.text(str(tile), place.center, Style(round(size), 500), align="centre")


def tile_colour(theme: Theme, *, at_home: bool) -> Colour:
    return (
        mix(*theme.expanded, 0.3)
        if at_home
        else mix(theme.control, theme.wall, 0.35 * (theme.name == "dark"))
    )


@lru_cache(400)
def puzzle_picture(
    tiles: tuple[int, ...], goal: tuple[int, ...], pixels: int, theme: Theme
) -> Surface:
    """Tiles that are at home are blue."""
    canvas, side = Canvas(Surface((pixels, pixels), pygame.SRCALPHA), 1, theme), isqrt(len(tiles))
    canvas.box(canvas.bounds, theme.background, pixels / 16)
    inner = canvas.bounds.inflate(-pixels / 24, -pixels / 24)
    for place, tile in enumerate(tiles):
        if tile:
            fill = tile_colour(theme, at_home=tile in goal[place : place + 1])
            draw_tile(canvas, tile_place(inner, side, place % side, place // side), tile, fill)
    return canvas.surface


def draw_mark(canvas: Canvas, centre: Point, mark: str, radius: float, ink: Colour) -> None:
    (x, y), width = centre, max(radius / 3.6, 1.4)
    if mark == "O":
        canvas.disc(centre, radius * 1.15, ink, edge=width)
    elif mark == "X":
        arm = radius * 0.85
        for slope in (arm, -arm):
            canvas.path([(x - arm, y - slope), (x + arm, y + slope)], ink, width)


@lru_cache(400)
def game_picture(
    marks: str, newest: int | None, pixels: int, theme: Theme, ground: Colour
) -> Surface:
    """The newest mark is in the full colour of its player."""
    canvas, pitch = Canvas(Surface((pixels, pixels)), 1, theme), pixels / 3
    canvas.surface.fill(ground)
    for line in (pitch, 2 * pitch):
        canvas.fill(FRect(line - 0.5, 0, 1, pixels), mix(ground, theme.text, 0.25))
        canvas.fill(FRect(0, line - 0.5, pixels, 1), mix(ground, theme.text, 0.25))
    for cell, mark in enumerate(marks):
        ink = theme.text if cell == newest else mix(ground, theme.text, 0.5)
        draw_mark(
            canvas, ((cell % 3 + 0.5) * pitch, (cell // 3 + 0.5) * pitch), mark, pitch * 0.3, ink
        )
    return canvas.surface
