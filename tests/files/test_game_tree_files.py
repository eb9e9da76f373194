"""A file or a paste in the notation of game trees."""

import pytest

from visualiser.files.request import Request
from visualiser.files.source import Source

TREES = {
    "[~6 [1,2], ~7 [3,4]]": 3,
    "[chance [0.5: 1, 0.5: 8], 3]": 4.5,
    "[[a=1,b=2],[c=3]]": 3,
    "root [left [a=3], right [5, 4]]": 4,
    "min [[1, 2], [3, 4]]": 2,
    'top min [\n  "first move" [1, 2],\n  [3, 4]\n]\n': 2,
}


@pytest.mark.parametrize(("text", "value"), TREES.items())
def test_a_marked_tree_opens_with_no_option(solve, file, text, value):
    assert solve(file("tree.txt", text), "-a", "minimax")["value"] == value
    assert Source.pasted(text).read().settled().world.kind == "game-tree"


def test_probabilities_may_lean_on_the_layers(solve, file):
    path = file("tree.txt", "[[1/4: 4, 3/4: 8], [2, 4]]")
    assert solve(path, "--layers", "max,chance", "-a", "minimax")["value"] == 7


def test_a_slip_in_a_marked_tree_is_told_as_a_trees(cli, file):
    status, _, err = cli("solve", file("tree.txt", "root [left [a=3, b=x]]"))
    assert status == 2 and "at character 20, a leaf is a number" in err


@pytest.mark.parametrize(
    "text",
    [
        "[[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]",
        "maze = [[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]",
        '[["S", "~", "~", "."], [".", "~", ".", "G"]]',
        "~~~..\nS~.~G",
    ],
)
def test_a_board_is_no_marked_tree(text):
    assert Source.pasted(text).read(Request()).scene.world.kind == "grid"
