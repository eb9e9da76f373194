"""The searches, for use from Python. Importing this does not import pygame.

>>> search = Search(graph([("S", "A", 1), ("S", "G", 5), ("A", "G", 2)], "S", "G"), "dijkstra")
>>> [(step.state, step.g, step.frontier()) for step in search]
[('S', 0.0, ['A', 'G']), ('A', 1.0, ['G']), ('G', 3.0, [])]
>>> search.path, search.cost
(['S', 'A', 'G'], 3.0)
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from textwrap import dedent
from typing import Any

from msgspec import ValidationError

from visualiser.files import sources
from visualiser.files.boards import adjust_board
from visualiser.files.graphs import Draft
from visualiser.files.numerals import Numerals
from visualiser.files.request import Request
from visualiser.files.scenes import options_from
from visualiser.files.text_board import read_drawing
from visualiser.runs.run import Run
from visualiser.runs.scene import Scene
from visualiser.search.catalogue import algorithm_named
from visualiser.search.problem import InputError
from visualiser.worlds.space import Space, Successors
from visualiser.worlds.world import World

__all__ = ["InputError", "Search", "Step", "board", "graph", "load", "space"]


def load(source: str | Path, **options: Any) -> World:
    """A file or an example. Options are named as on the command line, with _ for -."""
    if isinstance(goal := options.get("goal"), str):
        options["goal"] = (goal,)
    if options.get("nodes"):
        options["nodes"] = Path(options["nodes"])
    return sources.load(str(source), Request(**options)).world


def board(drawing: str, *, diagonals: bool = True) -> World:
    """A board drawn with # for wall, . for open, 1-9 for cost, S and G."""
    if not drawing.strip():
        raise InputError("the drawing is empty")
    drawn: Any = read_drawing(Path("the drawing"), dedent(drawing), Request()).world
    return adjust_board(drawn, Request(diagonals=diagonals), fresh=False)


def graph(
    edges: Iterable[tuple[str, str, float]],
    start: str,
    *goals: str,
    directed: bool = False,
    h: Mapping[str, float] | None = None,
) -> World:
    draft, numerals = Draft(), Numerals()
    for edge in edges:
        if len(edge) != 3:
            raise InputError(f"an edge is a source, a target and a cost, not {edge!r}")
        source, target, cost = edge
        draft.edge(str(source), str(target), numerals.cost(str(cost)), one_way=directed)
    draft.h = {
        draft.node(str(name)): numerals.cost(str(value), "h") for name, value in (h or {}).items()
    }
    return draft.graph(Request(start=str(start), goal=tuple(map(str, goals))))


def space(
    successors: Successors,
    start: Hashable,
    *goals: Hashable,
    estimate: Callable[[Any], float] | None = None,
) -> World:
    """Any state space, even an endless one. `successors(state)` gives pairs of state and cost."""
    return Space.of(successors, start, goals, estimate)


@dataclass(frozen=True)
class Step:
    number: int
    state: Hashable
    g: float
    h: float | None
    depth: int
    added: list[Hashable]
    frontier: Callable[[], list[Hashable]] = field(repr=False, compare=False)
    """The states waiting after this step, next first."""


class Search:
    """Iterate over it for the steps, which are worked out as they are asked for."""

    def __init__(self, world: World, algorithm: str, **options: Any) -> None:
        if not isinstance(world, World):
            raise InputError(f"{world!r} is not a world: make one with load, board, graph or space")
        try:
            scene = Scene.of(world).overridden([algorithm_named(algorithm)], options_from(options))
        except ValidationError as error:
            raise InputError(str(error)) from None
        self._world, self._run = world, Run(world, scene.choices[0])

    def __iter__(self) -> Iterator[Step]:
        run, trace, number = self._run, self._run.trace, 0
        while True:
            if trace.steps == number and not run.outcome:
                run.advance(deadline=0)
            if trace.steps == number:
                return
            number += 1
            row = trace.row(trace.taken[number])
            yield Step(
                number,
                self._world.readable(row.state),
                row.g,
                row.h,
                row.depth,
                self._states(trace.children(row.index, number)),
                partial(self._frontier, number),
            )

    def _frontier(self, step: int) -> list[Hashable]:
        return self._states(self._run.trace.in_order(self._run.trace.frontier(step)))

    def _states(self, rows: Iterable[int]) -> list[Hashable]:
        return [self._world.readable(self._run.trace.tree.state[row]) for row in rows]

    @property
    def status(self) -> str:
        """found, no-route, gave-up or explored. This and the rest run the search to its end."""
        return self._run.result.status

    @property
    def path(self) -> list[Hashable] | None:
        route = self._run.result.route
        return None if route is None else [self._world.readable(state) for state in route]

    @property
    def cost(self) -> float | None:
        return self._run.result.cost

    @property
    def value(self) -> float | None:
        """Of a game, whose path is the best line."""
        return self._run.result.value
