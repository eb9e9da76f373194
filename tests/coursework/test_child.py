"""What crosses from the process that runs a user's code, and how its files are named."""

import json

import pytest

from tests.coursework.support import ASTAR, BFS

SENDS_A_PICKLE = """\
import gc, os, pickle
class Act:
    def __reduce__(self):
        return os.mkdir, ({folder!r},)
def search(problem):
    child = next(each for each in gc.get_objects() if type(each).__name__ == "Child")
    child.messages.write(pickle.dumps(Act()) + b"\\n")
    child.messages.flush()
"""
SENDS_AND_EXITS = """\
import gc, os
def search(problem):
    child = next(each for each in gc.get_objects() if type(each).__name__ == "Child")
    child.messages.write({sent!r})
    child.messages.flush()
    os._exit(1)
"""


def bfs_with_parts(expression):
    """Return a search that passes each part `n` of each state through the expression."""
    step = f"child = tuple({expression} for n in child)\n            if child not"
    return "import numpy\n" + BFS.replace("if child not", step)


@pytest.mark.parametrize(("world", "moves"), [("jugs", 4), ("hanoi", 7), ("river", 11)])
@pytest.mark.parametrize("expression", ["numpy.int8(n)", "float(n)"])
def test_a_state_may_hold_any_type_of_whole_number(solve, file, world, moves, expression):
    assert solve(world, "-a", file("mine.py", bfs_with_parts(expression)))["moves"] == moves


def test_a_fraction_in_a_state_is_not_rounded(solve, file):
    path = file("mine.py", bfs_with_parts("n + 0.5"))
    assert "is not a state" in solve("jugs", "-a", path)["error"]


@pytest.mark.parametrize(
    ("sent", "said"),
    [(b"{\n", "could not be read"), (b'{"steps": 1}\n', "could not be read"), (b"{", "crashed")],
)
def test_a_malformed_message_is_told_from_a_crash(solve, file, sent, said):
    path = file("mine.py", SENDS_AND_EXITS.format(sent=sent))
    assert said in solve("romania", "-a", path)["error"]


def test_a_pickle_from_the_child_is_never_loaded(solve, file, tmp_path):
    path = file("mine.py", SENDS_A_PICKLE.format(folder=str(tmp_path / "made")))
    assert solve("romania", "-a", path)["status"] == "gave-up"
    assert not (tmp_path / "made").exists()


def test_a_line_of_an_installed_library_is_not_the_users(cli, file, tmp_path):
    (library := tmp_path / "site-packages").mkdir()
    (library / "helper.py").write_text("def expand(p):\n    return p.successors(p.start)\n")
    (library / "named.py").write_text(ASTAR)
    code = f"import sys; sys.path.append({str(library)!r})\nimport helper\n"
    code += "def search(problem):\n    helper.expand(problem)\n"
    for path, line in (file("mine.py", code), 4), (library / "named.py", 8):
        cli("render", "romania", "-a", path, "--step", 1, "-o", tmp_path / "a.svg")
        assert f"{path.name}, line {line}" in (tmp_path / "a.svg").read_text("utf-8")


def test_any_name_of_a_plain_search_can_be_checked(cli, file):
    path = file("mine.py", ASTAR)
    assert json.loads(cli("check", path, "--as", "UCS", "--json")[1])["as"] == "dijkstra"
    assert "--as takes" in cli("check", path, "--as", "branch-and-bound")[2]


def test_wildcards_are_expanded_for_shells_that_leave_them(cli, solve, file, tmp_path):
    for name in ("a[1].py", "b.py"):
        file(name, BFS)
    status, printed, _ = cli("check", tmp_path / "*.py", "--as", "bfs", "--json")
    assert (
        status == 0
        and [json.loads(line)["verdict"] for line in printed.splitlines()] == ["pass"] * 2
    )
    file("only.txt", "S.G")
    assert solve(tmp_path / "o?ly.*")["moves"] == 2
    assert "matches 2 files" in cli("solve", tmp_path / "*.py")[2]
