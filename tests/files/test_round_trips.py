"""Whatever is written reads back as the same world or asks, and damage gives only a message."""

import os
from contextlib import suppress
from random import Random

import pytest

from tests.files.writers import BOARDS, GRAPHS, MATRICES, random_graph, random_walls
from tests.support.oracles import network_graph
from visualiser.files.request import WORLDS, Request
from visualiser.files.source import Source
from visualiser.search.problem import InputError

ROUNDS = int(os.environ.get("READING_ROUNDS", 12))
"""Files of each form. Raise it for a longer hunt."""
SCRAPS = [*"[](){}\"',;:=#|-.\n\t \\0\0", "inf", "1e999", "->", "é", "9" * 30, "/*", '"""', "None"]
FOREIGN_LINES = [
    "Remember to hand this in by Friday.",
    "import numpy as np",
    "maze[1][1] = 1",
    "map[0].fill(1);",
    "del graph['A']",
    "graph.update(extra)",
    "for row in maze: row.reverse()",
    "print('done')",
    "x = 5",
    "2026-03-01 12:00:01 INFO started",
    "<p>Homework 3</p>",
]
"""None of them is an edge or a row in any form."""


def answered(path, **truths):
    """The scene, with each question that is asked answered truly. Any other question fails."""
    source, request = Source(path), Request()
    while (reading := source.read(request)).questions:
        question = reading.questions[0]
        assert question.option in truths, (question, path.read_bytes())
        truth = truths.pop(question.option)
        request = reading.answered(question.option, question.value if truth is ... else truth)
    assert reading.scene, (reading.error, path.read_bytes())
    return reading.scene


def walls_of(board):
    return (board.terrain.cells == 0).tolist()


def arcs_of(graph):
    found = network_graph(graph).edges(data="weight")
    return {(graph.name(a), graph.name(b), cost) for a, b, cost in found}


def true_arcs(graph):
    return {(str(a), str(b), cost) for a, b, cost in graph.to_directed().edges(data="weight")}


@pytest.mark.parametrize("form", BOARDS)
def test_a_board_reads_back_or_asks(file, form):
    for seed in range(ROUNDS):
        walls = random_walls(Random(f"{form}{seed}"))
        path = file(form, BOARDS[form](walls))
        board = answered(path, kind="grid", part=..., goal=...).world
        assert board.kind == "grid" and walls_of(board) == walls.tolist(), path.read_bytes()


@pytest.mark.parametrize("form", GRAPHS)
def test_a_graph_reads_back_or_asks(file, form):
    for seed in range(ROUNDS):
        graph = random_graph(Random(f"{form}{seed}"), form)
        path = file(form, GRAPHS[form](graph))
        kind = "matrix" if form in MATRICES or form == "labelled.csv" else "graph"
        kind = "adjacency" if form == "a.adjlist" else kind
        truths = {"directed": graph.is_directed(), "links": "ids", "end_columns": "1,2"}
        truths["skip"] = int(form == "headed.csv")
        again = answered(path, kind=kind, part=..., **truths).world
        assert again.kind == "graph" and arcs_of(again) == true_arcs(graph), path.read_bytes()


@pytest.mark.parametrize("form", [*BOARDS, *(f"graph-{form}" for form in GRAPHS)])
def test_a_foreign_line_never_gives_another_world(file, form):
    for seed in range(2 * ROUNDS):
        random, name = Random(f"{form}{seed}"), form.removeprefix("graph-")
        world = random_walls(random) if form == name else random_graph(random, name)
        whole = (BOARDS if form == name else GRAPHS)[name](world)
        if isinstance(whole, bytes) and not name.endswith(("list", "txt")):
            return
        lines = (whole if isinstance(whole, str) else whole.decode()).splitlines()
        foreign = random.choice(FOREIGN_LINES)
        lines.insert(random.choice([0, len(lines), random.randrange(len(lines))]), foreign)
        reading = Source(file(name, text := "\n".join(lines))).read()
        if reading.scene and not reading.questions:
            again = reading.scene.world
            assert again.kind == ("grid" if form == name else "graph"), text
            if form == name:
                assert walls_of(again) == world.tolist() and not names_a_variable(text, foreign), (
                    text
                )
            else:
                assert arcs_of(again) == true_arcs(world) and not names_a_variable(text, foreign), (
                    text
                )


def names_a_variable(text, line):
    return any(name in line and f"{name} = " in text for name in ("maze", "map", "graph"))


def damaged(random, content):
    for _ in range(random.randint(1, 3)):
        at, length = random.randrange(len(content) + 1), random.choice([0, 1, 1, 5, 40, 10**6])
        scraps = [
            b"",
            random.choice(SCRAPS).encode(),
            random.randbytes(1),
            content[at : at + 20] * 3,
        ]
        content = content[:at] + random.choice(scraps) + content[at + length :]
    return content


@pytest.mark.parametrize("form", [*BOARDS, *(f"graph-{form}" for form in GRAPHS)])
def test_a_damaged_file_gives_a_world_or_a_message(file, form):
    for seed in range(ROUNDS):
        random, name = Random(f"{form}{seed}"), form.removeprefix("graph-")
        whole = (
            BOARDS[form](random_walls(random))
            if form == name
            else GRAPHS[name](random_graph(random, name))
        )
        path = file(form, damaged(random, whole if isinstance(whole, bytes) else whole.encode()))
        source = Source(path)
        reading = source.read()
        assert reading.scene or str(reading.error).startswith(form)
        for kind in WORLDS:
            with suppress(InputError):
                source.read(Request(kind=kind)).settled()
