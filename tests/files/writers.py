"""Boards and graphs in every form that is read, by the real writers where there are any."""

import csv
import io
import json
import pprint

import networkx as nx
import numpy as np
import openpyxl
import pydot
from PIL import Image


def by_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def in_bytes(write):
    out = io.BytesIO()
    write(out)
    return out.getvalue()


def by_excel(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return in_bytes(book.save)


def drawn(walls, wall, floor, between=""):
    return "\n".join(between.join(wall if cell else floor for cell in row) for row in walls)


def in_braces(rows):
    return str(rows).replace("[", "{").replace("]", "}")


def picture(walls, form):
    return in_bytes(
        lambda out: Image.fromarray((255 - 255 * walls).astype(np.uint8)).save(out, form)
    )


BOARDS = {
    "repr.txt": lambda a: repr(a.tolist()),
    "tuples.txt": lambda a: repr(tuple(map(tuple, a.tolist()))),
    "pprint.py": lambda a: f"# a level\nmaze = {pprint.pformat(a.tolist(), width=40)}\nprint(maze)",
    "booleans.txt": lambda a: repr(a.astype(bool).tolist()),
    "characters.txt": lambda a: repr(np.where(a, "#", ".").tolist()),
    "strings.txt": lambda a: pprint.pformat(drawn(a, "#", ".").split(), width=10),
    "scalars.txt": lambda a: repr([list(row) for row in a]),
    "compact.json": lambda a: json.dumps(a.tolist(), separators=(",", ":")),
    "indented.json": lambda a: json.dumps({"name": "x", "grid": a.astype(bool).tolist()}, indent=1),
    "script.js": lambda a: f"/* a level */\nconst map = {a.tolist()}; // done",
    "source.c": lambda a: f"static int maze[H][W] = {in_braces(a.tolist())};",
    "print.txt": str,
    "array.txt": lambda a: repr(a.astype(np.float32)),
    "print-characters.txt": lambda a: str(np.where(a, "#", ".")),
    "savetxt.txt": lambda a: in_bytes(lambda out: np.savetxt(out, a)),
    "a.npy": lambda a: in_bytes(lambda out: np.save(out, a)),
    "fortran.npy": lambda a: in_bytes(lambda out: np.save(out, np.asfortranarray(a, bool))),
    "a.csv": lambda a: by_csv(a.tolist()),
    "quoted.csv": lambda a: by_csv(a.tolist(), delimiter=";", quoting=csv.QUOTE_ALL),
    "a.xlsx": lambda a: by_excel(a.tolist()),
    "digits.txt": lambda a: drawn(a, "1", "0"),
    "hashes.txt": lambda a: drawn(a, "#", "."),
    "crosses.txt": lambda a: drawn(a, "X", "."),
    "spaced.txt": lambda a: drawn(a, "X", "O", " "),
    "emoji.txt": lambda a: drawn(a, "⬛", "⬜\ufe0f"),
    **{
        f"a.{form}": lambda a, form=form: picture(a, form) for form in ("png", "gif", "bmp", "tiff")
    },
}


def weighted(graph):
    return [list(edge) for edge in graph.edges(data="weight")]


def ruled(graph):
    rows = [" | ".join(map(str, row)) for row in [["source", "target", "cost"], *weighted(graph)]]
    return "\n".join([rows[0], "---+---+---", *rows[1:], f"({len(rows) - 1} rows)"])


def markdown(graph):
    rows = [["from", "to", "km"], [":--"] * 3, *weighted(graph)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def by_pydot(graph):
    dot = pydot.Dot(graph_type="digraph" if graph.is_directed() else "graph")
    for source, target, weight in weighted(graph):
        dot.add_edge(pydot.Edge(f'"{source}"', f'"{target}"', label=str(weight)))
    return dot.to_string()


def typed(graph):
    """A line's first node needs quotes if it is called as a keyword is."""
    arrow = "-> " if graph.is_directed() else ""
    quoted = {name: f'"{name}"' for name in ("h", "start", "goal", "node")}
    return "\n".join(f"{quoted.get(a, a)} {arrow}{b} {cost}" for a, b, cost in weighted(graph))


def by_calls(graph):
    calls = [f"graph.add_edge({a!r}, {b!r}, weight={cost})" for a, b, cost in weighted(graph)]
    return "\n".join([f"graph = nx.{type(graph).__name__}()", *calls])


def labelled(graph):
    rows = nx.to_numpy_array(graph).tolist()
    return by_csv([["", *graph], *([node, *row] for node, row in zip(graph, rows, strict=True))])


def ways_out(graph):
    return {node: {end: data["weight"] for end, data in graph[node].items()} for node in graph}


def by_networkx(write, **options):
    return lambda graph: in_bytes(lambda out: write(graph, out, **options))


WITH_DIRECTION = {
    "dicts.txt": lambda g: repr(ways_out(g)),
    "dicts.json": lambda g: json.dumps(ways_out(g), indent=2),
    "networkx-dicts.txt": lambda g: f"graph = {pprint.pformat(nx.to_dict_of_dicts(g))}",
    "pairs.txt": lambda g: repr({node: [*ways.items()] for node, ways in ways_out(g).items()}),
    "listed.txt": lambda g: "\n".join(
        f"{node}: " + ", ".join(f"{end}({cost})" for end, cost in ways.items())
        for node, ways in ways_out(g).items()
    ),
    "node-link.json": lambda g: json.dumps(nx.node_link_data(g, edges="links")),
    "a.graphml": by_networkx(nx.write_graphml),
    "typed.txt": typed,
    "calls.py": by_calls,
    "a.dot": by_pydot,
    "labelled.csv": labelled,
}
WITHOUT_COSTS = {
    "lists.txt": lambda g: repr(nx.to_dict_of_lists(g)),
    "sets.txt": lambda g: repr({node: set(g[node]) for node in g}),
    "adjacency.txt": lambda g: "\n".join(f"{n}: {' '.join(map(str, g[n]))}" for n in g),
    "pairs.csv": lambda g: by_csv(g.edges),
    "headed.csv": lambda g: by_csv([("source", "target"), *g.edges]),
    "a.adjlist": by_networkx(nx.write_adjlist),
}
EDGE_LISTS = {
    "tuples.txt": lambda g: repr([*g.edges(data="weight")]),
    "view.txt": lambda g: str(g.edges(data=True)),
    "lists.json": lambda g: json.dumps(weighted(g)),
    "a.edgelist": by_networkx(nx.write_edgelist),
    "weighted.edgelist": by_networkx(nx.write_weighted_edgelist),
    "bare.tsv": lambda g: by_csv(weighted(g), delimiter="\t"),
    "counted.txt": lambda g: by_csv([[len(g), g.size()], *weighted(g)], delimiter=" "),
    "bare.csv": lambda g: by_csv(weighted(g)),
    "ids.csv": lambda g: by_csv(
        [["id", "from_id", "to_id", "length"], *([n, *e] for n, e in enumerate(weighted(g)))]
    ),
    "sql.txt": ruled,
    "a.md": markdown,
    "a.xlsx": lambda g: by_excel([["From", "To", "Cost"], *weighted(g)]),
}
MATRICES = {
    "matrix.txt": lambda g: repr(nx.to_numpy_array(g).tolist()),
    "infinite.txt": lambda g: str(nx.to_numpy_array(g, nonedge=np.inf)),
    "matrix.csv": lambda g: by_csv(nx.to_numpy_array(g).tolist()),
    "matrix.npy": lambda g: in_bytes(lambda out: np.save(out, nx.to_numpy_array(g))),
}
AWKWARD_NAMES = [
    "u",
    "v",
    "source",
    "target",
    "start",
    "goal",
    "h",
    "7",
    "12",
    "from",
    "to",
    "node",
]
WITH_KEYWORDS = {"adjacency.txt"}
"""In these a line such as `goal: u` names an end."""
GRAPHS = WITH_DIRECTION | WITHOUT_COSTS | EDGE_LISTS | MATRICES


def random_walls(random):
    """With at least one wall and one floor."""
    height, width = random.randint(2, 9), random.randint(3, 9)
    walls = np.array([[random.random() < 0.3 for _ in range(width)] for _ in range(height)], int)
    walls[0, :2] = 0, 1
    walls[-1, -1] = 0
    return walls


def random_graph(random, form):
    """Connected, and such that the form can hold all of it."""
    size = random.randint(3, 8)
    pools = [range(size), range(1, size + 1), "SABCDEGH", ["Arad", "Iași", "Oslo", "x1", *"PQRT"]]
    if form not in WITH_KEYWORDS:
        pools += [random.sample(AWKWARD_NAMES, size)] * 4
    names = list(range(size) if form in MATRICES else random.choice(pools))[:size]
    graph = (
        nx.DiGraph()
        if form not in (*EDGE_LISTS, "pairs.csv", "headed.csv") and random.random() < 0.5
        else nx.Graph()
    )
    graph.add_nodes_from(names)
    pairs = [(random.choice(names[:n]), names[n]) for n in range(1, size)]
    pairs += [random.sample(names, 2) for _ in range(random.randint(0, size))]
    costs = [1] if form in WITHOUT_COSTS else random.choice([[1], range(1, 9), [0.5, 2.25, 140]])
    graph.add_weighted_edges_from((*pair, random.choice(costs)) for pair in pairs)
    return graph
