"""Which edges go one way, where a file has more than one sign of it."""

import pytest

from tests.files.test_readings import edges_of, pasted


@pytest.mark.parametrize(
    ("column", "one_way", "both_ways"), [("oneway", "yes", "no"), ("two_way", "no", "yes")]
)
def test_a_one_way_edge_has_no_way_back_whatever_that_would_cost(column, one_way, both_ways):
    text = f"source,target,cost,reverse_cost,{column}\nA,B,1,9,{one_way}\nB,C,2,8,{both_ways}"
    assert edges_of(pasted(text)) == "A>B 1, B>C 2, C>B 8"


def test_a_list_is_one_way_where_most_rows_have_their_reverse():
    assert edges_of(pasted("from,to\nA,B\nB,A\nB,C")) == "A>B 1, B>A 1, B>C 1"


def test_it_asks_where_only_half_have_their_reverse():
    (question,) = pasted("from,to\nA,B\nB,A\nB,C\nC,D").questions
    assert (question.option, question.value) == ("directed", False)


def test_one_reverse_in_a_long_list_is_a_repeat():
    rows = "".join(f"n{n},n{n + 1}\n" for n in range(50))
    assert ">" not in edges_of(pasted(f"from,to\n{rows}n1,n0"))


def test_a_graph_called_undirected_goes_both_ways_though_only_some_edges_are_listed_so():
    graph = "graph = {'A': ['B'], 'B': ['A', 'C'], 'C': []}"
    assert "B>C" in edges_of(pasted(graph))
    assert "B-C" in edges_of(pasted(f"# undirected\n{graph}"))


@pytest.mark.parametrize("cost", [-1, 1])
def test_a_road_that_only_goes_backwards_costs_its_reverse_cost(solve, file, cost):
    path = file("a.csv", f"source,target,cost,reverse_cost,oneway\nA,B,{cost},9,-1\n")
    assert solve(path, "-a", "dijkstra", "--start", "B", "--goal", "A")["cost"] == 9
    assert solve(path, "-a", "dijkstra", "--start", "A", "--goal", "B")["cost"] is None
