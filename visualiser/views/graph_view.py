"""A graph: lettered and costed while there is room, and thinned to streets when there is not."""

from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from pygame import FRect, Vector2

from visualiser.runs.run import Run
from visualiser.runs.trace import Way
from visualiser.studies.words import figure
from visualiser.ui.camera import Camera, Lens
from visualiser.ui.canvas import Canvas, Point
from visualiser.ui.theme import Colour, Theme, mix
from visualiser.ui.type import SMALL
from visualiser.views import marks
from visualiser.views.lettering import Lettering, Line, lettering
from visualiser.views.shading import (
    EXPANDED,
    FRONTIER,
    HEAT,
    SHADES,
    UNSEEN,
    Shades,
    Shading,
    palette,
)
from visualiser.views.streets import streets
from visualiser.views.world_view import Key, Moment, WorldView
from visualiser.worlds.graph import Graph
from visualiser.worlds.layout import SHEET
from visualiser.worlds.network import Network

ALWAYS_LETTERED, MOST_LETTERED, LETTERED_FROM = 100, 170, 44
"""Two counts of nodes, and the length of a typical edge in points."""
MOST_DOTS, BLOCK = 500, 128


@lru_cache(4)
def extent(network: Network) -> tuple[FRect, float]:
    """The part of the plane to show, and the length of a typical edge."""
    points = network.drawing
    frame = FRect(*points.min(axis=0), *np.maximum(np.ptp(points, axis=0), 1))
    lengths = np.hypot(*(points[network.sources] - points[network.targets]).T)
    typical = float(np.median(lengths[lengths > 0])) if lengths.any() else 100
    is_editable = (network.positions is None or network.drawn is not None) and len(
        network
    ) <= ALWAYS_LETTERED
    return frame.union(FRect((0, 0), SHEET)) if is_editable or len(network) < 9 else frame, typical


@cache
def street_colours(theme: Theme) -> tuple[Colour, ...]:
    """An edge of the tree by its shade, and then the others, which are fainter."""
    unlit = mix(theme.background, theme.wall, 0.62)
    vivid = theme.accent if theme.name == "dark" else mix(theme.accent, theme.casing, 0.2)
    lit = [
        unlit if n < EXPANDED else each if n >= HEAT else mix(each, vivid, 0.5)
        for n, each in enumerate(palette(theme))
    ]
    return *lit, *(mix(unlit, each, 0.5) for each in lit)


