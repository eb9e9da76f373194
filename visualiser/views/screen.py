"""The whole picture, composed on any surface: the window's, or a file's."""

from collections.abc import Sequence

from pygame import FRect

from visualiser.studies.account import account
from visualiser.ui.canvas import Canvas, cut
from visualiser.ui.controls import Control
from visualiser.ui.type import BODY, STRONG, TITLE
from visualiser.views import bars, panel, timeline
from visualiser.views.display import Display

DESIGN_SIZE = 1280, 800
LEAST_ROOM = 700, 460
"""In points. Text is never raised so far that the layout has less."""
PANEL_FROM = 940
MARGIN = 16


def scale_for(pixels: tuple[int, int], density: float = 1, text_size: float = 1) -> float:
    """Pixels to a point. A larger window has larger text; a smaller one only slightly smaller."""

    def filling(size: tuple[int, int]) -> float:
        return min(pixels[0] / size[0], pixels[1] / size[1])

    natural = max(filling(DESIGN_SIZE), 0.875 * density)
    return max(int(min(natural * text_size, filling(LEAST_ROOM)) * 16), 2) / 16


def draw_screen(
    canvas: Canvas, display: Display, buttons: Sequence[Control] = (), hint: str = ""
) -> FRect:
    """Without buttons it is a picture to keep. Returns where the world is."""
    workspace, space = display.workspace, canvas.bounds.copy()
    canvas.surface.fill(canvas.theme.background)
    if buttons:
        bars.draw_header(canvas, cut(space, "top", 46), buttons, hint)
    draw_footer(canvas, space, display, buttons)
    space.inflate_ip(-2 * MARGIN, -16)
    cut(space, "top", 4)
    if display.panel and canvas.bounds.width >= PANEL_FROM:
        run = workspace.runs[0]
        side = cut(space, "right", panel.WIDTH, MARGIN)
        told = account(run, workspace.optima)
        panel.draw_panel(canvas, side, told, display.moment(run).step, display.scrolls["panel"])
    if buttons:
        bars.draw_toolbar(canvas, cut(space, "top", 32, 10), buttons)
    draw_caption(canvas, space, display, always=not buttons)
    view = display.views[0]
    bars.draw_tools(canvas, cut(space, "bottom", 26, 6), buttons, view.legend(canvas.theme))
    canvas.region(space, view)
    view.draw(canvas, space, display.moment(view.run))
    return space


def draw_caption(canvas: Canvas, space: FRect, display: Display, *, always: bool) -> None:
    scene = display.workspace.scene
    if always or scene.note:
        style = TITLE if always else STRONG.sized(16)
        canvas.text(
            scene.title, cut(space, "top", style.leading, 2).midleft, style, room=space.width
        )
        height = canvas.paragraph(
            scene.note, space.topleft, space.width, BODY, canvas.theme.muted, 3
        )
        cut(space, "top", height, 6)


def draw_footer(canvas: Canvas, space: FRect, display: Display, buttons: Sequence[Control]) -> None:
    workspace, theme = display.workspace, canvas.theme
    lines = 1 if space.width >= 1090 else 2
    footer = cut(space, "bottom", timeline.HEIGHT + lines * BODY.leading + 14)
    canvas.fill(footer, theme.panel)
    footer.inflate_ip(-2 * MARGIN, 0)
    cut(footer, "top", 9)
    run = workspace.runs[0]
    told, step = account(run, workspace.optima), display.moment(run).step
    verdict = told.verdict() if told.has_ended(step) else None
    ink = {"good": theme.good, "warning": theme.warning}.get(verdict.tone if verdict else "")
    words = cut(footer, "top", lines * BODY.leading, 4)
    canvas.paragraph(told.sentence(step), words.topleft, words.width, BODY, ink, lines)
    timeline.draw_transport(canvas, cut(footer, "top", timeline.HEIGHT), workspace, buttons)
