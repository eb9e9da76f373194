"""The kinds of world, as files and the command line know them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from visualiser.files.graph.draft import adjust_graph
from visualiser.files.grid.boards import BOARD_OPTIONS, RECIPE_OPTIONS, adjust_board
from visualiser.files.scene import games, puzzles, rules
from visualiser.files.scene.saved_board import SavedBoard
from visualiser.files.scene.saved_graph import SavedGraph
from visualiser.worlds.world import World

SavedWorld = (
    SavedBoard
    | SavedGraph
    | puzzles.SavedPuzzle
    | games.SavedTicTacToe
    | games.SavedConnectFour
    | games.SavedGameTree
    | rules.SavedJugs
    | rules.SavedRiver
    | rules.SavedHanoi
    | rules.SavedQueens
)
ENDS, RANDOM = frozenset({"start", "goal"}), frozenset({"seed", "size"})


class Kind(NamedTuple):
    saved: Callable[[Any], SavedWorld]
    adjust: Callable[..., World]
    """Applies a request to a world."""
    options: frozenset[str]
    """The fields of a request that any world of this kind takes."""
    recipe_options: frozenset[str] = frozenset()
    """Those that generate another world like a built-in or saved one."""


KINDS = {
    "grid": Kind(SavedBoard.of, adjust_board, BOARD_OPTIONS | {"collect"}, RECIPE_OPTIONS),
    "graph": Kind(SavedGraph.of, adjust_graph, ENDS | {"neighbours", "collect"}, RANDOM),
    "puzzle": Kind(puzzles.SavedPuzzle.of, puzzles.adjust_puzzle, ENDS | {"neighbours"}, RANDOM),
    "jugs": Kind(rules.SavedJugs.of, rules.adjust_jugs, ENDS | {"size"}),
    "river": Kind(rules.SavedRiver.of, rules.adjust_river, ENDS | {"size"}),
    "hanoi": Kind(rules.SavedHanoi.of, rules.adjust_hanoi, ENDS | {"size"}),
    "queens": Kind(rules.SavedQueens.of, rules.adjust_queens, RANDOM | {"start"}),
    "tic-tac-toe": Kind(games.SavedTicTacToe.of, games.adjust_board_game, frozenset({"start"})),
    "connect-four": Kind(games.SavedConnectFour.of, games.adjust_board_game, frozenset({"start"})),
    "game-tree": Kind(
        games.SavedGameTree.of,
        games.adjust_game_tree,
        frozenset({"start", "root", "layers"}),
        RANDOM,
    ),
}
