"""Smooth drawing in points, at whatever scale the screen has, and a record of what is where."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from math import floor, hypot
from typing import Literal, TypeVar

import pygame
from pygame import FRect, Rect, Surface

from visualiser.ui.shapes import LONGEST_STAMP, OVERSAMPLING, capsule, filled_polygon, rounded
from visualiser.ui.theme import Colour, Theme
from visualiser.ui.type import BODY, Style, font, measured, rendered, shortened, wrapped

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Thing = TypeVar("Thing")

SHIFTS = {"left": 0, "centre": 0.5, "right": 1}
FAR = 20_000
"""Pixels beyond which a line is cut before drawing, since pygame would walk all of it."""


@dataclass
class Scroll:
    """How far an area has been scrolled. Drawing the area sets how far it can go."""

    offset: float = 0
    most: float = 0

    def move(self, points: float) -> None:
        self.offset = min(max(self.offset + points, 0), self.most)


class Canvas:
    def __init__(
        self, surface: Surface, scale: float, theme: Theme, pointer: Point | None = None
    ) -> None:
        self.surface, self.scale, self.theme, self.pointer = surface, scale, theme, pointer
        self.bounds = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.regions: list[tuple[FRect, object]] = []
        self._visible = self.bounds

    def pixels(self, rect: FRect) -> Rect:
        edges = *rect.topleft, *rect.bottomright
        left, top, right, bottom = (floor(edge * self.scale + 0.5) for edge in edges)
        return Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def region(self, rect: FRect, thing: object) -> bool:
        """Record that a thing is here, and say whether the pointer is on it."""
        rect = rect.clip(self._visible)
        self.regions.append((rect, thing))
        return self.pointer is not None and rect.collidepoint(self.pointer)

    def at(self, point: Point) -> object:
        """The topmost thing at a point."""
        return next((each for rect, each in self.regions[::-1] if rect.collidepoint(point)), None)

    def find(self, point: Point, kind: type[Thing]) -> Thing | None:
        """The topmost thing of one kind at a point, even beneath another."""
        found = (each for rect, each in self.regions[::-1] if rect.collidepoint(point))
        return next((each for each in found if isinstance(each, kind)), None)

    def shows(self, rect: FRect) -> bool:
        return self._visible.colliderect(rect)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        outer, self._visible = self._visible, rect.clip(self._visible)
        self.surface.set_clip(self.pixels(self._visible))
        try:
            yield
        finally:
            self._visible = outer
            self.surface.set_clip(self.pixels(outer))

    @contextmanager
    def scrolling(self, rect: FRect, scroll: Scroll) -> Iterator[FRect]:
        """Gives the content's rectangle. Set its height to the height that was drawn."""
        self.region(rect, scroll)
        content = rect.move(0, -scroll.offset)
        with self.clipped(rect.inflate(16, 0)):
            yield content
        scroll.most = max(content.height - rect.height - 0.5, 0)
        scroll.move(0)
        if scroll.most:
            length = max(rect.height**2 / content.height, 16)
            top = rect.top + (rect.height - length) * scroll.offset / scroll.most
            self.box(FRect(rect.right + 7, top, 4, length), self.theme.faint, 2)

    def fill(self, rect: FRect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(rect).clip(self.surface.get_clip()))

    def rule(self, left: float, right: float, y: float) -> None:
        self.fill(FRect(left, y, right - left, max(1, 1 / self.scale)), self.theme.rule)

    def veil(self, rect: FRect, colour: Colour, opacity: float) -> None:
        area = self.pixels(rect)
        sheet = Surface(area.size)
        sheet.fill(colour)
        sheet.set_alpha(round(255 * opacity))
        self.surface.blit(sheet, area)

    def box(
        self, rect: FRect, colour: Colour, radius: float = 7, edge: Colour | None = None
    ) -> None:
        area = self.pixels(rect)
        if edge:
            line = max(1, round(self.scale))
            self._box(area, edge, round(radius * self.scale))
            area, radius = area.inflate(-2 * line, -2 * line), radius - 1
        self._box(area, colour, round(radius * self.scale))

    def _box(self, area: Rect, colour: Colour, radius: int) -> None:
        r, visible = max(min(radius, area.width // 2, area.height // 2), 0), self.surface.get_clip()
        middle = area.inflate(0, -2 * r)
        for part in (
            middle,
            Rect(area.left + r, area.top, area.width - 2 * r, r),
            Rect(area.left + r, middle.bottom, area.width - 2 * r, r),
        ):
            self.surface.fill(colour, part.clip(visible))
        if r:
            corners = rounded(2 * r, 2 * r, r, colour)
            for x, from_x in ((area.left, 0), (area.right - r, r)):
                for y, from_y in ((area.top, 0), (area.bottom - r, r)):
                    self.surface.blit(corners, (x, y), (from_x, from_y, r, r))

    def outline(self, rect: FRect, colour: Colour, radius: float, width: float) -> None:
        area = self.pixels(rect)
        shape = rounded(*area.size, radius * self.scale, colour, width * self.scale)
        self.surface.blit(shape, area)

    def disc(self, centre: Point, radius: float, colour: Colour, edge: float = 0) -> None:
        """A filled circle, or with `edge` a ring of that width."""
        x, y, across = centre[0] * self.scale, centre[1] * self.scale, 2 * radius * self.scale
        if abs(x) < FAR and abs(y) < FAR:
            size = max(2, 2 * round(across / 2))  # even, so that discs on one centre are concentric
            shape = rounded(size, size, size / 2, colour, round(edge * self.scale, 1))
            self.surface.blit(shape, (floor(x - size / 2 + 0.5), floor(y - size / 2 + 0.5)))

    def line(self, a: Point, b: Point, colour: Colour, width: float = 1) -> None:
        scale = self.scale
        x, y = a[0] * scale - 0.5, a[1] * scale - 0.5
        far_x, far_y = b[0] * scale - 0.5, b[1] * scale - 0.5
        dx, dy = abs(far_x - x), abs(far_y - y)
        if dx + dy > FAR:
            visible = FRect(self.surface.get_clip().inflate(40, 40))
            if not (part := visible.clipline(x, y, far_x, far_y)):
                return
            (x, y), (far_x, far_y) = part
        if dx or dy:
            # pygame measures a line's width along an axis, which thins a slanting one
            across = max(1, round(width * scale * hypot(dx, dy) / max(dx, dy)))
            pygame.draw.aaline(self.surface, colour, (x, y), (far_x, far_y), across)

    def path(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line with round joints, stamped in short pieces since a route repeats a few slopes."""
        scale, stamps = self.scale, []
        thickness = max(1, round(width * scale))
        edge = thickness // 2 + 2
        for (x, y), (far_x, far_y) in pairwise(points):
            x, y, dx, dy = x * scale, y * scale, (far_x - x) * scale, (far_y - y) * scale
            pieces = int(min(max(abs(dx), abs(dy)), FAR) // LONGEST_STAMP) + 1
            left, top = floor(x - 0.01), floor(y - 0.01)
            for piece in range(1, pieces + 1):
                right = floor(x + dx * piece / pieces - 0.01)
                bottom = floor(y + dy * piece / pieces - 0.01)
                if abs(right - left) + abs(bottom - top) <= 4 * LONGEST_STAMP:
                    stamp = capsule(right - left, bottom - top, thickness, colour)
                    stamps.append((stamp, (min(left, right) - edge, min(top, bottom) - edge)))
                left, top = right, bottom
        self.surface.fblits(stamps)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """A small filled shape, such as an arrowhead."""
        xs, ys = ([point[axis] * self.scale for point in points] for axis in (0, 1))
        left, top = int(min(xs)) - 1, int(min(ys)) - 1
        if abs(left) < FAR and abs(top) < FAR:
            corners = tuple(
                (round((x - left) * OVERSAMPLING), round((y - top) * OVERSAMPLING))
                for x, y in zip(xs, ys, strict=True)
            )
            self.surface.blit(filled_polygon(corners, colour), (left, top))

    def width_of(self, text: str, style: Style = BODY) -> float:
        return measured(text, font(style, self.scale)) / self.scale

    def text(
        self,
        text: str,
        at: Point,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        room: float | None = None,
    ) -> float:
        """Draw one line, centred on `at`'s height and cut to the room. Returns its width."""
        face = font(style, self.scale)
        if room is not None:
            text = shortened(text, face, round(room * self.scale))
        picture = rendered(text, face, colour or self.theme.text)
        shift = picture.width * SHIFTS[align]
        x, y = at[0] * self.scale - shift, at[1] * self.scale - face.get_height() / 2
        if abs(x) < FAR and abs(y) < FAR:
            self.surface.blit(picture, (floor(x + 0.5), floor(y + 0.5)))
        return picture.width / self.scale

    def tag(
        self, text: str, at: Point, style: Style, colour: Colour, align: Align = "left"
    ) -> None:
        """Text on a patch of the panel's colour, to hide the lines beneath it."""
        width = self.width_of(text, style)
        patch = FRect(at[0] - width * SHIFTS[align], at[1] - style.size / 2, width, style.size)
        self.box(patch.inflate(4, 1), self.theme.panel, 3)
        self.text(text, at, style, colour, align)

    def lines_of(
        self, text: str, width: float, style: Style = BODY, most: int = 30
    ) -> Sequence[str]:
        return wrapped(text, font(style, self.scale), round(width * self.scale), most)

    def paragraph(
        self,
        text: str,
        at: Point,
        width: float,
        style: Style = BODY,
        colour: Colour | None = None,
        most: int = 30,
    ) -> float:
        """Draw wrapped text from its top left corner. Returns its height."""
        lines = self.lines_of(text, width, style, most)
        for number, line in enumerate(lines):
            self.text(line, (at[0], at[1] + (number + 0.5) * style.leading), style, colour)
        return len(lines) * style.leading


def cut(
    rect: FRect, side: Literal["left", "right", "top", "bottom"], size: float, gap: float = 0
) -> FRect:
    """Cut a strip from one side of a rectangle, which shrinks by the strip and the gap."""
    strip = rect.copy()
    if side in ("left", "right"):
        strip.width, rect.width = size, max(rect.width - size - gap, 0)
        strip.left += (rect.width + gap) * (side == "right")
        rect.left += (size + gap) * (side == "left")
    else:
        strip.height, rect.height = size, max(rect.height - size - gap, 0)
        strip.top += (rect.height + gap) * (side == "bottom")
        rect.top += (size + gap) * (side == "top")
    return strip
