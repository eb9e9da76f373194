"""The words by which a variable's name says what it holds.

A word here can let a reading through. One that is missing costs a question, and no wrong answer.
"""

import re
from collections.abc import Sequence

from visualiser.files.graph.headings import words_of
from visualiser.files.plain.code import Variable
from visualiser.files.reading import Reading

BOARD = {"grid", "maze", "board", "map", "level", "tiles", "tilemap", "terrain", "labyrinth"}
ADJACENCY = {"adj", "adjacency", "neighbors", "neighbours"}
GRAPH = {"graph", "g", *ADJACENCY}
EDGES = {"edges", "edgelist", "links", "arcs", "roads", "flights", "connections"}
PUZZLE = {"puzzle", "state", "start", "initial", "board", "grid", "tiles"}
ESTIMATES = {"h", "hn", "heuristic", "heuristics", "estimate", "estimates", "sld", "hue", "heur"}
PLACES = {"pos", "position", "positions", "coords", "coordinates", "locations", "xy"}
ROLES = dict.fromkeys(("start", "source", "src", "initial", "init"), "start") | dict.fromkeys(
    ("goal", "end", "target", "dest", "dst", "destination", "final", "goals"), "goal"
)
FILLERS = {"node", "state", "pos", "position", "point", "cell", "vertex", "city", "board"}
WRITTEN_VALUES = re.compile(r"""([\w, ]++)=(?:[\d\s,;()\[\]]|"[^"]*+"|'[^']*+')++(?:#.*+)?""")


def role_of(variable: Variable) -> str | None:
    """Return "start" or "goal" for a variable such as `start_node`, and otherwise None."""
    words = [word for word in words_of(variable.name) if word not in FILLERS]
    return ROLES.get(words[0]) if len(words) == 1 else None


def role_assigned(line: str) -> set[str]:
    """Return the ends to which a line such as `start, goal = "A", "G"` gives written values."""
    found = WRITTEN_VALUES.fullmatch(line[:200])
    names = found[1].split(",") if found else []
    return {role for name in names if (role := role_of(Variable(name.strip(), None, 0)))}


def name_ends(reading: Reading, variables: Sequence[Variable]) -> None:
    """Tell a reading of the one variable that is named as its start, and as its goal."""
    for role in ("start", "goal"):
        named = [each for each in variables if role_of(each) == role]
        if len(named) == 1:
            reading.end_variables[role] = named[0]
