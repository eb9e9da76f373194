"""One frame of a graph: lettered and costed where there is room, or thinned to streets."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from pygame import FRect, Vector2

from visualiser.ui.canvas import Canvas, Point
from visualiser.ui.theme import WHITE, Colour, Theme, mix
from visualiser.ui.type import SMALL
from visualiser.views import marks
from visualiser.views.graph.label_placement import LabelPlacement
from visualiser.views.graph.lines import Line
from visualiser.views.graph.notes import Note
from visualiser.views.graph.street_lines import curves_of, ends_by_point, web_of
from visualiser.views.place_view import Misstep
from visualiser.views.shading import EXPANDED, FRONTIER, HEAT, SHADES, UNSEEN, Shades, palette
from visualiser.views.world_view import Moment
from visualiser.worlds.graph.graph import Audit, Graph

MOST_DOTS, MOST_FLAGS = 500, 50
ROOMY_STREETS = 9
"""The length of a typical edge, in points, from which streets are drawn more boldly."""


class Progress(NamedTuple):
    """What a search has done to a graph at one moment."""

    shades: Shades
    waiting: NDArray[Any]
    parents: NDArray[Any]
    """For each node, the node from which it was last reached, or itself."""
    route: marks.Points
    """On the screen, and as far as it is drawn."""
    on_route: Collection[int]
    current: int | None
    marked: int | None
    goals: Sequence[int]
    collected: Sequence[int]
    looked_at: Sequence[int]
    """The neighbours of the node on which a local search stands."""
    dropped: Mapping[int, bool]
    """By a beam, and whether to make its present level."""
    misstep: Misstep | None
    notes: tuple[Note, ...]
    audit: Audit
    backward: bool
    """Whether the search also follows edges against their direction."""


def point(vector: Vector2) -> Point:
    return vector.x, vector.y


@cache
def street_colours(theme: Theme) -> tuple[Colour, ...]:
    """An edge of the tree by its shade, and then the others, which are fainter."""
    unlit = mix(theme.background, theme.wall, 0.62)
    shades = palette(theme)
    searched = [mix(each, theme.street, 0.5) for each in shades[EXPANDED:HEAT]]
    in_tree = [*[unlit] * EXPANDED, *searched, *shades[HEAT:]]
    return *in_tree, *(mix(unlit, each, 0.5) for each in in_tree)


class Drawing(NamedTuple):
    canvas: Canvas
    graph: Graph
    progress: Progress
    moment: Moment
    corner: Vector2
    """Where the origin of the graph's sheet is on the screen."""
    scale: float

    def places(self, nodes: Any) -> list[Point]:
        points = self.graph.network.drawing[nodes] * self.scale + point(self.corner)
        return [(x, y) for x, y in points.tolist()]

    def as_streets(self, rect: FRect, typical_edge: float) -> None:
        canvas, theme, progress = self.canvas, self.canvas.theme, self.progress
        roomy, colours = typical_edge > ROOMY_STREETS, street_colours(theme)
        width = max(1, round(canvas.scale * (2 if roomy else 1)))
        web = web_of(self.graph.network, curves_of(self.graph), self.scale * canvas.scale, width)
        canvas.web(rect, web, point(self.corner), self._street_shades, colours)
        if self.graph.size <= MOST_DOTS and not self.graph.streets:
            for at, shade in zip(self.places(slice(None)), progress.shades.tolist(), strict=True):
                canvas.disc(at, 2.5, colours[shade] if shade else theme.wall)
        for at in filter(
            rect.inflate(8, 8).collidepoint, self.places(progress.waiting[-MOST_DOTS:])
        ):
            canvas.disc(at, 3.5 if roomy else 2, theme.frontier, edge=1.4)
        marks.draw_route(canvas, marks.stretches(progress.route, rect.inflate(20, 20)), 2.6)
        self._flag_ends(rect)
        for at in self.places(list(progress.dropped)):
            marks.draw_cross(canvas, at, 2.5, theme.fault)
        self._bad_move()
        if progress.misstep and progress.misstep.origin is None:
            marks.draw_refusal(canvas, self.places([progress.misstep.place])[0], 8)

    def _bad_move(self) -> None:
        """Curved, so that it cannot pass for an edge or hide behind a row of them."""
        if (misstep := self.progress.misstep) and misstep.origin is not None:
            origin, end = self.places([misstep.origin, misstep.place])
            marks.draw_bad_move(self.canvas, origin, end, bow=0.2)

    def _street_shades(self, sources: NDArray[np.intp], targets: NDArray[np.intp]) -> Shades:
        """An edge lights up once both its ends have been expanded."""
        if curves := curves_of(self.graph):
            sources, targets = [ends.take(sources) for ends in ends_by_point(curves)]
        parent_and_shade = self.progress.parents << 8 | self.progress.shades
        near, far = parent_and_shade.take(sources), parent_and_shade.take(targets)
        in_tree = (near >> 8 == targets) | (far >> 8 == sources)
        lit = np.minimum(near.astype(np.uint8), far.astype(np.uint8))
        lit += (in_tree & (lit == UNSEEN)) * np.uint8(FRONTIER + 1)
        lit += (~in_tree & (lit < HEAT)) * np.uint8(SHADES)
        return cast(Shades, lit)

    def _flag_ends(self, rect: FRect) -> None:
        canvas, route = self.canvas, self.progress.route
        for at in self.places(list(self.progress.collected)):
            marks.draw_collected(canvas, at, 6.5)
        ends = [self.graph.start, *self.progress.goals[:MOST_FLAGS]]
        for node, (x, y) in zip(ends, self.places(ends), strict=True):
            mark = marks.draw_start if node == self.graph.start else marks.draw_goal
            mark(canvas, (x, y), 6.5)
            name = self.graph.name(node)
            if not name.isdecimal() and rect.collidepoint(x, y):
                flag = FRect(0, 0, min(canvas.width_of(name, SMALL), 200) + 10, 19)
                above = y - 10 - flag.height >= rect.top
                flag = flag.move_to(center=(x, y - 19.5 if above else y + 19.5)).clamp(rect)
                canvas.box(flag, canvas.theme.panel, 5)
                canvas.text(name, flag.center, SMALL, align="centre", room=200)
        if len(route) > 1 and self.moment.finale != 1:
            marks.draw_head(canvas, (route[-1][0], route[-1][1]), 4)

    def lettered(self, placement: LabelPlacement) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        weight = min(max(placement.radius / 11, 0.75), 1.2)
        faults = set(self.progress.audit.inconsistent)
        for line in placement.lines:
            self._edge(placement, line, weight, faulty=bool(faults.intersection(line.moves)))
        for colour, width in ((theme.casing, 6.5), (theme.route, 4)):
            for start, end in pairwise(self.progress.route.tolist()):
                canvas.line(start, end, colour, width * weight)
        self._bad_move()
        for line in placement.lines:
            if line.one_way and line.start.distance_to(line.end) > 2 * placement.radius:
                self._arrow(placement, line)
        waiting = set(self.progress.waiting.tolist())
        for node in placement.centres:
            self._node(placement, node, waiting=node in waiting)
        self._labels(placement)
        self._notes(placement)

    def _in_tree(self, line: Line) -> bool:
        parents, either_way = self.progress.parents, self.progress.backward
        return line.source != line.target and any(
            parents[b] == a or (either_way and parents[a] == b) for a, b in line.moves
        )

    def _edge(self, placement: LabelPlacement, line: Line, weight: float, *, faulty: bool) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        if line.source == line.target:
            centre = point(self.corner + placement.loop_centre(line))
            canvas.disc(centre, placement.radius * 0.75, theme.faint, edge=1.5)
            return
        start, end = point(self.corner + line.start), point(self.corner + line.end)
        if faulty:
            canvas.line(start, end, mix(theme.background, theme.fault, 0.45), 10 * weight)
        if any(a == self.progress.current and b in self.progress.looked_at for a, b in line.moves):
            canvas.line(start, end, theme.frontier, 3.2 * weight)
        elif self._in_tree(line):
            canvas.line(start, end, theme.expanded[1], 3.2 * weight)
        else:
            canvas.line(start, end, theme.faint, 1.8 if self.moment.bare else 1.3)

    def _arrow(self, placement: LabelPlacement, line: Line) -> None:
        theme, heading = self.canvas.theme, (line.end - line.start).normalize()
        tip = self.corner + line.end - heading * (placement.reach(line.target, heading) + 1)
        ink = theme.expanded[1] if self._in_tree(line) else theme.muted
        size = min(7 + placement.radius / 2.5, 15)
        marks.draw_arrowhead(self.canvas, point(tip), point(heading), size, ink)

    def _fill_and_ink(self, node: int) -> tuple[Colour, Colour]:
        theme, shade = self.canvas.theme, int(self.progress.shades[node])
        if shade >= HEAT:
            fill = palette(theme)[shade]
            return fill, theme.casing if sum(fill) > 400 else WHITE
        if node == self.graph.start:
            return theme.start, theme.on_accent
        return palette(theme)[shade] if shade else theme.node, theme.text

    def _rim(self, node: int, *, waiting: bool) -> Colour | None:
        theme = self.canvas.theme
        if node == self.progress.current:
            return theme.text
        if node in self.progress.on_route:
            return theme.route
        if waiting:
            return theme.frontier
        if node in self.progress.dropped:
            return mix(theme.background, theme.fault, 1 if self.progress.dropped[node] else 0.5)
        return None if self.progress.shades[node] else theme.faint

    def _node(self, placement: LabelPlacement, node: int, *, waiting: bool) -> None:
        canvas, theme, radius = self.canvas, self.canvas.theme, placement.radius
        centre = point(self.corner + placement.centres[node])
        (fill, ink), rim = self._fill_and_ink(node), self._rim(node, waiting=waiting)
        stretch = placement.stretches.get(node, 0)

        def shape(extra: float, colour: Colour) -> None:
            reach = radius + extra
            if stretch:
                box = FRect(0, 0, 2 * (stretch + reach), 2 * reach).move_to(center=centre)
                canvas.box(box, colour, reach)
            else:
                canvas.disc(centre, reach, colour)

        if node == self.progress.marked:
            shape(8, mix(theme.background, theme.accent, 0.55))
        if node in self.progress.goals:
            shape(4.5, theme.text)
            shape(2.5, theme.background)
        elif node in self.progress.collected:
            shape(4, theme.muted)
            shape(3, theme.background)
        elif node == self.graph.start and self.moment.heat is not None:
            shape(4, theme.start)
            shape(2, theme.background)
        elif rim == theme.route:
            shape(1, theme.casing)
        shape(0, rim or fill)
        shape(-1.5 if rim == theme.faint else -min(radius / 5, 3) - 0.4, fill)
        if placement.holds_its_name(node):
            canvas.text(self.graph.name(node), centre, placement.inner, ink, "centre")

    def _notes(self, placement: LabelPlacement) -> None:
        canvas, theme, notes = self.canvas, self.canvas.theme, self.progress.notes
        spots = placement.spots_for(tuple((note.node, note.text) for note in notes))
        for note, spot in zip(notes, spots, strict=True):
            if spot:
                fill = theme.fault if note.is_refusal else theme.frontier
                canvas.box(spot.move(self.corner), fill, 4)
                at = spot.move(self.corner).center
                canvas.text(note.text, at, placement.figure_style, theme.on_accent, "centre")

    def _labels(self, placement: LabelPlacement) -> None:
        canvas, theme = self.canvas, self.canvas.theme

        def cleared(label: FRect, lines: Sequence[Line]) -> FRect:
            if any(label.clipline(line.start, line.end) for line in lines):
                canvas.box(label.move(self.corner), theme.background, 4)
            return label.move(self.corner)

        for line in placement.lines:
            if line.label:
                at = cleared(line.label, [line]).center
                canvas.text(line.costs, at, placement.figure_style, theme.muted, "centre")
        for node, label in placement.labels.items():
            x, top = cleared(label.rect, placement.lines[:200]).midtop
            for word in label.name:
                canvas.text(
                    word, (x, top + placement.leading / 2), placement.name_style, align="centre"
                )
                top += placement.leading
            too_high = label.estimate and node in self.progress.audit.overestimates
            text, ink = (
                (f"{label.estimate}!", theme.fault) if too_high else (label.estimate, theme.accent)
            )
            canvas.text(
                text, (x, top + placement.leading / 2), placement.figure_style, ink, "centre"
            )
