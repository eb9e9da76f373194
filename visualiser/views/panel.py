"""The side panel: the method, the readout, the frontier and the loop."""

from pygame import FRect

from visualiser.runs.run import Run
from visualiser.runs.trace import Row
from visualiser.studies.account import Account
from visualiser.ui.canvas import Canvas, Scroll
from visualiser.ui.theme import mix
from visualiser.ui.type import BODY, CODE, FIGURES, HEADING, SMALL, TITLE

WIDTH, NARROW, LINE, CODE_LINE, SECTION = 306, 196, 21, 19, 34
FEWEST_LISTED, MOST_LISTED = 3, 24


def draw_panel(canvas: Canvas, rect: FRect, told: Account, step: int, scroll: Scroll) -> None:
    canvas.box(rect, canvas.theme.panel, 10)
    run = told.run
    loop = [
        line.replace("{state}", run.world.noun) for line in run.algorithm.pseudocode(run.options)
    ]
    with canvas.scrolling(rect.inflate(-32, -24), scroll) as content:
        if rect.width < WIDTH:
            content.height = draw_readout(canvas, content, told, step)
            return
        y = content.top + draw_method(canvas, content, told)
        y = draw_figures(canvas, content, y, told, step)
        if run.trace.order:
            spare = content.bottom - y - 2 * SECTION - len(loop) * CODE_LINE
            listed = min(max(int(spare / LINE), FEWEST_LISTED), MOST_LISTED)
            y = draw_frontier(canvas, content, y, run, step, listed)
        y = draw_loop(canvas, content, y, loop, told.closing_line(step, loop))
        title, remarks = told.asides(step)
        y = section(canvas, content, y, title) if title else y
        for remark in remarks:
            y += (
                canvas.paragraph(
                    remark, (content.left, y), content.width, SMALL, canvas.theme.muted
                )
                + 4
            )
        content.height = y - content.top


def draw_readout(canvas: Canvas, space: FRect, told: Account, step: int) -> float:
    """What is left of the panel when the window is narrow or the text large."""
    canvas.text(
        told.run.algorithm.title, (space.left, space.top + 8), TITLE.sized(16), room=space.width
    )
    y = space.top + 32
    for each in told.figures(step):
        canvas.text(each.label, (space.left, y))
        canvas.text(each.text, (space.right, y), FIGURES, align="right")
        canvas.text(
            each.against,
            (space.right, y + 15),
            SMALL.sized(11.5),
            canvas.theme.muted,
            "right",
            space.width,
        )
        y += 36 if each.against else 22
    return y - space.top - 10


def draw_method(canvas: Canvas, space: FRect, told: Account) -> float:
    theme, promise = canvas.theme, told.promise()
    canvas.text(told.run.algorithm.title, (space.left, space.top + 14), TITLE, room=space.width)
    height = 31.0
    for text, ink in (
        (f"{told.method()} {told.estimate()}", theme.muted),
        (promise.text, theme.warning if promise.voided_by else theme.good),
    ):
        height += canvas.paragraph(text, (space.left, space.top + height), space.width, SMALL, ink)
    return height


def section(canvas: Canvas, space: FRect, y: float, title: str) -> float:
    canvas.rule(space.left, space.right, y + 7)
    canvas.text(title.upper(), (space.left, y + 22), HEADING, canvas.theme.muted)
    return y + SECTION


def draw_figures(canvas: Canvas, space: FRect, y: float, told: Account, step: int) -> float:
    y = section(canvas, space, y, "In all" if told.has_ended(step) else "So far")
    for each in told.figures(step):
        middle = y + LINE / 2
        canvas.text(each.label, (space.left, middle), BODY)
        canvas.text(each.text, (space.left + 150, middle), FIGURES, align="right")
        room = space.width - 156
        canvas.text(each.against, (space.right, middle), SMALL, canvas.theme.muted, "right", room)
        y += LINE
    return y


def draw_frontier(canvas: Canvas, space: FRect, y: float, run: Run, step: int, lines: int) -> float:
    trace, theme = run.trace, canvas.theme
    by = trace.order.by if trace.order else None
    y = section(canvas, space, y, "Frontier" if by == "chance" else "Frontier, next first")
    waiting = trace.frontier(step)
    rows = [trace.row(row) for row in trace.in_order(waiting, lines - (len(waiting) > lines))]
    columns = ["g", "h", "f"] if trace.has("h") else ["depth", "g"]
    if by == "h":
        columns.pop()
    cells = list(zip(*(column_texts(rows, name) for name in columns), strict=True))
    pitch = max([48, *(canvas.width_of(text, CODE) + 12 for line in cells for text in line)])
    rights = [space.right - pitch * place for place in reversed(range(len(columns)))]
    for name, right in zip(columns, rights, strict=True):
        canvas.text(name, (right, y - 12), CODE, theme.muted, "right")
    for place, (row, line) in enumerate(zip(rows, cells, strict=True)):
        middle = y + (place + 0.5) * LINE
        if not place and by != "chance":
            canvas.box(FRect(space.left - 6, y, space.width + 12, LINE), theme.control, 5)
        ink = theme.backward[1] if row.backward else theme.frontier
        canvas.outline(FRect(space.left, middle - 5, 10, 10), ink, 3, 1.5)
        room = rights[0] - canvas.width_of(line[0], CODE) - space.left - 22
        canvas.text(run.world.name(row.state), (space.left + 17, middle), CODE, room=room)
        for name, text, right in zip(columns, line, rights, strict=True):
            canvas.text(
                text, (right, middle), CODE, theme.text if name == by else theme.muted, "right"
            )
    if len(waiting) != len(rows) or not rows:
        more = f"and {len(waiting) - len(rows):,} more" if rows else "empty"
        canvas.text(more, (space.left + 17, y + (len(rows) + 0.5) * LINE), SMALL, theme.muted)
    return y + lines * LINE


def column_texts(rows: list[Row], name: str) -> list[str]:
    """With the same number of decimals all the way down."""
    values = [getattr(row, name) for row in rows]
    largest = max(values, default=0)
    most = 4 if largest < 1 else 2 if largest < 100 else 1 if largest < 1000 else 0
    exact = (n for n in range(most) if all(round(value, n) == value for value in values))
    decimals = next(exact, most)
    return [f"{value:.{decimals}f}" for value in values]


def draw_loop(
    canvas: Canvas, space: FRect, y: float, lines: list[str], closing: str | None
) -> float:
    """The line that chooses is marked, and at the end also the one that returned."""
    theme = canvas.theme
    if not lines:
        return y
    y = section(canvas, space, y, "The loop, with its key line marked")
    widest = max(canvas.width_of(line.lstrip(">"), CODE) for line in lines)
    style = CODE if widest <= space.width else CODE.sized(CODE.size - 1)
    for line in lines:
        chooses = line.startswith(">")
        if chooses:
            band = FRect(space.left - 6, y, space.width + 12, CODE_LINE)
            canvas.box(band, mix(theme.panel, theme.accent, 0.2), 4)
            canvas.box(FRect(band.topleft, (3, CODE_LINE)), theme.accent, 1.5)
        ink = theme.text if chooses else theme.good if line == closing else theme.muted
        canvas.text(
            line.lstrip(">"), (space.left, y + CODE_LINE / 2), style, ink, room=space.width + 6
        )
        y += CODE_LINE
    return y
