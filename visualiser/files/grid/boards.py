"""What all board formats share: choosing ends, and the command line's options."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from visualiser.files.reading import Reading
from visualiser.files.request import Request, parse_size
from visualiser.runs.scene import Scene
from visualiser.search.problem import InputError
from visualiser.worlds.grid.board import Board, Recipe
from visualiser.worlds.grid.edits import generated
from visualiser.worlds.grid.terrain import Cells, Terrain

UNKNOWN = 255
RULES = frozenset({"diagonals", "cut_corners", "unit", "collect"})
BOARD_OPTIONS = RULES | {"start", "goal", "neighbours"}
RECIPE_OPTIONS = frozenset({"seed", "size", "braid", "texture"})


def translated(rows: Sequence[str], meanings: dict[str, int]) -> Cells:
    """Rows of equal length as cells, with UNKNOWN for a character that has no meaning."""
    table = np.full(256, UNKNOWN, np.uint8)
    table[[ord(symbol) for symbol in meanings]] = list(meanings.values())
    codes = np.frombuffer("".join(rows).encode("ascii", "replace"), np.uint8)
    return table[codes].reshape(len(rows), -1)


def first_unknown(cells: Cells) -> tuple[int, int] | None:
    y, x = divmod(int((cells == UNKNOWN).argmax()), cells.shape[1])
    return (x, y) if cells[y, x] == UNKNOWN else None


def board_scene(
    reading: Reading, terrain: Terrain, start: int | None = None, goals: Sequence[int] = ()
) -> Scene:
    """A scene whose ends are the request's, or else the file's, or else chosen far apart."""
    board, request = Board(terrain=terrain, start=0, goals=()), reading.request
    if not terrain.adds_exactly:
        reading.ask_to_round("this board's costs have too many digits to be added exactly")
    terrain = terrain.for_unit(request.unit or 1)  # so that chosen ends have room for it
    start = start if request.start is None else board.state_named(request.start)
    goals = [board.state_named(goal) for goal in request.goal] or goals
    if start is None and not goals:
        start, *goals = terrain.far_apart()
        reading.say("It names no ends, so two far apart were chosen.")
    elif start is None:
        start = terrain.far_apart(goals[0])[1]
        reading.say("It names no start, so one far from the goal was chosen.")
    elif not goals:
        goals = [terrain.far_apart(start)[1]]
        reading.say("It names no goal, so one far from the start was chosen.")
    return Scene.of(board.with_ends(start, goals))


def adjust_board(board: Board, request: Request, *, fresh: bool) -> Board:
    """Apply the command line. `fresh` says that the board may be generated anew."""
    if fresh and request.given & RECIPE_OPTIONS:
        recipe = board.recipe or Recipe()
        changes = {name: getattr(request, name) for name in request.given & RECIPE_OPTIONS}
        size = parse_size(changes.pop("size")) if "size" in changes else None
        recipe = replace(recipe, **changes)
        if request.braid is not None and recipe.texture == "rooms":
            raise InputError("--braid applies only to a maze")
        board = generated(board, recipe, size)
    board = board.with_ends_named(request.start, request.goal)
    board = replace(board, **{rule: getattr(request, rule) for rule in request.given & RULES})
    return board if request.neighbours is None else board.with_neighbours(request.neighbours)
