"""Two to four searches side by side, with bars that compare them."""

from collections.abc import Sequence
from math import ceil

from pygame import FRect

from visualiser.studies.account import Account
from visualiser.studies.comparison import distinction, full_title
from visualiser.ui import controls
from visualiser.ui.canvas import Canvas, cut
from visualiser.ui.controls import Control
from visualiser.ui.theme import Colour, Theme
from visualiser.ui.type import BODY, FIGURES, HEADING, SMALL, STRONG
from visualiser.views.bars import at
from visualiser.views.display import Display

HEAD, FOOT, GAP = 30, 24, 14
BARS_FROM = 330


def tone_colour(theme: Theme, tone: str) -> Colour:
    return {"good": theme.good, "warning": theme.warning}.get(tone, theme.text)


def panes_in(space: FRect, number: int, aspect: float) -> list[FRect]:
    """In one row or two, whichever shows the world larger. A pane is no taller than it needs."""

    def size(rows: int) -> tuple[float, float]:
        columns = ceil(number / rows)
        width = (space.width - GAP * (columns - 1)) / columns
        return width, max(min(space.height / rows - HEAD - FOOT, width / aspect), 0)

    rows = max((1, 2), key=lambda rows: size(rows)[1] * (1.12 if rows == 1 else 1))
    (width, height), columns = size(rows), ceil(number / rows)
    height += HEAD + FOOT
    return [
        FRect(
            space.left + n % columns * (width + GAP),
            space.top + n // columns * height,
            width,
            height,
        )
        for n in range(number)
    ]


def draw_comparison(
    canvas: Canvas, space: FRect, display: Display, buttons: Sequence[Control]
) -> None:
    views = display.views
    accounts = [display.account(view.run) for view in views]
    least = 58 + 21 * len(views) if display.panel and space.height >= BARS_FROM else 0
    stage, aspect = (
        FRect(space.topleft, (space.width, space.height - least)),
        max(views[0].aspect, 0.5),
    )
    panes = panes_in(stage, len(views), aspect)
    spare = space.bottom - panes[-1].bottom
    bars_height = min(spare, 70 + 46 * len(views)) if least else 0
    for place, (view, told, pane) in enumerate(zip(views, accounts, panes, strict=True)):
        pane.move_ip(0, (spare - bars_height) / 2)
        head, foot, moment = (
            cut(pane, "top", HEAD),
            cut(pane, "bottom", FOOT),
            display.moment(view.run),
        )
        canvas.region(pane, view)
        view.draw(canvas, pane, moment)
        if view.shown and view.shown.width > 0.85 * pane.width:
            head, foot = (
                FRect(view.shown.left, each.top, view.shown.width, each.height)
                for each in (head, foot)
            )
        draw_heading(canvas, head, told, display, place, at(f"pane {place}", buttons))
        if told.has_ended(moment.step) and (verdict := told.verdict()):
            canvas.text(
                verdict.headline,
                foot.midleft,
                BODY,
                tone_colour(canvas.theme, verdict.tone),
                room=foot.width,
            )
    if least:
        draw_bars(canvas, cut(space, "bottom", bars_height - 4), accounts, display)


def draw_heading(
    canvas: Canvas,
    space: FRect,
    told: Account,
    display: Display,
    place: int,
    menus: Sequence[Control],
) -> None:
    canvas.disc((space.left + 6, space.centery), 6, canvas.theme.series[place])
    cut(space, "left", 18)
    controls.row(canvas, space.inflate(0, -4), menus, "quiet", from_right=True)
    space.width -= controls.row_width(canvas, menus, "quiet")
    cut(
        space,
        "left",
        canvas.text(told.run.algorithm.title, space.midleft, STRONG.sized(16), room=space.width),
        10,
    )
    if space.width > 30:
        difference = distinction(told.run, display.workspace.runs)
        canvas.text(
            difference, (space.left, space.centery + 1), SMALL, canvas.theme.muted, room=space.width
        )


def draw_bars(canvas: Canvas, rect: FRect, accounts: Sequence[Account], display: Display) -> None:
    """Scaled to the final figures, so that the bars grow."""
    theme, runs = canvas.theme, display.workspace.runs
    canvas.box(rect, theme.panel, 10)
    space = rect.inflate(-32, -10)
    titles = [full_title(run, runs) for run in runs]
    names = cut(space, "left", min(max(map(canvas.width_of, titles)), space.width / 4), 20)
    head, foot = cut(space, "top", 24), cut(space, "bottom", 20)
    pitch = space.height / len(runs)
    now = [told.measures(display.moment(told.run).step) for told in accounts]
    final = [told.measures(told.run.trace.steps) for told in accounts]
    width = space.width / len(now[0])
    for row, title in enumerate(titles):
        canvas.text(title, (names.left, space.top + (row + 0.5) * pitch), room=names.width)
    for column, measure in enumerate(now[0]):
        left = space.left + column * width
        canvas.text(
            measure.label.upper(), (left, head.centery + 2), HEADING, theme.muted, room=width - 8
        )
        canvas.text(measure.against, (left, foot.centery - 1), SMALL, theme.muted, room=width - 8)
        figures = [each[column] for each in (*now, *final)]
        most = max(each.value or 0 for each in figures) or 1
        reach = max(
            width * 0.9
            - 14
            - max(canvas.width_of(each.text, FIGURES) for each in figures[len(now) :]),
            0,
        )
        for row, each in enumerate(figures[: len(now)]):
            y, length = space.top + (row + 0.5) * pitch, reach * max(each.value or 0, 0) / most
            if each.value is not None:
                thickness = min(pitch - 7, 18)
                canvas.box(
                    FRect(left, y - thickness / 2, max(length, 2), thickness), theme.series[row], 4
                )
            canvas.text(each.text, (left + length + 8 * (each.value is not None), y), FIGURES)