class GraphView(WorldView):
    tree_share = 0.35

    def __init__(self, run: Run, camera: Camera) -> None:
        super().__init__(run, camera)
        self.graph = cast(Graph, run.world)
        self.network = self.graph.network
        self.shading = Shading(run.trace, self.graph.size)
        self.way = Way(run.trace)
        self.letters: Lettering | None = None
        self._audited = run.options.heuristic == "own"

    @property
    def aspect(self) -> float:
        frame, _ = extent(self.network)
        return frame.width / frame.height

    @property
    def wants_tree(self) -> bool:
        return not self.graph.many_ways

    def spot_at(self, point: Point) -> Point:
        """A point of the screen on the graph's own sheet."""
        assert self.lens
        (x, y), frame = self.lens.to_world(point), extent(self.network)[0]
        return round(x + frame.left, 1), round(y + frame.top, 1)

    def free_spot_at(self, point: Point) -> Point:
        """The nearest place for a node that leaves the rest of the drawing where it is."""
        return FRect(self.spot_at(point), (0, 0)).clamp(extent(self.network)[0]).topleft

    @property
    def legible(self) -> bool:
        return bool(self.letters and self.letters.complete)

    def nearest_node(self, point: Point) -> tuple[int, float]:
        """The node, and how far off it is on the screen."""
        away = np.hypot(*(self.network.drawing - self.spot_at(point)).T)
        return int(away.argmin()), float(away.min()) * (self.lens.scale if self.lens else 1)

    def state_at(self, point: Point) -> int | None:
        if not self.lens:
            return None
        node, away = self.nearest_node(point)
        return node if away <= (self.letters.radius + 4 if self.letters else 14) else None

    def edges_at(self, point: Point) -> list[int]:
        """The edge under a point, with any that are parallel to it and run the same way."""
        network, points = self.network, self.network.drawing @ [1, 1j]
        if not self.lens or not len(network.costs):
            return []
        spans = points[network.targets] - points[network.sources] + 1e-9
        along = (complex(*self.spot_at(point)) - points[network.sources]) / spans
        away = np.abs((along - along.real.clip(0, 1)) * spans) * self.lens.scale
        away[network.sources == network.targets] -= 2 * (self.letters.radius if self.letters else 0)
        away -= 0.01 * (
            network.one_way & (along.imag > 0)
        )  # opposite arrows each keep to their right
        edge = away.argmin()
        alike = (network.sources == network.sources[edge]) & (
            network.targets == network.targets[edge]
        )
        return [int(each) for each in np.flatnonzero(alike)] if away[edge] < 12 else []

    def legend(self, theme: Theme) -> list[Key]:
        faulty = self._audited and self.graph.audit.inconsistent
        return [Key("h is wrong", theme.fault, "line")] * bool(faulty) + super().legend(theme)

    def hover_text(self, point: Point, moment: Moment) -> str:
        text, node = super().hover_text(point, moment), self.state_at(point)
        if node is not None and self._audited:
            audit = self.graph.audit
            if node in audit.overestimates:
                text += f"\nh overestimates: the true cost is {figure(audit.overestimates[node])}"
            if falls := [self.graph.name(b) for a, b in audit.inconsistent if a == node][:4]:
                text += f"\nh falls by more than the edge costs, to {', '.join(falls)}"
        return text

    def draw(self, canvas: Canvas, rect: FRect, moment: Moment) -> None:
        frame, typical = extent(self.network)
        small = len(self.network) <= ALWAYS_LETTERED
        margin = (min(48, rect.width / 12), min(42, rect.height / 10)) if small else (12, 12)
        self.lens = lens = self.camera.lens(rect, frame.size, max(260 / typical, 4), margin)
        corner = Vector2(lens.to_screen(-frame.left, -frame.top))
        self.shading.move_to(moment.step)
        shades = np.full(self.graph.size, UNSEEN, np.uint8)
        self.shading.paint(shades, self.shading.taken_at)
        shades = shades if moment.heat is None else moment.heat
        waiting = self.shading.frontier()[1][: 0 if moment.bare else None]
        self._audited = self.run.options.heuristic == "own" and not moment.bare
        route = self._line(lens.scale, corner, moment)
        self.letters = self._lettering(canvas, lens, rect.move(-corner), typical, moment)
        with canvas.clipped(rect):
            if self.letters:
                self._draw_lines(canvas, self.letters, corner, route, moment)
                self._draw_nodes(
                    canvas, self.letters, corner, shades, set(waiting.tolist()), moment
                )
                self._draw_labels(canvas, self.letters, corner)
            else:
                self._draw_streets(canvas, rect, corner, shades, waiting, typical * lens.scale)
                marks.draw_route(canvas, marks.stretches(route, rect.inflate(20, 20)), 2.6)
                self._draw_ends(canvas, lens.scale, corner, route, moment)

    def _lettering(
        self, canvas: Canvas, lens: Lens, view: FRect, typical: float, moment: Moment
    ) -> Lettering | None:
        """While zoomed, the region is whole blocks, so that labels seldom move in a pan."""
        network = self.network
        if len(network) > ALWAYS_LETTERED and typical * lens.scale < LETTERED_FROM:
            return None
        if self.camera.zoom > 1:
            left, top = (edge // BLOCK * BLOCK for edge in view.topleft)
            view = FRect(left, top, view.width + BLOCK, view.height + BLOCK)
        points = network.drawing * lens.scale
        if ((points >= view.topleft) & (points <= view.bottomright)).all(
            axis=1
        ).sum() > MOST_LETTERED:
            return None
        return lettering(
            network,
            lens.scale,
            (*view.topleft, *view.size),
            canvas.scale,
            self._shown_h if moment.heat is None else b"",
            self.graph.goals,
            moment.bare and moment.heat is None,
        )

    @cached_property
    def _shown_h(self) -> bytes:
        """Typed values always show, since they are part of the question; others when in use."""
        heuristic = self.run.options.heuristic or (
            "own" if "own" in self.graph.heuristics else "zero"
        )
        if heuristic != "zero":
            return (self.graph.estimates(heuristic) / self.graph.unit).tobytes()
        return b""

    def _route(self, moment: Moment) -> NDArray[Any]:
        if moment.finale is None:
            return self.run.trace.column("state", self.way.at(moment.step))
        return np.array((self.run.outcome and self.run.outcome.route) or [], np.intp)

    def _line(self, scale: float, corner: Vector2, moment: Moment) -> marks.Points:
        points = self.network.drawing[self._route(moment)] * scale + tuple(corner)
        return (
            marks.portion(points, moment.finale)
            if len(points) and moment.finale is not None
            else points
        )

    def _parents(self) -> NDArray[Any]:
        """For each node, the node from which it was last reached, or itself."""
        trace, step = self.run.trace, self.shading.step
        steps = np.abs(self.shading.taken_at)
        steps = steps[steps >= trace.round_start(step)]
        rows = np.concatenate([self.shading.frontier()[0], trace.series("taken", 0, step)[steps]])
        rows = rows[trace.column("parent", rows) >= 0]
        parents = np.arange(self.graph.size)
        parents[trace.column("state", rows)] = trace.column("state", trace.column("parent", rows))
        return parents

    def _draw_streets(
        self,
        canvas: Canvas,
        rect: FRect,
        corner: Vector2,
        shades: Shades,
        waiting: Any,
        typical: float,
    ) -> None:
        assert self.lens
        network, area, density = self.network, canvas.pixels(rect), canvas.scale
        if not (area.width and area.height):
            return
        origin = round(corner.x * density - area.left, 2), round(corner.y * density - area.top, 2)
        width = max(1, round(density * (2 if typical > 9 else 1)))
        lines = streets(network, area.size, origin, self.lens.scale * density, width)
        near, far, parents = shades[network.sources], shades[network.targets], self._parents()
        in_tree = (parents[network.sources] == network.targets) | (
            parents[network.targets] == network.sources
        )
        lit = np.minimum(near, far)
        lit[in_tree & (lit == UNSEEN)] = FRONTIER + 1
        in_tree |= lit >= HEAT
        lines.draw(
            canvas.surface,
            area,
            lit + ~in_tree * np.uint8(SHADES),
            street_colours(canvas.theme),
            canvas.theme.background,
        )
        if len(network) <= MOST_DOTS:
            colours, points = (
                street_colours(canvas.theme),
                network.drawing * self.lens.scale + tuple(corner),
            )
            for point, shade in zip(points.tolist(), shades.tolist(), strict=True):
                canvas.disc(point, 2.5, colours[shade] if shade else canvas.theme.wall)
        for point in (
            network.drawing[waiting[-MOST_DOTS:]] * self.lens.scale + tuple(corner)
        ).tolist():
            canvas.disc(point, 3.5 if typical > 9 else 2, canvas.theme.frontier, edge=1.4)

    def _draw_ends(
        self, canvas: Canvas, scale: float, corner: Vector2, route: Any, moment: Moment
    ) -> None:
        goals = (
            () if self.run.options.explore_all or moment.heat is not None else self.graph.goals[:50]
        )
        for node in (self.graph.start, *goals):
            x, y = self.network.drawing[node] * scale + tuple(corner)
            (marks.draw_start if node == self.graph.start else marks.draw_goal)(canvas, (x, y), 6.5)
            name = self.graph.name(node)
            if not name.isdecimal() and canvas.shows(FRect(x, y, 1, 1)):
                tag = FRect(0, 0, min(canvas.width_of(name, SMALL), 200) + 10, 19).move_to(
                    midbottom=(x, y - 10)
                )
                tag.clamp_ip(self.lens.viewport if self.lens else tag)
                canvas.box(tag, canvas.theme.panel, 5)
                canvas.text(name, tag.center, SMALL, align="centre", room=200)
        if len(route) > 1 and moment.finale != 1:
            marks.draw_head(canvas, (route[-1][0], route[-1][1]), 4)

    def _draw_lines(
        self, canvas: Canvas, letters: Lettering, corner: Vector2, route: Any, moment: Moment
    ) -> None:
        theme, parents = canvas.theme, self._parents()
        faults = set(self.graph.audit.inconsistent) if self._audited else set()
        weight = min(max(letters.radius / 11, 0.75), 1.2)
        inks = []
        for line in letters.lines:
            pairs = {(line.source, line.target), *[(line.target, line.source)] * (not line.one_way)}
            in_tree = line.source != line.target and any(
                parents[b] == a or (parents[a] == b and self.run.trace.has("backward"))
                for a, b in pairs
            )
            inks.append(theme.expanded[1] if in_tree else theme.faint)
            if line.source == line.target:
                canvas.disc(
                    point(corner + letters.loop_centre(line)),
                    letters.radius * 0.75,
                    theme.faint,
                    1.5,
                )
                continue
            start, end = point(corner + line.start), point(corner + line.end)
            if pairs & faults:
                canvas.line(start, end, mix(theme.background, theme.fault, 0.45), 10 * weight)
            canvas.line(
                start, end, inks[-1], 3.2 * weight if in_tree else 1.8 if moment.bare else 1.3
            )
        ends = route.tolist()
        for colour, width in ((theme.casing, 6.5), (theme.route, 4)):
            for start, end in pairwise(ends):
                canvas.line(start, end, colour, width * weight)
        for line, ink in zip(letters.lines, inks, strict=True):
            if line.one_way and line.start.distance_to(line.end) > 2 * letters.radius:
                self._draw_arrow(
                    canvas, letters, corner, line, theme.muted if ink == theme.faint else ink
                )

    @staticmethod
    def _draw_arrow(
        canvas: Canvas, letters: Lettering, corner: Vector2, line: Line, ink: Colour
    ) -> None:
        heading = (line.end - line.start).normalize()
        tip = corner + line.end - heading * (letters.radius + 1)
        marks.draw_arrowhead(
            canvas, point(tip), point(heading), min(7 + letters.radius / 2.5, 15), ink
        )

    def _draw_nodes(
        self,
        canvas: Canvas,
        letters: Lettering,
        corner: Vector2,
        shades: Shades,
        waiting: set[int],
        moment: Moment,
    ) -> None:
        theme, radius, graph = canvas.theme, letters.radius, self.graph
        taken = self.run.trace.row_taken(moment.step) if moment.finale is None else None
        route = self._route(moment).tolist() if moment.finale is not None else []
        lit = set(route[: int((moment.finale or 0) * (len(route) - 1)) + 1])
        for node, at in letters.centres.items():
            centre, shade = point(corner + at), int(shades[node])
            fill = (
                palette(theme)[shade]
                if shade
                else mix(theme.floor, theme.control, 0.7 * (theme.name == "dark"))
            )
            edge = (
                theme.route
                if node in lit
                else theme.frontier
                if node in waiting
                else None
                if shade
                else theme.faint
            )
            ink = (
                theme.text if shade < HEAT else theme.casing if sum(fill) > 400 else (255, 255, 255)
            )
            if node == graph.start and moment.heat is not None:
                canvas.disc(centre, radius + 4, theme.start, edge=2)
            elif node == graph.start:
                fill, ink = theme.start, theme.on_accent
            if taken and node == taken.state:
                edge = theme.text
            if node == moment.marked:
                canvas.disc(centre, radius + 8, mix(theme.background, theme.accent, 0.55))
            if node in graph.goals and not self.run.options.explore_all and moment.heat is None:
                canvas.disc(centre, radius + 4.5, theme.text)
                canvas.disc(centre, radius + 2.5, theme.background)
            elif edge == theme.route:
                canvas.disc(centre, radius + 1, theme.casing)
            canvas.disc(centre, radius, edge or fill)
            canvas.disc(
                centre, radius - (1.5 if edge == theme.faint else min(radius / 3.5, 3)), fill
            )
            if letters.holds_its_name(node):
                canvas.text(graph.name(node), centre, letters.inner, ink, "centre")

    def _draw_labels(self, canvas: Canvas, letters: Lettering, corner: Vector2) -> None:
        theme = canvas.theme
        too_high = self.graph.audit.overestimates if self._audited else {}
        for line in letters.lines:
            if line.label:
                rect = line.label.move(corner)
                if line.label.clipline(line.start, line.end):
                    canvas.box(rect, theme.background, 4)
                canvas.text(line.costs, rect.center, letters.figure_style, theme.muted, "centre")
        for node, label in letters.labels.items():
            rect = label.rect.move(corner)
            if any(label.rect.clipline(line.start, line.end) for line in letters.lines[:200]):
                canvas.box(rect, theme.background, 4)
            for number, word in enumerate(label.name):
                canvas.text(
                    word,
                    (rect.centerx, rect.top + (number + 0.5) * letters.leading),
                    letters.name_style,
                    align="centre",
                )
            ink = theme.fault if node in too_high else theme.accent
            text = label.estimate + "!" * bool(node in too_high and label.estimate)
            canvas.text(
                text,
                (rect.centerx, rect.bottom - letters.leading / 2),
                letters.figure_style,
                ink,
                "centre",
            )


def point(vector: Vector2) -> Point:
    return vector.x, vector.y
