"""The kinds of world, as files and the command line know them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from visualiser.files.boards import BOARD_OPTIONS, RECIPE_OPTIONS, SavedBoard, adjust_board
from visualiser.files.graphs import SavedGraph, adjust_graph
from visualiser.worlds.world import World

SavedWorld = SavedBoard | SavedGraph
ENDS = frozenset({"start", "goal"})


@dataclass(frozen=True)
class Kind:
    saved: Callable[[Any], SavedWorld]
    adjust: Callable[..., World]
    """Applies a request to a world."""
    options: frozenset[str]
    """The fields of a request that any world of this kind takes."""
    recipe_options: frozenset[str] = frozenset()
    """Those that generate another world like a built-in or saved one."""


KINDS = {
    "grid": Kind(SavedBoard.of, adjust_board, BOARD_OPTIONS, RECIPE_OPTIONS),
    "graph": Kind(SavedGraph.of, adjust_graph, ENDS, frozenset({"seed", "size"})),
}
