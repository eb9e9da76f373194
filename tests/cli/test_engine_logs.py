"""Logs as engines really print them."""

import json
import os

import pytest

BOARD = "S....\n.....\n.....\n....G"
ROUTE = [[1, 1], [2, 2], [3, 2]]


@pytest.fixture
def replay(cli, file):
    def run(log, which=""):
        return cli(
            "solve", file("a.txt", BOARD), "-a", f"{file('a.log', log)}{which}", "--json", "--steps"
        )

    return run


@pytest.mark.parametrize("gap", [" ", ": ", ":"])
@pytest.mark.parametrize(
    "form",
    [
        "{0},{1}",
        "Vector2i({0}, {1})",
        "Point {{ X = {0}, Y = {1} }}",
        "({0}, {1}, 0)",
        "({0}, 0, {1})",
        "({0}.00, 0.50, {1}.00)",
        "{0},0,{1}",
        "{{X:{0} Y:0 Z:{1}}}",
    ],
)
def test_each_way_of_printing_a_cell_gives_the_same_search(replay, form, gap):
    cells = [form.format(*cell) for cell in ROUTE]
    log = "".join(f"expand{gap}{cell}\r\n" for cell in cells) + f"route{gap}[{' '.join(cells)}]"
    found = json.loads(replay(log)[1])
    assert (found["path"], found["expanded"]) == (ROUTE, 3)


@pytest.mark.parametrize("route", ["[(1, 1), (2, 2), (3, 2)]", " 1,1,2,2,3,2", " 1,1, 2,2, 3,2"])
def test_a_figure_after_a_cell_is_no_third_coordinate(replay, route):
    found = json.loads(replay(f"expand(1, 1)\nexpand 2,2, 1.5\nroute{route}")[1])
    assert (found["path"], found["order"]) == (ROUTE, ROUTE[:2])


def test_cells_that_differ_in_three_coordinates_are_refused(replay):
    status, _, error = replay("route (1, 0, 1) (2, 1, 2)")
    assert status == 2 and "differ in both y and z" in error


@pytest.mark.parametrize("failure", ["route []", "route ", "route", "route: null"])
def test_a_search_that_failed_is_not_counted_into_the_next(replay, failure):
    log = f"expand 0,0\nexpand 1,0\n{failure}\r\nexpand 1,1\nroute 1,1 2,2"
    assert "2 searches" in replay(log)[2]
    assert json.loads(replay(log, ":last")[1])["expanded"] == 1


def test_a_remark_before_the_route_does_not_end_the_search(replay):
    assert json.loads(replay("expand 1,1\nFound a route:\nroute 1,1 2,2")[1])["expanded"] == 1


def test_a_route_may_leave_out_the_cell_that_it_starts_from(replay):
    assert json.loads(replay("expand 1,1\nexpand 2,2\nroute 2,2 3,2")[1])["path"] == ROUTE


def test_the_ends_follow_a_log_that_is_written_again(user, file):
    me = user(file("map.txt", BOARD))
    me.drop(file("game.log", "route 0,0 1,0"))
    me.idle()
    os.utime(file("game.log", "route 1,1 2,2"), (1, 1))
    me.idle()
    me.settle()
    assert (me.world.start, me.world.goals, me.run.route) == (6, (12,), [6, 12])


@pytest.mark.parametrize("line", ["expand 2;2", "expand 2 2", "expand (2/2)", "route [1 1] [2 2]"])
def test_a_cell_without_its_comma_is_not_passed_over(replay, line):
    status, _, error = replay(f"expand 1,1\n{line}\nroute 1,1 2,2")
    assert status == 2 and "line 2: print a cell with a comma" in error


def test_a_remark_with_one_figure_is_still_passed_over(replay):
    assert json.loads(replay("expand 1,1\nexpand 25 nodes\nroute 1,1 2,2")[1])["expanded"] == 1


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("0,0 1;0 2,2", "with a comma"),
        ("(0, 0), (1 0), (2, 2)", "with a comma"),
        ("0,0 1,1 2 2", "with a comma"),
        ("0,0 1,1 2,", "with a comma"),
        ("0,0 1,1 2", "with a comma"),
        ("0,0 1 2,2", "with a comma"),
        ("0,0 1,x 2,2", "with a comma"),
        ("[(0, 0), ..., (2, 2)]", "shortened"),
        ("[ [ 0, 0 ], [ 1, 1 ], ... 20 more items ]", "shortened"),
        ("0,0 1,1 cost 2,2", "after 'cost'"),
    ],
)
def test_a_route_is_not_read_with_a_cell_lost_or_gained(replay, route, cause):
    status, _, error = replay(f"expand 0,0\nroute {route}")
    assert status == 2 and "line 2" in error and cause in error


@pytest.mark.parametrize(
    "route",
    [
        "1,1 2,2 3,2 cost 2.41 in 3 steps 12 13",
        "1,1 -> 2,2 -> 3,2 (3 cells)",
        "1,1 2,2 3,2 3 cells",
        "1,1 to 2,2 to 3,2 done...",
        "Node(x=1, y=1, g=0, h=2), Node(x=2, y=2, g=1.4, h=1), Node(x=3, y=2, g=2.4, h=0)",
        "(1,1) [0] (2,2) [1] (3,2) [2]",
    ],
)
def test_remarks_among_the_cells_of_a_route_change_nothing(replay, route):
    assert json.loads(replay(f"route {route}")[1])["path"] == ROUTE
