"""A game's tree, with values flowing up it. Tic-tac-toe has its board beside it."""

from functools import cached_property
from typing import cast

from pygame import FRect

from visualiser.runs.run import Run
from visualiser.runs.trace import Way
from visualiser.search.games import solver
from visualiser.studies.words import count
from visualiser.studies.working import Standing, Working, signed
from visualiser.ui.camera import Camera
from visualiser.ui.canvas import Canvas, Point, cut
from visualiser.ui.theme import Colour, Theme, mix
from visualiser.ui.type import HEADING, SMALL, STRONG, Style
from visualiser.views import miniatures
from visualiser.views.tree_layout import Arrangement, one_branch, whole
from visualiser.views.world_view import Key, Moment, WorldView
from visualiser.worlds.game import Game
from visualiser.worlds.tic_tac_toe import full_lines, marks

TINY = Style(11)


class GameView(WorldView):
    """Nodes are rows of the trace, so the tree grows as it is searched."""

    least: Point = 50, 86
    most: Point = 72, 104

    def __init__(self, run: Run, camera: Camera) -> None:
        super().__init__(run, camera)
        self.game, self.way = cast(Game, run.world), Way(run.trace)
        self.arranged = Arrangement()
        self.opened: int | None = None
        """The node whose branch the user has opened."""

    def children(self, node: int, step: int) -> list[int]:
        return self.run.trace.children(node, step)

    def state_of(self, node: int) -> int:
        return self.run.trace.tree.state[node]

    def node_of(self, row: int) -> int:
        return row

    def row_of(self, node: int, step: int) -> int | None:
        return node if node < self.run.trace.generated[step] else None

    def way_to(self, node: int) -> list[int]:
        parent = self.run.trace.tree.parent[node]
        return [*(self.way_to(parent) if parent >= 0 else []), node]

    def node_at(self, point: Point) -> int | None:
        return self.arranged.node_at(point, min(self.arranged.pitch) / 2)

    def state_at(self, point: Point) -> int | None:
        node = self.node_at(point)
        return None if node is None else self.state_of(node)

    def legend(self, theme: Theme) -> list[Key]:
        keys = [Key("valued", mix(*theme.expanded, 0.3)), Key("waiting", theme.frontier, "outline")]
        cuts = [Key("cut", theme.fault, "line")] * ("prune" in self.run.algorithm.options)
        return [*keys, *cuts, Key("best line", theme.route, "line")]

    def standing(self, working: Working, node: int, step: int) -> Standing:
        """A node beneath one that was cut is cut too."""
        if (row := self.row_of(node, step)) is not None:
            return working.standing(row, step)
        above = self.way_to(node)[-2:-1]
        return Standing(
            "cut" if above and self.standing(working, above[0], step).stage == "cut" else "waiting"
        )

    def hover_text(self, point: Point, moment: Moment) -> str:
        if (node := self.node_at(point)) is None:
            return ""
        working, state, step = Working(self.run), self.state_of(node), moment.step
        own, lines = self.standing(working, node, step), [self.game.spoken(state)]
        if own.stage == "cut":
            rows = [self.row_of(each, step) for each in self.way_to(node)]
            at = [row for row in rows if row is not None and self.run.trace.was_taken(row, step)][
                -1
            ]
            return "\n".join([*lines, f"Cut: {working.cut_reason(at, step)}"])
        lines.append(f"{self.game.mover(state)} to move" if self.game.replies(state) else "A leaf")
        meaning = {"≤": "At most", "≥": "At least", "": "Exactly"}[own.sign]
        lines.append(
            "Not visited yet"
            if own.stage == "waiting"
            else "No value yet"
            if own.value is None
            else f"{meaning} {signed(own.value)}"
        )
        if working.prunes and own.stage != "waiting":
            lines.append(f"α = {signed(own.alpha)},  β = {signed(own.beta)}")
        return "\n".join(lines)

    def draw(self, canvas: Canvas, rect: FRect, moment: Moment) -> None:
        canvas.box(rect, canvas.theme.panel, 10)
        working, step = Working(self.run), moment.step
        ended = moment.finale is not None and bool(self.run.outcome and self.run.outcome.route)
        line = [
            self.node_of(row)
            for row in (working.best_line() if ended else self.way.at(step).tolist())
        ]
        space = rect.inflate(-12, -16)
        gutter = cut(space, "left", 36)
        self.arranged = arranged = self._arrange(space, line or [0], moment, ended=ended)
        standings = {node: self.standing(working, node, step) for node in arranged.places}
        if moment.bare:
            standings = dict.fromkeys(standings, Standing("unsearched"))
        with canvas.clipped(rect):
            for y, node in {at[1]: node for node, at in arranged.places.items()}.items():
                if any(
                    at[1] == y and self.game.replies(self.state_of(n))
                    for n, at in arranged.places.items()
                ):
                    canvas.text(
                        self.game.mover(self.state_of(node)),
                        (gutter.centerx + 2, y),
                        HEADING,
                        canvas.theme.muted,
                        "centre",
                    )
            if arranged.above:
                canvas.text(
                    f"{count(arranged.above, 'level')} above",
                    (space.right - 6, space.top + 8),
                    SMALL,
                    canvas.theme.muted,
                    "right",
                )
            for node, parent in arranged.parents.items():
                self._draw_edge(canvas, parent, node, standings, lit=node in line, ended=ended)
            for at, left_out in arranged.beside:
                canvas.text(f"+{left_out:,}", at, SMALL, canvas.theme.muted, "centre")
            unfolded = set(arranged.parents.values())
            for node, at in arranged.places.items():
                current = not ended and node in line[-1:]
                if self.state_of(node) == moment.marked:
                    canvas.disc(at, 29, mix(canvas.theme.panel, canvas.theme.accent, 0.35))
                folded = node not in unfolded and bool(self.children(node, step))
                self.draw_node(canvas, at, node, standings[node], current=current, folded=folded)

    def _arrange(
        self, space: FRect, line: list[int], moment: Moment, *, ended: bool
    ) -> Arrangement:
        """A long line shows its end while it is searched, and then its beginning."""
        step = moment.step
        last = self.run.trace.steps if self.run.outcome and not moment.secret else step
        arranged = whole([0], lambda node: self.children(node, last), space, self.least, self.most)
        if arranged:
            return self.revealed(arranged, step)
        if self.opened is not None and (
            self.row_of(self.opened, step) is not None or self.game.size
        ):
            line = self.way_to(self.opened)
        elif ended:
            line = line[: max(int(space.height / self.least[1]) - 1, 1)]
        pitch = min(max(space.width / 9, self.least[0]), self.most[0]), self.least[1]
        open_ended = line if self.children(line[-1], step) else line[:-1] or line
        return one_branch(open_ended, lambda node: self.children(node, step), space, pitch)

    def revealed(self, arranged: Arrangement, step: int) -> Arrangement:
        """Only as much of the finished tree as has been generated."""
        generated = self.run.trace.generated[step]
        arranged.places = {row: at for row, at in arranged.places.items() if row < generated}
        arranged.parents = {row: up for row, up in arranged.parents.items() if row < generated}
        return arranged

    def _draw_edge(
        self,
        canvas: Canvas,
        parent: int,
        node: int,
        standings: dict[int, Standing],
        *,
        lit: bool,
        ended: bool,
    ) -> None:
        theme, (x, y), (far_x, far_y) = (
            canvas.theme,
            self.arranged.places[parent],
            self.arranged.places[node],
        )
        start, end = (x, y + self.reach[1]), (far_x, far_y - self.reach[0])
        if lit:
            canvas.line(start, end, theme.casing if ended else theme.panel, 5.5)
            canvas.line(start, end, theme.route if ended else theme.accent, 3.2)
        else:
            canvas.line(
                start,
                end,
                theme.rule if standings[node].stage in ("cut", "waiting") else theme.faint,
                1.3,
            )
        if standings[node].stage == "cut" != standings[parent].stage:
            x, y = (a + (b - a) * 0.72 for a, b in zip(start, end, strict=True))
            miniatures.draw_mark(canvas, (x, y), "X", 5.5, theme.fault)

    @property
    def reach(self) -> Point:
        """How far a node extends above and below its place."""
        return 26, 30

    @staticmethod
    def colours(theme: Theme, own: Standing, *, current: bool) -> tuple[Colour, Colour, Colour]:
        """Fill, edge and ink."""
        if own.stage == "unsearched":
            return theme.panel, theme.text, theme.text
        if own.stage in ("cut", "waiting"):
            cut_off = own.stage == "cut"
            return (
                theme.panel,
                theme.rule if cut_off else theme.frontier,
                theme.faint if cut_off else theme.text,
            )
        fill = mix(*theme.expanded, 0.3) if own.stage == "done" else theme.control
        return (
            fill,
            theme.text if current else theme.accent if own.stage == "open" else fill,
            theme.text,
        )

    def window_text(self, own: Standing, state: int) -> tuple[str, str] | None:
        shown = "prune" in self.run.algorithm.options and own.stage in ("open", "done")
        return (signed(own.alpha), signed(own.beta)) if shown and self.game.replies(state) else None

    def draw_node(
        self, canvas: Canvas, at: Point, node: int, own: Standing, *, current: bool, folded: bool
    ) -> None:
        theme, state = canvas.theme, self.state_of(node)
        fill, edge, ink = self.colours(theme, own, current=current)
        box = FRect(at[0] - 21, at[1] - 26, 42, 56)
        if folded:
            canvas.box(box.move(0, 3).inflate(-8, 0), theme.faint, 5)
        canvas.box(box, edge, 6)
        canvas.box(box.inflate(-3, -3), fill, 5)
        parent = self.arranged.parents.get(node)
        newest = None if parent is None else self.game.move_number(self.state_of(parent), state)
        board = miniatures.game_picture(
            marks(state),
            newest if own.stage != "cut" else None,
            round(33 * canvas.scale),
            theme,
            fill,
        )
        miniatures.stamp(canvas, board, (at[0], at[1] - 6))
        canvas.text(
            own.text or "cut" * (own.stage == "cut"),
            (at[0], at[1] + 19),
            STRONG.sized(12.5),
            ink,
            "centre",
        )
        if window := self.window_text(own, state):
            text = "{}…{}".format(*window)
            tag = FRect(0, 0, canvas.width_of(text, TINY) + 4, 12).move_to(
                midtop=(at[0], box.bottom + 3)
            )
            canvas.box(tag, theme.panel, 3)
            canvas.text(text, tag.center, TINY, theme.accent, "centre")


