"""What opens at once, what is asked about, and what is said to have been assumed."""

import json

import networkx as nx
import numpy as np
import pytest
from PIL import ImageDraw

from tests.files.test_pictures import MAZE, painted
from tests.files.test_readings import edges_of, pasted
from visualiser.files.examples import examples

RING = "A B 1\nB C 1\nC A 1"


@pytest.fixture
def stopped(cli, file):
    """Gives the question or the refusal with which solving some text ends."""

    def call(text, *options, name="a.txt"):
        status, out, error = cli("solve", file(name, text), *options)
        assert status == 2 and not out
        return error

    return call


def asked(reading):
    return [each.option for each in reading.questions]


@pytest.mark.parametrize(
    ("text", "edges"),
    [("u v\nv w", "u-v 1, v-w 1"), ("u v 2\nv w 3", "u-v 2, v-w 3")],
)
def test_a_first_edge_from_u_to_v_is_no_header(text, edges):
    reading = pasted(f"{text}\nstart w\ngoal u")
    graph = reading.settled().world
    assert edges_of(reading) == edges and sorted(graph.network.names) == ["u", "v", "w"]
    assert [graph.name(end) for end in (graph.start, *graph.goals)] == ["w", "u"]


@pytest.mark.parametrize(
    ("header", "cost"),
    [("# Directed graph: a ring", 2), ("Directed graph", 2), ("# Undirected graph", 1)],
)
def test_a_header_that_gives_the_direction_is_obeyed(solve, file, header, cost):
    answer = solve(file("a.txt", f"{header}\n{RING}"), "-a", "bfs", "--start", "A", "--goal", "C")
    assert answer["cost"] == cost and answer["assumed"] == []


def test_a_header_that_denies_a_direction_is_asked_about():
    assert asked(pasted(f"# This is not a directed graph\n{RING}")) == ["directed"]


def chain(rows, last):
    return "".join(f"n{n} n{n + 1} 1\n" for n in range(rows - 1)) + last


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (chain(40, "n1 n0 1"), "2 of the 40 edges have their reverse"),
        (chain(41, "n1 n0 6"), "both ways, at different costs"),
    ],
    ids=["a twentieth", "at another cost"],
)
def test_some_reverses_are_asked_about(stopped, text, doubt):
    error = stopped(text)
    assert doubt in error and "--undirected or --directed" in error
    assert edges_of(pasted(text, directed=True)).startswith("n0>n1 1")


def test_very_few_reverses_are_repeats_and_very_many_mean_one_way():
    assert edges_of(pasted(chain(41, "n1 n0 1"))).startswith("n0-n1 1")
    assert edges_of(pasted("A B 1\nB A 1\nB C 1")) == "A>B 1, B>A 1, B>C 1"


@pytest.mark.parametrize(
    "code", ["grid[0][2] = 1", "grid[0, 2] = 1", "add_walls(grid)", "other = grid"]
)
def test_code_that_mentions_the_variable_asks_and_part_takes_it_as_written(stopped, code):
    text = f"grid = [[0, 1, 0, 0], [0, 0, 0, 0]]\n{code}"
    error = stopped(text, name="a.py")
    assert "line 2" in error and "--part grid" in error
    assert pasted(text, part="grid").settled().world.terrain.rows() == [".#..", "...."]


def test_code_that_leaves_the_variable_alone_asks_nothing():
    assert edges_of(pasted("roads = {'A': {'B': 2}, 'B': {}}\nprint('done')")) == "A>B 2"


@pytest.mark.parametrize(
    ("text", "option", "end", "path"),
    [
        ("A B 2\nstart Q\ngoal B", "--start", "A", ["A", "B"]),
        ("g = {'A': {'B': 2}, 'B': {}}\nstart = 'A'\ngoal = 'Z'", "--goal", "B", ["A", "B"]),
        (
            "grid = [[0, 0, 1, 0], [1, 1, 1, 0]]\nstart = (0, 0)\ngoal = (9, 9)",
            "--goal",
            "1,0",
            [[0, 0], [1, 0]],
        ),
    ],
)
def test_an_end_that_the_world_lacks_is_asked_for(stopped, solve, file, text, option, end, path):
    assert f"Answer with {option}" in stopped(text)
    assert solve(file("a.txt", text), option, end)["path"] == path


