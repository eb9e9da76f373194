"""The whole picture, composed on any surface: the window's, or a file's."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect

from visualiser.ui.canvas import Canvas, cut
from visualiser.ui.controls import Control
from visualiser.ui.type import BODY, STRONG, TITLE
from visualiser.views import bars, panel, timeline
from visualiser.views.display import Display

DESIGN_SIZE = 1280, 800
LEAST_ROOM = 700, 460
"""In points. Text is never raised so far that the layout has less."""
FULL_PANEL_FROM, TREE_FROM = 1000, 620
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
    run = workspace.runs[0]
    view, narrow = display.views[0], canvas.bounds.width < FULL_PANEL_FROM
    toolbar, tools = (
        cut(space, "top", 32 * bool(buttons), 10 * bool(buttons)),
        cut(space, "bottom", 26, 6),
    )
    if display.panel:
        side = cut(space, "right", panel.NARROW if narrow else panel.WIDTH, MARGIN)
        if not narrow:  # the panel takes the full height, and the rows of buttons make way
            side.top, side.height = toolbar.top, tools.bottom - toolbar.top
            toolbar.width = tools.width = space.width
        panel.draw_panel(
            canvas, side, display.account(run), display.moment(run).step, display.scrolls["panel"]
        )
    bars.draw_toolbar(canvas, toolbar, buttons)
    draw_caption(canvas, space, display, always=not buttons)
    bars.draw_tools(canvas, tools, buttons, view.legend(canvas.theme))
    draw_stage(canvas, space.copy(), display, buttons)
    return space


def draw_stage(canvas: Canvas, space: FRect, display: Display, buttons: Sequence[Control]) -> None:
    """The world, with the search tree beside it and the step table beneath if they are on."""
    view = display.views[0]
    moment = display.moment(view.run)
    if display.table:
        area = cut(space, "bottom", max(space.height * 0.36, min(120, space.height / 2)), 8)
        display.table_view.draw(canvas, area, moment.step, bars.at("table", buttons))
    parts = [(view, space)]
    if display.shows_tree and space.width >= TREE_FROM:
        parts.append((display.tree_view, cut(space, "right", space.width * view.tree_share, 8)))
    for each, area in parts:
        if canvas.region(area, each) and canvas.pointer and len(parts) > 1:
            moment = replace(moment, marked=each.state_at(canvas.pointer))
    for each, area in parts:
        each.draw(canvas, area, moment)
    if display.rubber_band:
        canvas.line(*display.rubber_band, canvas.theme.accent, 2)


def draw_caption(canvas: Canvas, space: FRect, display: Display, *, always: bool) -> None:
    """The title, with the note beside it if that fits and otherwise beneath."""
    scene, muted = display.workspace.scene, canvas.theme.muted
    if not (always or scene.note):
        return
    style = TITLE if always else STRONG.sized(16)
    line = cut(space, "top", style.leading, 2)
    cut(line, "left", canvas.text(scene.title, line.midleft, style, room=line.width), 14)
    if canvas.width_of(scene.note) <= line.width:
        canvas.text(scene.note, (line.left, line.centery + 1), BODY, muted)
        cut(space, "top", 4)
    else:
        cut(
            space,
            "top",
            canvas.paragraph(scene.note, space.topleft, space.width, BODY, muted, 3),
            6,
        )


def draw_footer(canvas: Canvas, space: FRect, display: Display, buttons: Sequence[Control]) -> None:
    workspace, theme = display.workspace, canvas.theme
    lines = 1 if space.width >= 1090 else 2
    footer = cut(space, "bottom", timeline.HEIGHT + lines * BODY.leading + 14)
    canvas.fill(footer, theme.panel)
    footer.inflate_ip(-2 * MARGIN, 0)
    cut(footer, "top", 9)
    run = workspace.runs[0]
    told, step = display.account(run), display.moment(run).step
    verdict = told.verdict() if told.has_ended(step) else None
    ink = {"good": theme.good, "warning": theme.warning}.get(verdict.tone if verdict else "")
    words = cut(footer, "top", lines * BODY.leading, 4)
    canvas.paragraph(told.sentence(step), words.topleft, words.width, BODY, ink, lines)
    timeline.draw_transport(canvas, cut(footer, "top", timeline.HEIGHT), workspace, buttons)