class TicTacToeView(GameView):
    board: FRect | None = None

    def legend(self, theme: Theme) -> list[Key]:
        window = [Key("α…β", theme.accent, "line")] * ("prune" in self.run.algorithm.options)
        return window + super().legend(theme)

    def cell_at(self, point: Point) -> int | None:
        if not self.board or not self.board.collidepoint(point):
            return None
        x, y = (min(int((point[n] - self.board[n]) / self.board.width * 3), 2) for n in (0, 1))
        return 3 * y + x

    @cached_property
    def cell_values(self) -> dict[int, float]:
        game, value = self.game, solver(self.game, self.run.options.scoring)
        return {
            game.move_number(game.start, reply): value(reply, 1)
            for reply in game.replies(game.start)
        }

    def draw(self, canvas: Canvas, rect: FRect, moment: Moment) -> None:
        space = rect.copy()
        if moment.bare:
            self._draw_board(canvas, space, self.game.start, secret=True)
            return
        self.board = None
        if space.width >= 420:
            side = cut(
                space,
                "left",
                min(space.width * (0.36 if space.width > 700 else 0.3), space.height - 40),
                8,
            )
            self._draw_board(canvas, side, moment.marked or self.game.start, secret=moment.secret)
        super().draw(canvas, space, moment)

    def _draw_board(self, canvas: Canvas, space: FRect, state: int, *, secret: bool) -> None:
        theme, game, values = canvas.theme, self.game, self.cell_values
        canvas.box(space, theme.panel, 10)
        side = max(min(space.width - 28, space.height - 84), 30)
        self.board = board = FRect(0, 0, side, side).move_to(center=(space.centerx, space.centery))
        winner, winning_line = next(iter(full_lines(state).items()), ("", ()))
        status = (
            f"{game.mover(state)} to move"
            if values
            else f"{winner} has won"
            if winner
            else "A draw"
        )
        canvas.text(status, (board.centerx, board.top - 22), STRONG.sized(17), align="centre")
        values = {} if secret else values
        canvas.text(
            "Higher is better for X" * bool(values),
            (board.centerx, board.bottom + 18),
            SMALL,
            theme.muted,
            "centre",
        )
        best = (max if game.maximising(game.start) else min)(values.values(), default=0)
        for cell, mark in enumerate(marks(state)):
            place = miniatures.tile_place(board, 3, cell % 3, cell // 3)
            hovered = canvas.pointer and cell in values and place.collidepoint(canvas.pointer)
            fill = (
                mix(theme.control, theme.route, 0.3)
                if cell in winning_line
                else theme.control
                if hovered
                else theme.background
            )
            canvas.box(place, fill, 9)
            miniatures.draw_mark(
                canvas,
                place.center,
                mark,
                place.width * 0.27,
                theme.accent if mark == "X" else theme.frontier,
            )
            if cell in values:
                ink, value = theme.good if values[cell] == best else theme.muted, values[cell]
                canvas.text(
                    "+" * (value > 0) + signed(value),
                    (place.centerx, place.centery - 6),
                    STRONG.sized(round(place.width / 4.5)),
                    ink,
                    "centre",
                )
                words = ("X wins" if value > 0 else "O wins" if value else "draw") * (
                    place.width > 48
                )
                canvas.text(
                    words,
                    (place.centerx, place.centery + place.width / 5),
                    SMALL.sized(12),
                    ink,
                    "centre",
                )


class GameTreeView(GameView):
    """The whole of a typed tree shows from the start, so its nodes are states."""

    least = 29, 56
    most = 110, 150

    @cached_property
    def _parents(self) -> dict[int, int]:
        return {
            child: node for node in range(self.game.size or 0) for child in self.game.replies(node)
        }

    def children(self, node: int, step: int) -> list[int]:
        return list(self.game.replies(node))

    def state_of(self, node: int) -> int:
        return node

    def node_of(self, row: int) -> int:
        return self.run.trace.tree.state[row]

    def row_of(self, node: int, step: int) -> int | None:
        row = self.run.trace.latest_row_of(node, step)
        return row.index if row else None

    def way_to(self, node: int) -> list[int]:
        return [*(self.way_to(self._parents[node]) if node else []), node]

    def revealed(self, arranged: Arrangement, step: int) -> Arrangement:
        return arranged

    @property
    def reach(self) -> Point:
        return 0, 0

    def draw_node(
        self, canvas: Canvas, at: Point, node: int, own: Standing, *, current: bool, folded: bool
    ) -> None:
        """MAX is square and MIN is round."""
        theme, game, room = canvas.theme, self.game, self.arranged.room(node)
        fill, edge, ink = self.colours(theme, own, current=current)
        is_leaf = not game.replies(node)
        text = signed(game.score(node, 0, None)) if is_leaf else own.text
        height = min(
            max(min(self.arranged.pitch[0] - 4, self.arranged.pitch[1] / 2), 25 if is_leaf else 30),
            44,
        )
        style = STRONG.sized(round(height * 0.42 + 2))
        box = FRect(
            0, 0, min(max(height, canvas.width_of(text, style) + 12), max(room - 2, 24)), height
        ).move_to(center=at)
        radius = 5 if is_leaf or game.maximising(node) else height / 2
        if folded:
            canvas.box(box.move(0, 4).inflate(-6, 0), theme.faint, radius)
        canvas.box(box, edge, radius)
        canvas.box(box.inflate(-4, -4), fill, radius - 2)
        canvas.text(text, at, style, ink, "centre", box.width - 3)
        small, window = Style(min(round(height * 0.3 + 2), 14)), self.window_text(own, node)
        if is_leaf:
            canvas.text(game.name(node), (at[0], box.bottom + 11), small, theme.muted, "centre")
            return
        labels = [
            (
                game.name(node),
                box.left - 3 - canvas.width_of(game.name(node), small),
                at[1],
                theme.muted,
            )
        ]
        if window and self.arranged.room(node, most=400) >= box.width + 46:
            labels += [
                (
                    f"{name} {value}",
                    box.right + 4,
                    at[1] + side * (small.size / 2 + 1),
                    theme.accent,
                )
                for name, value, side in zip("αβ", window, (-1, 1), strict=True)
            ]
        elif window:
            text = "{}…{}".format(*window)
            labels.append(
                (text, at[0] - canvas.width_of(text, small) / 2, box.bottom + 9, theme.accent)
            )
        for text, x, y, colour in labels:
            canvas.box(
                FRect(x - 1, y - small.size / 2, canvas.width_of(text, small) + 2, small.size),
                theme.panel,
                3,
            )
            canvas.text(text, (x, y), small, colour)