@pytest.mark.parametrize(
    "text",
    [
        "[[[0, 1, 0], [0, 0, 0]], [[0, 0, 0], [1, 1, 0]]]",
        "boards = [[[0, 1, 0], [0, 0, 0]], [[0, 0, 0], [1, 1, 0]]]",
        "pairs = [[0, 1], [1, 2], [2, 3], [0, 3]]",
    ],
)
def test_a_list_of_boards_or_of_pairs_does_not_open_as_a_game_tree(text):
    assert "kind" in asked(pasted(text))


def test_pairs_under_a_name_that_says_so_are_edges():
    assert edges_of(pasted("edges = [[0, 1], [1, 2], [0, 3]]")) == "0-1 1, 1-2 1, 0-3 1"


@pytest.mark.parametrize(
    "text",
    [
        "tree = {'A': ['B', 'C'], 'B': [4, 7], 'C': [2, 9]}",
        "tree = {'A': ['B', 'C'], 'B': ['D', 'E'], 'C': ['F', 'H']}\n"
        "scores = {'D': 4, 'E': 7, 'F': 2, 'H': 9}",
    ],
)
def test_a_dict_is_a_game_tree_only_by_kind_or_by_algorithm(stopped, solve, file, text):
    assert "--kind graph or --kind game-tree" in stopped(text)
    for options in (("--kind", "game-tree"), ("-a", "alphabeta")):
        assert solve(file("a.txt", text), *options)["value"] == 4


@pytest.mark.parametrize("name", ["cave.tscn", "cave.txt"])
def test_a_godot_scene_is_refused_by_name_with_the_way_out(stopped, name):
    text = (
        '[gd_scene format=3]\n\n[node name="Cave" type="TileMap"]\n'
        "layer_0/tile_data = PackedInt32Array(0, 1, 0, 1, 1, 0)\n"
    )
    error = stopped(text, name=name)
    assert "Godot" in error and "Tiled" in error and "game tree" not in error


def test_alpha_beta_on_a_graph_says_that_it_is_a_graph(stopped):
    assert "this is a graph" in stopped(RING, "-a", "alphabeta")


def test_a_maze_with_one_gap_starts_there_and_asks_for_the_goal(stopped, solve, file):
    text = "## ####\n#     #\n# ### #\n#   # #\n#######"
    error = stopped(text)
    assert "only one gap" in error and "--goal" in error
    answer = solve(file("a.txt", text), "--goal", "5,3")
    assert answer["path"][0] == [2, 0] and answer["cost"] == 6


@pytest.mark.parametrize("colour", ["white", "#c8c8c8"])
def test_pale_lines_between_wall_tiles_are_asked_about(cli, solve, tmp_path, colour):
    image = painted(MAZE, side=12)
    for at in range(12, image.width, 12):
        ImageDraw.Draw(image).line((at, 0, at, image.height), colour)
        ImageDraw.Draw(image).line((0, at, image.width, at), colour)
    image.save(picture := tmp_path / "a.png")
    status, _, error = cli("solve", picture)
    assert status == 2 and "--tiles 7x7" in error
    path = solve(picture, "--tiles", "7x7", "-a", "bfs", "--no-diagonals")["path"]
    assert len(path) == 11 and all(MAZE[y][x] == " " for x, y in path)


def node_link(*ids):
    links = [{"source": 0, "target": 1, "weight": 4}, {"source": 1, "target": 2, "weight": 5}]
    return json.dumps({"directed": True, "nodes": [{"id": each} for each in ids], "links": links})


