"""A menu that drops from a button. The arrow keys and Enter work in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pygame import FRect

from visualiser.ui import controls
from visualiser.ui.canvas import Canvas, Scroll
from visualiser.ui.controls import Control
from visualiser.ui.type import BODY, CODE, HEADING

ROW, CHIP, TITLE_ROW, CHIPS_WIDTH = 27, 26, 24, 430


@dataclass
class Menu:
    name: str
    chips: bool = False
    """Whether it is a sheet of settings, which stays open when one is chosen."""
    focus: int | None = None
    scroll: Scroll = field(default_factory=Scroll)

    def items(self, everything: Sequence[Control]) -> list[Control]:
        own = [each for each in everything if each.menu.partition("/")[0] == self.name]
        sections = list(dict.fromkeys(each.menu for each in own))
        return sorted(own, key=lambda each: sections.index(each.menu))

    def move_focus(self, items: Sequence[Control], by: int) -> None:
        place = self.focus if self.focus is not None else -1 if by > 0 else 0
        self.focus = (place + by) % len(items) if items else None

    def draw(self, canvas: Canvas, items: Sequence[Control], anchor: FRect) -> None:
        width = CHIPS_WIDTH if self.chips else max(self._row_width(canvas, each) for each in items)
        titles, places, height = self._lay_out(canvas, items, width)
        below, above = canvas.bounds.bottom - anchor.bottom - 32, anchor.top - 32
        downward = below >= min(height, above)
        rect = FRect(anchor.left, anchor.bottom + 4, width + 28, 20)
        rect.height += min(height, below if downward else above)
        if self.chips:
            rect.right = anchor.right + 60  # clear of the panel, which shows what a setting does
        if not downward:
            rect.bottom = anchor.top - 4
        rect.clamp_ip(canvas.bounds.inflate(-8, -8))
        controls.card(canvas, rect)
        canvas.region(rect, self)
        inner = rect.inflate(-28, -20)
        if self.focus is not None and self.focus < len(places):
            wanted = places[self.focus].inflate(0, 2 * TITLE_ROW)
            self.scroll.offset = min(
                max(self.scroll.offset, wanted.bottom - inner.height), wanted.top
            )
            self.scroll.move(0)
        with canvas.scrolling(inner, self.scroll) as content:
            content.height = height
            for title, y in titles:
                at = content.left + 2, content.top + y
                canvas.text(title.upper(), at, HEADING, canvas.theme.muted)
            for number, (item, place) in enumerate(zip(items, places, strict=True)):
                if self.chips:
                    spot = place.move(content.topleft)
                    controls.draw(canvas, spot, item, "chip", focused=number == self.focus)
                else:
                    self._draw_row(canvas, place.move(content.topleft), item, number == self.focus)

    def _lay_out(
        self, canvas: Canvas, items: Sequence[Control], width: float
    ) -> tuple[list[tuple[str, float]], list[FRect], float]:
        titles, places, y = [], [], 0.0
        for section, members in groupby(items, lambda each: each.menu.partition("/")[2]):
            if section.strip():
                titles.append((section, y + TITLE_ROW / 2))
                y += TITLE_ROW
            x = 2.0
            for item in members:
                size = controls.width_of(canvas, item, "chip") if self.chips else width
                if x > 2 and x + size > width:
                    x, y = 2, y + (CHIP + 5 if self.chips else ROW)
                places.append(FRect(x, y, size, CHIP) if self.chips else FRect(0, y, width, ROW))
                x += size + 5
            y = places[-1].bottom + 8
        return titles, places, y - 5

    @staticmethod
    def _row_width(canvas: Canvas, item: Control) -> float:
        key = canvas.width_of(item.keys[0], CODE) + 24 if item.keys else 0
        return min(max(canvas.width_of(item.label) + key + 36, 150), 420)

    @staticmethod
    def _draw_row(canvas: Canvas, rect: FRect, item: Control, focused: bool) -> None:
        theme = canvas.theme
        if canvas.region(rect, item) or focused:
            canvas.box(rect.inflate(8, 0), theme.control, 5)
        if item.on:
            controls.icon(canvas, "tick", (rect.left + 8, rect.centery), theme.accent)
        key = item.keys[0] if item.keys else ""
        taken = canvas.text(key, (rect.right - 4, rect.centery), CODE, theme.muted, "right")
        ink = theme.faint if item.blocked else theme.text
        canvas.text(
            item.label, (rect.left + 22, rect.centery), BODY, ink, room=rect.width - taken - 30
        )
