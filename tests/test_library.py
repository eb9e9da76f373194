"""The searches from Python."""

from itertools import islice

import pytest

from visualiser.library import InputError, Search, board, graph, load, space


def test_steps_on_a_board():
    search = Search(board("\n    S.#\n    .3G\n", diagonals=False), "astar", ties="name")
    first = next(iter(search))
    assert (first.number, first.state, first.h, first.added) == (1, (0, 0), 3, [(1, 0), (0, 1)])
    assert first.frontier() == [(0, 1), (1, 0)]
    assert (search.status, search.cost, search.path[-1]) == ("found", 5, (2, 1))


def test_an_endless_space_is_searched_only_as_far_as_asked():
    asked = []
    counting = space(lambda n: asked.append(n) or [(n + 1, 1)], 0, -1)
    assert [step.state for step in islice(Search(counting, "dfs"), 3)] == asked == [0, 1, 2]
    assert Search(counting, "bfs", max_steps=50).status == "gave-up"


def test_puzzles_and_games():
    assert Search(load("puzzle", start="1 0 2 3 4 5 6 7 8"), "idastar").path[-1] == tuple(range(9))
    assert Search(load("game-tree"), "alphabeta").value == 3


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: graph([("S", "G", -1)], "S", "G"),
        lambda: Search(load("rooms"), "bfs", weight=2),
        lambda: Search(load("rooms"), "bfs", seen="sometimes"),
        lambda: Search(space(lambda n: [(1, -1)], 0, 1), "bfs").path,
        lambda: Search(space(list, 0, 1), "bidirectional"),
    ],
)
def test_bad_input_raises_input_error(attempt):
    with pytest.raises(InputError):
        attempt()