def test_links_that_could_be_ids_or_positions_are_asked_about(stopped):
    text = node_link(2, 0, 1)
    assert "--links ids or --links positions" in stopped(text, name="a.json")
    assert edges_of(pasted(text, links="ids")) == "0>1 4, 1>2 5"
    assert edges_of(pasted(text, links="positions")) == "2>0 4, 0>1 5"


def test_links_that_can_mean_only_one_thing_are_not_asked_about():
    assert edges_of(pasted(node_link("P", "Q", "R"))) == "P>Q 4, Q>R 5"
    assert edges_of(pasted(node_link(0, 1, 2))) == "0>1 4, 1>2 5"


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("strict digraph { a -> b [weight=7]; a -> b [color=red] }", "a>b 7"),
        ("strict digraph { b -> c [weight=2]; b -> c [weight=5] }", "b>c 5"),
        (
            "digraph { subgraph s { b } subgraph s { c } a -> subgraph s { d } }",
            "a>b 1, a>c 1, a>d 1",
        ),
        ("digraph { a -> b -> c; a -> c [style=invis] }", "a>b 1, b>c 1"),
    ],
    ids=["strict keeps", "strict replaces", "reopened subgraph", "invisible edge"],
)
def test_dot_has_the_edges_that_graphviz_draws(text, edges):
    assert edges_of(pasted(text)) == edges


def test_a_default_for_dot_nodes_applies_to_those_that_follow():
    text = "digraph { a [h=5]; node [h=3]; b; c [h=0]; a -> b -> d -> c }"
    network = pasted(text).settled().world.network
    assert dict(zip(network.names, network.h, strict=True)) == {"a": 5, "b": 3, "c": 0, "d": 3}


def test_a_table_with_thousands_of_costs_gives_the_cheapest_route(solve, file):
    table = np.random.default_rng(3).permutation(np.arange(11, 3011)).reshape(50, 60)
    path = file("a.csv", "\n".join(",".join(map(str, row)) for row in table))
    options = "--costs", "numbers", "--no-diagonals", "--start", "0,0", "--goal", "59,49"
    cheapest = nx.dijkstra_path_length(
        nx.grid_2d_graph(*table.shape), (0, 0), (49, 59), lambda _, cell, __: table[cell]
    )
    for algorithm in ("dijkstra", "astar"):
        answer = solve(path, "-a", algorithm, *options)
        assert answer["cost"] == cheapest == sum(table[y, x] for x, y in answer["path"][1:])


@pytest.mark.parametrize(
    ("text", "options", "assumed"),
    [
        (RING, "", "--directed --start --goal"),
        (RING, "--start A", "--directed --goal"),
        (RING, "--undirected --start A --goal C", ""),
        ("S#.\n..G", "", "--no-diagonals"),
        ("S#.\n..G", "--no-diagonals", ""),
        ("0 1 0 0\n0 0 0 0", "", "--invert --no-diagonals --start --goal"),
    ],
)
def test_what_nobody_chose_is_listed_as_assumed(cli, solve, file, text, options, assumed):
    arguments = file("a.txt", text), *options.split()
    assert solve(*arguments)["assumed"] == assumed.split()
    lines = [line for line in cli("solve", *arguments)[1].splitlines() if "Assumed:" in line]
    assert [line.split()[-3] for line in lines] == assumed.split()


def test_the_report_words_an_assumption_just_above_the_answer(cli, file):
    report = cli("solve", file("a.txt", RING), "--start", "A", "--goal", "C")[1]
    assert "Assumed: every edge goes both ways. --directed changes that.\n\nRoute:" in report


@pytest.mark.parametrize("name", ["rooms", "romania"])
def test_nothing_is_assumed_of_an_example_or_a_scene(cli, solve, file, name):
    for source in (name, file("scene.json", examples()[name].read_bytes())):
        assert solve(source)["assumed"] == [] and "Assumed" not in "".join(cli("solve", source)[1:])
